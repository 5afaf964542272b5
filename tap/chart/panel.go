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
	data := s.free(block, spot, trace, patch)
	if len(data) == 0 || (s.sideways && !slices.ContainsFunc(groupBy(s.free(block), markInk), areBars) && !areBars(s.free(block))) {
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
	for _, m := range s.free(block, spot, trace, patch, rule) {
		if p := homeOf(m, panels); p != nil {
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
	runs := s.runsOf(p, &c)
	if len(runs) == 0 || s.isTable(p, runs) {
		return c, false
	}
	useMarks(p.marks)
	area := p.areaOf(runs)
	s.name(runs, area)
	for _, a := range p.axes {
		a.pin(p.edges(runs))
	}
	c.X = s.place(runs, p.row, &c)
	useLabels(p.row)
	for _, a := range p.axes {
		a.title = s.axisTitle(a, area)
	}
	assignAxes(runs, p.axes, s, &c)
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
	s.finish(&c, runs, p, area)
	return c, true
}

// isTable reports whether a panel is numbered rows of text with a few icons, and not a plot with a few labels.
func (s *scene) isTable(p *panel, runs []*run) bool {
	samples := 0
	for _, r := range runs {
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
func (p *panel) areaOf(runs []*run) box {
	area := extentOf(runs)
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

// runsOf reads the marks of a panel as series.
func (s *scene) runsOf(p *panel, c *Chart) []*run {
	if isTiled(p) {
		return nil
	}
	var runs []*run
	if !s.sideways {
		runs = s.readCandles(p, c)
	}
	bars := s.readBars(p, c)
	if s.sideways && len(bars) == 0 {
		return nil
	}
	lines := readLines(p, c)
	runs = append(append(runs, bars...), lines...)
	if slices.ContainsFunc(p.marks, func(m *mark) bool {
		return m.form == patch && !m.used && slices.ContainsFunc(bars, func(r *run) bool { return r.ink == m.ink && near(m.box.Width, r.samples[0].box.Width, 2) })
	}) {
		c.note("a bar of an unusual shape is left out")
	}
	return append(runs, readScatter(p, runs)...)
}

// edges returns positions that are likely to be ticks: the foot of the bars, and long level lines.
func (p *panel) edges(runs []*run) []float64 {
	var edges []float64
	for _, m := range p.marks {
		if m.form == rule && m.box.Width > p.core.Width/2 && !m.ink.dashed {
			edges = append(edges, middleY(m))
		}
	}
	for _, r := range runs {
		if r.kind == Bar {
			edges = append([]float64{r.foot}, edges...)
		}
	}
	return edges
}

// finish measures the runs and completes the chart.
func (s *scene) finish(c *Chart, runs []*run, p *panel, area box) {
	for _, r := range runs {
		series := r.measure(s.sideways)
		if c.Y2 != nil && r.axis != nil {
			series.Axis = []string{"y", "y2"}[count(r.axis != p.axes[0])]
		}
		c.Series = append(c.Series, series)
	}
	s.applyPrinted(c, runs)
	for _, series := range c.Series {
		if slices.ContainsFunc(series.Points, func(point Point) bool { return point.Y == nil }) {
			c.note("no axis to calibrate against: where y is unknown, only the position in pixels is given")
		}
	}
	c.X.Title = s.rowTitle(p.row, area)
	c.Horizontal, c.area = s.sideways, s.upright(area)
}
