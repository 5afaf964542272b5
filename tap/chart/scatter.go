package chart

import (
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// readScatter reads markers, and the short dashes of a strip plot, as a series for each look.
func readScatter(p *panel) finding {
	markers := filter(p.free(marker), func(m *mark) bool {
		return m.box.Width < max(p.core.Height/2, largestMarker) && grown(m.clip, 1, 1).Contains(m.center)
	})
	markers = append(markers, p.dashes()...)
	var f finding
	groups := groupBy(markers, markLook)
	entries := make([]*entry, len(groups))
	if unlisted := filter(groups, func(alike []*mark) bool { return p.soleEntry(markLook(alike[0])) == nil }); len(unlisted) > 1 {
		_, scale := p.colorValues(collect(groups, func(alike []*mark) display.Color { return alike[0].style.main() }), p.box)
		switch {
		case scale == nil && every(groups, func(alike []*mark) bool { return p.entryByHue(alike[0].style.main()) != nil }):
			groups = groupBy(markers, func(m *mark) *entry { return p.entryByHue(m.style.main()) })
			entries = collect(groups, func(alike []*mark) *entry { return p.entryByHue(alike[0].style.main()) })
		case scale != nil || len(unlisted) > 24 || (len(unlisted) == len(groups) && len(groups) > 2 && len(groups) > len(markers)/2):
			groups = groupBy(markers, func(m *mark) symbol { return m.symbol }) // Each is coloured by its value, not by its series.
			if scale == nil && len(unlisted) > 24 {
				f.issues = append(f.issues, issue{reason: "the markers differ in colour, and nothing says what that means"})
			}
			if len(groups) > len(markers)/2 {
				groups = [][]*mark{markers}
			}
		}
	}
	others := len(p.free(rect, polyline, polygon)) > 0 || slices.ContainsFunc(p.marks, func(m *mark) bool { return p.roles[m.id] == roleData })
	for i, alike := range groups {
		// Beside other series, a marker on its own is a highlight or a logo, unless it is named or stands in a category.
		if len(alike) < 2 && (others || len(markers) < 2) && p.soleEntry(markLook(alike[0])) == nil &&
			!slices.ContainsFunc(p.row, func(l *label) bool { return near(l.tick.X, alike[0].center.X, 1.5) && alike[0].box.Width < 16 }) {
			continue
		}
		r := scatterTrace(alike)
		r.entry, f.traces, f.data = entries[i], append(f.traces, r), append(f.data, alike...)
	}
	return f
}

// dashes returns the short horizontal lines of one length that are not the caps of whiskers or links between bars.
func (p *panel) dashes() []*mark {
	rules := p.free(rule)
	short := filter(rules, func(m *mark) bool { return !isVertical(m) && m.box.Width <= 48 })
	if len(short) == 0 {
		return nil
	}
	stems, rects := filter(rules, isVertical), p.free(rect)
	sortBy(stems, middleX)
	short = filter(short, func(m *mark) bool {
		return !slices.ContainsFunc(window(stems, middleX, m.box.X-1.1, m.box.Right()+1.1), func(stem *mark) bool { return gapY(stem.box, m.box) < 1.1 }) &&
			!slices.ContainsFunc(rects[:min(len(rects), 400)], func(bar *mark) bool { return near(gapX(bar.box, m.box), 0, 1.1) && gapY(bar.box, m.box) < 1.1 })
	})
	var dashes []*mark
	for _, alike := range clusters(short, width, 0.6) {
		if len(alike) > 2 && (!areTiles(alike) || !touch(alike)) {
			dashes = append(dashes, collect(alike, asMarker)...)
		}
	}
	return dashes
}

// asMarker returns a copy of a mark that stands for its middle.
func asMarker(m *mark) *mark {
	copied := *m
	copied.form, copied.center = marker, m.box.Center()
	return &copied
}

func scatterTrace(markers []*mark) *trace {
	r := &trace{kind: Scatter, look: markLook(markers[0]), samples: make([]sample, len(markers))}
	varied := slices.ContainsFunc(markers, func(m *mark) bool { return m.style != r.style })
	snapped := max(snappingOf(collect(markers, func(m *mark) float64 { return m.center.Y })), 0.5)
	markers = slices.Clone(markers)
	sortBy(markers, func(m *mark) float64 { return m.center.X })
	for i, m := range markers {
		s := &r.samples[i]
		*s = sampleAt(m.center, snapped+m.uncertainty)
		if s.box, s.mark = m.box, m; varied {
			s.color = m.style.main()
		}
	}
	return r
}

// applyScales reads the sizes and the colours of marks, where they vary, against the legends for them.
func (p *panel) applyScales(c *Chart, traces []*trace, area box) {
	low, high := 1e9, 0.0
	for _, r := range traces {
		if r.kind == Scatter {
			sizes := collect(pointersTo(r.samples), func(s *sample) float64 { return s.box.Width })
			if p.sizeScaleNear(area) != nil || spread(sizes) > 0.6 {
				low, high = min(low, slices.Min(sizes)), max(high, slices.Max(sizes))
			}
		}
	}
	for i, r := range traces {
		points := c.Series[i].Points
		if r.kind == Scatter && high-low > 0.6 {
			p.applySizes(c, r, points, area)
		}
		if r.kind == Candlestick || !r.varied() {
			continue
		}
		if values, scale := p.colorValues(collect(r.samples, func(s sample) display.Color { return s.color }), area); scale != nil {
			c.Color = &scale.axis
			p.claim(roleName, scale.marks[0])
			for j := range points {
				found := values[r.samples[j].color]
				points[j].ColorValue, points[j].ColorTolerance = &found.value, found.tolerance
			}
		}
	}
}

func (p *panel) applySizes(c *Chart, r *trace, points []Point, area box) {
	scale := p.sizeScaleNear(area)
	for j := range points {
		if points[j].Radius = roundTo(r.samples[j].box.Width/2, -2); scale != nil {
			found := scale.read(r.samples[j].box.Width)
			points[j].Size, points[j].SizeTolerance = &found.value, found.tolerance
		}
	}
	if scale != nil {
		c.Size = &scale.axis
		p.claimLabels(roleName, scale.labels...)
	}
}
