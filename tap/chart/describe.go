package chart

import (
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Describe returns the chart as a few lines for an agent, in which all of the page's text is quoted.
// To stay within tokens, if that is positive, it leaves out points and then series, and says so.
func (c *Chart) Describe(tokens int) string {
	points := 0
	for _, s := range c.Series {
		points = max(points, len(s.Points))
	}
	if tokens <= 0 {
		return c.describe(len(c.Series), points)
	}
	points = min(points, 2*tokens)
	for series := min(len(c.Series), tokens); ; {
		text := c.describe(series, points)
		switch {
		case safetext.Tokens(text) <= tokens:
			return text
		case points > 0:
			points = points * 3 / 4
		case series > 0:
			series = series * 3 / 4
		default:
			mark := " [cut]"
			if len(c.issues) > 0 {
				mark = " [cut, incomplete]"
			}
			return safetext.Cut(c.Ref+" "+c.Kind+" chart", max(4*tokens-len(mark), 1)) + mark
		}
	}
}

func (c *Chart) describe(series, points int) string {
	lines := []string{c.heading()}
	shared := series > 1 && points > 0 && c.aligned()
	if shared {
		lines = append(lines, "x: "+strings.Join(collect(thinned(c.Series[0].Points, points), func(p Point) string { return c.place(p, true) }), ", "))
	}
	for _, s := range c.Series[:series] {
		shown := thinned(s.Points, points)
		line := s.caption(len(c.Series) == 1) + ": " + strings.Join(collect(shown, func(p Point) string {
			if shared || c.X.Scale == None {
				return p.amount()
			}
			return c.place(p, true) + " " + p.amount()
		}), ", ")
		if len(shown) < len(s.Points) {
			line = fmt.Sprintf("%s [cut: %d of %d points%s]", strings.TrimSpace(line), len(shown), len(s.Points), s.limits())
		}
		lines = append(lines, line)
	}
	if series < len(c.Series) {
		lines = append(lines, fmt.Sprintf("[cut: %d of %d series]", series, len(c.Series)))
	}
	return strings.Join(append(lines, c.remarks()...), "\n")
}

// thinned picks at most limit points, evenly from the first to the last.
func thinned(points []Point, limit int) []Point {
	if len(points) <= limit {
		return points
	}
	picked := make([]Point, limit)
	for i := range picked {
		picked[i] = points[i*(len(points)-1)/max(limit-1, 1)]
	}
	return picked
}

func (s *Series) limits() string {
	values := collect(filter(s.Points, func(p Point) bool { return p.Y != nil }), func(p Point) float64 { return *p.Y })
	if len(values) == 0 {
		return ""
	}
	return "; min " + decimal(slices.Min(values)) + ", max " + decimal(slices.Max(values))
}
