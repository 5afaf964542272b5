package locate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/drawing"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// aimer is what gl.Target does for an engine's object.
type aimer interface {
	Aim(context.Context) (gl.Aim, error)
	AimAhead(context.Context) (gl.Aim, error)
	Moves(context.Context) (bool, error)
	Check(gl.Aim) (method string, argument any)
}

// A Target is one object, which stays the same when it moves.
type Target struct {
	aimer
	Canvas *page.Element
	// Path is the path that it had when it was found.
	Path string
	// FromEngine means that the app's own scene graph has it.
	FromEngine bool
	// Described means that it was found by its look or its place in a chart, and not by a text of its own.
	Described bool
	// Note says what was taken for the name, where that is not plain.
	Note string
}

// Drop returns where to let go of something that is dragged onto the object.
func (t *Target) Drop(ctx context.Context) (page.Point, error) {
	aim, err := t.Aim(ctx)
	if shape, ok := t.aimer.(*shape); ok && err == nil {
		return page.Point(drawing.DropPoint(shape.object)), nil
	}
	return aim.Point, err
}

// shape follows an object of a display list.
type shape struct {
	match
	page *page.Page
	// fresh means that no aim has been taken by the last reading yet.
	fresh bool
	// lead is how far the last aim was ahead of the object, and delay how long after a reading its press last came, in milliseconds.
	lead  geom.Point
	delay float64
}

func (m match) target(p *page.Page) *Target {
	o := m.object
	t := &Target{aimer: &shape{match: m, page: p, fresh: true}, Canvas: m.canvas, Path: cmp.Or(m.mark, o.Path), Described: m.isDescribed()}
	if label := drawing.LookOf(o).TextBox; !t.Described && !o.Box.Contains(label.Center()) {
		t.Note = fmt.Sprintf("aimed at the %s beside the text", o.Kind)
	}
	if drawing.MayBeClear(o) {
		t.Note = "aimed away from the image's middle, which is covered: the app may take no press where the image is clear"
	}
	return t
}

// refresh finds the object in a new reading: by its path or, if it has only changed colour, as a hovered one may, by its identity.
func (s *shape) refresh(ctx context.Context) error {
	if s.fresh || s.fixed {
		s.fresh = false
		return nil
	}
	// The last press may have been held back because the app would have picked from an outdated hit map.
	if err := s.canvas.Frame.Call(ctx, page.Main, "tapTarget.catchUp", nil); err != nil {
		return err
	}
	surfaces, _, err := read(ctx, s.page, tap.Options{Canvas: s.canvas, Settle: -1})
	if err != nil {
		return err
	}
	for _, now := range surfaces {
		if now.clock.Pressed > s.clock.Now {
			s.delay = now.clock.Pressed - s.clock.Now
		}
		at := slices.IndexFunc(now.Objects, func(o drawing.Object) bool { return o.Path == s.object.Path })
		if at < 0 {
			at = slices.IndexFunc(now.Objects, func(o drawing.Object) bool { return drawing.ID(o) == drawing.ID(s.object) && o.Text == s.object.Text })
		}
		if at >= 0 {
			s.surface, s.object = now, now.Objects[at]
			return nil
		}
	}
	return s.unreachable("it is no longer drawn")
}

func (s *shape) unreachable(why string) error {
	return fmt.Errorf("%s %w: %s", safetext.Quote(s.object.Path, longestName), gl.ErrUnreachable, why)
}

func (s *shape) Aim(ctx context.Context) (gl.Aim, error) {
	s.lead = geom.Point{}
	if err := s.refresh(ctx); err != nil {
		return gl.Aim{}, err
	}
	if s.object.Hidden {
		return gl.Aim{}, s.unreachable("it is hidden by " + safetext.Quote(s.object.CoveredBy, longestName))
	}
	return gl.Aim{Point: page.Point(s.object.Point), Through: s.object.Through}, nil
}

// AimAhead leads the object by the way that it will go in the time that the last press took to arrive.
func (s *shape) AimAhead(ctx context.Context) (gl.Aim, error) {
	speed, aim, err := s.speed(ctx)
	ahead := geom.Point(aim.Point).Add(speed.Mul(s.delay))
	if err == nil && (tap.Box{Width: s.list.Width, Height: s.list.Height}).Contains(tap.Point(ahead)) {
		s.lead, aim.Point = speed.Mul(s.delay), page.Point(ahead)
	}
	return aim, err
}

func (s *shape) Moves(ctx context.Context) (bool, error) {
	speed, _, err := s.speed(ctx)
	return speed != geom.Point{}, err
}

// speed measures how many pixels the object goes in a millisecond, over a few frames, and ends with an aim.
func (s *shape) speed(ctx context.Context) (geom.Point, gl.Aim, error) {
	if err := s.refresh(ctx); err != nil {
		return geom.Point{}, gl.Aim{}, err
	}
	before := s.match
	if err := s.canvas.Frame.NextFrames(ctx, 2); err != nil {
		return geom.Point{}, gl.Aim{}, err
	}
	aim, err := s.Aim(ctx)
	way := geom.Point(s.object.Box.Center()).Sub(geom.Point(before.object.Box.Center()))
	return way.Mul(1 / max(s.clock.Now-before.clock.Now, 1)), aim, err
}

func (s *shape) Check(aim gl.Aim) (method string, argument any) {
	return "tapTarget.confirm", map[string]any{
		"canvas": s.canvas.ID, "point": aim.Point, "lead": page.Point(s.lead), "look": drawing.LookOf(s.object),
	}
}
