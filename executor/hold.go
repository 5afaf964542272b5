package executor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/page"
)

// longestHold bounds the time for which a drag is held.
const longestHold = time.Minute

var errHeldTooLong = fmt.Errorf("the drag was released, as it had been held for %.0f seconds", longestHold.Seconds())

// heldDrag is a drag whose pointer is still down.
type heldDrag struct {
	source, drop *target
	// native says that the browser has taken it over as a drag and drop.
	native   bool
	deadline time.Time
}

// startHold keeps the pointer down past the step, for longestHold at most.
func (b *batch) startHold(hold *heldDrag) {
	b.hold = hold
	e := b.Executor
	time.AfterFunc(time.Until(hold.deadline), func() {
		ctx := context.Background()
		_ = e.takeTurn(ctx)
		defer e.endTurn()
		if e.hold == hold {
			(&batch{Executor: e}).end(ctx)
		}
	})
}

// whileHeld checks that an action may come in mid-drag, and bounds it by the end of the hold.
func (b *batch) whileHeld(ctx context.Context, k kind) (context.Context, context.CancelFunc, error) {
	if b.hold == nil {
		return ctx, func() {}, nil
	}
	ctx, cancel := context.WithDeadlineCause(ctx, b.hold.deadline, errHeldTooLong)
	if !k.MidDrag {
		return ctx, cancel, fault.Input(`a drag is being held: end it with {"act":"release"} first`)
	}
	return ctx, cancel, nil
}

func (b *batch) release(ctx context.Context, _ Action) Step {
	if b.hold == nil {
		return failed(NotSent, fault.Input(`nothing is held: "release" follows a drag with "hold" in the same batch, whose end releases too`))
	}
	return b.continueDrag(ctx, b.hold.drop, []event{b.last.event(lifting, b.last.at)}, false)
}

// moveHeld carries a held drag on, to the place of a hover or by its distance.
func (b *batch) moveHeld(ctx context.Context, a Action) Step {
	from := b.last.at
	to := from
	if a.namesPlace() {
		if step := b.pointing(ctx, a, func(_ *target, at page.Point, _ pointer) Step {
			to = at
			return Step{Dispatch: Sent}
		}); !step.OK() {
			return step
		}
	}
	if a.By != nil {
		to = page.Point{X: to.X + a.By.X, Y: to.Y + a.By.Y}
	}
	path := straight(from, to)
	if err := b.inViewport(ctx, path); err != nil {
		return failed(NotSent, err)
	}
	var events []event
	for _, at := range path[1:] {
		events = append(events, b.last.event(moving, at))
	}
	events[len(events)-1].stay, events[len(events)-1].rest = dragRest, untilSeen
	return b.continueDrag(ctx, nil, events, true)
}

func (b *batch) continueDrag(ctx context.Context, drop *target, events []event, keep bool) Step {
	hold := b.hold
	if !keep {
		timed(events)
	}
	f := pointerSegment(hold.source, dragRule, needs{}, events, Pace{})
	f.plan.Held, f.plan.Native, f.plan.Confirm = true, hold.native, nil
	b.hold = nil
	step := b.sendDrag(ctx, f, drop, events, keep, hold.deadline)
	if step.Dispatch == NotSent && b.hold == nil {
		step.Err = errors.Join(step.Err, b.lift(ctx))
	}
	return step
}
