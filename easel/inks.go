package easel

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats/scalar"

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
	// solid is the least width at which a mark has pixels of the ink's own colour.
	solid = 2.5
	// fewestInks is how many colours are measured however late it is. The corners of the colour cube take as many.
	fewestInks = 8
	// mostInks is the largest palette that is measured whole for one painting. Of a picker's hundreds, those most used will do.
	mostInks = 96
)

// typical is a stroke like those of a painting, at the app's own pace.
func (c *calibration) typical() trial {
	if c.pen.Straight {
		return trial{pace: c.pen.Pace, stops: func(length float64) []float64 { return []float64{0, length} }}
	}
	return trial{pace: c.pen.Pace, stops: func(length float64) []float64 { return []float64{0, length / 3, 2 * length / 3, length} }}
}

func (c *calibration) takeFineBrush(ctx context.Context) error {
	size := c.pen.width(fineWidth / c.zoom)
	if d := c.pen.sizeRange; d != nil {
		size.Set = min(size.Set, d.nearest(d.least+(d.most-d.least)/3))
	} else if c.indelible() {
		size = c.pen.widths[0]
	} else {
		size.Set = min(size.Set, c.pen.widths[(len(c.pen.widths)-1)/2].Set)
	}
	c.width = fineWidth
	return c.setSize(ctx, size.Set)
}

// indelible reports whether probes may spoil the painting: no button undoes them, and no other colour hides them.
func (c *calibration) indelible() bool {
	return c.ground.Goal != nil && len(c.pen.inks) == 1 && !c.job.Clear && (!c.tools.CanUndo() || !c.canUndo)
}

func (c *calibration) setSize(ctx context.Context, size float64) error {
	began, changes := time.Now(), size != c.size
	c.size = size
	err := c.choose(ctx, tool{size: widthSample{Set: size}})
	if c.sizeRefused = err != nil; changes {
		c.pen.SizeSeconds = quickest(c.pen.SizeSeconds, began)
	}
	return err
}

func (c *calibration) setColor(ctx context.Context, color inkSample) error {
	began, changes := time.Now(), color.setting() != c.color.setting()
	c.color, c.hasColor = color, true
	err := c.choose(ctx, tool{color: color})
	if changes {
		c.pen.ColorSeconds = quickest(c.pen.ColorSeconds, began)
	}
	return err
}

// quickest keeps the shortest time so far. A control that is already set takes none, which does not count.
func quickest(seconds float64, began time.Time) float64 {
	now := scalar.Round(time.Since(began).Seconds(), 3)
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
	wish, choices := artist.Color{R: 40, G: 40, B: 40}, c.pen.inks
	if c.ground.Goal != nil {
		wish = probe.Under(c.ground.Goal, dash)
	}
	if len(choices) == 0 {
		choices = []inkSample{c.pen.ink(wish)}
		for i := range 8 {
			choices = append(choices, c.pen.ink(probe.Mix(wish, cubeCorner(i), 0.5)), c.pen.ink(cubeCorner(i)))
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
		return cmp.Or(clearance(b)-clearance(a), cmp.Compare(probe.Distance(a.Ink, wish), probe.Distance(b.Ink, wish)))
	})
}

// measureInk finds the true colours, opacity and widths.
func (c *calibration) measureInk(ctx context.Context) error {
	measure := c.measureTypical
	if c.pen.Grid != nil {
		measure = func(ctx context.Context) (outcome, error) { return c.mustTry(ctx, c.typical()) }
	}
	first, err := measure(ctx)
	// A hairline only tints its pixels, which would pass for translucent ink.
	for err == nil && c.unexpected(first) && first.Width < solid && c.thicker() > c.size {
		if err = c.setSize(ctx, c.thicker()); err == nil {
			first, err = c.mustTry(ctx, c.typical())
		}
	}
	if err != nil {
		return err
	}
	if c.unexpected(first) {
		if err := c.measureOpacity(ctx); err != nil {
			return err
		}
	}
	firstColor := inkSample{c.color.Set, c.trueInk(first)}
	if len(c.pen.inks) != 1 {
		if err := c.setColor(ctx, c.colorFor(first.dash, first.Ground, c.color.Ink)); err != nil {
			return err
		}
	}
	last, err := c.measureWidths(ctx, first)
	if err != nil {
		return err
	}
	if len(c.pen.inks) == 1 {
		c.pen.Colors = []inkSample{firstColor}
		return nil
	}
	return c.measureColors(ctx, firstColor, inkSample{c.color.Set, c.trueInk(last)})
}

