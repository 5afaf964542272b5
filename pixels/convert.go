package pixels

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// Flatten returns a copy of img laid over a background, starting at (0, 0).
func Flatten(img image.Image, background color.Color) *image.RGBA {
	flat := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(flat, flat.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, img.Bounds().Min, draw.Over)
	return flat
}

// toNRGBA returns img starting at (0, 0). It shares img's memory where it can.
func toNRGBA(img image.Image) *image.NRGBA {
	bounds := image.Rectangle{Max: img.Bounds().Size()}
	switch src := img.(type) {
	case *image.NRGBA:
		return &image.NRGBA{Pix: src.Pix, Stride: src.Stride, Rect: bounds}
	case *image.RGBA:
		if src.Opaque() {
			return &image.NRGBA{Pix: src.Pix, Stride: src.Stride, Rect: bounds}
		}
	case *image.YCbCr, *image.Gray, *image.CMYK:
		// These are opaque, and image/draw is fast only when it writes RGBA.
		opaque := image.NewRGBA(bounds)
		draw.Draw(opaque, bounds, img, img.Bounds().Min, draw.Src)
		return &image.NRGBA{Pix: opaque.Pix, Stride: opaque.Stride, Rect: bounds}
	case *image.Paletted:
		return fromPalette(src)
	case *image.NRGBA64:
		return fromDeep(src)
	}
	out := image.NewNRGBA(bounds)
	draw.Draw(out, bounds, img, img.Bounds().Min, draw.Src)
	return out
}

func fromPalette(src *image.Paletted) *image.NRGBA {
	var palette [256][4]uint8
	for i, entry := range src.Palette[:min(len(src.Palette), len(palette))] {
		c, _ := color.NRGBAModel.Convert(entry).(color.NRGBA)
		palette[i] = [4]uint8{c.R, c.G, c.B, c.A}
	}
	img := image.NewNRGBA(image.Rectangle{Max: src.Rect.Size()})
	for y := range img.Rect.Dy() {
		out := row(img, y)
		for x := range img.Rect.Dx() {
			copy(out[4*x:], palette[src.Pix[y*src.Stride+x]][:])
		}
	}
	return img
}

// fromDeep keeps the high bytes. Going through premultiplied colour would spoil faint pixels.
func fromDeep(src *image.NRGBA64) *image.NRGBA {
	img := image.NewNRGBA(image.Rectangle{Max: src.Rect.Size()})
	for y := range img.Rect.Dy() {
		out := row(img, y)
		for i := range out {
			out[i] = src.Pix[y*src.Stride+2*i]
		}
	}
	return img
}

// row returns the bytes of row y, counted from the top of img.
func row(img *image.NRGBA, y int) []uint8 { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

// pair prepares two pictures to be compared.
func pair(a, b image.Image) (*image.NRGBA, *image.NRGBA, error) {
	if a == nil || b == nil || a.Bounds().Empty() || b.Bounds().Empty() {
		return nil, nil, fault.Input("cannot compare a picture that has no pixels")
	}
	if sizeA, sizeB := a.Bounds().Size(), b.Bounds().Size(); sizeA != sizeB {
		return nil, nil, fault.Input("cannot compare pictures of different sizes: %dx%d and %dx%d", sizeA.X, sizeA.Y, sizeB.X, sizeB.Y)
	}
	return toNRGBA(a), toNRGBA(b), nil
}
