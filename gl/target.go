package gl

import (
	"cmp"
	"context"
	"fmt"

	"github.com/underpaint/underpaint/internal/plain"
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
	// Centre is the middle of the object's box. It follows the object's motion more steadily than Point.
	Centre page.Point
	// Through is the path of a see-through or undrawn object that lies over the point, which the
	// app's own picking may meet first. It is set only when the object has no better point.
	Through string
}

// Aim finds the point that is deepest inside the object's visible part now.
// If no part shows, the error matches ErrUnreachable or ErrContextLost.
func (t *Target) Aim(ctx context.Context) (Aim, error) {
	var sight struct {
		Status           Status
		Visibility       Visibility
		Reason, Obstacle string
		Box              page.Rect
		X, Y             float64
		By, Through      *key
	}
	if err := t.Canvas.Frame.Call(ctx, page.Main, "gl.aim", &sight, t.Canvas.ID, t.key); err != nil {
		return Aim{}, err
	}
	switch {
	case sight.Status == ContextLost:
		return Aim{}, fmt.Errorf("%s: %w", t.Canvas.Ref, ErrContextLost)
	case sight.Visibility.Clickable():
		centre := page.Point{X: sight.Box.X + sight.Box.Width/2, Y: sight.Box.Y + sight.Box.Height/2}
		return Aim{Point: page.Point{X: sight.X, Y: sight.Y}, Centre: centre, Through: t.pathOf(ctx, sight.Through)}, nil
	}
	why := "it has left the scene"
	if sight.Visibility != "" {
		object := Object{Visibility: sight.Visibility, Reason: sight.Reason, HiddenBy: cmp.Or(sight.Obstacle, t.pathOf(ctx, sight.By))}
		why = "it is " + object.state()
	}
	return Aim{}, fmt.Errorf("%s %w: %s", plain.Quote(t.Path, longestName), ErrUnreachable, why)
}

// Check returns the main-world method and its argument with which a guard confirms, as a press
// arrives, that the object is still at the aim's point.
func (t *Target) Check(aim Aim) (method string, argument any) {
	return "gl.confirm", map[string]any{
		"canvas": t.Canvas.ID, "key": t.key, "x": aim.Point.X, "y": aim.Point.Y, "strict": aim.Through == "",
	}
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
