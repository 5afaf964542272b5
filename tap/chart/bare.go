package chart

import "slices"

// readBare reads bars and lines that have no value axis. Without one, only a
// drawing as regular as a chart passes for one, and it yields positions, not values.
func (s *scene) readBare() []Chart {
	var charts []Chart
	for _, marks := range s.bareBars() {
		p := &panel{core: marksBox(marks), marks: marks}
		p.row = s.rowOf(p.core, 0)
		var c Chart
		p.core = grown(p.core, 20, 20) // The tallest bar is no backdrop.
		if runs := s.readBars(p, &c); looksCharted(runs, len(p.row)) {
			charts = append(charts, s.finishBare(c, runs, p))
		}
	}
	if s.sideways {
		return charts
	}
	wide := filter(s.free(trace, patch), func(m *mark) bool { return m.box.Width > s.frame.Width*0.3 && len(m.points) >= 4 })
	if len(wide) == 0 {
		return charts
	}
	p := &panel{core: marksBox(wide), marks: append(wide, s.free(spot)...)}
	p.row = s.rowOf(p.core, 0)
	var c Chart
	if runs := filter(readLines(p, &c), func(r *run) bool { return looksCharted([]*run{r}, len(p.row)) }); len(runs) > 0 {
		charts = append(charts, s.finishBare(c, runs, p))
	}
	return charts
}

// bareBars gathers blocks of one width that share a foot, with the blocks that are stacked on them.
func (s *scene) bareBars() [][]*mark {
	var sets [][]*mark
	for _, alike := range clusters(s.free(block), width, 1.1) {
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

// looksCharted reports whether runs are evenly spaced and vary as data does.
func looksCharted(runs []*run, labels int) bool {
	var heights []float64
	for _, r := range runs {
		slots := collect(r.samples, func(s sample) float64 { return s.slot })
		_, _, even := lattice(slots)
		if len(slots) > 1 && !even || slices.ContainsFunc(r.samples, func(s sample) bool { return s.floating }) {
			return false
		}
		heights = append(heights, collect(r.samples, func(s sample) float64 { return s.box.Height + s.at.Y*float64(count(r.kind != Bar)) })...)
	}
	if len(runs) == 0 {
		return false
	}
	least := 4 + count(runs[0].kind != Bar)
	if labels >= 2 {
		least = 2
	}
	return len(heights) >= least && len(clusters(heights, itself, 1.1)) >= min(least, 3)
}

func (s *scene) finishBare(c Chart, runs []*run, p *panel) Chart {
	area := extentOf(runs)
	s.name(runs, area)
	c.X, c.Y = s.place(runs, p.row, &c), Axis{Scale: None}
	useLabels(p.row)
	s.finish(&c, runs, p, area)
	return c
}
