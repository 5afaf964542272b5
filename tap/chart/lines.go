package chart

import (
	"math"
	"slices"
)

func pointX(p xy) float64 { return p.X }
func pointY(p xy) float64 { return p.Y }

// A line is the pieces of one series' polyline, from left to right.
type line struct {
	style  style
	width  float64
	clip   box
	points []xy
	// drawn is the width of the line without its gaps.
	drawn  float64
	gaps   [][2]float64
	filled bool
	// floor is the lower edge of the fill, where that is not horizontal.
	floor []xy
}

func readLines(p *panel, c *Chart) []*trace {
	lines := dropShadows(linesOf(p))
	lines = fillLines(lines, p)
	markers := filter(p.marks, func(m *mark) bool { return m.form == marker && !m.used })
	sortBy(markers, func(m *mark) float64 { return m.center.X })
	if mayBeTotals(lines) {
		c.flag(topicStacking, "the areas never cross, and each is filled from the axis: if they are stacked, y is a running total")
	}
	var traces []*trace
	for _, l := range lines {
		r := &trace{kind: Line, style: l.style}
		if l.filled {
			r.kind = Area
		}
		stacked := l.restsOn(lines)
		c.Stacked = c.Stacked || stacked
		if l.drawn == 0 && l.floor != nil && !stacked {
			continue // A band has two edges, and neither is a value.
		}
		points := l.data(markers)
		uncertainty := snappingOf(collect(points, pointY))
		for _, point := range points {
			if point.X < l.clip.X-1 || point.X > l.clip.Right()+1 {
				continue
			}
			s := sampleAt(point, uncertainty)
			if stacked {
				s.from, s.stacked = heightAt(l.floor, point.X), true
			}
			r.samples = append(r.samples, s)
		}
		if len(r.samples) > 100 && float64(len(r.samples)) > r.extent().Width {
			c.note("a line has more points than pixels: these are the ones drawn, and the page may have thinned its data")
		}
		if len(r.samples) > 0 {
			traces = append(traces, r)
		}
	}
	return traces
}

// linesOf gathers the polylines that run across the panel. Pieces of one style that follow one another are a line with gaps.
func linesOf(p *panel) []*line {
	var lines []*line
	latest := map[style]*line{}
	for _, m := range p.marks {
		if m.form != polyline || m.used || m.box.Width < 1 {
			continue
		}
		points, ok := rightwards(controlsOf(m))
		if !ok {
			continue
		}
		m.used = true
		if l := latest[m.style]; l != nil && l.points[len(l.points)-1].X <= points[0].X+0.01 {
			l.drawn, l.gaps = l.drawn+m.box.Width, append(l.gaps, [2]float64{l.points[len(l.points)-1].X, points[0].X})
			l.points = append(l.points, points[count(distance(l.points[len(l.points)-1], points[0]) < 0.01):]...)
			continue
		}
		latest[m.style] = &line{style: m.style, width: m.width, clip: m.clip, points: points, drawn: m.box.Width}
		lines = append(lines, latest[m.style])
	}
	// Arrowheads, ticks and other small ornaments are polylines too.
	return filter(lines, func(l *line) bool { return l.drawn > 20 })
}

// rightwards returns points from left to right, if they never turn back.
func rightwards(points []xy) ([]xy, bool) {
	points = slices.Clone(points)
	if len(points) < 2 {
		return nil, false
	}
	if points[0].X > points[len(points)-1].X {
		slices.Reverse(points)
	}
	for i := 1; i < len(points); i++ {
		if points[i].X < points[i-1].X-0.01 {
			return nil, false
		}
	}
	return points, true
}

// dropShadows removes a line that only repeats a later one, in place or a little aside.
func dropShadows(lines []*line) []*line {
	if len(lines) > 200 {
		return lines
	}
	var kept []*line
	for i, l := range lines {
		if !slices.ContainsFunc(lines[i+1:], l.shadows) {
			kept = append(kept, l)
		}
	}
	return kept
}

func (l *line) shadows(later *line) bool {
	if len(l.points) != len(later.points) || !(grey(l.style.stroke) || apart(l.style.stroke, later.style.stroke) < sameColor) {
		return false
	}
	shift := xy{X: l.points[0].X - later.points[0].X, Y: l.points[0].Y - later.points[0].Y}
	for i, p := range l.points {
		if !near(p.X-later.points[i].X, shift.X, 0.05) || !near(p.Y-later.points[i].Y, shift.Y, 0.05) {
			return false
		}
	}
	return math.Hypot(shift.X, shift.Y) < 5
}

// heightAt returns the y of a polyline at x.
func heightAt(points []xy, x float64) float64 {
	i, _ := slices.BinarySearchFunc(points, x, func(p xy, x float64) int { return 2*count(p.X >= x) - 1 })
	if i == 0 || i == len(points) {
		return points[min(i, len(points)-1)].Y
	}
	a, b := points[i-1], points[i]
	return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)
}

// passes reports whether a polyline has a vertex at p.
func passes(points []xy, p xy, within float64) bool {
	return slices.ContainsFunc(window(points, pointX, p.X-within, p.X+within), func(q xy) bool { return near(q.Y, p.Y, within) })
}
