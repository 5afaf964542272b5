// Package bmp decodes Windows and OS/2 bitmaps. Unlike x/image/bmp it reads the 16-bit, bit-field,
// run-length and OS/2 files that paint programs and screenshot tools write.
package bmp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
)

const (
	fileHeaderSize = 14
	coreHeaderSize = 12 // OS/2 1.x
	infoHeaderSize = 40
	masksOffset    = fileHeaderSize + infoHeaderSize
	masksEnd       = masksOffset + 16
)

// The compression methods.
const (
	uncompressed   = 0
	runs8          = 1
	runs4          = 2
	bitFields      = 3
	alphaBitFields = 6
)

type header struct {
	size, pixelOffset  int64
	width, height      int
	topDown            bool
	depth, compression int
	masks              [4]uint32 // red, green, blue, alpha
}

// DecodeConfig reads a bitmap's size from its header.
func DecodeConfig(r io.Reader) (image.Config, error) {
	data, err := io.ReadAll(io.LimitReader(r, masksEnd))
	if err != nil {
		return image.Config{}, err
	}
	h, err := parseHeader(data)
	return image.Config{ColorModel: color.NRGBAModel, Width: h.width, Height: h.height}, err
}

func parseHeader(data []byte) (header, error) {
	if len(data) < fileHeaderSize+coreHeaderSize {
		return header{}, io.ErrUnexpectedEOF
	}
	var fields [masksEnd]byte
	copy(fields[:], data)
	word := func(offset int) int { return int(binary.LittleEndian.Uint16(fields[offset:])) }
	long := func(offset int) uint32 { return binary.LittleEndian.Uint32(fields[offset:]) }

	h := header{pixelOffset: int64(long(10)), size: int64(long(14))}
	if h.size == coreHeaderSize {
		h.width, h.height, h.depth = word(18), word(20), word(24)
	} else {
		h.width, h.height, h.depth = int(int32(long(18))), int(int32(long(22))), word(28)
	}
	if h.size >= 20 {
		h.compression = int(long(30))
	}
	if h.height < 0 {
		h.height, h.topDown = -h.height, true
	}
	switch {
	case h.compression == bitFields, h.compression == alphaBitFields:
		h.masks = [4]uint32{long(masksOffset), long(masksOffset + 4), long(masksOffset + 8)}
	case h.depth == 16:
		h.masks = [4]uint32{0x7c00, 0x03e0, 0x001f}
	default:
		h.masks = [4]uint32{0xff0000, 0x00ff00, 0x0000ff}
	}
	if h.hasAlphaMask() {
		h.masks[3] = long(masksOffset + 12)
	}
	return h, h.check(len(data))
}

func (h header) hasAlphaMask() bool {
	const withAlphaSize, os2Size = 56, 64
	inHeader := h.size >= withAlphaSize && h.size != os2Size
	return h.compression == alphaBitFields || inHeader && (h.depth == 32 || h.compression == bitFields)
}

func (h header) check(available int) error {
	depths, known := map[int][]int{
		uncompressed:   {1, 2, 4, 8, 16, 24, 32},
		runs8:          {8},
		runs4:          {4},
		bitFields:      {16, 32},
		alphaBitFields: {16, 32},
	}[h.compression]
	switch {
	case int64(available) < min(fileHeaderSize+h.size, masksEnd):
		return io.ErrUnexpectedEOF
	case h.width < 0, h.size < coreHeaderSize, h.pixelOffset < fileHeaderSize+h.size:
		return errors.New("bad header")
	case !known || !slices.Contains(depths, h.depth):
		return fmt.Errorf("compression method %d with %d bits a pixel", h.compression, h.depth)
	}
	return nil
}

// palette reads the colours that lie between the header and the pixels. Missing ones are black.
func (h header) palette(data []byte) color.Palette {
	entrySize := 4
	if h.size == coreHeaderSize {
		entrySize = 3
	}
	entries := data[fileHeaderSize+h.size : h.pixelOffset]
	palette := make(color.Palette, 256)
	for i := range palette {
		palette[i] = color.Black
		if at := i * entrySize; at+3 <= len(entries) {
			palette[i] = color.NRGBA{entries[at+2], entries[at+1], entries[at], 0xff}
		}
	}
	return palette
}

// rowAt returns the picture row of the i-th stored one.
func (h header) rowAt(i int) int {
	if h.topDown {
		return i
	}
	return h.height - 1 - i
}
