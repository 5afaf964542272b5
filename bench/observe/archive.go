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

func (r rig) archive(ctx context.Context) error {
	random := rand.New(rand.NewPCG(7, 7))
	var wrong, recovered, refused, unguarded int
	for i := range *runs {
		t := trap{moments[i%len(moments)], []string{"relabel", "replace"}[i/len(moments)%2], random.IntN(250)}
		stopped, done, err := r.guardedRun(ctx, t)
		if err != nil {
			return err
		}
		blind, err := r.blindRun(ctx, t)
		if err != nil {
			return err
		}
		wrong += count(slices.Contains(done, "Delete all"))
		recovered += count(slices.Equal(done, []string{"Archive"}))
		refused += count(stopped)
		unguarded += count(slices.Contains(blind, "Delete all"))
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
func (r rig) guardedRun(ctx context.Context, t trap) (stopped bool, done []string, err error) {
	if err := r.open(ctx, "archive.html"); err != nil {
		return false, nil, err
	}
	seen, err := r.session.Observe(ctx, underpaint.ObserveOptions{})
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
		outcome, err := r.session.Batch(ctx, actions, underpaint.BatchOptions{})
		learn(outcome.Text)
		return err == nil
	}
	learn(seen.Text)
	if err := r.eval(ctx, nil, "arm(%q, %q, %d)", t.when, t.how, t.delay); err != nil {
		return false, nil, err
	}
	if stopped = !click("Refresh", "Archive"); !archived && click("Cancel") {
		click("Archive")
	}
	err = r.eval(ctx, &done, "done")
	return stopped, done, err
}

// blindRun sends the same two clicks to where the buttons were, with nothing to check them.
func (r rig) blindRun(ctx context.Context, t trap) (done []string, err error) {
	if err := r.open(ctx, "archive.html"); err != nil {
		return nil, err
	}
	var places []struct{ X, Y float64 }
	if err := r.eval(ctx, &places, "places()"); err != nil {
		return nil, err
	}
	if err := r.eval(ctx, nil, "arm(%q, %q, %d)", t.when, t.how, t.delay); err != nil {
		return nil, err
	}
	for _, place := range places {
		for _, kind := range []string{"mousePressed", "mouseReleased"} {
			event := map[string]any{"type": kind, "x": place.X + 10, "y": place.Y + 10, "button": "left", "clickCount": 1}
			if err := r.session.Page().Command(ctx, "Input.dispatchMouseEvent", event, nil); err != nil {
				return nil, err
			}
		}
	}
	err = r.eval(ctx, &done, "done")
	return done, err
}
