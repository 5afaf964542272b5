package chart

import "slices"

// readScatter reads the markers that no line has taken, a series for each style and symbol.
func readScatter(p *panel, others []*trace) []*trace {
	type symbol struct {
		style    style
		segments int
	}
	markers := filter(p.marks, func(m *mark) bool {
		return m.form == marker && !m.used && m.box.Width < p.core.Height/2 && grown(m.clip, 1, 1).Contains(m.center)
	})
	markers = mergeRings(markers)
	groups := groupBy(markers, func(m *mark) symbol {
		if m.path == nil {
			return symbol{style: m.style}
		}
		return symbol{m.style, len(m.path.Segments)}
	})
	if len(groups) > 4 && len(groups) > len(markers)/2 {
		groups = [][]*mark{markers} // Each is coloured by its value, not by its series.
	}
	var traces []*trace
	for _, alike := range groups {
		// Beside other series, a marker on its own is a highlight or a logo.
		if len(alike) < 2 && (len(others) > 0 || len(markers) < 2) {
			continue
		}
		traces = append(traces, scatterTrace(alike))
	}
	return traces
}

func scatterTrace(markers []*mark) *trace {
	r := &trace{kind: Scatter, style: markers[0].style, samples: make([]sample, 0, len(markers))}
	varied := slices.ContainsFunc(markers, func(m *mark) bool { return m.style != r.style })
	snapped := max(snappingOf(collect(markers, func(m *mark) float64 { return m.center.Y })), 0.5)
	for _, m := range markers {
		s := sampleAt(m.center, snapped+m.uncertainty)
		if s.box = m.box; varied {
			s.color = m.style.main()
		}
		r.samples = append(r.samples, s)
	}
	r.sort()
	return r
}

// mergeRings keeps one marker of a marker that was drawn in layers: a fill and its outline, or a dot and its halo.
func mergeRings(markers []*mark) []*mark {
	type cell struct{ x, y int }
	latest := make(map[cell]*mark, len(markers))
	return filter(markers, func(m *mark) bool {
		at := cell{int(m.center.X*8 + 0.37), int(m.center.Y*8 + 0.37)}
		under := latest[at]
		if under == nil || (near(under.box.Width, m.box.Width, 0.01) && (under.style.fill.A == 0) == (m.style.fill.A == 0)) {
			latest[at] = m
			return true
		}
		under.absorb(m)
		return false
	})
}
