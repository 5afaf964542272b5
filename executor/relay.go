package executor

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/underpaint/underpaint/page"
)

// A relay sends strokes, and the changes of tool between them, as one stream; see js/relay.js.
// That saves each step's dozen round trips, which take longer than its input even on a pipe.
const (
	// On a link faster than slowLink, strokes wait for the work that an app puts off after a change of tool.
	slowLink = 8 * time.Millisecond
	// A relay pays from shortestRelay legs on. After maxBaulks that stop sooner, the page is not one for relays.
	shortestRelay, maxBaulks = 3, 3
)

// cue is the key that tells the guard of the next leg. The page never sees it.
var cue = []keyEvent{{Type: "rawKeyDown", Key: "F24"}}

// relay carries out the leading actions in one stream, and reports whether it gave any of them an outcome.
func (b *batch) relay(ctx context.Context, actions []Action) bool {
	groups, s := b.relayable(actions)
	if len(groups) < shortestRelay || s == nil || b.baulks >= maxBaulks {
		return false
	}
	b.baulks++
	legs := s.legs(ctx, groups)
	var started bool
	if len(legs) < shortestRelay || s.target.Frame.Call(ctx, page.Isolated, "relay.expect", &started, legs) != nil || !started {
		return false
	}
	sending, halt := context.WithCancel(ctx)
	defer halt()
	stray, stop := b.follow(legs, halt)
	defer stop()
	written := b.sendLegs(sending, legs)
	current, lost := s.endRelay(ctx, legs[:written])
	if current+1 >= shortestRelay {
		b.baulks = 0
	}
	for _, passed := range legs[:current] {
		passed.recordPassed()
	}
	last := legs[current]
	last.mu.Lock()
	last.stray = stray()
	last.mu.Unlock()
	unsure := last.uncertain(lost)
	next := b.next + len(last.actions)
	s.concludeLeg(ctx, last)
	for _, later := range legs[current+1 : written] {
		for range later.actions {
			if unsure {
				b.next, next = next, next+1
				b.record(failed(Unknown, lost))
			}
		}
	}
	return true
}

// follow hands the guard's reports to their legs, and calls halt once more input would only be swallowed.
func (b *batch) follow(legs []*leg, halt func()) (stray func() string, stop func()) {
	var mu sync.Mutex
	var strayed string
	stopReports := b.page.Listen("guard", func(_ *page.Frame, data json.RawMessage) {
		var update progress
		if json.Unmarshal(data, &update) != nil {
			return
		}
		if index := update.Serial - legs[0].plan.Serial; index >= 0 && index < len(legs) {
			if legs[index].note(update); update.Halt != nil {
				halt()
			}
		}
	})
	stopStrays := b.page.Listen("stray", func(from *page.Frame, data json.RawMessage) {
		mu.Lock()
		defer mu.Unlock()
		if from != legs[0].target.Frame && strayed == "" {
			_ = json.Unmarshal(data, &strayed)
			halt()
		}
	})
	stray = func() string {
		mu.Lock()
		defer mu.Unlock()
		return strayed
	}
	return stray, func() {
		stopReports()
		stopStrays()
	}
}

// sendLegs returns how many legs it began to send. The last of them holds all the replies that are due.
func (b *batch) sendLegs(ctx context.Context, legs []*leg) int {
	window, near := b.window(ctx, maxWindow), b.linkTime(ctx) < slowLink
	for i, l := range legs {
		if i > 0 {
			if near && l.Inks != nil && legs[i-1].drain(ctx, 0) == nil {
				_ = l.target.Frame.NextFrames(ctx, 0) // the landing reports a page that is lost
			}
			if ctx.Err() != nil || !legs[i-1].complete {
				return i
			}
			l.unanswered, legs[i-1].unanswered = legs[i-1].unanswered, nil
			l.keys(cue)
		}
		if l.typed != nil {
			l.typed(l.flight)
		}
		l.complete = l.stream(ctx, l.events, Pace{Burst: true}, window)
	}
	return len(legs)
}

// endRelay waits for the input to arrive, and returns the leg that the guard got to.
// An error means that sight of the page was lost; the leg is then the last that was heard of.
func (s *series) endRelay(ctx context.Context, written []*leg) (current int, lost error) {
	longer, cancel := outlasting(ctx)
	defer cancel()
	last := written[len(written)-1]
	if lost = last.drain(longer, 0); lost == nil {
		lost = s.target.Frame.Call(longer, page.Isolated, "relay.end", &current, len(written)-1)
	}
	if lost == nil {
		return min(max(current, 0), len(written)-1), nil
	}
	for i, l := range slices.Backward(written) {
		if current = i; l.progress().Serial != 0 {
			break
		}
	}
	if !errors.Is(lost, page.ErrNavigated) {
		written[current].lost = lost
	}
	return current, lost
}

// recordPassed gives their outcomes to the actions of a leg that the guard has checked and left behind.
func (l *leg) recordPassed() {
	for i := range l.actions {
		step := Step{Dispatch: Sent}
		if l.Inks != nil {
			l.mu.Lock()
			step = l.outcomes[i].step()
			l.mu.Unlock()
		}
		l.record(step)
	}
}

// concludeLeg lands the leg at which a relay ended, as if it had been sent alone.
func (s *series) concludeLeg(ctx context.Context, l *leg) {
	if l.Inks != nil {
		s.conclude(ctx, l.flight, len(l.actions), l.complete)
		return
	}
	step := l.conclude(ctx, l.complete)
	switch {
	case !step.OK() || step.Note != "":
	case l.Text != nil:
		step = l.target.readBack(ctx, *l.Text)
	case l.Slide != nil:
		// Its keys are sent, and whatever is left of the way takes the usual rounds.
		step = s.fill(ctx, l.actions[0])
		step.Dispatch = Sent
	}
	s.record(step)
}
