package chart

import (
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

const (
	// snapping is how far a coordinate moves when it is put on the pixel grid.
	snapping = 0.7
	// centring is how far a centred label may lie from its tick.
	centring = 1.4
	// mostTicks bounds the labels of one axis.
	mostTicks = 120
)

// An axis is a column of numbers with the scale that they show.
type axis struct {
	scale
	labels   []*label
	numbers  []number
	box      box
	unit     string
	decimals notation
	// ambiguous means that the labels would read as well in the other notation.
	ambiguous bool
	// unsigned means that the labels leave out the sign of the negative side.
	unsigned bool
	// rules are the grid lines and tick marks at the labels.
	rules []*mark
	// loose means that the labels were not centred on their ticks, and no rule says where those are.
	loose bool
	// unruled means that no rule confirms the ticks, and byRules that the scale lies where its rules do, snapped as they are.
	unruled, byRules bool
	title            *label
}

func tickX(l *label) float64 { return l.tick.X }
func tickY(l *label) float64 { return l.tick.Y }

// findAxes returns every column of free labels whose numbers lie on one scale.
func (s *scene) findAxes() []*axis {
	numeric := filter(s.freeLabels(), func(l *label) bool { return l.numeric && l.background.A == 0 })
	edges := []func(*label) float64{
		func(l *label) float64 { return l.anchor.X },
		func(l *label) float64 { return l.box.Right() },
		func(l *label) float64 { return l.box.X },
	}
	level := s.horizontalRules()
	var found []*axis
	var tried [][]*label
	for _, edge := range edges {
		for _, aligned := range clusters(numeric, edge, 1.5) {
			for _, column := range clusters(aligned, func(l *label) float64 { return l.size }, 0.15*aligned[0].size) {
				sortBy(column, tickY)
				if len(column) > 1 && !slices.ContainsFunc(tried, func(other []*label) bool { return slices.Equal(other, column) }) {
					found, tried = append(found, axesIn(atAnchors(column), level)...), append(tried, column)
				}
			}
		}
	}
	sortBy(found, func(a *axis) float64 { return -float64(len(a.labels)) })
	var axes []*axis
	taken := map[item]bool{}
	for _, a := range found {
		if !slices.ContainsFunc(a.labels, func(l *label) bool { return taken[l.item] }) && !a.crossesRows(numeric) {
			axes = append(axes, a)
			for _, l := range a.labels {
				taken[l.item] = true
			}
		}
	}
	return axes
}

// atAnchors returns labels that point with their anchors, if some are set flush with the ends of their axis and others are not.
func atAnchors(column []*label) []*label {
	if len(groupBy(column, func(l *label) int { return l.flushY })) == 1 {
		return column
	}
	return pointersTo(collect(column, func(l *label) label {
		moved := *l
		moved.tick.Y = l.anchor.Y
		return moved
	}))
}

// crossesRows reports whether an axis is just two ticks of other axes that happen to line up.
func (a *axis) crossesRows(numeric []*label) bool {
	return len(a.labels) == 2 && !slices.ContainsFunc(a.labels, func(l *label) bool {
		return len(filter(numeric, func(other *label) bool {
			return near(other.anchor.Y, l.anchor.Y, 1) || near(other.box.Bottom(), l.box.Bottom(), 1)
		})) < 3
	})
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
		if !longest.isConvincing(column, start) || longest.numbersRows(rules) {
			start++
			continue
		}
		axes, start = append(axes, longest), start+len(longest.labels)
	}
	return axes
}

// betters reports whether an axis reaches further than another, or fits far better with one label less.
func (a *axis) betters(other *axis) bool {
	return a != nil && len(a.labels) > 2 && (len(a.labels) > len(other.labels) || (len(a.labels) > 3 && len(a.labels) >= len(other.labels)-1 && a.misfit < other.misfit/4 && other.misfit > 0.1))
}

