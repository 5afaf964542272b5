package executor

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/page"
)

// gesture sends one action's events to a watched target, in a burst.
func (b *batch) gesture(ctx context.Context, t *target, events ...event) Step {
	return b.sendOne(ctx, pointerSegment(t, clickRule, needs{}, events, Pace{Burst: true}))
}

// pointing aims a pointer action and hands the target and the viewport position to send.
func (b *batch) pointing(ctx context.Context, a Action, send func(*target, page.Point, mouse) Step) Step {
	if a.Name != "" {
		if err := b.interpret(ctx, &a); err != nil {
			return failed(NotSent, asRefusal(err))
		}
	}
	if a.Object != "" {
		return b.pointAtObject(ctx, a, send)
	}
	m, _ := a.mouse()
	t, at, err := b.placePointer(ctx, a)
	if err != nil {
		return failed(NotSent, err)
	}
	return send(t, at, m)
}

func validateClick(a Action) error {
	switch {
	case a.Count < 0 || a.Count > 3:
		return errors.New(`"count" is 1, 2 or 3`)
	case a.Ref != "" && a.At != nil:
		return errors.New(`give a ref or the point "at", not both; a point within an element goes with "selector"`)
	}
	return needsPlace(a)
}

func (b *batch) click(ctx context.Context, a Action) Step {
	return b.pointing(ctx, a, func(t *target, at page.Point, _ mouse) Step { return b.sendOne(ctx, clickSegment(a, t, at)) })
}

func clickAhead(a Action, t *target, c *control) *segment {
	if a.Text != nil {
		return nil
	}
	return clickSegment(a, t, rounded(t.frame.Apply(c.Point)))
}

func clickSegment(a Action, t *target, at page.Point) *segment {
	m, _ := a.mouse()
	n := needs{Enabled: true}
	if !a.Force && m.button == "left" {
		n.Submit = "click"
	}
	events := []event{m.event(hovering, at)}
	for count := 1; count <= max(a.Count, 1); count++ {
		events = append(events, event{m, pressing, at, count, page.Point{}}, event{m, lifting, at, count, page.Point{}})
	}
	return pointerSegment(t, clickRule, n, events, Pace{Burst: true})
}

func (b *batch) hover(ctx context.Context, a Action) Step {
	return b.pointing(ctx, a, func(t *target, at page.Point, m mouse) Step {
		return b.gesture(ctx, t, m.event(hovering, at))
	})
}

func validateScroll(a Action) error {
	if a.By == nil || *a.By == (page.Point{}) {
		return errors.New(`it needs "by": how far to scroll right and down, as [0, 600]`)
	}
	return nil
}

func (b *batch) scroll(ctx context.Context, a Action) Step {
	return b.pointing(ctx, a, func(t *target, at page.Point, m mouse) Step {
		// The compositor has to know of the guard's wheel listener, or it scrolls without asking.
		if err := t.Frame.NextFrames(ctx, 2); err != nil {
			return failed(NotSent, asRefusal(err))
		}
		step := b.gesture(ctx, t, m.event(hovering, at), event{mouse: m, phase: wheeling, at: at, delta: *a.By})
		if step.OK() {
			_ = t.Frame.Call(ctx, page.Isolated, "aim.rest", nil, t.ID)
		}
		return step
	})
}
