package easel

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
)

const (
	// distinct is how far apart two colours have to be for a probe to tell them clearly.
	distinct = 70
	// alike is how far ink may be from a colour and still count as that colour.
	alike = 6
	// fineWidth is a brush with a solid core, and caps too small to blur a measure.
	fineWidth = 4
)

// typical is a stroke like those of a painting, at the app's own pace.
func (c *calibration) typical() trial {
	return trial{pace: c.kit.Pace, stops: func(length float64) []float64 { return []float64{0, length / 3, 2 * length / 3, length} }}
}

func (c *calibration) takeFineBrush(ctx context.Context) error {
	size := c.kit.width(fineWidth)
	if d := c.kit.dial; d != nil {
		size.Set = min(size.Set, d.nearest(d.least+(d.most-d.least)/3))
	} else {
		size.Set = min(size.Set, c.kit.widths[(len(c.kit.widths)-1)/2].Set)
	}
	c.width = fineWidth
	return c.setSize(ctx, size.Set)
}

func (c *calibration) setSize(ctx context.Context, size float64) error {
	began, changes := time.Now(), size != c.size
	c.size = size
	err := c.choose(ctx, tool{size: widthSample{Set: size}})
	if changes {
		c.kit.SizeSeconds = quickest(c.kit.SizeSeconds, began)
	}
	return err
}

func (c *calibration) setColor(ctx context.Context, color inkSample) error {
	began, changes := time.Now(), color.setting() != c.color.setting()
	c.color, c.hasColor = color, true
	err := c.choose(ctx, tool{color: color})
	if changes {
		c.kit.ColorSeconds = quickest(c.kit.ColorSeconds, began)
	}
	return err
}

// quickest keeps the shortest time so far. A control that is already set takes none, which does not count.
func quickest(seconds float64, began time.Time) float64 {
	now := rounded(time.Since(began).Seconds(), 3)
	if seconds == 0 || now > 0 && now < seconds {
		return now
	}
	return seconds
}

// contrastWith makes sure that the colour shows on a dash.
func (c *calibration) contrastWith(ctx context.Context, dash probe.Dash) error {
	under := probe.Under(c.seen, dash)
	if c.keepColor || c.hasColor && probe.Apart(c.color.Ink, under) >= distinct {
		return nil
	}
	return c.setColor(ctx, c.colorFor(dash, under))
}

// colorFor returns the colour most like the painting's at a dash, among those distinct from all of some others.
func (c *calibration) colorFor(dash probe.Dash, others ...artist.Color) inkSample {
	wish, choices := artist.Color{R: 40, G: 40, B: 40}, c.kit.inks
	if c.ground.Goal != nil {
		wish = probe.Under(c.ground.Goal, dash)
	}
	if len(choices) == 0 {
		choices = []inkSample{c.kit.ink(wish)}
		for i := range 8 {
			choices = append(choices, c.kit.ink(probe.Mix(wish, cubeCorner(i), 0.5)), c.kit.ink(cubeCorner(i)))
		}
	}
	clearance := func(s inkSample) int {
		least := distinct
		for _, other := range others {
			least = min(least, probe.Apart(s.Ink, other))
		}
		return least
	}
	return slices.MinFunc(choices, func(a, b inkSample) int {
		return cmp.Or(clearance(b)-clearance(a), squareGap(a.Ink, wish)-squareGap(b.Ink, wish))
	})
}

// measureInk finds the true colours, opacity and widths.
func (c *calibration) measureInk(ctx context.Context) error {
	first, err := c.mustTry(ctx, c.typical())
	if err != nil {
		return err
	}
	if c.color.Set == nil && first.Ink != (artist.Color{}) || probe.Apart(first.Ink, c.color.Ink) > alike {
		if err := c.measureOpacity(ctx); err != nil {
			return err
		}
	}
	firstColor := inkSample{c.color.Set, c.trueInk(first)}
	if len(c.kit.inks) != 1 {
		if err := c.setColor(ctx, c.colorFor(first.dash, first.Ground, c.color.Ink)); err != nil {
			return err
		}
	}
	last, err := c.measureWidths(ctx, first)
	if err != nil {
		return err
	}
	if len(c.kit.inks) == 1 {
		c.kit.Colors = []inkSample{firstColor}
		return nil
	}
	return c.measureColors(ctx, firstColor, inkSample{c.color.Set, c.trueInk(last)})
}

