package pixels

import (
	"bytes"
	"image"
	"io"
	"slices"

	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// colorsBy adapts a reader of metadata. Damaged metadata counts as none.
func colorsBy(extract func(io.Reader) (*meta.Data, error)) func([]byte) *meta.Data {
	return func(data []byte) *meta.Data {
		colors, _ := extract(bytes.NewReader(data))
		return colors
	}
}

// conversion returns the way from a file's RGB colour space to sRGB, or nil if there is nothing to do.
// As in browsers, a damaged profile counts as sRGB.
func (f format) conversion(data []byte) (pipeline *icc.Pipeline) {
	defer func() { _ = recover() }()
	if f.colors == nil {
		return nil
	}
	colors := f.colors(data)
	if colors == nil {
		return nil
	}
	if codes := colors.CICP; codes.IsSet {
		// Browsers show the curves of video, and one that is not stated, as sRGB's.
		if slices.Contains([]uint8{1, 2, 6, 14, 15}, codes.TransferCharacteristics) {
			codes.TransferCharacteristics = meta.SRGB.TransferCharacteristics
		}
		return codes.PipelineToSRGB()
	}
	if profile, _ := colors.ICCProfile(); profile != nil && profile.Header.DataColorSpace == icc.ColorSpaceRGB && !profile.IsSRGB() {
		pipeline, _ = profile.CreateTransformerToSRGB(icc.RelativeColorimetricRenderingIntent, false, 3, true, false, true)
	}
	return pipeline
}

// toSRGB converts a picture in place.
func toSRGB(img *image.NRGBA, pipeline *icc.Pipeline) {
	inBands(img.Rect.Size(), func(top, bottom int) {
		for y := top; y < bottom; y++ {
			for pixel := range slices.Chunk(row(img, y), 4) {
				r, g, b := pipeline.Transform(float64(pixel[0])/255, float64(pixel[1])/255, float64(pixel[2])/255)
				pixel[0], pixel[1], pixel[2] = toByte(float32(255*r)), toByte(float32(255*g)), toByte(float32(255*b))
			}
		}
	})
}

func toByte(v float32) uint8 { return uint8(min(max(v+0.5, 0), 255)) }
