// Soak checks that memory, goroutines and processes stay flat over many sessions and over many strokes.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// drift is how far a heap may move and still count as flat.
const drift = 3e6

var (
	cycles  = flag.Int("cycles", 200, "open, paint and close cycles")
	strokes = flag.Int("strokes", 100_000, "strokes in one session")
	frames  = flag.Int("frames", 36_000, "frames of the animation: ten minutes' worth")
	painted = flag.Int("painted", 30_000, "strokes for the renderer's memory")
	parts   = flag.String("parts", "sessions,strokes,animation,painting", "the parts to run")
)

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	// Every browser of this run has this folder on its command line, which is how they are counted.
	temp, err := os.MkdirTemp("", "soak")
	if err != nil {
		return err
	}
	return errors.Join(os.Setenv("TMPDIR", temp), harness.Parts{"sessions": sessions, "strokes": longSession, "animation": animation, "painting": painting}.Run(ctx, *parts), os.RemoveAll(temp))
}

type sample struct {
	heap                  int64
	goroutines, processes int
}

func measure() sample {
	runtime.GC()
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	processes, _ := remote.Processes(os.TempDir())
	return sample{int64(memory.HeapAlloc), runtime.NumGoroutine(), processes}
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }

func compare(title string, early, late sample) *report.Table {
	table := report.New(os.Stdout, title+": at the end, against a tenth of the way in")
	table.Check("Go heap", megabytes(late.heap), megabytes(early.heap), "flat", late.heap < early.heap+drift)
	table.Check("Goroutines", fmt.Sprint(late.goroutines), fmt.Sprint(early.goroutines), "flat", late.goroutines <= early.goroutines)
	table.Check("Browser processes", fmt.Sprint(late.processes), fmt.Sprint(early.processes), "flat", late.processes <= early.processes)
	return table
}

func sessions(ctx context.Context) error {
	plan, err := artist.Compose(ctx, artist.Picture(picture.Lighthouse()), artist.Options{Strokes: 10, Width: 192, Height: 128})
	if err != nil {
		return err
	}
	var early sample
	for cycle := range *cycles {
		result, err := harness.PaintOnBoard(ctx, "", easel.Job{Plan: plan})
		if err == nil && result.Failed > 0 {
			err = fmt.Errorf("%d strokes failed", result.Failed)
		}
		if err != nil {
			return fmt.Errorf("cycle %d: %w", cycle+1, err)
		}
		if cycle == *cycles/10 {
			early = measure()
		}
	}
	table := compare(fmt.Sprintf("%d open, paint and close cycles", *cycles), early, measure())
	left, err := os.ReadDir(os.TempDir())
	table.Check("Temporary files left", fmt.Sprint(len(left)), "", "0", len(left) == 0)
	return err
}

func longSession(ctx context.Context) error {
	const perRound = 1000
	job := easel.Job{Subject: artist.Picture(picture.Lighthouse()), Planning: artist.Options{Width: 800, Height: 600}}
	return harness.OnBoard(ctx, "", job, func(session *underpaint.Session, _ easel.Job) error {
		var early sample
		var earlyPage int64
		for round := range *strokes / perRound {
			if err := drawRound(ctx, session, perRound, round); err != nil {
				return err
			}
			if round == *strokes/perRound/10 {
				early = measure()
				earlyPage, _ = harness.LiveHeap(ctx, session.Page()) // a dead page fails the next round
			}
		}
		latePage, err := harness.LiveHeap(ctx, session.Page())
		compare(fmt.Sprintf("%d strokes in one session", *strokes), early, measure()).
			Info("Page heap and buffers, the tap's capped record included", megabytes(latePage), megabytes(earlyPage))
		return err
	})
}

func drawRound(ctx context.Context, session *underpaint.Session, count, round int) error {
	color := fmt.Sprintf("#%06x", (round+1)*0x9e3779%0x1000000)
	actions := []executor.Action{{Act: "fill", Selector: "#color", Text: &color}}
	for _, stroke := range remote.Strokes(count, uint64(round)) {
		stroke.Selector, stroke.Color = "#board", color
		actions = append(actions, stroke)
	}
	_, err := session.Act(ctx, actions...)
	return err
}
