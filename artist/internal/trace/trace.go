// Package trace finds the centre lines, the depth and the parts of a mask.
package trace

import (
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// ring lists a pixel's neighbours clockwise from the one above.
var ring = [8][2]int{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

const (
	empty = iota
	inked
	walked
)

// grid is a mask with an empty border of one pixel.
type grid struct {
	stride int
	cells  []uint8
	steps  [8]int
}

// Lines thins the pixels for which ink holds to curves one pixel wide, and returns
// those as polylines through pixel centres. At a crossing, a line goes straight on.
func Lines(width, height int, ink func(i int) bool) [][]geom.Point {
	g := &grid{stride: width + 2, cells: make([]uint8, (width+2)*(height+2))}
	for k, step := range ring {
		g.steps[k] = step[1]*g.stride + step[0]
	}
	var live []int
	for i := range width * height {
		if at := (i/width+1)*g.stride + i%width + 1; ink(i) {
			g.cells[at], live = inked, append(live, at)
		}
	}
	live = g.thin(live)
	var lines [][]geom.Point
	for _, endsOnly := range []bool{true, false} {
		for _, at := range live {
			if count, _ := g.around(at); g.cells[at] == inked && (!endsOnly || count <= 1) {
				line := g.walk([]geom.Point{g.centre(at)}, at)
				slices.Reverse(line)
				// A stub on another line comes from a bump in its outline.
				if line = g.walk(line, at); len(line) > 3 || count == 0 {
					lines = append(lines, line)
				}
			}
		}
	}
	return lines
}

func (g *grid) centre(at int) geom.Point {
	return geom.Point{X: float64(at%g.stride) - 0.5, Y: float64(at/g.stride) - 0.5}
}

// around counts a pixel's neighbours, and the separate groups that they form if corners connect.
func (g *grid) around(at int) (count, groups int) {
	set := func(k int) bool { return g.cells[at+g.steps[k%8]] != empty }
	for k := range g.steps {
		if set(k) {
			count++
		}
		if k%2 == 0 && !set(k) && (set(k+1) || set(k+2)) {
			groups++
		}
	}
	return count, groups
}

// thin peels the mask from each side in turn, keeping its ends and its connections.
func (g *grid) thin(live []int) []int {
	var facing []int
	for before := -1; before != len(live); {
		before = len(live)
		for _, side := range []int{0, 4, 2, 6} {
			facing = facing[:0]
			for _, at := range live {
				if g.cells[at] == inked && g.cells[at+g.steps[side]] == empty {
					if count, groups := g.around(at); groups == 1 && count >= 2 {
						facing = append(facing, at)
					}
				}
			}
			for _, at := range facing {
				g.cells[at] = empty
			}
		}
		live = slices.DeleteFunc(live, func(at int) bool { return g.cells[at] == empty })
	}
	return live
}

// walk extends a line that ends at a pixel for as long as there is ink, and then joins it to a line ahead.
func (g *grid) walk(line []geom.Point, at int) []geom.Point {
	for {
		g.cells[at] = walked
		heading := line[len(line)-1].Sub(line[max(len(line)-6, 0)])
		next := g.ahead(at, heading, inked, -0.3)
		if next < 0 {
			if joint := g.ahead(at, heading, walked, 0.5); joint >= 0 && len(line) > 1 {
				line = append(line, g.centre(joint))
			}
			return line
		}
		line, at = append(line, g.centre(next)), next
	}
}

// ahead returns the neighbour in a state that best keeps a heading, or -1 if none has a cosine above least.
func (g *grid) ahead(at int, heading geom.Point, state uint8, least float64) int {
	best := -1
	for k, step := range g.steps {
		if g.cells[at+step] != state {
			continue
		}
		fit := 1.0
		if heading != (geom.Point{}) {
			fit = geom.Dot(geom.Unit(heading), geom.Unit(geom.Point{X: float64(ring[k][0]), Y: float64(ring[k][1])}))
		}
		if fit > least {
			best, least = at+step, fit
		}
	}
	return best
}
