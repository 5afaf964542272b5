// Package figure is the geometry of a display list: it takes shapes apart into the figures that
// a person would count, says what kind each is, and measures how far a point is inside one.
package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// A Figure is one area with its holes, one open line, or one image.
type Figure struct {
	// Order is that of the display list, and Rank the figure's place among all figures.
	Order, Rank int
	Kind        string
	// Box surrounds what lies on the canvas and inside the clip, without the stroke's width.
	Box display.Box
	// Rings is the outline and then the holes, each ending where it starts, or else the one open line.
	Rings [][]geom.Point
	// Joints are the points at which the segments of an open line meet.
	Joints []display.Point
	// Fill and Stroke are transparent where there is none.
	Fill, Stroke display.Color
	Width        float64
	// Shape or Image is what the figure came from.
	Shape *display.Shape
	Image *display.Image

	open bool
	// radius is set for an exact circle.
	radius float64
	center geom.Point
	window display.Box
}

// Open reports whether the figure is a line, with no inside.
func (f *Figure) Open() bool { return f.open }

// Solid reports whether the figure's inside is painted.
func (f *Figure) Solid() bool { return f.Image != nil || f.Fill.A > 0 }

// Size returns the longer side of the box.
func (f *Figure) Size() float64 { return max(f.Box.Width, f.Box.Height) }

// Depth returns how far a point is inside the outline, or a negative distance if it is outside.
func (f *Figure) Depth(p geom.Point) float64 {
	depth := f.radius - geom.Distance(p, f.center)
	if f.radius == 0 {
		inside := false
		depth = math.Inf(1)
		for _, ring := range f.Rings {
			depth, inside = min(depth, geom.ToLine(p, ring)), inside != (!f.open && encloses(ring, p))
		}
		if !inside {
			depth = -depth
		}
	}
	return min(depth, BoxDepth(f.window, p))
}

// Ink is Depth for what is painted: the stroke, and the inside only if it is filled.
func (f *Figure) Ink(p geom.Point) float64 {
	depth := f.Depth(p)
	if !f.Solid() {
		depth = -math.Abs(depth)
	}
	return depth + f.Width/2
}

// BoxDepth returns how far a point is inside a box, or a negative distance if it is outside.
func BoxDepth(box display.Box, p geom.Point) float64 {
	x, y := min(p.X-box.X, box.Right()-p.X), min(p.Y-box.Y, box.Bottom()-p.Y)
	if x < 0 && y < 0 {
		return -math.Sqrt(x*x + y*y)
	}
	return min(x, y)
}

// Grow returns a box with a margin on every side.
func Grow(box display.Box, margin float64) display.Box {
	return display.Box{X: box.X - margin, Y: box.Y - margin, Width: box.Width + 2*margin, Height: box.Height + 2*margin}
}

// Holds reports whether one box lies in another, give or take some slack.
func Holds(outer, inner display.Box, slack float64) bool {
	return inner.X >= outer.X-slack && inner.Y >= outer.Y-slack && inner.Right() <= outer.Right()+slack && inner.Bottom() <= outer.Bottom()+slack
}

// Meets reports whether two boxes overlap or touch.
func Meets(a, b display.Box) bool {
	return a.X <= b.Right() && b.X <= a.Right() && a.Y <= b.Bottom() && b.Y <= a.Bottom()
}

// Bounds returns the box around one or more points.
func Bounds(points []geom.Point) display.Box {
	r := geom.Bounds(points)
	return display.Box{X: r.Min.X, Y: r.Min.Y, Width: r.Max.X - r.Min.X, Height: r.Max.Y - r.Min.Y}
}

func encloses(ring []geom.Point, p geom.Point) bool {
	winding := 0.0
	for i := 1; i < len(ring); i++ {
		if a, b := ring[i-1], ring[i]; (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
			winding += math.Copysign(1, b.Y-a.Y)
		}
	}
	return winding != 0
}

// Of returns the figures of a list that lie on its canvas, in paint order.
func Of(list display.List) []*Figure {
	canvas := display.Box{Width: list.Width, Height: list.Height}
	var figures []*Figure
	for i := range list.Shapes {
		figures = split(figures, &list.Shapes[i], canvas)
	}
	for i := range list.Images {
		image, box := &list.Images[i], list.Images[i].Box
		corner := geom.Point{X: box.X, Y: box.Y}
		ring := []geom.Point{corner, {X: box.Right(), Y: box.Y}, {X: box.Right(), Y: box.Bottom()}, {X: box.X, Y: box.Bottom()}, corner}
		figures = append(figures, &Figure{Order: image.Order, Kind: Image, Box: box, Rings: [][]geom.Point{ring}, Image: image, window: canvas})
	}
	figures = slices.DeleteFunc(figures, func(f *Figure) bool { return !Meets(f.Box, f.window) })
	slices.SortStableFunc(figures, func(a, b *Figure) int { return cmp.Compare(a.Order, b.Order) })
	for i, f := range figures {
		f.Rank, f.Box = i, f.Box.Intersect(f.window)
	}
	return figures
}
