package observe

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// svgRole marks an SVG drawing that may be a chart. It stays in a snapshot only if it is one.
const svgRole = "svg"

// readSVG puts the data of each SVG chart in the place of its texts. Any other drawing keeps its texts.
func (r *canvasReader) readSVG(ctx context.Context, shot *snapshot) {
	drawings := slices.DeleteFunc(slices.Clone(shot.entries), func(e *entry) bool { return e.Role != svgRole })
	var readers sync.WaitGroup
	for _, e := range drawings {
		element := e.frame.Element(e.id)
		readers.Go(func() {
			// A drawing that cannot be read is left as text.
			lists, _ := r.reader.Read(ctx, tap.Options{Canvas: element, Labels: true, SVG: true, Settle: busyBound})
			if charts := chart.Read(lists); len(charts) > 0 {
				list := lists[0]
				e.Ref, e.States = list.Ref, []string{fmt.Sprintf("%.0fx%.0f", list.Width, list.Height)}
				e.content = newContent(tap.Canvas{List: list, Width: list.Width, Height: list.Height}, charts, nil)
			}
		})
	}
	readers.Wait()

	charted, listed := map[key]bool{}, map[string]bool{}
	for _, e := range drawings {
		charted[e.key] = e.content != nil
	}
	shot.entries = slices.DeleteFunc(shot.entries, func(e *entry) bool {
		if e.Role != svgRole {
			return charted[key{frame: e.frame, id: e.drawing}]
		}
		layer := listed[e.Ref]
		listed[e.Ref] = true
		return e.content == nil || layer
	})
}
