package executor

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// The guard's rules, and its own reasons to halt; see Plan in js/executor.d.ts.
const (
	strokeRule = "stroke"
	clickRule  = "click"
	dragRule   = "drag"
	keysRule   = "keys"

	doubt     Change = "doubt"
	abandoned Change = "abandoned"
	lapsed    Change = "lapsed"
)

// check is a main-world method that must answer "" for a press to reach the page.
// It is called with Args and then the pointer's client position.
type check struct {
	Method string `json:"method"`
	Args   []any  `json:"args"`
	// at is the point of the target that it vouches for.
	at page.Point
}

type guardPlan struct {
	Serial  int      `json:"serial"`
	Target  int      `json:"target"`
	Rule    string   `json:"rule"`
	Events  [][3]any `json:"events"`
	Confirm *check   `json:"confirm,omitempty"`
	Drop    int      `json:"drop,omitempty"`
}

// progress is what the guard has seen of a plan.
type progress struct {
	Serial int `json:"serial"`
	// Began and Ended count gestures, and Arrived the events that passed.
	Began    int       `json:"began"`
	Ended    int       `json:"ended"`
	Arrived  int       `json:"arrived"`
	Holding  bool      `json:"holding"`
	Halt     *Refusal  `json:"halt"`
	Outcomes []outcome `json:"outcomes"`
}

// flight is input on its way to one target, under one plan of the guard.
type flight struct {
	*batch
	target *target
	plan   guardPlan
	// sent holds the events that were written, and unanswered their replies that are still due.
	sent       []event
	unanswered []*browser.Reply
	// presses counts the gestures whose press was written.
	presses int
	stop    func()
	// lost is set if sight of the page was lost before the landing.
	lost error

	mu       sync.Mutex
	seen     progress
	outcomes map[int]outcome
	stray    string
}

func (b *batch) newFlight(t *target, rule string, events []event) *flight {
	b.serial++
	f := &flight{batch: b, target: t, outcomes: map[int]outcome{}}
	f.plan = guardPlan{Serial: b.serial, Target: t.ID, Rule: rule, Events: f.expectations(events), Confirm: t.confirm}
	return f
}

// prepare starts listening for the guard's reports. The caller has the page expect the plan, and calls stop.
func (b *batch) prepare(t *target, rule string, events []event) *flight {
	f := b.newFlight(t, rule, events)
	stopReports := b.page.Listen("guard", func(_ *page.Frame, data json.RawMessage) {
		var update progress
		if json.Unmarshal(data, &update) == nil {
			f.note(update)
		}
	})
	stopStrays := b.page.Listen("stray", func(from *page.Frame, data json.RawMessage) {
		f.mu.Lock()
		defer f.mu.Unlock()
		if from != t.Frame && f.stray == "" {
			_ = json.Unmarshal(data, &f.stray)
		}
	})
	f.stop = func() {
		stopReports()
		stopStrays()
	}
	return f
}

func (f *flight) expectations(events []event) [][3]any {
	toClient := f.target.frame.Inverse()
	expected := make([][3]any, len(events))
	for i, e := range events {
		at := rounded(toClient.Apply(e.at))
		expected[i] = [3]any{e.phase, at.X, at.Y}
	}
	return expected
}

func (f *flight) note(update progress) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if update.Serial != f.plan.Serial {
		return
	}
	for _, o := range update.Outcomes {
		f.outcomes[o.Index] = o
	}
	if update.Arrived >= f.seen.Arrived && (update.Halt != nil || f.seen.Halt == nil) {
		f.seen = update
	}
}

func (f *flight) progress() progress {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.seen
}

// stopped reports whether more input would only be swallowed.
func (f *flight) stopped() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.seen.Halt != nil || f.stray != "" || f.target.left()
}

func (f *flight) write(e event, apart bool) {
	f.sent = append(f.sent, e)
	f.unanswered = append(f.unanswered, f.emit(e, apart))
	if e.phase == pressing {
		f.presses++
	}
}

// drain waits until at most keep events are unanswered.
func (f *flight) drain(ctx context.Context, keep int) error {
	for len(f.unanswered) > keep {
		var refusal *browser.ProtocolError
		// The browser refuses input between two documents; the guard's count says what arrived.
		if err := f.page.Wait(ctx, f.unanswered[0], nil); err != nil && !errors.As(err, &refusal) {
			return err
		}
		f.unanswered = f.unanswered[1:]
	}
	return nil
}

