package easel

import (
	"context"

	"github.com/underpaint/underpaint/easel/internal/steer"
)

// landed is how far a straight stroke's ink may be from its ends.
const landed = 3

// tryStraightInHaste is tryStraight for a painting against the clock.
func (c *calibration) tryStraightInHaste(ctx context.Context) error {
	if c.job.Planning.Time == 0 {
		return nil
	}
	return c.tryStraight(ctx)
}

// tryStraight is for an app that smooths. However an app bends its lines, it mostly
// draws a single move as it is. Such strokes need none of the probes that measure smoothing, nor the moves that undo it.
func (c *calibration) tryStraight(ctx context.Context) error {
	// One fine pen will draw the picture in another style, whose lines bend.
	if !c.mayGoStraight || len(c.pen.inks) == 1 || c.tools.Description.Size == nil && c.width < thinPen {
		return nil
	}
	const tapered = 0.4
	unknown := c.pen.brush
	for _, way := range []struct {
		pace   pace
		ending steer.Ending
	}{{c.pen.Pace, steer.Whole}, {paces[2], steer.Partial}} {
		c.pen.Straight, c.pen.Pace, c.pen.Strays = true, way.pace, 0
		c.pen.Smoothing = steer.Smoothing{Ending: way.ending}
		out, err := c.tryTypical(ctx)
		if err != nil {
			return err
		}
		if out.inked && out.miss() <= landed && out.Swell <= tapered*max(out.Width, 4) {
			c.width = out.Width
			c.notePlacing(out)
			return nil
		}
	}
	c.pen.brush = unknown
	return nil
}

// tryTypical draws a typical stroke. Where a straight one falls short in a burst and not without, it gives up bursts.
func (c *calibration) tryTypical(ctx context.Context) (outcome, error) {
	t := c.typical()
	out, err := c.try(ctx, t)
	if err != nil || !c.pen.Straight || !t.pace.Burst || out.inked && out.miss() <= landed {
		return out, err
	}
	t.pace = paces[1]
	paced, err := c.try(ctx, t)
	if err == nil && paced.inked && (!out.inked || paced.miss() < out.miss()-landed) {
		c.pen.Pace, out = t.pace, paced
	}
	return out, err
}

// repeatable reports whether a wrong stroke is worth a second try. A straight one is wrong through a lost move,
// or only seems so under the app's own cursor, and opaque ink is none the worse for a second coat.
func (b brush) repeatable() bool { return b.Straight && b.Opacity == 1 }
