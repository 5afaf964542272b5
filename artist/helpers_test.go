package artist

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/pixels"
)

var (
	black = Color{}
	white = Color{255, 255, 255}
	red   = Color{220, 30, 30}
	blue  = Color{30, 60, 200}
)

func paintedBy(width, height int, at func(x, y float64) color.Color) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		picture.Set(i%width, i/width, at(float64(i%width)+0.5, float64(i/width)+0.5))
	}
	return picture
}

func flat(width, height int, c color.Color) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// landscape has a gradient, a disc, hard edges and fine stripes.
func landscape() *image.RGBA {
	return paintedBy(120, 90, func(x, y float64) color.Color {
		switch {
		case math.Hypot(x-85, y-25) < 14:
			return Color{250, 200, 60}
		case y > 58+8*math.Sin(x/14):
			return Color{30, uint8(90 + 50*math.Sin((x+2*y)/3)), 40}
		case x > 20 && x < 32 && y > 25:
			return red
		}
		return Color{uint8(60 + 2*y), uint8(110 + y), 220}
	})
}

func compose(t *testing.T, subject *Subject, options Options) *Plan {
	t.Helper()
	plan, err := Compose(t.Context(), subject, options)
	if err != nil {
		t.Fatal(err)
	}
	if err := plan.Validate(); err != nil {
		t.Fatal(err)
	}
	return plan
}

func psnr(t interface{ Fatal(...any) }, a, b image.Image) float64 {
	value, err := pixels.PSNR(a, b)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// darkness returns the mean darkness of a part of a picture, from 0 to 1.
func darkness(picture *image.RGBA, part image.Rectangle) float64 {
	sum := 0.0
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			sum += 1 - float64(picture.RGBAAt(x, y).G)/255
		}
	}
	return sum / float64(part.Dx()*part.Dy())
}

// distanceTo returns how far p is from the nearest centre line.
func distanceTo(strokes []Stroke, p Point) float64 {
	least := math.Inf(1)
	for _, stroke := range strokes {
		least = min(least, geom.ToLine(p, stroke.Points))
	}
	return least
}

// anyPlan includes empty plans, dots, repeated points and points on the edge.
func anyPlan(t *rapid.T) *Plan {
	width, height := rapid.IntRange(1, 60).Draw(t, "width"), rapid.IntRange(1, 60).Draw(t, "height")
	point := rapid.Custom(func(t *rapid.T) Point {
		return Point{X: float64(rapid.IntRange(0, 4*width).Draw(t, "x")) / 4, Y: float64(rapid.IntRange(0, 4*height).Draw(t, "y")) / 4}
	})
	stroke := rapid.Custom(func(t *rapid.T) Stroke {
		return Stroke{
			rapid.SliceOfN(point, 1, 5).Draw(t, "points"),
			rapid.SampledFrom([]Color{black, red, blue}).Draw(t, "color"),
			rapid.SampledFrom([]float64{0.5, 2, 7}).Draw(t, "width"),
		}
	})
	return &Plan{Width: width, Height: height, Background: white, Opacity: 1, Strokes: rapid.SliceOfN(stroke, 0, 25).Draw(t, "strokes")}
}
