package svg

import (
	"fmt"
	"math"

	"github.com/underpaint/underpaint/artist/internal/vector"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// outline returns the path of a shape element in its own coordinates.
func (r *reader) outline(e *element, viewport geom.Point) vector.Path {
	if e.name == "path" && r.paths[e] != nil {
		return r.paths[e]
	}
	path, err := vector.ParsePath(r.pathData(e, viewport))
	if err != nil {
		r.warn("a <%s> is drawn only up to its %v", e.name, err)
	}
	r.paths[e] = path
	return path
}

func (r *reader) pathData(e *element, viewport geom.Point) string {
	pair := func(x, y string) geom.Point { return r.pair(e, x, y, viewport, geom.Point{}) }
	switch e.name {
	case "rect":
		return rectangle(pair("x", "y"), pair("width", "height"), r.radii(e, viewport))
	case "circle", "ellipse":
		radii := r.radii(e, viewport)
		if e.name == "circle" {
			radii.X = r.length(e.attributes["r"], diagonal(viewport), 0)
			radii.Y = radii.X
		}
		return rectangle(pair("cx", "cy").Sub(radii), radii.Mul(2), radii)
	case "line":
		from, to := pair("x1", "y1"), pair("x2", "y2")
		return fmt.Sprintf("M%g %g %g %g", from.X, from.Y, to.X, to.Y)
	case "polyline":
		return "M" + e.attributes["points"]
	case "polygon":
		return "M" + e.attributes["points"] + "z"
	}
	return e.attributes["d"]
}

// radii reads rx and ry, each of which stands in for the other.
func (r *reader) radii(e *element, viewport geom.Point) geom.Point {
	given := r.pair(e, "rx", "ry", viewport, geom.Point{})
	return r.pair(e, "rx", "ry", viewport, geom.Point{X: given.Y, Y: given.X})
}

func rectangle(corner, size, radii geom.Point) string {
	if size.X <= 0 || size.Y <= 0 {
		return ""
	}
	if radii.X <= 0 || radii.Y <= 0 {
		return fmt.Sprintf("M%g %gh%gv%gH%[1]gz", corner.X, corner.Y, size.X, size.Y)
	}
	x, y := min(radii.X, size.X/2), min(radii.Y, size.Y/2)
	arc := func(dx, dy float64) string { return fmt.Sprintf("a%g %g 0 0 1 %g %g", x, y, dx, dy) }
	across, down := size.X-2*x, size.Y-2*y
	return fmt.Sprintf("M%g %gh%g%sv%g%sh%g%sv%g%sz", corner.X+x, corner.Y, across, arc(x, y), down, arc(-x, y), -across, arc(-x, -y), -down, arc(x, -y))
}

// draw adds an element's fill and its stroke to the drawing.
func (r *reader) draw(e *element, at state) {
	path := r.outline(e, at.viewport).Transform(at.matrix)
	if len(path) == 0 || at.inherited["visibility"] != "visible" || !r.admit(path) {
		return
	}
	if at.clipping != nil {
		at.clipping.Outlines = append(at.clipping.Outlines, vector.Outline{Path: path, EvenOdd: at.inherited["clip-rule"] == "evenodd"})
		return
	}
	shape := vector.Shape{Outline: vector.Outline{Path: path, EvenOdd: at.inherited["fill-rule"] == "evenodd"}, Clip: at.clip}
	if shape.Color = r.paint("fill", at); shape.Color.A > 0 {
		r.drawing.Shapes = append(r.drawing.Shapes, shape)
	}
	shape.Width = min(r.length(at.inherited["stroke-width"], diagonal(at.viewport), 1)*at.matrix.Zoom(), farthest)
	shape.Angular = at.inherited["stroke-linecap"] != "round" || at.inherited["stroke-linejoin"] != "round"
	if shape.Color = r.paint("stroke", at); shape.Color.A > 0 && shape.Width > 0 {
		r.drawing.Shapes = append(r.drawing.Shapes, shape)
		if at.inherited["stroke-dasharray"] != "none" {
			r.warn("stroke-dasharray is ignored: dashed lines are drawn solid")
		}
	}
}

// farthest bounds coordinates, so that no later arithmetic overflows.
const farthest = 1e9

func (r *reader) admit(path vector.Path) bool {
	for _, chain := range path {
		r.controls += len(chain)
		for _, p := range chain {
			if !(math.Abs(p.X) < farthest && math.Abs(p.Y) < farthest) {
				r.warn("a shape with coordinates past %g is not drawn", farthest)
				return false
			}
		}
	}
	return true
}
