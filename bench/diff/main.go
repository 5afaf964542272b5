// Diff times pixels.Diff, regions included, against the bare count of npm pixelmatch.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"os"
	"runtime"
	"time"

	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/pixels"
)

const (
	warmUps = 10 // so that V8 has optimised pixelmatch
	target  = 2
)

// A mode is a pair of settings that ask both programs for the same work.
type mode struct {
	name   string
	ours   pixels.Options
	theirs string
}

var modes = []mode{
	{"exact", pixels.Options{}, `{"threshold":0,"includeAA":true}`},
	{"perceptual, anti-aliasing ignored", pixels.Options{Threshold: 10, IgnoreAntialiasing: true}, `{}`},
}

func main() {
	rounds := flag.Int("rounds", 41, "timed runs of each program for each row")
	harness.Main(func(context.Context) error { return run(max(*rounds, 1)) })
}

func run(rounds int) error {
	scratch, err := os.MkdirTemp("", "underpaint-bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	table := report.New(os.Stdout, fmt.Sprintf("Diff of %dx%d with 1%% changed (median of %d)", width, height, rounds))
	before := backdrop()
	for _, s := range scenes {
		for _, m := range modes {
			if err := (comparison{s.name, m, before, s.change(before)}).run(table, scratch, rounds); err != nil {
				return err
			}
		}
	}
	return nil
}

// A comparison is one row of the table.
type comparison struct {
	scene         string
	mode          mode
	before, after *image.NRGBA
}

// run lets the programs take turns, so that a change in the machine's load meets both.
func (c comparison) run(table *report.Table, scratch string, rounds int) error {
	node, err := startBaseline(scratch, c.before, c.after)
	if err != nil {
		return err
	}
	defer node.stop()
	var ours, alone, theirs []time.Duration
	var difference *pixels.Difference
	var counted int
	for range warmUps + rounds {
		var took time.Duration
		if counted, took, err = node.count(c.mode.theirs); err != nil {
			return err
		}
		theirs = append(theirs, took)
		if difference, took, err = c.timeDiff(runtime.NumCPU()); err != nil {
			return err
		}
		ours = append(ours, took)
		if _, took, err = c.timeDiff(1); err != nil {
			return err
		}
		alone = append(alone, took)
	}
	if !c.mode.ours.IgnoreAntialiasing && difference.Changed != toChange {
		return fmt.Errorf("%s: counted %d pixels where %d changed", c.scene, difference.Changed, toChange)
	}
	our, one, their := report.Median(ours[warmUps:]), report.Median(alone[warmUps:]), report.Median(theirs[warmUps:])
	ratio := their.Seconds() / our.Seconds()
	table.Check(c.scene+", "+c.mode.name,
		fmt.Sprintf("%.1fx (%.1fx on one core): %s, %d pixels, regions: %d",
			ratio, their.Seconds()/one.Seconds(), report.Duration(our), difference.Changed, len(difference.Regions)),
		fmt.Sprintf("pixelmatch: %s, %d pixels", report.Duration(their), counted),
		fmt.Sprintf("%dx", target), ratio >= target)
	return nil
}

func (c comparison) timeDiff(cores int) (*pixels.Difference, time.Duration, error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	start := time.Now()
	difference, err := pixels.Diff(c.before, c.after, c.mode.ours)
	return difference, time.Since(start), err
}
