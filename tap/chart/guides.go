package chart

import "slices"

// longestTick is the greatest length of a tick mark.
const longestTick = 12

// A reference is a line across a plot that is not a part of its grid.
type reference struct {
	*mark
	vertical bool
}

// findGuides claims the background of a plot, its grid, its tick marks and its reference lines.
func (p *panel) findGuides() {
	spansX := func(m *mark) bool { return m.box.Width > p.box.Width*[]float64{0.6, 0.95}[count(p.exactWidth)] }
	spansY := func(m *mark) bool { return m.box.Height > 0.95*p.box.Height }
	p.findArrows()
	var across, upright, short []*mark
	for _, m := range p.free(rect, rule) {
		thin := m.form == rule || m.stroked
		switch horizontal := m.box.Width > m.box.Height; {
		case m.form == rect && !thin && spansY(m) && m.box.Width > p.box.Width-1.5:
			p.claim(roleDecoration, m)
		case thin && horizontal && (spansX(m) || (m.style.dashed() && m.box.Width > widestSwatch && m.box.Right() > p.box.Right()-1.5)) && (m.box.Width > largestMarker || m.style.fill.A == 0):
			across = append(across, m)
		case thin && !horizontal && spansY(m) && !p.isPartOfMark(m):
			upright = append(upright, m)
		case m.form == rule:
			short = append(short, m)
		}
	}
	var ticks []float64
	for _, a := range p.axes {
		ticks = append(ticks, a.ticks()...)
	}
	p.sortLines(across, middleY, append(ticks, p.box.Y, p.box.Bottom()), false)
	p.sortLines(upright, middleX, append(collect(p.row, tickX), p.box.X, p.box.Right()), true)
	p.findTickMarks(short)
}

// isPartOfMark reports whether a vertical line is a wick, a whisker or a thin bar, though it is as tall as the plot.
func (p *panel) isPartOfMark(line *mark) bool {
	return !grey(line.style.main()) && slices.ContainsFunc(p.marks, func(m *mark) bool {
		if m == line || m.style.main() != line.style.main() {
			return false
		}
		return (m.form == rect && near(middleX(m), middleX(line), 1)) || (m.form == line.form && near(m.box.Width, line.box.Width, 1) && m.box.Height < 0.9*line.box.Height && m.box.Height > longestTick)
	})
}

// sortLines tells the grid from reference lines. A grid is the only line at a tick, grey there, or one of a family.
func (p *panel) sortLines(lines []*mark, position func(*mark) float64, ticks []float64, vertical bool) {
	slices.Sort(ticks)
	atTick := func(m *mark) bool { return near(ticks[nearest(ticks, position(m))], position(m), 2) }
	ruled := 2*countOf(lines, atTick) > len(ticks)
	for _, alike := range groupBy(lines, markStyle) {
		plain := grey(alike[0].style.main())
		_, _, even := lattice(collect(clusters(alike, position, 1), func(same []*mark) float64 { return position(same[0]) }))
		family := (plain && len(alike) > 1 && (even || len(alike) > 6 || 2*countOf(alike, atTick) > len(alike))) || (even && len(alike) > 3) || (len(alike) > 2 && every(alike, atTick))
		for _, m := range alike {
			alone := func() bool {
				return countOf(lines, func(other *mark) bool { return near(position(other), position(m), 2) }) == 1
			}
			outside := !encloses(grown(p.box, -2, -2), dot(m.box.Center()), 0) && (plain || vertical || p.exactHeight)
			if tipped := !plain && len(p.endsOf(m)) > 0; !tipped && (family || outside || (atTick(m) && ((plain && !m.style.dashed()) || (ruled && alone())))) {
				p.claim(roleGrid, m)
			} else {
				p.takeReference(reference{m, vertical})
			}
		}
	}
}

func (p *panel) takeReference(line reference) {
	p.references = append(p.references, line)
	p.claim(roleAnnotation, append(p.endsOf(line.mark), line.mark)...)
}

