package executor

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/fault"
	"github.com/underpaint/underpaint/internal/plain"
	"github.com/underpaint/underpaint/page"
)

// leads has an entry for each aim at an object: how far ahead of it to aim, as a share of the
// way that it went during the last attempt. They vary because not all motion is steady.
var leads = []float64{0, 0.6, 1, 0.3, 0.8, 0, 1, 0.5}

// pursuit is a series of attempts at one scene object.
type pursuit struct {
	object *gl.Target
	canvas *target
	// last is the previous aim, or nil before the first.
	last *gl.Aim
}

// pointAtObject is pointing for a scene object. The guard lets a press through only if the
// object is under it, so after a miss the app has seen none, and it is safe to aim again.
func (b *batch) pointAtObject(ctx context.Context, a Action, send func(*target, page.Point, mouse) Step) Step {
	p, err := b.pursue(ctx, a)
	if err != nil {
		return failed(NotSent, err)
	}
	m, _ := a.mouse()
	var step Step
	for _, lead := range leads {
		at, err := p.aim(ctx, lead)
		if err != nil && (p.last == nil || !errors.Is(err, gl.ErrUnreachable)) {
			return failed(NotSent, err)
		}
		if err != nil {
			// It has just gone behind something, and may come out again.
			step = failed(NotSent, err)
			if err := p.canvas.Frame.NextFrames(ctx, 4); err != nil {
				return failed(NotSent, asRefusal(err))
			}
			continue
		}
		if step = send(p.canvas, at, m); !isMiss(step) {
			if step.OK() && p.last.Through != "" {
				step.Note = fmt.Sprintf("sent through %s, which the app may have picked instead", plain.Quote(p.last.Through, 120))
			}
			return step
		}
	}
	return failed(NotSent, refuse(Missed, "%s was not under the pointer in %d aims; the last time, %s",
		plain.Quote(p.object.Path, 120), len(leads), plain.Cut(plain.Line(step.Error), 200)))
}

func isMiss(step Step) bool {
	var refusal *Refusal
	return step.Dispatch == NotSent && errors.As(step.Err, &refusal) && refusal.Change == Missed
}

// pursue finds the object that an action names.
func (b *batch) pursue(ctx context.Context, a Action) (*pursuit, error) {
	var only *page.Element
	if a.namesElement() {
		canvas, err := b.resolve(ctx, a.Ref, a.Selector)
		if err != nil {
			return nil, err
		}
		only = canvas.Element
	}
	object, err := gl.Find(ctx, b.page, a.Object, only)
	if err != nil {
		return nil, asRefusal(err)
	}
	return &pursuit{object: object, canvas: &target{Element: object.Canvas}}, nil
}

// aim returns the viewport position at which to press now, and has the guard confirm the object there.
func (p *pursuit) aim(ctx context.Context, lead float64) (page.Point, error) {
	if p.last == nil {
		if err := p.bringIntoView(ctx); err != nil {
			return page.Point{}, err
		}
	}
	// This comes last, so that as little time as possible passes before the press.
	aim, err := p.object.Aim(ctx)
	if err != nil {
		return page.Point{}, asRefusal(err)
	}
	ahead := aim
	if p.last != nil {
		ahead.Point.X += math.Round(lead * (aim.Centre.X - p.last.Centre.X))
		ahead.Point.Y += math.Round(lead * (aim.Centre.Y - p.last.Centre.Y))
	}
	if inBounds(*p.canvas.geometry, ahead.Point) != nil {
		ahead = aim
	}
	p.last = &aim
	method, argument := p.object.Check(ahead)
	p.canvas.confirm = &check{Method: method, Args: []any{argument}, at: ahead.Point}
	return p.canvas.onScreen(ahead.Point)[0], nil
}

// bringIntoView scrolls to the object if need be, and leaves its canvas watched and measured.
func (p *pursuit) bringIntoView(ctx context.Context) (err error) {
	// What covers the canvas is known only for the part in view, so a scroll may call for a second aim.
	for range 2 {
		var aim gl.Aim
		if aim, err = p.object.Aim(ctx); err != nil {
			return asRefusal(err)
		}
		var refusal *Refusal
		if _, err = p.canvas.aim(ctx, &aim.Point); !errors.As(err, &refusal) || refusal.Change != Covered {
			break
		}
	}
	return err
}

// dragToObject returns the path from a point of the viewport to where a scene object is now.
func (b *batch) dragToObject(ctx context.Context, a Action, t *target, from page.Point) ([]page.Point, *target, error) {
	var only *page.Element
	if a.Object != "" && a.namesElement() {
		only = t.Element
	}
	object, err := gl.Find(ctx, b.page, a.ToObject, only)
	if err != nil {
		return nil, nil, err
	}
	if object.Canvas.Frame != t.Frame {
		return nil, nil, fault.Input("a drag has to start and end in the same frame")
	}
	aim, err := object.Aim(ctx)
	if err != nil {
		return nil, nil, err
	}
	drop := t
	if object.Canvas != t.Element || t.geometry == nil {
		drop = &target{Element: object.Canvas}
		if err := drop.watch(ctx, true); err != nil {
			return nil, nil, err
		}
	}
	to := drop.onScreen(aim.Point)[0]
	if _, err := drop.reach(ctx, [][]page.Point{{to}}, false); err != nil {
		return nil, nil, refuse(Hidden, "the start and the end of the drag are not in view together: %v", err)
	}
	if drop == t {
		drop = nil
	}
	return straight(from, to), drop, nil
}
