package artist

import (
	"cmp"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// accents returns at most count short lines for the small darks that hatching is too coarse
// for, such as pupils and the corners of a mouth. The most missed comes first.
func (w *penWork) accents(drawn [][]Point, count int) (lines [][]Point) {
	const noticeable = 0.2
	stencil, ink := raster.NewStencil(w.img.width, w.img.height), w.img.channel(func(int) float32 { return 0 })
	for _, line := range drawn {
		for _, spot := range stencil.Cut(line, w.nib) {
			ink.Values[spot.Index] += (1 - ink.Values[spot.Index]) * spot.Share
		}
	}
	lack := w.lack(ink)
	grain := field.NewGrain(2.5*w.unit, w.shade)
	var seeds []int
	for i, value := range lack.Values {
		if value > noticeable && ink.Values[i] < 0.5 {
			seeds = append(seeds, i)
		}
	}
	urge := func(i int) float32 { return lack.Values[i] * w.focus.Values[i] }
	slices.SortStableFunc(seeds, func(a, b int) int { return cmp.Compare(urge(b), urge(a)) })
	for _, i := range seeds {
		if len(lines) >= count {
			break
		}
		if lack.Values[i] <= noticeable || ink.Values[i] >= 0.5 || !w.allows(lack.Centre(i)) {
			continue
		}
		line := grain.Follow(lack.Centre(i), 0, w.unit, 14, func(p Point) bool { return w.allows(p) && lack.Sample(p) > noticeable/2 })
		if float32(len(line)-1)*lack.Values[i] < 1.5 { // a faint, short line reads as dirt
			continue
		}
		for _, spot := range stencil.Cut(line, w.nib) {
			ink.Values[spot.Index] += (1 - ink.Values[spot.Index]) * spot.Share
		}
		// Seen from a distance, a line darkens a band three times its width by a third.
		for _, spot := range stencil.Cut(line, 3*w.nib) {
			lack.Values[spot.Index] -= spot.Share / 3
		}
		lines = append(lines, geom.Smooth(line, 2))
	}
	return lines
}

// lack returns how much more ink each pixel needs, where it is darker than its surroundings.
func (w *penWork) lack(ink field.Field) field.Field {
	const grainy = 0.03 // the contrast of noise and of cracks in paint
	near, around, seen := w.shade.Blur(0.9*w.unit), w.shade.Blur(6*w.unit), ink.Blur(w.nib)
	return near.Map(func(i int) float32 {
		tone, contrast := near.Values[i], near.Values[i]-around.Values[i]
		wanted := min(tone*tone+(1+3*w.focus.Values[i])*contrast, 1)
		return min(wanted-seen.Values[i], 8*(contrast-grainy))
	})
}
