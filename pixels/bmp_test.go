package pixels

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"testing"
)

// bmpFile writes a 2x2 bitmap. The extra bytes, masks or a palette, follow the first 40 of the header.
func bmpFile(size, height, depth, compression int32, extra, raster string) []byte {
	info := make([]byte, max(int(size)-40, len(extra)))
	copy(info, extra)
	data, _ := binary.Append([]byte("BM"), binary.LittleEndian,
		[]int32{0, 0, int32(54 + len(info)), size, 2, height, depth<<16 | 1, compression, 0, 0, 0, 0, 0})
	return append(append(data, info...), raster...)
}

const (
	uncompressed, runs8, runs4, bitFields = 0, 1, 2, 3

	redBlue = "\x00\x00\xff\x00\xff\x00\x00\x00"
	argb    = "\x00\x00\xff\x00\x00\xff\x00\x00\xff\x00\x00\x00\x00\x00\x00\xff"
)

// bmpVariants each show a red pixel at the top left, and three blue ones.
var bmpVariants = map[string][]byte{
	"1 bit":           bmpFile(40, 2, 1, uncompressed, redBlue, "\xc0...\x40..."),
	"2 bits":          bmpFile(40, 2, 2, uncompressed, redBlue, "\x50...\x10..."),
	"4 bits":          bmpFile(40, 2, 4, uncompressed, redBlue, "\x11...\x01..."),
	"8 bits top down": bmpFile(40, -2, 8, uncompressed, redBlue, "\x00\x01..\x01\x01.."),
	"4-bit runs":      bmpFile(40, 2, 4, runs4, redBlue, "\x02\x11\x00\x00\x02\x01\x00\x00\x00\x01"),
	"8-bit runs":      bmpFile(40, 2, 8, runs8, redBlue, "\x00\x03\x01\x01\x01.\x00\x00\x00\x02\x01\x00\x01\x01\x00\x01"),
	"555":             bmpFile(40, 2, 16, uncompressed, "", "\x1f\x00\x1f\x00\x00\x7c\x1f\x00"),
	"565":             bmpFile(40, 2, 16, bitFields, "\x00\xf8\x00\x00\xe0\x07\x00\x00\x1f\x00\x00\x00", "\x1f\x00\x1f\x00\x00\xf8\x1f\x00"),
	"24 after a gap":  bmpFile(40, 2, 24, uncompressed, "gap", "\xff\x00\x00\xff\x00\x00..\x00\x00\xff\xff\x00\x00"),
	"32 with padding": bmpFile(40, 2, 32, uncompressed, "", "\xff\x00\x00.\xff\x00\x00.\x00\x00\xff.\xff\x00\x00."),
	"32 unused alpha": bmpFile(124, 2, 32, bitFields, argb, "\xff\x00\x00\x00\xff\x00\x00\x00\x00\x00\xff\x00\xff\x00\x00\x00"),
	"OS/2": []byte("BM\x00\x00\x00\x00\x00\x00\x00\x00\x20\x00\x00\x00\x0c\x00\x00\x00\x02\x00\x02\x00\x01\x00\x01\x00" +
		"\x00\x00\xff\xff\x00\x00\xc0...\x40..."),
}

func TestBMPVariants(t *testing.T) {
	red, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	for name, data := range bmpVariants {
		img, err := Decode(bytes.NewReader(data))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if got := [4]color.Color{img.At(0, 0), img.At(1, 0), img.At(0, 1), img.At(1, 1)}; got != [4]color.Color{red, blue, blue, blue} {
			t.Errorf("%s: got %v", name, got)
		}
		for size := range len(data) - 4 {
			if _, err := Decode(bytes.NewReader(data[:size])); err == nil {
				t.Errorf("%s: read though cut to %d bytes", name, size)
			}
		}
	}
}

func TestBMPAlpha(t *testing.T) {
	img, err := decodeBMP(bmpFile(56, 1, 32, bitFields, argb, "\x03\x02\x01\x80\x00\x00\x00\x00"))
	if err != nil || img.At(0, 0) != (color.NRGBA{1, 2, 3, 128}) || img.At(1, 0) != (color.NRGBA{}) {
		t.Errorf("got %v, %v", img, err)
	}
}
