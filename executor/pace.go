package executor

import (
	"context"
	"slices"
	"time"

	"github.com/underpaint/underpaint/page"
)

// Pace is how fast a surface takes pointer moves.
type Pace struct {
	// Burst sends moves without waiting, for an app that keeps them all.
	Burst bool
	// Gap is the least time between one move reaching the page and the next being sent, when not in
	// a burst. The browser delivers such moves on its frames, so with no gap there is one a frame.
	Gap time.Duration
	// PressAtOnce saves the frame for which the pointer otherwise rests on a stroke's start, when not in a burst.
	// An app that samples the pointer on its frames needs that rest, or it joins the stroke to the one before.
	PressAtOnce bool
	// ReleaseDraws saves a stroke's last move, when not in a burst, for an app that draws up to where the button is released.
	ReleaseDraws bool
}

// trace returns the events of a stroke at this pace. It keeps one move, as many apps draw nothing without.
func (p *Pace) trace(m pointer, path []page.Point) []event {
	events := m.trace(path)
	if p != nil && !p.Burst && p.ReleaseDraws && len(path) > 2 {
		return slices.Delete(events, len(events)-2, len(events)-1)
	}
	return events
}

// awaits reports whether an event has to reach the page before the next is sent.
func (p *Pace) awaits(e event) bool {
	return !p.Burst && (e.phase == moving || !p.PressAtOnce && (e.phase == hovering || e.phase == pressing))
}

const (
	// minWindow and maxWindow bound how many events of a burst are unanswered at once.
	minWindow = 160
	maxWindow = 4000
	// waveWindow is for an app that inks late: it redraws whenever its queue of events runs dry.
	waveWindow = 640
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

// play sends events at a pace, and reports whether it sent them all. It stops when the guard halts
// or the caller cancels; in a burst a cancellation lets a short gesture finish, as that takes no time.
func (f *segment) play(ctx context.Context, events []event, pace Pace, window int) bool {
	longer, cancel := withGrace(ctx)
	defer cancel()
	var lastMove time.Time
	for i, e := range events {
		nearlyDone := pace.Burst && e.phase != hovering && slices.ContainsFunc(events[i:min(i+64, len(events))], isLift)
		if f.stopped() || (ctx.Err() != nil && !nearlyDone) {
			return isLift(e) && i == len(events)-1 && f.plan.Rule == clickRule && f.target.left() // the press was enough
		}
		// A throttling app may still be holding the last move back, so the lift waits too.
		if !pace.Burst && (e.phase == moving || e.phase == lifting) && pause(ctx, time.Until(lastMove.Add(pace.Gap))) != nil {
			return false
		}
		if e.phase == hovering {
			f.collectGarbage(ctx)
		}
		f.write(e, pace.Burst)
		keep := window
		if pace.awaits(e) {
			keep = 0
		}
		if f.drain(longer, keep) != nil {
			return i == len(events)-1
		}
		if keep == 0 {
			lastMove = time.Now()
		}
		if e.stay > 0 && (f.drain(longer, 0) != nil || f.stay(ctx, e.stay) != nil) {
			return false
		}
		// Outside a burst an app with a slow loop gets to see every point, and any app sees the lift before the pointer leaves.
		if e.rest == "" && !pace.Burst && (f.start.SlowLoop || (isLift(e) && !pace.PressAtOnce)) {
			e.rest = untilSeen
		}
		if e.rest != "" {
			_, _ = f.wait(longer, e.rest) // finish reports a page that is lost
		}
	}
	return true
}

func isLift(e event) bool { return e.phase == lifting }
