package chart

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// controlsOf returns the data of a polyline. Those are its vertices, unless it was smoothed
// by a B-spline or by quadratic curves from midpoint to midpoint: then they are its control points.
func controlsOf(m *mark) []xy {
	segments := m.path.Segments
	if len(segments) < 3 || len(m.points) != len(segments)+1 || m.points[0] != m.path.Start {
		return m.points
	}
	if controls := splineControls(m.path); controls != nil {
		return controls
	}
	controls, from := []xy{m.path.Start}, m.path.Start
	for i, segment := range segments {
		if segment.Curve == nil {
			if i > 0 && i < len(segments)-1 {
				return m.points
			}
			continue
		}
		control := xy{X: 1.5*segment.Curve[0].X - from.X/2, Y: 1.5*segment.Curve[0].Y - from.Y/2}
		again := xy{X: 1.5*segment.Curve[1].X - segment.To.X/2, Y: 1.5*segment.Curve[1].Y - segment.To.Y/2}
		last := controls[len(controls)-1]
		if distance(control, again) > 0.02 || (len(controls) > 1 && distance(from, xy{X: (last.X + control.X) / 2, Y: (last.Y + control.Y) / 2}) > 0.02) {
			return m.points
		}
		controls, from = append(controls, control), segment.To
	}
	return slices.CompactFunc(append(controls, segments[len(segments)-1].To), func(a, b xy) bool { return distance(a, b) < 0.02 })
}

// splineControls returns the control points of a uniform cubic B-spline that is tied to its ends by two short lines, or nil.
func splineControls(path *display.Subpath) []xy {
	last := len(path.Segments) - 1
	if last < 3 || path.Segments[0].Curve != nil || path.Segments[last].Curve != nil {
		return nil
	}
	beyond := func(a, b xy) xy { return xy{X: 2*b.X - a.X, Y: 2*b.Y - a.Y} }
	controls := []xy{path.Start}
	for _, segment := range path.Segments[1:last] {
		if segment.Curve == nil || distance(beyond(segment.Curve[1], segment.Curve[0]), controls[len(controls)-1]) > 0.05 {
			return nil
		}
		controls = append(controls, beyond(segment.Curve[0], segment.Curve[1]))
	}
	return controls
}

// data returns the points of a line that are data. Where the line is a staircase or a finely
// divided curve, most of its vertices are not. A point with a gap on both sides has only its marker.
func (l *line) data() []xy {
	var marked, lone []xy
	sortBy(l.markers, func(m *mark) float64 { return m.center.X })
	for _, m := range l.markers {
		switch {
		case l.inGap(m.center.X) && !passes(l.points, m.center, 1.2+m.uncertainty):
			lone = append(lone, m.center)
		case m.style.unlike(l.style) < sameColor && (len(marked) == 0 || distance(marked[len(marked)-1], m.center) > 1):
			marked = append(marked, m.center)
		}
	}
	points, stairs := l.stepPoints()
	whole := len(marked) > 2 && near(marked[0].X, points[0].X, 1.5) && near(marked[len(marked)-1].X, points[len(points)-1].X, 1.5)
	if last := len(l.points) - 1; stairs && len(marked) == 0 && last > 3 {
		treads := steps(collect(points, pointX))
		l.evenEnds = near(l.points[0].Y, l.points[1].Y, 0.01) && near(l.points[last].Y, l.points[last-1].Y, 0.01) && near(l.points[1].X, points[1].X, 0.01) && spread(treads) < 1.5
	}
	if (l.dashed && len(marked) > 1) || whole && (stairs || (len(points) > 4*len(marked) && isSmooth(points))) {
		points = marked
	}
	// A library may leave out the vertices in a straight part of a line, and keep their markers.
	if !stairs {
		lone = append(lone, filter(marked, func(p xy) bool { return len(window(points, pointX, p.X-2, p.X+2)) == 0 })...)
	}
	points = append(slices.Clip(points), slices.CompactFunc(lone, func(a, b xy) bool { return distance(a, b) < 0.1 })...)
	sortBy(points, pointX)
	return points
}

// stepPoints reads each piece of a line between its gaps as a staircase, if all of them are one.
func (l *line) stepPoints() ([]xy, bool) {
	var points []xy
	rest, found := l.points, false
	for _, gap := range append(slices.Clip(l.gaps), [2]float64{math.Inf(1), math.Inf(1)}) {
		end := slices.IndexFunc(rest, func(p xy) bool { return p.X > gap[0]+0.01 })
		if gap[1]-gap[0] < 0.01 || end == 0 {
			continue
		}
		if end < 0 {
			end = len(rest)
		}
		piece, stairs := stepPoints(rest[:end])
		if !stairs && end > 3 {
			return l.points, false
		}
		points, rest, found = append(points, piece...), rest[end:], found || stairs
	}
	return points, found
}

// isSmooth reports whether a polyline bends only a little at most of its vertices.
func isSmooth(points []xy) bool {
	sharp := 0
	for i := 2; i < len(points); i++ {
		sharp += count(math.Abs(bearing(points[i-2], points[i-1])-bearing(points[i-1], points[i])) > 0.5)
	}
	return sharp < len(points)/5
}

// stepPoints returns one point for each step of a staircase, or the points themselves if they are not one.
func stepPoints(points []xy) ([]xy, bool) {
	var level [][2]xy
	risers := 0
	for i := 1; i < len(points); i++ {
		switch a, b := points[i-1], points[i]; {
		case near(a.X, b.X, 0.01):
			risers++
		case near(a.Y, b.Y, 0.01):
			level = append(level, [2]xy{a, b})
		default:
			return points, false
		}
	}
	if risers == 0 || len(level) < 2 {
		return points, false
	}
	first, last := points[0], points[len(points)-1]
	lengths := collect(level, func(tread [2]xy) float64 { return tread[1].X - tread[0].X })
	switch {
	case level[0][0] != first:
		return append([]xy{first}, collect(level, func(tread [2]xy) xy { return tread[1] })...), true
	case len(level) > 2 && near(2*lengths[0], lengths[1], 1.5) && level[len(level)-1][1] == last:
		middles := collect(level[1:len(level)-1], func(tread [2]xy) xy { return bounds(tread[:]).Center() })
		return append(append([]xy{first}, middles...), last), true
	}
	return append(collect(level, func(tread [2]xy) xy { return tread[0] }), last), true
}
