package underpaint

import (
	"context"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// ErrNoChart means that no canvas of the page shows a chart that can be read.
var ErrNoChart = request.ErrNoChart

// ChartOptions says how to read charts. The zero value sends no input.
type ChartOptions struct{}

// Charts returns the charts of ReadCharts, with its default options.
func (s *Session) Charts(ctx context.Context) ([]chart.Chart, error) {
	reading, err := s.ReadCharts(ctx, ChartOptions{})
	return reading.Charts, err
}

// ReadCharts waits for drawing to settle, and returns the data of every chart on the page with what is left unread.
// If there is no chart, the error matches ErrNoChart and says why.
func (s *Session) ReadCharts(ctx context.Context, _ ChartOptions) (chart.Reading, error) {
	lists, err := s.DisplayLists(ctx)
	if err != nil {
		return chart.Reading{}, err
	}
	reading := chart.ReadPage(lists)
	if len(reading.Charts) == 0 {
		return reading, fmt.Errorf("%w: %s", ErrNoChart, whyNoChart(lists))
	}
	return reading, nil
}

func whyNoChart(lists []tap.List) string {
	switch {
	case len(lists) == 0:
		return "the page has no canvas"
	case slices.ContainsFunc(lists, func(list tap.List) bool { return list.Partial }):
		return "the page drew before Underpaint attached, so its canvases are only partly on record; a reload completes them"
	case slices.ContainsFunc(lists, func(list tap.List) bool { return list.Truncated }):
		return "a canvas was truncated, and what is on record of it is not a chart"
	case !slices.ContainsFunc(lists, func(list tap.List) bool { return !list.NoStream }):
		return "the page's canvases hold only pixels (WebGL or raw data), with no drawing calls to measure"
	}
	return "nothing on the page's canvases reads as a chart"
}
