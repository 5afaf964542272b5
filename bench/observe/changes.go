package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

const mostTokens = 35

// changes makes each kind of small change in the first row, which is in view, and in the last.
func (b bench) changes(ctx context.Context) error {
	table := report.New(os.Stdout, "One small change, in tokens (the most of six kinds, in the first and the last row)")
	for _, elements := range []int{50, 200, 500, 1000, 2000} {
		if err := b.open(ctx, fmt.Sprintf("list.html?elements=%d", elements)); err != nil {
			return err
		}
		if _, err := b.Observe(ctx, underpaint.ObserveOptions{}); err != nil {
			return err
		}
		costs, times, missed, err := b.changeRows(ctx)
		if err != nil {
			return err
		}
		whole, err := b.Observe(ctx, underpaint.ObserveOptions{Whole: true, Tokens: -1})
		if err != nil {
			return err
		}
		measured := fmt.Sprintf("%d (median %d, %d of %d missed, %s a look)",
			slices.Max(costs), report.Median(costs), missed, len(costs), report.Duration(report.Median(times)))
		table.Check(fmt.Sprintf("%d elements", elements), measured, fmt.Sprintf("the whole page again: %d", safetext.Tokens(whole.Text)),
			fmt.Sprintf("at most %d", mostTokens), slices.Max(costs) <= mostTokens && missed == 0)
	}
	return nil
}

// changeRows returns the cost and time of each report, and counts those that do not say what changed.
func (b bench) changeRows(ctx context.Context) (costs []int, times []time.Duration, missed int, err error) {
	var kinds []string
	if err := b.Eval(ctx, &kinds, "kinds"); err != nil {
		return nil, nil, 0, err
	}
	for _, row := range []string{"0", "rows - 1"} {
		for _, kind := range kinds {
			var words string
			changeErr := b.Eval(ctx, &words, "change(%q, %s)", kind, row)
			start := time.Now()
			seen, err := b.Observe(ctx, underpaint.ObserveOptions{})
			if err := errors.Join(changeErr, err); err != nil {
				return nil, nil, 0, err
			}
			costs, times = append(costs, safetext.Tokens(seen.Text)), append(times, time.Since(start))
			if !strings.Contains(seen.Text, words) {
				missed++
			}
		}
	}
	return costs, times, missed, nil
}
