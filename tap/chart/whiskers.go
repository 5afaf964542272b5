package chart

import (
	"math"
	"slices"
)

func isVertical(m *mark) bool { return m.box.Height > m.box.Width }

// A whisker is a vertical line, with the caps at its ends.
type whisker struct {
	box   box
	marks []*mark
}

// whiskers returns the free vertical rules of a panel from left to right. Pieces that meet are one.
func (p *panel) whiskers() []whisker {
	rules := p.free(rule)
	caps := filter(rules, func(m *mark) bool { return !isVertical(m) })
	sortBy(caps, middleX)
	var found []whisker
	for _, column := range clusters(filter(rules, isVertical), middleX, 0.6) {
		sortBy(column, func(m *mark) float64 { return m.box.Y })
		for i, m := range column {
			if last := len(found) - 1; i > 0 && near(found[last].box.Bottom(), m.box.Y, 0.1) && column[i-1].style == m.style {
				found[last].box, found[last].marks = found[last].box.Union(m.box), append(found[last].marks, m)
			} else {
				found = append(found, whisker{m.box, []*mark{m}})
			}
		}
	}
	for i := range found {
		w := &found[i]
		w.marks = append(w.marks, filter(window(caps, middleX, w.box.Center().X-1.1, w.box.Center().X+1.1), func(m *mark) bool {
			return near(middleY(m), w.box.Y, 1.1) || near(middleY(m), w.box.Bottom(), 1.1)
		})...)
	}
	return found
}

// attachRules explains the lines that the series leave over: error bars, stems, and links
// between two points or two bars. Vertical lines that touch no point are a series of ranges.
func (p *panel) attachRules(traces []*trace) []*trace {
	if len(p.free(rule)) == 0 {
		return traces
	}
	var samples []*sample
	for _, r := range traces {
		samples = append(samples, pointersTo(r.samples)...)
	}
	x := func(s *sample) float64 { return s.at.X }
	sortBy(samples, x)
	var loose []whisker
	for _, w := range p.whiskers() {
		column := window(samples, x, w.box.Center().X-1.2, w.box.Center().X+1.2)
		on := filter(column, func(s *sample) bool { return gapY(dot(s.at), w.box) < 1.2 })
		ends := countOf(on, func(s *sample) bool { return near(s.at.Y, w.box.Y, 1.2) || near(s.at.Y, w.box.Bottom(), 1.2) })
		switch {
		case len(on) == 0:
			loose = append(loose, w)
			continue
		case ends > 1 || (ends == 1 && p.isStem(w)):
		default:
			own := minBy(on, func(s *sample) float64 {
				return math.Abs(s.at.Y-w.box.Center().Y) + 1e3*float64(count(s.errors != nil))
			})
			if own.errors != nil || own.stacked || own.floating || own.candle != nil || own.quartiles != nil {
				continue
			}
			own.errors = &[2]float64{w.box.Y, w.box.Bottom()}
		}
		p.claim(roleData, w.marks...)
	}
	for _, m := range p.free(rule) {
		if !isVertical(m) && countOf(window(samples, x, m.box.X-60, m.box.Right()+60), func(s *sample) bool {
			return s.box.Width > 0 && gapX(s.box, m.box) < 1.1 && (near(s.box.Y, middleY(m), 1.1) || near(s.box.Bottom(), middleY(m), 1.1))
		}) > 1 {
			p.claim(roleDecoration, m)
		}
	}
	return append(traces, p.rangesOf(loose)...)
}

// isStem reports whether a line rises from zero or from the bottom of the plot.
func (p *panel) isStem(w whisker) bool {
	return near(w.box.Bottom(), p.box.Bottom(), 1.5) || slices.ContainsFunc(p.axes, func(a *axis) bool {
		return !a.log && (near(w.box.Y, a.position(0), 1.5) || near(w.box.Bottom(), a.position(0), 1.5))
	})
}

func (p *panel) rangesOf(loose []whisker) []*trace {
	var traces []*trace
	for _, alike := range groupBy(loose, func(w whisker) style { return w.marks[0].style }) {
		if len(alike) < 3 || len(clusters(alike, func(w whisker) float64 { return w.box.Height }, 0.5)) < 2 || len(clusters(alike, func(w whisker) float64 { return w.box.X }, 0.6)) < len(alike) {
			continue
		}
		r := &trace{kind: Range, look: look{style: alike[0].marks[0].style}, baseline: alike[0].box.Bottom()}
		if every(alike, func(w whisker) bool { return p.isStem(w) && near(w.box.Bottom(), r.baseline, 1) }) {
			r.kind = Bar
		}
		for _, w := range alike {
			s := sampleAt(xy{X: w.box.Center().X, Y: w.box.Y}, 1)
			s.box, s.from, s.floating = w.box, w.box.Bottom(), r.kind == Range
			r.samples = append(r.samples, s)
			p.claim(roleData, w.marks...)
		}
		traces = append(traces, r)
	}
	return traces
}
