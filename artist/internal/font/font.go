// Package font sets text in a single-stroke hand.
package font

import (
	_ "embed" // for the glyphs
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/underpaint/underpaint/artist/internal/vector"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Each line of glyphs.txt is a character, its width and SVG path data.
// Capitals start at y = 0 and small letters at 5; the baseline is 14.
//
//go:embed glyphs.txt
var glyphFile string

const (
	gap        = 3.2 // between letters
	space      = 4
	lineHeight = 26
	margin     = 8
	pen        = 1
	slant      = 0.12
	wrapAt     = 40 // characters
)

// accents are centred on x = 0 and stand above a small letter.
var accents = map[rune]string{
	'\u0300': "M-1.5 0 1 2.5", '\u0301': "M1.5 0-1 2.5", '\u0302': "M-2.5 2.5 0 0 2.5 2.5", '\u0303': "M-3 2C-1-1.5 1 4 3 .5",
	'\u0304': "M-3 2H3", '\u0307': "M0 1.5z", '\u0308': "M-2 1.5zM2 1.5z", '\u030a': "M0-.5a1.5 1.5 0 0 0 0 3a1.5 1.5 0 0 0 0-3",
	'\u030c': "M-2.5 0 0 2.5 2.5 0", cedilla: "M0 14 0 15.5C3 16 2 19-1.5 18",
}

const cedilla = '\u0327'

var lookalikes = strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`, "–", "-", "×", "x", "\t", "    ", "\r\n", "\n", "\r", "\n")

type glyph struct {
	width float64
	path  vector.Path
}

var glyphs = sync.OnceValue(func() map[rune]glyph {
	table := map[rune]glyph{' ': {width: space}}
	for line := range strings.Lines(glyphFile) {
		character, rest, _ := strings.Cut(line, " ")
		width, data, _ := vector.CutNumber(rest)
		path, _ := vector.ParsePath(data) // a test reads every line
		table[[]rune(character)[0]] = glyph{width, path}
	}
	return table
})

// Set returns text as centred lines of black strokes. Long lines wrap between words.
func Set(text string) *vector.Drawing {
	drawing := &vector.Drawing{}
	var lines []glyph
	var missing []rune
	for _, line := range wrap(norm.NFKD.String(lookalikes.Replace(text))) {
		lines = append(lines, setLine([]rune(line), &missing))
		drawing.Width = max(drawing.Width, lines[len(lines)-1].width+2*margin)
	}
	drawing.Height = float64(len(lines)-1)*lineHeight + 17 + 2*margin
	for row, line := range lines {
		place := vector.Move((drawing.Width-line.width)/2+7*slant, margin+float64(row)*lineHeight).Times(vector.Matrix{1, 0, -slant, 1, 0, 0})
		if len(line.path) > 0 {
			drawing.Shapes = append(drawing.Shapes, vector.Shape{Outline: vector.Outline{Path: line.path.Transform(place)}, Color: color.NRGBA{A: 255}, Width: pen})
		}
	}
	if len(missing) > 0 {
		drawing.Warnings = []string{fmt.Sprintf("the font lacks %s: a box stands for each", safetext.Quote(string(missing), 40))}
	}
	return drawing
}

func wrap(text string) (lines []string) {
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		for len(line) > wrapAt {
			cut := strings.LastIndexByte(line[:wrapAt+1], ' ')
			if cut < 0 {
				cut = strings.IndexByte(line, ' ')
			}
			if cut < 0 {
				break
			}
			lines, line = append(lines, line[:cut]), line[cut+1:]
		}
		lines = append(lines, line)
	}
	return lines
}

func setLine(characters []rune, missing *[]rune) glyph {
	line := glyph{width: -gap}
	var above vector.Matrix // where an accent on the last letter goes
	for i, character := range characters {
		if data := accents[character]; data != "" && i > 0 {
			if character == cedilla {
				above[5] = 0
			}
			accent, _ := vector.ParsePath(data)
			line.path = append(line.path, accent.Transform(above)...)
			continue
		}
		if character == 'i' && i+1 < len(characters) && accents[characters[i+1]] != "" {
			character = 'ı'
		}
		letter, known := glyphs()[character]
		if !known {
			if letter = glyphs()[unicode.ReplacementChar]; !slices.Contains(*missing, character) {
				*missing = append(*missing, character)
			}
		}
		line.path = append(line.path, letter.path.Transform(vector.Move(line.width+gap, 0))...)
		line.width += gap + letter.width
		if above = vector.Move(line.width-letter.width/2, 0); unicode.IsUpper(character) {
			above[5] = -4.5
		}
	}
	return line
}