// land waits for the input to arrive, has the guard end the plan with method, and releases
// the pointer. An error means that sight of the page was lost. Complete says that all was sent.
func (f *flight) land(ctx context.Context, complete bool, method string, args ...any) error {
	if f.lost != nil {
		return f.lost
	}
	if err := f.drain(ctx, 0); err != nil {
		return err
	}
	frame := f.target.Frame
	if f.target.left() {
		return errors.Join(page.ErrNavigated, f.letGo(ctx))
	}
	if !complete {
		frame.Start(page.Isolated, "guard.abandon")
	}
	var final progress
	if err := frame.Call(ctx, page.Isolated, method, &final, args...); err != nil {
		return err
	}
	f.note(final)
	if final.Holding {
		return f.release(ctx, f.sent[min(max(final.Arrived, 1), len(f.sent))-1])
	}
	return f.letGo(ctx)
}

// release gives an app that saw a press its release, at the last point that it saw, and nothing else.
func (f *flight) release(ctx context.Context, last event) error {
	t, at := f.target, last.at
	if now, err := t.Geometry(ctx); err == nil && t.geometry != nil {
		at = now.ToViewport.Apply(t.geometry.ToViewport.Inverse().Apply(at))
	}
	for _, phases := range [][]phase{{lifting}, {pressing, lifting}} {
		if f.held == nil && len(phases) == 1 {
			continue
		}
		var owed bool
		if err := t.Frame.Call(ctx, page.Isolated, "guard.release", &owed); err != nil || !owed {
			break
		}
		for _, p := range phases {
			f.unanswered = append(f.unanswered, f.emit(last.event(p, at), false))
		}
		if err := f.drain(ctx, 0); err != nil {
			return err
		}
	}
	return f.letGo(ctx)
}

// obstacle says what stopped the flight, given land's error, or nil if nothing did.
func (f *flight) obstacle(ctx context.Context, lost error) error {
	f.mu.Lock()
	halt, stray := f.seen.Halt, f.stray
	f.mu.Unlock()
	own := halt == nil || halt.Change == doubt || halt.Change == abandoned
	switch {
	case lost != nil && !errors.Is(lost, page.ErrNavigated):
		return lost
	case lost != nil || (!own && f.target.left()):
		return refuse(Navigated, "the page navigated away")
	case stray != "" && (own || halt.Change == Moved):
		return f.target.displaced(ctx, refuse(Covered, "the target is covered by %s in another frame", stray))
	case !own && halt.Change == Moved:
		return f.target.displaced(ctx, refuse(Moved, "%s", halt.Message))
	case !own:
		return refuse(halt.Change, "%s", halt.Message)
	}
	return nil
}

// uncertain reports whether input that the guard did not report may have reached the page all the same.
func (f *flight) uncertain(lost error) bool {
	halt := f.progress().Halt
	if halt != nil {
		return halt.Change == lapsed
	}
	return lost != nil && !errors.Is(lost, page.ErrNavigated)
}

// conclude lands the flight of a single action and gives its outcome.
func (f *flight) conclude(ctx context.Context, complete bool) Step {
	longer, cancel := outlasting(ctx)
	defer cancel()
	lost := f.land(longer, complete, "guard.finish")
	seen := f.progress()
	var dialog *page.Dialog
	switch {
	case seen.Began > 0 && errors.As(lost, &dialog):
		return Step{Dispatch: Sent, Note: dialog.Error()}
	case seen.Began > 0 && seen.Halt == nil && complete && (errors.Is(lost, page.ErrNavigated) || errors.Is(lost, page.ErrClosed)):
		return Step{Dispatch: Sent} // leaving the page was the action's effect
	}
	err := f.obstacle(longer, lost)
	if err == nil && !complete {
		err = context.Cause(ctx)
	}
	switch {
	case seen.Began > 0 && err == nil:
		return Step{Dispatch: Sent}
	case seen.Began > 0:
		return failed(Sent, fmt.Errorf("%w, after the input had begun", err))
	case err == nil:
		return failed(Unknown, errors.New("the input did not arrive in the page"))
	case f.uncertain(lost):
		return failed(Unknown, err)
	}
	return failed(NotSent, err)
}

func refuse(change Change, format string, args ...any) *Refusal {
	return &Refusal{change, safetext.Cut(safetext.Line(fmt.Sprintf(format, args...)), 500)}
}
