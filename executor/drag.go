package executor

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/page"
)

// dragSteps is how many moves carry a drag from its start to its end.
const dragSteps = 8

func validateDrag(a Action) error {
	ends := 0
	for _, given := range []bool{a.Path != nil, a.By != nil, a.ToRef != "", a.ToSelector != "", a.ToObject != ""} {
		if given {
			ends++
		}
	}
	switch {
	case ends > 1 || (ends == 0 && a.To == nil) || (a.To != nil && (a.Path != nil || a.By != nil || a.ToObject != "")):
		return errors.New(`it needs one of "path", "by", "to", "to_ref", "to_selector" and "to_object"`)
	case a.Path == nil:
		return needsPlace(a)
	case len(a.Path) < 2:
		return errors.New(`"path" needs at least two points`)
	case a.At != nil || a.Object != "" || a.Text != nil:
		return errors.New(`a drag along "path" starts at its first point, so "at", "object" and "text" do not apply`)
	}
	return nil
}

func (b *batch) drag(ctx context.Context, a Action) Step {
	if a.Path != nil {
		a.At = &a.Path[0]
	}
	return b.pressingApart(ctx, a, func(t *target, from page.Point, m pointer) Step {
		path, drop, err := b.dragPath(ctx, a, t, from)
		if err != nil {
			return failed(NotSent, asRefusal(err))
		}
		return b.dragAlong(ctx, t, drop, m, path, a.Hold)
	})
}

// dragAlong drags from a watched target along viewport points, to end on drop unless that is nil.
func (b *batch) dragAlong(ctx context.Context, t, drop *target, m pointer, path []page.Point, hold bool) Step {
	if err := b.inViewport(ctx, path); err != nil {
		return failed(NotSent, err)
	}
	// A canvas stays put while it is dragged on, so all of the gesture can be held to it.
	rule, surface := dragRule, false
	if t.call(ctx, "aim.isSurface", &surface) == nil && surface && drop == nil {
		if _, err := t.reach(ctx, [][]page.Point{path}, true); err == nil {
			rule = strokeRule
		}
	}
	events := timed(m.trace(path))
	t.pressed = path[0]
	events[len(events)-2].stay, events[len(events)-2].rest = dragRest, untilSeen
	if hold {
		events = events[:len(events)-1]
	}
	f := pointerSegment(t, rule, needs{Enabled: true, Unlocked: t.confirm != nil}, events, Pace{})
	return b.sendDrag(ctx, f, drop, events, hold, time.Now().Add(longestHold))
}

// sendDrag sends the segment of a drag, or of a part of one. With hold the pointer stays down, until the deadline at most.
func (b *batch) sendDrag(ctx context.Context, f *segment, drop *target, events []event, hold bool, deadline time.Time) Step {
	if hold {
		f.keep = func(native bool) { b.startHold(&heldDrag{f.target, drop, native, deadline}) }
	}
	if drop != nil && drop.Frame == f.target.Frame {
		f.plan.Drop = drop.ID
	}
	var far progress
	if f.plan.Rule == dragRule && len(b.page.Frames()) > 1 {
		if err := b.expectAcrossFrames(ctx, f, drop, events, &far); err != nil {
			return failed(NotSent, asRefusal(err))
		}
	}
	step := b.sendOne(ctx, f)
	switch seen := f.progress(); {
	case !step.OK() || step.Note != "":
	case far.Halt != nil:
		return failed(Sent, fmt.Errorf("%w, after the input had begun", refuse(far.Halt.Change, "%s", far.Halt.Message)))
	case hold:
		step.Note = "held, until a release or the end of the batch"
	case seen.Native && !seen.Dropped && !far.Dropped && events[0].hovers():
		step.Note = "nothing at the end of the drag took a drop"
	}
	return step
}

