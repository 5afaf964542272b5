package textfile

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/fault"
)

type step struct {
	Act   string      `json:"act"`
	Count int         `json:"count"`
	Path  [][]float64 `json:"path"`
}

func wantInputError(t *testing.T, err error, want string) {
	t.Helper()
	if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want an input error of one line with %q", err, want)
	}
}

func TestSavedFormsReadAlike(t *testing.T) {
	const clean = "[\n{\"act\":\"é😀\",\"path\":[[1,2.5]]}\n]\n"
	encode := func(e encoding.Encoding) string {
		text, _ := e.NewEncoder().String(clean)
		return text
	}
	for name, text := range map[string]string{
		"clean":            clean,
		"BOM":              byteOrderMark + clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"Ctrl-Z":           clean + "\x1a\r\n",
		"NUL padding":      clean + "\x00\x00\x00",
		"UTF-16LE":         encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16LE, Ctrl-Z": encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)) + "\x1a",
		"UTF-16BE":         encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16LE, no BOM": encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"UTF-16BE, no BOM": encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"UTF-32LE":         encode(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
	} {
		var got []step
		err := ReadJSON(Stdin, strings.NewReader(text), 1000, &got, RefuseUnknown)
		if want := []step{{Act: "é😀", Path: [][]float64{{1, 2.5}}}}; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestValidUTF8IsNeverMisread(t *testing.T) {
	// These mislead statistical detectors: one accent, and the escapes of HZ and ISO-2022.
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"é", "Ã©", "~{", "~}", "\x1b$B", "ÿþ", "\uFFFD", "a"}))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "")
		text = strings.NewReplacer("\x00", "", "\x1a", "", "\r", "", byteOrderMark, "").Replace(text)
		if got, err := Clean("a", []byte(text)); string(got) != text || err != nil {
			t.Fatalf("%q was read as %q, %v", text, got, err)
		}
	})
}

func TestWideTextInAnyScriptIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ -~]{2}[\pL\p{So} ]*`).Draw(t, "text")
		for name, wide := range wideEncodings {
			for _, mark := range []string{byteOrderMark, ""} {
				data, _ := wide.NewEncoder().Bytes([]byte(mark + text))
				if got, err := Clean("a", data); string(got) != text && (mark != "" || strings.HasPrefix(name, "UTF-16")) {
					t.Fatalf("%q in %s was read as %q, %v", mark+text, name, got, err)
				}
			}
		}
	})
}

func TestErrorsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                         "a.json is empty",
		`[{"act":"cl`:                 "a.json:1:12: the JSON ends too early",
		"[{},\n {\"path\":[[1,NaN]]}": "a.json:2:14: [1].path[0][1]: NaN is not a finite number",
		`[{"path":[[-Infinity]]}]`:    "-Infinity is not a finite number",
		`[{"path":[[1e999]]}]`:        "a.json:1:12: [0].path[0][0]: 1e999 is out of range",
		`[{"count":1.5}]`:             "[0].count: expected a whole number, found 1.5",
		`[{"act":"é","path":"x"}]`:    `a.json:1:20: [0].path: expected an array, found "x"`,
		`{"act":"click"}`:             "a.json:1:1: expected an array, found an object",
		`[{}, {"pth":1}]`:             `a.json:1:7: [1]: unknown field "pth"`,
		`[{"act":true}]`:              "a.json:1:9: [0].act: expected text in double quotes, found true",
		`[{"act":"a" "count":1}]`:     "a.json:1:13: not valid JSON",
		`[{"act":"a",}]`:              "a.json:1:13: JSON allows no comma before }",
		`[{},]`:                       "a.json:1:5: JSON allows no comma before ]",
		`[{'act':1}]`:                 "straight double quotes",
		"// note\n[]":                 "no comments",
		"```json\n[]\n```":            "Markdown code fence",
		"[]\n[]":                      "a.json:2:1: more text follows",
		"[\"caf\xe9\"]":               "a.json:1:6: the text is not UTF-8",
		"\x89PNG\r\n\x1a\n\x00\x00I":  "not a text file",
		strings.Repeat("[", 1e6):      "a.json:1:65: nested deeper than the limit of 64",
	} {
		wantInputError(t, DecodeJSON("a.json", []byte(text), new([]step), RefuseUnknown), want)
	}
	if err := DecodeJSON("a.json", []byte(`[{"pth":1}]`), new([]step), IgnoreUnknown); err != nil {
		t.Error(err)
	}
}

func TestUnreadableFiles(t *testing.T) {
	dir := t.TempDir()
	big := filepath.Join(dir, "big")
	if err := os.WriteFile(big, []byte("12345"), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		filepath.Join(dir, "none"): "does not exist",
		dir:                        "it is a folder",
		big:                        "larger than the limit of 4 bytes",
		Stdin:                      "standard input is larger",
	} {
		_, err := Read(path, strings.NewReader("12345"), 4)
		wantInputError(t, err, want)
	}
	if text, err := Read(big, nil, 5); string(text) != "12345" {
		t.Errorf("a file of exactly the limit: %q, %v", text, err)
	}
}

func TestAnyTextIsReadOrRefused(t *testing.T) {
	words := []string{"[", "]", "{", "}", ",", ":", `"path"`, `"act"`, `"`, `\`, "1", "-", "NaN", "\n", "\xff", "\x00"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(words)).Draw(t, "words"), "")
		if err := DecodeJSON("a", []byte(text), new([]step), RefuseUnknown); err != nil && !errors.Is(err, fault.ErrInput) {
			t.Fatalf("unclassified error %v", err)
		}
	})
}

func FuzzDecodeJSON(f *testing.F) {
	f.Add([]byte(`[{"act":"a","path":[[1,2]],"x":{}}]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := DecodeJSON("a", data, new([]step), RefuseUnknown); err != nil {
			wantInputError(t, err, "a")
		}
	})
}
