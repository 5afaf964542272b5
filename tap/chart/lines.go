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
	// dashed means that the line was drawn dash by dash, so that its vertices are not its data.
	dashed bool
	// evenEnds means that it is a staircase with a whole tread at both ends.
	evenEnds bool
	// floor is the lower edge of the fill, where that is not horizontal.
	floor []xy
	// based means that the fill reaches down to a horizontal line, at base.
	based bool
	base  float64
	// markers are those that lie on the line, and may lie in its gaps.
	markers, marks []*mark
}

func readLines(p *panel) finding {
	var f finding
	lines, shadows := dropShadows(linesOf(p))
	if len(lines) > 5*mostSeries {
		return f
	}
	for _, l := range shadows {
		f.decoration = append(f.decoration, l.marks...)
	}
	lines = fillLines(lines, p)
	p.attachMarkers(lines)
	for _, l := range lines {
		stacked := l.restsOn(lines)
		if r := l.trace(stacked || (l.floor != nil && slices.ContainsFunc(lines, func(upper *line) bool { return upper.restsOn([]*line{l}) }))); len(r.samples) > 0 {
			f.traces, f.data, f.stacked = append(f.traces, r), slices.Concat(f.data, l.marks, l.markers), f.stacked || stacked
			f.checkDensity(r)
			f.checkDrawing(l, r)
		}
	}
	f.checkStacking(lines, p)
	for _, m := range p.free(polyline) {
		if r, markers := p.connectedPoints(m); r != nil {
			f.traces, f.data = append(f.traces, r), append(append(f.data, m), markers...)
		}
	}
	return f
}

func (l *line) trace(stacked bool) *trace {
	r := &trace{kind: Line, look: look{style: l.style}}
	band := l.drawn == 0 && l.floor != nil && !stacked
	switch {
	case band:
		r.kind = Range
	case l.filled:
		r.kind = Area
	}
	if len(l.markers) > 0 {
		r.symbol = l.markers[0].symbol
	}
	points := l.data()
	r.broken = len(points) < len(l.points) || slices.ContainsFunc(l.gaps, func(gap [2]float64) bool { return gap[1]-gap[0] > 1 })
	uncertainty := snappingOf(collect(points, pointY)) + l.marks[0].uncertainty
	r.samples = make([]sample, 0, len(points))
	for _, point := range points {
		if !l.shows(point) {
			continue
		}
		s := sampleAt(point, uncertainty)
		if stacked || band {
			s.from, s.stacked, s.floating = heightAt(l.floor, point.X), stacked, band
			s.box = bounds([]xy{point, {X: point.X, Y: s.from}})
		}
		r.samples = append(r.samples, s)
	}
	if l.based {
		r.baseline = l.base
	}
	return r
}

func (l *line) shows(p xy) bool { return p.X >= l.clip.X-1 && p.X <= l.clip.Right()+1 }

// checkDrawing flags a line whose vertices in the plot may not be its data, or not all of it.
func (f *finding) checkDrawing(l *line, r *trace) {
	// Many a path repeats its first point or its last.
	if path := l.marks[0].path; !r.broken && l.drawn > 0 && len(path.Segments) > 50 {
		if inner := path.Points()[1:len(path.Segments)]; len(slices.Compact(inner)) < len(inner) {
			f.issues = append(f.issues, issue{reason: "several points of a line fall on one pixel, and are given as one"})
		}
	}
	if l.dashed && len(l.markers) == 0 {
		f.issues = append(f.issues, issue{reason: "a line is drawn dash by dash: its points are the ends of the dashes"})
	}
	if l.evenEnds {
		f.issues = append(f.issues, issue{reason: "nothing shows at which end of a step its point lies; the left one is taken"})
	}
	if len(l.floor) > 0 && len(l.floor) <= 2 && len(l.points) > 3 {
		f.issues = append(f.issues, issue{reason: "an area is closed by a slanted line, so it may be a part of another shape"})
	}
	above := func(s sample) bool { return s.stacked && s.at.Y < s.from-1 }
	if below := func(s sample) bool { return s.stacked && s.at.Y > s.from+1 }; slices.ContainsFunc(r.samples, above) && slices.ContainsFunc(r.samples, below) {
		f.issues = append(f.issues, issue{topic: topicStacking, reason: "an area crosses the one that it is filled to: y is their difference, which is right only if they are stacked"})
	}
	if !every(l.points, l.shows) {
		f.issues = append(f.issues, issue{reason: "a line runs on past the side of the plot: only the points inside are given"})
	}
}

// checkDensity notes a line with a point to each pixel. Unevenly spaced points are what a library leaves when it thins its data.
func (f *finding) checkDensity(r *trace) {
	const note = "a line has more points than pixels: these are the ones drawn, and the page may have thinned its data"
	if len(r.samples) <= 100 {
		return
	}
	gaps := steps(collect(r.samples, func(s sample) float64 { return s.at.X }))
	if float64(len(r.samples)) < 0.7*r.extent().Width {
		if areThinned(gaps) {
			f.issues = append(f.issues, issue{reason: note})
		}
		return
	}
	if usual := median(gaps); 10*countOf(gaps, func(gap float64) bool { return gap < 1e-3 || !near(gap, usual, usual/4) }) > len(gaps) {
		f.issues = append(f.issues, issue{reason: note})
	} else if float64(len(r.samples)) > r.extent().Width {
		f.notes = append(f.notes, note)
	}
}

