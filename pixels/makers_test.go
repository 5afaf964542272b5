package pixels

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"

	"github.com/hhrutter/tiff"
	"golang.org/x/image/bmp"
)

// The makers below write the files that Go has no encoder for, at their simplest.

var encoders = map[string]func(*bytes.Buffer, image.Image) error{
	"PNG":  func(w *bytes.Buffer, img image.Image) error { return png.Encode(w, img) },
	"JPEG": func(w *bytes.Buffer, img image.Image) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 100}) },
	"GIF":  func(w *bytes.Buffer, img image.Image) error { return gif.Encode(w, img, nil) },
	"BMP":  func(w *bytes.Buffer, img image.Image) error { return bmp.Encode(w, img) },
	"TIFF": func(w *bytes.Buffer, img image.Image) error { return tiff.Encode(w, img, nil) },
	"WebP": func(w *bytes.Buffer, img image.Image) error {
		_, err := w.Write(webpFile(losslessChunk(toNRGBA(img))))
		return err
	},
}

func encode(format string, img image.Image) []byte {
	var file bytes.Buffer
	if err := encoders[format](&file, img); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func pack(order binary.ByteOrder, values ...any) (data []byte) {
	for _, value := range values {
		if text, ok := value.(string); ok {
			value = []byte(text)
		}
		data, _ = binary.Append(data, order, value)
	}
	return data
}

// tiffFile writes pixel data and then tags of one short value each.
func tiffFile(order binary.ByteOrder, pix []byte, tags ...[2]uint16) []byte {
	mark := map[binary.ByteOrder]string{binary.LittleEndian: "II", binary.BigEndian: "MM"}[order]
	file := pack(order, mark, uint16(42), uint32(8+len(pix)), pix, uint16(len(tags)))
	for _, tag := range tags {
		file = append(file, pack(order, tag[0], uint16(3), uint32(1), tag[1], uint16(0))...)
	}
	return append(file, 0, 0, 0, 0)
}

func pngChunk(name string, body []byte) []byte {
	return pack(binary.BigEndian, uint32(len(body)), name, body, crc32.ChecksumIEEE(append([]byte(name), body...)))
}

func jpegSegment(marker byte, body string) []byte {
	return pack(binary.BigEndian, []byte{0xff, marker}, uint16(len(body)+2), body)
}

func riffChunk(name string, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return pack(binary.LittleEndian, name, uint32(len(body)), body, make([]byte, len(body)%2))
}

func webpFile(chunks ...[]byte) []byte {
	return riffChunk("RIFF", []byte("WEBP"), slices.Concat(chunks...))
}

func extendedChunk(flags, width, height byte) []byte {
	return riffChunk("VP8X", []byte{flags, 0, 0, 0, width - 1, 0, 0, height - 1, 0, 0})
}

// losslessChunk encodes a picture whose channels are each 0 or 255, at one bit a channel.
func losslessChunk(img *image.NRGBA) []byte {
	var data []byte
	used := 0
	put := func(value, bits int) {
		for i := range bits {
			if used%8 == 0 {
				data = append(data, 0)
			}
			data[used/8] |= byte(value>>i&1) << (used % 8)
			used++
		}
	}
	put(0x2f, 8)
	put(img.Rect.Dx()-1, 14)
	put(img.Rect.Dy()-1, 14)
	put(0, 7) // version 0, no transform, no cache, one set of codes
	for range 4 {
		put(0b0011, 4) // a simple code of two symbols, the first being 0
		put(255, 8)
	}
	put(0b0001, 4) // the unused distance code
	for i := 0; i < len(img.Pix); i += 4 {
		for _, channel := range []int{1, 0, 2, 3} {
			put(int(img.Pix[i+channel]>>7), 1)
		}
	}
	return riffChunk("VP8L", data)
}

// cmykJPEG writes one flat block of 8x8, with its inks inverted as Adobe stores them.
func cmykJPEG(ink color.CMYK, withMarker bool) []byte {
	file := []byte{0xff, 0xd8}
	if withMarker {
		file = append(file, jpegSegment(0xee, "Adobe\x00\x64\x00\x00\x00\x00\x00")...)
	}
	oneCode := "\x01" + strings.Repeat("\x00", 15)
	var scan uint64
	for _, amount := range []uint8{ink.C, ink.M, ink.Y, ink.K} {
		level := 127 - int(amount) // must need 7 bits
		if level < 0 {
			level += 127
		}
		scan = scan<<9 | uint64(level)<<1 // the code for 7 bits, the level, the code for end of block
	}
	return slices.Concat(file,
		jpegSegment(0xdb, "\x00"+strings.Repeat("\x08", 64)),
		jpegSegment(0xc0, "\x08\x00\x08\x00\x08\x04\x01\x11\x00\x02\x11\x00\x03\x11\x00\x04\x11\x00"),
		jpegSegment(0xc4, "\x00"+oneCode+"\x07\x10"+oneCode+"\x00"),
		jpegSegment(0xda, "\x04\x01\x00\x02\x00\x03\x00\x04\x00\x00\x3f\x00"),
		pack(binary.BigEndian, scan<<4|0xf)[3:], []byte{0xff, 0xd9})
}
