// Strokes measures the executor: its rate against a Playwright mouse loop, its guard against traps, and its verdicts against faults.
package main

import (
	"context"
	"flag"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/harness"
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

// unguarded sends the same events as the executor, in the same window, with no guard and no verdicts.
func (p pad) unguarded(ctx context.Context, strokes []executor.Action) error {
	const bodyMargin, window = 8, 160
	var due []func() error
	send := func(kind string, stroke executor.Action, point, buttons int) {
		at := stroke.Path[point]
		event := map[string]any{"type": kind, "x": at.X + bodyMargin, "y": at.Y + bodyMargin, "buttons": buttons}
		if buttons != 0 || kind == "mouseReleased" {
			event["button"], event["clickCount"] = "left", 1
		}
		reply := p.Page().Send("Input.dispatchMouseEvent", event)
		due = append(due, func() error { return p.Page().Wait(ctx, reply, nil) })
	}
	for i, stroke := range strokes {
		send("mouseMoved", stroke, 0, 0)
		send("mousePressed", stroke, 0, 1)
		for point := 1; point < len(stroke.Path); point++ {
			send("mouseMoved", stroke, point, 1|(point+1)%2*16)
		}
		send("mouseReleased", stroke, len(stroke.Path)-1, 0)
		for ; len(due) > window || (i == len(strokes)-1 && len(due) > 0); due = due[1:] {
			// Input is refused between two documents, which the navigation trap brings about.
			if due[0]() != nil && p.Page().Err() != nil {
				return p.Page().Err()
			}
		}
	}
	return nil
}