// unexpected reports whether a mark has another colour than the one that was chosen, or than black where none was.
func (c *calibration) unexpected(out outcome) bool {
	return c.color.Set == nil && out.Ink != (artist.Color{}) || probe.Apart(out.Ink, c.color.Ink) > alike
}

// thicker returns a size setting above the present one, if there is any.
func (c *calibration) thicker() float64 {
	if d := c.pen.sizeRange; d != nil {
		return d.nearest(max(min(2*c.size, c.size+(d.most-d.least)/5), c.size+d.step))
	}
	if index := slices.IndexFunc(c.pen.widths, func(s widthSample) bool { return s.Set > c.size }); index >= 0 {
		return c.pen.widths[index].Set
	}
	return 0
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
		c.pen.Opacity = scalar.Round(max(1-showsThrough, 0.05), 2)
	}
	c.pen.Filtered = c.pen.Opacity == 1 && out.heldColor && c.color.Set != nil && probe.Apart(out.Ink, *c.color.Set) > distinct/2
	return nil
}

// trueInk returns the colour that a mark would have if it were opaque.
func (c *calibration) trueInk(out outcome) artist.Color {
	return probe.Mix(out.Ground, out.Ink, 1/c.pen.Opacity)
}

// measureColors trusts the controls if two samples bear them out, and otherwise tries their colours one by one.
func (c *calibration) measureColors(ctx context.Context, first, second inkSample) error {
	off := float64(max(probe.Apart(*first.Set, first.Ink), probe.Apart(*second.Set, second.Ink)))
	switch {
	case probe.Apart(*first.Set, *second.Set) >= distinct/2 && probe.Apart(first.Ink, second.Ink) <= alike:
		return c.dropColors(fmt.Errorf("the colour control has no effect: both %s and %s drew in %s", first.Set, second.Set, first.Ink), first.Ink)
	case off <= alike || c.pen.Opacity < 1 && off <= 2*alike/c.pen.Opacity:
		return nil
	}
	settings := c.pen.inks
	for i := 0; i < 8 && len(c.pen.inks) == 0; i++ {
		settings = append(settings, c.pen.ink(cubeCorner(i)))
	}
	c.keepColor = true
	if len(c.pen.inks) > 0 && c.job.Planning.Time > 0 || len(c.pen.inks) > mostInks {
		settings = c.mostUsedFirst(settings)
	}
	if len(settings) > mostInks && c.ground.Goal != nil {
		settings = settings[:2*fewestInks]
	}
	for _, setting := range settings {
		if len(c.pen.Colors) >= fewestInks && c.spentOver(3) {
			break
		}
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
		c.pen.Colors = append(c.pen.Colors, sample)
	}
	return nil
}

// dropColors goes on in one ink, where a picture can be planned for that and no profile has vouched for the control.
func (c *calibration) dropColors(reason error, ink artist.Color) error {
	if c.job.Subject == nil || c.job.Profile != nil {
		return reason
	}
	c.warn("%v", reason)
	c.tools.Description.Color, c.color = nil, inkSample{Ink: ink}
	c.pen.Colors, c.pen.Filtered = []inkSample{c.color}, false
	c.pen = newPen(c.tools, c.pen.brush)
	return nil
}

// mostUsedFirst puts first the swatches that the painting would miss most, as there may not be time to measure all.
func (c *calibration) mostUsedFirst(swatches []inkSample) []inkSample {
	if c.ground.Goal == nil {
		return swatches
	}
	var colors []artist.Color
	for _, swatch := range swatches {
		colors = append(colors, swatch.Ink)
	}
	order := append(mostUsed(colors, c.ground.Goal, min(len(colors), 2*fewestInks)), colors...)
	return slices.SortedStableFunc(slices.Values(swatches), func(a, b inkSample) int { return slices.Index(order, a.Ink) - slices.Index(order, b.Ink) })
}
