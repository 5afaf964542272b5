package chart

import (
	"math"
	"slices"
)

// mostSeries is how many colours a plot's bars may have. Past as many lines, they are not compared with one another.
const mostSeries = 200

// A panel is one plot, with a scene of its own in which it makes its claims.
type panel struct {
	*scene
	axes []*axis
	// core reaches across the plot, and from the first tick to the last. box is all of the plot, as far as that is known.
	core, box box
	// exactWidth and exactHeight mean that lines show where the plot ends.
	exactWidth, exactHeight bool
	// borrows means that the value axis stands at another panel, and shared that either axis serves several.
	borrows, shared bool
	// row holds the labels along the other axis.
	row []*label
	// plain holds the labels that are in no panel's row, and so may be titles.
	plain []*label
	marks []*mark
	// references are the lines across the plot that are not its grid.
	references []reference
	arrows     []*mark
}

// free returns the marks of the panel that are not yet explained.
func (p *panel) free(forms ...form) []*mark { return p.freeAmong(p.marks, forms...) }

// A finding is the series that one reader of marks sees in a panel, with the marks that they explain.
type finding struct {
	traces           []*trace
	data, decoration []*mark
	stacked          bool
	// weak means that other drawings, or the same chart on its side, look the same.
	weak   bool
	notes  []string
	issues []issue
}

func (f *finding) marks() []*mark { return slices.Concat(f.data, f.decoration) }

// A markReader changes nothing. Their order is that of the series in the chart, and settles only ties.
type markReader func(*panel) finding

var markReaders = []markReader{readBoxes, readCandles, readPriceBars, readBars, readLines, readScatter}

// readPlots reads the charts that have a value axis running up the scene.
func readPlots(s *scene) []candidate {
	data := s.free(rect, marker, polyline, polygon)
	axes := s.valueAxes(data)
	if len(axes) == 0 {
		return nil
	}
	// The ticks of one plot are not the categories of another.
	unticked := s.fork()
	for _, a := range axes {
		unticked.claimLabels(roleTick, a.labels...)
	}
	panels := unticked.panelsOf(axes, data)
	for _, p := range panels {
		s.outline(p)
	}
	unticked.findRows(panels)
	distribute(s.free(), panels)
	for _, p := range panels {
		if len(p.row) > 1 {
			unticked.claimLabels(roleTick, p.row...)
		}
	}
	var found []candidate
	for _, p := range panels {
		p.scene, p.plain = s.fork(), unticked.freeLabels()
		p.axes = pointersTo(collect(p.axes, func(a *axis) axis { return *a }))
		if c, ok := p.read(); ok {
			found = append(found, c)
		}
	}
	return found
}

func (p *panel) read() (candidate, bool) {
	for _, a := range p.axes {
		p.claimLabels(roleTick, a.labels...)
	}
	p.claimLabels(roleTick, p.row...)
	p.legends = filter(p.legends, func(e *entry) bool { return !p.isInTooltip(e) })
	p.findGuides()
	p.findSquares()
	var c Chart
	traces, weak := p.readMarks(markReaders, &c)
	if traces = p.attachRules(p.dropHighlights(p.dropTrends(p.dropRepeats(traces), &c), &c)); len(traces) == 0 || p.isTable(traces) || p.isRuler() {
		return candidate{}, false
	}
	area, titles := p.areaOf(traces), *p.scene
	titles.labels = p.plain
	for _, a := range p.axes {
		a.pin(p.edges(traces))
		if len(p.axes) == 1 {
			a.lower(p.edges(traces))
		}
		a.settle(traces)
		a.doubtSharedRules(p.axes)
		a.title = titles.axisTitle(a, area)
		if a.unsigned {
			c.note("the axis counts up from zero to both sides: values to the left or below are given as negative")
		}
		if a.ambiguous {
			c.flag(topicAxis, "a point in the ticks may mark decimals or thousands; it is read as "+[]string{"decimals", "thousands"}[count(a.decimals == decimalComma)])
		}
	}
	c.X.Title = titles.rowTitle(p.row, area)
	p.name(traces, area, &c)
	p.assignAxes(traces, &c)
	p.checkPair(traces, &c)
	p.unstack(traces, &c)
	c.Y = p.axes[0].describe()
	if len(p.axes) > 1 {
		second := p.axes[len(p.axes)-1].describe()
		c.Y2 = &second
	}
	for _, r := range traces {
		if a, extent := r.axis, r.extent(); a != nil && max(a.first-extent.Y, extent.Bottom()-a.last) > max(2*a.step(), (a.last-a.first)/2) && !p.exactHeight {
			c.flag(topicAxis, "a series reaches far past the ticks of its axis")
		}
	}
	found := p.finish(c, traces, area)
	found.ruled = slices.ContainsFunc(p.axes, func(a *axis) bool { return len(a.rules) > 0 && len(a.labels) > 2 })
	if weak || every(traces, func(r *trace) bool { return r.kind == Range }) {
		found.discount = 0.25
	}
	return found, true
}

