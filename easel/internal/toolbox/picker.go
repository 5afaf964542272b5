package toolbox

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/underpaint/underpaint/page"
)

// A colour picker that is a canvas or a gradient is used as a palette: some of its positions, each with the colour that it shows.

// sample is one position of a picker.
type sample struct {
	picker *candidate
	at     page.Point
	color  colorful.Color
	// hue is the position of a hue strip that is pressed first, if any.
	hue *sample
}

// pickerColors returns positions on the picker that gives the most colours. A square of shades counts with the hue strip beside it.
func pickerColors(ctx context.Context, seen []*candidate, given evidence) (most []pick) {
	const shades, hues, fewest = 48, 24, 4
	var pickers, strips [][]sample
	for _, s := range seen {
		if said := colorTopic.weigh(s); s.Kind != "picker" || !s.safe() || said == against || max(said, given) == unsaid {
			continue
		}
		picture, err := s.element.Screenshot(ctx)
		if err != nil {
			continue
		}
		rows := max(int(math.Sqrt(shades*s.Box.Height/s.Box.Width)), 1)
		pickers = append(pickers, sampleGrid(s, picture, max(shades/rows, 1), rows))
		switch {
		case s.Box.Width >= 3*s.Box.Height:
			strips = append(strips, rainbow(sampleGrid(s, picture, hues, 1)))
		case s.Box.Height >= 3*s.Box.Width:
			strips = append(strips, rainbow(sampleGrid(s, picture, 1, hues)))
		}
	}
	for _, samples := range pickers {
		for _, strip := range strips {
			if strip != nil && ofOneHue(samples) && beside(samples[0].picker, strip[0].picker) {
				samples = inEachHue(samples, strip)
				break
			}
		}
		if colors := distinctPicks(samples); len(colors) > max(len(most), fewest-1) {
			most = colors
		}
	}
	return most
}

// sampleGrid returns the middles of a grid's cells, where they show.
func sampleGrid(s *candidate, picture *image.RGBA, columns, rows int) (samples []sample) {
	ratio := float64(picture.Rect.Dx()) / s.Box.Width
	for i := range rows * columns {
		x, y := (float64(i%columns)+0.5)/float64(columns), (float64(i/columns)+0.5)/float64(rows)
		at := page.Point{X: math.Floor(x * s.Box.Width), Y: math.Floor(y * s.Box.Height)}
		if c := picture.RGBAAt(int(at.X*ratio), int(at.Y*ratio)); c.A == 255 {
			color, _ := colorful.MakeColor(c)
			samples = append(samples, sample{picker: s, at: at, color: color})
		}
	}
	return samples
}

// rainbow returns the pure hues among a strip's samples, which leaves out its handle, or nil if they do not go round the colour circle.
func rainbow(strip []sample) (pure []sample) {
	sixths := map[int]bool{}
	for _, s := range strip {
		if hue, saturation, value := s.color.Hsv(); min(saturation, value) > 0.9 {
			pure, sixths[int(hue/60)] = append(pure, s), true
		}
	}
	if len(sixths) < 6 || 4*len(pure) < 3*len(strip) {
		return nil
	}
	return pure
}

// ofOneHue reports whether samples are shades of one hue, greys aside.
func ofOneHue(samples []sample) bool {
	const leastChroma, leeway = 0.15, 10
	var hues []float64
	for _, s := range samples {
		if hue, saturation, value := s.color.Hsv(); saturation*value > leastChroma {
			hues = append(hues, hue)
		}
	}
	return len(hues) > len(samples)/4 && !slices.ContainsFunc(hues, func(hue float64) bool { return math.Abs(math.Remainder(hue-hues[0], 360)) > leeway })
}

func beside(square, strip *candidate) bool {
	const widestGap = 60
	a, b := square.Box, strip.Box
	return square.element.Frame == strip.element.Frame && max(a.X-b.X-b.Width, b.X-a.X-a.Width, a.Y-b.Y-b.Height, b.Y-a.Y-a.Height) <= widestGap
}

// inEachHue returns what the shades become in each hue of a strip. Turning the hue is the same in HSV and in HSL.
func inEachHue(shades, strip []sample) (all []sample) {
	for i := range strip {
		hue, _, _ := strip[i].color.Hsv()
		for _, shade := range shades {
			_, saturation, value := shade.color.Hsv()
			shade.color, shade.hue = colorful.Hsv(hue, saturation, value), &strip[i]
			all = append(all, shade)
		}
	}
	return all
}

// distinctPicks leaves out the samples that are close to an earlier one.
func distinctPicks(samples []sample) (picks []pick) {
	const apart = 32.0 / 255
	var kept []colorful.Color
	for _, s := range samples {
		if slices.ContainsFunc(kept, func(other colorful.Color) bool { return s.color.DistanceRgb(other) < apart }) {
			continue
		}
		p := pick{candidate: s.picker, color: s.color.Hex(), at: &s.at}
		if s.hue != nil {
			p.hue = &pick{candidate: s.hue.picker, at: &s.hue.at}
		}
		kept, picks = append(kept, s.color), append(picks, p)
	}
	return picks
}

// pickersAt returns a picker and those beside it.
func pickersAt(picker *candidate, seen []*candidate) []*candidate {
	pickers := []*candidate{picker}
	for _, s := range seen {
		if s.Kind == "picker" && s.ID != picker.ID && beside(picker, s) {
			pickers = append(pickers, s)
		}
	}
	return pickers
}
