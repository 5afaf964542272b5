package easel

import (
	"context"
	"math"
)

// measureShortCuts finds which of the two frames at a stroke's ends an app that throttles can do without.
// A stroke takes both short cuts, from part way along its dash, and each end of its ink is held against one that takes neither.
func (c *calibration) measureShortCuts(ctx context.Context) error {
	const near = 2
	if c.pen.Pace.Burst || c.pen.Leashed || c.pen.Grid != nil || c.hurried() {
		return nil
	}
	t := trial{pace: c.pen.Pace, stops: func(length float64) []float64 { return []float64{length / 4, length / 2, 3 * length / 4, length} }}
	if c.pen.Straight {
		t.stops = func(length float64) []float64 { return []float64{length / 4, length} }
	}
	usual, err := c.try(ctx, t)
	if err != nil || !usual.inked {
		return err
	}
	t.pace.PressAtOnce, t.pace.ReleaseDraws, t.parked = true, true, true
	start := func(o outcome) float64 { return o.Start - o.dash.Length/4 }
	end := func(o outcome) float64 { return o.End - o.dash.Length }
	// A frame may fall before the press by luck, so a short cut has to hold twice.
	for n := 0; n < 2 && t.pace != c.pen.Pace; n++ {
		hasty, err := c.try(ctx, t)
		if err != nil || !hasty.inked {
			return err
		}
		t.pace.PressAtOnce = t.pace.PressAtOnce && math.Abs(start(hasty)-start(usual)) < near
		t.pace.ReleaseDraws = t.pace.ReleaseDraws && math.Abs(end(hasty)-end(usual)) < near
	}
	c.pen.Pace = t.pace
	return nil
}
