package chartread

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// mostStops bounds the scrolling of a page that grows as it is scrolled.
const mostStops = 40

// A stop is the outcome of one scroll, as js/scrolling.js reports it.
type stop struct {
	Reacted bool `json:"reacted"`
	Inner   bool `json:"inner"`
}

// readLazy scrolls to each thing that may draw once it is seen, and reads the page wherever that had an effect.
func (j *job) readLazy(ctx context.Context) error {
	if err := j.saveScroll(ctx); err != nil {
		return err
	}
	var removed []tap.List
	defer func() {
		if len(removed) > 0 {
			j.lists = append(removed, j.lists...)
			j.reading = chart.ReadPage(j.lists)
		}
	}()
	for stops, inner := 0, false; ; stops++ {
		if stops == mostStops || time.Now().After(j.deadline) {
			j.unfinished = cmp.Or(j.unfinished, "the end of the page was not reached, and it may draw more there")
			return nil
		}
		at, err := j.scrollOn(ctx)
		if at == nil {
			return err
		}
		if inner = inner || at.Inner; !at.Reacted {
			continue
		}
		earlier, charts := j.lists, j.reading.Charts
		if err := j.readLoaded(ctx); err != nil {
			return err
		}
		removed = append(removed, removedFrom(earlier, charts, j.lists, inner)...)
	}
}

func (j *job) scrollOn(ctx context.Context) (*stop, error) {
	for _, frame := range j.page.Frames() {
		if at, err := call[*stop](ctx, frame, "scrolling.next"); at != nil || err != nil && frame.IsTop() {
			return at, err
		}
	}
	return nil, context.Cause(ctx)
}

// removedFrom returns the lists of the charts that a page took away as they left the view.
// One in whose place another has come was replaced, unless an inner container moved that other there.
func removedFrom(earlier []tap.List, charts []chart.Chart, now []tap.List, inner bool) []tap.List {
	return slices.DeleteFunc(slices.Clone(earlier), func(list tap.List) bool {
		charted := slices.ContainsFunc(charts, func(c chart.Chart) bool { return c.Ref == list.Ref || slices.Contains(c.Refs, list.Ref) })
		return !charted || slices.ContainsFunc(now, func(other tap.List) bool {
			replaces := !inner && other.Frame == list.Frame && other.Box.Intersect(list.Box).Area() > list.Box.Area()/2
			return !isBlank(other) && (other.Ref == list.Ref || replaces)
		})
	})
}

func (j *job) saveScroll(ctx context.Context) (err error) {
	if !j.scrolled {
		j.scrolled = true
		_, err = eachFrame[any](ctx, j.page, "scrolling.save")
	}
	return err
}

func (j *job) restoreScroll(ctx context.Context) {
	if j.scrolled {
		ctx, cancel := context.WithTimeoutCause(context.WithoutCancel(ctx), childTimeout, page.ErrUnresponsive)
		defer cancel()
		_, _ = eachFrame[any](ctx, j.page, "scrolling.restore") // a page that has gone has no position
	}
}
