package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
)

// statedCap is the memory for one canvas that docs/canvas.md promises.
const statedCap = 64_000_000

// rounds is how many parts a run has.
const rounds = 30

// A load keeps a page at work for one round, with Underpaint or without.
type load func(ctx context.Context, b harness.Bench, tab *page.Page, round int, driven bool) error

func animation(ctx context.Context) error {
	return compareRenderers(ctx, fmt.Sprintf("%d frames of an animation on two canvases", *frames), "/tap/busy.html", 2,
		func(ctx context.Context, _ harness.Bench, tab *page.Page, _ int, _ bool) error {
			return fixture.Eval(ctx, tab, fmt.Sprintf("advance(%d)", *frames/rounds), nil)
		})
}

func painting(ctx context.Context) error {
	return compareRenderers(ctx, fmt.Sprintf("%d strokes on one canvas", *painted), "/executor/pad.html", 1,
		func(ctx context.Context, b harness.Bench, tab *page.Page, round int, driven bool) error {
			// The page's own record of its strokes would grow too.
			script := fmt.Sprintf(`%t ? pad(c) : (strokes.length = seen.length = 0)`, round == 0)
			if err := fixture.Eval(ctx, tab, script, nil); err != nil {
				return err
			}
			actions := remote.Strokes(*painted/rounds, uint64(round))
			if !driven {
				return harness.Unguarded(ctx, tab, page.Projection{1, 0, 8, 0, 1, 8, 0, 0, 1}, harness.Paths(actions), true)
			}
			_, err := b.Act(ctx, actions...)
			return err
		})
}

// compareRenderers runs a load in a session, and in a tab that has none of its scripts, each in a new browser.
func compareRenderers(ctx context.Context, title, path string, canvases int64, work load) error {
	var half, peak [2]int64
	for i, driven := range []bool{false, true} {
		if err := harness.With(ctx, underpaint.Options{Timeout: 10 * time.Minute}, func(b harness.Bench) (err error) {
			tab := b.Page()
			if driven {
				err = b.Navigate(ctx, b.Server.URL+path)
			} else {
				tab, _, err = b.OpenTab(ctx, path, nil)
			}
			for round := 0; round < rounds && err == nil; round++ {
				var held int64
				held, err = peakDuring(ctx, tab, func() error { return work(ctx, b, tab, round, driven) })
				if peak[i] = max(peak[i], held); round < rounds/2 {
					half[i] = peak[i]
				}
			}
			return err
		}); err != nil {
			return err
		}
	}
	table := report.New(os.Stdout, "The renderer's memory: "+title)
	table.Info("Peak in the first half", megabytes(half[1]), megabytes(half[0]))
	table.Check("Peak", megabytes(peak[1]), megabytes(peak[0]), "at most "+megabytes(canvases*statedCap)+" more", peak[1]-peak[0] <= canvases*statedCap)
	return nil
}

// peakDuring samples the renderer's memory ten times a second, and once more when the work has ended.
func peakDuring(ctx context.Context, tab *page.Page, work func() error) (peak int64, err error) {
	done := make(chan error, 1)
	go func() { done <- work() }()
	for ended := false; !ended; {
		select {
		case err = <-done:
			ended = true
		case <-time.After(100 * time.Millisecond):
		}
		held, failure := rendererMemory(ctx, tab)
		if peak = max(peak, held); ended {
			err = errors.Join(err, failure)
		}
	}
	return peak, err
}

var anonymous = regexp.MustCompile(`RssAnon:\s*(\d+)`)

// rendererMemory returns the resident memory of the largest renderer, without mapped files. It needs /proc, and forces no collection.
func rendererMemory(ctx context.Context, tab *page.Page) (most int64, err error) {
	var info struct {
		ProcessInfo []struct {
			Type string
			ID   int
		}
	}
	if err := tab.Conn().Call(ctx, "", "SystemInfo.getProcessInfo", nil, &info); err != nil {
		return 0, err
	}
	for _, process := range info.ProcessInfo {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID))
		if match := anonymous.FindSubmatch(status); match != nil && process.Type == "renderer" {
			kilobytes, _ := strconv.ParseInt(string(match[1]), 10, 64)
			most = max(most, kilobytes<<10)
		}
	}
	if most == 0 {
		return 0, errors.New("the renderer's memory cannot be read on this system")
	}
	return most, nil
}
