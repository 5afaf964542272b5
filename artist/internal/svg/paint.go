package svg

import (
	"cmp"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"golang.org/x/image/colornames"

	"github.com/underpaint/underpaint/artist/internal/vector"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

var (
	black = color.NRGBA{A: 255}
	grey  = color.NRGBA{128, 128, 128, 255}
)

// paint returns the colour of the fill or the stroke. None is transparent.
func (r *reader) paint(property string, at state) color.NRGBA {
	var c color.NRGBA
	if text := at.inherited[property]; strings.HasPrefix(text, "url(") {
		c = r.server(text, at)
	} else {
		c = r.color(text, at)
	}
	c.A = uint8(math.Round(float64(c.A) * at.opacity * r.share(at.inherited[property+"-opacity"])))
	return c
}

// server stands in for a gradient or a pattern with one colour.
func (r *reader) server(text string, at state) color.NRGBA {
	reference, fallback, _ := strings.Cut(text, ")")
	e := r.resolve(reference)
	switch {
	case e == nil:
		return r.color(cmp.Or(strings.TrimSpace(fallback), "none"), at)
	case !strings.HasSuffix(e.name, "Gradient"):
		r.warn("<pattern> paint is drawn as plain grey")
		return grey
	}
	r.warn("<%s> paint is drawn as one flat colour", safetext.Cut(e.name, 40))
	for hops := 0; len(e.children) == 0 && e.attributes["href"] != "" && hops < 8; hops++ {
		e = cmp.Or(r.resolve(e.attributes["href"]), e)
	}
	stops := e.children[:min(len(e.children), 64)]
	var sum [4]float64
	for _, stop := range stops {
		c := r.color(cmp.Or(stop.attributes["stop-color"], "black"), at)
		for i, value := range []float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A) * r.share(stop.attributes["stop-opacity"])} {
			sum[i] += value / float64(len(stops))
		}
	}
	return color.NRGBA{channel(sum[0]), channel(sum[1]), channel(sum[2]), channel(sum[3])}
}

func (r *reader) color(text string, at state) color.NRGBA {
	if strings.EqualFold(text, "currentColor") {
		text = at.inherited["color"]
	}
	c, ok := parseColor(strings.ToLower(text))
	if !ok {
		r.warn("the colour %s is not understood and is drawn black", safetext.Quote(text, 40))
		return black
	}
	return c
}

func parseColor(text string) (color.NRGBA, bool) {
	if named, ok := colornames.Map[text]; ok || text == "none" || text == "transparent" {
		return color.NRGBA(named), true
	}
	if digits, ok := strings.CutPrefix(text, "#"); ok {
		return parseHex(digits)
	}
	name, arguments, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	words := strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(" ,/\t\n", r) })
	if len(words) != 3 && len(words) != 4 {
		return black, false
	}
	values := [4]float64{3: 1}
	for i, word := range words {
		value, unit, ok := vector.CutNumber(word)
		if !ok {
			return black, false
		}
		if values[i] = value; unit == "%" {
			values[i] /= 100
		} else if i < 3 && strings.HasPrefix(name, "rgb") {
			values[i] /= 255
		}
	}
	c := colorful.Color{R: values[0], G: values[1], B: values[2]}
	if strings.HasPrefix(name, "hsl") {
		c = colorful.Hsl(math.Mod(math.Mod(values[0], 360)+360, 360), values[1], values[2])
	}
	known := strings.HasPrefix(name, "rgb") || strings.HasPrefix(name, "hsl")
	return color.NRGBA{channel(255 * c.R), channel(255 * c.G), channel(255 * c.B), channel(255 * values[3])}, known
}

func parseHex(digits string) (color.NRGBA, bool) {
	if len(digits) <= 4 {
		var doubled []rune
		for _, digit := range digits {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	value, err := strconv.ParseUint(digits, 16, 32)
	return color.NRGBA{uint8(value >> 24), uint8(value >> 16), uint8(value >> 8), uint8(value)}, err == nil && len(digits) == 8
}

func channel(value float64) uint8 { return uint8(math.Round(min(max(value, 0), 255))) }
