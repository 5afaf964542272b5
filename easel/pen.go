package easel

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/easel/internal/toolbox"
)

// pen turns the colours and widths of a plan into settings of the app's controls.
type pen struct {
	brush
	// inks are the colours on offer; there are none where any colour can be had.
	inks []inkSample
	// widths are the widths on offer, or samples of them where there is a range of sizes.
	widths    []widthSample
	sizeRange *sizeRange
}

// sizeRange is a size control that takes a range of settings.
type sizeRange struct{ least, most, step float64 }

// newPen joins controls and measures.
func newPen(tools *toolbox.Box, b brush) *pen {
	k := &pen{brush: b, inks: b.Colors, widths: b.Sizes}
	switch {
	case tools.AnyColor():
		k.inks = mixtures(b.Colors)
	case len(k.inks) == 0:
		if k.inks = swatches(tools); len(k.inks) == 0 {
			k.inks = []inkSample{{}} // black, until it has been measured
		}
	}
	if least, most, step, ok := tools.SizeRange(); ok {
		k.sizeRange = &sizeRange{least, most, step}
	} else if len(k.widths) == 0 {
		for _, size := range tools.Sizes() {
			k.widths = append(k.widths, widthSample{Set: size, Width: size})
		}
	}
	if k.Grid != nil && len(b.Sizes) == 0 {
		k.widths = []widthSample{{Width: k.Grid.Cell}}
	}
	if k.sizeRange == nil && len(k.widths) == 0 {
		k.widths = []widthSample{{Width: 2}} // until it has been measured
	}
	return k
}

func swatches(tools *toolbox.Box) []inkSample {
	var samples []inkSample
	for _, text := range tools.Colors() {
		if c, err := artist.ParseColor(text); err == nil {
			samples = append(samples, inkSample{&c, c})
		}
	}
	return samples
}

// cubeCorner returns one of the eight colours that have each channel off or fully on.
func cubeCorner(i int) artist.Color {
	return artist.Color{R: uint8(255 * (i & 1)), G: uint8(255 * (i >> 1 & 1)), B: uint8(255 * (i >> 2))}
}

// mixtures fills the colour cube from samples of its eight corners. Any other samples are a palette as they stand.
func mixtures(samples []inkSample) []inkSample {
	var corners [8]artist.Color
	for i := range corners {
		if len(samples) != len(corners) || samples[i].Set == nil || *samples[i].Set != cubeCorner(i) {
			return samples
		}
		corners[i] = samples[i].Ink
	}
	const levels = 6
	var mixed []inkSample
	for i := range levels * levels * levels {
		r, g, b := float64(i%levels)/(levels-1), float64(i/levels%levels)/(levels-1), float64(i/levels/levels)/(levels-1)
		face := func(c []artist.Color) artist.Color {
			return probe.Mix(probe.Mix(c[0], c[1], r), probe.Mix(c[2], c[3], r), g)
		}
		set := artist.Color{R: uint8(math.Round(255 * r)), G: uint8(math.Round(255 * g)), B: uint8(math.Round(255 * b))}
		mixed = append(mixed, inkSample{&set, probe.Mix(face(corners[:4]), face(corners[4:]), b)})
	}
	return mixed
}

// ink returns the colour on offer that is nearest to a wish.
func (k *pen) ink(wish artist.Color) inkSample {
	if len(k.inks) == 0 {
		return inkSample{&wish, wish}
	}
	return slices.MinFunc(k.inks, func(a, b inkSample) int { return cmp.Compare(probe.Distance(a.Ink, wish), probe.Distance(b.Ink, wish)) })
}

// setting returns what to give the colour control, or "" where there is none.
func (s inkSample) setting() string {
	if s.Set == nil {
		return ""
	}
	return s.Set.String()
}

// width returns the width on offer that is nearest to a wish.
func (k *pen) width(wish float64) widthSample {
	if k.sizeRange == nil || len(k.widths) == 1 {
		return slices.MinFunc(k.offered(), func(a, b widthSample) int { return cmp.Compare(math.Abs(a.Width-wish), math.Abs(b.Width-wish)) })
	}
	set := k.sizeRange.nearest(interpolate(k.widths, wish, widthToSetting))
	width := interpolate(k.widths, set, settingToWidth)
	return widthSample{Set: set, Width: min(max(scalar.Round(width, 2), 0.25), artist.MaxWidth)}
}

func widthToSetting(s widthSample) (x, y float64) { return s.Width, s.Set }
func settingToWidth(s widthSample) (x, y float64) { return s.Set, s.Width }

