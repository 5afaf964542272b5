package executor

import (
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
	// together is how close two moves must arrive, in milliseconds, to show that there is no throttle.
	together = 12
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

// probe sends one stroke while measuring the surface's pace, and reports whether it sent it all.
func (f *segment) probe(ctx context.Context, s *surface, events []event) bool {
	moves, lift := events[2:len(events)-1], events[len(events)-1]
	if !f.extend(ctx, events[:2]) || !f.play(ctx, events[:2], Pace{}, minWindow) {
		return false
	}
	for len(moves) > 0 && s.pace == nil {
		count := 1
		if s.inksAtOnce && len(moves) > 1 {
			count = 2
		}
		if pause(ctx, carefulGap) != nil || !f.measure(ctx, s, moves[:count]) {
			return false
		}
		moves = moves[count:]
	}
	pace := Pace{Gap: carefulGap}
	if s.pace != nil {
		pace = *s.pace
	}
	rest := append(slices.Clip(moves), lift)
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
	case !first.Prompt:
	case !first.Changed:
		if s.inksAtOnce, s.silent = false, s.silent+1; s.silent >= silentMoves {
			s.pace = &Pace{Gap: frameGap}
		}
	case len(moves) == 1:
		s.inksAtOnce, s.silent = true, 0
	case !last.Changed:
		return f.measureGap(ctx, s, moves[1], first.Moved)
	case last.Prompt && last.Moved-first.Moved < together:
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
