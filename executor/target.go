package executor

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/page"
)

// appearPatience is how long a selector that matches nothing is given to start matching.
const appearPatience = 2 * time.Second

// target is an element that the page is watching for changes.
type target struct {
	*page.Element
	byRef bool
	// frame maps the client coordinates of the element's frame to the tab's viewport.
	frame page.Projection
	// geometry is set once the element has been measured.
	geometry *page.Geometry
	// confirm, if set, has the last word on the press.
	confirm *check
	// pressed is the viewport position at which a drag took hold of it.
	pressed page.Point
}

// resolve finds the element that a ref or a selector names.
func (b *batch) resolve(ctx context.Context, ref, selector string) (*target, error) {
	var element *page.Element
	err := b.untilFound(ctx, 50*time.Millisecond, func() (err error) {
		element, err = b.page.Find(ctx, ref, selector)
		return err
	})
	if err != nil {
		return nil, asRefusal(err)
	}
	return &target{Element: element, byRef: ref != ""}, nil
}

// untilFound repeats a search that matches nothing, for appearPatience at most.
func (b *batch) untilFound(ctx context.Context, period time.Duration, search func() error) error {
	for deadline := time.Now().Add(min(appearPatience, b.page.Timeout())); ; {
		err := search()
		if b.turnOnSemantics(ctx, err) {
			err = search()
		}
		if !isAbsent(err) || time.Now().After(deadline) {
			return err
		}
		if err := pause(ctx, period); err != nil {
			return err
		}
	}
}

func isAbsent(err error) bool {
	return errors.Is(err, page.ErrNoMatch) || (errors.Is(err, gl.ErrUnknown) && !errors.Is(err, gl.ErrContextLost))
}

// watch has the page note how the element is now, and only then finds where it is:
// a move at any later time, even before the aim is taken, is noticed by the guard.
func (t *target) watch(ctx context.Context, measure bool) error {
	watching := t.Frame.Start(page.Isolated, "targets.watch", t.ID, t.byRef)
	frame, err := t.Frame.ToViewport(ctx)
	t.frame, t.geometry = frame, nil
	if err == nil && measure {
		var geometry page.Geometry
		if geometry, err = t.Geometry(ctx); err == nil {
			t.geometry = &geometry
		}
	}
	var stale *Refusal
	if err := watching.Wait(ctx, &stale); err != nil {
		return asRefusal(err)
	}
	if stale != nil {
		return refuse(stale.Change, "%s", stale.Message)
	}
	return asRefusal(err)
}

func (t *target) left() bool {
	select {
	case <-t.Frame.Left():
		return true
	default:
		return false
	}
}

// onScreen maps content-box points to the viewport. A point on the far edge is brought just inside.
func (t *target) onScreen(points ...page.Point) []page.Point {
	g := t.geometry
	// Hit tests are only good to a pixel, which is more than one unit on an element that is scaled down.
	box := g.Box()
	inset := page.Point{X: min(0.5*max(g.Width/box.Width, 1), g.Width/2), Y: min(0.5*max(g.Height/box.Height, 1), g.Height/2)}
	corner := g.ToViewport.Apply(page.Point{})
	near := inset
	if corner.X == math.Floor(corner.X) && corner.Y == math.Floor(corner.Y) && corner.X == box.X && corner.Y == box.Y {
		near = page.Point{}
	}
	mapped := make([]page.Point, len(points))
	for i, p := range points {
		inside := page.Point{X: min(max(p.X, near.X), g.Width-inset.X*1.02), Y: min(max(p.Y, near.Y), g.Height-inset.Y*1.02)}
		mapped[i] = rounded(g.ToViewport.Apply(inside))
	}
	return mapped
}

// displaced names a move of the target's frame, which the frame cannot see for itself, or else returns otherwise.
func (t *target) displaced(ctx context.Context, otherwise *Refusal) *Refusal {
	now, err := t.Frame.ToViewport(ctx)
	if err != nil {
		return otherwise
	}
	from, to := t.frame.Apply(page.Point{}), now.Apply(page.Point{})
	if math.Hypot(to.X-from.X, to.Y-from.Y) < 0.25 {
		return otherwise
	}
	return refuse(Moved, "the target's frame moved by %.4g,%.4g", to.X-from.X, to.Y-from.Y)
}

// asRefusal turns the page's errors about a lost target into refusals.
func asRefusal(err error) error {
	switch {
	case errors.Is(err, page.ErrNavigated):
		return refuse(Navigated, "%v", err)
	case errors.Is(err, page.ErrDetached):
		return refuse(Replaced, "the target was replaced or removed")
	case errors.Is(err, page.ErrHidden):
		return refuse(Hidden, "the target is hidden or has no size")
	}
	return err
}

// rounded drops the noise that projections add, so that a whole pixel is not sent as 9.999999.
func rounded(p page.Point) page.Point {
	return page.Point{X: math.Round(p.X*1000) / 1000, Y: math.Round(p.Y*1000) / 1000}
}

func pause(ctx context.Context, length time.Duration) error {
	timer := time.NewTimer(length)
	defer timer.Stop()
	select {
	case <-timer.C:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
