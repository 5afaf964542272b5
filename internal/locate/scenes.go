// Package locate finds what is on any canvas by its name: an engine's object, a chart's mark, or a shape, image or text of a display list.
package locate

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/drawing"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// Scenes returns the scenes of the engines, and after them one for each other canvas.
func Scenes(ctx context.Context, p *page.Page) ([]gl.Scene, error) {
	scenes, err := gl.Read(ctx, p)
	if err != nil {
		return nil, err
	}
	known := func(s gl.Scene) bool { return s.Status != gl.UnknownEngine }
	options := tap.Options{}
	if slices.ContainsFunc(scenes, known) {
		// The engines' objects have their places already, and those may be moving.
		options.Settle = -1
	}
	surfaces, _, err := read(ctx, p, options)
	for _, s := range surfaces {
		at := slices.IndexFunc(scenes, func(scene gl.Scene) bool { return scene.Ref == s.list.Ref || slices.Contains(s.list.Layers, scene.Ref) })
		if at >= 0 && (known(scenes[at]) || s.list.NoStream && len(s.Objects) == 0) {
			if scenes[at].Status != gl.Ready && s.list.Partial {
				scenes[at].Unread = drawing.Unread(s.list, false)
			}
			continue
		}
		if at >= 0 {
			scenes = slices.Delete(scenes, at, at+1)
		}
		scenes = append(scenes, s.scene(slices.DeleteFunc(slices.Clone(s.Objects), drawing.IsScenery)))
	}
	return scenes, err
}

// A surface is a canvas, or a stack of them, at one reading.
type surface struct {
	drawing.Drawing
	list   tap.List
	canvas *page.Element
	clock  clock
}

// clock holds two of the page's times, in milliseconds: that of the reading, and that of the last press that it checked.
type clock struct{ Now, Pressed float64 }

// read returns a surface for each canvas, and all the lists, which include any SVG drawings.
func read(ctx context.Context, p *page.Page, options tap.Options) (surfaces []*surface, lists []tap.List, err error) {
	lists, err = tap.NewReader(p).Read(ctx, options)
	for _, list := range lists {
		if list.Context == "svg" {
			continue
		}
		s := &surface{Drawing: drawing.Read(list), list: list}
		switch err := s.track(ctx, p); {
		case err == nil:
			surfaces = append(surfaces, s)
		case !errors.Is(err, page.ErrDetached) && !errors.Is(err, page.ErrNavigated):
			return nil, nil, err
		}
	}
	return surfaces, lists, err
}

// Track gives the objects of some canvases the names that they had at earlier readings.
func Track(ctx context.Context, p *page.Page, canvases ...tap.Canvas) {
	for _, c := range canvases {
		if len(c.Objects) > 0 {
			// A canvas that has gone meanwhile keeps the names of a first look.
			_ = (&surface{Drawing: drawing.Drawing{Objects: c.Objects, Links: c.Links}, list: c.List}).track(ctx, p)
		}
	}
}

// track has the page keep the traces, so that names last as long as the canvas does, across connections too.
func (s *surface) track(ctx context.Context, p *page.Page) error {
	var kept struct {
		clock
		Traces string
		// Top is the id of the canvas that takes the input of a stack.
		Top int
	}
	canvas, err := p.Find(ctx, s.list.Ref, "")
	if err == nil {
		err = canvas.Frame.Call(ctx, page.Main, "tapTarget.recall", &kept, canvas.ID)
	}
	if err != nil {
		return err
	}
	s.canvas, s.clock = canvas.Frame.Element(cmp.Or(kept.Top, canvas.ID)), kept.clock
	var earlier []drawing.Trace
	if json.Unmarshal([]byte(kept.Traces), &earlier) != nil {
		earlier = nil
	}
	traces, err := json.Marshal(drawing.Track(s.Drawing, earlier))
	if err == nil && string(traces) != kept.Traces {
		err = canvas.Frame.Call(ctx, page.Main, "tapTarget.remember", nil, canvas.ID, string(traces))
	}
	return err
}

// scene lists some of a surface's objects, and its links.
func (s *surface) scene(objects []drawing.Object) gl.Scene {
	scene := gl.Scene{Ref: s.list.Ref, Engine: "canvas", Status: gl.Ready, Width: s.list.Width, Height: s.list.Height, Objects: []gl.Object{}}
	if strings.HasPrefix(s.list.Context, "webgl") {
		scene.Engine = "webgl"
	}
	scene.Unread, scene.Note = drawing.Unread(s.list, false), s.LinkNote()
	for _, o := range objects {
		scene.Objects = append(scene.Objects, sceneObject(o))
	}
	for _, link := range s.Links {
		scene.Links = append(scene.Links, gl.Link{From: link.From, To: link.To, Directed: link.Directed, Label: link.Label, Unsure: link.Unsure})
	}
	return scene
}

func sceneObject(o drawing.Object) gl.Object {
	object := gl.Object{
		Name: o.Name, Path: o.Path, Type: o.Kind, Text: o.Text, State: o.State, X: o.Point.X, Y: o.Point.Y, Box: page.Rect(o.Box),
		Visibility: gl.Visible, HiddenBy: o.CoveredBy, Through: o.Through,
	}
	if o.Color.A > 0 {
		object.Color = o.Color.String()[:len("#rrggbb")]
	}
	switch {
	case o.Hidden:
		object.Visibility, object.X, object.Y = gl.Hidden, 0, 0
	case o.CoveredBy != "":
		object.Visibility = gl.PartlyHidden
	}
	return object
}
