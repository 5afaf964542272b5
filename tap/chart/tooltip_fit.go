package chart

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// An explanation is one way in which the measurements of a series may relate to the figures in its tooltips.
type explanation struct {
	// label is the words at those figures.
	label string
	// value is what it makes of a point. Changes is set if that is not the point's Y.
	value   func(point int) (value, tolerance float64, ok bool)
	changes bool
	// factor turns a figure into the axis's unit, as 100 does for "0.4" on an axis in percent.
	factor float64
	// correct says in the chart what was wrong.
	correct func(*Chart, *Series)
}

// nearest returns the figure that is closest to a value, if one that passes the test agrees with it.
func (t tooltip) nearest(value, tolerance float64, test func(figure) bool) (best number, found bool) {
	for _, f := range t.figures {
		if (test == nil || test(f)) && near(f.value, value, tolerance+f.grain/2) && (!found || math.Abs(f.value-value) < math.Abs(best.value-value)) {
			best, found = f.number, true
		}
	}
	return best, found
}

// sole returns the one figure that a tooltip gives for a name, or its only figure if it has no name of a series.
func (t tooltip) sole(name string) *figure {
	all := filter(t.figures, func(f figure) bool { return !f.second })
	if named := filter(all, func(f figure) bool { return f.label == name }); len(named) == 1 {
		return &named[0]
	}
	if len(all) == 1 && name == "" {
		return &all[0]
	}
	return nil
}

// match returns the figure of a tooltip that bears the explanation out, in the axis's unit.
func (e explanation) match(t tooltip) (number, bool) {
	value, tolerance, ok := e.value(t.point)
	n, found := t.nearest(value/e.factor, tolerance/e.factor, func(f figure) bool { return f.label == e.label })
	return number{value: tidy(n.value * e.factor), grain: n.grain * e.factor, unit: n.unit}, ok && found
}

// support counts the tooltips that bear an explanation out, and returns 0 unless most that have its label do.
func (e explanation) support(tooltips []tooltip) int {
	labelled := filter(tooltips, func(t tooltip) bool { return slices.Contains(t.labels(), e.label) })
	agreeing := filter(labelled, func(t tooltip) bool { _, agrees := e.match(t); return agrees })
	if len(agreeing) < min(2+count(e.changes), len(tooltips)) || 10*len(agreeing) < 7*len(labelled) {
		return 0
	}
	return len(agreeing)
}

// explain returns the explanation that most tooltips bear out. Of equals it takes the one that changes least.
func (c *Chart) explain(index int, tooltips []tooltip, measured []Series) (best explanation, found bool) {
	s, points := &c.Series[index], measured[index].Points
	var labels []string
	for _, t := range tooltips {
		labels = append(labels, t.labels()...)
	}
	slices.Sort(labels)
	labels = slices.Compact(labels)
	most := 0
	try := func(labels []string, ways ...explanation) {
		for _, e := range ways {
			for _, e.label = range labels {
				if support := e.support(tooltips); support > most {
					best, most = e, support
				}
			}
		}
	}
	ways := append(c.sameAxis(points), c.otherReadings(index, measured)...)
	if s.Name == "" || !slices.Contains(labels, s.Name) {
		try(labels, ways...)
	} else if try([]string{s.Name}, ways...); most == 0 {
		try(filter(labels, func(label string) bool { return label != "" && hasName(measured, label) }), ways[0])
	}
	if most > 0 {
		return best, true
	}
	if s.Kind == Pie || s.Kind == Doughnut {
		return amountsOf(points, tooltips)
	}
	return c.calibrate(s, points, tooltips)
}

// sameAxis explains the figures as the values that were measured, perhaps in a unit that differs by a power of ten.
func (c *Chart) sameAxis(points []Point) (ways []explanation) {
	for _, factor := range []float64{1, 100, 1e-3, 1e-6, 1e-9} {
		if factor == 100 && c.Y.Unit != "%" || factor < 1 && c.Y.Title == "" {
			continue
		}
		ways = append(ways, explanation{factor: factor, correct: func(*Chart, *Series) {}, value: func(i int) (float64, float64, bool) {
			return valueOf(points[i].Y), points[i].Tolerance, points[i].Y != nil
		}})
	}
	return ways
}

func valueOf(field *float64) float64 {
	if field == nil {
		return 0
	}
	return *field
}

