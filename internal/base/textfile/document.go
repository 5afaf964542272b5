package textfile

import (
	"bytes"
	"fmt"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// A document is JSON text, perhaps malformed, in which errors are located.
type document struct {
	name string
	text []byte
}

// A level is one open array or object, with the member that is being read.
type level struct {
	object bool
	key    []byte
	index  int
}

// A token is a string, a literal or an opening bracket. Its path is valid until the next token.
type token struct {
	start, end int
	isKey      bool
	path       []level
}

// tokens walks the text without judging its syntax.
func (d document) tokens() iter.Seq[token] {
	return func(yield func(token) bool) {
		var path []level
		var end int
		for start := 0; start < len(d.text); start = end {
			end = tokenEnd(d.text, start)
			top := len(path) - 1
			switch first := d.text[start]; first {
			case ' ', '\t', '\n', ':':
			case ']', '}':
				path = path[:max(top, 0)]
			case ',':
				if top >= 0 {
					path[top].index++
					path[top].key = nil
				}
			default:
				isKey := first == '"' && top >= 0 && path[top].object && path[top].key == nil
				if isKey {
					path[top].key = bytes.TrimSuffix(d.text[start+1:end], []byte(`"`))
				}
				if !yield(token{start, end, isKey, path}) {
					return
				}
				if first == '[' || first == '{' {
					path = append(path, level{object: first == '{'})
				}
			}
		}
	}
}

func tokenEnd(text []byte, start int) int {
	end := start + 1
	switch {
	case text[start] == '"':
		for ; end < len(text) && text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end++
	case !isDelimiter(text[start]):
		for end < len(text) && !isDelimiter(text[end]) {
			end++
		}
	}
	return min(end, len(text))
}

func isDelimiter(b byte) bool {
	switch b {
	case ' ', '\t', '\n', ':', ',', '[', ']', '{', '}', '"':
		return true
	}
	return false
}

func (d document) tooDeep() (offset int, found bool) {
	for t := range d.tokens() {
		if first := d.text[t.start]; len(t.path) == MaxDepth && (first == '[' || first == '{') {
			return t.start, true
		}
	}
	return 0, false
}

// tokenAt returns the token that holds the byte at offset.
func (d document) tokenAt(offset int) (token, bool) {
	for t := range d.tokens() {
		if t.end > offset {
			return t, t.start <= offset
		}
	}
	return token{}, false
}

// place names a token as in `plan.json:3:14: strokes[2].width`.
func (d document) place(t token) string {
	if field := fieldName(t.path); field != "" {
		return position(d.name, d.text, t.start) + ": " + field
	}
	return position(d.name, d.text, t.start)
}

func fieldName(path []level) string {
	var name strings.Builder
	for _, l := range path {
		if !l.object {
			fmt.Fprintf(&name, "[%d]", l.index)
		} else if l.key != nil {
			name.WriteString("." + safetext.Line(safetext.Cut(string(l.key), 40)))
		}
	}
	return strings.TrimPrefix(name.String(), ".")
}

// position names a byte offset as `name:line:column`, the column counted in characters.
func position(name string, text []byte, offset int) string {
	before := text[:max(0, min(offset, len(text)))]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("%s:%d:%d", name, line, column)
}
