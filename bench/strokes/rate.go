package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

func (p pad) rate(ctx context.Context) error {
	const count, rounds = 1000, 5
	strokes := remote.Strokes(count, 1)
	var guarded, ceiling []float64
	fewest := 8 * count
	for range rounds {
		for _, way := range []struct {
			rates *[]float64
			send  func() error
		}{
			{&guarded, func() error { _, err := p.Act(ctx, strokes...); return err }},
			{&ceiling, func() error { return p.unguarded(ctx, strokes) }},
		} {
			if err := p.fresh(ctx, "pad(c)"); err != nil {
				return err
			}
			// The whole call is timed: finding the canvas, the first screenshot and measuring the pace too.
			start := time.Now()
			if err := way.send(); err != nil {
				return err
			}
			*way.rates = append(*way.rates, count/time.Since(start).Seconds())
			var points int
			if err := p.Eval(ctx, &points, "strokes.flat().length"); err != nil {
				return err
			}
			fewest = min(fewest, points)
		}
	}
	loop, err := playwrightRate(ctx, p.url, strokes[:min(max(*baseline, 1), count)])
	if err != nil {
		return err
	}
	table := report.New(os.Stdout, "1,000 eight-point strokes")
	against := fmt.Sprintf("Playwright loop %.1f/s", loop)
	times := func(rates []float64) string {
		return fmt.Sprintf("%.0f/s, %.0fx", report.Median(rates), report.Median(rates)/loop)
	}
	table.Check("Guarded and verified", times(guarded), against, "60x", report.Median(guarded) >= 60*loop)
	table.Info("Ceiling: unguarded, unverified", times(ceiling), against)
	table.Check("Points delivered, worst round", fmt.Sprint(fewest), "", fmt.Sprint(8*count), fewest == 8*count)
	return nil
}

func playwrightRate(ctx context.Context, url string, strokes []executor.Action) (float64, error) {
	var result struct {
		Seconds float64 `json:"seconds"`
		Points  int     `json:"points"`
	}
	err := harness.Node(ctx, "strokes/playwright.mjs", map[string]any{"url": url, "paths": harness.Paths(strokes)}, &result)
	if err != nil || result.Points != 8*len(strokes) {
		return 0, errors.Join(err, fmt.Errorf("the Playwright loop drew %d of %d points", result.Points, 8*len(strokes)))
	}
	return float64(len(strokes)) / result.Seconds, nil
}
