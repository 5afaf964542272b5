package chart

import (
	"math"
	"slices"
	"strings"
)

const mostWedges = 2000

func (s *scene) wedges() []wedge {
	var wedges []wedge
	for _, m := range s.free(polygon, marker, polyline, rect) {
		if w, ok := wedgeOf(m); ok && len(wedges) < mostWedges {
			wedges = append(wedges, w)
		}
	}
	return wedges
}

// readPies reads every pie and doughnut. Rings around one centre are series of one chart.
func readPies(base *scene) []candidate {
	wedges := base.wedges()
	shadows := filter(wedges, func(w wedge) bool { return w.mark.style.faint() })
	if len(shadows) > 1 && 2*len(shadows) <= len(wedges) {
		wedges = filter(wedges, func(w wedge) bool { return !w.mark.style.faint() })
	} else {
		shadows = nil
	}
	rings := ringsOf(wedges)
	sortBy(rings, func(ring []wedge) float64 { return -ring[0].outer })
	var found []candidate
	for _, ring := range rings {
		s := base.fork()
		at := slices.IndexFunc(found, func(c candidate) bool { return distance(c.chart.area.Center(), ring[0].center) < 2 })
		if at >= 0 {
			s.roles = found[at].roles
		}
		ring = s.withSlivers(ring)
		series, ok := s.readRing(ring)
		switch {
		case !ok:
		case at >= 0:
			c := &found[at].chart
			series.nameLike(c.Series[0])
			c.Series = append(c.Series, series)
		default:
			outer := slices.Max(collect(ring, func(w wedge) float64 { return w.outer }))
			c := Chart{X: Axis{Scale: Category}, Y: Axis{Scale: Share, Unit: "%"}, Series: []Series{series}, area: grown(dot(ring[0].center), outer, outer)}
			if first := series.Points[0]; first.Printed && *first.Y != *first.Share {
				c.Y = Axis{Scale: Linear}
			}
			if unnamed := countOf(series.Points, func(p Point) bool { return p.X == nil }); unnamed > 0 && unnamed < len(series.Points) {
				c.flag(topicNames, "a slice has no name")
			}
			if len(clusters(ring, func(w wedge) float64 { return w.outer }, 3)) > 2 {
				c.flag(topicDrawing, "the slices differ in radius, and nothing says what that means")
			}
			s.claim(roleDecoration, collect(shadows, func(w wedge) *mark { return w.mark })...)
			s.claim(roleDecoration, filter(s.free(marker), func(m *mark) bool { return distance(m.center, ring[0].center) < 1 })...)
			found = append(found, candidate{chart: c, roles: s.roles, layout: layout{round: true}})
		}
	}
	return found
}

// nameLike gives an inner ring with no names those of an outer ring that has as many slices.
func (s *Series) nameLike(outer Series) {
	if len(s.Points) == len(outer.Points) && !slices.ContainsFunc(s.Points, func(p Point) bool { return p.X != nil }) {
		for i := range s.Points {
			s.Points[i].X, s.Points[i].Inferred = outer.Points[i].X, true
		}
	}
}

// withSlivers adds the slivers that are too thin to have an arc, and orders the ring clockwise from the first wedge drawn.
func (s *scene) withSlivers(ring []wedge) []wedge {
	first, last := ring[0].mark.order, ring[len(ring)-1].mark.order
	for _, m := range s.free(polygon, marker, rect) {
		if m.order < first-4 || m.order > last+4 || m.path == nil || m.style.fill.A == 0 || len(ring) >= mostWedges {
			continue
		}
		w, ok := wedgeAround(m, ring[0].center, ring[0].outer, bearing(ring[0].center, m.box.Center()))
		if ok && near(w.inner, ring[0].inner, 0.2*w.outer) && !slices.ContainsFunc(ring, func(other wedge) bool { return other.mark == m || other.covers(w.inside()) }) {
			ring = append(ring, w)
		}
	}
	origin := slices.MinFunc(ring, func(a, b wedge) int { return a.mark.order - b.mark.order }).start
	sortBy(ring, func(w wedge) float64 { return clockwise(w.middle() - origin) })
	return ring
}

