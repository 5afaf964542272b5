package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// changed replays one recording on pages whose targets were moved, renamed or swapped. The baseline
// sends the batch from which it was recorded, with its selectors and points.
func changed(ctx context.Context) error {
	scratch, err := os.MkdirTemp("", "underpaint-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	file := filepath.Join(scratch, "steps.json")
	var actions []executor.Action
	if err := json.Unmarshal([]byte(fixture.ChangedSteps), &actions); err != nil {
		return err
	}
	return harness.With(ctx, underpaint.Options{Timeout: time.Minute}, func(b harness.Bench) error {
		page := b.Server.URL + "/agent/changed.html"
		send := func() error {
			_, err := b.Batch(ctx, actions, underpaint.BatchOptions{Observe: "none"})
			return err
		}
		if err := errors.Join(b.Navigate(ctx, page), b.Record(ctx, file), send(), b.Record(ctx, "")); err != nil {
			return err
		}
		// try returns how many inputs the page took that were not wanted, and whether it took all that were.
		try := func(address string, work func()) (seen struct{ Wrong, All int }, err error) {
			if err = b.Navigate(ctx, address); err == nil {
				work()
				err = b.Eval(ctx, &seen, `({wrong: inputs.filter((input, i) => input !== wanted[i]).length, all: +(inputs.join() === wanted.join())})`)
			}
			return seen, err
		}
		table := report.NewColumns(os.Stdout, "Replays on changed pages", "Targets", "Replays", "Finished", "Stopped", "Wrong inputs", "By selector and point")
		faults := 0
		for _, change := range []string{"moved", "renamed", "swapped"} {
			var finished, wrong, baseline int
			for seed := range *replays / 3 {
				address := fmt.Sprintf("%s?change=%s&seed=%d", page, change, seed)
				var result underpaint.RunResult
				ours, ourErr := try(address, func() { result, _ = b.Replay(ctx, file, underpaint.RunOptions{Wait: time.Millisecond}) })
				theirs, theirErr := try(address, func() { _ = send() })
				if err := errors.Join(ourErr, theirErr); err != nil {
					return err
				}
				finished, wrong, baseline = finished+ours.All, wrong+ours.Wrong, baseline+theirs.Wrong
				faults += ours.Wrong + one(one(result.Done) != ours.All)
			}
			table.Row(change, strconv.Itoa(*replays/3), strconv.Itoa(finished), strconv.Itoa(*replays/3-finished), strconv.Itoa(wrong), strconv.Itoa(baseline))
		}
		if faults > 0 {
			return fmt.Errorf("%d wrong inputs, or results that the page does not bear out", faults)
		}
		return nil
	})
}
