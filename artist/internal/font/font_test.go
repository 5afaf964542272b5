package font

import (
	"strings"
	"testing"

	"github.com/underpaint/underpaint/artist/internal/vector"
	"github.com/underpaint/underpaint/internal/base/geom"
)

func TestEveryGlyphParsesAndFitsItsBox(t *testing.T) {
	for line := range strings.Lines(glyphFile) {
		character, rest, _ := strings.Cut(line, " ")
		width, data, _ := vector.CutNumber(rest)
		path, err := vector.ParsePath(data)
		if err != nil || len(path) == 0 {
			t.Errorf("%s: %v", character, err)
		}
		box := geom.Rect{Max: geom.Point{X: width, Y: 18}}.Grow(1.6)
		for _, stroke := range path.Flatten() {
			if bounds := geom.Bounds(stroke); !box.Contains(bounds.Min) || !box.Contains(bounds.Max) {
				t.Errorf("%s reaches %v", character, bounds)
			}
		}
	}
	for character := ' '; character <= '~'; character++ {
		if _, ok := glyphs()[character]; !ok {
			t.Errorf("%q is missing", character)
		}
	}
}

func TestLongLinesWrapBetweenWords(t *testing.T) {
	word := strings.Repeat("a", 30)
	if got := wrap(word + " " + word + word + " b\nc"); strings.Join(got, "|") != word+"|"+word+word+"|b|c" {
		t.Errorf("got %q", got)
	}
}

func TestTheLettersOfEuropeAndVietnamAreDrawn(t *testing.T) {
	if warnings := Set("Łódź Győr Việt Nguyễn Đường Hải Ğiță Țară Gdąńsk Æsir œuvre Þórð Ħal").Warnings; warnings != nil {
		t.Error(warnings)
	}
	top := func(text string) float64 {
		path := Set(text).Shapes[0].Path
		return geom.Bounds(path[len(path)-1]).Min.Y
	}
	if one, two := top("é"), top("ế"); two > one-2 {
		t.Errorf("a second accent starts at %g, and the first at %g", two, one)
	}
}
