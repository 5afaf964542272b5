package textfile

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// explain rewords a decoder's error for someone who knows the file but not our Go types.
func (d document) explain(err error) error {
	if value, ok := errors.AsType[*json.SemanticError](err); ok {
		return d.explainValue(value)
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		return d.explainSyntax(syntax)
	}
	return fault.Input("%s: the JSON ends too early; the file is cut short or lacks a closing bracket",
		position(d.name, d.text, len(bytes.TrimRight(d.text, " \t\n"))))
}

func (d document) explainSyntax(err *jsontext.SyntacticError) error {
	const delimiters = " \t\n:,[]{}"
	start := bytes.LastIndexAny(d.text[:err.ByteOffset], delimiters+`"`) + 1
	rest := string(d.text[start:min(start+200, len(d.text))])
	if hint := hintFor(rest[:strings.IndexAny(rest+" ", delimiters)]); hint != "" {
		return fault.Input("%s: %s", d.place(int64(start), err.JSONPointer), hint)
	}
	if next := bytes.TrimLeft(d.text[err.ByteOffset:], ", \t\n"); bytes.IndexAny(next, "]}") == 0 {
		if before := d.text[:len(d.text)-len(next)]; bytes.HasSuffix(bytes.TrimSpace(before), []byte(",")) {
			return fault.Input("%s: JSON allows no comma before %c", position(d.name, d.text, len(before)), next[0])
		}
	}
	return fault.Input("%s: not valid JSON: %s", d.place(err.ByteOffset, ""), safetext.Line(err.Err.Error()))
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

func (d document) explainValue(err *json.SemanticError) error {
	if errors.Is(err, json.ErrUnknownName) {
		return fault.Input("%s: unknown field %s", d.place(err.ByteOffset, err.JSONPointer.Parent()), safetext.Quote(err.JSONPointer.LastToken(), 40))
	}
	where, wanted := d.place(err.ByteOffset, err.JSONPointer), describe(err.GoType)
	found := map[jsontext.Kind]string{'[': "an array", '{': "an object"}[err.JSONKind]
	if found == "" {
		value, _ := jsontext.NewDecoder(bytes.NewBuffer(d.text[err.ByteOffset:])).ReadValue()
		found = safetext.Line(safetext.Cut(string(value), 40))
	}
	switch {
	case errors.Is(err, strconv.ErrRange), errors.Is(err, strconv.ErrSyntax) && !strings.ContainsAny(found, ".eE"):
		return fault.Input("%s: %s is out of range", where, found)
	case err.Err == nil, errors.Is(err, strconv.ErrSyntax):
		return fault.Input("%s: expected %s, found %s", where, wanted, found)
	}
	return fault.Input("%s: %w", where, err.Err)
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

// place names a value as in `plan.json:3:14: strokes[2].width`.
func (d document) place(offset int64, path jsontext.Pointer) string {
	var field strings.Builder
	for step := range path.Tokens() {
		if _, err := strconv.Atoi(step); err == nil {
			field.WriteString("[" + step + "]")
		} else {
			field.WriteString("." + safetext.Line(safetext.Cut(step, 40)))
		}
	}
	return strings.TrimSuffix(position(d.name, d.text, int(offset))+": "+strings.TrimPrefix(field.String(), "."), ": ")
}
