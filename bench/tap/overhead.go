package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// overhead compares redraws in a tapped tab with those in a plain one, taking turns.
func (b bench) overhead(ctx context.Context) error {
	table := report.New(os.Stdout, "Tap: time added to a 5,000-point Chart.js redraw")
	for _, kind := range [][2]string{{"scatter", ""}, {"line with markers", "?line"}, {"bare line", "?line&radius=0"}} {
		if err := b.compare(ctx, table, kind[0], "/tap/points.html"+kind[1]); err != nil {
			return err
		}
	}
	return nil
}

// pairs is how many fresh pairs of tabs share the rounds. Each process compiles the library a little differently.
const pairs = 3

func (b bench) compare(ctx context.Context, table *report.Table, name, path string) error {
	methods := []string{"update", "draw"}
	times := map[string]*[2][]float64{"update": {}, "draw": {}}
	for range pairs {
		if err := b.timePair(ctx, path, methods, times); err != nil {
			return err
		}
	}
	for _, method := range methods {
		plain, tapped := report.Median(times[method][0]), report.Median(times[method][1])
		table.Check(fmt.Sprintf("%s, chart.%s()", name, method), fmt.Sprintf("%.2f ms, %+.1f%%", tapped, 100*(tapped/plain-1)),
			fmt.Sprintf("%.2f ms with no tap", plain), "at most +15%", tapped <= 1.15*plain)
	}
	return nil
}

// timePair adds the times of each method in a plain tab and in a tapped one.
func (b bench) timePair(ctx context.Context, path string, methods []string, times map[string]*[2][]float64) error {
	var tabs [2]*page.Page
	for i, scripts := range [][]page.Script{nil, tap.Scripts()} {
		tab, done, err := b.OpenTab(ctx, path, scripts)
		if err != nil {
			return err
		}
		defer done()
		tabs[i] = tab
		if err := fixture.Eval(ctx, tab, `for (let i = 0; i < 20; i++) chart.update()`, nil); err != nil {
			return err
		}
	}
	for turn := range 2 * max(*rounds/pairs, 1) {
		which := (turn + 1) / 2 % 2
		for _, method := range methods {
			var took []float64
			if err := fixture.Eval(ctx, tabs[which], fmt.Sprintf("redraw(%q, 2)", method), &took); err != nil {
				return err
			}
			times[method][which] = append(times[method][which], (took[0]+took[1])/2)
		}
	}
	return nil
}

// reading compares the reading of a settled scatter chart with a screenshot.
func (b bench) reading(ctx context.Context) error {
	table := report.New(os.Stdout, "Tap: reading a settled scatter chart")
	for _, points := range []int{12, 500, 5000} {
		tab, done, err := b.OpenTab(ctx, fmt.Sprintf("/tap/points.html?points=%d", points), tap.Scripts())
		if err != nil {
			return err
		}
		reader := tap.NewReader(tab)
		var reads, shots []time.Duration
		for range *rounds {
			start := time.Now()
			lists, err := reader.Read(ctx, tap.Options{Labels: true})
			if err != nil {
				return err
			}
			if len(chart.Read(lists)) != 1 {
				return fmt.Errorf("%d points do not read as a chart", points)
			}
			middle := time.Now()
			if _, err := tab.Screenshot(ctx); err != nil {
				return err
			}
			reads, shots = append(reads, middle.Sub(start)), append(shots, time.Since(middle))
		}
		done()
		read, shot := report.Median(reads), report.Median(shots)
		table.Check(fmt.Sprintf("%d points", points), fmt.Sprintf("%s, %.2f of it", report.Duration(read), float64(read)/float64(shot)),
			"screenshot "+report.Duration(shot), "at most 1/3", 3*read <= shot)
	}
	return nil
}
