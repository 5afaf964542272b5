package observe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// drawingBound is the longest wait for canvases to stop changing.
const drawingBound = 3 * time.Second

// A sight is what one canvas showed at one look.
type sight interface {
	// describe says all of it, within a budget in tokens.
	describe(tokens int) string
	// since says what differs from an earlier sight, which may be nil, or returns "".
	since(earlier sight, tokens int) string
}

// senses reads each canvas in the way that suits it: as a scene, a chart, text or changed regions.
type senses struct {
	page   *page.Page
	reader *tap.Reader
	// restless is set while the drawing never stops, so that each look does not wait in vain.
	restless bool
	// scenes are those of the last look, and top the document that had them.
	scenes []gl.Scene
	top    *page.Frame
}

func newSenses(p *page.Page) *senses { return &senses{page: p, reader: tap.NewReader(p)} }

// reading is what the senses made of a page's canvases, by ref.
type reading struct {
	sights map[string]sight
	sizes  map[string]string
	// absorbed are the canvases that another's sight covers: the other layers of a stack, and a chart's axes.
	absorbed map[string]bool
}

// read gives each canvas of a snapshot its sight.
func (s *senses) read(ctx context.Context, shot *snapshot) error {
	if !slices.ContainsFunc(shot.entries, (*entry).isCanvas) {
		return nil
	}
	found, err := s.look(ctx, shot.top)
	if fatal := errors.Join(context.Cause(ctx), s.page.Err()); fatal != nil || errors.Is(err, page.ErrUnresponsive) {
		return errors.Join(fatal, err)
	}
	if len(shot.entries) > 1 {
		shot.entries = slices.DeleteFunc(shot.entries, func(e *entry) bool { return found.absorbed[e.Ref] })
	}
	for _, e := range shot.entries {
		switch {
		case !e.isCanvas():
		case found.sights[e.Ref] != nil:
			e.sight, e.States = found.sights[e.Ref], []string{found.sizes[e.Ref]}
		case found.absorbed[e.Ref]:
			e.States = []string{"(read as part of another canvas)"}
		case err != nil:
			e.States = []string{"unreadable(" + safetext.Quote(err.Error(), 120) + ")"}
		default:
			e.States = []string{"unreadable"}
		}
	}
	return nil
}

func (s *senses) look(ctx context.Context, top *page.Frame) (reading, error) {
	found := reading{map[string]sight{}, map[string]string{}, map[string]bool{}}
	if top != s.top {
		s.top, s.scenes, s.restless = top, nil, false
	}
	bound := drawingBound
	if s.restless {
		bound = restlessBound
	}
	moving, err := s.readScenes(ctx, bound)
	if err != nil {
		return found, err
	}
	canvases, err := s.reader.Look(ctx, tap.Options{Labels: true, Settle: bound})
	if err != nil {
		return found, err
	}
	s.restless = moving || slices.ContainsFunc(canvases, func(c tap.Canvas) bool { return c.Unsettled })
	lists := make([]tap.List, len(canvases))
	for i, canvas := range canvases {
		lists[i] = canvas.List
	}
	charts := chart.Read(lists)
	for _, canvas := range canvases {
		found.add(canvas, charts, s.scenes)
	}
	return found, nil
}

// readScenes reads the 3D scenes. After a change it waits for them to come to rest, as a camera with inertia
// does, and reports whether they were still moving at the bound.
func (s *senses) readScenes(ctx context.Context, bound time.Duration) (moving bool, err error) {
	deadline := time.Now().Add(bound)
	for first := s.scenes == nil; ; first = false {
		scenes, err := gl.Read(ctx, s.page)
		if err != nil {
			return false, err
		}
		moving = len(scenes) > 0 && gl.Changes(s.scenes, scenes, 1) != ""
		if s.scenes = scenes; !moving || time.Now().After(deadline) {
			return moving, nil
		}
		if first {
			if err := gl.Settle(ctx, s.page); err != nil {
				return false, err
			}
		}
		if err := s.top.Call(ctx, page.Isolated, "settle.quiet", nil, calm.Milliseconds(), restlessBound.Milliseconds()); err != nil {
			return false, err
		}
	}
}

func (r reading) add(canvas tap.Canvas, charts []chart.Chart, scenes []gl.Scene) {
	owns := func(ref string) bool { return ref == canvas.Ref || slices.Contains(canvas.List.Layers, ref) }
	flat := newDrawing(canvas, slices.DeleteFunc(slices.Clone(charts), func(c chart.Chart) bool { return !owns(c.Ref) }))
	r.sights[canvas.Ref], r.sizes[canvas.Ref] = flat, fmt.Sprintf("%.0fx%.0f", canvas.Width, canvas.Height)
	own := slices.DeleteFunc(slices.Clone(scenes), func(s gl.Scene) bool { return !owns(s.Ref) || s.Status == gl.UnknownEngine })
	if len(own) > 0 {
		r.sights[canvas.Ref] = &world{own, flat}
	}
	covered := slices.Clone(canvas.List.Layers)
	for _, c := range flat.charts {
		covered = append(covered, c.Refs...)
	}
	for _, ref := range covered {
		isChart := slices.ContainsFunc(charts, func(c chart.Chart) bool { return c.Ref == ref })
		r.absorbed[ref] = r.absorbed[ref] || (ref != canvas.Ref && (owns(ref) || !isChart))
	}
}
