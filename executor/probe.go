package executor

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/underpaint/underpaint/page"
)

// The pace of a surface is measured inside its first strokes, in a way that loses no point.
//
// Moves go slowly at first, each followed by a probe that only the guard sees. Once the app has been
// seen to ink a move before the next event, two moves go together. If both ink at once, the app keeps
// up with bursts. If the second does not, the app throttles: that move is repeated until it inks, and
// the time this took is the gap. An app that never inks at once gives nothing to measure by.
const (
	// carefulGap is longer than common throttles.
	carefulGap = 55 * time.Millisecond
	// frameGap serves an app that samples the pointer on its frames.
	frameGap = 20 * time.Millisecond
	// longestGap is as long as a throttle is waited for.
	longestGap = 250 * time.Millisecond
	// together is how soon after the first of two moves the second must have inked, in milliseconds, to show that there is no throttle.
	together = 15
	// silentMoves is how many moves in a row may leave no prompt ink before frameGap is chosen.
	silentMoves = 7
)

// probeResult is what the guard saw at one probe.
type probeResult struct {
	Changed bool `json:"changed"`
	// Prompt means that no frame was drawn between the move and the probe.
	Prompt bool `json:"prompt"`
	// Moved and At are when the move and the probe arrived, in milliseconds.
	Moved float64 `json:"moved"`
	At    float64 `json:"at"`
}

// probe sends one stroke while it measures the surface's pace and tries its first long segments. It reports whether it sent it all.
func (s *series) probe(ctx context.Context, f *segment, a Action) bool {
	known, path := s.surface, a.Path
	m, _ := a.pointer()
	// The events are a hover, a press, a move to each point after the first, and a lift.
	events := m.trace(s.target.onScreen(path...))
	reshape := func(shaped []page.Point) bool {
		if len(shaped) == len(path) {
			return true
		}
		path, events = shaped, m.trace(s.target.onScreen(shaped...))
		return s.target.Frame.Call(ctx, page.Isolated, "strokes.reshape", nil, pairs(path)) == nil
	}
	if !f.extend(ctx, events[:2]) || !f.play(ctx, events[:2], Pace{}, minWindow) {
		return false
	}
	next, tried := 1, 0
	open := func() bool { return known.moves == unknownMoves && s.mayFill(a) && tried < longMovesTried }
	longIn := func(part []page.Point) bool { return open() && longestSegment(part) > longSegment }
	for next < len(path) && (longIn(path[next-1:]) || known.pace == nil && known.source != byScreenshot) {
		count := 1
		if known.inksAtOnce && known.pace == nil && next+1 < len(path) && !longIn(path[next-1:next+2]) {
			count = 2
		}
		if pause(ctx, carefulGap) != nil || !f.measure(ctx, known, events[next+1:next+1+count]) {
			return false
		}
		next += count
		long := longIn(path[next-2 : next])
		if open() && count == 1 && !reshape(s.tryMove(ctx, path, next-1)) {
			return false
		}
		if long {
			tried++
		}
	}
	if tried > 0 && known.moves == unknownMoves {
		known.moves = anyMoves
	}
	pace := *cmp.Or(known.pace, &Pace{Gap: carefulGap})
	if known.pace == nil && known.source == byScreenshot {
		pace.Gap = frameGap
	}
	if pace.Burst && s.fills(a) && !reshape(slices.Concat(path[:next], fillIn(path[next-1:], true)[1:])) {
		return false
	}
	rest := events[next+1:]
	if !pace.Burst && pause(ctx, pace.Gap) != nil {
		return false
	}
	return f.extend(ctx, rest) && f.play(ctx, rest, pace, minWindow)
}

// measure sends one or two moves and notes what that shows.
func (f *segment) measure(ctx context.Context, s *surface, moves []event) bool {
	var group []event
	for _, move := range moves {
		group = append(group, move, move.event(probing, move.at))
	}
	seen, ok := f.sendProbes(ctx, group)
	if !ok || len(seen) != len(moves) {
		return false
	}
	first, last := seen[0], seen[len(seen)-1]
	switch {
	case !first.Prompt, s.pace != nil, s.source == byScreenshot:
	case !first.Changed:
		if s.inksAtOnce, s.silent = false, s.silent+1; s.silent >= silentMoves {
			s.pace = &Pace{Gap: frameGap}
		}
	case len(moves) == 1:
		s.inksAtOnce, s.silent = true, 0
	case !last.Changed:
		return f.measureGap(ctx, s, moves[1], first.Moved)
	case last.Prompt && last.At-first.Moved < together:
		s.pace = &Pace{Burst: true}
	}
	return true
}

// measureGap repeats a move that the app held back until its ink appears.
func (f *segment) measureGap(ctx context.Context, s *surface, move event, since float64) bool {
	for repeat := false; ; repeat = true {
		group := []event{move.event(probing, move.at)}
		if repeat {
			group = append([]event{move}, group...)
		}
		seen, ok := f.sendProbes(ctx, group)
		if !ok || len(seen) != 1 {
			return false
		}
		waited := time.Duration((seen[0].At - since) * float64(time.Millisecond))
		if seen[0].Changed {
			s.pace = &Pace{Gap: min(max(waited, frameGap), longestGap)}
		}
		// If no ink ever comes, the move went over ink of its own colour, and showed nothing.
		if seen[0].Changed || (repeat && waited > longestGap) {
			return true
		}
	}
}

// sendProbes sends events together and returns what the probes among them saw.
func (f *segment) sendProbes(ctx context.Context, events []event) ([]probeResult, bool) {
	if !f.extend(ctx, events) || !f.play(ctx, events, Pace{Burst: true}, minWindow) || f.drain(ctx, 0) != nil {
		return nil, false
	}
	var seen []probeResult
	err := f.target.Frame.Call(ctx, page.Isolated, "probes.take", &seen)
	return seen, err == nil && !f.stopped()
}

func (f *segment) extend(ctx context.Context, events []event) bool {
	return f.target.Frame.Call(ctx, page.Isolated, "guard.extend", nil, f.target.expectations(events)) == nil
}
