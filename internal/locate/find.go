package locate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/drawing"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

const (
	// longestName is how many characters of a name are printed, and mostCandidates how many objects an error lists.
	longestName, mostCandidates = 120, 8
)

var (
	// ErrDescribed marks a name as ambiguous only among shapes that it describes, so that a control of that name may be meant.
	ErrDescribed = marker{"described"}
	// ErrNoCanvas marks a name as unknown because the page has no canvas.
	ErrNoCanvas = marker{"no canvas"}
)

// A marker is an error that adds nothing to a message.
type marker struct{ name string }

func (marker) Error() string { return "" }

// A Query is a name to look for.
type Query struct {
	// Name may start with a canvas's ref, as in "e3:red circle".
	Name string
	// Canvas, if set, is the only canvas to look on.
	Canvas *page.Element
	// Settle bounds a wait for the drawing to stop. There is none by default.
	Settle time.Duration
}

// match is an object of a display list that a name fits.
type match struct {
	*surface
	object drawing.Object
	// mark is its full name in a chart, and fixed means that it cannot be followed from reading to reading.
	mark  string
	fixed bool
}

func (m match) isDescribed() bool { return m.object.Text == "" || m.mark != "" }

// Find returns the one object that a name fits best, without waiting for one to appear. An engine's names come first.
// The error matches gl.ErrAmbiguous or gl.ErrUnknown, and with that tap.ErrCannotTell if the object may be on an unread surface.
func Find(ctx context.Context, p *page.Page, query Query) (*Target, error) {
	engine, matches, err := search(ctx, p, query)
	switch {
	case err != nil:
		return nil, err
	case engine != nil:
		return &Target{aimer: engine, Canvas: engine.Canvas, Path: engine.Path, FromEngine: true}, nil
	case len(matches) > 1:
		err = fmt.Errorf("%w: %s matches %d places: %s", gl.ErrAmbiguous, safetext.Quote(query.Name, longestName), len(matches), candidates(matches))
		if matches[0].isDescribed() {
			err = fmt.Errorf("%w%w", err, ErrDescribed)
		}
		return nil, err
	}
	return matches[0].target(p), nil
}

// Describe returns the objects that a name fits best, each in a scene of its own. Its errors are those of Find, but
// several shapes of one name are none.
func Describe(ctx context.Context, p *page.Page, query Query) ([]gl.Scene, error) {
	engine, matches, err := search(ctx, p, query)
	var found []gl.Scene
	for _, m := range matches {
		scene := m.scene([]drawing.Object{m.object})
		scene.Links = slices.DeleteFunc(scene.Links, func(l gl.Link) bool { return l.From != m.object.Path && l.To != m.object.Path })
		if m.mark != "" {
			scene.Objects[0].Name, scene.Objects[0].Path = m.mark, m.mark
		}
		found = append(found, scene)
	}
	if engine == nil {
		return found, err
	}
	scenes, err := gl.Read(ctx, p)
	for _, scene := range scenes {
		scene.Objects = slices.DeleteFunc(scene.Objects, func(o gl.Object) bool { return o.Path != engine.Path })
		// Of the viewports that show it, one in which it can be seen comes first.
		if scene.Ref == engine.Canvas.Ref && len(scene.Objects) > 0 && (found == nil || scene.Objects[0].Visibility.Clickable()) {
			found = []gl.Scene{scene}
		}
	}
	if err == nil && found == nil {
		err = fmt.Errorf("%w is called %s any more", gl.ErrUnknown, safetext.Quote(query.Name, longestName))
	}
	return found, err
}

