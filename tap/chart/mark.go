package chart

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A form is what a piece of a drawing looks like, before its meaning is known.
type form int

const (
	// rule is a thin level or plumb line: a grid line, a tick mark, an axis or a wick.
	rule form = iota
	// block is an upright rectangle, with sharp or round corners.
	block
	// spot is a small closed figure or a small image.
	spot
	// trace is any other open stroke.
	trace
	// patch is any other filled figure.
	patch
)

const (
	// hairline is the greatest thickness of a rule.
	hairline = 2.5
	// largestSpot is the greatest size of a marker that is not a circle.
	largestSpot = 32
)

// A mark is one connected piece of a drawing.
type mark struct {
	form  form
	order int
	box   box
	clip  box
	ink   ink
	// width is that of the stroke.
	width float64
	// points are the ends of the segments of a trace or a patch.
	points []xy
	path   *display.Subpath
	// center is the point that a spot marks, and doubt is how far from there it may really be.
	center xy
	doubt  float64
	// foreign marks come from a neighbouring canvas.
	foreign bool
	// plate means that the mark lies snugly under a text.
	plate bool
	used  bool
}

func middleX(m *mark) float64 { return m.box.Center().X }
func middleY(m *mark) float64 { return m.box.Center().Y }
func markInk(m *mark) ink     { return m.ink }

func marksBox(marks []*mark) box {
	all := marks[0].box
	for _, m := range marks {
		all = all.Union(m.box)
	}
	return all
}

func useMarks(marks []*mark) {
	for _, m := range marks {
		m.used = true
	}
}

// marksOf takes a display list apart into marks, in paint order.
func marksOf(list *display.List) []*mark {
	frame := box{Width: list.Width, Height: list.Height}
	marks := make([]*mark, 0, len(list.Shapes))
	for i := range list.Shapes {
		marks = appendShape(marks, &list.Shapes[i], frame)
	}
	marks = splitRules(joinSegments(marks))
	for _, image := range list.Images {
		if max(image.Box.Width, image.Box.Height) <= largestSpot*1.5 {
			sample := ink{fill: display.Color{R: 128, G: 128, B: 128, A: 255}}
			marks = append(marks, &mark{form: spot, order: image.Order, box: image.Box, clip: frame, ink: sample, center: image.Box.Center(), doubt: 0.5})
		}
	}
	demoteHairlines(marks)
	return marks
}

func appendShape(marks []*mark, shape *display.Shape, frame box) []*mark {
	base := mark{order: shape.Order, clip: frame, ink: inkOf(shape)}
	if base.ink == (ink{}) {
		return marks
	}
	if base.ink.stroke.A > 0 {
		base.width = shape.Width
	}
	if shape.Clip != nil {
		base.clip = frame.Intersect(*shape.Clip)
	}
	if isCross(shape) {
		base.form, base.box, base.center = spot, shape.Box, shape.Box.Center()
		return append(marks, &base)
	}
	for i := range shape.Paths {
		m := base
		if m.path = &shape.Paths[i]; len(m.path.Segments) > 0 && m.classify() {
			marks = append(marks, &m)
		}
	}
	return marks
}

// isCross recognises a marker made of strokes through one point.
func isCross(shape *display.Shape) bool {
	if len(shape.Paths) < 2 || len(shape.Paths) > 4 || shape.Box.Width > largestSpot || !near(shape.Box.Width, shape.Box.Height, 1) {
		return false
	}
	return !slices.ContainsFunc(shape.Paths, func(path display.Subpath) bool {
		return len(path.Segments) != 1 || path.Segments[0].Arc != nil || distance(bounds(path.Points()).Center(), shape.Box.Center()) > 0.5
	})
}

// classify sets the form and geometry of a mark from its path, and reports whether it shows at all.
func (m *mark) classify() bool {
	if arc := m.path.Segments[0].Arc; len(m.path.Segments) == 1 && arc != nil && arc.Radius > 0 && math.Abs(arc.Sweep) > turn-1e-4 {
		// Markers come by the thousand, and most are this.
		m.form, m.center, m.box = spot, arc.Center, grown(dot(arc.Center), arc.Radius, arc.Radius)
		return true
	}
	m.points = slices.CompactFunc(m.path.Points(), func(a, b xy) bool { return near(a.X, b.X, 1e-3) && near(a.Y, b.Y, 1e-3) })
	outline := m.points
	if len(m.path.Segments) <= 64 {
		outline = flatten(m.path)
	}
	m.box = bounds(outline)
	m.center = m.box.Center()
	returns := len(outline) > 2 && distance(outline[0], outline[len(outline)-1]) < 0.1
	if !m.path.Closed && !returns && (m.ink.fill.A == 0 || len(outline) < 3) {
		m.form, m.ink.fill = trace, display.Color{}
		return m.ink.stroke.A > 0
	}
	size := max(m.box.Width, m.box.Height)
	switch {
	case (isRound(outline, m.box) || isDisc(m.path, m.box)) && size > 0:
		m.form = spot
	case isBlock(m.path, m.box):
		m.form = block
	case size <= largestSpot && min(m.box.Width, m.box.Height) > size/2:
		m.form = spot
		m.center, m.doubt = centerOf(outline, m.box)
	default:
		m.form = patch
	}
	return true
}
