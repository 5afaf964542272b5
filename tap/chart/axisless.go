package chart

import "slices"

// mostAxisless is how many sets of bars with no axis are tried on a canvas.
const mostAxisless = 24

// readAxisless reads bars and lines that have no value axis. Without one, only a
// drawing as regular as a chart passes for one, and it yields positions, not values.
func readAxisless(s *scene) []candidate {
	var found []candidate
	try := func(marks, more []*mark, read markReader) {
		p := &panel{scene: s.fork(), core: marksBox(marks), marks: slices.Concat(marks, more)}
		plot := p.core
		for _, m := range s.free(rule) {
			if m.box.X < p.core.X+1 && m.box.Right() > p.core.Right()-1 && m.box.Y < p.core.Y && gapY(m.box, p.core) < p.core.Height/2 {
				plot = plot.Union(between(plot.X, m.box.Y, plot.X, m.box.Y)) // Labels may stand above the grid.
			}
		}
		if p.row = s.rowOf(plot, 24, 0); len(p.row) > 0 && gapY(labelsBox(p.row), plot) > 110 {
			p.row = nil
		}
		p.core = grown(p.core, 20, 20) // The tallest bar is no backdrop.
		p.box = p.core
		c := Chart{Y: Axis{Scale: None}}
		traces, _ := p.readMarks([]markReader{read}, &c)
		if !looksCharted(traces, max(len(p.row), p.countCaptions(traces))) {
			return
		}
		area := extentOf(traces)
		p.claimLabels(roleTick, p.row...)
		p.claim(roleGrid, filter(s.free(rule), func(m *mark) bool {
			return grey(m.style.main()) && (m.box.Width > 0.9*area.Width || m.box.Height > 0.9*area.Height)
		})...)
		c.X.Title = p.rowTitle(p.row, area)
		p.name(traces, area, &c)
		one := p.finish(c, traces, area)
		one.discount = 0.3
		found = append(found, one)
	}
	sets := filter(s.axislessBars(), func(marks []*mark) bool { return len(marks) > 1 })
	for _, marks := range sets[:min(len(sets), mostAxisless)] {
		try(marks, nil, readBars)
	}
	if wide := filter(s.free(polyline, polygon), func(m *mark) bool { return m.box.Width > s.frame.Width*0.3 && len(m.points) >= 4 }); len(wide) > 0 && !s.transposed {
		try(wide, s.free(marker), readLines)
	}
	return found
}

// axislessBars gathers rects of one width that share a baseline, with the rects that are stacked on them.
func (s *scene) axislessBars() [][]*mark {
	var sets [][]*mark
	for _, alike := range clusters(s.free(rect), width, 1.1) {
		if len(alike) < 2 || !areBars(alike) {
			continue
		}
		// A canvas may hold several sets, one above another.
		sortBy(alike, func(m *mark) float64 { return m.box.Y })
		start, reach := 0, alike[0].box.Bottom()
		for i := 1; i <= len(alike); i++ {
			if i == len(alike) || alike[i].box.Y > reach+2*seam {
				sets, start = append(sets, alike[start:i]), i
			}
			if i < len(alike) {
				reach = max(reach, alike[i].box.Bottom())
			}
		}
	}
	return sets
}

// looksCharted reports whether traces are evenly spaced and vary as data does.
func looksCharted(traces []*trace, labels int) bool {
	var heights []float64
	for _, r := range traces {
		slots := collect(r.samples, func(s sample) float64 { return s.slot })
		_, _, even := lattice(slots)
		if (len(slots) > 1 && !even) || (r.kind != Bar && len(slots) < 3) || slices.ContainsFunc(r.samples, func(s sample) bool { return s.floating && r.kind == Bar }) {
			return false
		}
		heights = append(heights, collect(r.samples, func(s sample) float64 { return s.box.Height + s.at.Y*float64(count(r.kind != Bar)) })...)
	}
	if len(traces) == 0 {
		return false
	}
	least := 4 + count(traces[0].kind != Bar)
	if labels >= 2 {
		least = 2
	}
	return len(heights) >= least && len(clusters(heights, itself, 1.1)) >= min(least, 3)
}
