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
	heading := strings.TrimSpace(strings.Join(words, " ")) + c.X.summary("x") + c.Y.summary("y")
	if c.Y2 != nil {
		heading += c.Y2.summary("y2")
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
	if s.Kind == Candlestick {
		words = append(words, "open/high/low/close")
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
		if p.Inferred || p.XTolerance >= day.Seconds() {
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

// amount writes the value of a point, or its position if it has none.
func (p *Point) amount() string {
	switch {
	case p.Y == nil:
		return fmt.Sprintf("@%g,%g", p.Position[0], p.Position[1])
	case p.Open != nil:
		return strings.Join([]string{decimal(*p.Open), decimal(*p.High), decimal(*p.Low), decimal(*p.Y)}, "/")
	case p.Low != nil:
		return decimal(*p.Low) + ".." + decimal(*p.High)
	case p.OtherY != nil:
		return decimal(*p.Y) + " (or " + decimal(*p.OtherY) + ")"
	}
	return decimal(*p.Y)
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
