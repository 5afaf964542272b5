package observe

import (
	"context"
	"slices"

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
// the page has loaded, shows no chart, and has the same words and objects, some of which move about.
type opening struct {
	*canvasReader
	moves int
	// extent is that of the drawings before those moves.
	extent extent
	// grew is set once things have changed size, as in an entry animation, whose end may be slow.
	grew bool
}

// isOver takes the outcome of each comparison. A nil opening, as after the first look, is never over.
func (o *opening) isOver(ctx context.Context, changed []fact) bool {
	return o != nil && o.keepsMoving(changed) && len(chart.Read(o.lists)) == 0 && !chartread.IsLoading(ctx, o.page, o.lists)
}

// keepsMoving reports whether, for long enough, things have only changed places.
func (o *opening) keepsMoving(changed []fact) bool {
	now := extentOf(o.lists)
	isNews := func(key fact) bool { return !key.isPlace() && key.aspect != "drawn" }
	if !slices.ContainsFunc(changed, fact.isPlace) || slices.ContainsFunc(changed, isNews) || !isNear(now.count, o.extent.count) {
		o.moves, o.extent = 0, now
		return false
	}
	o.moves, o.grew = o.moves+1, o.grew || !isNear(now.area, o.extent.area)
	return o.moves >= leastMoves && !o.grew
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
