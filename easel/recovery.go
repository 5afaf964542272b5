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

// failures holds the counts of failures in a row, which show that the app is not doing as it did.
type failures struct {
	missing, failing int
	setbacks         int
	// toolsReselected is set when the tools have been chosen anew, and no stroke has been verified since.
	toolsReselected bool
	// controlFailed is set when a control did not take a setting from within a run.
	controlFailed bool
}

// streak is the error of several strokes that failed in a row.
type streak struct{ error }

// note takes in judged steps, and returns an error if they end in a streak.
func (f *failures) note(steps []executor.Step) error {
	var last error
	for _, step := range steps {
		switch step.Verdict {
		case executor.Verified:
			f.missing, f.failing, f.setbacks, f.toolsReselected = 0, 0, 0, false
		case executor.Redundant:
			f.setbacks = 0
		case executor.Missing:
			f.missing++
		case executor.Wrong, executor.Unreadable:
			f.missing, f.failing, last = 0, f.failing+1, step.Err
		}
	}
	switch {
	case f.missing >= missingStreak:
		return streak{errors.New("the page does not draw: strokes leave no ink. The canvas may be read-only, or a tool other than the pen may be selected")}
	case f.failing >= failingStreak && last != nil:
		return streak{fmt.Errorf("%d strokes in a row did not come out as planned, so a change of tool may have had no effect; the last: %w", failingStreak, last)}
	}
	return nil
}

// recoverFrom returns nil if painting can go on after a run that ended early, and otherwise why it cannot.
func (p *painting) recoverFrom(ctx context.Context, cause error) error {
	f := &p.failures
	p.tools.Forget()
	f.setbacks++
	var refusal *executor.Refusal
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(cause, &streak{}) && !f.toolsReselected:
		f.missing, f.failing, f.toolsReselected, f.controlFailed = 0, 0, true, true
		p.runSize = firstRun
		return p.selectPen(ctx)
	case errors.As(cause, &refusal) && refusal.Change == executor.Moved:
		if f.setbacks > maxSetbacks {
			return fmt.Errorf("the canvas keeps moving: %w", cause)
		}
		// The next run aims anew. A scroll that is still under way gets time to end.
		return p.tools.Surface.Frame.NextFrames(ctx, 2*f.setbacks*f.setbacks)
	case f.controlFailed && f.setbacks == 1 && !errors.As(cause, &streak{}):
		return nil // the next run sets the tool with more care
	}
	return cause
}
