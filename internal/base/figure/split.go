package figure

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// mostSketchStrokes is the most open subpaths that are tried as one hand-drawn outline.
const mostSketchStrokes = 32

// Flatten returns a subpath as a line of straight segments.
func Flatten(path display.Subpath) []geom.Point {
	line := append(make([]geom.Point, 0, len(path.Segments)+2), geom.Point(path.Start))
	for _, segment := range path.Segments {
		from, to := line[len(line)-1], geom.Point(segment.To)
		switch {
		case segment.Arc != nil:
			steps := math.Ceil(math.Abs(segment.Arc.Sweep) / (math.Pi / 12))
			for i := 1.0; i < steps; i++ {
				line = append(line, geom.Point(segment.Arc.At(segment.Arc.Start+segment.Arc.Sweep*i/steps)))
			}
		case segment.Curve != nil:
			const steps = 8
			a, b := geom.Point(segment.Curve[0]), geom.Point(segment.Curve[1])
			for t := 1.0 / steps; t < 1; t += 1.0 / steps {
				between := geom.Lerp(a, b, t)
				line = append(line, geom.Lerp(geom.Lerp(geom.Lerp(from, a, t), between, t), geom.Lerp(between, geom.Lerp(b, to, t), t), t))
			}
		}
		if to != line[len(line)-1] {
			line = append(line, to)
		}
	}
	return line
}

// split appends the figures of a shape. Apps draw many things as one path, so each subpath is a figure,
// unless it is a hole in the one before or carries on from its end.
func split(figures []*Figure, shape *display.Shape, canvas display.Box) []*Figure {
	style := Figure{Order: shape.Order, Shape: shape, window: canvas}
	if shape.Clip != nil {
		style.window = canvas.Intersect(*shape.Clip)
	}
	if shape.Fill != nil {
		style.Fill = shape.Fill.Color
	}
	if shape.Stroke != nil {
		style.Stroke, style.Width = shape.Stroke.Color, shape.Width
	}
	var own []*Figure
	for _, path := range shape.Paths {
		next := style.along(path)
		if next == nil {
			continue
		}
		if len(own) == 0 || !own[len(own)-1].absorb(next) {
			own = append(own, next)
		}
	}
	if outline := sketched(own); outline != nil {
		own = []*Figure{outline}
	}
	for _, f := range own {
		if f.open && f.Kind == "" {
			f.Kind = lineKind(f.Rings[0])
		}
	}
	return append(figures, own...)
}

// along returns a figure in the style of f that follows a subpath, or nil if that paints nothing.
func (f Figure) along(path display.Subpath) *Figure {
	if len(path.Segments) == 0 {
		return nil
	}
	if last := path.Segments[len(path.Segments)-1].Arc; last != nil && math.Abs(last.Sweep) > 6.2 && last.Radius > 0 && len(path.Segments) <= 2 {
		f.Kind, f.radius, f.center = Circle, last.Radius, geom.Point(last.Center)
		f.Box = Grow(display.Box{X: f.center.X, Y: f.center.Y}, f.radius)
		return &f
	}
	line := Flatten(path)
	if len(line) > 128 {
		line = geom.Simplify(line, 0.4)
	}
	f.Box = Bounds(line)
	ring := append(line, line[0]) //nolint:gocritic // line stays as it is
	isFlat := Area(ring) < 0.5 && (f.Fill.A == 0 || !hasLobes(ring))
	if f.open = isFlat || (f.Fill.A == 0 && !path.Closed && geom.Distance(line[0], line[len(line)-1]) > 0.5); f.open {
		if f.Fill, f.Rings = (display.Color{}), [][]geom.Point{line}; f.Stroke.A == 0 || len(line) < 2 {
			return nil
		}
		f.Joints = path.Points()
		return &f
	}
	if ends, width := spine(ring); ends != nil && f.Stroke.A == 0 {
		f.open, f.Rings, f.Box = true, [][]geom.Point{ends}, Bounds(ends)
		f.Fill, f.Stroke, f.Width = display.Color{}, f.Fill, width
		return &f
	}
	f.Rings, f.Kind = [][]geom.Point{ring}, areaKind(ring, path)
	return &f
}

