package chart

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A form is what a piece of a drawing looks like, before its meaning is known.
type form uint8

const (
	// rule is a thin horizontal or vertical line: a grid line, a tick mark, an axis or a wick.
	rule form = iota
	// rect is an upright rectangle, with sharp or round corners.
	rect
	// marker is a small closed figure or a small image.
	marker
	// polyline is any other open stroke.
	polyline
	// polygon is any other filled figure.
	polygon
)

const (
	// hairline is the greatest thickness of a rule.
	hairline = 2.5
	// largestMarker is the greatest size of a marker that is not a circle.
	largestMarker = 32
)

// A symbol tells the shapes of markers apart. It is zero for any other mark.
type symbol uint16

const (
	circle symbol = iota + 1
	square
	picture
	// A figure's symbol is made from its number of corners and where its mass lies.
	figures
)

// A mark is one connected piece of a drawing.
type mark struct {
	item
	form form
	// foreign marks come from a neighbouring canvas.
	foreign bool
	order   int
	box     box
	clip    box
	style   style
	// width is that of the stroke.
	width float64
	// points are the ends of the segments of a polyline or a polygon.
	points []xy
	path   *display.Subpath
	// center is the point that a marker marks, and uncertainty is how far from there it may really be.
	center      xy
	uncertainty float64
	// backing means that the mark lies snugly under a text.
	backing bool
	// stroked means that a rect is a thick line.
	stroked bool
	symbol  symbol
	// gradient is the fill, if that has several colours.
	gradient *display.Paint
}

func middleX(m *mark) float64 { return m.box.Center().X }
func middleY(m *mark) float64 { return m.box.Center().Y }
func markStyle(m *mark) style { return m.style }

func marksBox(marks []*mark) box { return boxAround(marks, func(m *mark) box { return m.box }) }

// marksOf takes a display list apart into marks, in paint order. It leaves out what is clipped away.
func marksOf(list *display.List) []*mark {
	frame := box{Width: list.Width, Height: list.Height}
	all := make([]mark, 0, len(list.Shapes)+64)
	for i := range list.Shapes {
		all = appendShape(all, &list.Shapes[i], frame)
	}
	marks := splitRules(joinSegments(pointersTo(all)))
	for _, image := range list.Images {
		m := &mark{form: polygon, order: image.Order, box: image.Box, clip: frame, style: style{fill: greyOf(image.Name)}}
		switch size := max(m.box.Width, m.box.Height); {
		case size <= largestMarker*2:
			m.form, m.symbol, m.center, m.uncertainty = marker, picture, image.Box.Center(), 0.5
		case m.box.Area() > 0.8*frame.Area() && len(marks) > 0 && image.Order < marks[0].order:
			continue // The background.
		}
		marks = append(marks, m)
	}
	marks = mergeLayers(filter(marks, func(m *mark) bool { return gapX(m.box, m.clip) <= 1+m.width/2 && gapY(m.box, m.clip) <= 1+m.width/2 }))
	demoteHairlines(marks)
	return marks
}

func appendShape(marks []mark, shape *display.Shape, frame box) []mark {
	base := mark{order: shape.Order, clip: frame, style: styleOf(shape)}
	if base.style == (style{}) {
		return marks
	}
	if base.style.stroke.A > 0 {
		base.width = shape.Width
	}
	if shape.Fill != nil && len(shape.Fill.Stops) > 1 {
		base.gradient = shape.Fill
	}
	if shape.Clip != nil {
		base.clip = frame.Intersect(*shape.Clip)
	}
	if isCross(shape) {
		base.form, base.box, base.center = marker, shape.Box, shape.Box.Center()
		base.symbol = figures + symbol(len(shape.Paths)*2+count(near(shape.Paths[0].Start.X, base.center.X, 0.5) || near(shape.Paths[0].Start.Y, base.center.Y, 0.5)))
		return append(marks, base)
	}
	for i := range shape.Paths {
		marks = append(marks, base)
		last := len(marks) - 1
		if m := &marks[last]; !m.classify(&shape.Paths[i]) {
			marks = marks[:last]
		} else if parts := m.parts(); parts != nil {
			marks = append(marks[:last], parts...)
		}
	}
	return marks
}

// isCross recognises a marker made of strokes through one point.
func isCross(shape *display.Shape) bool {
	if len(shape.Paths) < 2 || len(shape.Paths) > 4 || shape.Box.Width > largestMarker || !near(shape.Box.Width, shape.Box.Height, 1) {
		return false
	}
	return !slices.ContainsFunc(shape.Paths, func(path display.Subpath) bool {
		return len(path.Segments) != 1 || path.Segments[0].Arc != nil || distance(bounds(path.Points()).Center(), shape.Box.Center()) > 0.5
	})
}

// classify sets the form and geometry of a mark from a path, and reports whether it shows at all.
func (m *mark) classify(path *display.Subpath) bool {
	if m.path = path; len(path.Segments) == 0 {
		return false
	}
	if arc := m.path.Segments[0].Arc; len(m.path.Segments) == 1 && arc != nil && arc.Radius > 0 && math.Abs(arc.Sweep) > turn-1e-4 {
		// Markers come by the thousand, and most are this.
		m.form, m.center, m.box = marker, arc.Center, grown(dot(arc.Center), arc.Radius, arc.Radius)
		m.symbol = circle
		return arc.Radius > 0.2 || m.style.fill.A == 0 || !white(m.style.stroke)
	}
	m.points = slices.CompactFunc(m.path.Points(), func(a, b xy) bool { return near(a.X, b.X, 1e-3) && near(a.Y, b.Y, 1e-3) })
	outline := m.points
	if len(m.path.Segments) <= 64 {
		outline = flatten(m.path)
	}
	m.box = bounds(outline)
	m.center = m.box.Center()
	if max(m.box.Width, m.box.Height) < 0.05 {
		// A thick stroke of no length is a dot, if it has caps. A figure of no size shows nothing.
		m.form, m.symbol, m.box, m.style = marker, circle, grown(m.box, m.width/2, m.width/2), style{fill: m.style.stroke}
		return m.width > hairline && len(m.path.Segments) == 1
	}
	returns := len(outline) > 2 && distance(outline[0], outline[len(outline)-1]) < 0.1
	if !m.path.Closed && !returns && (m.style.fill.A == 0 || len(outline) < 3) {
		m.form, m.style.fill = polyline, display.Color{}
		return m.style.stroke.A > 0
	}
	size := max(m.box.Width, m.box.Height)
	switch {
	case (isRound(outline, m.box) || isDisc(m.path, m.box)) && size > 0:
		m.form, m.symbol = marker, circle
	case isRect(m.path, m.box):
		if m.form = rect; size <= 2*largestMarker && size > hairline && near(m.box.Width, m.box.Height, 0.6) {
			m.symbol = square
		}
	case size <= largestMarker && min(m.box.Width, m.box.Height) > size/2:
		m.form = marker
		m.center, m.uncertainty = centerOf(outline, m.box)
		m.symbol = symbolOf(outline, m.box)
	default:
		m.form = polygon
	}
	return true
}

// symbolOf tells figures apart whatever their size: by their corners, and by the side on which most of those lie.
func symbolOf(outline []xy, around box) symbol {
	if distance(outline[0], outline[len(outline)-1]) < 0.01 {
		outline = outline[1:]
	}
	side := func(of func(xy) float64, size float64) int {
		lean := stat.Mean(collect(outline, of), nil) - of(around.Center())
		return count(lean > size/10) + 2*count(lean < -size/10)
	}
	return figures + symbol(9*min(len(outline), 100)+3*side(pointX, around.Width)+side(pointY, around.Height))
}
