package textfile

import (
	"bytes"
	"io"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// MaxDepth is how deeply JSON arrays and objects may nest.
const MaxDepth = 64

// Fields says what to do with a JSON field that the Go type does not have.
type Fields int

// The choices of Fields.
const (
	IgnoreUnknown Fields = iota
	RefuseUnknown
)

// ReadJSON decodes the file at path, or stdin when path is "-", into out.
// It refuses more than limit bytes.
func ReadJSON(path string, stdin io.Reader, limit int64, out any, fields Fields) error {
	text, err := Read(path, stdin, limit)
	if err != nil {
		return err
	}
	return DecodeJSON(Name(path), text, out, fields)
}

// DecodeJSON decodes the one JSON value in data into out. The data need not be Clean.
// An error gives the name and, where they are known, the line, the column and the field.
func DecodeJSON(name string, data []byte, out any, fields Fields) error {
	text, err := Clean(name, data)
	if err != nil {
		return err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return fault.Input("%s is empty", name)
	}
	doc := document{name, text}
	if err := doc.checkSyntax(); err != nil {
		return err
	}
	// These options read as encoding/json does, but each error carries its offset and its path.
	err = json.Unmarshal(bytes.TrimRightFunc(text, unicode.IsSpace), out, jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false),
		json.RejectUnknownMembers(fields == RefuseUnknown))
	if err != nil {
		return doc.explain(err)
	}
	return nil
}

// A document is JSON text, perhaps malformed, in which errors are located.
type document struct {
	name string
	text []byte
}

// checkSyntax refuses all but one well-formed value within MaxDepth.
func (d document) checkSyntax() error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(d.text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for first := true; first || decoder.StackDepth() > 0; first = false {
		if _, err := decoder.ReadToken(); err != nil {
			return d.explain(err)
		}
		if decoder.StackDepth() > MaxDepth {
			return fault.Input("%s: nested deeper than the limit of %d levels", d.place(decoder.InputOffset()-1, ""), MaxDepth)
		}
	}
	if rest := bytes.TrimLeft(d.text[decoder.InputOffset():], " \t\n"); len(bytes.TrimSpace(rest)) > 0 {
		return fault.Input("%s: more text follows the JSON value; to give several values, put them in one array",
			position(d.name, d.text, len(d.text)-len(rest)))
	}
	return nil
}

// DecodeVersioned decodes a stored file of a kind, such as "plan", unless its version is missing or after the latest.
func DecodeVersioned(name, kind string, latest int, data []byte, out any) error {
	var head struct {
		Version int `json:"version"`
	}
	switch err := DecodeJSON(name, data, &head, IgnoreUnknown); {
	case err != nil:
		return err
	case head.Version < 1:
		return fault.Input(`%s is not a %s: it has no "version" of 1 or more`, name, kind)
	case head.Version > latest:
		return fault.Input("%s is a version %d %s, and this Underpaint reads version %d: upgrade it", name, head.Version, kind, latest)
	}
	return DecodeJSON(name, data, out, RefuseUnknown)
}
