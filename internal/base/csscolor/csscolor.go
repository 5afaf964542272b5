// Package csscolor reads colours as CSS writes them.
package csscolor

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/mazznoer/csscolorparser"
)

// longest bounds a colour's text, and so the nesting of its functions.
const longest = 1000

// spaces are the colour spaces of color().
var spaces = map[string]func(a, b, c float64) colorful.Color{
	"srgb":        func(r, g, b float64) colorful.Color { return colorful.Color{R: r, G: g, B: b} },
	"srgb-linear": colorful.LinearRgb, "display-p3": colorful.DisplayP3, "a98-rgb": colorful.A98Rgb,
	"prophoto-rgb": colorful.ProPhotoRgb, "rec2020": colorful.Rec2020,
	"xyz": colorful.Xyz, "xyz-d65": colorful.Xyz, "xyz-d50": colorful.XyzD50,
}

// blends are the colour spaces of color-mix().
var blends = map[string]func(a, b colorful.Color, share float64) colorful.Color{
	"in srgb": colorful.Color.BlendRgb, "in srgb-linear": colorful.Color.BlendLinearRgb,
	"in oklab": colorful.Color.BlendOkLab, "in oklch": colorful.Color.BlendOkLch,
}

// Parse reads a name, a colour function, or hexadecimal digits with or without "#".
// The result is clipped to sRGB, and light-dark() gives its light colour.
func Parse(text string) (color.NRGBA, bool) {
	if len(text) > longest {
		return color.NRGBA{}, false
	}
	c, ok := parse(strings.ToLower(strings.Join(strings.Fields(text), " ")))
	r, g, b, a := c.Clamp().RGBA255()
	return color.NRGBA{r, g, b, a}, ok && !math.IsNaN(c.R+c.G+c.B+c.A)
}

// CutCall splits "name(a, b(c, d)) rest" into the name, the arguments and the rest. Without a whole call, the name is empty.
func CutCall(text string) (name string, arguments []string, rest string) {
	open := strings.IndexByte(text, '(')
	for at, from, depth := open, open+1, 0; open >= 0 && at < len(text); at++ {
		switch text[at] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth == 0 || depth == 1 && text[at] == ',' {
			arguments, from = append(arguments, strings.TrimSpace(text[from:at])), at+1
		}
		if depth == 0 {
			return text[:open], arguments, text[at+1:]
		}
	}
	return "", nil, text
}

// parse adds to the library what it lacks of CSS Color 4 and 5.
func parse(text string) (csscolorparser.Color, bool) {
	name, arguments, rest := CutCall(text)
	words := strings.Fields(strings.NewReplacer("/", " ", "none", "0").Replace(strings.Join(arguments, " ")))
	switch {
	case name == "" || rest != "":
	case name == "light-dark" && len(arguments) == 2:
		return parse(arguments[0])
	case name == "color-mix" && len(arguments) == 3:
		return mix(blends[arguments[0]], arguments[1], arguments[2])
	case name == "color" && len(words) > 0:
		return convert(spaces[words[0]], words[1:], [3]float64{1, 1, 1})
	case name == "lab":
		return convert(lab, words, [3]float64{100, 125, 125})
	case name == "lch":
		return convert(lch, words, [3]float64{100, 150, 0})
	case len(words) >= 3:
		for i := 1; i < 3 && (strings.HasPrefix(name, "hsl") || name == "hwb"); i++ {
			words[i] = strings.TrimSuffix(words[i], "%") + "%"
		}
		text = name + "(" + strings.Join(words, " ") + ")"
	}
	c, err := csscolorparser.Parse(text)
	return c, err == nil
}

// lab is CIELAB under D50, as CSS has it. The library takes it under D65.
func lab(l, a, b float64) colorful.Color {
	return colorful.XyzD50(colorful.LabToXyzWhiteRef(l/100, a/100, b/100, colorful.D50))
}

func lch(l, chroma, degrees float64) colorful.Color {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return lab(l, chroma*cos, chroma*sin)
}

// convert reads three channels, whose percentages are of wholes, and perhaps an alpha.
func convert(space func(a, b, c float64) colorful.Color, words []string, wholes [3]float64) (csscolorparser.Color, bool) {
	if space == nil || len(words) != 3 && len(words) != 4 {
		return csscolorparser.Color{}, false
	}
	values := [4]float64{3: 1}
	for i, word := range words {
		values[i] = number(word, append(wholes[:], 1)[i])
	}
	c := space(values[0], values[1], values[2])
	return csscolorparser.Color{R: c.R, G: c.G, B: c.B, A: values[3]}, true
}

// number returns NaN for a word that is not one.
func number(word string, whole float64) float64 {
	digits, percent := strings.CutSuffix(strings.TrimSuffix(word, "deg"), "%")
	value, err := strconv.ParseFloat(digits, 64)
	switch {
	case err != nil:
		return math.NaN()
	case percent:
		return value * whole / 100
	}
	return value
}

func mix(blend func(a, b colorful.Color, share float64) colorful.Color, first, second string) (csscolorparser.Color, bool) {
	var colors [2]csscolorparser.Color
	shares, ok := [2]float64{-1, -1}, blend != nil
	for i, text := range []string{first, second} {
		if last := strings.LastIndexByte(text, ' '); last >= 0 && strings.HasSuffix(text, "%") {
			text, shares[i] = text[:last], number(text[last+1:], 1)
		}
		c, known := parse(text)
		colors[i], ok = c, ok && known
	}
	switch {
	case !ok:
		return csscolorparser.Color{}, false
	case shares == [2]float64{-1, -1}:
		shares = [2]float64{0.5, 0.5}
	case shares[0] < 0:
		shares[0] = 1 - shares[1]
	case shares[1] < 0:
		shares[1] = 1 - shares[0]
	}
	a, b := colors[0], colors[1]
	weight := shares[0]*a.A + shares[1]*b.A
	c := blend(colorful.Color{R: a.R, G: a.G, B: a.B}, colorful.Color{R: b.R, G: b.G, B: b.B}, shares[1]*b.A/max(weight, 1e-9))
	return csscolorparser.Color{R: c.R, G: c.G, B: c.B, A: weight / max(shares[0]+shares[1], 1)}, true
}