// expectAcrossFrames prepares for a drag whose events may go to other documents than the one that it starts in.
// If it ends in another, that one's guard expects it too, and far gets its report.
func (b *batch) expectAcrossFrames(ctx context.Context, f *segment, drop *target, events []event, far *progress) (err error) {
	f.plan.Loose = true
	end := drop
	if end == nil {
		if end, _, err = b.placeInViewport(ctx, &events[len(events)-1].at); err != nil {
			return err
		}
	}
	if end.Frame == f.target.Frame {
		return nil
	}
	pressed := events[slices.IndexFunc(events, func(e event) bool { return e.phase == pressing })+1:]
	plan := guardPlan{Target: end.ID, Rule: dragRule, Events: end.expectations(pressed), Loose: true, Held: true, Modifiers: f.plan.Modifiers}
	if drop != nil {
		plan.Drop = drop.ID
	}
	input := f.input
	f.input = func(ctx context.Context, f *segment) bool {
		complete := end.Frame.Call(ctx, page.Isolated, "guard.expect", nil, plan) == nil && input(ctx, f)
		longer, cancel := withGrace(ctx)
		defer cancel()
		var stuck bool
		if end.Frame.Call(longer, page.Isolated, "guard.close", far) == nil && complete &&
			f.target.Frame.Call(longer, page.Isolated, "guard.handOver", &stuck, far.Ended > 0) == nil && stuck && f.keep == nil {
			// The browser tells only the process of the drop that the drag is over, and the source's then takes no more input.
			// A drop that no drag has entered ends it there, and reaches no element.
			f.unanswered = append(f.unanswered, f.dispatch("Input.dispatchDragEvent", map[string]any{
				"type": "drop", "x": f.target.pressed.X, "y": f.target.pressed.Y, "data": map[string]any{"items": []any{}, "dragOperationsMask": 0},
			}))
		}
		return complete
	}
	return nil
}

func (b *batch) dragPath(ctx context.Context, a Action, t *target, from page.Point) (path []page.Point, drop *target, err error) {
	given := a.Path
	switch {
	case a.By != nil:
		return straight(from, page.Point{X: from.X + a.By.X, Y: from.Y + a.By.Y}), nil, nil
	case a.ToObject != "":
		return b.dragToObject(ctx, a, t, from)
	case a.ToRef != "" || a.ToSelector != "":
		return b.dragToElement(ctx, a, t)
	case a.To != nil:
		given = []page.Point{*a.To}
	}
	path = slices.Clone(given)
	if a.namesElement() || a.Object != "" {
		geometry, err := t.Geometry(ctx)
		if err != nil {
			return nil, nil, err
		}
		for i, p := range given {
			path[i] = rounded(geometry.ToViewport.Apply(p))
		}
	}
	if a.To != nil {
		return straight(from, path[0]), nil, nil
	}
	path[0] = from
	return path, nil, nil
}

func (b *batch) dragToElement(ctx context.Context, a Action, t *target) ([]page.Point, *target, error) {
	drop, err := b.resolve(ctx, a.ToRef, a.ToSelector)
	if err != nil {
		return nil, nil, err
	}
	to, err := drop.aim(ctx, a.To)
	if err != nil {
		return nil, nil, err
	}
	// Finding the end may have scrolled the start, and finding the start again may scroll the end.
	from, err := b.placeAgain(ctx, a, t)
	if err != nil {
		return nil, nil, err
	}
	if _, err := drop.reach(ctx, [][]page.Point{{to}}, false); err != nil {
		return nil, nil, refuse(Hidden, "the start and the end of the drag are not in view together: %v", err)
	}
	return straight(from, to), drop, nil
}

// placeAgain finds the start of a drag anew, after a scroll.
func (b *batch) placeAgain(ctx context.Context, a Action, t *target) (page.Point, error) {
	if t.confirm != nil {
		return t.aim(ctx, &t.confirm.at)
	}
	again, from, err := b.placePointer(ctx, a)
	if err == nil {
		t.frame, t.geometry = again.frame, again.geometry
	}
	return from, err
}

// inViewport checks that a drag stays in the tab's viewport.
func (b *batch) inViewport(ctx context.Context, path []page.Point) error {
	top, err := b.page.Top(ctx)
	if err != nil {
		return asRefusal(err)
	}
	view, err := top.Viewport(ctx)
	if err != nil {
		return asRefusal(err)
	}
	for _, p := range path {
		if p.X < 0 || p.Y < 0 || p.X >= view.Width || p.Y >= view.Height {
			return fault.Input("the drag is out of bounds: it would leave the %gx%g viewport at %.0f,%.0f", view.Width, view.Height, p.X, p.Y)
		}
	}
	return nil
}

// straight returns the points of a drag. It starts slowly, as a hand does: apps drop the move that tells a drag from a click.
func straight(from, to page.Point) []page.Point {
	path := []page.Point{from}
	add := func(share float64) {
		path = append(path, rounded(page.Point{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}))
	}
	length := math.Hypot(to.X-from.X, to.Y-from.Y)
	for _, pixels := range []float64{2, 4, 6} {
		if pixels < length/dragSteps {
			add(pixels / length)
		}
	}
	for i := range dragSteps {
		add(float64(i+1) / dragSteps)
	}
	return path
}
