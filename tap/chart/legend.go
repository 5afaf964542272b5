package chart

import (
	"slices"
)

const (
	widestSwatch = 64
	// sampleGlyphs are characters that stand in for a drawn sample.
	sampleGlyphs = "■□▪◼●○•⬤▲▼◆▬━█"
)

// An entry of a legend pairs a name with a sample of a style.
type entry struct {
	label *label
	// box surrounds the sample.
	box    box
	styles []style
	marks  []*mark
	symbol symbol
}

// findLegends finds the labels beside a small sample of a style, and takes both out of the drawing.
// Samples come before their names, unless more of them come after.
func (s *scene) findLegends() {
	small := filter(besideLabels(s.marks, s.freeLabels(), widestSwatch), func(m *mark) bool {
		return s.isFree(m.item) && m.box.Width <= widestSwatch && m.box.Height <= largestMarker
	})
	entries := s.entriesAmong(small, false)
	if after := s.entriesAmong(small, true); len(after) > len(entries) {
		entries = after
	}
	for _, e := range entries {
		s.claimLabels(roleLegend, e.label)
		s.claim(roleLegend, e.marks...)
	}
	// A legend may have a check box before each sample.
	boxes := collect(entries, func(e *entry) []*mark {
		return filter(small, func(m *mark) bool {
			return s.isFree(m.item) && grey(m.style.main()) && encloses(between(e.box.X-24, e.box.Center().Y-10, e.box.X, e.box.Center().Y+10), m.box, 0)
		})
	})
	if len(entries) > 1 && every(boxes, func(parts []*mark) bool { return len(parts) > 1 }) {
		s.claim(roleControl, slices.Concat(boxes...)...)
	}
	s.legends = append(s.legends, entries...)
	s.dropLegendFrames()
}

// dropLegendFrames removes the boxes that are drawn closely around a legend, which would pass for bars inside a plot.
func (s *scene) dropLegendFrames() {
	if len(s.legends) == 0 {
		return
	}
	for _, m := range s.free(rect) {
		inside := filter(s.legends, func(e *entry) bool { return encloses(m.box, e.box.Union(e.label.box), 1) })
		if len(inside) > 0 {
			content := labelsBox(collect(inside, func(e *entry) *label { return e.label })).Union(inside[0].box)
			if encloses(grown(content, 32, 32), m.box, 0) {
				s.claim(roleLegend, m)
			}
		}
	}
}

// entriesAmong pairs labels with samples on one side of them. A bar with its value and
// a point with its name look much the same, so entries have to line up and differ in style.
func (s *scene) entriesAmong(small []*mark, after bool) []*entry {
	var candidates []*entry
	for _, l := range s.freeLabels() {
		if e := entryAt(l, small, after); e != nil && len(candidates) < 400 && !s.adjoinsData(e, after) {
			candidates = append(candidates, e)
		}
	}
	return filter(candidates, func(e *entry) bool {
		peers := filter(candidates, e.linesUpWith)
		styles := len(groupBy(peers, func(peer *entry) style { return peer.styles[0] }))
		listed := len(peers) > 1 && 2*styles > len(peers)
		if after {
			return listed && !e.label.numeric && spread(collect(peers, func(peer *entry) float64 { return peer.box.Width })) < 0.1
		}
		return listed || ((!e.label.numeric || (yearPattern.MatchString(e.label.text) && len(peers) < 3)) && s.standsApart(e, peers, candidates))
	})
}

func entryAt(l *label, small []*mark, after bool) *entry {
	if l.rotated || l.background.A > 0 {
		return nil
	}
	y := l.box.Center().Y
	level := window(small, middleY, y-l.size*0.45, y+l.size*0.45)
	space := func(m *mark) float64 {
		if after {
			return m.box.X - l.box.Right()
		}
		return l.box.X - m.box.Right()
	}
	var sample *mark
	for _, m := range level {
		long := m.box.Width >= 10 || (m.box.Width >= 4 && (m.form != rule && m.form != polyline || !grey(m.style.main())))
		leader := m.form == polyline && len(m.points) <= 3 && m.box.Height > 1 && m.path.Segments[0].Arc == nil
		if long && !leader && space(m) >= -1 && space(m) <= 1.5*l.size && m.box.Height <= 2*l.size && (sample == nil || space(m) < space(sample)) {
			sample = m
		}
	}
	if sample == nil || (sample.form == rule && l.numeric && grey(sample.style.stroke)) {
		return nil
	}
	e := &entry{label: l, box: sample.box}
	for _, m := range level {
		if m == sample || (gapX(m.box, sample.box) < 0 && space(m) >= -1 && m.box.Height <= 2*l.size && near(middleX(m), middleX(sample), 4)) {
			e.marks, e.box = append(e.marks, m), e.box.Union(m.box)
		}
	}
	// The innermost mark, drawn last, carries the colour: an outer one may be only a frame.
	sortBy(e.marks, func(m *mark) float64 { return float64(count(grey(m.style.main()))) })
	e.styles = collect(e.marks, markStyle)
	for _, m := range e.marks {
		e.symbol = max(e.symbol, m.symbol)
	}
	return e
}

