package observe

import (
	"context"
	"slices"
	"time"

	"github.com/underpaint/underpaint/internal/session/chartread"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

const (
	// leastMoves is how many comparisons in a row must show things that only change places.
	leastMoves = 3
	// mostGrowth is the factor by which what is drawn may grow or shrink meanwhile.
	mostGrowth = 1.2
)

// An opening ends the first wait for a document's canvases early, where more waiting would add nothing to the reply:
// the page has loaded, shows no chart, and has the same words and objects, some of which move about or tell the time.
type opening struct {
	*canvasReader
	moves int
	// extent and clocks are those of the drawings before those moves, and ticked has the texts that have changed since.
	extent extent
	clocks clocks
	ticked []fact
	// mustWait is set once there is a chart, or things have changed size, as in an entry animation, whose end may be slow.
	mustWait bool
}

// isOver takes the outcome of each comparison. A nil opening, as after the first look, is never over.
func (o *opening) isOver(ctx context.Context, changed []fact) bool {
	if o == nil || !o.keepsMoving(changed, time.Now()) {
		return false
	}
	o.mustWait = len(chart.Read(o.lists)) > 0
	return !o.mustWait && !chartread.IsLoading(ctx, o.page, o.lists)
}

// keepsMoving reports whether, for long enough, things have only changed places, and texts have only kept time.
func (o *opening) keepsMoving(changed []fact, at time.Time) bool {
	extent, clocks := extentOf(o.lists), clocksOf(o.lists, at)
	isMove := func(key fact) bool { return key.isPlace() || clocks.has(key) }
	isNews := func(key fact) bool { return !isMove(key) && key.aspect != "drawn" }
	if slices.ContainsFunc(changed, isMove) && !slices.ContainsFunc(changed, isNews) && isNear(extent.count, o.extent.count) {
		o.moves, o.mustWait = o.moves+1, o.mustWait || !isNear(extent.area, o.extent.area)
		o.ticked = append(o.ticked, slices.DeleteFunc(slices.Clone(changed), func(key fact) bool { return !clocks.has(key) })...)
		if o.moves < leastMoves {
			return false
		}
		if clocks.keptTime(o.ticked, o.clocks) {
			return !o.mustWait
		}
	}
	o.moves, o.extent, o.clocks, o.ticked = 0, extent, clocks, nil
	return false
}

// extent is how much is drawn.
type extent struct{ count, area float64 }

func extentOf(lists []tap.List) (e extent) {
	for _, list := range lists {
		if !list.Unsettled {
			continue
		}
		e.count += float64(len(list.Shapes) + len(list.Images))
		// A background would hide the growth of all else.
		grow := func(box tap.Box) {
			if area := box.Width * box.Height; area < list.Width*list.Height/2 {
				e.area += area
			}
		}
		for _, shape := range list.Shapes {
			grow(shape.Box)
		}
		for _, image := range list.Images {
			grow(image.Box)
		}
	}
	return e
}

func isNear(a, b float64) bool { return max(a, b) <= mostGrowth*min(a, b) }
