package chart

import (
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
)

// tracing is how far the middle of a shape that was traced from pixels may be off.
const tracing = 0.5

// isTraced reports whether the shapes of a list come from its pixels, as those of WebGL do.
func isTraced(list *display.List) bool { return strings.HasPrefix(list.Context, "webg") }

// liesUnder reports whether a traced canvas shares its place with host, which may then hold its axes.
func liesUnder(traced, host *display.List) bool {
	shared := traced.Box.Intersect(host.Box).Area()
	return isTraced(traced) && !isTraced(host) && traced.Frame == host.Frame && shared > 0.9*traced.Box.Area() && shared > host.Box.Area()/8 &&
		len(traced.Shapes)+len(traced.Images)+len(traced.Unread)+count(traced.NoStream) > 0
}

// borrowTraced takes the discs and the plain lines of a traced canvas. Pixels do not show what lies under them, so the reading is never complete.
func (s *scene) borrowTraced(traced, host *display.List) {
	offset := offsetOf(traced, host)
	moved := func(p xy) xy { return xy{X: p.X + offset.X, Y: p.Y + offset.Y} }
	var taken, rest []*mark
	for _, alike := range groupBy(marksOf(traced), markStyle) {
		usual := median(collect(alike, width))
		for _, m := range alike {
			m.box.X, m.box.Y, m.center, m.points, m.clip = m.box.X+offset.X, m.box.Y+offset.Y, moved(m.center), collect(m.points, moved), s.frame
			switch spine := spineOf(m); {
			case (m.symbol == circle || m.symbol == square) && near(m.box.Width, usual, 1) && usual <= largestMarker:
				m.form, m.symbol, m.uncertainty = marker, circle, tracing
				taken = append(taken, m)
			case spine != nil && len(alike) == 1:
				m.form, m.points, m.style, m.uncertainty = polyline, spine, style{stroke: m.style.fill}, 3*tracing
				m.path = &display.Subpath{Start: spine[0], Segments: []display.Segment{{To: spine[1]}}}
				taken = append(taken, m)
			default:
				rest = append(rest, m)
			}
		}
	}
	if len(taken) > 0 {
		s.hidden = append(s.hidden, issue{reason: "marks in WebGL are traced from pixels: points that are covered, or in a straight part of a line, are missing", box: marksBox(taken)})
	}
	if len(rest) > 0 {
		s.hidden = append(s.hidden, issue{reason: untraced, box: marksBox(rest)})
	} else if len(taken) == 0 || len(traced.Images) > 0 || traced.Unread != "" || traced.Truncated {
		s.hidden = append(s.hidden, issue{reason: untraced})
	}
	s.marks, s.strips = append(s.marks, taken...), append(s.strips, traced.Ref)
}

const untraced = "what is drawn in WebGL is not read as a chart"

// spineOf returns the corners of the thin line that an outline runs around, from left to right, or nil if it is no such line.
func spineOf(m *mark) []xy {
	const thickest = 7
	if m.form != polygon || len(m.points) > 1000 {
		return nil
	}
	outline := slices.Clone(m.points)
	sortBy(outline, pointX)
	var corners [][]xy
	for _, p := range outline {
		if last := len(corners) - 1; last >= 0 && distance(corners[last][0], p) < thickest {
			corners[last] = append(corners[last], p)
		} else {
			corners = append(corners, []xy{p})
		}
	}
	// Both sides of a line turn at each corner. An end may be a single point.
	if len(corners) < 3 || !every(corners[1:len(corners)-1], func(sides []xy) bool { return len(sides) > 1 }) {
		return nil
	}
	return collect(corners, func(sides []xy) xy { return bounds(sides).Center() })
}
