package chart

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// longestName is how many characters of a page's text are shown to people and agents. JSON and CSV hold all of it.
const longestName = 60

// heading says in one line what a chart is.
func (c *Chart) heading() string {
	words := []string{c.Ref}
	if c.Horizontal {
		words = append(words, "horizontal")
	}
	if c.Stacked {
		words = append(words, "stacked")
	}
	kinds := collect(groupBy(c.Series, func(s Series) string { return s.Kind }), func(same []Series) string { return same[0].Kind })
	words = append(words, strings.Join(kinds, "+"), "chart")
	if c.Title != "" {
		words = append(words, safetext.Quote(c.Title, longestName))
	}
	if c.Panel != "" {
		words = append(words, "panel", safetext.Quote(c.Panel, longestName))
	}
	if len(c.issues) > 0 {
		words = append(words, "(incomplete)")
	}
	heading := strings.TrimSpace(strings.Join(words, " ")) + c.X.summary("x") + c.Y.summary("y")
	if c.Y2 != nil {
		heading += c.Y2.summary("y2")
	}
	if c.Size != nil {
		heading += c.Size.summary("size")
	}
	if c.Color != nil {
		heading += c.Color.summary("colour")
	}
	return heading
}

func (a Axis) summary(name string) string {
	var words []string
	if a.Title != "" {
		words = append(words, safetext.Quote(a.Title, longestName))
	}
	switch {
	case a.Scale == Share:
		words = append(words, "is % of the whole")
	case a.Unit != "":
		words = append(words, "in "+safetext.Quote(a.Unit, longestName))
	}
	if a.Scale == Log {
		words = append(words, "(log)")
	}
	if len(words) == 0 {
		return ""
	}
	return "; " + name + " " + strings.Join(words, " ")
}

// caption names a series and gives its tolerance: the widest of its points, or a percentage where that is tighter.
func (s *Series) caption(only bool) string {
	var words []string
	switch {
	case s.Name != "":
		words = append(words, safetext.Quote(s.Name, longestName))
	case only:
		words = append(words, "y")
	default:
		words = append(words, s.Color)
	}
	if s.Axis == "y2" {
		words = append(words, "on y2")
	}
	switch s.Kind {
	case Candlestick:
		words = append(words, "open/high/low/close")
	case BoxPlot:
		words = append(words, "low/q1/median/q3/high")
	}
	return strings.Join(append(words, s.accuracy()), " ")
}

func (s *Series) accuracy() string {
	valued := filter(s.Points, func(p Point) bool { return p.Y != nil })
	if len(valued) == 0 {
		return "(pixels)"
	}
	if !slices.ContainsFunc(valued, func(p Point) bool { return !p.Printed }) {
		return "as printed"
	}
	tolerances := collect(valued, func(p Point) float64 { return p.Tolerance })
	relative := slices.Max(collect(valued, func(p Point) float64 { return 100 * p.Tolerance / math.Abs(*p.Y) }))
	if slices.Max(tolerances) > 4*slices.Min(tolerances) && relative < 25 {
		_, relative = rounded(0, relative)
		return "±" + decimal(relative) + "% of each"
	}
	return "±" + decimal(slices.Max(tolerances))
}

// place writes the x of a point. A tilde marks one that was inferred, or a date that may be a day off.
func (c *Chart) place(p Point, quoted bool) string {
	switch x := p.X.(type) {
	case float64:
		return decimal(x)
	case string:
		mark := ""
		if p.guessed() {
			mark = "~"
		}
		if quoted && c.X.Scale != Time {
			return mark + safetext.Quote(x, longestName)
		}
		return mark + safetext.Cut(safetext.Line(x), longestName)
	}
	if p.Color != "" && c.Y.Scale == Share {
		return p.Color
	}
	return "?"
}

// guessed reports whether the chart does not fix a point's category, or its date to the day.
func (p *Point) guessed() bool {
	_, text := p.X.(string)
	return p.Inferred || (text && p.XTolerance >= day.Seconds())
}

func (p *Point) xText() string { return valueText(p.X) }

// valueText writes a number, a category or a date.
func valueText(value any) string {
	if number, ok := value.(float64); ok {
		return decimal(number)
	}
	text, _ := value.(string)
	return text
}

// amount writes the value of a point, and whatever else its mark shows.
func (p *Point) amount() string {
	text := p.value()
	if p.ErrorLow != nil {
		text += " [" + decimal(*p.ErrorLow) + ".." + decimal(*p.ErrorHigh) + "]"
	}
	if p.Size != nil {
		text += " size " + decimal(*p.Size)
	} else if p.Radius > 0 {
		text += " radius " + decimal(p.Radius) + "px"
	}
	if p.ColorValue != nil {
		text += " colour " + decimal(*p.ColorValue)
	}
	if p.Label != "" {
		text += " " + safetext.Quote(p.Label, longestName)
	}
	return text
}

// value writes the value of a point, or its position if it has none.
func (p *Point) value() string {
	joined := func(separator string, values ...*float64) string {
		return strings.Join(collect(values, func(value *float64) string { return decimal(*value) }), separator)
	}
	switch {
	case p.Y == nil:
		return fmt.Sprintf("@%g,%g", p.Position[0], p.Position[1])
	case p.Open != nil:
		return joined("/", p.Open, p.High, p.Low, p.Y)
	case p.Q1 != nil:
		return joined("/", p.Low, p.Q1, p.Y, p.Q3, p.High)
	case p.Low != nil:
		return joined("..", p.Low, p.High)
	case p.OtherY != nil:
		return decimal(*p.Y) + " (or " + decimal(*p.OtherY) + ")"
	}
	return decimal(*p.Y)
}

// mostRemarks is how many annotations, and how many unread parts, are written under a chart. JSON holds them all.
const mostRemarks = 8

// remarks returns the lines under a chart's data: its annotations, its notes and what is unread.
func (c *Chart) remarks() []string {
	some := func(prefix string, lines []string) []string {
		if more := len(lines) - mostRemarks; more > 0 {
			lines = append(lines[:mostRemarks], fmt.Sprintf("and %d more", more))
		}
		return collect(lines, func(line string) string { return prefix + line })
	}
	notes := filter(c.Notes, func(note string) bool {
		return !slices.ContainsFunc(c.issues, func(i issue) bool { return i.reason == note })
	})
	unread := collect(c.issues, func(i issue) string {
		if i.box == (box{}) {
			return i.reason
		}
		return Unread{c.Ref, i.reason, wholePixels(i.box)}.String()
	})
	return slices.Concat(some("annotation: ", collect(c.Annotations, Annotation.summary)), some("note: ", notes), some("incomplete: ", unread))
}

func (a Annotation) summary() string {
	place := func(value any) string {
		if text, ok := value.(string); ok {
			return safetext.Quote(text, longestName)
		}
		return valueText(value)
	}
	text := a.Kind
	if a.Text != "" {
		text += " " + safetext.Quote(a.Text, longestName)
	}
	if a.From != nil {
		text += " at " + a.Axis + " " + place(a.From)
	}
	if a.From != nil && a.To != nil {
		text += ".." + place(a.To)
	}
	return text
}

func decimal(value float64) string {
	if size := math.Abs(value); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// aligned reports whether all series list the same x values, so that one column can serve them.
func (c *Chart) aligned() bool {
	return !slices.ContainsFunc(c.Series, func(s Series) bool {
		return !slices.EqualFunc(s.Points, c.Series[0].Points, func(a, b Point) bool { return a.X == b.X })
	})
}
