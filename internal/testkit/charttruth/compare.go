package charttruth

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/underpaint/underpaint/tap/chart"
)

// readAs lists the kinds of series that a kind of mark may be a part of.
var readAs = map[string][]string{
	"bar":   {chart.Bar, chart.Candlestick, chart.BoxPlot},
	"line":  {chart.Line, chart.Area, chart.Radar},
	"area":  {chart.Area, chart.Range},
	"point": {chart.Scatter, chart.Line, chart.Area, chart.BoxPlot},
	"rule":  {chart.Range, chart.Candlestick, chart.BoxPlot, chart.Scatter, chart.Bar, chart.Line},
	"cell":  {chart.Heatmap},
	"slice": {chart.Pie, chart.Doughnut},
}

// compare says how a point differs from a datum, or nothing if it is that datum.
func (page Page) compare(d Datum, r read) string {
	p, along, up := r.point, d.H, d.V
	if r.chart.Horizontal {
		along, up = up, along
	}
	inRows := d.Kind == "cell" || (d.Size != nil && up != nil && up.Category && p.Size == nil)
	switch {
	case !slices.Contains(readAs[d.Kind], r.series.Kind):
		return "read as " + r.series.Kind
	case slices.ContainsFunc(d.Panel, func(header string) bool { return !strings.Contains(r.chart.Panel, header) && p.X != header }):
		return fmt.Sprintf("the panel is %q, want %q", r.chart.Panel, d.Panel)
	case d.Kind == "slice":
		return page.compareSlice(d, p)
	case !along.isX(p.X, p.XTolerance) && !(along.Hidden && slices.ContainsFunc(d.Panel, func(header string) bool { return p.X == header })):
		return fmt.Sprintf("x is %v ±%g, want %v", p.X, p.XTolerance, along)
	case inRows && !up.isX(numberOr(r.series.Name), up.Span*closeEnough):
		return fmt.Sprintf("the row is %q, want %v", r.series.Name, up)
	case inRows:
		return cmp.Or(d.Color, d.Size).differs("the value", p.Y, p.Tolerance)
	case !sameText(r.series.Name, d.Series) && (d.Series != "" || !slices.Contains(page.Words, r.series.Name)):
		return fmt.Sprintf("the series is %q", r.series.Name)
	case up == nil:
		return "it has no value"
	}
	return cmp.Or(up.differsFromPoint(r), d.Size.differs("the size", p.Size, p.SizeTolerance), d.Color.differs("the colour", p.ColorValue, p.ColorTolerance))
}

func (page Page) compareSlice(d Datum, p *chart.Point) string {
	if name, _ := p.X.(string); !sameText(name, d.Series) && (d.Series != "" || !slices.Contains(page.Words, name)) {
		return fmt.Sprintf("the slice is %v", p.X)
	}
	return d.V.differs("the share", p.Share, max(p.Tolerance, 0.01))
}

func (c *Coordinate) String() string {
	if c.To != nil {
		return fmt.Sprintf("%g..%g %s", c.From, *c.To, c.Text)
	}
	if c.Category {
		return strconv.Quote(c.Text)
	}
	return fmt.Sprint(c.From)
}

// sameText allows for a label that its library cut short.
func sameText(got, want string) bool {
	start, cut := strings.CutSuffix(strings.Replace(got, "...", "…", 1), "…")
	return got == want || (cut && strings.HasPrefix(want, start))
}

func numberOr(text string) any {
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return number
	}
	return text
}

// is reports whether a value is within its stated tolerance of the truth, and close enough for the axis.
func (c *Coordinate) is(got *float64, tolerance, want float64) bool {
	if got == nil {
		return false
	}
	value := *got
	if c.Time {
		value, tolerance = fromYears(value), tolerance*year
	}
	off := math.Abs(value - want)
	if c.Log {
		return off <= tolerance*(1+1e-9) && math.Abs(math.Log10(value/want)) <= closeEnough*c.Span
	}
	return off <= tolerance*(1+1e-9)+1e-12*c.Span && off <= closeEnough*c.Span
}

func (c *Coordinate) differs(what string, got *float64, tolerance float64) string {
	switch {
	case c == nil || c.is(got, tolerance, c.From):
		return ""
	case got == nil:
		return fmt.Sprintf("%s is missing, want %v", what, c)
	}
	return fmt.Sprintf("%s is %g ±%g, want %v (%.2f%% of the axis)", what, *got, tolerance, c, 100*math.Abs(*got-c.From)/c.Span)
}

