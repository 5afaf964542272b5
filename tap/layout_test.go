package tap

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestSeparateCallsJoinIntoLines(t *testing.T) {
	const spell = `const spell = (text, x, y, spacing = 0, spaces = true) => { for (const glyph of text) {
		if (spaces || glyph !== " ") c.fillText(glyph, x, y); x += c.measureText(glyph).width + spacing } }; `
	s := newSheet(t)
	for script, want := range map[string][]string{
		`spell("second line", 9, 60); spell("the first", 9, 30, 0, false)`:                                                                 {"the first", "second line"},
		`spell("WIDE TITLE", 9, 30, 5)`:                                                                                                    {"WIDE TITLE"},
		`c.rotate(0.4); spell("on a slope", 40, 10)`:                                                                                       {"on a slope"},
		`c.fillText("world", 9 + c.measureText("hello ").width, 30); c.fillText("hello", 9, 30)`:                                           {"hello world"},
		`c.fillText("shadow", 10, 31); c.fillStyle = "red"; c.fillText("shadow", 9, 30)`:                                                   {"shadow"},
		`c.textAlign = "center"; for (let i = 1; i < 4; i++) c.fillText(i, 15 * i, 30)`:                                                    {"1", "2", "3"},
		`c.fillText("Score: 10", 9, 30); const x = 9 + c.measureText("Score: ").width; c.clearRect(x, 0, 99, 99); c.fillText("25", x, 30)`: {"Score:…", "25"},
	} {
		wantTexts(t, textsOf(Arrange(s.draw(t, spell+script)).Lines), want...)
	}
}

func TestFindGivesAPointOnTheText(t *testing.T) {
	s := newSheet(t)
	s.draw(t, `c.canvas.style.width = "600px"; c.fillText("Q3", 10, 20); c.fillText("Q30", 100, 20); c.fillText("Sales in Q3, WWW illil Net", 10, 60);
		c.fillText("Edit", 10, 100); c.fillText("Edit", 200, 100); c.fillText("Runs off the edge", 240, 140)`)
	var net float64
	testbed.Eval(t, s.tab, `2 * (10 + c.measureText("Sales in Q3, WWW illil ").width + c.measureText("Net").width / 2)`, &net)
	for text, want := range map[string][]Point{
		"Q3": {{X: 42, Y: 30}}, "q30": {{X: 232, Y: 30}}, "net": {{X: net, Y: 110}}, "Edit": {{X: 48, Y: 190}, {X: 428, Y: 190}},
		"Runs off the edge": {{X: 518, Y: 270}}, "Q": nil, "ales": nil,
	} {
		matches, err := NewReader(s.tab).Find(t.Context(), text)
		testbed.Must(t, err)
		if len(matches) != len(want) {
			t.Fatalf("%s: got %v", text, matches)
		}
		for i, match := range matches {
			if !(Box{X: want[i].X - 6, Y: want[i].Y - 3, Width: 12, Height: 6}).Contains(Point(match.Point)) {
				t.Errorf("%s: got %v, want %v", text, match, want[i])
			}
		}
	}
	if _, err := NewReader(s.tab).Find(t.Context(), " "); err == nil {
		t.Error("an empty text was accepted")
	}
}

// randomGrid returns the cells of a grid, and their texts in random order.
func randomGrid(random *rapid.T) ([][]string, List) {
	rows, columns := rapid.IntRange(3, 12).Draw(random, "rows"), rapid.IntRange(3, 6).Draw(random, "columns")
	flush := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.5, 1}), columns, columns).Draw(random, "flush")
	cells, list := make([][]string, rows), List{Ref: "e1", Width: 800, Height: 400}
	for row := range cells {
		cells[row] = make([]string, columns)
		empty := rapid.IntRange(0, 2*columns).Draw(random, "empty")
		for column := range columns {
			if row > 0 && column == empty {
				continue
			}
			cells[row][column] = rapid.StringMatching(`[a-z0-9]{2,14}`).Draw(random, "cell")
			width := 6 * float64(len(cells[row][column]))
			box := Box{X: 100*float64(column) + flush[column]*(84-width), Y: 25 * float64(row), Width: width, Height: 12}
			list.Texts = append(list.Texts, Text{Text: cells[row][column], Box: box, Advance: width, Size: 12, Align: "left"})
		}
	}
	list.Texts = rapid.Permutation(list.Texts).Draw(random, "order")
	return cells, list
}

func TestAnyGridComesOutAsItsTable(t *testing.T) {
	rapid.Check(t, func(random *rapid.T) {
		want, list := randomGrid(random)
		canvas := Arrange(list)
		var got [][]string
		for _, table := range canvas.Tables {
			for _, row := range table.Rows {
				got = append(got, textsOf(row))
			}
		}
		if !reflect.DeepEqual(got, want) {
			random.Fatalf("got\n%s\nwant %q", canvas.Describe(0), want)
		}
	})
}

func TestADescriptionKeepsToItsBudgetAndMarksCuts(t *testing.T) {
	rapid.Check(t, func(random *rapid.T) {
		cells, list := randomGrid(random)
		budget := rapid.IntRange(20, 300).Draw(random, "budget")
		text := Arrange(list).Describe(budget)
		left := len(cells) + 1 - (strings.Count(text, "\n") - strings.Count(text, "[cut"))
		if safetext.Tokens(text) > budget || (left > 0) != strings.Contains(text, fmt.Sprintf("[cut: %d of", left)) {
			random.Fatalf("%d tokens for a budget of %d:\n%s", safetext.Tokens(text), budget, text)
		}
	})
}

func FuzzUnpackShapes(f *testing.F) {
	f.Add(make([]byte, 28))
	f.Add(append(make([]byte, 24), 0, 0, 0x40, 0x40, 0, 0, 0, 0, 0, 0, 0x80, 0x3f, 0, 0, 0x80, 0x3f))
	f.Fuzz(func(t *testing.T, packed []byte) {
		shapes, err := unpackShapes(packed, make([]Shape, 2))
		if err == nil && len(shapes) > len(packed)/8 {
			t.Errorf("%d shapes from %d bytes", len(shapes), len(packed))
		}
	})
}

func TestTextStartsOnTheSideThatTheCanvasInherits(t *testing.T) {
	s := newSheet(t)
	for script, wantRight := range map[string]bool{
		`document.dir = "rtl"`: true, `document.dir = "rtl"; c.direction = "ltr"`: false, `document.dir = "rtl"; c.textAlign = "end"`: false,
		`document.dir = "ltr"`: false, `document.dir = "ltr"; c.direction = "rtl"`: true, `document.dir = "ltr"; c.canvas.dir = "rtl"`: true,
	} {
		box := s.draw(t, script+`; c.fillText("Total", 150, 40)`).Texts[0].Box
		var inkOnLeft bool
		testbed.Eval(t, s.tab, `c.getImageData(0, 0, 145, 150).data.some(Boolean)`, &inkOnLeft)
		if inkOnLeft != wantRight || (box.Center().X < 150) != inkOnLeft {
			t.Errorf("%s: the box is %v, and ink on the left is %v", script, box, inkOnLeft)
		}
	}
}
