package executor

import (
	"context"
	"slices"
	"time"

	"github.com/underpaint/underpaint/page"
)

const (
	// leastLooks is how many screenshots ink gets to appear in, however long they take.
	leastLooks = 3
	// inkPatience is how long ink is waited for where a longer wait for each failure would add up.
	inkPatience = 200 * time.Millisecond
)

// patience returns how long to wait for ink that has not appeared.
func (s *series) patience() time.Duration {
	const mostLongWaits = 2
	if !s.options.KeepGoing && !s.options.Groups || s.surface.longWaits < mostLongWaits {
		return max(s.inkLife, 2*s.surface.delay, inkPatience)
	}
	return max(2*s.surface.delay, inkPatience)
}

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
	shown, err := s.judgeByScreen(ctx, seen.Ended)
	if err != nil {
		return err
	}
	outcomes := shown.Outcomes
	if len(shown.Failures) > 0 {
		last = shown.Failures[0]
	}
	if s.surface.source == undecided {
		switch held := outcomes[0].Verdict.Held(); {
		case shown.Direct:
			s.surface.source = direct
		case held && !s.surface.retried && (last.Verdict == Wrong || last.Verdict == Unreadable):
			s.surface.retried = true // some apps paint their background with the first stroke
		case held:
			s.surface.source = byScreenshot
		case last.Verdict == Wrong:
			outcomes[0] = last // the canvas's own pixels say more exactly what is wrong
		}
	}
	if s.audit != nil && !shown.Direct && outcomes[0].Verdict.Held() {
		s.audit.byScreenshot = true
	}
	f.note(progress{Serial: f.plan.Serial, Outcomes: outcomes})
	worst := max(slices.IndexFunc(outcomes, outcome.failed), 0)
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
	shot, err := s.screenshot(ctx)
	if err == nil {
		err = s.target.Frame.Call(ctx, page.Isolated, "strokes.remember", nil, shot)
	}
	s.remembered = err == nil
	return err
}

// A keptShot is the screenshot that the page still holds from the last strokes, with no other action since.
type keptShot struct {
	element  *page.Element
	geometry page.Geometry
	at       time.Time
}

// isOf reports whether it can stand for a new one. Strokes that follow at once are held against it, as within one batch.
func (k keptShot) isOf(t *target) bool {
	const freshFor = 100 * time.Millisecond
	return k.element == t.Element && k.geometry == *t.geometry && time.Since(k.at) < freshFor
}

func (s *series) keepShot() {
	if s.lastShot = (keptShot{}); s.remembered && s.failure == nil {
		s.lastShot = keptShot{s.target.Element, *s.target.geometry, time.Now()}
	}
}

// screenVerdicts is what a look at the screen gives.
type screenVerdicts struct {
	Outcomes []outcome
	// Direct means that the canvas's own pixels gave them after all, and Failures is what those say otherwise.
	Direct   bool
	Failures []outcome
}

func (s *series) judgeByScreen(ctx context.Context, count int) (screenVerdicts, error) {
	deadline, incomplete := time.Now().Add(s.patience()), true
	for look := 1; ; look++ {
		var shown screenVerdicts
		last := look >= leastLooks && (!incomplete || time.Now().After(deadline))
		shot, err := s.screenshot(ctx)
		if err == nil {
			err = s.target.Frame.Call(ctx, page.Isolated, "strokes.judgeByScreen", &shown, shot, count, last)
		}
		if err != nil || last || !slices.ContainsFunc(shown.Outcomes, outcome.failed) {
			return shown, err
		}
		incomplete = slices.ContainsFunc(shown.Outcomes, func(o outcome) bool { return o.Incomplete })
		if err := s.target.Frame.NextFrames(ctx, min(2*look, 8)); err != nil {
			return shown, err
		}
	}
}

// shot is a screenshot, with the mapping from the target's coordinates to its pixels.
type shot struct {
	PNG        []byte          `json:"png"`
	Projection page.Projection `json:"projection"`
}

func (s *series) screenshot(ctx context.Context) (*shot, error) {
	screen, err := s.page.Screenshot(ctx)
	if err != nil {
		return nil, err
	}
	return &shot{screen.PNG, s.target.geometry.ToViewport.Then(page.Projection{screen.Ratio, 0, 0, 0, screen.Ratio, 0, 0, 0, 1})}, nil
}

// learn keeps what a run has shown of the app: how late its ink is, and whether it bends long moves.
func (s *series) learn(f *segment, strokes []Action) {
	f.mu.Lock()
	defer f.mu.Unlock()
	known := s.surface
	for index, o := range f.outcomes {
		if o.Verdict == Verified {
			known.delay = min(max(known.delay, time.Duration(o.Waited*float64(time.Millisecond))), s.inkLife)
			known.drewExactly = known.drewExactly || !o.Bent
		}
		if o.Incomplete {
			known.longWaits++
		}
		if o.Bent && index < len(strokes) && (longestSegment(strokes[index].Path) > longSegment || o.failed() && !known.drewExactly) {
			known.moves = shortMoves
		}
	}
	if f.plan.Events == nil && f.outcomes[0].Verdict != Verified {
		// With no new ink, silent moves say nothing of the app.
		if known.silent > 0 {
			known.pace, known.silent = nil, 0
		}
		if known.moves == shortMoves && !f.outcomes[0].Bent {
			known.moves = unknownMoves
		}
	}
}
