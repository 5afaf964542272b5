package pixels

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"slices"

	"github.com/gen2brain/avif"
	"github.com/gen2brain/heic"
	"github.com/kovidgoyal/imaging/prism/meta"
)

// HEIC and AVIF share a container, whose properties their decoders do not report.

// boxes yields the type and the content of each box in a run of ISO base media boxes.
func boxes(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(data) >= 8 {
			size, header := uint64(binary.BigEndian.Uint32(data)), uint64(8)
			if size == 1 && len(data) >= 16 {
				size, header = binary.BigEndian.Uint64(data[8:]), 16
			}
			if size < header || size > uint64(len(data)) || !yield(string(data[4:8]), data[header:size]) {
				return
			}
			data = data[size:]
		}
	}
}

// findBox returns the content of the first box of a type, less its first bytes.
func findBox(data []byte, wanted string, skip int) []byte {
	for kind, content := range boxes(data) {
		if kind == wanted && len(content) >= skip {
			return content[skip:]
		}
	}
	return nil
}

// heifProperties holds the primary picture's properties by type, and its colour information by its own type.
// A picture with no colour information takes the file's first, which is that of its tiles.
type heifProperties map[string][]byte

func propertiesOf(data []byte) heifProperties {
	const version = 4 // the bytes that start a full box
	metadata := findBox(data, "meta", version)
	container := findBox(metadata, "iprp", 0)
	own := associations(findBox(container, "ipma", 0), bigEndian(findBox(metadata, "pitm", version)))
	found, index := heifProperties{}, 0
	for kind, content := range boxes(findBox(container, "ipco", 0)) {
		if index++; slices.Contains(own, index) {
			found.add(kind, content)
		}
	}
	if found["colr"] == nil {
		found.add("colr", findBox(findBox(container, "ipco", 0), "colr", 0))
	}
	return found
}

func (p heifProperties) add(kind string, content []byte) {
	if p[kind] = content; kind == "colr" && len(content) >= 4 {
		p[string(content[:4])] = content[4:]
	}
}

// associations returns the numbers of an item's properties, counted from 1.
func associations(table []byte, item int) (indexes []int) {
	if len(table) < 8 {
		return nil
	}
	idSize, indexSize := 2+2*min(int(table[0]), 1), 1+int(table[3]&1)
	for entries := bytes.NewBuffer(table[8:]); entries.Len() > 0; {
		id := bigEndian(entries.Next(idSize))
		for range bigEndian(entries.Next(1)) {
			// The top bit says that the property is essential.
			if index := bigEndian(entries.Next(indexSize)) &^ (0x80 << (8 * (indexSize - 1))); id == item {
				indexes = append(indexes, index)
			}
		}
	}
	return indexes
}

func bigEndian(data []byte) (value int) {
	for _, b := range data {
		value = value<<8 | int(b)
	}
	return value
}

// orientation returns the EXIF orientation that does what the rotation and then the mirroring do.
func (p heifProperties) orientation() int {
	mirror := 0
	if axis, ok := p["imir"]; ok {
		mirror = 1 + bigEndian(axis)&1
	}
	return [4][3]int{{1, 4, 2}, {8, 5, 7}, {3, 2, 4}, {6, 7, 5}}[bigEndian(p["irot"])&3][mirror]
}

func heifColors(data []byte) *meta.Data {
	properties, colors := propertiesOf(data), &meta.Data{}
	if profile := slices.Concat(properties["prof"], properties["rICC"]); len(profile) > 0 {
		colors.SetICCProfileData(profile)
	} else if codes := properties["nclx"]; len(codes) >= 4 {
		colors.CICP = meta.CodingIndependentCodePoints{ColorPrimaries: codes[1], TransferCharacteristics: codes[3], VideoFullRange: 1, IsSet: true}
	}
	return colors
}

