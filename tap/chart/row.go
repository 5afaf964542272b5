package chart

import (
	"math"
	"slices"
)

// rowOf finds the labels along the bottom or the top of a plot, from left to right.
// They may stand aside of it by slack, and the plot may reach up or down past its core by margin.
func (s *scene) rowOf(core box, slack, margin float64) []*label {
	across := grown(core, slack, 0)
	candidates := filter(s.freeLabels(), func(l *label) bool {
		return max(l.tick.X, l.tail.X) >= across.X && min(l.tick.X, l.tail.X) <= across.Right() && l.background.A == 0
	})
	var best []*label
	most := 0.0
	for _, edge := range []func(*label) float64{
		func(l *label) float64 { return l.box.Y },
		func(l *label) float64 { return l.box.Bottom() },
		func(l *label) float64 { return l.anchor.Y },
	} {
		for _, row := range clusters(candidates, edge, 2.5) {
			size := median(collect(row, func(l *label) float64 { return l.size }))
			slanted := 2*len(filter(row, func(l *label) bool { return l.rotated })) > len(row)
			row = filter(row, func(l *label) bool { return near(l.size, size, size/5) && (l.rotated || !slanted) })
			if score := s.rowScore(row, core, margin); score > most {
				best, most = row, score
			}
		}
	}
	best = pointersTo(collect(best, func(l *label) label { return *l }))
	findFlush(best)
	pointAt(best, core)
	s.pointAtRules(best)
	sortBy(best, tickX)
	s.undoNudges(best)
	if s.transposed {
		return joinWrapped(best)
	}
	return joinGroups(s.joinLinesBelow(best, candidates), candidates)
}

// joinGroups puts before categories that repeat the name of their group, which is centred under them.
func joinGroups(row, candidates []*label) []*label {
	if len(groupBy(row, labelText)) == len(row) {
		return row
	}
	around := labelsBox(row)
	groups := filter(candidates, func(l *label) bool { return l.box.Y > around.Bottom()-2 && gapY(l.box, around) < 2*l.size })
	sortBy(groups, tickX)
	var joined []*label
	ticks := collect(row, tickX)
	for _, group := range groups {
		if len(joined) == len(row) {
			return row
		}
		end := 2*group.tick.X - ticks[len(joined)]
		last := nearest(ticks, end)
		if last < len(joined) || !near(ticks[last], end, 4) {
			return row
		}
		for _, l := range row[len(joined) : last+1] {
			both := *l
			both.text, both.numeric, both.parts = group.text+" / "+l.text, false, []*label{l, group}
			joined = append(joined, &both)
		}
	}
	if len(groups) < 2 || len(joined) < len(row) {
		return row
	}
	return joined
}

// pointAt settles where the labels of a row point. A slanted one points with the end nearer the plot,
// and one that is set flush among centred ones points with its anchor.
func pointAt(row []*label, core box) {
	centred := countOf(row, func(l *label) bool { return l.centredX }) >= max(1, len(row)-2) || len(groupBy(row, func(l *label) int { return l.flushX })) > 1
	for _, l := range row {
		switch {
		case l.rotated && gapY(dot(l.tail), core) < gapY(dot(l.tick), core)-1:
			l.tick, l.tail = l.tail, l.tick
		case !l.rotated && !l.centredX && centred:
			l.tick.X = l.anchor.X
		}
	}
}

// pointAtRules moves labels that each begin just after a tick mark or a grid line to that line.
func (s *scene) pointAtRules(row []*label) {
	if len(row) < 2 || !every(row, func(l *label) bool { return l.flushX < 0 }) {
		return
	}
	rules := s.verticalRules()
	before := collect(row, func(l *label) []*mark {
		return filter(window(rules, middleY, l.anchor.X-8, l.anchor.X+1), func(m *mark) bool { return gapX(m.box, swappedBox(l.box)) < 20 })
	})
	// In a grid that is finer than the labels, some line comes before each by chance.
	fine := every(row, func(l *label) bool { return len(window(rules, middleY, l.anchor.X+2, l.box.Right())) > 0 })
	if !fine && every(before, func(found []*mark) bool { return len(found) > 0 }) {
		offset := median(collect(indicesOf(row), func(i int) float64 { return middleY(before[i][len(before[i])-1]) - row[i].anchor.X }))
		for _, l := range row {
			l.anchor.X += offset
			l.tick.X, l.centredX = l.anchor.X, true
		}
	}
}

