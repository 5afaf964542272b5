package chart

import (
	"math"
	"slices"
)

const (
	// snapping is how far a coordinate moves when it is put on the pixel grid.
	snapping = 0.7
	// mostTicks bounds the labels of one axis.
	mostTicks = 120
)

// An axis is a column of numbers with the scale that they show.
type axis struct {
	scale
	labels   []*label
	box      box
	unit     string
	decimals notation
	// ambiguous means that the labels would read as well in the other notation.
	ambiguous bool
	// rules are the grid lines and tick marks at the labels.
	rules []*mark
	// loose means that the labels were not centred on their ticks, and no rule says where those are.
	loose bool
	title *label
}

func tickX(l *label) float64 { return l.tick.X }
func tickY(l *label) float64 { return l.tick.Y }

// findAxes returns every column of free labels whose numbers lie on one scale.
func (s *scene) findAxes() []*axis {
	numeric := filter(s.freeLabels(), func(l *label) bool { return l.numeric && l.badge.A == 0 })
	edges := []func(*label) float64{
		func(l *label) float64 { return l.anchor.X },
		func(l *label) float64 { return l.box.Right() },
		func(l *label) float64 { return l.box.X },
	}
	level := s.levelRules()
	var found []*axis
	var tried [][]*label
	for _, edge := range edges {
		for _, aligned := range clusters(numeric, edge, 1.5) {
			for _, column := range clusters(aligned, func(l *label) float64 { return l.size }, 0.15*aligned[0].size) {
				sortBy(column, tickY)
				if len(column) > 1 && !slices.ContainsFunc(tried, func(other []*label) bool { return slices.Equal(other, column) }) {
					found, tried = append(found, axesIn(column, level)...), append(tried, column)
				}
			}
		}
	}
	sortBy(found, func(a *axis) float64 { return -float64(len(a.labels)) })
	var axes []*axis
	taken := map[*label]bool{}
	for _, a := range found {
		if !slices.ContainsFunc(a.labels, func(l *label) bool { return taken[l] }) && !a.crossesRows(numeric) {
			axes = append(axes, a)
			for _, l := range a.labels {
				taken[l] = true
			}
		}
	}
	return axes
}

// crossesRows reports whether an axis is just two ticks of other axes that happen to line up.
func (a *axis) crossesRows(numeric []*label) bool {
	return len(a.labels) == 2 && !slices.ContainsFunc(a.labels, func(l *label) bool {
		return len(filter(numeric, func(other *label) bool {
			return near(other.anchor.Y, l.anchor.Y, 1) || near(other.box.Bottom(), l.box.Bottom(), 1)
		})) < 3
	})
}

// levelRules returns the horizontal rules, from the top down.
func (s *scene) levelRules() []*mark {
	rules := filter(s.marks, func(m *mark) bool { return m.form == rule && m.box.Width > m.box.Height })
	sortBy(rules, middleY)
	return rules
}

// axesIn cuts a column into the longest runs that each lie on a scale.
func axesIn(column []*label, rules []*mark) []*axis {
	if len(column) < 2 || len(column) > 4*mostTicks {
		return nil
	}
	var axes []*axis
	for start := 0; start < len(column)-1; {
		rest := column[start:min(len(column), start+mostTicks)]
		longest := longestAxis(rest)
		// A label at either end may have been nudged to stay on the canvas.
		if longest != nil && len(rest) > 3 && (longest.misfit > 0.6 || len(longest.labels) < len(rest)) {
			if later := longestAxis(rest[1:]); later.betters(longest) {
				longest, start = later, start+1
			} else if earlier := newAxis(longest.labels[:len(longest.labels)-1]); earlier.betters(longest) {
				longest = earlier
			}
		}
		if longest == nil {
			start++
			continue
		}
		longest.align(rules)
		if !longest.isConvincing(column, start) {
			start++
			continue
		}
		axes, start = append(axes, longest), start+len(longest.labels)
	}
	return axes
}

// betters reports whether an axis reaches further than another, or fits far better with one label less.
func (a *axis) betters(other *axis) bool {
	return a != nil && len(a.labels) > 2 && (len(a.labels) > len(other.labels) || (len(a.labels) > 3 && len(a.labels) >= len(other.labels)-1 && a.misfit < other.misfit/4))
}

// longestAxis returns the longest run at the start of a column that lies on a scale.
func longestAxis(column []*label) *axis {
	if whole := newAxis(column); whole != nil {
		return whole
	}
	var longest *axis
	// A few labels can be read in the wrong notation, so one failure does not end the search.
	for end, misses := 2, 0; end < len(column) && misses < 2; end++ {
		if a := newAxis(column[:end]); a != nil {
			longest, misses = a, 0
		} else {
			misses++
		}
	}
	return longest
}

func newAxis(labels []*label) *axis {
	numbers, decimals, ok := parseNumbers(collect(labels, labelText))
	if !ok {
		return nil
	}
	fitted, ok := bestScale(positionsOf(labels), numbers)
	if gaps := steps(positionsOf(labels)); !ok || (!fitted.log && slices.Max(gaps) > 4.5*median(gaps)) {
		return nil
	}
	return &axis{scale: fitted, labels: labels, box: labelsBox(labels), unit: numbers[0].unit, decimals: decimals, ambiguous: isAmbiguous(collect(labels, labelText))}
}

