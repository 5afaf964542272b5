package main

import (
	"context"
	"fmt"
	"os"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// statedCap is the memory for one canvas that docs/canvas.md promises.
const statedCap = 64_000_000

// memory compares the live heap of a tapped tab with that of a plain one.
func (b bench) memory(ctx context.Context) error {
	table := report.New(os.Stdout, "Tap: memory")
	for _, c := range []struct {
		name, path string
		frames     int
		truncated  bool
	}{
		{fmt.Sprintf("animation that never clears, %d frames of 200 dots", *frames), "/tap/trail.html", *frames, true},
		{"100,000 points as a line, which Chart.js thins to its pixel columns", "/tap/points.html?points=100000&line&radius=0", 0, false},
		{"100,000 points as markers", "/tap/points.html?points=100000", 0, true},
	} {
		plain, _, err := b.peak(ctx, c.path, min(c.frames, 60), nil)
		if err != nil {
			return err
		}
		tapped, list, err := b.peak(ctx, c.path, c.frames, tap.Scripts())
		if err != nil {
			return err
		}
		target := "at most " + report.Megabytes(statedCap) + " more"
		if c.truncated {
			target += ", and says truncated"
		}
		table.Check(c.name, fmt.Sprintf("%s more, %d shapes, truncated: %v", report.Megabytes(tapped-plain), len(list.Shapes), list.Truncated),
			report.Megabytes(plain)+" with no tap", target, tapped-plain <= statedCap && list.Truncated == c.truncated)
	}
	return nil
}

// peak returns the most live memory that a page held while it drew its frames and after it was read.
func (b bench) peak(ctx context.Context, path string, frames int, scripts []page.Script) (int64, tap.List, error) {
	tab, done, err := b.OpenTab(ctx, path, scripts)
	if err != nil {
		return 0, tap.List{}, err
	}
	defer done()
	most, err := harness.LiveHeap(ctx, tab)
	for drawn := 0; drawn < frames && err == nil; {
		var live int64
		if err = tab.Frames()[0].NextFrames(ctx, 30); err == nil {
			live, err = harness.LiveHeap(ctx, tab)
		}
		if most = max(most, live); err == nil {
			err = fixture.Eval(ctx, tab, "drawn", &drawn)
		}
	}
	if err != nil || scripts == nil {
		return most, tap.List{}, err
	}
	lists, err := tap.NewReader(tab).Read(ctx, tap.Options{Settle: -1})
	if err != nil {
		return 0, tap.List{}, err
	}
	live, err := harness.LiveHeap(ctx, tab)
	return max(most, live), lists[0], err
}