// rowScore favours many labels, close to the plot, on the usual side of it.
func (s *scene) rowScore(row []*label, core box, margin float64) float64 {
	if len(row) == 0 {
		return 0
	}
	around := labelsBox(row)
	away := gapY(around, core)
	score := math.Sqrt(float64(min(len(row), 9))+float64(len(row))/1e3) / (1 + (max(away, 0)-min(max(away, 0), margin)*0.7)/40)
	if usual := away > -3 && (around.Y > core.Y) != s.transposed; !usual {
		if score *= 0.3; away > 40 || len(row) < 3 || !isRegular(row) {
			return 0
		}
	}
	// A single label is more often a title than a category.
	if len(row) == 1 && (away > 60 || row[0].order < 0 || (row[0].bold && row[0].size > 12)) {
		return 0
	}
	return score
}

func isRegular(row []*label) bool {
	gaps := steps(slices.Sorted(slices.Values(collect(row, tickX))))
	usual := median(gaps)
	// Where two axes cross, the zero is often left out.
	odd := filter(gaps, func(gap float64) bool { return !near(gap, usual, 0.1*usual) })
	return len(groupBy(row, labelText)) == len(row) && (len(odd) == 0 || (len(odd) == 1 && near(odd[0], 2*usual, 2)))
}

// joinLinesBelow adds to each label the lines that continue it underneath.
func (s *scene) joinLinesBelow(row, candidates []*label) []*label {
	for i, first := range row {
		for last := first; !first.rotated; {
			at := slices.IndexFunc(candidates, func(l *label) bool {
				drop := l.box.Y - last.box.Y
				return (near(l.tick.X, first.tick.X, 2) || (l.flushX < 0 && near(l.box.X, first.box.X, 1))) && drop > 0.85*l.size && drop < 1.65*l.size && near(l.size, first.size, 0.1) && l.order <= last.order+2
			})
			if at < 0 {
				break
			}
			last = candidates[at]
			row[i] = row[i].joined(last)
		}
	}
	return row
}

// joinWrapped joins the lines of labels that stand beside horizontal bars.
func joinWrapped(row []*label) []*label {
	gaps := steps(collect(row, tickX))
	if len(gaps) == 0 || slices.Max(gaps) < 1.7*row[0].size {
		return row
	}
	joined := []*label{row[0]}
	for i, l := range row[1:] {
		if last := len(joined) - 1; gaps[i] < 1.35*l.size && !l.numeric {
			joined[last] = joined[last].joined(l)
			joined[last].tick.X = joined[last].box.Center().X
		} else {
			joined = append(joined, l)
		}
	}
	return joined
}

func (l *label) joined(next *label) *label {
	both := *l
	both.text, both.box, both.parts = l.text+" "+next.text, l.box.Union(next.box), []*label{l, next}
	both.numeric = isNumber(both.text) && !next.numeric
	return &both
}

// verticalRules returns copies of the vertical rules with x and y swapped, for aligning a row as if it were a column.
func (s *scene) verticalRules() []*mark {
	rules := collect(filter(s.marks, func(m *mark) bool { return m.form == rule && m.box.Height > m.box.Width }), func(m *mark) *mark {
		return &mark{box: swappedBox(m.box), style: m.style}
	})
	sortBy(rules, middleY)
	return rules
}

func asColumn(row []*label) []*label {
	return collect(row, func(l *label) *label {
		copied := *l
		copied.transpose()
		return &copied
	})
}

// findFlush recognises labels of the document that are set by their left ends, which the document does not say.
func findFlush(row []*label) {
	unevenness := func(of func(*label) float64) float64 {
		return spread(steps(slices.Sorted(slices.Values(collect(row, of)))))
	}
	if len(row) < 3 || !every(row, func(l *label) bool { return l.order < 0 && !l.rotated && !l.turned }) ||
		unevenness(func(l *label) float64 { return l.box.X }) > 0.6 || unevenness(tickX) < 1.5 {
		return
	}
	for _, l := range row {
		l.flushX, l.anchor.X = -1, l.box.X
	}
}

// undoNudges returns a label that was moved inwards, to stay on the canvas, to its tick mark, if all the others stand at theirs.
func (s *scene) undoNudges(row []*label) {
	if len(row) < 3 || s.transposed || row[0].rotated {
		return
	}
	around := swappedBox(labelsBox(row))
	marks := collect(filter(s.verticalRules(), func(m *mark) bool { return m.box.Width <= longestTick && gapX(m.box, around) < longestTick }), middleY)
	off := func(l *label) float64 { return marks[nearest(marks, l.tick.X)] - l.tick.X }
	if len(marks) != len(row) || !every(row[1:len(row)-1], func(l *label) bool { return near(off(l), 0, 1) }) {
		return
	}
	for _, l := range []*label{row[0], row[len(row)-1]} {
		if by := off(l); math.Abs(by) > 1 && math.Abs(by) < l.box.Width/2 {
			l.tick.X, l.anchor.X = l.tick.X+by, l.anchor.X+by
		}
	}
}
