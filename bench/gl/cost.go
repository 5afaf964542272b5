package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// timed returns the time of the first call, and the median of the next ones.
func timed(work func() error) (first, median time.Duration, err error) {
	samples := make([]time.Duration, *rounds+1)
	for i := range samples {
		start := time.Now()
		if err := work(); err != nil {
			return 0, 0, err
		}
		samples[i] = time.Since(start)
	}
	return samples[0], report.Median(samples[1:]), nil
}

func (b bench) cost(ctx context.Context) error {
	table := report.New(os.Stdout, "The cost of reading a 1280x720 scene")
	if err := b.open(ctx, "engine=three&size=1280x720"); err != nil {
		return err
	}
	if err := b.Eval(ctx, nil, "app.run((kit) => kit.trio(kit))"); err != nil {
		return err
	}
	scenes, err := b.Scenes(ctx)
	if err != nil {
		return err
	}
	tokens := safetext.Tokens(gl.Text(scenes, 0))
	table.Check("Three objects", fmt.Sprintf("%d tokens", tokens), "", "at most 50", tokens <= 50)
	if err := b.large(ctx, table, "10,000 objects", "crowd(kit, 10000)", "box0"); err != nil {
		return err
	}
	return b.large(ctx, table, "A million triangles", "dense(kit, 1e6)", "knot3")
}

// large compares listing and aiming with two screenshots: one that has to wait for a new frame, as on
// any animated page, and one of a scene that is already drawn, which only copies and encodes pixels.
func (b bench) large(ctx context.Context, table *report.Table, title, build, name string) error {
	tab := b.Page()
	if err := b.Eval(ctx, nil, "app.run((kit) => kit.%s)", build); err != nil {
		return err
	}
	screenshot := func() error { _, err := tab.Screenshot(ctx); return err }
	_, fresh, freshErr := timed(func() error { return errors.Join(b.Eval(ctx, nil, "app.draw()"), screenshot()) })
	_, still, stillErr := timed(screenshot)
	if err := errors.Join(freshErr, stillErr); err != nil {
		return err
	}
	for _, step := range []struct {
		name string
		work func() error
	}{
		{"list", func() error { _, err := gl.Read(ctx, tab); return err }},
		{"find and aim at one", func() error {
			target, err := gl.Find(ctx, tab, name, nil)
			if err == nil {
				_, err = target.Aim(ctx)
			}
			return err
		}},
	} {
		first, median, err := timed(step.work)
		if err != nil {
			return err
		}
		check := func(baseline string, limit time.Duration) {
			measured := fmt.Sprintf("%s, %.2fx (first call %s)", report.Duration(median), float64(median)/float64(limit), report.Duration(first))
			table.Check(title+": "+step.name, measured, baseline+": "+report.Duration(limit), "under 1x", median < limit)
		}
		check("screenshot of a new frame", fresh)
		check("screenshot at rest", still)
	}
	return nil
}

// frames compares the frame rate of a busy page that has the scripts, and is never read, with one that has none.
func (b bench) frames(ctx context.Context) error {
	var tabs [2]*page.Page
	for i, scripts := range [][]page.Script{nil, slices.Concat(tap.Scripts(), gl.Scripts())} {
		tab, done, err := b.OpenTab(ctx, "/gl/?engine=three", scripts)
		if err != nil {
			return err
		}
		defer done()
		tabs[i] = tab
		if err := fixture.Eval(ctx, tab, "started.then(() => app.run((kit) => kit.crowd(kit, 1000))).then(() => app.frameRate(60))", nil); err != nil {
			return err
		}
	}
	rates, err := alternate(ctx, tabs, "app.frameRate(20)")
	if err != nil {
		return err
	}
	calls, err := alternate(ctx, tabs, "app.run((kit) => kit.reset()).then(() => app.renderCost(2000))")
	if err != nil {
		return err
	}
	table := report.New(os.Stdout, "A page that nobody reads")
	// A sample spans a whole number of screen refreshes, which is too coarse for a median to show a few per cent.
	plain, tapped := stat.Mean(rates[0], nil), stat.Mean(rates[1], nil)
	gaps := floats.SubTo(make([]float64, len(rates[0])), rates[0], rates[1])
	loss, margin := 100*(1-tapped/plain), 200*stat.StdErr(stat.StdDev(gaps, nil), float64(len(gaps)))/plain
	table.Check("Frame rate, 1,000 objects", fmt.Sprintf("%.1f a second, %.1f%% lost, give or take %.1f", tapped, loss, margin),
		fmt.Sprintf("no scripts: %.1f", plain), "under 3% lost", loss < 3)
	table.Info("A render call on an empty scene", fmt.Sprintf("%.1f µs", report.Median(calls[1])), fmt.Sprintf("no scripts: %.1f µs", report.Median(calls[0])))
	return nil
}

// alternate takes a measure in each tab by turns, so that the samples pair up.
func alternate(ctx context.Context, tabs [2]*page.Page, measure string) (samples [2][]float64, err error) {
	for turn := range 4 * *rounds {
		var sample float64
		which := (turn + 1) / 2 % 2
		if err := fixture.Eval(ctx, tabs[which], measure, &sample); err != nil {
			return samples, err
		}
		samples[which] = append(samples[which], sample)
	}
	return samples, nil
}
