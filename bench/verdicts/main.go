// Verdicts measures the judge of strokes on surfaces that keep no ink, and on honest pens that are hard to judge.
package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
)

const surfaces = "/verdicts/page.html?"

var (
	only  = flag.String("only", "", "a regular expression for the surfaces to run")
	count = flag.Int("strokes", 50, "strokes on each surface")
	seed  = flag.Uint64("seed", 1, "the seed of the strokes")
	// libraries are real pens that smooth.
	libraries = []string{"signature-pad", "atrament", "fabric", "konva"}
)

func main() {
	harness.Main(func(ctx context.Context) error {
		return harness.With(ctx, underpaint.Options{}, func(b harness.Bench) error { return run(ctx, b) })
	})
}

func run(ctx context.Context, b harness.Bench) error {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	var kinds struct{ Inkless, Pens []string }
	if err := b.Navigate(ctx, b.Server.URL+surfaces); err != nil {
		return err
	}
	if err := b.Eval(ctx, &kinds, "kinds"); err != nil {
		return err
	}
	table := report.New(os.Stdout, fmt.Sprintf("Verdicts on %d seeded strokes a surface", *count))
	sent, failed := 0, 0
	for _, name := range slices.Concat(kinds.Inkless, kinds.Pens, libraries) {
		if !wanted.MatchString(name) {
			continue
		}
		inkless := slices.Contains(kinds.Inkless, name)
		verdicts, err := draw(ctx, b, name, inkless)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if counts := fmt.Sprint(verdicts)[len("map"):]; inkless {
			table.Check("No ink: "+name, counts, "", "0 verified", verdicts[executor.Verified] == 0)
		} else {
			table.Info("Pen: "+name, counts, "")
			sent, failed = sent+*count, failed+*count-verdicts[executor.Verified]-verdicts[executor.Redundant]
		}
	}
	table.Check("Honest strokes that failed", fmt.Sprintf("%d of %d", failed, sent), "", "under 0.5%", float64(failed) <= 0.005*float64(sent))
	return nil
}

// draw sends the strokes in batches of 25, each on a fresh page. On a surface with no ink, every other batch names the ink that it shows.
func draw(ctx context.Context, b harness.Bench, name string, inkless bool) (map[executor.Verdict]int, error) {
	url, selector := b.Server.URL+surfaces+name, "#c"
	if slices.Contains(libraries, name) {
		url, selector = b.Server.URL+"/apps/"+name+".html", map[bool]string{true: ".upper-canvas", false: "canvas"}[name == "fabric"]
	}
	verdicts, random := map[executor.Verdict]int{}, rand.New(rand.NewPCG(*seed, 0))
	for from := 0; from < *count; from += 25 {
		if err := b.Navigate(ctx, url); err != nil {
			return nil, err
		}
		if err := b.Eval(ctx, nil, `new Promise(function wait(done) { window.ready ? done() : setTimeout(wait, 20, done) })`); err != nil {
			return nil, err
		}
		if name == "fabric" {
			if _, err := b.Act(ctx, executor.Action{Act: "click", Selector: "#mode"}); err != nil {
				return nil, err
			}
		}
		strokes := make([]executor.Action, min(25, *count-from))
		for i := range strokes {
			if strokes[i] = (executor.Action{Act: "stroke", Selector: selector, Path: path(random, i)}); inkless && from%50 > 0 {
				strokes[i].Color, strokes[i].Width = "#203080", 4
			}
		}
		result, err := executor.New(b.Page()).Run(ctx, strokes, executor.Options{KeepGoing: true})
		if err != nil {
			return nil, err
		}
		for i, step := range result.Steps {
			if verdicts[step.Verdict]++; inkless && step.Verdict == executor.Verified || !inkless && (!step.OK() || step.Note != "") {
				fmt.Fprintf(os.Stderr, "misjudged: %s, stroke %d %v: %s %s %s\n", name, from+i, strokes[i].Path, step.Verdict, step.Error, step.Note)
			}
		}
	}
	return verdicts, nil
}

// path returns in turn a line, a level line, a few corners, a dense curve and a short tick, somewhere in 560 by 360 pixels.
func path(random *rand.Rand, index int) []page.Point {
	shape := []struct {
		points     int
		step, turn float64
	}{{2, 110, 0}, {2, 80, 0}, {4, 60, 4}, {12, 9, 0.9}, {3, 16, 1}}[index%5]
	for {
		at, heading := page.Point{X: 20 + float64(random.IntN(540)), Y: 20 + float64(random.IntN(340))}, random.Float64()*2*math.Pi
		if index%5 == 1 {
			heading = 0
		}
		points := []page.Point{at}
		for len(points) < shape.points {
			at = page.Point{X: math.Round(at.X + shape.step*math.Cos(heading)), Y: math.Round(at.Y + shape.step*math.Sin(heading))}
			points, heading = append(points, at), heading+(random.Float64()-0.5)*shape.turn
		}
		if box := page.Bounds(points...); box.X >= 20 && box.Y >= 20 && box.X+box.Width <= 560 && box.Y+box.Height <= 360 {
			return points
		}
	}
}
