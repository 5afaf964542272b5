package executor

import (
	"context"
	"errors"
	"slices"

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
	return b.pointing(ctx, a, func(t *target, from page.Point, m mouse) Step {
		path, drop, err := b.dragPath(ctx, a, t, from)
		if err != nil {
			return failed(NotSent, asRefusal(err))
		}
		return b.dragAlong(ctx, t, drop, m, path)
	})
}

// dragAlong drags from a watched target along viewport points, to end on drop unless that is nil.
func (b *batch) dragAlong(ctx context.Context, t, drop *target, m mouse, path []page.Point) Step {
	if err := t.holds(ctx, path); err != nil {
		return failed(NotSent, err)
	}
	// A canvas stays put while it is dragged on, so all of the gesture can be held to it.
	rule, surface := dragRule, false
	if t.Frame.Call(ctx, page.Isolated, "aim.isSurface", &surface, t.ID) == nil && surface && drop == nil {
		if _, err := t.reach(ctx, [][]page.Point{path}, true); err == nil {
			rule = strokeRule
		}
	}
	f := pointerSegment(t, rule, needs{Enabled: true}, m.trace(path), Pace{})
	if drop != nil {
		f.plan.Drop = drop.ID
	}
	return b.sendOne(ctx, f)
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
	if drop.Frame != t.Frame {
		return nil, nil, fault.Input("a drag has to start and end in the same frame")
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

// holds checks that a drag stays in its frame's viewport; beyond it, its events would go elsewhere.
func (t *target) holds(ctx context.Context, path []page.Point) error {
	view, err := t.Frame.Viewport(ctx)
	if err != nil {
		return asRefusal(err)
	}
	toClient := t.frame.Inverse()
	for _, p := range path {
		if p = toClient.Apply(p); p.X < 0 || p.Y < 0 || p.X >= view.Width || p.Y >= view.Height {
			return fault.Input("the drag is out of bounds: it would leave the %gx%g viewport at %.0f,%.0f", view.Width, view.Height, p.X, p.Y)
		}
	}
	return nil
}

func straight(from, to page.Point) []page.Point {
	path := make([]page.Point, dragSteps+1)
	for i := range path {
		share := float64(i) / dragSteps
		path[i] = rounded(page.Point{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share})
	}
	return path
}
