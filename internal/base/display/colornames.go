package display

import "github.com/lucasb-eyer/go-colorful"

var hues = []struct {
	below float64
	name  string
}{{15, "red"}, {42, "orange"}, {70, "yellow"}, {165, "green"}, {195, "cyan"}, {255, "blue"}, {305, "purple"}, {345, "pink"}}

// ColorName returns one of a dozen everyday words for a colour, whatever its alpha.
func ColorName(c Color) string {
	hue, saturation, value := colorful.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}.Hsv()
	switch {
	case value < 0.16:
		return "black"
	case saturation < 0.14 && value > 0.88:
		return "white"
	case saturation < 0.14:
		return "grey"
	case hue >= 10 && hue < 45 && value < 0.65:
		return "brown"
	case (hue >= 345 || hue < 10) && saturation < 0.45 && value > 0.8:
		return "pink"
	}
	for _, band := range hues {
		if hue < band.below {
			return band.name
		}
	}
	return "red"
}
