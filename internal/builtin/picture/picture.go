// Package picture draws the built-in picture: a lighthouse at sunset.
// It is made of bold shapes and a few hues, so that a few thousand round strokes can do it justice.
package picture

import (
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/fogleman/gg"
)

// The size of the picture, in pixels.
const (
	Width  = 768
	Height = 512
)

// The places that several parts of the scene depend on.
const (
	horizon    = 312
	sunX, sunY = 292, 258
)

// Lighthouse draws the picture. It is the same on every call.
func Lighthouse() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, Width, Height))
	s := scene{gg.NewContextForRGBA(img), rand.New(rand.NewPCG(7, 11))}
	s.sky()
	s.clouds()
	s.hills()
	s.sea()
	s.glitter()
	s.boat(150, 412, 1)
	s.boat(412, 331, 0.27)
	s.beam()
	s.cliff()
	s.cottage()
	s.tower()
	s.lantern()
	s.rocks()
	s.gulls()
	return img
}

// A scene is the picture while it is drawn.
type scene struct {
	*gg.Context
	random *rand.Rand
}

// A tint is a colour written as 0xRRGGBB.
type tint uint32

func (t tint) RGBA() (r, g, b, a uint32) { return t.fade(1).RGBA() }

func (t tint) fade(opacity float64) color.Color {
	return color.NRGBA{uint8(t >> 16), uint8(t >> 8), uint8(t), uint8(255 * opacity)}
}

func (s scene) between(low, high float64) float64 { return low + (high-low)*s.random.Float64() }

func (s scene) fill(c color.Color) {
	s.SetColor(c)
	s.Fill()
}

// shade fills the path with a gradient through evenly spaced colours.
func (s scene) shade(gradient gg.Gradient, colors ...color.Color) {
	for i, c := range colors {
		gradient.AddColorStop(float64(i)/float64(len(colors)-1), c)
	}
	s.SetFillStyle(gradient)
	s.Fill()
}

func downwards(top, bottom float64) gg.Gradient { return gg.NewLinearGradient(0, top, 0, bottom) }

// outline adds a path through points given as x, y, x, y and so on.
func (s scene) outline(points ...float64) {
	s.NewSubPath()
	for i := 0; i+1 < len(points); i += 2 {
		s.LineTo(points[i], points[i+1])
	}
}

func (s scene) polygon(c color.Color, points ...float64) {
	s.outline(points...)
	s.fill(c)
}

func (s scene) line(c color.Color, width float64, points ...float64) {
	s.outline(points...)
	s.SetColor(c)
	s.SetLineWidth(width)
	s.Stroke()
}

// lens fills a level shape with two pointed ends: a streak of cloud, or a wave.
func (s scene) lens(c color.Color, x, y, halfWidth, halfHeight float64) {
	s.MoveTo(x-halfWidth, y)
	s.QuadraticTo(x, y-2.4*halfHeight, x+halfWidth, y)
	s.QuadraticTo(x, y+1.6*halfHeight, x-halfWidth, y)
	s.fill(c)
}

// glow fills a disc of light that fades towards its rim.
func (s scene) glow(t tint, x, y, radius, opacity float64) {
	s.DrawCircle(x, y, radius)
	s.shade(gg.NewRadialGradient(x, y, 0, x, y, radius), t.fade(opacity), t.fade(opacity*0.55), t.fade(opacity*0.2), t.fade(0))
}
