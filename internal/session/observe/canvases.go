package observe

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// canvasReader reads each canvas in the way that suits it: as a scene, a chart, text or changed regions.
type canvasReader struct {
	page   *page.Page
	reader *tap.Reader
	// scenes and lists are those of the last reading, and top the document that had them.
	scenes []gl.Scene
	lists  []tap.List
	top    *page.Frame
	// isBuilt is set once the scenes have had their time to load, and scenesMove if the last look found them in motion.
	isBuilt, scenesMove  bool
	inScenes, inDrawings motion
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
		c.moving = c.canvas.Unsettled || r.hasMovingScene(c.canvas.List)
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

// look reads the canvases once they have come to rest. The pixels of a moving scene are not compared, as its objects say more.
func (r *canvasReader) look(ctx context.Context, top *page.Frame) ([]tap.Canvas, error) {
	if err := r.settle(ctx, top); err != nil {
		return nil, err
	}
	return r.reader.Compare(ctx, r.lists, func(list tap.List) bool { return !r.hasMovingScene(list) })
}

func (r *canvasReader) hasMovingScene(list tap.List) bool {
	for key, past := range r.inScenes.history {
		if past&1 != 0 && (key.canvas == list.Ref || slices.Contains(list.Layers, key.canvas)) {
			return true
		}
	}
	return false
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
