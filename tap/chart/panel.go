package chart

import (
	"math"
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
	axes := filter(s.findAxes(), func(a *axis) bool { return !a.liesOn(data) })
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

// liesOn reports whether the labels are written on bars, which makes them values and not ticks.
func (a *axis) liesOn(data []*mark) bool {
	return len(a.rules) == 0 && slices.ContainsFunc(data, func(m *mark) bool {
		return m.form == block && m.box.Contains(a.labels[0].tick) && !m.box.Contains(a.labels[len(a.labels)-1].tick)
	})
}

// panelsOf gives each axis the stretch of scene that it faces. Axes that face the same stretch share it.
func (s *scene) panelsOf(axes []*axis, data []*mark) []*panel {
	sortBy(axes, func(a *axis) float64 { return a.box.X })
	var panels []*panel
	for _, a := range axes {
		core := s.stretchOf(a, axes, data)
		shared := slices.IndexFunc(panels, func(p *panel) bool {
			return -gapX(p.core, core) > 0.6*max(p.core.Width, core.Width) && -gapY(p.core, core) > 0.5*min(p.core.Height, core.Height)
		})
		if shared < 0 {
			panels = append(panels, &panel{axes: []*axis{a}, core: core})
			continue
		}
		p := panels[shared]
		p.axes, p.core = append(p.axes, a), p.core.Union(core)
	}
	return panels
}

// stretchOf returns the plot that an axis faces: as far as its grid lines go, or else up to the next axis.
func (s *scene) stretchOf(a *axis, axes []*axis, data []*mark) box {
	if a.gridded() {
		across := marksBox(a.grid())
		return between(across.X, a.first, across.Right(), a.last)
	}
	band := between(s.frame.X, a.first, s.frame.Right(), a.last)
	beside := filter(data, func(m *mark) bool { return gapY(m.box, band) <= 0 && gapX(m.box, a.box) > -4 })
	left, right := band.X, band.Right()
	for _, other := range axes {
		apart := slices.ContainsFunc(beside, func(m *mark) bool { return (middleX(m) < a.box.X) != (middleX(m) < other.box.X) })
		switch {
		case other == a || gapY(other.box, band) > -band.Height/3 || !apart:
		case other.box.X > a.box.X:
			right = min(right, other.box.X)
		default:
			left = max(left, other.box.Right())
		}
	}
	after := filter(beside, func(m *mark) bool { return middleX(m) > a.box.Right() && middleX(m) < right })
	before := filter(beside, func(m *mark) bool { return middleX(m) < a.box.X && middleX(m) > left })
	if len(before) == 0 || (len(after) > 0 && marksBox(after).Width > min(widestSwatch, marksBox(before).Width/3)) {
		return between(a.box.Right(), a.first, right, a.last)
	}
	return between(left, a.first, a.box.X, a.last)
}

// homeOf returns the panel that a mark belongs to, or nil. Data may pass the last tick, but not the labels of the other axis.
func homeOf(m *mark, panels []*panel) *panel {
	var home *panel
	least := math.Inf(1)
	for _, p := range panels {
		reach := grown(p.core, 12, max(1.3*p.axes[0].step(), p.core.Height/3))
		if gapY(m.box, reach) > 0 || !near(middleX(m), reach.Center().X, reach.Width/2+m.box.Width/2*float64(count(m.form == trace || m.form == patch))) {
			continue
		}
		if len(p.row) > 0 {
			row := labelsBox(p.row)
			if (row.Y > p.core.Bottom() && m.box.Y > row.Y+1) || (row.Bottom() < p.core.Y && m.box.Bottom() < row.Bottom()-1) {
				continue
			}
		}
		if away := gap(dot(m.box.Center()), p.core); away < least {
			home, least = p, away
		}
	}
	return home
}

func (s *scene) readPanel(p *panel) (Chart, bool) {
	var c Chart
	runs := s.runsOf(p, &c)
	if len(runs) == 0 {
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
		runs = readCandles(p, c)
	}
	bars := s.readBars(p, c)
	if s.sideways && len(bars) == 0 {
		return nil
	}
	lines := readLines(p, c)
	runs = append(append(runs, bars...), lines...)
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
