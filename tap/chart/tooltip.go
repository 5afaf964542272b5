package chart

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	// mostHovers is how many marks of one chart are hovered over, and mostSilent how many may show nothing before any shows something.
	mostHovers, mostSilent = 400, 4
	// leastApart is how many pixels apart two points have to be for the pointer to tell them apart. Of those nearer, mostCrowded are tried.
	leastApart, mostCrowded = 3, 8
)

// Doubt makes a reading incomplete for a reason that lies outside its drawings.
//
// Deprecated: internal plumbing. Use Session.ReadCharts.
func (r *Reading) Doubt(reason string) {
	r.canvases = append(r.canvases, Unread{Reason: reason})
	r.tally()
}

// Confirm checks one chart against its tooltips. Hover returns the lines of text that show with the pointer
// at a place on the chart's canvas; an error from it ends the hovering.
//
// Deprecated: internal plumbing. Use ChartOptions.Verify.
func (r *Reading) Confirm(index int, hover func(at display.Point) ([]string, error)) {
	c := &r.Charts[index]
	defer r.tally()
	tooltips, err := c.gatherTooltips(hover)
	if err != nil {
		c.note("not every mark was verified: " + safetext.Line(err.Error()))
	}
	if len(slices.Concat(tooltips...)) == 0 {
		if err == nil {
			c.note("not verified: no tooltip showed")
		}
		return
	}
	measured := collect(c.Series, func(s Series) Series {
		s.Points = slices.Clone(s.Points)
		return s
	})
	settled := true
	for i := range c.Series {
		settled = c.confirmSeries(i, tooltips[i], measured) && settled
	}
	if settled {
		c.resolve(topicAxis)
		c.resolve(topicStacking)
	}
	if !c.anyPoint(func(p Point) bool { return p.Inferred }) {
		c.resolve(topicDates)
	}
	unnamed := len(c.Series) > 1 && hasName(c.Series, "")
	if settled && !unnamed && !c.anyPoint(func(p Point) bool { return p.X == nil || p.Inferred }) {
		c.resolve(topicNames)
	}
}

func (c *Chart) anyPoint(test func(Point) bool) bool {
	return slices.ContainsFunc(c.Series, func(s Series) bool { return slices.ContainsFunc(s.Points, test) })
}

// gatherTooltips hovers over the marks, and returns the tooltips of each series.
func (c *Chart) gatherTooltips(hover func(display.Point) ([]string, error)) ([][]tooltip, error) {
	marks := c.Marks()
	var categories []string
	for _, m := range marks {
		if text, ok := c.Series[m.Series].Points[m.Point].X.(string); ok && !isNumber(text) && !slices.Contains(categories, text) {
			categories = append(categories, text)
		}
	}
	// In this order the marks are spread over every series wherever the hovering ends.
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(bits.Reverse(uint(a.Point)), bits.Reverse(uint(b.Point))) })
	tooltips, crowded := make([][]tooltip, len(c.Series)), make([]int, len(c.Series))
	byCategory := map[any][]string{}
	hovers, shown := 0, 0
	for _, m := range marks {
		s := &c.Series[m.Series]
		point := &s.Points[m.Point]
		if hovers == mostHovers || hovers == mostSilent && shown == 0 {
			break
		}
		sharp := c.standsApart(s, m.Point)
		if crowded[m.Series] += count(!sharp); !sharp && crowded[m.Series] > mostCrowded {
			continue
		}
		// One tooltip often lists every series at its x.
		t := c.readTooltip(byCategory[point.X], point, categories)
		if s.Name == "" || !slices.ContainsFunc(t.figures, func(f figure) bool { return f.label == s.Name }) || s.Kind == Scatter || len(t.labels()) < 2 {
			lines, err := hover(c.inward(m.At))
			if err != nil {
				return tooltips, err
			}
			if hovers, shown = hovers+1, shown+count(len(lines) > 0); point.X != nil {
				byCategory[point.X] = lines
			}
			t = c.readTooltip(lines, point, categories)
		}
		// The y of a floating bar is its length, which a waterfall's tooltip gives with a sign.
		if s.Kind == Bar && point.Low != nil && !slices.ContainsFunc(t.figures, func(f figure) bool { return near(f.value, *point.Low, point.Tolerance) && f.value < 0 }) {
			for i := range t.figures {
				t.figures[i].value = math.Abs(t.figures[i].value)
			}
		}
		if t.point, t.sharp = m.Point, sharp; len(t.figures) > 0 && !t.elsewhere {
			tooltips[m.Series] = append(tooltips[m.Series], t)
		}
	}
	return tooltips, nil
}

// inward moves a point on the edge of the plot into it, where a pointer on whole pixels is sure to count.
func (c *Chart) inward(at xy) xy {
	if inner := grown(c.area, -1.2, -1.2); inner.Width > 0 && inner.Height > 0 && encloses(c.area, dot(at), 1) {
		return xy{X: min(max(at.X, inner.X), inner.Right()), Y: min(max(at.Y, inner.Y), inner.Bottom())}
	}
	return at
}

func (t tooltip) labels() []string {
	return slices.Compact(collect(t.figures, func(f figure) string { return f.label }))
}

// standsApart reports whether the pointer can single out a point of a series.
func (c *Chart) standsApart(s *Series, index int) bool {
	at := s.Points[index].Position
	for i, other := range s.Points {
		apart := math.Hypot(other.Position[0]-at[0], other.Position[1]-at[1])
		if along := count(c.Horizontal); s.Kind == Line || s.Kind == Area || s.Kind == Bar {
			apart = math.Abs(other.Position[along] - at[along])
		}
		if i != index && apart < leastApart {
			return false
		}
	}
	return true
}

