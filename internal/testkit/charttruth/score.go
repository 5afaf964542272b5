package charttruth

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/tap/chart"
)

// closeEnough is the share of the axis span within which a value counts as right.
const closeEnough = 0.005

// A Score counts the values of one or more charts.
type Score struct {
	Charts, Values int
	// Right values are close enough, in the right series and at the right x.
	Right int
	// Outside values lie further from the truth than their stated tolerance.
	Outside int
	// Unlabelled values are right, and in their place, but the chart does not fix their x: it skips
	// their category, or its dates have no year to tell the weekends by. The reading has to say so.
	Unlabelled int
	// Tolerances holds each stated tolerance as a share of the axis span.
	Tolerances []float64
	// Problems describes what was not right.
	Problems []string
}

// Add counts another score in.
func (s *Score) Add(other Score) {
	s.Charts, s.Values, s.Right = s.Charts+other.Charts, s.Values+other.Values, s.Right+other.Right
	s.Outside, s.Unlabelled = s.Outside+other.Outside, s.Unlabelled+other.Unlabelled
	s.Tolerances, s.Problems = append(s.Tolerances, other.Tolerances...), append(s.Problems, other.Problems...)
}

func (s *Score) problem(format string, args ...any) {
	s.Problems = append(s.Problems, fmt.Sprintf(format, args...))
}

// Judge scores the charts that were read from lists.
func (t Truth) Judge(charts []chart.Chart, lists []display.List) Score {
	score := Score{Charts: 1}
	var read []chart.Series
	if len(charts) == 1 {
		read = slices.Clone(charts[0].Series)
		if c := charts[0]; !slices.ContainsFunc(read, func(s chart.Series) bool { return s.Kind == t.Kind }) || len(read) != len(t.Series) || c.Title != t.Title {
			score.problem("read %d series of %s titled %q, want %d of %s titled %q", len(read), c.Kind, c.Title, len(t.Series), t.Kind, t.Title)
		}
	} else {
		score.problem("read %d charts, want 1", len(charts))
	}
	for _, want := range t.Series {
		best, at := t.judgeSeries(want, chart.Series{Name: want.Name}, lists), -1
		for i, got := range read {
			if own := t.judgeSeries(want, got, lists); (want.Name == "" || got.Name == want.Name) && (at < 0 || own.Right-own.Outside > best.Right-best.Outside) {
				best, at = own, i
			}
		}
		if score.Add(best); at >= 0 {
			read = slices.Delete(read, at, at+1)
		}
	}
	return score
}

func (t Truth) judgeSeries(want Series, got chart.Series, lists []display.List) Score {
	var score Score
	for _, p := range want.Points {
		score.Values += len(pairs(p, chart.Point{}))
	}
	if len(got.Points) != len(want.Points) {
		score.problem("series %q has %d points, want %d", want.Name, len(got.Points), len(want.Points))
		return score
	}
	// An axis may run against the order of the data.
	if last := len(want.Points) - 1; !t.inOrder(want.Points, got.Points) && last > 0 {
		got.Points = slices.Clone(got.Points)
		slices.Reverse(got.Points)
	}
	for i, p := range want.Points {
		point := got.Points[i]
		hidden := (point.X == nil && !drawn(p.X, lists)) || (!sameX(p.X, point) && nearDate(p.X, point))
		placed := hidden || sameX(p.X, point)
		if !placed {
			score.problem("%q: x is %v ±%g, want %v", want.Name, point.X, point.XTolerance, p.X)
		}
		for _, pair := range pairs(p, point) {
			right := t.judgeValue(&score, want, pair[0], pair[1], point.Tolerance) && placed
			score.Right, score.Unlabelled = score.Right+count(right), score.Unlabelled+count(right && hidden)
		}
	}
	return score
}

func (t Truth) inOrder(want []Point, got []chart.Point) bool {
	votes := 0
	for i, p := range want {
		votes += count(p.X == got[i].X) - count(p.X == got[len(got)-1-i].X)
	}
	return votes >= 0
}

func (t Truth) judgeValue(score *Score, series Series, want, got *float64, tolerance float64) bool {
	if got == nil {
		score.problem("%q: no value, want %g", series.Name, *want)
		return false
	}
	share := func(a, b float64) float64 {
		if t.Log {
			return math.Abs(math.Log10(a/b)) / series.Span
		}
		return math.Abs(a-b) / series.Span
	}
	outside, right := math.Abs(*got-*want) > tolerance*(1+1e-9), share(*got, *want) <= closeEnough
	if outside || !right {
		score.problem("%q: %g ±%g, want %g (%.2f%% of the span)", series.Name, *got, tolerance, *want, 100*share(*got, *want))
	}
	score.Outside += count(outside)
	score.Tolerances = append(score.Tolerances, share(*got+tolerance, *got))
	return right
}

func pairs(want Point, got chart.Point) [][2]*float64 {
	if want.Open == nil {
		return [][2]*float64{{&want.Y, got.Y}}
	}
	return [][2]*float64{{&want.Y, got.Y}, {want.Open, got.Open}, {want.High, got.High}, {want.Low, got.Low}}
}

// sameX compares a number within its tolerance, and a date as far as the axis gives it.
func sameX(want any, got chart.Point) bool {
	number, measured := got.X.(float64)
	text, isText := want.(string)
	if !isText {
		wanted, _ := want.(float64)
		return measured && math.Abs(number-wanted) <= got.XTolerance
	}
	if measured {
		text = strings.TrimLeft(text[strings.LastIndex(text, "-")+1:], "0")
		return text == strconv.FormatFloat(number, 'f', -1, 64)
	}
	date, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return got.X == text
	}
	return slices.ContainsFunc([]string{time.DateOnly, "--01-02", "---02", "Jan 2", "Jan 2, 2006", "1/2", "1/2 2006", "2"}, func(layout string) bool { return got.X == date.Format(layout) })
}

// nearDate reports whether a date with no year is within its stated tolerance.
func nearDate(want any, got chart.Point) bool {
	wanted, _ := want.(string)
	read, _ := got.X.(string)
	date, wantErr := time.Parse(time.DateOnly, wanted)
	guess, gotErr := time.Parse("2006--01-02", date.Format("2006")+read)
	return wantErr == nil && gotErr == nil && date.Sub(guess).Abs().Seconds() <= got.XTolerance
}

// drawn reports whether x is anything but a category that the chart leaves out.
func drawn(x any, lists []display.List) bool {
	text, isText := x.(string)
	if _, err := time.Parse(time.DateOnly, text); !isText || err == nil {
		return true
	}
	return slices.ContainsFunc(lists, func(list display.List) bool {
		return slices.ContainsFunc(list.Texts, func(t display.Text) bool { return t.Text == text }) ||
			slices.ContainsFunc(list.Labels, func(l display.Label) bool { return l.Text == text })
	})
}

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
