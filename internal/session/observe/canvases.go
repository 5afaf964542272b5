package observe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// drawingBound is the longest wait for canvases to stop changing.
const drawingBound = 3 * time.Second

// canvasReader reads each canvas in the way that suits it: as a scene, a chart, text or changed regions.
type canvasReader struct {
	page   *page.Page
	reader *tap.Reader
	// animating is set while the drawing never stops, so that each look does not wait in vain.
	animating bool
	// scenes are those of the last look, and top the document that had them.
	scenes []gl.Scene
	top    *page.Frame
}

// read gives each canvas of a snapshot its content.
func (r *canvasReader) read(ctx context.Context, shot *snapshot) error {
	if !slices.ContainsFunc(shot.entries, (*entry).isCanvas) {
		return nil
	}
	canvases, err := r.look(ctx, shot.top)
	if fatal := errors.Join(context.Cause(ctx), r.page.Err()); fatal != nil || errors.Is(err, page.ErrUnresponsive) {
		return errors.Join(fatal, err)
	}
	contents, absorbed := contentsOf(canvases, r.scenes)
	for _, c := range contents {
		if len(c.charts) == 0 {
			locate.Track(ctx, r.page, c.canvas)
		}
	}
	if len(shot.entries) > 1 {
		shot.entries = slices.DeleteFunc(shot.entries, func(e *entry) bool { return absorbed[e.Ref] })
	}
	for _, e := range shot.entries {
		switch c := contents[e.Ref]; {
		case !e.isCanvas():
		case c != nil:
			e.content, e.States = c, []string{fmt.Sprintf("%.0fx%.0f", c.canvas.Width, c.canvas.Height)}
		case absorbed[e.Ref]:
			e.States = []string{"(read as part of another canvas)"}
		case err != nil:
			e.States = []string{"unreadable(" + safetext.Quote(err.Error(), 120) + ")"}
		default:
			e.States = []string{"unreadable"}
		}
	}
	return nil
}

func (r *canvasReader) look(ctx context.Context, top *page.Frame) ([]tap.Canvas, error) {
	if top != r.top {
		r.top, r.scenes, r.animating = top, nil, false
	}
	bound := drawingBound
	if r.animating {
		bound = busyBound
	}
	moving, err := r.readScenes(ctx, bound)
	if err != nil {
		return nil, err
	}
	canvases, err := r.reader.Look(ctx, tap.Options{Labels: true, Settle: bound})
	r.animating = moving || slices.ContainsFunc(canvases, func(c tap.Canvas) bool { return c.Unsettled })
	return canvases, err
}

// readScenes reads the 3D scenes. After a change it waits for them to come to rest, as a camera with inertia
// does, and reports whether they were still moving at the bound.
func (r *canvasReader) readScenes(ctx context.Context, bound time.Duration) (moving bool, err error) {
	deadline := time.Now().Add(bound)
	for first := r.scenes == nil; ; first = false {
		scenes, err := gl.Read(ctx, r.page)
		if err != nil {
			return false, err
		}
		moving = len(scenes) > 0 && gl.Changes(r.scenes, scenes, 1) != ""
		if r.scenes = scenes; !moving || time.Now().After(deadline) {
			return moving, nil
		}
		if first {
			if err := gl.Settle(ctx, r.page); err != nil {
				return false, err
			}
		}
		if err := r.top.Call(ctx, page.Isolated, "settle.quiet", nil, quietPeriod.Milliseconds(), busyBound.Milliseconds()); err != nil {
			return false, err
		}
	}
}

// contentsOf gives each canvas its own charts and scenes, by ref. The absorbed canvases are those
// that another's content covers: the other layers of a stack, and a chart's axes.
func contentsOf(canvases []tap.Canvas, scenes []gl.Scene) (contents map[string]*content, absorbed map[string]bool) {
	lists := make([]tap.List, len(canvases))
	for i, canvas := range canvases {
		lists[i] = canvas.List
	}
	charts := chart.Read(lists)
	contents, absorbed = map[string]*content{}, map[string]bool{}
	for _, canvas := range canvases {
		owns := func(ref string) bool { return ref == canvas.Ref || slices.Contains(canvas.List.Layers, ref) }
		own := newContent(canvas,
			slices.DeleteFunc(slices.Clone(charts), func(c chart.Chart) bool { return !owns(c.Ref) }),
			slices.DeleteFunc(slices.Clone(scenes), func(s gl.Scene) bool { return !owns(s.Ref) || s.Status == gl.UnknownEngine }))
		contents[canvas.Ref] = own
		covered := slices.Clone(canvas.List.Layers)
		for _, c := range own.charts {
			covered = append(covered, c.Refs...)
		}
		for _, ref := range covered {
			isChart := slices.ContainsFunc(charts, func(c chart.Chart) bool { return c.Ref == ref })
			absorbed[ref] = absorbed[ref] || (ref != canvas.Ref && (owns(ref) || !isChart))
		}
	}
	return contents, absorbed
}
