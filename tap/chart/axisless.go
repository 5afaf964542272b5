package chart

import "slices"

// readAxisless reads bars and lines that have no value axis. Without one, only a
// drawing as regular as a chart passes for one, and it yields positions, not values.
func (s *scene) readAxisless() []Chart {
	var charts []Chart
	for _, marks := range s.axislessBars() {
		p := &panel{core: marksBox(marks), marks: marks}
		p.row = s.rowOf(p.core, 0)
		var c Chart
		p.core = grown(p.core, 20, 20) // The tallest bar is no backdrop.
		if traces := s.readBars(p, &c); looksCharted(traces, len(p.row)) {
			charts = append(charts, s.finishAxisless(c, traces, p))
		}
	}
	if s.transposed {
		return charts
	}
	wide := filter(s.free(polyline, polygon), func(m *mark) bool { return m.box.Width > s.frame.Width*0.3 && len(m.points) >= 4 })
	if len(wide) == 0 {
		return charts
	}
	p := &panel{core: marksBox(wide), marks: append(wide, s.free(marker)...)}
	p.row = s.rowOf(p.core, 0)
	var c Chart
	if traces := filter(readLines(p, &c), func(r *trace) bool { return looksCharted([]*trace{r}, len(p.row)) }); len(traces) > 0 {
		charts = append(charts, s.finishAxisless(c, traces, p))
	}
	return charts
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
		if len(slots) > 1 && !even || slices.ContainsFunc(r.samples, func(s sample) bool { return s.floating }) {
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

func (s *scene) finishAxisless(c Chart, traces []*trace, p *panel) Chart {
	area := extentOf(traces)
	s.name(traces, area)
	c.X, c.Y = s.place(traces, p.row, &c), Axis{Scale: None}
	useLabels(p.row)
	s.finish(&c, traces, p, area)
	return c
}