// interpolate reads a value off the lines between samples, and past their ends. With no samples, y is x.
func interpolate(samples []widthSample, x float64, axes func(widthSample) (x, y float64)) float64 {
	if len(samples) == 0 {
		return x
	}
	for i := 1; ; i++ {
		x0, y0 := axes(samples[i-1])
		x1, y1 := axes(samples[i])
		if x <= x1 || i == len(samples)-1 {
			return y0 + (y1-y0)*(x-x0)/max(x1-x0, 1e-9)
		}
	}
}

// nearest returns the setting that the range of sizes can take. It is above zero, where no pen draws.
func (d *sizeRange) nearest(wish float64) float64 {
	set := min(max(wish, d.least), d.most)
	if d.step > 0 {
		set = d.least + d.step*min(math.Round((set-d.least)/d.step), math.Floor((d.most-d.least)/d.step+1e-9))
	}
	if set <= 0 {
		set = cmp.Or(d.step, min(d.most/20, 0.5))
	}
	return scalar.Round(set, 4)
}

// paintBox narrows the user's wishes to what the app has.
func (k *pen) paintBox(wish artist.Box) artist.Box {
	box := artist.Box{PaletteSize: wish.PaletteSize, Opacity: k.Opacity, WholePixels: k.WholePixels || wish.WholePixels, Straight: k.Straight || wish.Straight}
	if len(wish.Colors) == 0 {
		for _, sample := range k.inks {
			wish.Colors = append(wish.Colors, sample.Ink)
		}
	}
	for _, c := range wish.Colors {
		if ink := k.ink(c).Ink; !slices.Contains(box.Colors, ink) {
			box.Colors = append(box.Colors, ink)
		}
	}
	if len(wish.Widths) == 0 {
		wish.Widths = k.usefulWidths()
	}
	for _, width := range wish.Widths {
		box.Widths = append(box.Widths, k.width(width).Width)
	}
	return box
}

// usefulWidths returns none where the artist may choose freely.
func (k *pen) usefulWidths() []float64 {
	switch {
	case k.sizeRange == nil:
		var widths []float64
		for _, sample := range k.offered() {
			widths = append(widths, sample.Width)
		}
		return widths
	case k.width(2).Width == 2 && k.width(3).Width == 3 && k.width(32).Width == 32:
		return nil
	}
	return []float64{2, 3, 4, 6, 8, 12, 16, 24, 32}
}

// adapt returns the plan with colours and widths that the app has, and whether that changed them visibly.
func (k *pen) adapt(plan *artist.Plan) (adapted *artist.Plan, recolored, resized bool) {
	next := *plan
	next.Opacity, next.Strokes = k.Opacity, slices.Clone(plan.Strokes)
	for i, stroke := range plan.Strokes {
		to := &next.Strokes[i]
		to.Color, to.Width = k.ink(stroke.Color).Ink, k.width(stroke.Width).Width
		recolored = recolored || probe.Apart(to.Color, stroke.Color) > 2
		resized = resized || math.Abs(to.Width-stroke.Width) > 0.5
	}
	return &next, recolored, resized
}

// String describes the brush in plain words.
func (k *pen) String() string {
	words := []string{"opaque"}
	if k.Opacity < 1 {
		words[0] = fmt.Sprintf("%.0f%% opaque", 100*k.Opacity)
	}
	if len(k.inks) == 1 {
		words = append(words, "always "+k.inks[0].Ink.String())
	} else if len(k.Colors) > 0 {
		words = append(words, "in other colours than the controls show")
	}
	if finest, widest := k.finest(), k.widest(); finest == widest {
		words = append(words, fmt.Sprintf("%.3g px wide", finest))
	} else {
		words = append(words, fmt.Sprintf("%.3g to %.4g px wide", finest, widest))
	}
	if k.Grid != nil {
		words = append(words, fmt.Sprintf("on a grid of %dx%d cells", k.Grid.Columns, k.Grid.Rows))
	} else if k.Square {
		words = append(words, "square")
	}
	if len(k.Pressures) > 0 {
		words = append(words, "by pressure")
	}
	if k.WidthVaries {
		words = append(words, "varying along a stroke")
	}
	handling := k.Smoothing.String()
	if k.Straight {
		handling = "bends its lines, so strokes are straight"
	}
	return fmt.Sprintf("brush:   %s; %s; %s", strings.Join(words, ", "), handling, k.Pace)
}