// readMarks lets readers compete for the marks of a panel. The finding that explains
// most is taken first, and a reader that wanted any of its marks looks again.
func (p *panel) readMarks(readers []markReader, c *Chart) (traces []*trace, weak bool) {
	findings := collect(readers, func(read markReader) finding { return read(p) })
	for open := indicesOf(readers); len(open) > 0; {
		best := minBy(open, func(i int) float64 {
			return -float64(len(findings[i].data)+len(findings[i].decoration)) * (1 - 0.25*float64(count(findings[i].weak)))
		})
		open = slices.DeleteFunc(open, func(i int) bool { return i == best })
		p.claim(roleDecoration, findings[best].decoration...)
		p.claim(roleData, findings[best].data...)
		for _, i := range open {
			if !every(findings[i].marks(), func(m *mark) bool { return p.isFree(m.item) }) {
				findings[i] = readers[i](p)
			}
		}
	}
	for _, f := range findings {
		traces, weak, c.Stacked = append(traces, f.traces...), weak || f.weak, c.Stacked || f.stacked
		c.report(f.issues...)
		for _, note := range f.notes {
			c.note(note)
		}
	}
	return traces, weak
}

// isInTooltip recognises the sample that a tooltip in the document shows over a plot, beside a value or the name of a category.
func (p *panel) isInTooltip(e *entry) bool {
	text := e.label.text
	return e.label.order < 0 && gap(e.box, p.upright(p.box)) == 0 &&
		((e.label.numeric && !yearPattern.MatchString(text)) || slices.ContainsFunc(p.row, func(l *label) bool { return l.text == text }))
}

// isTable reports whether a panel is numbered rows of text with a few icons, and not a plot with a few labels.
func (p *panel) isTable(traces []*trace) bool {
	samples := 0
	for _, r := range traces {
		samples += len(r.samples)
	}
	ticks := slices.Sorted(slices.Values(collect(p.axes[0].labels, tickY)))
	cells := filter(p.freeLabels(), func(l *label) bool {
		return l.tick.X > p.core.X && l.tick.X < p.core.Right() && near(ticks[nearest(ticks, l.tick.Y)], l.tick.Y, 2)
	})
	rows := len(clusters(cells, tickY, 4))
	return rows >= max(4, len(ticks)) && (len(cells) > samples || len(clusters(cells, func(l *label) float64 { return l.anchor.X }, 1)) <= len(cells)/rows)
}

// isRuler reports whether the axes are an editor's rulers: along the top and down the side, in one unit.
func (p *panel) isRuler() bool {
	a := p.axes[0]
	if len(p.row) < 2 || a.slope < 0 || labelsBox(p.row).Y > p.core.Y+4 || a.box.X > p.core.X+4 {
		return false
	}
	other := newAxis(asColumn(p.row))
	return other != nil && !a.log && near(other.slope, a.slope, 0.02*math.Abs(a.slope))
}

// areaOf returns the plot as far as it shows: the marks, the ticks and the span of the labels.
func (p *panel) areaOf(traces []*trace) box {
	area := extentOf(traces)
	area = area.Union(between(area.X, p.box.Y, area.X, p.box.Bottom()))
	if p.exactWidth {
		area.X, area.Width = p.box.X, p.box.Width
		if p.exactHeight {
			return p.box
		}
		return area
	}
	for _, l := range p.row {
		area = area.Union(dot(xy{X: l.tick.X, Y: area.Y}))
	}
	for _, a := range p.axes {
		area = area.Union(dot(xy{X: max(a.box.X, min(a.box.Right(), area.X)), Y: area.Y}))
	}
	return area
}

// edges returns positions that are likely to be ticks: the baseline of the bars, and long horizontal lines.
func (p *panel) edges(traces []*trace) []float64 {
	var edges []float64
	for _, m := range p.marks {
		if m.form == rule && m.box.Width > p.core.Width/2 && !m.style.dashed() {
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
func (p *panel) finish(c Chart, traces []*trace, area box) candidate {
	d := p.place(traces, p.row, &c)
	figures := p.applyCaptions(traces, &c)
	for _, r := range traces {
		series := r.measure(p.transposed)
		if c.Y2 != nil && r.axis != nil {
			series.Axis = []string{"y", "y2"}[count(r.axis != p.axes[0])]
		}
		c.Series = append(c.Series, series)
	}
	p.applyPrinted(&c, traces, figures)
	p.applyScales(&c, traces, area)
	p.annotate(&c, traces, d, area)
	for _, series := range c.Series {
		var noX, noY bool
		for i := range series.Points {
			noX, noY = noX || series.Points[i].X == nil, noY || series.Points[i].Y == nil
		}
		if noY {
			c.flag(topicAxis, "no axis to calibrate against: where y is unknown, only the position in pixels is given")
		}
		if (len(p.row) > 0 || series.Kind == Scatter) && noX {
			c.flag(topicNames, "the axis does not label every point: where x is unknown, points are still in axis order")
		}
	}
	c.Horizontal, c.area = p.transposed, p.upright(area)
	return candidate{chart: c, roles: p.roles, layout: layout{shared: p.shared, framed: p.exactWidth && p.exactHeight}}
}
