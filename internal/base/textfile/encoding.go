package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/underpaint/underpaint/internal/base/fault"
)

const byteOrderMark = "\uFEFF"

// Clean returns data as UTF-8 with LF line ends, without a byte order mark or the Ctrl-Z and
// NUL padding that some programs leave at the end. It reads UTF-8, UTF-16 and UTF-32.
// Anything else is refused, since a legacy code page could only be guessed.
func Clean(name string, data []byte) ([]byte, error) {
	if wide := wideEncoding(data); wide != nil {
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
	if !utf8.Valid(data) {
		return nil, fault.Input("%s: the text is not UTF-8; save the file as UTF-8", position(name, data, firstInvalid(data)))
	}
	return data, nil
}

// wideEncoding recognises UTF-16 and UTF-32 by their mark, or UTF-16 by two ASCII characters.
func wideEncoding(data []byte) encoding.Encoding {
	starts := func(prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }
	asciiAt := func(i int) bool {
		return len(data) >= 4 && data[i] != 0 && data[i+2] != 0 && data[1-i] == 0 && data[3-i] == 0
	}
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xff\xfe"), asciiAt(0):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case starts("\xfe\xff"), asciiAt(1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

func firstInvalid(data []byte) int {
	offset := 0
	for offset < len(data) {
		r, size := utf8.DecodeRune(data[offset:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		offset += size
	}
	return offset
}
