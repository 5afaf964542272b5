package trace

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/field"
)

// Depth returns each pixel's distance from the nearest pixel for which inside does not hold.
func Depth(width, height int, inside func(i int) bool) field.Field {
	depth := field.Make(width, height, func(i int) float32 {
		if inside(i) {
			return 1e9
		}
		return 0
	})
	relax := func(i, back int) {
		if x, y := i%width, i/width; depth.Values[i] > 0 {
			straight := min(depth.At(x+back, y), depth.At(x, y+back)) + 1
			diagonal := min(depth.At(x-1, y+back), depth.At(x+1, y+back)) + math.Sqrt2
			depth.Values[i] = min(depth.Values[i], straight, diagonal)
		}
	}
	for i := range depth.Values {
		relax(i, -1)
	}
	for i := range slices.Backward(depth.Values) {
		relax(i, 1)
	}
	return depth
}

// Islands calls visit with the pixels of each connected part of a mask. They are valid during the call.
func Islands(width, height int, inside func(i int) bool, visit func(island []int)) {
	seen := make([]bool, width*height)
	var island []int
	for first := range seen {
		if seen[first] || !inside(first) {
			continue
		}
		seen[first], island = true, append(island[:0], first)
		for done := 0; done < len(island); done++ {
			for _, step := range ring {
				x, y := island[done]%width+step[0], island[done]/width+step[1]
				if i := y*width + x; x >= 0 && x < width && y >= 0 && y < height && !seen[i] && inside(i) {
					seen[i], island = true, append(island, i)
				}
			}
		}
		visit(island)
	}
}