// endsOf returns the dot or the arrowhead that is drawn at each end of a line, just after it.
func (p *panel) endsOf(line *mark) []*mark {
	ends := []xy{{X: line.box.X, Y: line.box.Y}, {X: line.box.Right(), Y: line.box.Bottom()}}
	after := slices.Index(p.marks, line) + 1
	return filter(p.freeAmong(p.marks[after:min(after+3, len(p.marks))], marker, polygon), func(m *mark) bool {
		return max(m.box.Width, m.box.Height) <= largestMarker && apart(m.style.main(), line.style.main()) < sameColor &&
			slices.ContainsFunc(ends, func(end xy) bool { return gap(m.box, dot(end)) < 1.5 })
	})
}

// findTickMarks claims the short lines that lie outside the plot, and the grey ones that stand in a line inside it.
func (p *panel) findTickMarks(rules []*mark) {
	inner := grown(p.box, -0.6, -0.6)
	for _, alike := range groupBy(rules, func(m *mark) [2]int {
		if m.box.Width > m.box.Height {
			return [2]int{int(m.box.X * 2), int(m.box.Right() * 2)}
		}
		return [2]int{-int(m.box.Y * 2), -int(m.box.Bottom() * 2)}
	}) {
		first := alike[0]
		length := max(first.box.Width, first.box.Height)
		outside := gapX(first.box, inner) >= 0
		if first.box.Height > first.box.Width {
			outside = gapY(first.box, inner) >= 0 && (p.exactHeight || (len(alike) > 1 && length <= longestTick))
		} else if !p.exactWidth {
			outside = outside && length <= longestTick
		}
		if outside || (len(alike) > 2 && length <= longestTick && (grey(first.style.main()) || p.areAtTicks(alike)) && p.standOnLine(alike)) {
			p.claim(roleGrid, alike...)
		}
	}
}

// standOnLine reports whether short lines all touch one line of the grid, or the labels of an axis.
func (p *panel) standOnLine(ticks []*mark) bool {
	around := marksBox(ticks)
	return slices.ContainsFunc(p.axes, func(a *axis) bool { return around.Width <= longestTick && gapX(a.box, around) < longestTick }) ||
		(len(p.row) > 0 && around.Height <= longestTick && gapY(labelsBox(p.row), around) < longestTick) ||
		slices.ContainsFunc(p.marks, func(line *mark) bool {
			return p.roles[line.id] == roleGrid && every(ticks, func(m *mark) bool {
				return gap(m.box, line.box) < 1.1 && (m.box.Width > m.box.Height) != (line.box.Width > line.box.Height)
			})
		})
}

// findArrows claims the straight lines that end in an arrowhead, unless they span the plot: those are sorted with the grid.
func (p *panel) findArrows() {
	for i, m := range p.marks {
		if (m.form != polyline && m.form != rule) || m.path == nil || len(m.path.Segments) != 1 || len(m.points) > 2 || grey(m.style.stroke) ||
			(m.form == rule && (m.box.Width > 0.95*p.box.Width || m.box.Height > 0.95*p.box.Height)) {
			continue
		}
		ends := filter(p.marks[i+1:min(i+3, len(p.marks))], func(end *mark) bool {
			return end.form == marker && apart(end.style.main(), m.style.stroke) < sameColor && gap(end.box, m.box) < 1.5
		})
		if slices.ContainsFunc(ends, func(end *mark) bool { return end.symbol > figures }) && len(groupBy(ends, markLook)) == len(ends) {
			p.arrows = append(p.arrows, m)
			p.claim(roleAnnotation, append(ends, m)...)
		}
	}
}

// areAtTicks reports whether there is one line at each tick of an axis, and no other.
func (p *panel) areAtTicks(lines []*mark) bool {
	return slices.ContainsFunc(p.axes, func(a *axis) bool {
		ticks := a.ticks()
		return len(lines) == len(ticks) && every(lines, func(m *mark) bool { return near(ticks[nearest(ticks, middleY(m))], middleY(m), 1.5) })
	})
}
