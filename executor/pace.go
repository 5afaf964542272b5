package executor

import (
	"context"
	"slices"
	"time"
)

// Pace is how fast a surface takes pointer moves.
type Pace struct {
	// Burst sends moves without waiting, for an app that keeps them all.
	Burst bool
	// Gap is the least time between one move reaching the page and the next being sent, when not in
	// a burst. The browser delivers such moves on its frames, so with no gap there is one a frame.
	Gap time.Duration
}

const (
	// minWindow and maxWindow bound how many events of a burst are unanswered at once.
	minWindow = 160
	maxWindow = 4000
	// burstRate is the events a second that the window is sized to sustain over a slow link.
	burstRate = 20_000
)

// window returns how many of a burst's events to keep in flight: enough to fill the link to the browser.
func (e *Executor) window(ctx context.Context, events int) int {
	if events <= minWindow {
		return minWindow
	}
	return min(max(int(e.linkTime(ctx).Seconds()*burstRate), minWindow), maxWindow)
}

// linkTime returns the round trip to the browser.
func (e *Executor) linkTime(ctx context.Context) time.Duration {
	if e.roundTrip == 0 {
		e.roundTrip = e.page.RoundTrip(ctx)
	}
	return e.roundTrip
}

// stream sends events at a pace, and reports whether it sent them all. It stops when the guard halts
// or the caller cancels; in a burst a cancellation lets a short gesture finish, as that takes no time.
func (f *flight) stream(ctx context.Context, events []event, pace Pace, window int) bool {
	longer, cancel := outlasting(ctx)
	defer cancel()
	var lastMove time.Time
	for i, e := range events {
		nearlyDone := pace.Burst && e.phase != hovering && slices.ContainsFunc(events[i:min(i+64, len(events))], isLift)
		if f.stopped() || (ctx.Err() != nil && !nearlyDone) {
			return false
		}
		// A throttling app may still be holding the last move back, so the lift waits too.
		if !pace.Burst && (e.phase == moving || e.phase == lifting) && pause(ctx, time.Until(lastMove.Add(pace.Gap))) != nil {
			return false
		}
		f.write(e, pace.Burst)
		keep := window
		// The pointer rests for a frame before it presses: an app that samples it on frames would join two strokes.
		if !pace.Burst && (e.phase == hovering || e.phase == pressing || e.phase == moving) {
			keep = 0
		}
		if f.drain(longer, keep) != nil {
			return i == len(events)-1
		}
		if keep == 0 {
			lastMove = time.Now()
		}
	}
	return true
}

func isLift(e event) bool { return e.phase == lifting }
