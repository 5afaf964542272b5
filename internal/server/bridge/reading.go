package bridge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/drawing"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// place is a text or an object, or all the text of some canvases.
type place struct {
	Text    string `json:"text"`
	Visible bool   `json:"visible"`
	// Box is in the viewport.
	Box page.Rect `json:"box"`
	// Missing says that there is no such thing, and what is nearest. Unread names surfaces that may hold more text.
	Missing string `json:"missing,omitempty"`
	Unread  string `json:"unread,omitempty"`

	canvas, name string
}

// scope returns the element that a request is limited to, or nil.
func (b *bridge) scope(ctx context.Context, r request) (*page.Element, error) {
	if r.Selector == "" {
		return nil, nil
	}
	return b.session.Page().Find(ctx, "", r.Selector)
}

// within keeps the items whose canvas is in a request's scope.
func within[T any](ctx context.Context, b *bridge, r request, items []T, canvas func(T) string) ([]T, error) {
	scope, err := b.scope(ctx, r)
	if scope == nil {
		return items, err
	}
	inside, err := tap.NewReader(b.session.Page()).Read(ctx, tap.Options{Within: scope, Settle: -1, SVG: true})
	return slices.DeleteFunc(items, func(item T) bool {
		ref := canvas(item)
		return !slices.ContainsFunc(inside, func(list tap.List) bool { return list.Ref == ref || slices.Contains(list.Layers, ref) })
	}), err
}

// find returns what a request names, with boxes in their canvases. With none, there is an error.
func (b *bridge) find(ctx context.Context, r request) (places []place, err error) {
	scope, err := b.scope(ctx, r)
	if err != nil {
		return nil, err
	}
	if r.Text != nil {
		return b.findText(ctx, *r.Text, scope)
	}
	scenes, err := locate.Describe(ctx, b.session.Page(), locate.Query{Name: r.Object, Canvas: scope})
	for _, scene := range scenes {
		o := scene.Objects[0]
		if o.Visibility == gl.Unknown {
			return nil, fmt.Errorf("%w whether %s shows: %s", tap.ErrCannotTell, safetext.Quote(o.Path, 100), o.Reason)
		}
		places = append(places, place{Text: o.Text, Visible: o.Visibility.Clickable(), Box: o.Box, canvas: scene.Ref, name: o.Path})
	}
	return places, err
}

func (b *bridge) findText(ctx context.Context, text string, scope *page.Element) (places []place, err error) {
	matches, err := tap.NewReader(b.session.Page()).FindIn(ctx, text, tap.Options{Within: scope, Settle: -1})
	for _, m := range matches {
		places = append(places, place{Text: m.Text, Visible: true, Box: page.Rect(m.Box), canvas: m.Ref, name: m.Text})
	}
	if len(places) > 0 || err != nil && !errors.Is(err, tap.ErrCannotTell) {
		return places, err
	}
	err = cmp.Or(err, fmt.Errorf("%w %s on a canvas", page.ErrNoMatch, safetext.Quote(text, 100)))
	lines, _, _ := b.lines(ctx, scope)
	var nearest []string
	for _, at := range safetext.Nearest(lines, text, 5) {
		nearest = append(nearest, safetext.Quote(lines[at], 80))
	}
	if len(nearest) > 0 {
		err = fmt.Errorf("%w; nearest: %s", err, strings.Join(nearest, ", "))
	}
	return nil, err
}

// lines returns the lines of text that some canvases show, and why there may be more.
func (b *bridge) lines(ctx context.Context, scope *page.Element) (lines, unread []string, err error) {
	lists, err := tap.NewReader(b.session.Page()).Read(ctx, tap.Options{Within: scope, Settle: -1})
	for _, list := range lists {
		for _, line := range drawing.EveryLine(list) {
			lines = append(lines, line.Text)
		}
		if reason := drawing.Unread(list, true); reason != "" {
			unread = append(unread, "canvas "+list.Ref+" ("+reason+")")
		}
	}
	return lines, unread, err
}

// visible answers for a thing that is not there too, unless it could be on a surface that was not read.
func (b *bridge) visible(ctx context.Context, r request) (any, error) {
	found, err := b.locate(ctx, r)
	if (errors.Is(err, page.ErrNoMatch) || errors.Is(err, gl.ErrUnknown)) && !errors.Is(err, tap.ErrCannotTell) && !errors.Is(err, gl.ErrContextLost) {
		return place{Missing: safetext.Line(err.Error())}, nil
	}
	return found, err
}

// locate returns the one place that a request names.
func (b *bridge) locate(ctx context.Context, r request) (any, error) {
	places, err := b.find(ctx, r)
	if err != nil {
		return nil, err
	}
	if len(places) > 1 {
		var list []string
		for _, p := range places[:min(len(places), 8)] {
			list = append(list, fmt.Sprintf("%s on canvas %s at %.0f,%.0f", safetext.Quote(p.name, 80), p.canvas, p.Box.X, p.Box.Y))
		}
		return nil, fault.Input("strict mode violation: it matches %d places: %s", len(places), strings.Join(list, "; "))
	}
	found := places[0]
	canvas, err := b.session.Page().Find(ctx, found.canvas, "")
	if err != nil {
		return nil, err
	}
	geometry, err := canvas.Geometry(ctx)
	// The geometry of the place is the canvas's, moved to the place's corner.
	corner := page.Projection{1, 0, found.Box.X, 0, 1, found.Box.Y, 0, 0, 1}
	found.Box = page.Geometry{Width: found.Box.Width, Height: found.Box.Height, ToViewport: corner.Then(geometry.ToViewport)}.Box()
	return found, err
}

func (b *bridge) text(ctx context.Context, r request) (any, error) {
	scope, err := b.scope(ctx, r)
	if err != nil {
		return nil, err
	}
	lines, unread, err := b.lines(ctx, scope)
	all := place{Text: strings.Join(lines, "\n"), Visible: true}
	if len(unread) > 0 {
		all.Unread = "cannot tell what is on " + strings.Join(unread, " or ")
	}
	return all, err
}

func (b *bridge) charts(ctx context.Context, r request) (any, error) {
	charts, err := b.session.Charts(ctx)
	if err == nil {
		charts, err = within(ctx, b, r, charts, func(c chart.Chart) string { return c.Ref })
	}
	if err == nil && len(charts) == 0 {
		err = fmt.Errorf("%w in %s", underpaint.ErrNoChart, safetext.Quote(r.Selector, 100))
	}
	return charts, err
}

func (b *bridge) scene(ctx context.Context, r request) (any, error) {
	scenes, err := b.session.Scenes(ctx)
	if err == nil {
		scenes, err = within(ctx, b, r, scenes, func(s gl.Scene) string { return s.Ref })
	}
	if err == nil && !slices.ContainsFunc(scenes, func(s gl.Scene) bool { return len(s.Objects) > 0 }) {
		err = errors.New("no canvas shows an object: " + cmp.Or(gl.Text(scenes, 200), "there is no canvas"))
	}
	return scenes, err
}

func (b *bridge) observe(ctx context.Context, r request) (any, error) {
	options := underpaint.ObserveOptions{Whole: true, Tokens: 4000}
	scope, err := b.scope(ctx, r)
	if err != nil {
		return nil, err
	} else if scope != nil {
		options.Ref = scope.Ref
	}
	return b.session.Observe(ctx, options)
}
