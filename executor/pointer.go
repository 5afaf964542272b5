package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/underpaint/underpaint/page"
)

// gesture sends one action's events to a watched target.
func (b *batch) gesture(ctx context.Context, t *target, events ...event) Step {
	return b.sendOne(ctx, pointerSegment(t, clickRule, needs{}, events, Pace{Burst: true}))
}

// pointing aims a pointer action and hands the target and the viewport position to send.
func (b *batch) pointing(ctx context.Context, a Action, send func(*target, page.Point, pointer) Step) Step {
	if a.Name != "" {
		if err := b.interpret(ctx, &a); err != nil {
			return failed(NotSent, asRefusal(err))
		}
	}
	if a.Object != "" {
		return b.pointAtObject(ctx, a, send)
	}
	m, _ := a.pointer()
	t, at, err := b.placePointer(ctx, a)
	if err != nil {
		return failed(NotSent, err)
	}
	return send(t, at, m)
}

// pressingApart is pointing for an action that presses. If that would make a double click with the last click, it waits and aims again.
func (b *batch) pressingApart(ctx context.Context, a Action, send func(*target, page.Point, pointer) Step) Step {
	for {
		var wait time.Duration
		step := b.pointing(ctx, a, func(t *target, at page.Point, m pointer) Step {
			if wait = b.recent.untilSeparate(t, at); wait > 0 && !b.isToolChange(a, t) {
				return Step{Dispatch: NotSent}
			}
			wait = 0
			return send(t, at, m)
		})
		if wait == 0 {
			return step
		}
		if err := pause(ctx, wait); err != nil {
			return failed(NotSent, err)
		}
	}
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
	return b.pressingApart(ctx, a, func(t *target, at page.Point, _ pointer) Step {
		f := clickSegment(a, t, at, b.isToolChange(a, t))
		step := b.sendOne(ctx, f)
		if step.Dispatch != NotSent {
			b.recent.element, b.recent.at, b.recent.clicked = t.Element, at, time.Now()
		}
		if step.OK() && a.At != nil && f.start.Locked {
			step.Note = cmp.Or(step.Note, `the pointer is locked, so it clicked where it is; turn it with hover and "by"`)
		}
		return step
	})
}

func clickAhead(a Action, t *target, c *control) *segment {
	if !a.isPlain() || c.Surface {
		return nil
	}
	return clickSegment(a, t, rounded(t.frame.Apply(c.Point)), true)
}

func clickSegment(a Action, t *target, at page.Point, atOnce bool) *segment {
	m, _ := a.pointer()
	n := needs{Enabled: true, Unlocked: a.namesByLook()}
	if !a.Force && m.button == "left" {
		n.Submit = "click"
	}
	events := m.approach(at)
	for count := 1; count <= max(a.Count, 1); count++ {
		down, up := m.event(pressing, at), m.event(lifting, at)
		down.count, up.count = count, count
		events = append(events, down, up)
	}
	events[len(events)-2].stay = a.duration()
	if !atOnce {
		timed(events)
	}
	for i, e := range events {
		// The clicks of a double click have to come close enough for the app to time them as one.
		if a.Count > 1 && e.rest == whileHeld {
			events[i].rest = untilSeen
		}
	}
	return pointerSegment(t, clickRule, n, events, Pace{Burst: true})
}

// needsHover refuses a device that cannot do what an action does.
func needsHover(a Action) error {
	if m, _ := a.pointer(); !m.hovers() {
		return fmt.Errorf("a finger cannot %s; drag with it instead", a.Act)
	}
	return nil
}

func validateHover(a Action) error {
	if a.By != nil && !a.namesPlace() {
		return needsHover(a)
	}
	return cmp.Or(needsHover(a), needsPlace(a))
}

func (b *batch) hover(ctx context.Context, a Action) Step {
	switch {
	case b.hold != nil:
		return b.moveHeld(ctx, a)
	case a.By != nil:
		return b.hoverBy(ctx, a)
	}
	return b.pointing(ctx, a, func(t *target, at page.Point, m pointer) Step {
		return b.sendOne(ctx, pointerSegment(t, clickRule, needs{Unlocked: a.namesByLook()}, timed(m.approach(at)), Pace{Burst: true}))
	})
}

// hoverBy moves the pointer on from the action's place, or else from where it is.
func (b *batch) hoverBy(ctx context.Context, a Action) Step {
	m, _ := a.pointer()
	by := *a.By
	locked, err := b.elementFrom(ctx, "aim.locked")
	if err != nil {
		return failed(NotSent, asRefusal(err))
	}
	if locked != nil {
		// The page gets the distance from the move before, even from one that the guard kept from it.
		_, middle, err := b.placeInViewport(ctx, nil)
		if err == nil {
			err = b.page.Wait(ctx, b.emit(m.event(hovering, middle), false), nil)
		}
		if err != nil {
			return failed(NotSent, err)
		}
		return b.gesture(ctx, locked, timed(m.approach(page.Point{X: middle.X + by.X, Y: middle.Y + by.Y}))...)
	}
	dispatch := NotSent
	if a.By = nil; a.namesPlace() || !b.placed {
		if step := b.hover(ctx, a); !step.OK() {
			return step
		}
		dispatch = Sent
	}
	t, at, err := b.placeInViewport(ctx, &page.Point{X: b.position.X + by.X, Y: b.position.Y + by.Y})
	if err != nil {
		return failed(dispatch, err)
	}
	return b.gesture(ctx, t, timed(m.approach(at))...)
}

func validateScroll(a Action) error {
	if a.By == nil || *a.By == (page.Point{}) {
		return errors.New(`it needs "by": how far to scroll right and down, as [0, 600]`)
	}
	return needsHover(a)
}

func (b *batch) scroll(ctx context.Context, a Action) Step {
	return b.pointing(ctx, a, func(t *target, at page.Point, m pointer) Step {
		// The compositor has to know of the guard's wheel listener, or it scrolls without asking.
		if err := t.Frame.NextFrames(ctx, 2); err != nil {
			return failed(NotSent, asRefusal(err))
		}
		step := b.gesture(ctx, t, append(timed(m.approach(at)), event{pointer: m, phase: wheeling, at: at, delta: *a.By})...)
		if step.OK() {
			_ = t.call(ctx, "aim.rest", nil)
		}
		return step
	})
}
