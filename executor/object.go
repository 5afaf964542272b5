package executor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
)

const (
	// mostAims bounds the attempts at one object, and trackingTime the time in which a new one may start.
	mostAims     = 24
	trackingTime = 15 * time.Second
	// dropSettle bounds the wait for a drawing to stop before a drag, whose end is not checked as its start is.
	dropSettle = time.Second
)

// tracking is a series of attempts at one scene object.
type tracking struct {
	object *locate.Target
	canvas *target
	// through is what lies over the point of the last aim.
	through        string
	inView, moving bool
}

// pointAtObject is pointing for a scene object. The guard lets a press through only if the
// object is under it, so after a miss the app has seen none, and it is safe to aim again.
func (b *batch) pointAtObject(ctx context.Context, a Action, send func(*target, page.Point, pointer) Step) Step {
	p, err := b.track(ctx, a)
	if err != nil {
		return failed(NotSent, err)
	}
	m, _ := a.pointer()
	var step Step
	aims := 0
	for start := time.Now(); aims < mostAims && time.Since(start) < trackingTime; aims++ {
		// Leading suits steady motion, and aiming straight suits jumps and jitter.
		at, err := p.aim(ctx, aims%3 != 0)
		if err != nil {
			if step = failed(NotSent, err); !p.mayReappear(ctx, err) {
				return step
			}
			continue
		}
		if step = send(p.canvas, at, m); !isMiss(step) {
			if step.OK() && step.Note == "" {
				step.Note = p.object.Note
			}
			if step.OK() && p.through != "" {
				step.Note = fmt.Sprintf("sent through %s, which the app may have picked instead", safetext.Quote(p.through, 120))
			}
			return step
		}
		p.moving = true
	}
	if !isMiss(step) {
		return step
	}
	return failed(NotSent, refuse(Missed, "%s was not under the pointer in %d aims; the last time, %s",
		safetext.Quote(p.object.Path, 120), aims, safetext.Cut(safetext.Line(step.Error), 200)))
}

// mayReappear reports whether an aim failed only because a moving object is out of view for now,
// and if so lets it move on a little.
func (p *tracking) mayReappear(ctx context.Context, err error) bool {
	if !errors.Is(err, gl.ErrUnreachable) {
		return false
	}
	if !p.moving {
		p.moving, _ = p.object.Moves(ctx)
	}
	return p.moving && p.canvas.Frame.NextFrames(ctx, 2) == nil
}

func isMiss(step Step) bool {
	var refusal *Refusal
	return step.Dispatch == NotSent && errors.As(step.Err, &refusal) && refusal.Change == Missed
}

// track finds the object that an action names.
func (b *batch) track(ctx context.Context, a Action) (*tracking, error) {
	if a.object != nil {
		return &tracking{object: a.object, canvas: &target{Element: a.object.Canvas}}, nil
	}
	query := locate.Query{Name: a.Object}
	if a.ToObject != "" {
		query.Settle = dropSettle
	}
	if a.namesElement() {
		canvas, err := b.resolve(ctx, a.Ref, a.Selector)
		if err != nil {
			return nil, err
		}
		query.Canvas = canvas.Element
	}
	object, err := b.findObject(ctx, query)
	if err != nil {
		return nil, asRefusal(err)
	}
	return &tracking{object: object, canvas: &target{Element: object.Canvas}}, nil
}

// findObject finds an object, and gives one that is not there yet the time to appear.
func (b *batch) findObject(ctx context.Context, query locate.Query) (object *locate.Target, err error) {
	err = b.untilFound(ctx, 200*time.Millisecond, func() (err error) {
		object, err = locate.Find(ctx, b.page, query)
		return err
	})
	return object, err
}

// aim returns the viewport position at which to press now, and has the guard confirm the object there.
func (p *tracking) aim(ctx context.Context, ahead bool) (page.Point, error) {
	if !p.inView {
		if err := p.bringIntoView(ctx); err != nil {
			return page.Point{}, err
		}
		p.inView, ahead = true, false
	}
	// This comes last, so that as little time as possible passes before the press.
	take := p.object.Aim
	if ahead {
		take = p.object.AimAhead
	}
	aim, err := take(ctx)
	if err != nil {
		return page.Point{}, asRefusal(err)
	}
	p.through = aim.Through
	method, argument := p.object.Check(aim)
	p.canvas.confirm = &check{Method: method, Args: []any{argument}, Moving: p.moving, at: aim.Point}
	return p.canvas.onScreen(aim.Point)[0], nil
}

// bringIntoView scrolls to the object if need be, and leaves its canvas watched and measured.
func (p *tracking) bringIntoView(ctx context.Context) (err error) {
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
	object, err := b.findObject(ctx, locate.Query{Name: a.ToObject, Canvas: only})
	if err != nil {
		return nil, nil, err
	}
	end, err := object.Drop(ctx)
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
	to := drop.onScreen(end)[0]
	if _, err := drop.reach(ctx, [][]page.Point{{to}}, false); err != nil {
		return nil, nil, refuse(Hidden, "the start and the end of the drag are not in view together: %v", err)
	}
	if drop == t {
		drop = nil
	}
	return straight(from, to), drop, nil
}
