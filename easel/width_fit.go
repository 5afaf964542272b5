package easel

import (
	"image"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/underpaint/underpaint/artist"
)

// fitWidths corrects the widths of a brush that swells and thins, from strokes that were painted over start.
// Such a brush often draws the long moves of a painting thinner than a short probe. It reports whether it changed them.
func (p *painting) fitWidths(strokes []artist.Stroke, start *image.RGBA) bool {
	const mostStrokes, worthwhile = 600, 1.0 // the latter in decibels
	if !p.pen.WidthVaries || len(strokes) == 0 || len(strokes) > mostStrokes || p.widthsFitted {
		return false
	}
	p.widthsFitted = true
	fit := func(scale float64) float64 {
		scaled := slices.Clone(strokes)
		for i := range scaled {
			scaled[i].Width = min(scaled[i].Width*scale, artist.MaxWidth)
		}
		return psnr(p.simulate(p.plan, scaled, start), p.seen, p.area)
	}
	best, top := 1.0, fit(1)+worthwhile
	for _, scale := range []float64{0.45, 0.55, 0.65, 0.75, 0.85, 1.2} {
		if now := fit(scale); now > top {
			best, top = scale, now
		}
	}
	if best != 1 {
		p.pen = newPen(p.tools, p.pen.scaled(best))
	}
	return best != 1
}

// scaled returns the pen's brush with every width multiplied.
func (k *pen) scaled(scale float64) brush {
	b := k.brush
	if b.Sizes = slices.Clone(k.widths); len(b.Sizes) == 0 {
		b.Sizes = []widthSample{k.width(0), k.width(artist.MaxWidth)}
	}
	for i := range b.Sizes {
		b.Sizes[i].Width = min(max(scalar.Round(b.Sizes[i].Width*scale, 1), 0.3), artist.MaxWidth)
	}
	b.Sizes = slices.Compact(b.Sizes)
	return b
}
