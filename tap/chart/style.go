package chart

import (
	"hash/crc32"
	"math"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A style is how a mark is painted. A colour that is absent is transparent.
type style struct {
	fill, stroke display.Color
	// dash holds the first lengths of the pattern of a dashed stroke.
	dash [4]float32
}

func styleOf(shape *display.Shape) style {
	var i style
	if shape.Fill != nil && shape.Fill.Color.A > 0 {
		i.fill = shape.Fill.Color
	}
	if shape.Stroke != nil && shape.Stroke.Color.A > 0 {
		i.stroke = shape.Stroke.Color
		for j, length := range shape.Dash[:min(len(shape.Dash), len(i.dash))] {
			i.dash[j] = float32(length)
		}
	}
	return i
}

// main returns the colour by which a reader would know the mark.
func (i style) main() display.Color {
	if i.stroke.A > 0 && (i.fill.A == 0 || (grey(i.fill) && !grey(i.stroke)) || white(i.fill)) {
		return i.stroke
	}
	return i.fill
}

func (i style) dashed() bool { return i.dash[1] > 0 }

// faint reports whether the style is a thin wash of grey, as shadows are.
func (i style) faint() bool { return i.stroke.A == 0 && i.fill.A < 64 && grey(i.fill) }

// sameColor is the distance within which two colours pass for one.
const sameColor = 24

// unlike scores how different two styles look, from 0. Below sameColor they may belong to one series.
func (i style) unlike(other style) float64 {
	score := apart(i.main(), other.main())
	for _, a := range []display.Color{i.fill, i.stroke} {
		for _, b := range []display.Color{other.fill, other.stroke} {
			if !grey(a) {
				score = min(score, apart(a, b)+8)
			}
		}
	}
	return score + float64(count(i.fill != other.fill)+count(i.stroke != other.stroke)+count(i.dash != other.dash)+count(i.dashed() != other.dashed()))
}

// apart is the distance between two colours, whatever their opacity.
func apart(a, b display.Color) float64 {
	if a.A == 0 || b.A == 0 {
		return math.Inf(1)
	}
	return 400 * opaque(a).DistanceRgb(opaque(b))
}

func opaque(c display.Color) colorful.Color {
	return colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}
}

func grey(c display.Color) bool { return max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 28 }

func white(c display.Color) bool { return min(c.R, c.G, c.B) >= 250 }

// greyOf stands for the colour of a picture. Those with different names differ slightly, so that their series stay apart.
func greyOf(name string) display.Color {
	sum := crc32.ChecksumIEEE([]byte(name))
	return display.Color{R: 128 + uint8(sum&15), G: 128 + uint8(sum>>4&15), B: 128 + uint8(sum>>8&15), A: 255}
}

func hex(c display.Color) string { return opaque(c).Hex() }

func sameHue(a, b display.Color) bool {
	first, _, _ := opaque(a).Hsl()
	second, _, _ := opaque(b).Hsl()
	return !grey(a) && !grey(b) && math.Abs(math.Remainder(first-second, 360)) < 5
}
