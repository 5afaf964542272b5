package executor

import (
	"context"
	"slices"

	"github.com/underpaint/underpaint/page"
)

// looks is how many screenshots late ink gets to appear in.
const looks = 3

// review completes the verdicts of a run that has been sent, and learns from them how to see the surface.
func (s *series) review(ctx context.Context, f *segment, stop error) error {
	seen := f.progress()
	if seen.Ended == 0 {
		return nil
	}
	f.mu.Lock()
	last := f.outcomes[seen.Ended-1]
	f.mu.Unlock()
	switch {
	case s.surface.source == direct:
		s.limit = min(2*s.limit, longestRun)
		if seen.Halt != nil && seen.Halt.Change == unconfirmed {
			s.limit, s.surface.late = runAfterPause, last.Verdict.Held()
		}
		return s.checkUnchanged(ctx, f, last, stop)
	case s.surface.source == undecided && last.Verdict.Held():
		s.surface.source = direct
		return nil
	}
	outcomes, err := s.judgeByScreen(ctx, seen.Ended)
	if err != nil {
		return err
	}
	if s.surface.source == undecided {
		switch held := outcomes[0].Verdict.Held(); {
		case held && !s.surface.retried && (last.Verdict == Wrong || last.Verdict == Unreadable):
			s.surface.retried = true // some apps paint their background with the first stroke
		case held:
			s.surface.source = byScreenshot
		case last.Verdict == Wrong:
			outcomes[0] = last // the canvas's own pixels say more exactly what is wrong
		}
	}
	f.note(progress{Serial: f.plan.Serial, Outcomes: outcomes})
	worst := max(slices.IndexFunc(outcomes, func(o outcome) bool { return !o.Verdict.Held() }), 0)
	return s.checkUnchanged(ctx, f, outcomes[worst], stop)
}

// checkUnchanged looks for a change of the target when a stroke's ink was not found:
// a resize, say, wipes the canvas, and is the thing to report.
func (s *series) checkUnchanged(ctx context.Context, f *segment, judged outcome, stop error) error {
	if judged.Verdict.Held() || stop != nil {
		return nil
	}
	_, err := reachElement(ctx, s.target.Element, s.target.frame, nil, true)
	if err != nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.outcomes, judged.Index)
	}
	return err
}

// remember gives the page a screenshot to hold the next run against.
func (s *series) remember(ctx context.Context) error {
	if s.remembered {
		return nil
	}
	err := s.show(ctx, "strokes.remember", nil)
	s.remembered = err == nil
	return err
}

func (s *series) judgeByScreen(ctx context.Context, count int) (outcomes []outcome, err error) {
	for look := 1; ; look++ {
		if err := s.show(ctx, "strokes.judgeByScreen", &outcomes, count, look == looks); err != nil {
			return nil, err
		}
		if look == looks || !slices.ContainsFunc(outcomes, func(o outcome) bool { return !o.Verdict.Held() }) {
			return outcomes, nil
		}
		if err := s.target.Frame.NextFrames(ctx, 2*look); err != nil {
			return nil, err
		}
	}
}

// show passes a screenshot to a method, with the mapping from the target's coordinates to its pixels.
func (s *series) show(ctx context.Context, method string, out any, args ...any) error {
	shot, err := s.page.Screenshot(ctx)
	if err != nil {
		return err
	}
	toPixels := s.target.geometry.ToViewport.Then(page.Projection{shot.Ratio, 0, 0, 0, shot.Ratio, 0, 0, 0, 1})
	return s.target.Frame.Call(ctx, page.Isolated, method, out, append([]any{shot.PNG, toPixels}, args...)...)
}
