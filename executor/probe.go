package executor

import (
	"context"
	"time"

	"github.com/underpaint/underpaint/page"
)

// The pace of a surface is measured inside its first strokes, in a way that loses no point.
//
// Moves go slowly at first, each between two probes that only the guard sees. Once the app has been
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
	together = 7
	// probedMoves is how many moves may fail to settle the question before frameGap is chosen.
	probedMoves = 12
)

// sighting is what the guard saw at one probe.
type sighting struct {
	Changed bool    `json:"changed"`
	At      float64 `json:"at"`
}

// probe sends one stroke while measuring the surface's pace, and reports whether it sent it all.
func (f *flight) probe(ctx context.Context, s *surface, events []event) bool {
	moves, lift := events[2:len(events)-1], events[len(events)-1]
	if _, ok := f.sight(ctx, events[:2]); !ok {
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
	rest := append(moves[:len(moves):len(moves)], lift)
	if !pace.Burst && pause(ctx, pace.Gap) != nil {
		return false
	}
	return f.extend(ctx, rest) && f.stream(ctx, rest, pace, minWindow)
}

// measure sends one or two moves and notes what that shows.
func (f *flight) measure(ctx context.Context, s *surface, moves []event) bool {
	group := []event{moves[0].event(probing, f.sent[len(f.sent)-1].at)}
	for _, move := range moves {
		group = append(group, move, move.event(probing, move.at))
	}
	seen, ok := f.sight(ctx, group)
	if !ok || len(seen) != len(moves)+1 {
		return false
	}
	s.probed += len(moves)
	switch {
	case len(moves) == 1 || !seen[1].Changed:
		// A frame between the probes could pass late ink off as prompt.
		s.inksAtOnce = seen[1].Changed && seen[1].At-seen[0].At < together
	case seen[2].Changed && seen[2].At-seen[0].At < together:
		s.pace = &Pace{Burst: true}
	case !seen[2].Changed:
		return f.measureGap(ctx, s, moves[1], seen[1].At)
	}
	if s.pace == nil && s.probed >= probedMoves && !s.inksAtOnce {
		s.pace = &Pace{Gap: frameGap}
	}
	return true
}

// measureGap repeats a move that the app held back until its ink appears.
func (f *flight) measureGap(ctx context.Context, s *surface, move event, since float64) bool {
	for repeat := false; ; repeat = true {
		group := []event{move.event(probing, move.at)}
		if repeat {
			group = append([]event{move}, group...)
		}
		if pause(ctx, 10*time.Millisecond) != nil {
			return false
		}
		seen, ok := f.sight(ctx, group)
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

// sight sends events together and returns what the probes among them saw.
func (f *flight) sight(ctx context.Context, events []event) ([]sighting, bool) {
	if !f.extend(ctx, events) || !f.stream(ctx, events, Pace{Burst: true}, minWindow) || f.drain(ctx, 0) != nil {
		return nil, false
	}
	var seen []sighting
	err := f.target.Frame.Call(ctx, page.Isolated, "strokes.probes", &seen)
	return seen, err == nil && !f.stopped()
}

func (f *flight) extend(ctx context.Context, events []event) bool {
	return f.target.Frame.Call(ctx, page.Isolated, "guard.extend", nil, f.expectations(events)) == nil
}
