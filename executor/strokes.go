package executor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/page"
)

const (
	// A run is strokes under one plan of the guard. It is cut short after a pause for ink, which wastes the rest.
	longestRun, runAfterPause = 1024, 64
	// pacedRun keeps the progress of slow strokes flowing, and longestWave bounds those judged in one look.
	pacedRun, longestWave = 16, 128
	// runPoints bounds the size of a plan.
	runPoints = 20_000
)

// series is consecutive strokes on one surface. The surface must stay as it was from the first to the last.
type series struct {
	*batch
	target  *target
	surface *surface
	limit   int
	// remembered says that the page holds a screenshot of the surface as it is now.
	remembered bool
	// lastOfBatch says that no strokes follow these.
	lastOfBatch bool
}

// strokes sends the leading strokes that share a target, and records their outcomes.
func (b *batch) strokes(ctx context.Context, actions []Action) {
	first, all := actions[0], actions
	if end := slices.IndexFunc(actions, func(a Action) bool {
		return a.Act != first.Act || a.Ref != first.Ref || a.Selector != first.Selector
	}); end >= 0 {
		actions = actions[:end]
	}
	t, err := b.resolve(ctx, first.Ref, first.Selector)
	if err == nil {
		err = t.watch(ctx, true)
	}
	if err != nil {
		b.record(failed(NotSent, err))
		return
	}
	for i, a := range actions {
		if err := inBounds(*t.geometry, a.Path...); err != nil {
			b.next += i // none of them is sent
			b.record(failed(NotSent, err))
			return
		}
	}
	s := &series{batch: b, target: t, surface: b.surfaceOf(t.Element), limit: longestRun}
	s.lastOfBatch = !slices.ContainsFunc(all[len(actions):], func(a Action) bool { return a.Traits().Draws })
	s.remembered = b.lastShot.isOf(t)
	defer s.keepShot()
	defer s.endAudit(ctx)
	for start := b.next; b.next < start+len(actions) && b.failure == nil; {
		if err := s.run(ctx, actions[b.next-start:]); err != nil {
			b.record(failed(NotSent, asRefusal(err)))
		}
		if b.options.OnStep != nil {
			s.endAudit(ctx)
		}
	}
}

// pace returns the pace for a stroke, or nil if it is to be measured with it.
func (s *series) pace(a Action) *Pace {
	switch {
	case strings.EqualFold(a.Pointer, "touch"):
		return &Pace{Gap: frameGap} // the browser merges the moves of a finger
	case s.options.Pace != nil:
		return s.options.Pace
	case s.surface.moves == unknownMoves && s.mayFill(a) && longestSegment(a.Path) > longSegment:
		return nil
	case s.surface.pace != nil:
		return s.surface.pace
	case len(a.Path) <= 2 && !s.fills(a):
		return &Pace{Burst: true} // it has no corner to lose
	case s.surface.source == byScreenshot:
		return &Pace{Gap: frameGap}
	}
	return nil
}

// take returns the leading strokes that can go under one plan.
func (s *series) take(strokes []Action) []Action {
	pace, limit := s.pace(strokes[0]), s.limit
	switch {
	case pace == nil || s.surface.source == undecided || (!s.surface.instant() && !s.options.KeepGoing && !s.options.Groups):
		return strokes[:1]
	case !s.surface.instant():
		limit = oneWave(strokes)
	case !pace.Burst, s.fills(strokes[0]):
		limit = pacedRun
	}
	count, points := 1, len(strokes[0].Path)
	for ; count < min(len(strokes), limit) && points < runPoints; count++ {
		if next := s.pace(strokes[count]); next == nil || *next != *pace {
			break
		}
		points += len(strokes[count].Path)
	}
	return strokes[:count]
}

// aim returns the viewport paths of the leading strokes that nothing blocks, scrolling for the first if needed.
func (s *series) aim(ctx context.Context, strokes []Action) (paths [][]page.Point, err error) {
	t, before, count := s.target, s.target.geometry, 0
	if moved := t.displaced(ctx, nil); moved != nil {
		return nil, moved
	}
	err = t.scrolling(ctx, strokes[0].Path, func() error {
		paths = paths[:0]
		for _, a := range strokes {
			paths = append(paths, t.onScreen(a.Path...))
		}
		count, err = t.reach(ctx, paths, true)
		return err
	})
	if t.geometry != before {
		if s.remembered = false; s.audit != nil && s.surface.source != direct {
			s.audit = nil // screenshots from before a scroll cannot be compared with later ones
		}
	}
	return paths[:count], err
}

