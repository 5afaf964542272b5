package pixels

import (
	"image"
	"image/color"
)

// Overlay draws d on a faded copy of base, which is normally one of the pictures compared:
// changed pixels in red, ignored anti-aliasing in yellow, and a blue frame just outside each region.
func (d *Difference) Overlay(base image.Image) *image.RGBA {
	img := Flatten(base, color.White)
	for i := 0; i < len(img.Pix); i += 4 {
		faded := uint8(255 - (255-pixelIn(img.Pix[i:], 0).luma()/1000)/4)
		img.Pix[i], img.Pix[i+1], img.Pix[i+2] = faded, faded, faded
	}
	for _, region := range d.Regions {
		frame(img, region.Bounds().Inset(-2), color.RGBA{0x1d, 0x6f, 0xf2, 0xff})
	}
	stamp(img, &d.antialiased, color.RGBA{0xff, 0xc8, 0x00, 0xff})
	stamp(img, &d.changed, color.RGBA{0xff, 0x00, 0x00, 0xff})
	return img
}

func frame(img *image.RGBA, box image.Rectangle, c color.RGBA) {
	for x := box.Min.X; x < box.Max.X; x++ {
		img.SetRGBA(x, box.Min.Y, c)
		img.SetRGBA(x, box.Max.Y-1, c)
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		img.SetRGBA(box.Min.X, y, c)
		img.SetRGBA(box.Max.X-1, y, c)
	}
}

func stamp(img *image.RGBA, m *mask, c color.RGBA) {
	for y := range m.size.Y {
		for start, end := range m.runs(y) {
			for x := start; x < end; x++ {
				img.SetRGBA(x, y, c)
			}
		}
	}
}
