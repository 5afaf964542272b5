package svg

import (
	"math"
	"strings"

	"github.com/underpaint/underpaint/artist/internal/vector"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

var pixelsPer = map[string]float64{
	"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16, "rem": 16, "ex": 8,
}

// length reads a length whose percentages are of whole. An absent one is the fallback.
func (r *reader) length(text string, whole, fallback float64) float64 {
	value, unit, ok := vector.CutNumber(text)
	switch scale := pixelsPer[strings.ToLower(unit)]; {
	case ok && unit == "%":
		return value * whole / 100
	case ok && scale > 0:
		return value * scale
	case text != "" && text != "auto":
		r.warn("the value %s is not understood", safetext.Quote(text, 40))
	}
	return fallback
}

// pair reads two attributes as a position or a size in a viewport.
func (r *reader) pair(e *element, x, y string, viewport, fallback geom.Point) geom.Point {
	return geom.Point{X: r.length(e.attributes[x], viewport.X, fallback.X), Y: r.length(e.attributes[y], viewport.Y, fallback.Y)}
}

// diagonal is what a percentage with no direction refers to.
func diagonal(viewport geom.Point) float64 { return geom.Norm(viewport) / math.Sqrt2 }

func (r *reader) share(text string) float64 { return min(max(r.length(text, 1, 1), 0), 1) }

func (r *reader) transform(text string) vector.Matrix {
	total := vector.Scale(1, 1)
	for rest := text; rest != "" && text != "none"; rest = strings.TrimLeft(rest, " \t\r\n,") {
		var name, arguments string
		name, rest, _ = strings.Cut(rest, "(")
		arguments, rest, _ = strings.Cut(rest, ")")
		step, ok := transformStep(strings.TrimSpace(name), arguments)
		if !ok {
			r.warn("the transform %s is not understood and is ignored", safetext.Quote(text, 40))
			return vector.Scale(1, 1)
		}
		total = total.Times(step)
	}
	return total
}

var cssUnits = strings.NewReplacer("px", " ", "deg", " ")

func transformStep(name, arguments string) (vector.Matrix, bool) {
	arguments = cssUnits.Replace(arguments)
	values := vector.Numbers(arguments)
	count := len(values)
	if count == 0 || strings.ContainsAny(arguments, "%rm") { // other units
		return vector.Matrix{}, false
	}
	values = append(values, 0, 0)
	switch slant := math.Tan(values[0] * math.Pi / 180); name {
	case "matrix":
		var matrix vector.Matrix
		copy(matrix[:], values)
		return matrix, count == 6
	case "translate":
		return vector.Move(values[0], values[1]), count <= 2
	case "scale":
		return vector.Scale(values[0], values[count-1]), count <= 2
	case "rotate":
		return vector.Move(values[1], values[2]).Times(vector.Turn(values[0])).Times(vector.Move(-values[1], -values[2])), count == 1 || count == 3
	case "skewX":
		return vector.Matrix{1, 0, slant, 1, 0, 0}, count == 1
	case "skewY":
		return vector.Matrix{1, slant, 0, 1, 0, 0}, count == 1
	}
	return vector.Matrix{}, false
}

// viewBox returns an element's view box, if it has a usable one.
func (e *element) viewBox() (origin, size geom.Point, ok bool) {
	box := vector.Numbers(e.attributes["viewBox"])
	if len(box) != 4 || box[2] <= 0 || box[3] <= 0 {
		return origin, size, false
	}
	return geom.Point{X: box[0], Y: box[1]}, geom.Point{X: box[2], Y: box[3]}, true
}

// view returns the map from an element's view box to a viewport, and the size that its children see.
func (e *element) view(viewport geom.Point) (vector.Matrix, geom.Point) {
	origin, size, ok := e.viewBox()
	if !ok {
		return vector.Scale(1, 1), viewport
	}
	fit, x, y := e.attributes["preserveAspectRatio"], viewport.X/size.X, viewport.Y/size.Y
	if strings.Contains(fit, "slice") {
		x, y = max(x, y), max(x, y)
	} else if !strings.Contains(fit, "none") {
		x, y = min(x, y), min(x, y)
	}
	align := func(axis string, slack float64) float64 {
		switch {
		case strings.Contains(fit, axis+"Min"):
			return 0
		case strings.Contains(fit, axis+"Max"):
			return slack
		}
		return slack / 2
	}
	return vector.Matrix{x, 0, 0, y, align("x", viewport.X-x*size.X) - x*origin.X, align("Y", viewport.Y-y*size.Y) - y*origin.Y}, size
}
