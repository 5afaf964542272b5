package chart

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

var blue = &display.Paint{Color: display.Color{B: 200, A: 255}}

func rectangle(b box) display.Shape {
	corners := []display.Segment{{To: xy{X: b.Right(), Y: b.Y}}, {To: xy{X: b.Right(), Y: b.Bottom()}}, {To: xy{X: b.X, Y: b.Bottom()}}}
	return display.Shape{Box: b, Fill: blue, Paths: []display.Subpath{{Start: xy{X: b.X, Y: b.Y}, Segments: corners, Closed: true}}}
}

func written(text string, at xy) display.Text {
	return display.Text{Text: text, Anchor: at, Box: grown(dot(at), 10, 6), Align: "center", Baseline: "middle", Size: 12, Advance: 20}
}

// barChart draws a bar for each name, against an axis from 0 to 100.
func barChart(names ...string) []display.List {
	list := display.List{Ref: "e1", Width: float64(100 + 50*len(names)), Height: 300}
	for _, tick := range []float64{0, 50, 100} {
		list.Texts = append(list.Texts, written(fmt.Sprint(tick), xy{X: 20, Y: 250 - 2*tick}))
	}
	for i, name := range names {
		x, value := float64(50+50*i), 10.3+float64(i*37%80)
		list.Shapes = append(list.Shapes, rectangle(between(x, 250-2*value, x+30, 250)))
		list.Texts = append(list.Texts, written(name, xy{X: x + 15, Y: 265}))
	}
	return []display.List{list}
}

func TestPageTextStaysHarmless(t *testing.T) {
	names := []string{"=1+A1", "@SUM(A1)", "\x1b[2Jwiped\u202e", "two\nlines\t\"", strings.Repeat("long", 5000)}
	charts := Read(barChart(names...))
	var table, sheet strings.Builder
	if len(charts) != 1 || WriteTable(&table, charts) != nil || WriteCSV(&sheet, charts) != nil {
		t.Fatalf("got %+v", charts)
	}
	described := charts[0].Describe(0)
	for _, text := range []string{table.String(), sheet.String(), described} {
		if strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
			t.Errorf("a control character in %.300q", text)
		}
	}
	if table.Len()+len(described) > 1000 || strings.Count(table.String(), "\n") != 2+len(names) {
		t.Errorf("the text is not cut to short lines:\n%.1000s", table.String())
	}
	rows, err := csv.NewReader(strings.NewReader(sheet.String())).ReadAll()
	if err != nil || len(rows) != 1+len(names) || rows[1][2] != "'=1+A1" || rows[2][2] != "'@SUM(A1)" || rows[1][3] != "10.3" {
		t.Errorf("got %.40q, %v", rows, err)
	}
}

func TestTwelveValuesFitIn120Tokens(t *testing.T) {
	charts := Read(barChart(monthNames...))
	var table strings.Builder
	if err := WriteTable(&table, charts); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{table.String(), charts[0].Describe(0)} {
		if safetext.Tokens(text) > 120 || !strings.Contains(text, "December") {
			t.Errorf("%d tokens:\n%s", safetext.Tokens(text), text)
		}
	}
}

func TestDescribeKeepsToItsBudgetAndMarksTheCut(t *testing.T) {
	c := Read(barChart(strings.Fields(strings.Repeat("oak elm ash ", 30))...))[0]
	for tokens := 3; tokens < safetext.Tokens(c.Describe(0)); tokens += 7 {
		if text := c.Describe(tokens); safetext.Tokens(text) > tokens || !strings.Contains(text, "[cut") {
			t.Errorf("with %d tokens: %s", tokens, text)
		}
	}
}

func TestAnIncompleteListIsSaidToBe(t *testing.T) {
	lists := barChart("oak", "elm")
	lists[0].Truncated, lists[0].Partial, lists[0].Unsettled = true, true, true
	for _, word := range []string{"truncated", "partial", "unsettled"} {
		if text := Read(lists)[0].Describe(0); !strings.Contains(text, word) {
			t.Errorf("no %q in %s", word, text)
		}
	}
}

// scribble adds shapes and texts on a coarse grid, so that they often line up by chance.
func scribble(list *display.List, next func(choices int) int) {
	point := func() xy { return xy{X: float64(next(12) * 25), Y: float64(next(12) * 25)} }
	words := strings.Split("0|1|2|10|100|-5|1e99|0.000|Jan|Mar 5|2024|12:00|31|Oak|50%", "|")
	for order := range next(40) {
		shape := rectangle(bounds([]xy{point(), point()}))
		switch next(5) {
		case 0:
			list.Texts = append(list.Texts, written(words[next(len(words))], point()))
			continue
		case 1:
			shape.Paths[0] = display.Subpath{Start: point()}
			for range next(7) {
				shape.Paths[0].Segments = append(shape.Paths[0].Segments, display.Segment{To: point()})
			}
		case 2:
			arc := &display.Arc{Center: xy{X: 150, Y: 150}, Radius: float64(next(3) * 40), Start: float64(next(8)) * turn / 8, Sweep: float64(next(17)-8) * turn / 8}
			shape.Paths[0] = display.Subpath{Start: arc.Center, Segments: []display.Segment{{To: arc.At(arc.Start)}, {To: arc.At(arc.Start + arc.Sweep), Arc: arc}}}
		case 3:
			shape.Paths[0] = display.Subpath{Start: point(), Segments: []display.Segment{{To: point(), Curve: &[2]xy{point(), point()}}}}
		}
		if shape.Order = order; next(2) == 0 {
			shape.Fill, shape.Stroke, shape.Width = nil, &display.Paint{Color: display.Color{R: uint8(next(3) * 100), A: 255}}, float64(next(3)*5)
		}
		list.Shapes = append(list.Shapes, shape)
	}
}

func checkScribble(t interface{ Fatalf(string, ...any) }, next func(choices int) int) {
	lists := barChart(strings.Fields("Jan 31 2024 12:00")[:next(5)]...)
	lists[0].Width = 300
	scribble(&lists[0], next)
	for _, c := range Read(lists) {
		if _, err := json.Marshal(c); err != nil || c.Describe(50) == "" || len(c.Series[0].Points) == 0 {
			t.Fatalf("got %+v, %v", c, err)
		}
	}
}

func TestAnyDrawingGivesFiniteNumbers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		checkScribble(t, func(choices int) int { return rapid.IntRange(0, choices-1).Draw(t, "choice") })
	})
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("\x03\x20 the choices that make a drawing, one to a byte"))
	f.Fuzz(func(t *testing.T, choices []byte) {
		checkScribble(t, func(limit int) int {
			if len(choices) == 0 {
				return 0
			}
			choice := int(choices[0]) % limit
			choices = choices[1:]
			return choice
		})
	})
}
