// Package safetext keeps text from pages and users harmless in terminals and in replies to agents.
package safetext

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns text as one line. Runs of white space become one space, and control
// and direction-override characters become visible escapes such as \x1b.
func Line(text string) string {
	var line strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
			continue
		}
		line.WriteRune(r)
	}
	return line.String()
}

// Cut shortens text to at most limit characters, and marks a cut with an ellipsis.
func Cut(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:max(limit-1, 0)]) + "…"
}

// Quote returns text cut to limit characters, in double quotes that it cannot break out of.
func Quote(text string, limit int) string {
	return strconv.Quote(Cut(strings.Join(strings.Fields(text), " "), limit))
}

// Tokens estimates what text costs a language model: a token for every four characters.
func Tokens(text string) int { return (utf8.RuneCountInString(text) + 3) / 4 }

// Fit keeps the first lines that fit in room characters, with one more for each line's break.
// If any are left out, it ends with the mark for their number.
func Fit(lines []string, room int, mark func(left int) string) []string {
	kept, marked := 0, utf8.RuneCountInString(mark(len(lines)))+1
	for _, line := range lines {
		if room -= utf8.RuneCountInString(line) + 1; room < 0 {
			return append(lines[:kept:kept], mark(len(lines)-kept))
		}
		if room >= marked {
			kept++
		}
	}
	return lines
}

// Count returns a number with its noun, as "1 row" or "2 rows".
func Count(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return strconv.Itoa(count) + " " + noun
}
