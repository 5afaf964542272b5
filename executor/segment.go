package executor

import (
	"context"
	"errors"
	"fmt"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// The guard's rules, and its own reasons to halt; see Plan in js/executor.d.ts.
const (
	strokeRule = "stroke"
	clickRule  = "click"
	dragRule   = "drag"
	keysRule   = "keys"

	unconfirmed Change = "unconfirmed"
	abandoned   Change = "abandoned"
	lapsed      Change = "lapsed"
)

var errNotArrived = errors.New("the input did not arrive in the page")

// check is a main-world method that must answer "" for a press to reach the page.
// It is called with Args and then the pointer's client position.
type check struct {
	Method string `json:"method"`
	Args   []any  `json:"args"`
	// Moving says that the object has been seen to move, so that the press should not wait.
	Moving bool `json:"moving"`
	// at is the point of the target that it vouches for.
	at page.Point
}

// guardPlan is Plan in js/executor.d.ts.
type guardPlan struct {
	Serial    int      `json:"serial"`
	Target    int      `json:"target"`
	Rule      string   `json:"rule"`
	Events    [][3]any `json:"events"`
	Needs     needs    `json:"needs"`
	Confirm   *check   `json:"confirm,omitempty"`
	Drop      int      `json:"drop,omitempty"`
	Text      *string  `json:"text,omitempty"`
	Ink       *inkPlan `json:"ink,omitempty"`
	Modifiers bool     `json:"modifiers,omitempty"`
	Loose     bool     `json:"loose,omitempty"`
	Fingers   int      `json:"fingers,omitempty"`
	Held      bool     `json:"held,omitempty"`
	Native    bool     `json:"native,omitempty"`
	Repeats   bool     `json:"repeats,omitempty"`
}

// progress is what the guard has seen of a plan.
type progress struct {
	Serial int `json:"serial"`
	// Began and Ended count gestures, and Arrived the events that passed.
	Began   int  `json:"began"`
	Ended   int  `json:"ended"`
	Arrived int  `json:"arrived"`
	Holding bool `json:"holding"`
	// Native says that the browser took over a drag, and Dropped that something took its drop.
	Native   bool      `json:"native"`
	Dropped  bool      `json:"dropped"`
	Halt     *Refusal  `json:"halt"`
	Outcomes []outcome `json:"outcomes"`
	ReadBack *readBack `json:"readBack"`
}

// segment is the input to one target under one plan of the guard: that of one action, or of a run of strokes.
type segment struct {
	// stream is set when it is sent.
	*stream
	target *target
	plan   guardPlan
	// input writes its events, and reports whether it wrote them all.
	input func(context.Context, *segment) bool

	// keep, if set, is called in place of the release when all has arrived and the pointer is still down.
	keep func(native bool)

	// sent holds the pointer events that were written, and presses counts the presses among them.
	sent     []event
	presses  int
	complete bool
	// lost is set if contact with the page was lost before the guard's last word on it.
	lost error

	// Guarded by the stream's lock.
	seen     progress
	outcomes map[int]outcome
	// stray names what got input in another frame.
	stray string
}

// pointerSegment returns the segment that sends events to a watched target.
func pointerSegment(t *target, rule string, n needs, events []event, pace Pace) *segment {
	f := &segment{target: t, plan: guardPlan{Target: t.ID, Rule: rule, Events: t.expectations(events), Needs: n, Confirm: t.confirm}}
	f.plan.allowFor(events)
	f.input = func(ctx context.Context, f *segment) bool {
		return f.play(ctx, events, pace, f.window(ctx, len(events)+len(f.unanswered)))
	}
	return f
}

// allowFor has the guard allow for the modifier keys of events, and for a finger's moves, which the browser merges.
func (p *guardPlan) allowFor(events []event) {
	for _, e := range events {
		p.Modifiers, p.Loose = p.Modifiers || e.modifiers != 0, p.Loose || !e.hovers()
	}
}

// keySegment returns the segment in which input sends keys to a watched target.
func keySegment(t *target, n needs, input func(context.Context, *segment) bool) *segment {
	return &segment{target: t, plan: guardPlan{Target: t.ID, Rule: keysRule, Needs: n}, input: input}
}

func (t *target) expectations(events []event) [][3]any {
	toClient := t.frame.Inverse()
	expected := make([][3]any, 0, len(events))
	expect := func(p phase, at page.Point) {
		at = rounded(toClient.Apply(at))
		expected = append(expected, [3]any{p, at.X, at.Y})
	}
	for _, e := range events {
		if expect(e.phase, e.at); e.second != nil {
			expect(e.phase, *e.second)
		}
	}
	return expected
}

func (f *segment) progress() progress {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.seen
}

func (f *segment) write(e event, apart bool) {
	f.keys(f.setModifiers(e.modifiers))
	f.sent = append(f.sent, e)
	f.unanswered = append(f.unanswered, f.emit(e, apart))
	if e.phase == pressing {
		f.presses++
	}
}

// release gives an app that saw a press its release, at the last point that it saw, and nothing else.
func (f *segment) release(ctx context.Context, last event) error {
	t, at := f.target, last.at
	if now, err := t.Geometry(ctx); err == nil && t.geometry != nil {
		at = now.ToViewport.Apply(t.geometry.ToViewport.Inverse().Apply(at))
	}
	for _, phases := range [][]phase{{lifting}, {pressing, lifting}} {
		if !f.last.down && len(phases) == 1 {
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
	return f.lift(ctx)
}

// obstacle says what stopped the segment, or nil if nothing did.
func (f *segment) obstacle(ctx context.Context) error {
	f.mu.Lock()
	halt, stray := f.seen.Halt, f.stray
	f.mu.Unlock()
	own := halt == nil || halt.Change == unconfirmed || halt.Change == abandoned
	switch {
	case f.lost != nil && !errors.Is(f.lost, page.ErrNavigated):
		return f.lost
	case f.lost != nil || (!own && f.target.left()):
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
func (f *segment) uncertain() bool {
	if halt := f.progress().Halt; halt != nil {
		return halt.Change == lapsed
	}
	return f.lost != nil && !errors.Is(f.lost, page.ErrNavigated)
}

// step gives the outcome of the segment of one action, once it has been sent.
func (f *segment) step(ctx context.Context) Step {
	longer, cancel := withGrace(ctx)
	defer cancel()
	seen := f.progress()
	var dialog *page.Dialog
	switch {
	case seen.Began > 0 && errors.As(f.lost, &dialog):
		return Step{Dispatch: Sent, Note: dialog.Error()}
	case seen.Began > 0 && seen.Halt == nil && f.complete && (errors.Is(f.lost, page.ErrNavigated) || errors.Is(f.lost, page.ErrClosed)):
		return Step{Dispatch: Sent} // leaving the page was the action's effect
	}
	err := f.obstacle(longer)
	if err == nil && !f.complete {
		err = context.Cause(ctx)
	}
	switch {
	case seen.Began > 0 && err == nil:
		return seen.ReadBack.step(f.plan.Text)
	case seen.Began > 0:
		return failed(Sent, fmt.Errorf("%w, after the input had begun", err))
	case err == nil:
		return failed(Unknown, errNotArrived)
	case f.uncertain():
		return failed(Unknown, err)
	}
	return failed(NotSent, err)
}

func refuse(change Change, format string, args ...any) *Refusal {
	return &Refusal{change, safetext.Cut(safetext.Line(fmt.Sprintf(format, args...)), 500)}
}
