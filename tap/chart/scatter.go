package chart

import "slices"

// readScatter reads the spots that no line has taken, a series for each ink and symbol.
func readScatter(p *panel, others []*run) []*run {
	type symbol struct {
		ink      ink
		segments int
	}
	spots := filter(p.marks, func(m *mark) bool {
		return m.form == spot && !m.used && m.box.Width < p.core.Height/2 && grown(m.clip, 1, 1).Contains(m.center)
	})
	spots = mergeRings(spots)
	groups := groupBy(spots, func(m *mark) symbol {
		if m.path == nil {
			return symbol{ink: m.ink}
		}
		return symbol{m.ink, len(m.path.Segments)}
	})
	if len(groups) > 4 && len(groups) > len(spots)/2 {
		groups = [][]*mark{spots} // Each is coloured by its value, not by its series.
	}
	var runs []*run
	for _, alike := range groups {
		// Beside other series, a spot on its own is a highlight or a logo.
		if len(alike) < 2 && (len(others) > 0 || len(spots) < 2) {
			continue
		}
		runs = append(runs, scatterRun(alike))
	}
	return runs
}

func scatterRun(spots []*mark) *run {
	r := &run{kind: Scatter, ink: spots[0].ink, samples: make([]sample, 0, len(spots))}
	varied := slices.ContainsFunc(spots, func(m *mark) bool { return m.ink != r.ink })
	snapped := max(snappingOf(collect(spots, func(m *mark) float64 { return m.center.Y })), 0.5)
	for _, m := range spots {
		s := sampleAt(m.center, snapped+m.doubt)
		if s.box = m.box; varied {
			s.color = m.ink.main()
		}
		r.samples = append(r.samples, s)
	}
	r.sort()
	return r
}

// mergeRings keeps one spot of a marker that was drawn in layers: a fill and its outline, or a dot and its halo.
func mergeRings(spots []*mark) []*mark {
	type cell struct{ x, y int }
	latest := make(map[cell]*mark, len(spots))
	return filter(spots, func(m *mark) bool {
		at := cell{int(m.center.X*8 + 0.37), int(m.center.Y*8 + 0.37)}
		under := latest[at]
		if under == nil || (near(under.box.Width, m.box.Width, 0.01) && (under.ink.fill.A == 0) == (m.ink.fill.A == 0)) {
			latest[at] = m
			return true
		}
		under.absorb(m)
		return false
	})
}
