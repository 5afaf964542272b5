package easel

import (
	"context"
	"math"

	"github.com/underpaint/underpaint/easel/internal/hand"
	"github.com/underpaint/underpaint/easel/internal/probe"
)

// allowFor accepts that ink lands so far from its line.
func (c *calibration) allowFor(miss float64) {
	c.kit.Strays = min(max(c.kit.Strays, math.Ceil(miss)), maxStray)
	c.warn("the app smooths strokes in a way that could not be measured, so corners may be cut")
}

// miss returns how far a mark's ends and middle are from those of its dash, with round caps or with none.
func (o outcome) miss() float64 {
	ends := func(caps float64) float64 { return max(math.Abs(o.Start+caps), math.Abs(o.End-caps-o.dash.Length)) }
	return max(min(ends(0), ends(o.Width/2))-o.Swell, math.Abs(o.Across))
}

// rehearse draws a typical stroke, and slows down while that brings it nearer to its line:
// a burst that was lucky once may lose moves the next time.
func (c *calibration) rehearse(ctx context.Context) (outcome, error) {
	const near, tries = 3.5, 3
	best, err := c.mustTry(ctx, c.typical())
	if habits := c.kit.Habits; err == nil && best.miss() > near && (habits.Lag > 0 || habits.Slack > 0) {
		// An app that fits a curve to a stroke drops a probe's way back, which looks like lag.
		var plain outcome
		c.kit.Lag, c.kit.Slack, c.kit.Leashed = 0, 0, false
		if plain, err = c.mustTry(ctx, c.typical()); plain.miss() < best.miss()/2 || habits.Ending == hand.Whole && best.End > best.dash.Length+best.Width+2*near {
			best = plain
			c.allowFor(near)
		} else {
			c.kit.Habits = habits
		}
	}
	t := c.typical()
	for n := 0; err == nil && best.miss() > max(near, c.kit.Strays) && n < tries; n++ {
		t.pace, _ = t.pace.slower()
		var out outcome
		if out, err = c.mustTry(ctx, t); err == nil && out.miss() < best.miss()-2 {
			best, c.kit.Pace = out, t.pace
		}
	}
	if err == nil && best.miss() > near {
		c.allowFor(best.miss())
	}
	return best, err
}

// measureCorners finds the smoothing that a straight probe cannot show, and the steering that makes up for it.
func (c *calibration) measureCorners(ctx context.Context) error {
	const near, shortMove = 2, 8
	roomy := c.region.Dx() >= 100 && c.region.Dy() >= 2*probe.Leg+int(c.width)
	// The lines of a drawing would not cover a corner.
	if !roomy || c.ground.Lines != nil && !c.canUndo && !c.job.Clear {
		return nil
	}
	t := trial{corner: true, pace: c.kit.Pace}
	first, err := c.try(ctx, t)
	miss := func(o outcome) float64 { return max(o.bulge, o.cut) }
	if err != nil || !first.inked || miss(first) <= near {
		return err
	}
	remedies := []func(*hand.Habits){
		func(h *hand.Habits) { h.Swings = true },
		func(h *hand.Habits) { h.MaxStep = max(shortMove, 2*h.MinStep) },
	}
	if first.cut > near {
		remedies[0] = func(h *hand.Habits) { h.RoundsCorners = true }
	}
	if c.kit.Pace.Burst && first.bulge > 2*near {
		// An app that draws each move from where the pointer was on the last frame makes a fan of a burst.
		paced, err := c.try(ctx, trial{corner: true, pace: paces[1]})
		if err != nil {
			return err
		}
		if paced.inked && miss(paced) <= near {
			c.kit.Pace = paces[1]
			return nil
		}
	}
	best, least := c.kit.Habits, miss(first)
	for _, remedy := range remedies {
		tried := c.kit.Habits
		if remedy(&c.kit.Habits); c.kit.Habits == tried || least <= near {
			continue
		}
		out, err := c.try(ctx, t)
		if err != nil {
			return err
		}
		if out.inked && miss(out) < least-1 {
			best, least = c.kit.Habits, miss(out)
		}
	}
	if c.kit.Habits = best; least > near {
		c.allowFor(least)
	}
	return nil
}