func (e *entry) linesUpWith(other *entry) bool {
	a, b := e.label, other.label
	if !near(a.size, b.size, 0.5) || (a.numeric && !near(e.box.Width, other.box.Width, 0.5)) {
		return false
	}
	row := near(a.box.Y, b.box.Y, 1)
	column := (near(a.box.X, b.box.X, 1) || near(e.box.X, other.box.X, 0.1) && near(a.box.Right(), b.box.Right(), 1)) && gapY(a.box, b.box) < 12*a.size
	return row || column
}

// standsApart tells a legend in one style from labelled data, which has twins of the same size around it or labelled like it.
func (s *scene) standsApart(e *entry, peers, candidates []*entry) bool {
	sample, owners := e.marks[0], map[*mark]*entry{}
	for _, other := range candidates {
		for _, m := range other.marks {
			owners[m] = other
		}
	}
	twins := filter(s.marks, func(m *mark) bool {
		return m.form == sample.form && m.style == sample.style && near(m.box.Height, sample.box.Height, 0.1) &&
			(near(m.box.Width, sample.box.Width, 0.1) || near(m.box.X, sample.box.X, 0.1)) && !slices.Contains(peers, owners[m])
	})
	labelled := len(filter(twins, func(m *mark) bool { return owners[m] != nil }))
	if labelled == len(twins) && sample.form != marker {
		return true // The legends of other charts on this canvas.
	}
	return len(twins) == 0 || (2*labelled <= len(twins) && gap(marksBox(twins), sample.box) > e.label.size && !near(twins[0].box.X, sample.box.X, 0.1))
}

// adjoinsData reports whether a sample is the last cell of a row, the last segment of a stack or the last point of a line.
func (s *scene) adjoinsData(e *entry, after bool) bool {
	return slices.ContainsFunc(s.marks, func(m *mark) bool {
		if m.form == polyline && m.box.Width > widestSwatch && len(m.points) > 0 {
			return distance(m.points[len(m.points)-1], e.box.Center()) < 1.2
		}
		if m.form == rule && m.box.Width > widestSwatch && !grey(m.style.main()) && e.marks[0].form != rect {
			return gap(dot(xy{X: m.box.Right(), Y: m.box.Y}), e.box) < 1.2 && apart(m.style.main(), e.styles[0].main()) < sameColor
		}
		return e.marks[0].form == rect && m.form == rect && near(m.box.Y, e.box.Y, 0.6) && near(m.box.Height, e.box.Height, 0.6) && near(gapX(m.box, e.box), 0.5, 2) && (middleX(m) > e.box.Center().X) == after && !slices.Contains(e.marks, m)
	})
}

// withoutIdleLegends returns the scene without the legends of which a reading uses no entry, and whether there were any.
func (s *scene) withoutIdleLegends(read *scene) (*scene, bool) {
	without := s.fork()
	without.legends = filter(s.legends, func(e *entry) bool {
		if len(e.marks) == 0 || slices.ContainsFunc(s.legends, func(peer *entry) bool { return read.isNamed(peer) && e.linesUpWith(peer) }) {
			return true
		}
		without.claim(unexplained, e.marks...)
		without.claimLabels(unexplained, e.label)
		return false
	})
	return without, len(without.legends) < len(s.legends)
}

// besideLabels returns the marks that are about level with a label and within reach of it, from the top down.
// It spares sorting the thousands of markers in a plot.
func besideLabels(marks []*mark, labels []*label, reach float64) []*mark {
	if len(marks) > 10*len(labels) {
		labels = slices.Clone(labels)
		sortBy(labels, tickY)
		ys, tallest := collect(labels, tickY), 0.0
		for _, l := range labels {
			tallest = max(tallest, l.box.Height, l.size)
		}
		marks = filter(marks, func(m *mark) bool {
			y := middleY(m)
			for i, _ := slices.BinarySearch(ys, y-tallest); i < len(ys) && ys[i] <= y+tallest; i++ {
				if gapX(labels[i].box, m.box) < reach && gapY(labels[i].box, m.box) < 4 {
					return true
				}
			}
			return false
		})
	}
	marks = slices.Clone(marks)
	sortBy(marks, middleY)
	return marks
}