// search returns an engine's object, or else one or more objects of display lists, or else an error.
func search(ctx context.Context, p *page.Page, query Query) (*gl.Target, []match, error) {
	engine, scenes, notInEngine := gl.Lookup(ctx, p, query.Name, query.Canvas)
	if !errors.Is(notInEngine, gl.ErrUnknown) {
		return engine, nil, notInEngine
	}
	surfaces, lists, err := read(ctx, p, tap.Options{Within: query.Canvas, Settle: cmp.Or(query.Settle, -1), Labels: true, SVG: true})
	if err != nil {
		return nil, nil, errors.Join(notInEngine, err)
	}
	name := query.Name
	if ref, rest, found := strings.Cut(name, ":"); found {
		if at := slices.IndexFunc(surfaces, func(s *surface) bool { return s.list.Ref == ref || slices.Contains(s.list.Layers, ref) }); at >= 0 {
			surfaces, name, lists = surfaces[at:at+1], rest, []tap.List{surfaces[at].list}
		}
	}
	if marks := marksCalled(ctx, p, name, lists, surfaces); len(marks) > 0 {
		return nil, marks, nil
	}
	if matches := bestFits(surfaces, name); len(matches) > 0 {
		return nil, matches, nil
	}
	return nil, nil, unknown(name, surfaces, scenes, notInEngine)
}

func bestFits(surfaces []*surface, name string) []match {
	var ranked [drawing.NoFit + 1][]match
	for _, s := range surfaces {
		for _, o := range s.Objects {
			if fit := drawing.Fit(o, name); fit < drawing.NoFit {
				ranked[fit] = append(ranked[fit], match{surface: s, object: o})
			}
		}
	}
	for _, matches := range ranked {
		if len(matches) > 0 {
			return matches
		}
	}
	return nil
}

// candidates lists matches by names that fit one object each.
func candidates(matches []match) string {
	var list []string
	for _, m := range matches[:min(len(matches), mostCandidates)] {
		name := m.mark
		if name == "" {
			name = drawing.Unambiguous(m.object)
		}
		if slices.ContainsFunc(matches, func(other match) bool { return other.surface != m.surface }) {
			name = m.list.Ref + ":" + name
		}
		list = append(list, fmt.Sprintf("%s on canvas %s at %.0f,%.0f", safetext.Quote(name, longestName), m.list.Ref, m.object.Point.X, m.object.Point.Y))
	}
	if len(matches) > len(list) {
		list = append(list, "…")
	}
	return strings.Join(list, "; ")
}

// unknown explains that nothing has a name, with the nearest names, and the surfaces on which it could be unseen.
func unknown(name string, surfaces []*surface, scenes []gl.Scene, notInEngine error) error {
	hasEngine := func(s gl.Scene) bool { return s.Status != gl.UnknownEngine }
	var names, unread []string
	for _, s := range surfaces {
		at := slices.IndexFunc(scenes, func(scene gl.Scene) bool { return scene.Ref == s.list.Ref && scene.Status == gl.Ready })
		if reason := drawing.Unread(s.list, false); reason != "" && at < 0 {
			unread = append(unread, "canvas "+s.list.Ref+" ("+reason+")")
		}
		for _, o := range s.Objects {
			if at < 0 && !drawing.IsScenery(o) {
				names = append(names, o.Path)
			}
		}
	}
	err := notInEngine
	if !slices.ContainsFunc(scenes, func(s gl.Scene) bool { return hasEngine(s) || len(names) == 0 }) && len(surfaces) > 0 {
		err = fmt.Errorf("%w is called %s", gl.ErrUnknown, safetext.Quote(name, longestName))
	}
	if len(surfaces)+len(scenes) == 0 {
		return fmt.Errorf("%w is called %s: the page has no canvas%w", gl.ErrUnknown, safetext.Quote(name, longestName), ErrNoCanvas)
	}
	if len(names) > 0 {
		var nearest []string
		for _, at := range safetext.Nearest(names, name, 5) {
			nearest = append(nearest, safetext.Quote(names[at], longestName))
		}
		err = fmt.Errorf("%w; nearest: %s", err, strings.Join(nearest, ", "))
	}
	if len(unread) > 0 {
		err = fmt.Errorf("%w whether it is on %s; elsewhere %w", tap.ErrCannotTell, strings.Join(unread, " or "), err)
	}
	return err
}
