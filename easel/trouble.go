package easel

import (
	"context"
	"errors"
	"fmt"

	"github.com/underpaint/underpaint/executor"
)

const (
	// missingStreak and failingStreak are how many strokes in a row show that something is amiss, and not with them.
	missingStreak, failingStreak = 6, 12
	// maxSetbacks is how often painting starts again without a stroke holding in between.
	maxSetbacks = 8
)

// watch follows the verdicts for signs that the app is not doing as it did.
type watch struct {
	missing, failing int
	setbacks         int
	// toolsRetaken is set when the tools have been chosen anew, and no stroke has been verified since.
	toolsRetaken bool
	// toolsBalked is set when a control did not take a setting from within a batch.
	toolsBalked bool
}

// streak is the error of several strokes that failed in a row.
type streak struct{ error }

// note takes in a step, and returns an error if it completes a streak.
func (w *watch) note(step executor.Step) error {
	switch step.Verdict {
	case executor.Verified:
		w.missing, w.failing, w.setbacks, w.toolsRetaken = 0, 0, 0, false
	case executor.Redundant:
		w.setbacks = 0
	case executor.Missing:
		w.missing++
	case executor.Wrong, executor.Unreadable:
		w.missing, w.failing = 0, w.failing+1
	}
	switch {
	case w.missing >= missingStreak:
		return streak{errors.New("the page does not draw: strokes leave no ink. The canvas may be read-only, or a tool other than the pen may be selected")}
	case w.failing >= failingStreak && step.Err != nil:
		return streak{fmt.Errorf("%d strokes in a row did not come out as planned, so a change of tool may have had no effect; the last: %w", failingStreak, step.Err)}
	}
	return nil
}

// overcome returns nil if painting can go on after a batch that ended early, and otherwise why it cannot.
func (p *painting) overcome(ctx context.Context, cause error) error {
	w := &p.watch
	p.tools.Forget()
	w.setbacks++
	var refusal *executor.Refusal
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(cause, &streak{}) && !w.toolsRetaken:
		w.missing, w.failing, w.toolsRetaken, w.toolsBalked = 0, 0, true, true
		p.batchSize = firstBatch
		return p.takePen(ctx)
	case errors.As(cause, &refusal) && refusal.Change == executor.Moved:
		if w.setbacks > maxSetbacks {
			return fmt.Errorf("the canvas keeps moving: %w", cause)
		}
		// The next batch aims anew. A scroll that is still under way gets time to end.
		return p.tools.Surface.Frame.NextFrames(ctx, 2*w.setbacks*w.setbacks)
	case w.toolsBalked && w.setbacks == 1 && !errors.As(cause, &streak{}):
		return nil // the next batch sets the tool with more care
	}
	return cause
}
