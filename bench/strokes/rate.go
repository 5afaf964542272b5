package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
)

func (p pad) rate(ctx context.Context, baseline int) error {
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
			if err := p.eval(ctx, "strokes.flat().length", &points); err != nil {
				return err
			}
			fewest = min(fewest, points)
		}
	}
	loop, err := playwrightRate(ctx, p.url, strokes[:min(max(baseline, 1), count)])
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
	root, err := fixture.Root()
	if err != nil {
		return 0, err
	}
	path, err := browser.Find("")
	if err != nil {
		return 0, err
	}
	var paths [][]page.Point
	for _, stroke := range strokes {
		paths = append(paths, stroke.Path)
	}
	job, err := json.Marshal(map[string]any{"browser": path, "url": url, "paths": paths})
	if err != nil {
		return 0, err
	}
	node := exec.CommandContext(ctx, "node", filepath.Join(root, "bench", "strokes", "playwright.mjs"))
	node.Stdin, node.Stderr = bytes.NewReader(job), os.Stderr
	output, err := node.Output()
	if err != nil {
		return 0, fmt.Errorf("the Playwright loop failed: %w", err)
	}
	var result struct {
		Seconds float64 `json:"seconds"`
		Points  int     `json:"points"`
	}
	if err := json.Unmarshal(output, &result); err != nil || result.Points != 8*len(strokes) {
		return 0, fmt.Errorf("the Playwright loop did not draw every point: %s", output)
	}
	return float64(len(strokes)) / result.Seconds, nil
}
