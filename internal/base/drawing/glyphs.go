package drawing

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/underpaint/underpaint/internal/base/display"
)

// Gaps between glyphs, in font sizes.
const (
	// touching is the widest gap inside a word, on top of any letter spacing.
	touching = 0.14
	// widestSpacing is the widest gap that letter spacing or a space explains.
	widestSpacing = 0.65
)

// A span is where a text lies in its own direction: from start to end along its baseline, with its middle at across.
type span struct{ start, end, across float64 }

func spanOf(text Text) span {
	sin, cos := math.Sincos(text.Rotation)
	center := text.Box.Center()
	along := center.X*cos + center.Y*sin
	return span{along - text.Advance/2, along + text.Advance/2, center.Y*cos - center.X*sin}
}

// gapBetween returns the room between a text and the next one, in font sizes.
func gapBetween(a, b Text) float64 { return (spanOf(b).start - spanOf(a).end) / max(a.Size, b.Size) }

// isGlyph reports whether text is one character, with any marks on it.
func isGlyph(text string) bool {
	count := 0
	for _, r := range text {
		if !unicode.Is(unicode.M, r) {
			count++
		}
	}
	return count == 1
}

// isRightToLeft reports whether a text's first letter is of a script that is read from the right.
func isRightToLeft(text string) bool {
	for _, r := range text {
		if unicode.IsLetter(r) {
			return unicode.In(r, unicode.Hebrew, unicode.Arabic, unicode.Syriac, unicode.Thaana)
		}
	}
	return false
}

func isBlank(text Text) bool { return strings.TrimSpace(text.Text) == "" }

// continues reports whether next is a glyph that was set right after previous, in the same style.
func continues(previous, next Text) bool {
	alike := math.Abs(previous.Rotation-next.Rotation) < 0.01 && math.Abs(previous.Size-next.Size) < 0.05*next.Size
	if !alike || isRightToLeft(next.Text) || !isGlyph(previous.Text) || !isGlyph(next.Text) || math.Abs(spanOf(previous).across-spanOf(next).across) > 0.1*next.Size {
		return false
	}
	// Centred glyphs that stand apart are the ticks of an axis or the cells of a grid.
	gap := gapBetween(previous, next)
	return gap > -0.3 && (gap <= touching || (gap <= widestSpacing && next.Align == "left"))
}

// JoinGlyphs joins texts that were drawn glyph by glyph, and drops blank ones.
func JoinGlyphs(texts []Text) []Text {
	var joined []Text
	for start := 0; start < len(texts); {
		end := start + 1
		for end < len(texts) && continues(texts[end-1], texts[end]) {
			end++
		}
		if text := joinRun(texts[start:end]); !isBlank(text) {
			joined = append(joined, text)
		}
		start = end
	}
	return joined
}

// letterSpacing returns the usual gap between the letters of a run. Spaced digits are separate numbers.
func letterSpacing(run []Text) float64 {
	var gaps []float64
	for i := 1; i < len(run); i++ {
		if strings.ContainsFunc(run[i].Text, unicode.IsLetter) && !isBlank(run[i-1]) {
			gaps = append(gaps, gapBetween(run[i-1], run[i]))
		}
	}
	if len(gaps) < 3 {
		return 0
	}
	slices.Sort(gaps)
	return max(gaps[len(gaps)/3], 0)
}

func joinRun(run []Text) Text {
	for len(run) > 1 && isBlank(run[0]) {
		run = run[1:]
	}
	for len(run) > 1 && isBlank(run[len(run)-1]) {
		run = run[:len(run)-1]
	}
	whole := run[0]
	if len(run) == 1 {
		return whole
	}
	spacing := letterSpacing(run)
	whole.Words = nil
	for i, glyph := range run {
		whole.Box = whole.Box.Union(glyph.Box)
		switch {
		case isBlank(glyph):
		case i == 0 || isBlank(run[i-1]) || gapBetween(run[i-1], glyph) > spacing+touching:
			whole.Words = append(whole.Words, Word{Text: glyph.Text, Box: glyph.Box})
		default:
			last := &whole.Words[len(whole.Words)-1]
			last.Text, last.Box = last.Text+glyph.Text, last.Box.Union(glyph.Box)
		}
	}
	whole.Text, whole.Advance = spell(whole.Words), max(spanOf(run[len(run)-1]).end-spanOf(run[0]).start, 0)
	if len(whole.Words) == 1 {
		whole.Words = nil
	}
	// The anchor moves to where the first glyph begins.
	back := map[string]float64{"center": 0.5, "right": 1}[whole.Align] * run[0].Advance
	sin, cos := math.Sincos(whole.Rotation)
	whole.Anchor, whole.Align = display.Point{X: whole.Anchor.X - back*cos, Y: whole.Anchor.Y - back*sin}, "left"
	return whole
}

// spell puts spaces between words.
func spell(words []Word) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return strings.Join(texts, " ")
}
