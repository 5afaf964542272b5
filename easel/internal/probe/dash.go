// Package probe places straight test strokes on a picture of a canvas, and measures the ink that they leave.
//
// Every probe but the corner stays on one straight line, going back and forth along it where it has to,
// so that a single stroke of the painting can cover it.
package probe

import (
	"image"
	"math"

	"github.com/lucasb-eyer/go-colorful"
	"gonum.org/v1/gonum/spatial/r3"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// Dash is the line that a probe runs along.
type Dash struct {
	From geom.Point
	// Toward is a unit vector.
	Toward geom.Point
	Length float64
}

// At returns the points at these distances along the dash.
func (d Dash) At(distances ...float64) []geom.Point {
	points := make([]geom.Point, len(distances))
	for i, along := range distances {
		points[i] = d.From.Add(d.Toward.Mul(along))
	}
	return points
}

// Side returns the unit vector across the dash: down, for one that runs to the right.
func (d Dash) Side() geom.Point { return geom.Point{X: -d.Toward.Y, Y: d.Toward.X} }

// around visits the pixels of bounds within margin of the dash, with their places along and across it.
func (d Dash) around(bounds image.Rectangle, margin float64, visit func(at image.Point, along, across float64)) {
	end := d.At(d.Length)[0]
	box := image.Rect(int(d.From.X), int(d.From.Y), int(end.X), int(end.Y)).Inset(-int(1.5*margin) - 2).Intersect(bounds)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			offset := geom.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}.Sub(d.From)
			along, across := geom.Dot(offset, d.Toward), geom.Dot(offset, d.Side())
			if math.Abs(across) <= margin && along >= -margin && along <= d.Length+margin {
				visit(image.Pt(x, y), along, across)
			}
		}
	}
}

// ColorAt returns a pixel of an opaque picture.
func ColorAt(picture *image.RGBA, at image.Point) artist.Color {
	c := picture.RGBAAt(at.X, at.Y)
	return artist.Color{R: c.R, G: c.G, B: c.B}
}

// Apart returns the largest difference between two colours in any channel.
func Apart(a, b artist.Color) int {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
}

// Distance returns how far apart two colours are in sRGB, with each channel from 0 to 1.
func Distance(a, b artist.Color) float64 { return srgb(a).DistanceRgb(srgb(b)) }

// Share returns how far c lies on the way from ground to ink: 0 at the one and 1 at the other.
func Share(c, ground, ink artist.Color) float64 {
	vec := func(c artist.Color) r3.Vec { return r3.Vec{X: float64(c.R), Y: float64(c.G), Z: float64(c.B)} }
	way := r3.Sub(vec(ink), vec(ground))
	return r3.Dot(r3.Sub(vec(c), vec(ground)), way) / max(r3.Norm2(way), 1)
}

// Mix returns the colour at a share of the way from one colour to another. The share may be past 1.
func Mix(from, to artist.Color, share float64) artist.Color {
	r, g, b := srgb(from).BlendRgb(srgb(to), share).Clamped().RGB255()
	return artist.Color{R: r, G: g, B: b}
}

func srgb(c artist.Color) colorful.Color {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}
}

// Commonest returns the colour that most pixels of a picture have, and their share.
func Commonest(picture *image.RGBA) (artist.Color, float64) {
	counts := map[artist.Color]int{}
	var best, last artist.Color
	run := 0
	note := func() {
		if counts[last] += run; counts[last] > counts[best] {
			best = last
		}
	}
	for y := picture.Rect.Min.Y; y < picture.Rect.Max.Y; y++ {
		for x := picture.Rect.Min.X; x < picture.Rect.Max.X; x++ {
			if c := ColorAt(picture, image.Pt(x, y)); c != last {
				note()
				last, run = c, 0
			}
			run++
		}
	}
	note()
	return best, float64(counts[best]) / float64(max(picture.Rect.Dx()*picture.Rect.Dy(), 1))
}