// attachMarkers gives each line the markers on it. Markers of one style go together: if few of them lie on lines, they are a scatter plot.
func (p *panel) attachMarkers(lines []*line) {
	if len(lines) == 0 || len(lines) > mostSeries {
		return
	}
	for _, alike := range groupBy(p.free(marker), markStyle) {
		own := filter(lines, func(l *line) bool { return alike[0].style.unlike(l.style) < sameColor })
		if len(own) == 0 && p.soleEntry(markLook(alike[0])) != nil {
			continue
		}
		sortBy(alike, func(m *mark) float64 { return m.center.X })
		homes := collect(alike, func(m *mark) *line {
			for _, l := range slices.Concat(own, lines) {
				if passes(l.points, m.center, 1.2+m.uncertainty) || (len(own) == 1 && l == own[0] && l.hasRoomFor(m.center)) {
					return l
				}
			}
			return nil
		})
		if on := countOf(homes, func(l *line) bool { return l != nil }); 5*on < 4*len(alike) {
			continue
		}
		for i, l := range homes {
			if l != nil {
				l.markers = append(l.markers, alike[i])
			}
		}
	}
}

// hasRoomFor reports whether a point lies on a line between its vertices, or where the line has a gap.
func (l *line) hasRoomFor(p xy) bool { return near(heightAt(l.points, p.X), p.Y, 1.2) || l.inGap(p.X) }

func (l *line) inGap(x float64) bool {
	return x < l.points[0].X-1 || x > l.points[len(l.points)-1].X+1 || slices.ContainsFunc(l.gaps, func(gap [2]float64) bool { return x > gap[0]+1 && x < gap[1]-1 })
}

// connectedPoints reads a line that turns back on itself, if it has a marker at every vertex. Its points stay in its own order.
func (p *panel) connectedPoints(m *mark) (*trace, []*mark) {
	if _, monotone := rightwards(m.points); monotone || len(m.points) < 3 || len(p.axes) == 0 || len(m.points) > 2000 {
		return nil, nil
	}
	r, free := &trace{kind: Line, look: look{style: m.style}}, p.free(marker)
	var markers []*mark
	for _, point := range m.points {
		at := filter(free, func(one *mark) bool { return distance(one.center, point) < 1.2+one.uncertainty })
		if len(at) == 0 {
			return nil, nil
		}
		r.samples, markers = append(r.samples, sampleAt(point, 0.5)), append(markers, at...)
	}
	return r, markers
}

// linesOf gathers the polylines that run across the panel. Pieces of one style that follow one another are a line with gaps.
func linesOf(p *panel) []*line {
	var lines []*line
	latest := map[style]*line{}
	for _, m := range p.free(polyline) {
		points, ok := rightwards(controlsOf(m))
		if !ok || m.box.Width < 1 || m.path.Segments[0].Arc != nil {
			continue
		}
		if l := latest[m.style]; l != nil && l.points[len(l.points)-1].X <= points[0].X+0.01 {
			l.marks = append(l.marks, m)
			l.drawn, l.gaps = l.drawn+m.box.Width, append(l.gaps, [2]float64{l.points[len(l.points)-1].X, points[0].X})
			l.points = append(l.points, points[count(distance(l.points[len(l.points)-1], points[0]) < 0.01):]...)
			continue
		}
		latest[m.style] = &line{style: m.style, width: m.width, clip: m.clip, points: points, drawn: m.box.Width, marks: []*mark{m}}
		lines = append(lines, latest[m.style])
	}
	for _, l := range lines {
		if narrow := func(gap [2]float64) bool { return gap[1]-gap[0] > 0.01 && gap[1]-gap[0] < 6 }; countOf(l.gaps, narrow) > max(12, len(l.points)/3) {
			l.gaps, l.dashed = slices.DeleteFunc(l.gaps, narrow), true
		}
	}
	// Arrowheads, ticks and other small ornaments are polylines too.
	return filter(lines, func(l *line) bool { return l.drawn > min(20, p.core.Width/3) || (l.drawn > 8 && len(l.points) > 3) })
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

// dropShadows sets apart each line that only repeats a later one, in place or a little aside.
func dropShadows(lines []*line) (kept, shadows []*line) {
	for i, l := range lines {
		if len(lines) <= mostSeries && slices.ContainsFunc(lines[i+1:], l.shadows) {
			shadows = append(shadows, l)
		} else {
			kept = append(kept, l)
		}
	}
	return kept, shadows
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

// areThinned reports whether gaps are many different multiples of a step so fine that a library would not draw each.
func areThinned(gaps []float64) bool {
	step := slices.Min(gaps)
	if step < 0.05 || step > 1.5 {
		return false
	}
	multiples := collect(gaps, func(gap float64) float64 { return gap / step })
	return every(multiples, func(n float64) bool { return near(n, math.Round(n), 0.1*n) }) && 2*countOf(multiples, func(n float64) bool { return n > 1.5 }) > len(gaps)
}
