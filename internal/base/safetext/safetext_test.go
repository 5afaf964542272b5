package safetext

import (
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestExamples(t *testing.T) {
	for _, c := range [][2]string{
		{Line(" a\r\n\tb\u2028c "), "a b c"},
		{Line("\x1b[2Jé\u202e\u009b"), `\x1b[2Jé\u202e\u009b`},
		{Cut("héllo", 5), "héllo"},
		{Cut("héllo", 3), "hé…"},
		{Quote("say \"hi\"\n", 20), `"say \"hi\""`},
		{strconv.Itoa(Tokens("ééééé")), "2"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestAnyTextBecomesHarmless(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		for _, safe := range []string{Line(text), Quote(text, 10)} {
			if !utf8.ValidString(safe) || strings.ContainsFunc(safe, unicode.IsControl) {
				t.Fatalf("got %q", safe)
			}
		}
		if inner, err := strconv.Unquote(Quote(text, 10)); err != nil || utf8.RuneCountInString(inner) > 10 {
			t.Fatalf("got %q, %v", inner, err)
		}
	})
}
