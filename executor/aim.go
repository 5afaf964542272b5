package executor

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/page"
)

// obstacle is a refusal from before any input was sent.
type obstacle struct {
	Refusal
	// Scrollable says that scrolling may get past it.
	Scrollable bool `json:"scrollable"`
	// Overlay is a clear layer that may be the app's own, and the elements that it keeps input from.
	Overlay *struct {
		ID      int
		Blocked []int
	} `json:"overlay"`
}

func (o *obstacle) Unwrap() error { return refuse(o.Change, "%s", o.Message) }

func (o *obstacle) Error() string { return o.Unwrap().Error() }

// place finds the target of a pointer action, and a point of the viewport at which to reach it.
func (b *batch) place(ctx context.Context, a Action) (*target, page.Point, error) {
	if !a.namesElement() {
		return b.placeInViewport(ctx, a.At)
	}
	t, err := b.resolve(ctx, a.Ref, a.Selector)
	if err != nil {
		return nil, page.Point{}, err
	}
	at, err := t.aim(ctx, a.At)
	return t, at, err
}

// aim returns the viewport position of a point of the content box or, given none, of
// one that nothing covers. It scrolls if it has to, and leaves the target watched.
func (t *target) aim(ctx context.Context, at *page.Point) (found page.Point, err error) {
	var part []page.Point
	if at != nil {
		part = []page.Point{*at}
	}
	if err := t.watch(ctx, at != nil); err != nil {
		return found, err
	}
	err = t.scrolling(ctx, part, func() error {
		if at == nil {
			found, err = t.freePoint(ctx)
			return err
		}
		if err := inBounds(*t.geometry, *at); err != nil {
			return err
		}
		found = t.onScreen(*at)[0]
		_, err := t.reach(ctx, [][]page.Point{{found}}, false)
		return err
	})
	return found, err
}

// scrolling runs reach, and runs it again after each way of scrolling part into view that might help.
func (t *target) scrolling(ctx context.Context, part []page.Point, reach func() error) error {
	try := func() error {
		err := reach()
		if t.adoptOverlay(ctx, err) {
			return reach()
		}
		return err
	}
	err := try()
	// A scroll that earlier input set off can come late and undo the first, as a list's to its chosen option does.
	for _, scroll := range []func(context.Context, []page.Point) error{t.reveal, t.reveal, t.centre} {
		var blocked *obstacle
		if !errors.As(err, &blocked) || (blocked.Change != Covered && blocked.Change != Hidden) {
			break
		}
		if err := scroll(ctx, part); err != nil {
			return asRefusal(err)
		}
		if err := t.watch(ctx, t.geometry != nil); err != nil {
			return err
		}
		if err = try(); errors.As(err, &blocked) && !blocked.Scrollable {
			break
		}
	}
	return asRefusal(err)
}

// adoptOverlay reports whether an obstacle is the layer through which a canvas's app takes its input, and has the guard
// take it as such. It is not if anything under it listens for presses: the app would then miss them.
func (t *target) adoptOverlay(ctx context.Context, err error) bool {
	blocked, ok := errors.AsType[*obstacle](err)
	if !ok || blocked.Overlay == nil {
		return false
	}
	for _, id := range blocked.Overlay.Blocked {
		if listens, err := t.Frame.Element(id).ListensFor(ctx, "pointerdown", "mousedown", "click", "touchstart"); listens || err != nil {
			return false
		}
	}
	return t.call(ctx, "overlays.adopt", nil, blocked.Overlay.ID) == nil
}

func (t *target) reveal(ctx context.Context, part []page.Point) error {
	if len(part) == 0 {
		return t.Reveal(ctx, nil)
	}
	// Showing all of the target saves scrolling again for the next stroke.
	if view, err := t.Frame.Viewport(ctx); err == nil && t.geometry.Box().Width <= view.Width && t.geometry.Box().Height <= view.Height {
		if err := errors.Join(t.Reveal(ctx, nil), t.watch(ctx, true)); err != nil {
			return err
		}
	}
	const room = 4
	box := page.Bounds(part...)
	return t.Reveal(ctx, &page.Rect{X: box.X - room, Y: box.Y - room, Width: box.Width + 2*room, Height: box.Height + 2*room})
}

