package easel

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/underpaint/underpaint/artist"
)

// measureWidths tries every size button, or a few settings of a range of sizes. It goes back to
// the fine brush, and returns a mark in the present colour.
func (c *calibration) measureWidths(ctx context.Context, first outcome) (last outcome, err error) {
	if c.pen.Grid != nil {
		return c.mustTry(ctx, c.typical())
	}
	fine := widthSample{Set: c.size, Width: first.Width}
	if c.pen.Square = first.Square; c.indelible() && !c.canUndo && c.pen.sizeRange == nil {
		c.pen.Sizes = []widthSample{fine}
		return last, nil
	}
	samples, swells := []widthSample{fine}, []float64{first.Swell / max(first.Width, 4)}
	for size := c.nextSize(samples); size != 0; size = c.nextSize(samples) {
		if err := c.setSize(ctx, size); err != nil {
			return last, err
		}
		c.width = fine.Width * size / fine.Set
		if d := c.pen.sizeRange; d != nil && !proportional(samples) {
			c.width = min(max(c.width, interpolate(inOrder(samples), size, settingToWidth)), artist.MaxWidth)
		}
		out, err := c.tryTypical(ctx)
		if err != nil {
			return last, err
		}
		c.pen.Square = c.pen.Square || out.Square
		if out.Width >= solid && (!last.inked || out.Width > last.Width) {
			last = out
		}
		samples, swells = append(samples, widthSample{Set: size, Width: max(out.Width, 0.25)}), append(swells, out.Swell/max(out.Width, 4))
	}
	c.pen.Sizes, c.pen.WidthVaries = c.settle(samples), slices.Max(swells) > 0.15
	c.width = fine.Width
	if err = c.setSize(ctx, fine.Set); err == nil && !last.inked && len(c.pen.inks) != 1 {
		last, err = c.mustTry(ctx, c.typical())
	}
	return last, err
}

// nextSize returns a setting that is still to be tried, or 0.
func (c *calibration) nextSize(samples []widthSample) float64 {
	var wanted []float64
	if d, fine := c.pen.sizeRange, samples[0]; d == nil {
		for _, size := range c.pen.widths {
			wanted = append(wanted, size.Set)
		}
		if c.hurried() && len(wanted) <= 4 {
			wanted = []float64{wanted[len(wanted)-1], wanted[0]} // in so short a row, the ends are the finest and the widest
		}
	} else if wanted = []float64{d.nearest(fine.Set * 14 / fine.Width)}; !proportional(samples) {
		wanted = append(wanted, d.nearest(0))
		wanted = append(wanted, d.between(inOrder(samples), c.widthGap())...)
	}
	for _, size := range wanted {
		if !slices.ContainsFunc(samples, func(s widthSample) bool { return s.Set == size }) {
			return size
		}
	}
	return 0
}

// widthGap is the ratio that may lie between two samples of a range. Against the clock few widths are used, and only those are measured.
func (c *calibration) widthGap() float64 {
	if c.job.Planning.Time > 0 {
		return 3.5
	}
	return 2
}

func inOrder(samples []widthSample) []widthSample {
	return slices.SortedFunc(slices.Values(samples), func(a, b widthSample) int { return cmp.Compare(a.Set, b.Set) })
}

// between returns settings that fill the gaps in some samples: a broad one, and more on a range of sizes that is far from linear.
func (d *sizeRange) between(samples []widthSample, gap float64) (settings []float64) {
	const broad, mostSamples = 32, 9
	if last := samples[len(samples)-1]; last.Width < 0.75*broad && len(samples) < 4 {
		settings = append(settings, d.nearest(interpolate(samples, broad, widthToSetting)))
	}
	for i := 1; curved(samples) && i < len(samples) && len(samples) < mostSamples; i++ {
		if low, high := samples[i-1], samples[i]; high.Width > gap*low.Width+2 && low.Width < broad {
			settings = append(settings, d.nearest((low.Set+high.Set)/2))
		}
	}
	return settings
}

// curved reports whether samples, which are in order, lie far from a straight line.
func curved(samples []widthSample) bool {
	return len(samples) > 2 && slices.ContainsFunc(samples, func(s widthSample) bool {
		return math.Abs(interpolate([]widthSample{samples[0], samples[len(samples)-1]}, s.Set, settingToWidth)-s.Width) > 1+0.15*s.Width
	})
}

// proportional reports whether the widths are all one multiple of their settings.
func proportional(samples []widthSample) bool { return scaledBy(samples, factorOf(samples)) }

func factorOf(samples []widthSample) float64 {
	widest := slices.MaxFunc(samples, func(a, b widthSample) int { return cmp.Compare(a.Set, b.Set) })
	return widest.Width / widest.Set
}

func scaledBy(samples []widthSample, factor float64) bool {
	return !slices.ContainsFunc(samples, func(s widthSample) bool { return !(math.Abs(s.Width-factor*s.Set) <= 0.35+0.02*s.Width) })
}

// settle puts samples in order. It returns none if the sizes are what they say.
func (c *calibration) settle(samples []widthSample) []widthSample {
	if scaledBy(samples, 1) {
		return nil
	}
	samples = inOrder(samples)
	for i := range samples {
		samples[i].Width = scalar.Round(samples[i].Width, 1)
	}
	kept := slices.CompactFunc(slices.Clone(samples), func(a, b widthSample) bool { return math.Abs(a.Width-b.Width) < 0.25 })
	if len(kept) == 1 && len(samples) > 1 {
		c.warn("the size control has no effect: every stroke is %g px wide", kept[0].Width)
	}
	return kept
}
