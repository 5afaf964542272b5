package textfile

import (
	"bytes"
	"encoding/json"
	"io"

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
	if offset, found := doc.tooDeep(); found {
		return fault.Input("%s: nested deeper than the limit of %d levels", position(name, text, offset), MaxDepth)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	if fields == RefuseUnknown {
		decoder.DisallowUnknownFields()
	}
	if err := decoder.Decode(out); err != nil {
		return doc.explain(err)
	}
	if rest := bytes.TrimSpace(text[decoder.InputOffset():]); len(rest) > 0 {
		offset := len(bytes.TrimRight(text, " \t\n")) - len(rest)
		return fault.Input("%s: more text follows the JSON value; to give several values, put them in one array",
			position(name, text, offset))
	}
	return nil
}
