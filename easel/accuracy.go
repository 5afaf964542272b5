package easel

import (
	"context"
	"math"

	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/easel/internal/steer"
)

// allowFor accepts that ink lands so far from its line.
func (c *calibration) allowFor(miss float64) {
	c.pen.Strays = min(max(c.pen.Strays, math.Ceil(miss)), maxStray)
	c.warn("the app smooths strokes in a way that could not be measured, so corners may be cut")
}

// miss returns how far a mark's ends and middle are from those of its dash, with round caps or with none.
func (o outcome) miss() float64 {
	ends := func(caps float64) float64 { return max(math.Abs(o.Start+caps), math.Abs(o.End-caps-o.dash.Length)) }
	return max(min(ends(0), ends(o.Width/2))-o.Swell, math.Abs(o.Across))
}

// measureTypical draws a typical stroke, and slows down while that brings it nearer to its line:
// a burst that was lucky once may lose moves the next time.
func (c *calibration) measureTypical(ctx context.Context) (outcome, error) {
	const near, tries = 3.5, 3
	best, err := c.mustTry(ctx, c.typical())
	if smoothing := c.pen.Smoothing; err == nil && best.miss() > near && (smoothing.Lag > 0 || smoothing.Slack > 0) {
		// An app that fits a curve to a stroke drops a probe's way back, which looks like lag.
		var plain outcome
		c.pen.Lag, c.pen.Slack, c.pen.Leashed = 0, 0, false
		if plain, err = c.mustTry(ctx, c.typical()); plain.miss() < best.miss()/2 || smoothing.Ending == steer.Whole && best.End > best.dash.Length+best.Width+2*near {
			best = plain
			c.allowFor(near)
		} else {
			c.pen.Smoothing = smoothing
		}
	}
	t := c.typical()
	for n := 0; err == nil && best.miss() > max(near, c.pen.Strays) && n < tries && (n == 0 || !c.hurried()); n++ {
		t.pace, _ = t.pace.slower()
		var out outcome
		if out, err = c.mustTry(ctx, t); err == nil && out.miss() < best.miss()-2 {
			best, c.pen.Pace = out, t.pace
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
	roomy := c.region.Dx() >= 100 && c.region.Dy() >= 2*probe.CornerDepth+int(c.width)
	// The lines of a drawing would not cover a corner.
	if !roomy || c.pen.Grid != nil || c.pen.Straight || c.ground.Lines != nil && (!c.canUndo || !c.tools.CanUndo()) && !c.job.Clear {
		return nil
	}
	t := trial{corner: true, pace: c.pen.Pace}
	first, err := c.try(ctx, t)
	miss := func(o outcome) float64 { return max(o.bulge, o.cut) }
	if err != nil || !first.inked || miss(first) <= near {
		return err
	}
	if err := c.tryStraightInHaste(ctx); err != nil || c.pen.Straight {
		return err
	}
	if c.spentOver(2) {
		c.allowFor(miss(first))
		return nil
	}
	remedies := []func(*steer.Smoothing){
		func(h *steer.Smoothing) { h.Swings = true },
		func(h *steer.Smoothing) { h.MaxStep = max(shortMove, 2*h.MinStep) },
	}
	if first.cut > near {
		remedies[0] = func(h *steer.Smoothing) { h.RoundsCorners = true }
	}
	if c.pen.Pace.Burst && first.bulge > 2*near {
		// An app that draws each move from where the pointer was on the last frame makes a fan of a burst.
		paced, err := c.try(ctx, trial{corner: true, pace: paces[1]})
		if err != nil {
			return err
		}
		if paced.inked && miss(paced) <= near {
			c.pen.Pace = paces[1]
			return nil
		}
	}
	best, least := c.pen.Smoothing, miss(first)
	for _, remedy := range remedies {
		tried := c.pen.Smoothing
		if remedy(&c.pen.Smoothing); c.pen.Smoothing == tried || least <= near {
			continue
		}
		out, err := c.try(ctx, t)
		if err != nil {
			return err
		}
		if out.inked && miss(out) < least-1 {
			best, least = c.pen.Smoothing, miss(out)
		}
	}
	if c.pen.Smoothing = best; best.MaxStep > 0 && c.job.Planning.Strokes == 0 {
		// So many short moves cost more than the bends of a stroke are worth, unless it is the strokes that are counted.
		if err := c.tryStraight(ctx); err != nil || c.pen.Straight {
			return err
		}
	}
	if least > near {
		c.allowFor(least)
	}
	return nil
}
