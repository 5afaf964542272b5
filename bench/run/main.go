// Command run measures `underpaint run` and `replay`: the agent benchmark's tasks with a scripted model, which measures
// the loop and not a model; replays on pages that have changed; and, if one is given, a real model.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

var (
	parts   = flag.String("parts", "tasks,changed", "the parts to run; model needs -gguf")
	task    = flag.String("task", "", "run only the tasks whose names match this pattern")
	seeds   = flag.Int("seeds", 1, "variants of each task")
	replays = flag.Int("replays", 108, "replays on changed pages")
	verbose = flag.Bool("v", false, "print every step")
)

// screenshotTokens is what a picture of the default viewport costs.
const screenshotTokens = 1280.0 * 800 / 750

func main() {
	harness.Main(func(ctx context.Context) error {
		return harness.Parts{"tasks": scripted, "changed": changed, "model": realModel}.Run(ctx, *parts)
	})
}

// A taskRun is one command's result, with the page's verdict.
type taskRun struct {
	underpaint.RunResult
	Name           string
	Passed         bool
	Wrong, Actions int
	Replays        []taskRun
}

// runTasks runs each task with the model at a base URL, or with the script if that is empty.
func runTasks(ctx context.Context, model string) (runs []taskRun, err error) {
	scratch, err := os.MkdirTemp("", "underpaint-bench-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program, err := harness.Build(ctx, scratch)
	if err != nil {
		return nil, err
	}
	server, err := fixture.Serve()
	if err != nil {
		return nil, err
	}
	defer server.Close()
	harness.ServeFacts(server)
	err = harness.Node(ctx, "run/run.mjs", map[string]any{
		"program": program, "loopback": testbed.LoopbackOnly, "scratch": scratch, "url": server.URL,
		"task": *task, "seeds": *seeds, "verbose": *verbose, "model": model, "limit": limit.String(),
	}, &runs)
	return runs, err
}

func scripted(ctx context.Context) error {
	runs, err := runTasks(ctx, "")
	if err != nil {
		return err
	}
	var passed, tokens, actions, wrong, calls int
	var replayed [2]int
	rows := report.NewColumns(os.Stdout, "Tasks through run, with a scripted model", "Task", "Passed", "Turns", "Actions", "Observation tokens", "Replays", "At another viewport")
	for _, run := range runs {
		cells := []string{run.Name, strconv.FormatBool(run.Passed), strconv.Itoa(run.Turns), strconv.Itoa(run.Actions), strconv.Itoa(run.ObservationTokens), "", ""}
		passed, tokens, actions = passed+one(run.Passed), tokens+run.ObservationTokens, actions+run.Actions
		for i, replay := range run.Replays {
			replayed[i], wrong, calls = replayed[i]+one(replay.Passed), wrong+replay.Wrong, calls+replay.ModelCalls
			cells[5+i] = strconv.FormatBool(replay.Passed)
		}
		rows.Row(cells...)
	}
	saving := 100 * (1 - float64(tokens)/(float64(actions)*screenshotTokens))
	table, of := report.New(os.Stdout, "The loop"), func(count int) string { return fmt.Sprintf("%d of %d", count, len(runs)) }
	table.Check("Tasks passed", of(passed), "", "all", passed == len(runs))
	table.Check("Observation tokens", fmt.Sprintf("%d, %.1f%% fewer", tokens, saving),
		fmt.Sprintf("%d screenshots, %.0f tokens", actions, float64(actions)*screenshotTokens), "at least 92% fewer", saving >= 92)
	table.Check("Replays passed", of(replayed[0]), "", "all", replayed[0] == len(runs))
	table.Check("Replays passed at another viewport", of(replayed[1]), "", "all", replayed[1] == len(runs))
	table.Check("Model calls and wrong inputs in replays", fmt.Sprintf("%d and %d", calls, wrong), "", "0 and 0", calls+wrong == 0)
	if passed < len(runs) || wrong > 0 {
		return errors.New("a task failed, or a replay did the wrong thing")
	}
	return nil
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
