package main

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/internal/builtin/picture"
)

const (
	width, height = 1920, 1080
	toChange      = width * height / 100
)

// A scene is one way to spread the changed pixels: as seeded squares of one size.
type scene struct {
	name string
	side int
}

var scenes = []scene{{"one block", 144}, {"36 patches", 24}, {"single pixels", 1}}

func backdrop() *image.NRGBA {
	img, small := image.NewNRGBA(image.Rect(0, 0, width, height)), picture.Lighthouse()
	draw.ApproxBiLinear.Scale(img, img.Rect, small, small.Rect, draw.Src, nil)
	return img
}

// change returns a copy of before in which exactly 1% of the pixels are plainly different.
func (s scene) change(before *image.NRGBA) *image.NRGBA {
	after := &image.NRGBA{Pix: slices.Clone(before.Pix), Stride: before.Stride, Rect: before.Rect}
	columns := width / s.side
	for _, cell := range rand.New(rand.NewPCG(1, 2)).Perm(columns * (height / s.side))[:toChange/(s.side*s.side)] {
		for i := range s.side * s.side {
			x, y := cell%columns*s.side+i%s.side, cell/columns*s.side+i/s.side
			c := before.NRGBAAt(x, y)
			after.SetNRGBA(x, y, color.NRGBA{c.R ^ 0x80, c.G ^ 0x80, c.B ^ 0x80, 0xff})
		}
	}
	return after
}