func (t *target) centre(ctx context.Context, part []page.Point) error {
	var middle *page.Point
	if len(part) > 0 {
		box := page.Bounds(t.onScreen(part...)...)
		middle = new(t.frame.Inverse().Apply(page.Point{X: box.X + box.Width/2, Y: box.Y + box.Height/2}))
	}
	t.Frame.Start(page.Isolated, "aim.centre", t.ID, middle)
	return t.Frame.NextFrames(ctx, 2)
}

func (t *target) freePoint(ctx context.Context) (page.Point, error) {
	var found struct {
		Point   page.Point `json:"point"`
		Refusal *obstacle  `json:"refusal"`
	}
	if err := t.Frame.Call(ctx, page.Isolated, "aim.point", &found, t.ID); err != nil {
		return page.Point{}, err
	}
	if found.Refusal != nil {
		return page.Point{}, found.Refusal
	}
	at := rounded(t.frame.Apply(found.Point))
	_, err := reachFrame(ctx, t.Frame, [][]page.Point{{at}})
	return at, err
}

// reach counts the leading paths of viewport points that land on the target from end to end.
// When that is none, the error is the obstacle.
func (t *target) reach(ctx context.Context, paths [][]page.Point, fixed bool) (int, error) {
	count, err := reachElement(ctx, t.Element, t.frame, paths, fixed)
	if err != nil {
		return 0, err
	}
	return reachFrame(ctx, t.Frame, paths[:count])
}

// reachFrame is reach for the frames around a document.
func reachFrame(ctx context.Context, frame *page.Frame, paths [][]page.Point) (int, error) {
	owner, err := frame.Owner(ctx)
	if owner == nil {
		return len(paths), err
	}
	outer := &target{Element: owner}
	if err := outer.watch(ctx, false); err != nil {
		return 0, err
	}
	return outer.reach(ctx, paths, true)
}

func reachElement(ctx context.Context, element *page.Element, toViewport page.Projection, paths [][]page.Point, fixed bool) (int, error) {
	toClient := toViewport.Inverse()
	client := make([][][2]float64, len(paths))
	for i, path := range paths {
		for _, p := range path {
			p = rounded(toClient.Apply(p))
			client[i] = append(client[i], [2]float64{p.X, p.Y})
		}
	}
	var result struct {
		Clear   int       `json:"clear"`
		Refusal *obstacle `json:"refusal"`
	}
	if err := element.Frame.Call(ctx, page.Isolated, "aim.reach", &result, element.ID, client, fixed); err != nil {
		return 0, err
	}
	if result.Clear == 0 && result.Refusal != nil {
		return 0, result.Refusal
	}
	return result.Clear, nil
}

// placeInViewport finds the innermost element at a point of the viewport, by default its middle.
func (b *batch) placeInViewport(ctx context.Context, at *page.Point) (*target, page.Point, error) {
	frame, err := b.page.Top(ctx)
	if err != nil {
		return nil, page.Point{}, err
	}
	view, err := frame.Viewport(ctx)
	if err != nil {
		return nil, page.Point{}, err
	}
	if at == nil {
		at = &page.Point{X: view.Width / 2, Y: view.Height / 2}
	}
	var t *target
	for frame != nil {
		toViewport, err := frame.ToViewport(ctx)
		if err != nil {
			return nil, *at, asRefusal(err)
		}
		var id int
		if err := frame.Call(ctx, page.Isolated, "aim.elementAt", &id, toViewport.Inverse().Apply(*at)); err != nil {
			return nil, *at, asRefusal(err)
		}
		if id == 0 {
			break
		}
		t = &target{Element: frame.Element(id)}
		frame = b.frameOf(ctx, t.Element)
	}
	if t == nil {
		return nil, *at, fault.Input("the point %g,%g is out of bounds: the viewport is %gx%g", at.X, at.Y, view.Width, view.Height)
	}
	return t, *at, t.watch(ctx, false)
}

// frameOf returns the document that an iframe element shows, or nil for any other element.
func (b *batch) frameOf(ctx context.Context, element *page.Element) *page.Frame {
	for _, frame := range b.page.Frames() {
		if owner, _ := frame.Owner(ctx); owner == element {
			return frame
		}
	}
	return nil
}
