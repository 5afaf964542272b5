package chart

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/display"
)

// measuredSeries is a line through the categories a to d, 100 pixels apart, measured to within 0.5.
func measuredSeries(name string, values ...float64) Series {
	s := Series{Name: name, Kind: Line}
	for i, value := range values {
		s.Points = append(s.Points, Point{X: string(rune('a' + i)), Y: new(value), Tolerance: 0.5, Position: [2]float64{100 * float64(i), 300 - 3*value}, box: box{X: 100 * float64(i)}})
	}
	return s
}

// confirmed verifies a chart whose tooltips depend on x alone, and prints the result with ! for each confirmed point.
func confirmed(c Chart, tooltips ...string) (string, Chart) {
	r := Reading{Charts: []Chart{c}}
	r.Confirm(0, func(at display.Point) ([]string, error) {
		if index := int(at.X / 100); index < len(tooltips) {
			return strings.FieldsFunc(tooltips[index], func(r rune) bool { return r == '|' }), nil
		}
		return nil, errors.New("covered")
	})
	var text []string
	for _, s := range r.Charts[0].Series {
		text = append(text, s.Name+s.Axis+":")
		for _, p := range s.Points {
			text = append(text, fmt.Sprint(p.X, "=", *p.Y, strings.Repeat("!", count(p.Confirmed))))
		}
	}
	return strings.Join(text, " "), r.Charts[0]
}

func TestTooltipsConfirmOrCorrect(t *testing.T) {
	one := func(name string) Chart { return Chart{Series: []Series{measuredSeries(name, 10, 20, 40)}} }
	two := func() Chart {
		return Chart{Series: []Series{measuredSeries("Cost", 10, 20, 40), measuredSeries("Cost 2024", 15, 50, 60)}}
	}
	otherAxis := two()
	for i := range otherAxis.Series {
		otherAxis.Series[i].Axis = "y"
		for j := range otherAxis.Series[i].Points {
			p := &otherAxis.Series[i].Points[j]
			p.OtherY = new(*p.Y * 100)
		}
	}
	otherAxis.flag(topicAxis, "which axis?")
	percent, skipped := one("A"), one("A")
	percent.Y.Unit, skipped.Series[0].Points[1].X = "%", nil
	shares := Chart{Stacked: true, Series: []Series{measuredSeries("A", 10, 20, 40), measuredSeries("B", 90, 80, 60)}}
	floating, candles := one("A"), one("")
	floating.Series[0].Kind, candles.Series[0].Kind, floating.Series[0].Points[1].Low = Bar, Candlestick, new(5.0)
	dated := func() Chart {
		c := one("A")
		for i := range c.Series[0].Points {
			c.X.Scale, c.Series[0].Points[i].X, c.Series[0].Points[i].Inferred = Time, "2023-01-01", true
		}
		c.flag(topicDates, "guessed")
		return c
	}
	for _, c := range []struct {
		name     string
		chart    Chart
		tooltips []string
		want     string
		complete bool
	}{
		{"exact", one("A"), []string{"a|A: 10.25", "b|A: 19.9", "c|A: $40.125"}, "A: a=10.25! b=19.9! c=40.125!", true},
		{"coarser", one("A"), []string{"A: 0.01k", "A: 0.02k", "A: 0.04k"}, "A: a=10! b=20! c=40!", true},
		{"decimal comma", one("A"), []string{"A 10,25", "A 19,9", "A 40,1"}, "A: a=10.25! b=19.9! c=40.1!", true},
		{"fractions", percent, []string{"A: 0.101", "A: 0.202", "A: 0.399"}, "A: a=10.1! b=20.2! c=39.9!", true},
		{"name", one(""), []string{"Load|a 10", "Load|b 20", "Load|c 40"}, "Load: a=10! b=20! c=40!", true},
		{"amounts behind shares", shares, []string{"A: 3|B: 27", "A: 1|B: 4", "A: 2|B: 3"}, "A: a=10 b=20 c=40 B: a=90 b=80 c=60", true},
		{"a fall", floating, []string{"A: 10", "A: -20", "A: 40"}, "A: a=10! b=20! c=40!", true},
		{"a field is no name", candles, []string{"Close: 10", "Close: 20", "Close: 40"}, ": a=10! b=20! c=40!", true},
		{"stale", one("A"), []string{"a|A: 10", "b|A: 20", "b|A: 40.2"}, "A: a=10! b=20! c=40", true},
		{"covered", one("A"), []string{"A: 10.1"}, "A: a=10.1! b=20 c=40", true},
		{"none", one("A"), []string{"", "", ""}, "A: a=10 b=20 c=40", true},
		{"contradicted", one("A"), []string{"A: 7", "A: 90", "A: 3"}, "A: a=10 b=20 c=40", false},
		{"category", skipped, []string{"a|A: 10", "Week 2|A: 20", "c|A: 40"}, "A: a=10! Week 2=20! c=40!", true},
		{"dates", dated(), []string{"2023-01-02|A: 10", "(Jan 9, 2023, 20) A", "13/01/2023|A: 40"}, "A: 2023-01-02=10! 2023-01-09=20! 2023-01-13=40!", true},
		{"ambiguous date", dated(), []string{"2023-01-02|A: 10", "01/09/2023|A: 20", "2023-01-13|A: 40"}, "A: 2023-01-02=10! 2023-01-01=20! 2023-01-13=40!", false},
		{"swapped names", two(), []string{"Cost 2024: 10|Cost: 15", "Cost 2024: 20|Cost: 50", "Cost 2024: 40|Cost: 60"},
			"Cost 2024: a=10! b=20! c=40! Cost: a=15! b=50! c=60!", true},
		{"stacked", two(), []string{"Cost: 10|Cost 2024: 5", "Cost: 20|Cost 2024: 30", "Cost: 40|Cost 2024: 20"},
			"Cost: a=10! b=20! c=40! Cost 2024: a=5! b=30! c=20!", true},
		{"other axis", otherAxis, []string{"Cost: 10|Cost 2024: 1,510", "Cost: 20|Cost 2024: 4,990", "Cost: 40|Cost 2024: 6,000"},
			"Costy: a=10! b=20! c=40! Cost 2024y2: a=1510! b=4990! c=6000!", true},
		{"unseen axis", two(), []string{"Cost: 10|Cost 2024: 0.015 MB", "Cost: 20|Cost 2024: 0.050 MB", "Cost: 40|Cost 2024: 0.060 MB"},
			"Cost: a=10! b=20! c=40! Cost 2024y2: a=0.015! b=0.05! c=0.06!", true},
	} {
		if got, after := confirmed(c.chart, c.tooltips...); got != c.want || after.Complete != c.complete {
			t.Errorf("%s: got %s, complete %v, notes %q; want %s", c.name, got, after.Complete, after.Notes, c.want)
		}
	}
}
