package pixels

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

// decodeWebP adds to x/image/webp the first frame of an animation and the right colour range.
func decodeWebP(data []byte) (image.Image, error) {
	var origin image.Point
	if frame := findChunk(data[12:], "ANMF"); frame != nil {
		if len(frame) < 20 {
			return nil, io.ErrUnexpectedEOF
		}
		origin = image.Pt(2*uint24(frame), 2*uint24(frame[3:]))
		if err := checkSize(image.Config{Width: uint24(frame[6:]) + 1, Height: uint24(frame[9:]) + 1}); err != nil {
			return nil, err
		}
		data = stillOf(frame)
	}
	decoded, err := webp.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	var img *image.NRGBA
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		img = fromStudioRange(lossy)
	case *image.NYCbCrA:
		img = fromStudioRange(&lossy.YCbCr)
		for i := range len(img.Pix) / 4 {
			img.Pix[4*i+3] = lossy.A[i/img.Rect.Dx()*lossy.AStride+i%img.Rect.Dx()]
		}
	default:
		img = toNRGBA(decoded)
	}
	img.Rect = img.Rect.Add(origin)
	return img, nil
}

// findChunk returns as much as there is of the first RIFF chunk with this name, or nil.
func findChunk(chunks []byte, name string) []byte {
	for len(chunks) >= 8 {
		size := int(min(uint64(binary.LittleEndian.Uint32(chunks[4:])), uint64(len(chunks)-8)))
		if string(chunks[:4]) == name {
			return chunks[8 : 8+size]
		}
		chunks = chunks[min(8+size+size%2, len(chunks)):]
	}
	return nil
}

// stillOf wraps an animation frame as a file of its own.
func stillOf(frame []byte) []byte {
	const alphaFlag = 1 << 4
	size, chunks := frame[6:12], frame[16:]
	header := []byte("WEBPVP8X\x0a\x00\x00\x00\x00\x00\x00\x00")
	if string(chunks[:4]) == "ALPH" {
		header[12] = alphaFlag
	}
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(header)+len(size)+len(chunks)))
	return slices.Concat([]byte("RIFF"), length, header, size, chunks)
}

func uint24(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }

// fromStudioRange converts by BT.601 with luma from 16 to 235, as lossy WebP is stored.
// image.YCbCr assumes JPEG's full range, which would wash the picture out.
func fromStudioRange(src *image.YCbCr) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: src.Rect.Size()})
	for y := range img.Rect.Dy() {
		out := row(img, y)
		for x := range img.Rect.Dx() {
			luma := 1.164383 * (float32(src.Y[src.YOffset(x, y)]) - 16)
			cb, cr := chromaAt(src, src.Cb, x, y), chromaAt(src, src.Cr, x, y)
			out[4*x] = toByte(luma + 1.596027*cr)
			out[4*x+1] = toByte(luma - 0.391762*cb - 0.812968*cr)
			out[4*x+2] = toByte(luma + 2.017232*cb)
			out[4*x+3] = 255
		}
	}
	return img
}

// chromaAt interpolates a half-size plane between its four nearest samples, as browsers do.
func chromaAt(src *image.YCbCr, plane []uint8, x, y int) float32 {
	otherX := min(max(x/2+x%2*2-1, 0), (src.Rect.Dx()-1)/2)
	otherY := min(max(y/2+y%2*2-1, 0), (src.Rect.Dy()-1)/2)
	near, far := plane[y/2*src.CStride:], plane[otherY*src.CStride:]
	return float32(9*int(near[x/2])+3*int(near[otherX])+3*int(far[x/2])+int(far[otherX]))/16 - 128
}