// measureOpacity draws a stroke twice. The second coat adds the less, the more opaque the first one was.
func (c *calibration) measureOpacity(ctx context.Context) error {
	t := c.typical()
	t.twice = true
	out, err := c.mustTry(ctx, t)
	if err != nil {
		return err
	}
	if showsThrough := probe.Share(out.again, out.Ground, out.Ink) - 1; showsThrough > 0.04 {
		c.kit.Opacity = rounded(max(1-showsThrough, 0.05), 2)
	}
	c.kit.Filtered = c.kit.Opacity == 1 && out.heldColor && c.color.Set != nil && probe.Apart(out.Ink, *c.color.Set) > distinct/2
	return nil
}

// trueInk returns the colour that a mark would have if it were opaque.
func (c *calibration) trueInk(out outcome) artist.Color {
	return probe.Mix(out.Ground, out.Ink, 1/c.kit.Opacity)
}

// measureColors trusts the controls if two samples bear them out, and otherwise tries their colours one by one.
func (c *calibration) measureColors(ctx context.Context, first, second inkSample) error {
	off := float64(max(probe.Apart(*first.Set, first.Ink), probe.Apart(*second.Set, second.Ink)))
	switch {
	case probe.Apart(*first.Set, *second.Set) >= distinct/2 && probe.Apart(first.Ink, second.Ink) <= alike:
		return fmt.Errorf("the colour control has no effect: both %s and %s drew in %s", first.Set, second.Set, first.Ink)
	case off <= alike || c.kit.Opacity < 1 && off <= 2*alike/c.kit.Opacity:
		return nil
	}
	settings := c.kit.inks
	for i := 0; i < 8 && len(c.kit.inks) == 0; i++ {
		settings = append(settings, c.kit.ink(cubeCorner(i)))
	}
	c.keepColor = true
	for _, setting := range settings {
		if err := c.setColor(ctx, setting); err != nil {
			return err
		}
		out, err := c.try(ctx, c.typical())
		if err != nil {
			return err
		}
		sample := inkSample{setting.Set, probe.Under(c.seen, out.dash)} // ink that does not show has the ground's colour
		if out.inked {
			sample.Ink = c.trueInk(out)
		}
		c.kit.Colors = append(c.kit.Colors, sample)
	}
	return nil
}

// measureWidths tries every size button, or a few settings of a dial. It goes back to
// the fine brush, and returns a mark in the present colour.
func (c *calibration) measureWidths(ctx context.Context, first outcome) (last outcome, err error) {
	fine := widthSample{c.size, first.Width}
	samples, swells := []widthSample{fine}, []float64{first.Swell / max(first.Width, 4)}
	for size := c.nextSize(samples); size != 0; size = c.nextSize(samples) {
		if err := c.setSize(ctx, size); err != nil {
			return last, err
		}
		c.width = fine.Width * size / fine.Set
		out, err := c.try(ctx, c.typical())
		if err != nil {
			return last, err
		}
		if out.Width >= 2.5 && (!last.inked || out.Width > last.Width) {
			last = out
		}
		samples, swells = append(samples, widthSample{size, max(out.Width, 0.25)}), append(swells, out.Swell/max(out.Width, 4))
	}
	c.kit.Sizes, c.kit.WidthVaries = c.settle(samples), slices.Max(swells) > 0.15
	c.width = fine.Width
	if err = c.setSize(ctx, fine.Set); err == nil && !last.inked && len(c.kit.inks) != 1 {
		last, err = c.mustTry(ctx, c.typical())
	}
	return last, err
}

// nextSize returns a setting that is still to be tried, or 0.
func (c *calibration) nextSize(samples []widthSample) float64 {
	var wanted []float64
	if d, fine := c.kit.dial, samples[0]; d == nil {
		for _, size := range c.kit.widths {
			wanted = append(wanted, size.Set)
		}
	} else if wanted = []float64{d.nearest(fine.Set * 14 / fine.Width)}; !proportional(samples) {
		wanted = append(wanted, d.nearest(0), d.nearest(fine.Set*32/fine.Width))
	}
	for _, size := range wanted {
		if !slices.ContainsFunc(samples, func(s widthSample) bool { return s.Set == size }) {
			return size
		}
	}
	return 0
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
	slices.SortFunc(samples, func(a, b widthSample) int { return cmp.Compare(a.Set, b.Set) })
	for i := range samples {
		samples[i].Width = rounded(samples[i].Width, 1)
	}
	kept := slices.CompactFunc(slices.Clone(samples), func(a, b widthSample) bool { return math.Abs(a.Width-b.Width) < 0.25 })
	if len(kept) == 1 && len(samples) > 1 {
		c.warn("the size control has no effect: every stroke is %g px wide", kept[0].Width)
	}
	return kept
}