// otherReadings are that a series is on the other axis, or that it rests on the series before or after it.
func (c *Chart) otherReadings(index int, measured []Series) []explanation {
	points := measured[index].Points
	ways := []explanation{{factor: 1, changes: true,
		value: func(i int) (float64, float64, bool) {
			return valueOf(points[i].OtherY), otherTolerance(points, i), points[i].OtherY != nil
		},
		correct: func(c *Chart, s *Series) {
			s.Axis = map[string]string{"y": "y2", "y2": "y"}[s.Axis]
			c.note(fmt.Sprintf("corrected by tooltip: %s is on the axis %s", s.title(), s.Axis))
		},
	}}
	for _, step := range []int{-1, 1} {
		ways = append(ways, explanation{factor: 1, changes: true,
			value: func(i int) (float64, float64, bool) { return c.ownPart(measured, index, step, i) },
			correct: func(c *Chart, s *Series) {
				c.Stacked = true
				c.note(fmt.Sprintf("corrected by tooltip: %s is stacked on another series", s.title()))
			},
		})
	}
	return ways
}

// otherTolerance scales a point's tolerance to the other axis.
func otherTolerance(points []Point, index int) float64 {
	own, other := collect(points, func(p Point) float64 { return valueOf(p.Y) }), collect(points, func(p Point) float64 { return valueOf(p.OtherY) })
	if spread(own) > 4*points[index].Tolerance {
		return 1.5 * points[index].Tolerance * spread(other) / spread(own)
	}
	return 1.5 * points[index].Tolerance * math.Abs(other[index]) / max(math.Abs(own[index]), points[index].Tolerance)
}

// ownPart takes from a running total that of the nearest series in one direction which lies on the same side of zero.
func (c *Chart) ownPart(measured []Series, series, step, index int) (value, tolerance float64, ok bool) {
	p, along := measured[series].Points[index], count(c.Horizontal)
	for other := series + step; other >= 0 && other < len(measured) && p.Y != nil; other += step {
		for _, under := range measured[other].Points {
			if near(under.Position[along], p.Position[along], 1) && valueOf(under.Y)**p.Y > 0 {
				return *p.Y - *under.Y, p.Tolerance + under.Tolerance, true
			}
		}
	}
	return valueOf(p.Y), p.Tolerance, p.Y != nil
}

// calibrate finds the scale of a series from its tooltips alone, where the axis that it was measured on is not its own.
func (c *Chart) calibrate(s *Series, points []Point, tooltips []tooltip) (explanation, bool) {
	place := func(i int) (at, tolerance float64) {
		if points[i].Y == nil {
			return points[i].Position[1-count(c.Horizontal)], 1
		}
		return *points[i].Y, points[i].Tolerance
	}
	var places, values []float64
	var last figure
	for _, t := range tooltips {
		if f := t.sole(s.Name); f != nil && t.sharp {
			at, _ := place(t.point)
			places, values, last = append(places, at), append(values, f.value), *f
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(values)))) < 3 || s.Kind == Candlestick || s.Kind == BoxPlot || s.Kind == Heatmap {
		return explanation{}, false
	}
	offset, slope := stat.LinearRegression(places, values, nil, false)
	e := explanation{label: last.label, factor: 1, changes: true,
		value: func(i int) (float64, float64, bool) {
			at, tolerance := place(i)
			reach := max(1, 2*math.Abs(at-stat.Mean(places, nil))/spread(places))
			return offset + slope*at, (1 + reach) * math.Abs(slope) * tolerance, true
		},
		correct: func(c *Chart, s *Series) {
			own := Axis{Scale: Linear, Unit: last.unit}
			if len(c.Series) == 1 || c.Y.Scale == None {
				c.Y.Scale, c.Y.Unit = own.Scale, own.Unit
			} else if s.Axis = "y2"; c.Y2 == nil {
				c.Y2 = &own
			}
			c.note(fmt.Sprintf("corrected by tooltip: %s has a scale of its own", s.title()))
		},
	}
	_, tolerance := place(tooltips[0].point)
	return e, spread(places) > 10*tolerance && e.support(tooltips) >= len(places)
}

// amountsOf explains the figures of a pie as the amounts whose shares its slices show.
func amountsOf(points []Point, tooltips []tooltip) (explanation, bool) {
	amounts, label := make([]float64, len(points)), ""
	for _, t := range tooltips {
		if at := slices.IndexFunc(t.figures, func(f figure) bool { return f.unit != "%" }); at >= 0 {
			amounts[t.point], label = t.figures[at].value, t.figures[at].label
		}
	}
	total := floats.Sum(amounts)
	e := explanation{label: label, factor: 1, changes: true,
		value: func(i int) (float64, float64, bool) {
			return valueOf(points[i].Share) * total / 100, points[i].Tolerance * total / 100, points[i].Share != nil
		},
		correct: func(c *Chart, _ *Series) { c.Y = Axis{Scale: Linear} },
	}
	return e, len(tooltips) == len(points) && total > 0 && e.support(tooltips) == len(points)
}
