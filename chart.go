package underpaint

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/internal/session/chartread"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// ErrNoChart means that no canvas of the page shows a chart that can be read.
var ErrNoChart = request.ErrNoChart

// Charts returns the charts of ReadCharts, with its default options. None is complete on a page that is still loading.
func (s *Session) Charts(ctx context.Context) ([]chart.Chart, error) {
	reading, err := s.ReadCharts(ctx, ChartOptions{})
	for _, unread := range reading.Unread {
		for i := 0; unread.Ref == "" && i < len(reading.Charts); i++ {
			c := &reading.Charts[i]
			c.Complete, c.Notes = false, append(c.Notes, unread.Reason)
		}
	}
	return reading.Charts, err
}

// ReadCharts waits for data to load and drawing to settle, and returns every chart on the page with what is left unread.
// It scrolls to charts that draw only once they are seen, and back.
// If there is no chart, the error matches ErrNoChart and says why.
func (s *Session) ReadCharts(ctx context.Context, options ChartOptions) (chart.Reading, error) {
	reading, lists, err := chartread.Read(ctx, s.page, s.canvases, s.executor, options)
	if err != nil {
		return chart.Reading{}, err
	}
	if len(reading.Charts) == 0 {
		return reading, fmt.Errorf("%w: %s", ErrNoChart, cmp.Or(pageReason(reading), whyNoChart(lists)))
	}
	return reading, nil
}

// pageReason returns what is unread of the page as a whole, such as that it is still loading, or the kind of chart that was refused.
func pageReason(reading chart.Reading) string {
	if at := slices.IndexFunc(reading.Unread, func(u chart.Unread) bool { return u.Ref == "" }); at >= 0 {
		return reading.Unread[at].Reason
	}
	return reading.Refusal()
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
