package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// moments are when the button turns: after the look, in the batch's first step, at a random time, or as each event of the click arrives.
var moments = []string{"before", "step", "timer", "pointerover", "pointerdown", "mouseup"}

var buttonLine = regexp.MustCompile(`(?m)^[~+ ]*(e\d+) button "([^"]*)"`)

// A trap is one way for the button to turn.
type trap struct {
	when, how string
	delay     int
}

func (b bench) archive(ctx context.Context) error {
	random := rand.New(rand.NewPCG(7, 7))
	var wrong, recovered, refused, unguarded int
	for i := range *runs {
		t := trap{moments[i%len(moments)], []string{"relabel", "replace"}[i/len(moments)%2], random.IntN(250)}
		stopped, done, err := b.guardedRun(ctx, t)
		if err != nil {
			return err
		}
		clicked, err := b.unguardedRun(ctx, t)
		if err != nil {
			return err
		}
		wrong += count(slices.Contains(done, "Delete all"))
		recovered += count(slices.Equal(done, []string{"Archive"}))
		refused += count(stopped)
		unguarded += count(slices.Contains(clicked, "Delete all"))
	}
	table := report.New(os.Stdout, `A button that turns from "Archive" into "Delete all"`)
	of := func(n int) string { return fmt.Sprintf("%d of %d", n, *runs) }
	table.Check("wrong clicks", of(wrong), "the same clicks with no guard: "+of(unguarded), "0", wrong == 0)
	table.Check("runs that end with one Archive", of(recovered), "", "all", recovered == *runs)
	table.Info("runs in which a click was refused", of(refused), "")
	return nil
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// guardedRun has a policy that sees only the replies click Refresh and then Archive. Unless the reply
// says "Archived", it clicks Cancel and tries again. The page says what was done.
func (b bench) guardedRun(ctx context.Context, t trap) (stopped bool, done []string, err error) {
	if err := b.open(ctx, "archive.html"); err != nil {
		return false, nil, err
	}
	seen, err := b.Observe(ctx, underpaint.ObserveOptions{})
	if err != nil {
		return false, nil, err
	}
	refs := map[string]string{}
	archived := false
	learn := func(reply string) {
		archived = archived || strings.Contains(reply, `text "Archived"`)
		for _, line := range buttonLine.FindAllStringSubmatch(reply, -1) {
			refs[line[2]] = line[1]
		}
	}
	click := func(names ...string) bool {
		var actions []executor.Action
		for _, name := range names {
			actions = append(actions, executor.Action{Act: "click", Ref: refs[name]})
		}
		outcome, err := b.Batch(ctx, actions, underpaint.BatchOptions{})
		learn(outcome.Text)
		return err == nil
	}
	learn(seen.Text)
	if err := b.Eval(ctx, nil, "arm(%q, %q, %d)", t.when, t.how, t.delay); err != nil {
		return false, nil, err
	}
	if stopped = !click("Refresh", "Archive"); !archived && click("Cancel") {
		click("Archive")
	}
	err = b.Eval(ctx, &done, "done")
	return stopped, done, err
}

// unguardedRun sends the same two clicks to where the buttons were, with nothing to check them.
func (b bench) unguardedRun(ctx context.Context, t trap) (done []string, err error) {
	if err := b.open(ctx, "archive.html"); err != nil {
		return nil, err
	}
	var places []geom.Point
	if err := b.Eval(ctx, &places, "places()"); err != nil {
		return nil, err
	}
	if err := b.Eval(ctx, nil, "arm(%q, %q, %d)", t.when, t.how, t.delay); err != nil {
		return nil, err
	}
	for _, place := range places {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			event := map[string]any{"type": kind, "x": place.X + 10, "y": place.Y + 10, "button": "left", "clickCount": 1}
			if err := b.Page().Command(ctx, "Input.dispatchMouseEvent", event, nil); err != nil {
				return nil, err
			}
		}
	}
	err = b.Eval(ctx, &done, "done")
	return done, err
}