// confirmSeries confirms or corrects a series, and reports whether its tooltips settled how it is to be read.
func (c *Chart) confirmSeries(index int, tooltips []tooltip, measured []Series) bool {
	s := &c.Series[index]
	found, ok := c.explain(index, tooltips, measured)
	if !ok {
		if len(filter(tooltips, func(t tooltip) bool { return t.sharp && t.sole(s.Name) != nil })) >= min(2, len(s.Points)) && !c.stacksShares() {
			c.flag(topicDrawing, fmt.Sprintf("the tooltips of %s give other values than were measured", s.title()))
		} else {
			c.note(fmt.Sprintf("not verified: no tooltip gives the values of %s", s.title()))
		}
		return false
	}
	found.correct(c, s)
	c.rename(s, found.label, measured)
	for i := range s.Points {
		s.Points[i].OtherY = nil
		if value, tolerance, ok := found.value(i); ok && found.changes {
			value, tolerance = rounded(value, tolerance)
			s.Points[i].Y, s.Points[i].Tolerance, s.Points[i].Printed = &value, tolerance, false
		}
	}
	for _, t := range tooltips {
		if n, agrees := found.match(t); agrees && t.sharp {
			c.confirmPoint(&s.Points[t.point], n, t)
		} else if t.sharp && t.sole(s.Name) != nil && s.Kind != Scatter {
			c.report(issue{topicDrawing, fmt.Sprintf("a tooltip of %s gives another value than was measured", s.title()), s.Points[t.point].box})
		}
	}
	return true
}

// stacksShares reports whether every stack makes 100. Its tooltips may then give the amounts behind the shares.
func (c *Chart) stacksShares() bool {
	points := slices.Concat(collect(c.Series, func(s Series) []Point { return s.Points })...)
	return c.Stacked && every(groupBy(points, func(p Point) any { return p.X }), func(stack []Point) bool {
		return near(floats.Sum(collect(stack, func(p Point) float64 { return valueOf(p.Y) })), 100, 2)
	})
}

func (s *Series) title() string {
	if s.Name == "" {
		return "the series in " + s.Color
	}
	return safetext.Quote(s.Name, longestName)
}

// rename names a series by the words at its values, unless they are only the name of a field.
func (c *Chart) rename(s *Series, label string, measured []Series) {
	switch {
	case label == "" || label == s.Name || slices.Contains([]string{Pie, Doughnut, Candlestick, BoxPlot, Range}, s.Kind):
	case s.Name == "" && !hasName(c.Series, label) && label != c.Y.Title && label != c.X.Title:
		s.Name = label
	case s.Name != "" && hasName(measured, label):
		c.note(fmt.Sprintf("corrected by tooltip: the series that was taken for %s is %s", s.title(), safetext.Quote(label, longestName)))
		s.Name = label
	}
}

func hasName(series []Series, name string) bool {
	return slices.ContainsFunc(series, func(s Series) bool { return s.Name == name })
}

// confirmPoint takes from a tooltip what it says more exactly than the drawing.
func (c *Chart) confirmPoint(p *Point, n number, t tooltip) {
	p.Confirmed = true
	// The tolerance also covers the other values of a candle or a box, so all have to be found.
	exact, grain := map[*float64]float64{p.Y: n.value}, n.grain
	for _, field := range []*float64{p.Open, p.High, p.Low, p.Q1, p.Q3, p.ErrorLow, p.ErrorHigh} {
		if field != nil {
			other, found := t.nearest(*field, p.Tolerance, nil)
			exact[field], grain = other.value, max(grain, other.grain)
			if !found {
				grain = math.Inf(1)
			}
		}
	}
	if grain/2 <= p.Tolerance {
		for field, value := range exact {
			*field = value
		}
		p.Tolerance = tidy(grain / 2)
	} else if len(exact) == 1 && near(*p.Y, n.value, p.Tolerance) {
		*p.Y, p.Tolerance = n.value, min(tidy(p.Tolerance+math.Abs(*p.Y-n.value)), grain/2)
	}
	c.confirmX(p, t)
}

func (c *Chart) confirmX(p *Point, t tooltip) {
	x, numeric := p.X.(float64)
	switch {
	case numeric:
		others := func(f figure) bool { return f.value != *p.Y }
		if n, found := t.nearest(x, p.XTolerance, others); found && n.grain/2 <= p.XTolerance {
			p.X, p.XTolerance = n.value, tidy(n.grain/2)
		} else if found && near(x, n.value, p.XTolerance) {
			p.X, p.XTolerance = n.value, tidy(p.XTolerance+math.Abs(x-n.value))
		}
	case c.X.Scale == Time:
		if t.date == nil {
			return
		}
		// A tooltip that gives only the day says less than a time that was measured more closely.
		if text, ok := t.date.iso(); ok && (t.date.timed || p.Inferred || p.XTolerance > 0 && (t.date.day > 0 || len(fmt.Sprint(p.X)) <= len(text))) {
			if t.date.year > 0 || p.X == nil || fmt.Sprint(p.X)[0] == '-' {
				p.X, p.XTolerance, p.Inferred = text, 0, false
			}
		}
	case (p.X == nil || p.Inferred) && len(t.headings) == 1:
		p.X, p.Inferred = t.headings[0], false
	}
}
