package chart

import (
	"math"
	"slices"
)

// horizontalRules returns the horizontal rules, from the top down.
func (s *scene) horizontalRules() []*mark {
	rules := filter(s.marks, func(m *mark) bool { return m.form == rule && m.box.Width > m.box.Height })
	sortBy(rules, middleY)
	return rules
}

// align corrects the scale by the rules at its labels, and settles its uncertainty.
func (a *axis) align(rules []*mark) {
	positions, first := positionsOf(a.labels), a.labels[len(a.labels)/2]
	reach := min(max(first.size, first.box.Height/2+4)*1.1, slices.Min(steps(positions))*0.45)
	if first.centredY {
		reach = min(3, max(reach, 1.5))
	}
	offset, ruled := a.matchRules(positions, rules, reach)
	exact := a.misfit < 0.05
	switch {
	case 2*len(ruled) > len(positions) && len(ruled) >= 2:
		a.alignToRules(ruled, offset, exact && first.centredY && offset > -0.25 && offset <= 0.8)
	case first.centredY:
		a.rules, a.unruled = nil, true
		a.uncertainty += a.misfit + centring
	default:
		a.rules, a.loose = nil, true
		a.uncertainty += a.misfit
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
		a.uncertainty += max(offset, 0.3) + 0.25
		// A whole axis that was moved to make its lines crisp takes its labels along.
		if last := len(a.labels) - 1; (isCrisp(a.first) && near(ruled[0], a.first, 0.01)) || (isCrisp(a.last) && near(ruled[last], a.last, 0.01)) {
			a.shift(-0.5)
			a.uncertainty += 0.2
		}
		return
	}
	var positions, values []float64
	for i, n := range a.numbers {
		if position, ok := ruled[i]; ok {
			positions, values = append(positions, position), append(values, n.value)
		}
	}
	refitted, ok := fitScale(positions, values, a.log)
	if !ok || a.misfit < 0.05 {
		refitted = a.scale
		refitted.shift(offset)
	}
	refitted.uncertainty = a.uncertainty + snapping + refitted.misfit/2
	if a.misfit < 0.05 && !a.labels[len(a.labels)/2].centredY && every(positions, isCrisp) {
		refitted.shift(-0.5)
	}
	a.scale, a.byRules = refitted, true
}

// doubtSharedRules trusts an axis no more than one with no rules, if those at its labels fit another axis better.
func (a *axis) doubtSharedRules(axes []*axis) {
	if len(a.rules) > 0 && slices.ContainsFunc(axes, func(other *axis) bool {
		return other != a && every(a.rules, func(m *mark) bool { return slices.Contains(other.rules, m) }) && other.drift(other.rules)+0.2 < a.drift(other.rules)
	}) {
		a.uncertainty += centring
	}
}

// drift returns how much the distance from a label to its nearest rule varies, among the labels that have one close by.
func (a *axis) drift(rules []*mark) float64 {
	offsets := collect(positionsOf(a.labels), func(at float64) float64 {
		return middleY(minBy(rules, func(m *mark) float64 { return math.Abs(middleY(m) - at) })) - at
	})
	return spread(filter(offsets, func(offset float64) bool { return near(offset, 0, a.step()/2) }))
}

// isCrisp reports whether a line lies on the middle of a pixel: half a pixel past the whole one that it stands for.
func isCrisp(position float64) bool { return near(position-math.Floor(position), 0.5, 0.01) }

// pin settles a loose axis. If one of its ends lies near an edge that is known to be a tick, such as
// the baseline of the bars or the other axis, the scale moves there. Otherwise its uncertainty covers the label.
func (a *axis) pin(edges []float64) {
	if !a.loose {
		return
	}
	a.loose = false
	size := a.labels[0].size
	ticks := []float64{a.last, a.first}
	if zero := a.position(0); !a.log && zero > a.first-1 && zero < a.last+a.step()+1 {
		ticks = append([]float64{zero}, ticks...)
	}
	for _, edge := range edges {
		for _, tick := range ticks {
			if near(edge, tick, size*0.8) {
				a.shift(edge - tick)
				a.uncertainty += 1
				return
			}
		}
	}
	a.uncertainty += size * 0.6
}

// lower corrects an axis with no rules whose labels seem centred and are lifted off their ticks, which shows at the line along zero.
func (a *axis) lower(edges []float64) {
	zero := a.position(0)
	if !a.unruled || a.log || !near(zero, a.last, 1) || len(edges) == 0 {
		return
	}
	if off := minBy(edges, func(edge float64) float64 { return math.Abs(edge - zero) }) - zero; off > 2 && off < a.labels[0].size {
		a.shift(off)
		a.uncertainty += off
	}
}

// settle moves a scale that lies on snapped rules to the exact zero that bars or areas rise from.
// It also follows thin lines that were moved to the middle of their pixels, while its rules were not.
func (a *axis) settle(traces []*trace) {
	if a.byRules && every(a.rules, func(m *mark) bool { return isCrisp(middleY(m) + 0.5) }) && every(traces, func(r *trace) bool {
		return r.kind != Bar && len(r.samples) > 3 && every(r.samples, func(s sample) bool { return isCrisp(s.at.Y) })
	}) {
		a.shift(0.5)
		return
	}
	for _, r := range traces {
		if off := r.baseline - a.position(0); a.byRules && !a.log && (r.kind == Bar || r.kind == Area) && math.Abs(off) <= snapping &&
			snappingOf(collect(r.samples, func(s sample) float64 { return s.at.Y })) < 1 {
			a.shift(off)
			return
		}
	}
}

// grid returns the rules that cross the plot.
func (a *axis) grid() []*mark { return filter(a.rules, func(m *mark) bool { return m.box.Width > 60 }) }

func (a *axis) gridded() bool { return 2*len(a.grid()) >= len(a.labels) }
