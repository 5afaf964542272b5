package svg

import (
	"cmp"
	"image/color"
	"math"
	"strings"

	"github.com/underpaint/underpaint/internal/base/csscolor"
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
	parse := parseColor
	if r.release1 {
		parse = release1Color
	}
	c, ok := parse(strings.ReplaceAll(strings.ToLower(text), "currentcolor", at.inherited["color"]))
	switch {
	case strings.EqualFold(text, "none"):
		return color.NRGBA{}
	case !ok:
		r.warn("the colour %s is not understood and is drawn black", safetext.Quote(text, 40))
		return black
	}
	return c
}

// parseColor refuses hexadecimal digits with no "#", as browsers do.
func parseColor(text string) (color.NRGBA, bool) {
	c, ok := csscolor.Parse(text)
	return c, ok && strings.Trim(text, "0123456789abcdefABCDEF") != ""
}

func channel(value float64) uint8 { return uint8(math.Round(min(max(value, 0), 255))) }