// positionsOf returns where labels stand along a column: at their middles, or at their anchors if those are more regular.
func positionsOf(labels []*label) []float64 {
	middles, anchors := collect(labels, tickY), collect(labels, func(l *label) float64 { return l.anchor.Y })
	if spread(steps(anchors)) < 1.1 && spread(steps(anchors))+0.5 < spread(steps(middles)) {
		return anchors
	}
	return middles
}

// isConvincing rejects chance runs: any two numbers lie on a line, and so do a few among many.
func (a *axis) isConvincing(column []*label, start int) bool {
	n := len(a.labels)
	step, strays := (a.last-a.first)/float64(n-1), 0
	for i := start - 1; i >= 0 && near(column[i+1].tick.Y-column[i].tick.Y, step, 1.5); i-- {
		strays++
	}
	for i := start + n; i < len(column) && near(column[i].tick.Y-column[i-1].tick.Y, step, 1.5); i++ {
		strays++
	}
	if strays > 0 && n < 4 {
		return false
	}
	return n > 2 || (step > 2*a.labels[0].size && (len(a.rules) >= 2 || len(column) == 2))
}

// align corrects the scale by the rules at its labels, and settles its doubt.
func (a *axis) align(rules []*mark) {
	positions, first := positionsOf(a.labels), a.labels[0]
	reach := min(max(first.size, first.box.Height/2+4)*1.1, slices.Min(steps(positions))*0.45)
	if first.sureY {
		reach = min(3, max(reach, 1.5))
	}
	offset, ruled := a.matchRules(positions, rules, reach)
	exact := a.misfit < 0.05
	switch {
	case 2*len(ruled) > len(positions) && len(ruled) >= 2:
		a.alignToRules(ruled, offset, exact && first.sureY && offset > -0.25 && offset <= 0.8)
	case first.sureY:
		a.rules = nil
		a.doubt += a.misfit + 1.4
	default:
		a.rules, a.loose = nil, true
		a.doubt += a.misfit
	}
}

// matchRules finds the offset from labels to rules on which most labels agree, and the position of each label's rule.
func (a *axis) matchRules(positions []float64, rules []*mark, reach float64) (offset float64, ruled map[int]float64) {
	beside := func(position, low, high float64) []*mark {
		return filter(window(rules, middleY, position+low, position+high), func(m *mark) bool { return gapX(m.box, a.box) <= 30 })
	}
	var offsets []float64
	for _, position := range positions {
		for _, m := range beside(position, -reach, reach) {
			offsets = append(offsets, middleY(m)-position)
		}
	}
	sortBy(offsets, math.Abs)
	for _, candidate := range offsets[:min(len(offsets), 64)] {
		matched, marks := map[int]float64{}, []*mark(nil)
		for i, position := range positions {
			if found := beside(position, candidate-1.1, candidate+1.1); len(found) > 0 {
				sortBy(found, func(m *mark) float64 { return math.Abs(middleY(m) - position - candidate) })
				matched[i], marks = middleY(found[0]), append(marks, found...)
			}
		}
		if len(matched) > len(ruled) {
			ruled, a.rules = matched, marks
		}
	}
	for i, position := range positions {
		if at, ok := ruled[i]; ok {
			offset += (at - position) / float64(len(ruled))
		}
	}
	return offset, ruled
}

// alignToRules refits the scale to its rules, unless the labels are centred exactly and the rules only snapped
// to pixels. Snapping moves a rule down, so labels that lie below their rules were nudged.
func (a *axis) alignToRules(ruled map[int]float64, offset float64, keep bool) {
	if keep {
		a.doubt += max(offset, 0.3) + 0.25
		return
	}
	numbers, _ := parseAll(collect(a.labels, labelText), a.decimals)
	var positions, values []float64
	for i, n := range numbers {
		if position, ok := ruled[i]; ok {
			positions, values = append(positions, position), append(values, n.value)
		}
	}
	refitted, ok := fitScale(positions, values, a.log)
	if !ok || a.misfit < 0.05 {
		refitted = a.scale
		refitted.shift(offset)
	}
	refitted.doubt = a.doubt + snapping + refitted.misfit/2
	a.scale = refitted
}

// pin settles a loose axis. If one of its ends lies near an edge that is known to be a tick, such as
// the foot of the bars or the other axis, the scale moves there. Otherwise its doubt covers the label.
func (a *axis) pin(edges []float64) {
	if !a.loose {
		return
	}
	a.loose = false
	size := a.labels[0].size
	ticks := []float64{a.last, a.first}
	if zero := a.position(0); !a.log && zero > a.first-1 && zero < a.last+1 {
		ticks = append([]float64{zero}, ticks...)
	}
	for _, edge := range edges {
		for _, tick := range ticks {
			if near(edge, tick, size*0.8) {
				a.shift(edge - tick)
				a.doubt += 1
				return
			}
		}
	}
	a.doubt += size * 0.6
}

// grid returns the rules that cross the plot.
func (a *axis) grid() []*mark { return filter(a.rules, func(m *mark) bool { return m.box.Width > 60 }) }

func (a *axis) gridded() bool { return 2*len(a.grid()) >= len(a.labels) }

// step is the mean distance between ticks.
func (a *axis) step() float64 { return (a.last - a.first) / float64(len(a.labels)-1) }

func (a *axis) describe() Axis {
	described := Axis{Scale: a.kind(), Unit: a.unit}
	if a.title != nil {
		described.Title = a.title.text
	}
	return described
}
