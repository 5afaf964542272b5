package pixels

import (
	"bytes"
	"image"

	"github.com/bep/imagemeta"
)

// orientation returns the EXIF orientation, from 1 to 8. Damaged metadata counts as 1, upright.
func orientation(data []byte, container imagemeta.ImageFormat) int {
	if container == imagemeta.AVIF {
		return propertiesOf(data).orientation() // which overrules EXIF
	}
	if container == imagemeta.WebP {
		// Some programs keep JPEG's prefix on the chunk. What follows it is laid out as a TIFF file.
		data = bytes.TrimPrefix(findChunk(data[12:], "EXIF"), []byte("Exif\x00\x00"))
		container = imagemeta.TIFF
	}
	found := 1
	_, _ = imagemeta.Decode(imagemeta.Options{
		R:               bytes.NewReader(data),
		ImageFormat:     container,
		Sources:         imagemeta.EXIF,
		ShouldHandleTag: func(tag imagemeta.TagInfo) bool { return tag.Tag == "Orientation" && tag.Namespace == "IFD0" },
		HandleTag: func(tag imagemeta.TagInfo) error {
			switch value := tag.Value.(type) {
			case uint16:
				found = int(value)
			case uint32:
				found = int(value)
			}
			return imagemeta.ErrStopWalking
		},
	})
	return found
}

// upright undoes an EXIF orientation.
func upright(src *image.NRGBA, orientation int) *image.NRGBA {
	if orientation < 2 || orientation > 8 {
		return src
	}
	turn := [...]struct{ flipX, flipY, transpose bool }{
		2: {flipX: true},
		3: {flipX: true, flipY: true},
		4: {flipY: true},
		5: {transpose: true},
		6: {transpose: true, flipY: true},
		7: {transpose: true, flipX: true, flipY: true},
		8: {transpose: true, flipX: true},
	}[orientation]

	width, height := src.Rect.Dx(), src.Rect.Dy()
	start, stepX, stepY := 0, 4, src.Stride
	if turn.flipX {
		start, stepX = start+(width-1)*stepX, -stepX
	}
	if turn.flipY {
		start, stepY = start+(height-1)*stepY, -stepY
	}
	if turn.transpose {
		width, height, stepX, stepY = height, width, stepY, stepX
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		out := row(img, y)
		for x := range width {
			copy(out[4*x:4*x+4], src.Pix[start+y*stepY+x*stepX:])
		}
	}
	return img
}