// whole refuses a file that ends inside a box, of which the AVIF decoder would make a blank picture.
func whole(data []byte) error {
	for len(data) >= 8 {
		size := bigEndian(data[:4])
		if size == 1 && len(data) >= 16 {
			size = bigEndian(data[8:16])
		}
		if size < 8 || string(data[4:8]) == "mdat" && size <= len(data) {
			return nil // it runs to the end of the file, or what follows is a camera's own trailer
		}
		if size > len(data) {
			break
		}
		data = data[size:]
	}
	return io.ErrUnexpectedEOF
}

func decodeAVIF(data []byte) (image.Image, error) {
	if err := whole(data); err != nil {
		return nil, err
	}
	img, err := avif.Decode(bytes.NewReader(data))
	if err != nil || bytes.Contains(data, []byte("auxiliary:alpha")) {
		return img, err
	}
	// The decoder does not report a frame that fails. It leaves the pixels unwritten, so they are transparent.
	if _, _, _, alpha := img.At(img.Bounds().Dx()/2, img.Bounds().Dy()/2).RGBA(); alpha < 0xffff {
		return nil, errors.New("its pixels cannot be decoded")
	}
	return img, nil
}

// decodeHEIC adds the file's own colour matrix and range, where the decoder would have JPEG's.
func decodeHEIC(data []byte) (image.Image, error) {
	const narrowest = 98 // below which the decoder mixes up its rows
	if err := whole(data); err != nil {
		return nil, err
	}
	// The decoder looks for the size in a file's first 32 kB alone, which is too little for a phone's tiles.
	properties := propertiesOf(data)
	if size := properties["ispe"]; len(size) < 12 {
		return nil, errors.New("it does not state its size")
	} else if err := checkSize(image.Config{Width: bigEndian(size[4:8]), Height: bigEndian(size[8:12])}); err != nil {
		return nil, err
	}
	img, err := heic.Decode(bytes.NewReader(data))
	if err == nil && img.Bounds().Dx() < narrowest {
		return nil, fmt.Errorf("it is less than %d pixels wide", narrowest)
	}
	planes, isYCbCr := img.(*image.YCbCr)
	if isYCbCr && planes.Rect.Dy() > 1 {
		// The decoder frees its pixels before it returns them, which may overwrite the first few. The next row stands in.
		copy(planes.Y[:32], planes.Y[planes.YStride:])
	}
	codes := properties["nclx"]
	if !isYCbCr || len(codes) < 7 {
		return img, err
	}
	matrix := map[byte]lumaWeights{1: {0.2126, 0.0722}, 9: {0.2627, 0.0593}}[codes[5]]
	if matrix == (lumaWeights{}) {
		matrix = lumaWeights{0.299, 0.114}
	}
	return matrix.convert(planes, codes[6]&0x80 != 0), nil
}

// lumaWeights are the shares of red and blue in luma, which define a YCbCr colour matrix.
type lumaWeights struct{ red, blue float32 }

func (w lumaWeights) convert(src *image.YCbCr, fullRange bool) *image.NRGBA {
	floor, lumaScale, chromaScale := float32(16), float32(255.0/219), float32(255.0/224)
	if fullRange {
		floor, lumaScale, chromaScale = 0, 1, 1
	}
	img := image.NewNRGBA(image.Rectangle{Max: src.Rect.Size()})
	inBands(img.Rect.Size(), func(top, bottom int) {
		for y := top; y < bottom; y++ {
			out := row(img, y)
			for x := range img.Rect.Dx() {
				c := src.YCbCrAt(x, y)
				luma := lumaScale * (float32(c.Y) - floor)
				red, blue := luma+2*(1-w.red)*chromaScale*(float32(c.Cr)-128), luma+2*(1-w.blue)*chromaScale*(float32(c.Cb)-128)
				green := (luma - w.red*red - w.blue*blue) / (1 - w.red - w.blue)
				out[4*x], out[4*x+1], out[4*x+2], out[4*x+3] = toByte(red), toByte(green), toByte(blue), 255
			}
		}
	})
	return img
}