func (s *scene) readRing(ring []wedge) (Series, bool) {
	radii, sweeps := collect(ring, func(w wedge) float64 { return w.outer }), collect(ring, func(w wedge) float64 { return w.sweep })
	// Equal angles with unequal radii are a rose, whose values are not shares.
	if len(ring) < 2 || (spread(sweeps) < 0.01 && spread(radii) > 0.5) {
		return Series{}, false
	}
	shares, tolerance, ok := sharesOf(ring)
	if !ok {
		return Series{}, false
	}
	series := Series{Kind: Pie, Color: hex(ring[0].mark.style.main())}
	if s.hasHole(ring) {
		series.Kind = Doughnut
	}
	outlines := filter(s.free(), func(m *mark) bool { return m.style.fill.A == 0 })
	for i, w := range ring {
		s.claim(roleData, append(w.layers, w.mark)...)
		s.claim(roleDecoration, filter(outlines, func(m *mark) bool { return encloses(m.box, w.mark.box, 3) && encloses(w.mark.box, m.box, 3) })...)
		share, within := rounded(shares[i], tolerance)
		series.Points = append(series.Points, Point{Y: &share, Share: &share, Tolerance: within, Color: hex(w.mark.style.main()), Position: positionOf(w.inside()), box: w.mark.box})
	}
	s.labelSlices(ring, series.Points)
	return series, true
}

func (s *scene) hasHole(ring []wedge) bool {
	w := ring[0]
	return median(collect(ring, func(w wedge) float64 { return w.inner })) > 0.2*w.outer || slices.ContainsFunc(s.free(marker), func(m *mark) bool {
		return m.order > w.mark.order && distance(m.center, w.center) < 1 && m.box.Width > 0.4*w.outer && m.style.fill.A > 0
	})
}

// labelSlices names slices from the legend or from the text at them, and applies the values that they print.
func (s *scene) labelSlices(ring []wedge, points []Point) {
	area := grown(dot(ring[0].center), ring[0].outer, ring[0].outer)
	entries := s.entriesFor(collect(ring, func(w wedge) look { return look{style: w.mark.style} }), area)
	texts := s.textsAt(ring)
	figures := make([][]string, len(ring))
	for i, e := range entries {
		var names []string
		if e != nil {
			texts[i] = append([]string{e.label.text}, texts[i]...)
			s.claimLabels(roleName, e.label)
		}
		for _, text := range texts[i] {
			name, numbers := splitCaption(text)
			if figures[i] = append(figures[i], numbers...); name != "" {
				names = append(names, name)
			}
		}
		if len(names) > 0 {
			points[i].X = names[0]
		}
	}
	percents, values := printedShares(points, figures), printedValues(points, figures)
	for i := range points {
		// A caption whose numbers are not the slice's value is all name, as "2024" and "Week 1" are.
		if len(texts[i]) > 0 && ((!percents && !values && !strings.Contains(texts[i][0], "%")) || (entries[i] != nil && entries[i].label.numeric)) {
			points[i].X = texts[i][0]
		}
	}
}

// textsAt returns the texts that belong to each wedge: at the end of a leader line from it, or else on it or just outside.
func (s *scene) textsAt(ring []wedge) [][]string {
	center, outer := ring[0].center, slices.Max(collect(ring, func(w wedge) float64 { return w.outer }))
	ends := func(m *mark) (inner, outer xy) {
		inner, outer = m.path.Start, m.path.Segments[len(m.path.Segments)-1].To
		if distance(outer, center) < distance(inner, center) {
			return outer, inner
		}
		return inner, outer
	}
	leaders := filter(s.free(polyline, rule), func(m *mark) bool {
		start, _ := ends(m)
		return len(m.path.Segments) <= 4 && slices.ContainsFunc(ring, func(w wedge) bool { return near(distance(start, center), w.outer, 0.2*w.outer) })
	})
	texts := make([][]string, len(ring))
	labels := filter(s.freeLabels(), func(l *label) bool { return gap(l.box, dot(center)) < 2.2*outer })
	sortBy(labels, func(l *label) float64 { return gap(l.box, dot(center)) })
	for _, l := range labels {
		from, led := l.box.Center(), false
		if !l.centredX && l.order >= 0 && distance(from, center) > outer {
			from = l.anchor
		}
		least := min(l.size, 20)
		for _, m := range leaders {
			start, end := ends(m)
			if away := gap(l.box, dot(end)) + math.Abs(end.Y-l.tick.Y)/4; away < least {
				from, led, least = start, true, away
			}
		}
		away := gap(l.box, dot(center))
		if !led && (distance(from, center) < max(ring[0].inner, outer/5) || away > outer+max(40, outer/3) || (away > outer && (len(leaders) > 0 || l.size > 1.15*labels[0].size))) {
			continue
		}
		if at := slices.IndexFunc(ring, func(w wedge) bool { return w.covers(from) }); at >= 0 && (led || away < outer || !s.isHeading(l, labels)) {
			texts[at] = append(texts[at], l.text)
			s.claimLabels(roleCaption, l)
		}
	}
	s.claim(roleDecoration, leaders...)
	return texts
}

// isHeading reports whether a text outside a pie has too few like it to be the name of a slice.
func (s *scene) isHeading(l *label, around []*label) bool {
	return len(filter(around, func(other *label) bool { return other.size == l.size && other.bold == l.bold })) < 2
}