// hasLobes reports whether a ring whose signed area is nothing has an inside all the same, as a bow tie does.
func hasLobes(ring []geom.Point) bool {
	center := geom.Point(Bounds(ring).Center())
	for i := 1; i < min(len(ring), 16); i++ {
		if p := geom.Lerp(center, geom.Lerp(ring[i-1], ring[i], 0.5), 0.6); encloses(ring, p) && geom.ToLine(p, ring) > 1 {
			return true
		}
	}
	return false
}

// spine returns the ends and the width of an area so long and thin that it is a line, or nil.
func spine(ring []geom.Point) (ends []geom.Point, width float64) {
	const widest, shortest = 3, 24
	if length := geom.Length(ring) / 2; length < shortest || Area(ring) > widest*length {
		return nil, 0
	}
	along, frame := tightestFrame(hull(ring))
	if frame.Width < frame.Height {
		along, frame = geom.Normal(along), display.Box{X: frame.Y, Y: -frame.Right(), Width: frame.Height, Height: frame.Width}
	}
	if frame.Height > widest {
		return nil, 0
	}
	side := geom.Normal(along).Mul(frame.Center().Y)
	return []geom.Point{along.Mul(frame.X).Add(side), along.Mul(frame.Right()).Add(side)}, frame.Height
}

// absorb makes the next subpath part of f if it belongs there, and reports whether it did.
func (f *Figure) absorb(next *Figure) bool {
	if f.open && next.open {
		line := f.Rings[0]
		if geom.Distance(line[len(line)-1], next.Rings[0][0]) > 0.01 {
			return false
		}
		f.Rings[0], f.Box = append(line, next.Rings[0][1:]...), f.Box.Union(next.Box)
		f.Joints = append(f.Joints, next.Joints...)
		return true
	}
	if f.open || next.open || !f.Solid() {
		return false
	}
	if Holds(next.Box, f.Box, -0.01) && len(f.Rings) <= 1 {
		*f, *next = *next, *f
	}
	if !Holds(f.Box, next.Box, -0.01) || f.Depth(next.Outline()[0]) <= 0 {
		return false
	}
	if f.Kind == Circle && next.Kind == Circle {
		f.Kind = Ring
	}
	if f.radius > 0 {
		f.Rings, f.radius = [][]geom.Point{f.Outline()}, 0
	}
	f.Rings = append(f.Rings, next.Outline())
	return true
}

// Outline returns the points around an area, or along a line.
func (f *Figure) Outline() []geom.Point {
	if f.radius == 0 {
		return f.Rings[0]
	}
	arc := display.Arc{Center: display.Point(f.center), Radius: f.radius, Sweep: 2 * math.Pi}
	return Flatten(display.Subpath{Start: arc.At(0), Segments: []display.Segment{{To: arc.At(0), Arc: &arc}}})
}

// sketched returns the area that loose curves go around, as in a hand-drawn look, or nil.
func sketched(strokes []*Figure) *Figure {
	if len(strokes) == 0 || len(strokes) > mostSketchStrokes || slices.ContainsFunc(strokes, func(f *Figure) bool { return !f.open }) {
		return nil
	}
	var points []geom.Point
	for _, stroke := range strokes {
		points = append(points, stroke.Rings[0]...)
	}
	// Straight lines that make a loop are more often a graph's links.
	if len(points) < 8*len(strokes) || len(points) < 24 {
		return nil
	}
	ring, box := hull(points), Bounds(points)
	slack := 3 + 0.03*min(box.Width, box.Height)
	if Area(ring) < 1.5*slack*geom.Length(ring) || slices.ContainsFunc(points, func(p geom.Point) bool { return geom.ToLine(p, ring) > slack }) {
		return nil
	}
	for _, p := range geom.Subdivide(ring, geom.Length(ring)/48) {
		if !slices.ContainsFunc(strokes, func(f *Figure) bool { return geom.ToLine(p, f.Rings[0]) <= slack }) {
			return nil
		}
	}
	outline := *strokes[0]
	outline.open, outline.Rings, outline.Box, outline.Kind = false, [][]geom.Point{ring}, box, convexKind(ring, true)
	return &outline
}