// longestAxis returns the longest run at the start of a column that lies on a scale.
func longestAxis(column []*label) *axis {
	// A long column is most often a table's, which its first few labels show.
	if len(column) > 16 && newAxis(column[:5]) == nil {
		column = column[:4]
	}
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
	unsigned := restoreSigns(numbers, labels[0].turned)
	fitted, ok := bestScale(positionsOf(labels), numbers)
	if exact := unround(numbers); exact != nil && spread(steps(positionsOf(labels))) < 1.6 {
		numbers = exact
		fitted, ok = bestScale(positionsOf(labels), numbers)
	}
	if gaps := steps(positionsOf(labels)); !ok || (!fitted.log && slices.Max(gaps) > 4.5*median(gaps)) {
		return nil
	}
	return &axis{scale: fitted, labels: labels, numbers: numbers, box: labelsBox(labels), unit: numbers[0].unit, decimals: decimals,
		ambiguous: isAmbiguous(collect(labels, labelText)), unsigned: unsigned}
}

// restoreSigns negates the numbers left of or under a zero from which they rise to both sides, as those of a population pyramid do.
func restoreSigns(numbers []number, across bool) bool {
	zero := slices.IndexFunc(numbers, func(n number) bool { return n.value <= 0 })
	if zero < 1 || zero == len(numbers)-1 || len(numbers) < 5 || numbers[zero].value != 0 || numbers[zero-1].value != numbers[zero+1].value {
		return false
	}
	for i := range numbers {
		if i != zero && (i < zero) == across {
			numbers[i].value = -numbers[i].value
		}
	}
	return true
}

// positionsOf returns where labels stand along a column: at their middles, or at their anchors if those are more regular.
func positionsOf(labels []*label) []float64 {
	if len(labels) == 0 {
		return nil
	}
	middles, anchors := collect(labels, tickY), collect(labels, func(l *label) float64 { return l.anchor.Y })
	if first, last := labels[0], labels[len(labels)-1]; first.flushY != last.flushY || first.flushY != labels[len(labels)/2].flushY {
		return anchors // The end labels are set flush with the ends of the axis.
	}
	if spread(steps(anchors)) < 1.1 && spread(steps(anchors))+0.5 < spread(steps(middles)) {
		return anchors
	}
	return middles
}

// isConvincing rejects chance runs: any two numbers lie on a line, and so do a few among many.
// Numbers that go on at the same spacing and off the scale show a list of categories, unless they are another axis.
func (a *axis) isConvincing(column []*label, start int) bool {
	n := len(a.labels)
	step, from, to := a.step(), start, start+n
	for from > max(start-3, 0) && near(column[from].tick.Y-column[from-1].tick.Y, step, 1.5) {
		from--
	}
	for to < min(start+n+3, len(column)) && near(column[to].tick.Y-column[to-1].tick.Y, step, 1.5) {
		to++
	}
	for _, strays := range [][]*label{column[from:start], column[start+n : to]} {
		if len(strays) > 0 && (n < 3 || len(strays) < 3 || newAxis(strays) == nil) {
			return false
		}
	}
	if len(a.rules) == 0 && len(groupBy(a.labels, func(l *label) display.Color { return l.color })) > 2 {
		return false // Each is in the colour of a series.
	}
	return n > 2 || (step > 2*a.labels[0].size && (len(a.rules) >= 2 || len(column) == 2))
}

// step is the mean distance between ticks.
func (a *axis) step() float64 { return (a.last - a.first) / float64(len(a.labels)-1) }

func (a *axis) describe() Axis {
	described := Axis{Scale: a.kind(), Unit: a.unit}
	if a.title != nil {
		described.Title = a.title.text
	}
	return described
}

// ticks returns the position of each label's value.
func (a *axis) ticks() []float64 {
	return collect(a.numbers, func(n number) float64 { return a.position(n.value) })
}

// numbersRows reports whether the labels stand between rules and not at them, as the numbers of a table's rows do.
func (a *axis) numbersRows(rules []*mark) bool {
	if len(a.rules) > 0 || len(a.labels) < 3 {
		return false
	}
	between := 0
	for i, l := range a.labels[1:] {
		middle := (l.tick.Y + a.labels[i].tick.Y) / 2
		between += count(slices.ContainsFunc(window(rules, middleY, middle-2.5, middle+2.5), func(m *mark) bool { return gapX(m.box, a.box) <= 30 }))
	}
	return between == len(a.labels)-1
}
