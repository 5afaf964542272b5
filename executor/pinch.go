package executor

import (
	"context"
	"errors"
	"fmt"

	"github.com/underpaint/underpaint/page"
)

const (
	maxScale   = 10
	pinchSteps = 12
	// closestFingers is the least distance of a finger from the middle of a pinch, in pixels.
	closestFingers = 4
)

func validatePinch(a Action) error {
	switch {
	case !(a.Scale >= 1.0/maxScale && a.Scale <= maxScale):
		return fmt.Errorf(`it needs a "scale" from %g to %d: above 1 spreads the fingers, and below 1 closes them`, 1.0/maxScale, maxScale)
	case a.Pointer != "" && a.Pointer != "touch":
		return errors.New(`its "pointer" can only be touch`)
	case a.namesPlace():
		return needsPlace(a)
	}
	return nil
}

func (b *batch) pinch(ctx context.Context, a Action) Step {
	a.Pointer = "touch"
	return b.pressingApart(ctx, a, func(t *target, middle page.Point, m pointer) Step {
		one, other, err := t.fingerPaths(ctx, middle, a.Scale)
		if err != nil {
			return failed(NotSent, err)
		}
		events := timed(m.trace(one))
		for i := range events {
			events[i].second = &other[min(i, len(other)-1)]
		}
		events[len(events)-2].stay = dragRest
		f := pointerSegment(t, clickRule, needs{Enabled: true}, events, Pace{})
		f.plan.Fingers = 2
		step := b.sendOne(ctx, f)
		// The browser's own zoom would move everything under later input.
		var zoomed bool
		if top, err := b.page.Top(ctx); err == nil && top.Call(ctx, page.Isolated, "aim.zoomed", &zoomed) == nil && zoomed {
			_ = b.page.Command(ctx, "Emulation.setPageScaleFactor", map[string]int{"pageScaleFactor": 1}, nil)
			return failed(Sent, errors.New("the page left the pinch to the browser, whose zoom was undone"))
		}
		return step
	})
}

// fingerPaths returns the widest pair of paths about a viewport point that lie on the target, and whose gap grows by scale.
func (t *target) fingerPaths(ctx context.Context, middle page.Point, scale float64) (one, other []page.Point, err error) {
	for far := 160.0; far/max(scale, 1/scale) >= closestFingers; far *= 0.75 {
		from := far / max(scale, 1)
		for _, axis := range []page.Point{{X: 1}, {Y: 1}} {
			one, other = nil, nil
			for step := range pinchSteps + 1 {
				// It starts slowly, as apps measure from the first move that they see.
				share := float64(step) / pinchSteps
				reach := from * (1 + (scale-1)*share*share)
				one = append(one, rounded(page.Point{X: middle.X - axis.X*reach, Y: middle.Y - axis.Y*reach}))
				other = append(other, rounded(page.Point{X: middle.X + axis.X*reach, Y: middle.Y + axis.Y*reach}))
			}
			var clear int
			if clear, err = t.reach(ctx, [][]page.Point{one, other}, false); clear == 2 {
				return one, other, nil
			}
			if _, blocked := errors.AsType[*obstacle](err); err != nil && !blocked {
				return nil, nil, asRefusal(err)
			}
		}
	}
	return nil, nil, refuse(Covered, "there is no room on the target for two fingers to pinch by %g about that point", scale)
}
