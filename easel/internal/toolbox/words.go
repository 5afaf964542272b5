package toolbox

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// words is a label or some identifiers, split up and in lower case.
type words []string

var (
	camelHump = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	wordRun   = regexp.MustCompile(`[\p{L}\p{M}]+|[\p{So}↩⟲]`)
	numeral   = regexp.MustCompile(`^\.\d+|\d+(\.\d+)?`)
)

func split(text string) words {
	text = strings.ReplaceAll(text, "\ufe0f", "") // asks for an emoji's coloured form
	return wordRun.FindAllString(strings.ToLower(camelHump.ReplaceAllString(text, "$1 $2")), -1)
}

// number returns the first number in a text, or 0.
func number(text string) float64 {
	value, _ := strconv.ParseFloat(numeral.FindString(text), 64)
	return value
}

// A lexicon is a set of words with one meaning.
type lexicon struct {
	whole map[string]bool
	// parts are sought inside words: those of scripts that have no spaces, and those written with a "*".
	parts []string
}

func lexiconOf(list string) lexicon {
	l := lexicon{whole: map[string]bool{}}
	for _, word := range strings.Fields(list) {
		first, _ := utf8.DecodeRuneInString(word)
		if first == '*' || unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) {
			l.parts = append(l.parts, strings.TrimPrefix(word, "*"))
		} else {
			l.whole[word] = true
		}
	}
	return l
}

func (l lexicon) holds(word string) bool {
	return l.whole[word] || (len(word) > 3 && l.whole[strings.TrimSuffix(word, "s")]) ||
		slices.ContainsFunc(l.parts, func(part string) bool { return strings.Contains(word, part) })
}

// any reports whether a word is in one of the lexicons.
func (w words) any(lexicons ...lexicon) bool {
	return slices.ContainsFunc(lexicons, func(l lexicon) bool { return slices.ContainsFunc(w, l.holds) })
}

// has reports whether all of some other words are among these.
func (w words) has(others words) bool {
	return !slices.ContainsFunc(others, func(word string) bool { return !slices.Contains(w, word) })
}

// only reports whether every word is in one of the lexicons, or is filler or a shortcut key.
// It tells "Pen tool (P)" from "Buy a pen".
func (w words) only(lexicons ...lexicon) bool {
	return !slices.ContainsFunc(w, func(word string) bool {
		return len(word) > 1 && !fillerWords.holds(word) && !(words{word}).any(lexicons...) && !isSymbol(word)
	})
}

func isSymbol(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return !unicode.IsLetter(first)
}

// silent reports whether the words say nothing that could be read.
func (w words) silent() bool {
	return !slices.ContainsFunc(w, func(word string) bool { return len(word) > 1 && !isSymbol(word) })
}
