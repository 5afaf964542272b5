package drawing

import (
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/underpaint/underpaint/internal/base/display"
)

// set returns a text in a 12 px font whose characters are 6 px wide, with its top left at x, y.
func set(text string, x, y float64) Text {
	width := 6 * float64(utf8.RuneCountInString(text))
	return Text{Text: text, Box: Box{X: x, Y: y, Width: width, Height: 12}, Advance: width, Size: 12, Align: "left"}
}

func setGlyphs(text string, x, y, spacing float64) (glyphs []Text) {
	for i, glyph := range []rune(text) {
		glyphs = append(glyphs, set(string(glyph), x+float64(i)*(6+spacing), y))
	}
	return glyphs
}

// setRows sets rows of cells, which bars divide, on a grid of 100 by 24 px.
func setRows(rows ...string) (texts []Text) {
	for y, row := range rows {
		for x, cell := range strings.Split(row, "|") {
			if cell != "" {
				texts = append(texts, set(cell, 100*float64(x), 24*float64(y)))
			}
		}
	}
	return texts
}

func TestTextsJoinIntoLines(t *testing.T) {
	centred := func(text string, x float64) Text {
		label := set(text, x, 0)
		label.Align = "center"
		return label
	}
	turned := set("up", 0, 0)
	turned.Rotation = -math.Pi / 2
	const long = "a column of running text, no. "
	for name, c := range map[string]struct {
		texts []Text
		want  []string
	}{
		"a space apart":         {[]Text{set("world", 36, 0), set("hello", 0, 0)}, []string{"hello world"}},
		"touching":              {[]Text{set("under", 0, 0), set("paint", 30, 0)}, []string{"underpaint"}},
		"far apart":             {[]Text{set("left", 0, 0), set("right", 60, 0)}, []string{"left", "right"}},
		"a shadow":              {[]Text{set("title", 1, 1), set("title", 0, 0)}, []string{"title"}},
		"ticks":                 {[]Text{centred("10", 0), centred("20", 17)}, []string{"10", "20"}},
		"glyphs":                {setGlyphs("two words", 0, 0, 0), []string{"two words"}},
		"spaced glyphs":         {setGlyphs("WIDE TITLE", 0, 0, 4), []string{"WIDE TITLE"}},
		"turned texts go last":  {[]Text{turned, set("level", 50, 90)}, []string{"level", "up"}},
		"from the right":        {[]Text{set("עולם", 0, 0), set("שלום", 30, 0)}, []string{"שלום עולם"}},
		"glyphs from the right": {setGlyphs("םולש", 0, 0, 0), []string{"שלום"}},
		"columns": {
			[]Text{set(long+"1", 0, 0), set(long+"3", 300, 0), set(long+"2", 0, 16), set(long+"4", 300, 16)},
			[]string{long + "1", long + "2", long + "3", long + "4"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			wantTexts(t, textsOf(Read(display.List{Texts: JoinGlyphs(c.texts)}).Lines), c.want...)
		})
	}
}

func TestRowsBecomeATable(t *testing.T) {
	for name, c := range map[string]struct{ rows, want []string }{
		"a grid":                   {[]string{"id|city", "1a|Oslo", "2b|Lima"}, []string{"id|city", "1a|Oslo", "2b|Lima"}},
		"an empty cell":            {[]string{"id|paid|city", "1a||Oslo", "2b|no|Lima"}, []string{"id|paid|city", "1a||Oslo", "2b|no|Lima"}},
		"a title and a footer":     {[]string{"Orders", "id|city", "1a|Oslo", "2b|Lima", "end"}, []string{"id|city", "1a|Oslo", "2b|Lima"}},
		"headings beside numbers":  {[]string{"id|sum|", "1a||10", "2b||20"}, []string{"id|sum", "1a|10", "2b|20"}},
		"four labels":              {[]string{"aa|bb", "cc|dd"}, nil},
		"labels that only line up": {[]string{"aa|bb", "||cc|dd", "||||ee|ff"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, table := range Read(display.List{Texts: setRows(c.rows...)}).Tables {
				for _, row := range table.Rows {
					got = append(got, strings.Join(textsOf(row), "|"))
				}
			}
			wantTexts(t, got, c.want...)
		})
	}
}

func wantTexts(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func textsOf(lines []Line) (texts []string) {
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	return texts
}