// run sends one run from the start of strokes. An error means that nothing was sent or recorded.
func (s *series) run(ctx context.Context, strokes []Action) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	strokes = s.filledIn(s.take(strokes))
	paths, err := s.aim(ctx, strokes)
	if err == nil && s.surface.source != direct {
		err = s.remember(ctx)
	}
	if err != nil {
		return err
	}
	f := s.segment(strokes, paths)
	s.addToAudit(f, strokes)
	if _, _, err := s.send(ctx, f); err != nil {
		return err
	}
	s.conclude(ctx, f, len(paths))
	s.learn(f, strokes)
	return nil
}

// inkPlan is InkPlan in js/judge.d.ts.
type inkPlan struct {
	Strokes  []expectedInk `json:"strokes"`
	Direct   bool          `json:"direct"`
	Instant  bool          `json:"instant"`
	Frames   int           `json:"frames"`
	Patience int64         `json:"patience"`
	Audit    string        `json:"audit,omitempty"`
}

// segment returns the run of the leading strokes, which share a pace, along their viewport paths.
func (s *series) segment(strokes []Action, paths [][]page.Point) *segment {
	ink := &inkPlan{Direct: s.surface.source != byScreenshot, Instant: s.surface.instant(), Patience: s.patience().Milliseconds()}
	if s.surface.source == undecided {
		// Outside its own frame a WebGL canvas reads blank, which is how it is told from a 2D one. Screenshots take the wait for late ink over.
		ink.Frames, ink.Patience = 2, 0
	}
	var events []event
	pace := s.pace(strokes[0])
	for i, path := range paths {
		m, _ := strokes[i].pointer()
		events, ink.Strokes = append(events, pace.trace(m, path)...), append(ink.Strokes, strokes[i].expectedInk())
	}
	f := &segment{target: s.target, plan: guardPlan{Target: s.target.ID, Rule: strokeRule, Ink: ink}}
	f.plan.allowFor(events)
	if pace == nil { // the probe announces its events as it goes
		f.input = func(ctx context.Context, f *segment) bool { return s.probe(ctx, f, strokes[0]) }
		return f
	}
	f.plan.Events = s.target.expectations(events)
	f.input = func(ctx context.Context, f *segment) bool {
		window := s.window(ctx, len(events)+len(f.unanswered))
		if s.surface.late {
			window = max(window, waveWindow)
		}
		return f.play(ctx, events, *pace, window)
	}
	return f
}

// conclude records what became of a run of count strokes that has been sent.
func (s *series) conclude(ctx context.Context, f *segment, count int) {
	longer, cancel := withGrace(ctx)
	defer cancel()
	stop, lost := f.obstacle(longer), f.lost
	if lost == nil {
		lost = s.review(longer, f, stop)
	}
	seen := f.progress()
	if stop == nil && seen.Ended < count && (seen.Halt == nil || seen.Halt.Change != unconfirmed) {
		stop = errors.Join(context.Cause(ctx), lost)
		if stop == nil {
			stop = errNotArrived
		}
	}
	for i := range count {
		step, final := f.strokeStep(i, stop, lost)
		if step.Dispatch == NotSent && (stop == nil || s.failure != nil) {
			return // paused for ink, or behind the step that ended the batch
		}
		if s.audit != nil {
			s.audit.note(f, i, s.next, step)
		}
		if s.record(step); final {
			return
		}
	}
}

// strokeStep gives the outcome of a run's stroke, and says whether the run got no further.
func (f *segment) strokeStep(index int, stop, lost error) (step Step, final bool) {
	f.mu.Lock()
	judged, ok := f.outcomes[index]
	f.mu.Unlock()
	seen := f.progress()
	cause := stop
	if cause == nil {
		cause = asRefusal(lost)
	}
	switch {
	case ok && (judged.Verdict.Held() || stop == nil || !spoilsInk(stop)):
		return judged.step(), false
	case index < seen.Ended || (index < seen.Began && lost != nil):
		step = failed(Sent, fmt.Errorf("%w, before the stroke's ink was seen", cause))
		step.Verdict = Unreadable
	case index < seen.Began:
		step = failed(Sent, fmt.Errorf("%w, so the stroke was cut short", cause))
		step.Verdict = Wrong
	case cause == nil:
		return Step{Dispatch: NotSent}, true
	case index < f.presses && f.uncertain():
		step = failed(Unknown, cause)
	default:
		return failed(NotSent, cause), true
	}
	return step, false
}

// spoilsInk reports whether what stopped a run may also be why the last stroke's ink was not found.
func spoilsInk(stop error) bool {
	var refusal *Refusal
	return errors.As(stop, &refusal)
}
