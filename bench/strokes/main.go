// Strokes measures the executor: its rate against a Playwright mouse loop, its guard against traps, and its verdicts against faults.
package main

import (
	"context"
	"flag"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/page"
)

var (
	parts    = flag.String("parts", "rate,traps,faults", "the parts to run")
	baseline = flag.Int("baseline", 200, "how many of the 1,000 strokes the Playwright loop sends")
	trials   = flag.Int("trials", 20, "trials of each trap")
)

// pad is the drawing page that every part uses.
type pad struct {
	harness.Bench
	url string
}

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	return harness.With(ctx, underpaint.Options{}, func(h harness.Bench) error {
		p := pad{h, h.Server.URL + "/executor/pad.html"}
		return harness.Parts{"rate": p.rate, "traps": p.traps, "faults": p.faults}.Run(ctx, *parts)
	})
}

// fresh loads the page anew and runs its set-up.
func (p pad) fresh(ctx context.Context, setup string) error {
	if err := p.Navigate(ctx, p.url); err != nil {
		return err
	}
	return p.Eval(ctx, nil, "%s", setup)
}

func (p pad) unguarded(ctx context.Context, strokes []executor.Action) error {
	const bodyMargin = 8
	return harness.Unguarded(ctx, p.Page(), page.Projection{1, 0, bodyMargin, 0, 1, bodyMargin, 0, 0, 1}, harness.Paths(strokes), true)
}
