package toolbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

const (
	// mountPatience is how long an app may take to put up its surface after the page has loaded.
	mountPatience = 4 * time.Second
	// clearLead is how many times the runner-up's score the best surface needs to be the clear choice.
	clearLead = 1.8
)

var errNoSurface = fault.Input("no drawing surface was found: the page shows no canvas, and no SVG or other area that takes the pointer; name one with %s", fault.Option("canvas"))

// surfaceCandidate is what js/surfaces.js reports of an element that could be the surface.
type surfaceCandidate struct {
	ID int
	// Kind is "canvas", "svg" or "area".
	Kind, Description, Code, Cursor string
	Box                             page.Rect
	Covered, HoldsTouch             bool
	Controls                        int
	Events                          []string

	frame *page.Frame
}

func (c surfaceCandidate) hears(events ...string) bool {
	return slices.ContainsFunc(events, func(event string) bool { return slices.Contains(c.Events, event) })
}

// signs multiplies together what says that one draws here. It is 1 when nothing does.
func (c surfaceCandidate) signs() float64 {
	signs := 1.0
	for _, sign := range []struct {
		shown  bool
		weight float64
	}{
		{c.hears("pointerdown", "mousedown", "touchstart"), 3},
		{c.hears("pointermove", "mousemove"), 1.3},
		{c.Cursor == "crosshair" || c.Cursor == "cell" || c.Cursor == "none" || strings.HasPrefix(c.Cursor, "url"), 3},
		{c.HoldsTouch, 2},
		{split(c.Code).any(surfaceWords), 1.5},
	} {
		if sign.shown {
			signs *= sign.weight
		}
	}
	return signs
}

// score is 0 for an element that is no surface.
func (c surfaceCandidate) score() float64 {
	signs, area := c.signs(), c.Box.Width*c.Box.Height
	switch c.Kind {
	case "svg":
		// Most are illustrations.
		if signs == 1 && (c.Box.Width < 300 || c.Box.Height < 200) {
			return 0
		}
		if signs == 1 {
			signs /= 4
		}
	case "area":
		// A framework's root hears every event, and holds the whole interface.
		whole := c.Controls > 0 && !c.HoldsTouch && c.Cursor != "crosshair"
		if signs < 3 || whole || c.Box.Width < 150 || c.Box.Height < 100 {
			return 0
		}
	}
	if split(c.Code).any(otherSurfaces) {
		signs /= 8
	}
	if c.Covered {
		signs /= 20
	}
	return area * signs
}

// chooseSurface returns the clear choice among the candidates.
func chooseSurface(candidates []surfaceCandidate) (surfaceCandidate, error) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(c surfaceCandidate) bool { return c.score() == 0 })
	slices.SortStableFunc(candidates, func(a, b surfaceCandidate) int { return cmp.Compare(b.score(), a.score()) })
	var places []surfaceCandidate
	for _, c := range candidates {
		// An area that holds a canvas or an SVG is only its frame.
		frames := c.Kind == "area" && slices.ContainsFunc(candidates, func(inner surfaceCandidate) bool {
			return inner.Kind != "area" && !inner.Covered && inner.frame == c.frame && shared(inner.Box, c.Box) > 0.25*size(c.Box)
		})
		layered := slices.ContainsFunc(places, func(other surfaceCandidate) bool {
			return other.frame == c.frame && (other.ID == c.ID || shared(other.Box, c.Box) > 0.9*min(size(c.Box), size(other.Box)))
		})
		if !frames && !layered {
			places = append(places, c)
		}
	}
	if len(places) == 0 {
		return surfaceCandidate{}, errNoSurface
	}
	var rivals []string
	for _, c := range places[:min(len(places), 5)] {
		if c.score()*clearLead > places[0].score() {
			rivals = append(rivals, fmt.Sprintf("%s %.0fx%.0f", safetext.Line(c.Description), c.Box.Width, c.Box.Height))
		}
	}
	if len(rivals) > 1 {
		return surfaceCandidate{}, fault.Input("several surfaces could be the one to paint on (%s): name one with %s", strings.Join(rivals, ", "), fault.Option("canvas"))
	}
	return places[0], nil
}

func (b *Box) candidates(ctx context.Context) ([]surfaceCandidate, error) {
	if err := b.page.Prepare(ctx); err != nil {
		return nil, err
	}
	var all []surfaceCandidate
	for _, frame := range b.page.Frames() {
		var found []surfaceCandidate
		heard, err := frame.Listeners(ctx, heardEvents...)
		if err == nil {
			err = frame.Call(ctx, page.Isolated, "surfaces.candidates", &found, heard)
		}
		if err != nil && frame.IsTop() {
			return nil, err
		}
		// The documents of hidden frames have a layout too.
		if _, err := frame.ToViewport(ctx); err != nil {
			continue
		}
		for _, c := range found {
			c.frame = frame
			all = append(all, c)
		}
	}
	return all, nil
}

// awaitSurface tries until find gives a surface, or an error that waiting would not mend.
func (b *Box) awaitSurface(ctx context.Context, find func() (*page.Element, error)) (err error) {
	for deadline := time.Now().Add(min(mountPatience, b.page.Timeout())); ; {
		// The last look starts after the deadline, so that a page that was busy all along has its turn.
		late := time.Now().After(deadline)
		if b.Surface, err = find(); err == nil {
			break
		}
		if late || (!errors.Is(err, errNoSurface) && !errors.Is(err, page.ErrNoMatch)) {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(100 * time.Millisecond):
		}
	}
	for inner := b.Surface; inner != nil && err == nil; inner, err = inner.Frame.Owner(ctx) {
		b.frames = append(b.frames, inner)
	}
	if err != nil {
		return err
	}
	return b.Surface.Frame.Call(ctx, page.Isolated, "watch.edited", &b.edited)
}

// findSurface takes the surface that the options name, or else looks for one.
func (b *Box) findSurface(ctx context.Context, options Options) error {
	return b.awaitSurface(ctx, func() (*page.Element, error) {
		if options.Ref != "" {
			return b.page.Find(ctx, options.Ref, "")
		}
		if options.Canvas != "" {
			return b.surfaceBySelector(ctx, options.Canvas)
		}
		candidates, err := b.candidates(ctx)
		if err != nil {
			return nil, err
		}
		chosen, err := chooseSurface(candidates)
		if err != nil {
			return nil, err
		}
		return chosen.frame.Element(chosen.ID), nil
	})
}

// surfaceBySelector returns the element that takes the pointer for the one that a selector matches.
func (b *Box) surfaceBySelector(ctx context.Context, selector string) (*page.Element, error) {
	named, err := b.matchOne(ctx, selector)
	if err != nil {
		return nil, err
	}
	var id int
	err = named.Frame.Call(ctx, page.Isolated, "surfaces.receiver", &id, named.ID)
	return named.Frame.Element(id), err
}

func (b *Box) matchOne(ctx context.Context, selector string) (*page.Element, error) {
	if !strings.Contains(selector, ">>>") {
		return b.page.Find(ctx, "", selector)
	}
	if err := b.page.Prepare(ctx); err != nil {
		return nil, err
	}
	for _, frame := range b.page.Frames() {
		var found location
		if frame.Call(ctx, page.Isolated, "survey.locate", &found, 0, selector, "") == nil && found.Control != nil {
			return frame.Element(found.Control.ID), nil
		}
	}
	return nil, fmt.Errorf("%w %s", page.ErrNoMatch, safetext.Quote(selector, 100))
}
