package textfile

import (
	"bytes"
	"fmt"
	"regexp"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/underpaint/underpaint/internal/base/fault"
)

const byteOrderMark = "\uFEFF"

// wideEncodings are the encodings that are read besides UTF-8.
var wideEncodings = map[string]encoding.Encoding{
	consts.UTF16Le: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	consts.UTF16Be: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	consts.UTF32Le: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
	consts.UTF32Be: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
}

// Clean returns data as UTF-8 with LF line ends, without a byte order mark or the Ctrl-Z and
// NUL padding that some programs leave at the end. It reads UTF-8, UTF-16 and UTF-32.
// Anything else is refused, since a legacy code page could only be guessed.
func Clean(name string, data []byte) ([]byte, error) {
	// The detector wants four characters, nearly all Latin, and only a file's first two are sure to be.
	sample := bytes.Repeat(data[:min(len(data), 4)], 2)
	if wide := wideEncodings[chardet.Detect(sample).Charset]; wide != nil {
		decoded, err := wide.NewDecoder().Bytes(data)
		if err != nil {
			return nil, fault.Input("cannot read %s: %w", name, err)
		}
		data = bytes.TrimSuffix(decoded, []byte("\uFFFD")) // a stray last byte
	}
	data = bytes.TrimLeft(data, byteOrderMark)
	if end := bytes.TrimRight(data, "\x00\x1a \t\r\n"); bytes.ContainsAny(data[len(end):], "\x00\x1a") {
		data = data[:len(end)+bytes.IndexAny(data[len(end):], "\x00\x1a")]
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, fault.Input("%s is not a text file", name)
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	if _, valid, err := transform.Bytes(encoding.UTF8Validator, data); err != nil {
		return nil, fault.Input("%s: the text is not UTF-8; save the file as UTF-8", position(name, data, valid))
	}
	return data, nil
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)`)

// CleanXML is Clean for XML, which may declare an encoding of its own.
func CleanXML(name string, data []byte) ([]byte, error) {
	if declared := declaredEncoding.FindSubmatch(data); declared != nil && !utf8.Valid(data) {
		if legacy, err := htmlindex.Get(string(declared[1])); err == nil && !bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
			data, _ = legacy.NewDecoder().Bytes(data) // it replaces what it cannot read
		}
	}
	return Clean(name, data)
}

// position names a byte offset as `name:line:column`, the column counted in characters.
func position(name string, text []byte, offset int) string {
	before := text[:max(0, min(offset, len(text)))]
	line := bytes.Count(before, []byte("\n")) + 1
	column := utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1
	return fmt.Sprintf("%s:%d:%d", name, line, column)
}
