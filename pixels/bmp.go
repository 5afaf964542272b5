package pixels

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"strings"
	"testing/iotest"

	"github.com/jsummers/gobmp"
)

// lenientBMP gives the decoder a file as viewers take it: its palette ends where its pixels begin, and its last row
// needs no padding. Past its end comes an error, since the decoder lets runs that end early pass.
func lenientBMP(file io.Reader) io.Reader {
	head := make([]byte, 54)
	size, _ := io.ReadFull(file, head)
	offset, headerSize, colors := binary.LittleEndian.Uint32(head[10:]), binary.LittleEndian.Uint32(head[14:]), head[46:]
	if headerSize >= 40 && headerSize != 64 && binary.LittleEndian.Uint32(colors) == 0 {
		binary.LittleEndian.PutUint32(colors, min((offset-14-headerSize)/4, 256))
	}
	padding := "\x00\x00\x00"
	if compression := head[30]; headerSize >= 40 && (compression == 1 || compression == 2) {
		padding = "" // in runs it would end a row
	}
	return io.MultiReader(bytes.NewReader(head[:size]), file, strings.NewReader(padding), iotest.ErrReader(io.ErrUnexpectedEOF))
}

func bmpConfig(file io.Reader) (image.Config, error) { return gobmp.DecodeConfig(lenientBMP(file)) }

func decodeBMP(data []byte) (image.Image, error) {
	img, err := gobmp.Decode(lenientBMP(bytes.NewReader(data)))
	direct, ok := img.(*image.NRGBA)
	if !ok {
		return img, err
	}
	for i := 3; i < len(direct.Pix); i += 4 {
		if direct.Pix[i] != 0 {
			return direct, nil
		}
	}
	// Many programs declare alpha and leave it zero. Viewers show such a picture as opaque.
	for i := 3; i < len(direct.Pix); i += 4 {
		direct.Pix[i] = 0xff
	}
	return direct, nil
}
