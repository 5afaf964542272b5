package artist

import (
	"math"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// channel returns a field with one value for each pixel of the working image.
func (img *workImage) channel(value func(i int) float32) field.Field {
	return field.Make(img.width, img.height, value)
}

// luma returns the working image's brightness, from 0 to 1.
func (img *workImage) luma() field.Field {
	return img.channel(func(i int) float32 { return img.color[i].Luma() / 255 })
}

// unit is a length that grows with the working image: one pixel at 512 by 512.
func (img *workImage) unit() float64 { return math.Sqrt(float64(img.width*img.height)) / 512 }

// saliency estimates where the eye goes, from 0 to 1. Squared error already favours
// edges and contrast; this adds the middle of the picture and patches in the colours
// of skin, whose blur takes in eyes and lips. It does not detect faces.
func (img *workImage) saliency() field.Field {
	skin := img.channel(func(i int) float32 {
		c := img.color[i]
		blue, red := 0.564*(c.B-c.Luma()), 0.713*(c.R-c.Luma())
		if img.blank[i] || c.Luma() < 70 || red < 7 || red > 45 || blue < -52 || blue > -2 {
			return 0
		}
		return 1
	}).Blur(8 * img.unit())
	return img.channel(func(i int) float32 {
		p := skin.Centre(i)
		offset := Point{X: p.X/float64(img.width) - 0.5, Y: p.Y/float64(img.height) - 0.4}
		central := 1 / (1 + 12*float32(geom.Dot(offset, offset)))
		return central * (0.3 + 0.7*skin.Values[i])
	})
}