// differsFromPoint compares a value with Y, and a range with each pair of ends that a point has.
func (c *Coordinate) differsFromPoint(r read) string {
	p := r.point
	if c.Category {
		if number, ok := numberOr(c.Text).(float64); ok && p.Y != nil && math.Abs(*p.Y-number) <= p.Tolerance {
			return ""
		}
		return fmt.Sprintf("the category %v is read as a value", c)
	}
	if c.To == nil {
		return c.differs("y", p.Y, p.Tolerance)
	}
	low, high := min(c.From, *c.To), max(c.From, *c.To)
	for _, ends := range [][2]*float64{{p.Low, p.High}, {p.ErrorLow, p.ErrorHigh}, {p.Q1, p.Q3}, {p.Low, p.Q1}, {p.Q3, p.High}} {
		if c.is(ends[0], p.Tolerance, low) && c.is(ends[1], p.Tolerance, high) {
			return ""
		}
	}
	// A range that begins at zero, or on another, is its length.
	based := p.Low == nil && (r.chart.Stacked || low*high == 0)
	if (c.is(p.Open, p.Tolerance, c.From) && c.is(p.Y, p.Tolerance, *c.To)) || (based && c.is(p.Y, p.Tolerance, math.Copysign(high-low, low+high))) {
		return ""
	}
	return fmt.Sprintf("no range is %v", c)
}

// isX compares a point's x. A category that is not drawn may be unknown, but not wrong. A bin is any x inside it.
func (c *Coordinate) isX(x any, tolerance float64) bool {
	if c == nil {
		return true
	}
	switch x := x.(type) {
	case float64:
		if c.Category && !c.Time {
			number, ok := numberOr(strings.ReplaceAll(c.Text, "−", "-")).(float64)
			return ok && math.Abs(x-number) <= tolerance
		}
		if c.To != nil {
			if c.Time {
				x = fromYears(x)
			}
			return x >= min(c.From, *c.To) && x <= max(c.From, *c.To)
		}
		return c.is(&x, tolerance, c.From)
	case string:
		if number, ok := numberOr(x).(float64); ok && !c.Category && c.isX(number, 0) {
			return true
		}
		return sameText(x, c.Text) || (c.Time && c.isDate(x, tolerance))
	}
	return c.Hidden
}

// year is in milliseconds.
const year = 365.25 * 864e5

func fromYears(years float64) float64 {
	whole := math.Floor(years)
	return float64(time.Date(int(whole), 1, 1, 0, 0, 0, 0, time.UTC).UnixMilli()) + (years-whole)*year
}

// isDate compares a date as far as it is written. One that differs has to be within its tolerance, and close enough for the axis.
func (c *Coordinate) isDate(text string, seconds float64) bool {
	want := time.UnixMilli(int64(c.From)).UTC()
	if c.To != nil {
		want = time.UnixMilli(int64(c.From+*c.To) / 2).UTC()
	}
	for _, date := range []string{"2006-01-02", "2006-01", "--01-02", "--01", "---02", "", "Jan", "January", "Mon", "2006"} {
		for _, clock := range []string{"", "T15:04", "T15:04:05"} {
			layout := strings.TrimPrefix(date+clock, "T")
			got, err := time.Parse(layout, text)
			if err != nil {
				continue
			}
			written, _ := time.Parse(layout, want.Format(layout))
			off := math.Abs(float64(got.Sub(written).Milliseconds()))
			if c.To != nil {
				return off <= math.Abs(*c.To-c.From)/2
			}
			return off <= 1000*seconds && (c.Category || off <= closeEnough*c.Span)
		}
	}
	return false
}

func (d Datum) isAnnotation(a chart.Annotation) bool {
	if d.Box != nil && !touches(*d.Box, a.Box) {
		return false
	}
	at := cmp.Or(d.H, d.V)
	is := func(got any, want float64) bool {
		end := *at
		end.From, end.To = want, nil
		return end.isX(got, a.Tolerance)
	}
	if at.To == nil {
		return is(a.From, at.From)
	}
	return is(a.From, min(at.From, *at.To)) && is(a.To, max(at.From, *at.To)) && (d.Series == "" || a.Text == d.Series)
}
