package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// traps springs each trap at a seeded point of a burst, and counts what the page saw on the wrong element.
func (p pad) traps(ctx context.Context) error {
	table := report.NewColumns(os.Stdout, fmt.Sprintf("Traps in mid-burst, %d trials each", *trials),
		"Trap", "Wrong events, guarded", "Named in the error", "Wrong events, unguarded", "Unguarded trials bitten")
	for _, trap := range []executor.Change{executor.Covered, executor.Moved, executor.Resized, executor.Replaced, executor.Relabelled, executor.Navigated} {
		var guarded, named, unguarded, bitten int
		for trial := range uint64(*trials) {
			random := rand.New(rand.NewPCG(trial, 2))
			strokes := remote.Strokes(200, trial)
			setup := fmt.Sprintf("pad(c); onstroke = (i, moves) => i === %d && moves === %d && traps.%s(c)", 10+random.IntN(20), random.IntN(8), trap)
			wrong, err := p.spring(ctx, setup, func() error {
				var refusal *executor.Refusal
				if _, err := p.Act(ctx, strokes...); errors.As(err, &refusal) && refusal.Change == trap {
					named++
				}
				return nil
			})
			if err != nil {
				return err
			}
			guarded += wrong
			if wrong, err = p.spring(ctx, setup, func() error { return p.unguarded(ctx, strokes) }); err != nil {
				return err
			}
			unguarded, bitten = unguarded+wrong, bitten+min(wrong, 1)
		}
		table.Row(string(trap), fmt.Sprint(guarded), fmt.Sprint(named), fmt.Sprint(unguarded), fmt.Sprint(bitten))
	}
	return nil
}

func (p pad) spring(ctx context.Context, setup string, send func() error) (wrong int, err error) {
	if err := p.fresh(ctx, setup); err != nil {
		return 0, err
	}
	if err := send(); err != nil {
		return 0, err
	}
	// A navigation may still be under way.
	for range 100 {
		if err = errors.Join(p.Page().Loaded(ctx), p.Eval(ctx, &wrong, "trapped()")); err == nil {
			break
		}
	}
	return wrong, err
}
