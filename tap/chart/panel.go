package chart

import (
	"slices"
)

// A panel is the part of a scene that one or more value axes measure.
type panel struct {
	axes []*axis
	// core reaches across the plot, and from the first tick to the last.
	core box
	// row holds the labels along the other axis.
	row   []*label
	marks []*mark
}

// readPanels reads the charts that have a value axis.
func (s *scene) readPanels() []Chart {
	data := s.free(rect, marker, polyline, polygon)
	if len(data) == 0 || (s.transposed && !slices.ContainsFunc(groupBy(s.free(rect), markStyle), areBars) && !areBars(s.free(rect))) {
		return nil
	}
	axes := filter(s.findAxes(), func(a *axis) bool { return !a.liesOn(data) && !a.namesPoints(data) })
	axes = filter(axes, func(a *axis) bool { return !slices.ContainsFunc(axes, a.liesIn) })
	for _, a := range axes {
		useLabels(a.labels)
	}
	panels := s.panelsOf(axes, data)
	for _, p := range panels {
		p.row = s.rowOf(p.core, p.axes[0].step())
	}
	for _, m := range s.free(rect, marker, polyline, polygon, rule) {
		if p := panelOf(m, panels); p != nil {
			p.marks = append(p.marks, m)
		}
	}
	var charts []Chart
	for _, p := range panels {
		if c, ok := s.readPanel(p); ok {
			charts = append(charts, c)
			continue
		}
		for _, a := range p.axes {
			for _, l := range a.labels {
				l.used = false
			}
		}
	}
	return charts
}

func (s *scene) readPanel(p *panel) (Chart, bool) {
	var c Chart
	traces := s.tracesOf(p, &c)
	if len(traces) == 0 || s.isTable(p, traces) {
		return c, false
	}
	useMarks(p.marks)
	area := p.areaOf(traces)
	s.name(traces, area)
	for _, a := range p.axes {
		a.pin(p.edges(traces))
	}
	c.X = s.place(traces, p.row, &c)
	useLabels(p.row)
	for _, a := range p.axes {
		a.title = s.axisTitle(a, area)
	}
	assignAxes(traces, p.axes, s, &c)
	c.Y = p.axes[0].describe()
	if len(p.axes) > 1 {
		second := p.axes[len(p.axes)-1].describe()
		c.Y2 = &second
	}
	for _, a := range p.axes {
		if a.ambiguous {
			c.note("a point in the ticks may mark decimals or thousands; it is read as " + []string{"decimals", "thousands"}[count(a.decimals == decimalComma)])
		}
	}
	s.finish(&c, traces, p, area)
	return c, true
}

// isTable reports whether a panel is numbered rows of text with a few icons, and not a plot with a few labels.
func (s *scene) isTable(p *panel, traces []*trace) bool {
	samples := 0
	for _, r := range traces {
		samples += len(r.samples)
	}
	ticks := slices.Sorted(slices.Values(collect(p.axes[0].labels, tickY)))
	cells := filter(s.freeLabels(), func(l *label) bool {
		return l.tick.X > p.core.X && l.tick.X < p.core.Right() && near(ticks[nearest(ticks, l.tick.Y)], l.tick.Y, 2)
	})
	rows := len(clusters(cells, tickY, 4))
	return rows >= max(4, len(ticks)) && (len(cells) > samples || len(clusters(cells, func(l *label) float64 { return l.anchor.X }, 1)) <= len(cells)/rows)
}

// areaOf returns the plot as far as it shows: the marks, the ticks and the span of the labels.
func (p *panel) areaOf(traces []*trace) box {
	area := extentOf(traces)
	area = area.Union(between(area.X, p.core.Y, area.X, p.core.Bottom()))
	for _, l := range p.row {
		area = area.Union(dot(xy{X: l.tick.X, Y: area.Y}))
	}
	for _, a := range p.axes {
		if a.gridded() {
			area = area.Union(p.core)
		}
		area = area.Union(dot(xy{X: max(a.box.X, min(a.box.Right(), area.X)), Y: area.Y}))
	}
	return area
}

// tracesOf reads the marks of a panel as series.
func (s *scene) tracesOf(p *panel, c *Chart) []*trace {
	if isTiled(p) {
		return nil
	}
	var traces []*trace
	if !s.transposed {
		traces = s.readCandles(p, c)
	}
	bars := s.readBars(p, c)
	if s.transposed && len(bars) == 0 {
		return nil
	}
	lines := readLines(p, c)
	traces = append(append(traces, bars...), lines...)
	if slices.ContainsFunc(p.marks, func(m *mark) bool {
		return m.form == polygon && !m.used && slices.ContainsFunc(bars, func(r *trace) bool { return r.style == m.style && near(m.box.Width, r.samples[0].box.Width, 2) })
	}) {
		c.note("a bar of an unusual shape is left out")
	}
	return append(traces, readScatter(p, traces)...)
}

// edges returns positions that are likely to be ticks: the baseline of the bars, and long horizontal lines.
func (p *panel) edges(traces []*trace) []float64 {
	var edges []float64
	for _, m := range p.marks {
		if m.form == rule && m.box.Width > p.core.Width/2 && !m.style.dashed {
			edges = append(edges, middleY(m))
		}
	}
	for _, r := range traces {
		if r.kind == Bar {
			edges = append([]float64{r.baseline}, edges...)
		}
	}
	return edges
}

// finish measures the traces and completes the chart.
func (s *scene) finish(c *Chart, traces []*trace, p *panel, area box) {
	for _, r := range traces {
		series := r.measure(s.transposed)
		if c.Y2 != nil && r.axis != nil {
			series.Axis = []string{"y", "y2"}[count(r.axis != p.axes[0])]
		}
		c.Series = append(c.Series, series)
	}
	s.applyPrinted(c, traces)
	for _, series := range c.Series {
		if slices.ContainsFunc(series.Points, func(point Point) bool { return point.Y == nil }) {
			c.flag(topicAxis, "no axis to calibrate against: where y is unknown, only the position in pixels is given")
		}
	}
	c.X.Title = s.rowTitle(p.row, area)
	c.Horizontal, c.area = s.transposed, s.upright(area)
}
