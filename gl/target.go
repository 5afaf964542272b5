package gl

import (
	"cmp"
	"context"
	"fmt"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// Target is one object. It stays the same object when it moves, or when its name or path changes.
type Target struct {
	Canvas *page.Element
	// Path is the path that it had when it was found.
	Path string

	key key
}

// Aim is a point of a canvas at which an object is in front.
type Aim struct {
	Point page.Point
	// Through is the path of a see-through or undrawn object that lies over the point, which the
	// app's own picking may meet first. It is set only when the object has no better point.
	Through string
}

// Aim finds the point that is deepest inside the object's visible part now.
// If no part shows, the error matches ErrUnreachable or ErrContextLost.
func (t *Target) Aim(ctx context.Context) (Aim, error) { return t.aim(ctx, "glTarget.aim") }

// AimAhead is Aim for a moving object. It watches two frames, and leads the object by the time
// that the last press took to arrive.
func (t *Target) AimAhead(ctx context.Context) (Aim, error) { return t.aim(ctx, "glTarget.aimAhead") }

// Moves reports whether the object moves on screen within the next few frames.
func (t *Target) Moves(ctx context.Context) (moves bool, err error) {
	err = t.Canvas.Frame.Call(ctx, page.Main, "glTarget.moves", &moves, t.argument())
	return moves, err
}

func (t *Target) argument() map[string]any {
	return map[string]any{"canvas": t.Canvas.ID, "key": t.key}
}

func (t *Target) aim(ctx context.Context, method string) (Aim, error) {
	var seen struct {
		Status           Status
		Visibility       Visibility
		Reason, Obstacle string
		X, Y             float64
		By, Through      *key
	}
	if err := t.Canvas.Frame.Call(ctx, page.Main, method, &seen, t.argument()); err != nil {
		return Aim{}, err
	}
	switch {
	case seen.Status == ContextLost:
		return Aim{}, fmt.Errorf("%s: %w", t.Canvas.Ref, ErrContextLost)
	case seen.Visibility.Clickable():
		return Aim{Point: page.Point{X: seen.X, Y: seen.Y}, Through: t.pathOf(ctx, seen.Through)}, nil
	}
	why := "it has left the scene"
	if seen.Visibility != "" {
		object := Object{Visibility: seen.Visibility, Reason: seen.Reason, HiddenBy: cmp.Or(seen.Obstacle, t.pathOf(ctx, seen.By))}
		why = "it is " + object.state()
	}
	return Aim{}, fmt.Errorf("%s %w: %s", safetext.Quote(t.Path, longestName), ErrUnreachable, why)
}

// Check returns the main-world method and its argument with which a guard confirms, as a press
// arrives, that the object is still at the aim's point.
//
// Deprecated: internal plumbing. Act on an object with executor.Action's Object.
func (t *Target) Check(aim Aim) (method string, argument any) {
	press := t.argument()
	press["x"], press["y"], press["strict"] = aim.Point.X, aim.Point.Y, aim.Through == ""
	return "glTarget.confirm", press
}

// pathOf returns the path of another object on the same canvas, for a message.
func (t *Target) pathOf(ctx context.Context, other *key) string {
	if other == nil {
		return ""
	}
	scenes, _ := read(ctx, nil, t.Canvas, request{}) // The message does without the name.
	for _, m := range collect(scenes, func(o *Object) bool { return o.key == *other }) {
		return m.object.Path
	}
	return "another object"
}
