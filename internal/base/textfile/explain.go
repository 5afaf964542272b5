package textfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// explain rewords an error of encoding/json for someone who knows the file but not our Go types.
func (d document) explain(err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return d.explainSyntax(syntax)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return d.explainType(mismatch)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.Input("%s: the JSON ends too early; the file is cut short or lacks a closing bracket",
			position(d.name, d.text, len(bytes.TrimRight(d.text, " \t\n"))))
	}
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		key, _ := strconv.Unquote(quoted)
		return fault.Input("%s: unknown field %s", d.placeOfKey(key), safetext.Quote(key, 40))
	}
	return fault.Input("%s: %w", d.name, err)
}

func (d document) explainSyntax(err *json.SyntaxError) error {
	offset := max(0, min(int(err.Offset), len(d.text))-1)
	if t, ok := d.tokenAt(offset); ok {
		if hint := hintFor(string(d.text[t.start:t.end])); hint != "" {
			return fault.Input("%s: %s", d.place(t), hint)
		}
	}
	where := position(d.name, d.text, offset)
	closes := d.text[offset] == ']' || d.text[offset] == '}'
	if closes && bytes.HasSuffix(bytes.TrimSpace(d.text[:offset]), []byte(",")) {
		return fault.Input("%s: JSON allows no comma before %c", where, d.text[offset])
	}
	return fault.Input("%s: not valid JSON: %s", where, safetext.Line(err.Error()))
}

// hintFor recognises what other languages and word processors write in place of JSON.
func hintFor(word string) string {
	switch {
	case slices.Contains([]string{"nan", "inf", "infinity"}, strings.ToLower(strings.TrimLeft(word, "+-"))):
		return safetext.Cut(word, 20) + " is not a finite number"
	case strings.HasPrefix(word, "//"), strings.HasPrefix(word, "/*"), strings.HasPrefix(word, "#"):
		return "JSON allows no comments"
	case strings.HasPrefix(word, "```"):
		return "this is a Markdown code fence; remove it"
	case strings.IndexAny(word, "'‘’“”") == 0:
		return `JSON needs straight double quotes (")`
	}
	return ""
}

func (d document) explainType(err *json.UnmarshalTypeError) error {
	where, found := d.name, safetext.Cut(strings.TrimPrefix(err.Value, "number "), 40)
	// Inside a type with its own UnmarshalJSON the offset counts from that value, so check it.
	if t, ok := d.tokenAt(int(err.Offset) - 1); ok && d.matches(t, err) {
		where = d.place(t)
		if err.Value != "array" && err.Value != "object" {
			found = safetext.Line(safetext.Cut(string(d.text[t.start:t.end]), 40))
		}
	} else if err.Field != "" {
		where += ": " + err.Field
	}
	if found == "array" || found == "object" {
		found = "an " + found
	}
	wanted := describe(err.Type)
	if strings.HasPrefix(err.Value, "number ") && (wanted == "a number" || !strings.ContainsAny(found, ".eE")) {
		return fault.Input("%s: %s is out of range", where, found)
	}
	return fault.Input("%s: expected %s, found %s", where, wanted, found)
}

// matches reports whether t is of the kind, and under the key, that err complains of.
func (d document) matches(t token, err *json.UnmarshalTypeError) bool {
	kind, _, _ := strings.Cut(err.Value, " ")
	starts := map[string]string{"array": "[", "object": "{", "string": `"`, "bool": "tf", "number": "-0123456789"}
	if t.isKey || t.end != int(err.Offset) || strings.IndexByte(starts[kind], d.text[t.start]) < 0 {
		return false
	}
	key := err.Field[strings.LastIndexByte(err.Field, '.')+1:]
	return key == "" || slices.ContainsFunc(t.path, func(l level) bool { return strings.EqualFold(string(l.key), key) })
}

func describe(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return describe(t.Elem())
	case kind == reflect.String, reflect.PointerTo(t).Implements(reflect.TypeFor[interface{ UnmarshalText(text []byte) error }]()):
		return "text in double quotes"
	case kind == reflect.Bool:
		return "true or false"
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return "a whole number"
	case kind == reflect.Float32, kind == reflect.Float64:
		return "a number"
	case kind == reflect.Slice, kind == reflect.Array:
		return "an array"
	default:
		return "an object"
	}
}

// placeOfKey locates the first use of key. The decoder does not say where it met the key,
// so one that is used at several depths is left without a position.
func (d document) placeOfKey(key string) string {
	place, depth := d.name, -1
	for t := range d.tokens() {
		if !t.isKey || string(t.path[len(t.path)-1].key) != key {
			continue
		}
		if depth < 0 {
			depth = len(t.path)
			t.path = t.path[:depth-1]
			place = d.place(t)
		} else if depth != len(t.path) {
			return d.name
		}
	}
	return place
}
