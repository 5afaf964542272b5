package bmp

import (
	"image"
	"io"
	"math/bits"
)

// Decode decodes a bitmap. The caller first limits its size by DecodeConfig.
func Decode(data []byte) (image.Image, error) {
	h, err := parseHeader(data)
	if err != nil {
		return nil, err
	}
	if h.pixelOffset > int64(len(data)) {
		return nil, io.ErrUnexpectedEOF
	}
	raster := data[h.pixelOffset:]
	bounds := image.Rect(0, 0, h.width, h.height)
	if h.compression == runs8 || h.compression == runs4 {
		img := image.NewPaletted(bounds, h.palette(data))
		return img, h.expandRuns(img, raster)
	}
	rowBytes := (h.width*h.depth + 7) / 8
	stride := (rowBytes + 3) &^ 3
	if len(raster) < stride*(h.height-1)+rowBytes {
		return nil, io.ErrUnexpectedEOF
	}
	if h.depth > 8 {
		return h.direct(raster, stride), nil
	}
	img := image.NewPaletted(bounds, h.palette(data))
	for i := range h.height {
		for x := range h.width {
			img.SetColorIndex(x, h.rowAt(i), h.index(raster[i*stride:], x))
		}
	}
	return img, nil
}

// index returns the x-th palette index packed in row.
func (h header) index(row []byte, x int) uint8 {
	bit := x * h.depth
	return row[bit/8] << (bit % 8) >> (8 - h.depth)
}

// direct decodes pixels that hold their own colour.
func (h header) direct(raster []byte, stride int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, h.width, h.height))
	size, anyAlpha := h.depth/8, false
	for i := range h.height {
		out := img.Pix[h.rowAt(i)*img.Stride:]
		for x := range h.width {
			var value uint32
			for n, b := range raster[i*stride+x*size:][:size] {
				value |= uint32(b) << (8 * n)
			}
			for channel, mask := range h.masks {
				out[4*x+channel] = field(value, mask)
			}
			anyAlpha = anyAlpha || out[4*x+3] != 0
		}
	}
	// Many programs declare alpha and leave it zero. Viewers show such a picture as opaque.
	for i := 3; !anyAlpha && i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xff
	}
	return img
}

// field scales the bits of value under mask to a byte.
func field(value, mask uint32) uint8 {
	shift := bits.TrailingZeros32(mask)
	level, top := uint64(value&mask>>shift), uint64(mask>>shift)
	if top == 0 || top == 0xff {
		return uint8(level)
	}
	return uint8((level*0xff + top/2) / top)
}

// expandRuns decodes run-length data. Pixels that it skips keep the first colour.
func (h header) expandRuns(img *image.Paletted, raster []byte) error {
	const endOfRow, endOfPicture, jump = 0, 1, 2
	x, row := 0, 0
	put := func(count int, source []byte, period int) {
		for i := range min(count, h.width-x) {
			img.SetColorIndex(x+i, h.rowAt(row), h.index(source, i%period))
		}
		x += count
	}
	for row < h.height {
		if len(raster) < 2 {
			return io.ErrUnexpectedEOF
		}
		count, code := int(raster[0]), int(raster[1])
		length := 2
		switch {
		case count > 0:
			put(count, raster[1:], 8/h.depth)
		case code == endOfRow:
			x, row = 0, row+1
		case code == endOfPicture:
			return nil
		case code == jump:
			if length += 2; len(raster) < length {
				return io.ErrUnexpectedEOF
			}
			x, row = x+int(raster[2]), row+int(raster[3])
		default:
			if length += (code*h.depth + 15) / 16 * 2; len(raster) < length {
				return io.ErrUnexpectedEOF
			}
			put(code, raster[2:], code)
		}
		raster = raster[length:]
	}
	return nil
}
