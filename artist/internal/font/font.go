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
	'\u030c': "M-2.5 0 0 2.5 2.5 0", '\u0306': "M-2.5 0Q0 4.5 2.5 0", '\u030b': "M-.5 0-2.5 2.5M3 0 1 2.5", '\u0309': "M-1.5 0C0-2.3 3.5.3 0 1.6V2.7",
	'\u0327': "M0 14 0 15.5C3 16 2 19-1.5 18", '\u0323': "M0 17.5z", '\u0326': "M.5 16.3Q.5 18-.7 19",
	ogonek: "M0 14C-3.5 16-2.5 19.5.7 18.2", horn: "M-.8 6.5Q2.5 6 2 3",
}

const (
	// The ogonek and the horn start at a letter's right edge.
	ogonek, horn = '\u0328', '\u031b'
	// below are the accents under the baseline.
	below = "\u0323\u0326\u0327\u0328"
	// sinceRelease1 are the characters for which the first release drew a box.
	sinceRelease1 = "\u0306\u0309\u030b\u031b\u0323\u0326\u0328ŁłĐđÐðÆæŒœÞþĦħ"
)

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
func Set(text string) *vector.Drawing { return set(text, false) }

// SetAsRelease1 sets text as the first release did, whose checkpoints know a subject by a hash of its rendering.
func SetAsRelease1(text string) *vector.Drawing { return set(text, true) }

func set(text string, release1 bool) *vector.Drawing {
	drawing := &vector.Drawing{}
	var lines []glyph
	var missing []rune
	for _, line := range wrap(norm.NFKD.String(lookalikes.Replace(text))) {
		lines = append(lines, setLine([]rune(line), &missing, release1))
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

func setLine(characters []rune, missing *[]rune, release1 bool) glyph {
	line := glyph{width: -gap}
	var middle, top, raised float64 // of the last letter, and how far its accents push the next one up
	for i, character := range characters {
		if release1 && strings.ContainsRune(sinceRelease1, character) {
			character = unicode.ReplacementChar
		}
		if data := accents[character]; data != "" && i > 0 {
			place := vector.Move(middle, top)
			if character == ogonek || character == horn {
				place[4] = line.width
			}
			if strings.ContainsRune(below, character) {
				place[5] = 0
			} else if character != horn && !release1 {
				place[5], raised = top-raised, 3
			}
			accent, _ := vector.ParsePath(data)
			line.path = append(line.path, accent.Transform(place)...)
			continue
		}
		if character == 'i' && i+1 < len(characters) && accents[characters[i+1]] != "" && !strings.ContainsRune(below, characters[i+1]) {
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
		if middle, top, raised = line.width-letter.width/2, 0, 0; unicode.IsUpper(character) {
			top = -4.5
		}
	}
	return line
}
