// Package executor sends actions to a page as trusted input. It aims each one, guards
// every event as it arrives in the page, and verifies strokes from their pixels.
package executor

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/page"
)

// Options adjusts one batch.
type Options struct {
	// KeepGoing goes on after a stroke whose ink is missing or wrong.
	KeepGoing bool
	// Groups sends strokes whose ink is seen late in groups, as KeepGoing does. The batch ends after the first group with a failure.
	Groups bool
	// Provisional leaves out the last look at strokes, which finds ink that does not stay and ink off the strokes.
	// It is for a caller that looks at the whole surface itself.
	Provisional bool
	// Pace replaces the pace that is otherwise measured on each surface.
	Pace *Pace
	// OnStep is called with each outcome as it becomes final, in order.
	OnStep func(index int, step Step)
	// AllowURL, when set, can refuse the address of a goto.
	AllowURL func(url string) error
	// More says that the batch goes on in another call, so a drag that is held stays so. A call with no actions ends it.
	More bool
}

// Executor drives one page. Batches from several goroutines take turns.
type Executor struct {
	page *page.Page
	turn chan struct{}
	// garbage is set when the page has asked for a collection.
	garbage atomic.Bool

	// The rest belongs to the batch whose turn it is.
	surfaces  map[*page.Element]*surface
	serial    int
	roundTrip time.Duration
	// inkLife is how long ink has to stay, and how long late ink is waited for.
	inkLife time.Duration
	// last is the last pointer event that was sent, and modifiers the keys that are down for it.
	last      event
	modifiers int
	// position is where the mouse or the pen is, once it has been placed.
	position page.Point
	placed   bool
	recent   recent
	hold     *heldDrag
	chooser  *chooser
	lastShot keptShot
}

// New returns an executor for a page that was opened with Scripts.
//
// Deprecated: internal plumbing. Use Session.Act and Session.Batch.
func New(p *page.Page) *Executor {
	return &Executor{page: p, turn: make(chan struct{}, 1), surfaces: map[*page.Element]*surface{}, inkLife: inkLife}
}

// Run performs the actions in order, and ends at the first step that fails: the error is that step's.
// Nothing is sent if an action is malformed. The report has a step for every action in any case,
// and however Run ends, the pointer is released and the page takes its user's input again.
func (e *Executor) Run(ctx context.Context, actions []Action, options Options) (Report, error) {
	b := &batch{Executor: e, options: options, steps: make([]Step, len(actions))}
	for i := range b.steps {
		b.steps[i].Dispatch = NotSent
	}
	if err := cmp.Or(Validate(actions), checkFiles(actions)); err != nil {
		return b.report(), err
	}
	if err := e.takeTurn(ctx); err != nil {
		return b.report(), err
	}
	defer e.endTurn()
	defer e.watchGarbage()()
	defer func() {
		if options.More && b.failure == nil {
			b.disarm(ctx)
		} else {
			b.end(ctx)
		}
	}()
	for b.next < len(actions) && b.failure == nil {
		b.perform(ctx, kinds[actions[b.next].Act], actions[b.next:])
	}
	if b.failure != nil && len(actions) > 1 {
		return b.report(), fmt.Errorf("step %d (%s): %w", b.failedAt+1, actions[b.failedAt].Act, b.failure)
	}
	return b.report(), b.failure
}

func (e *Executor) takeTurn(ctx context.Context) error {
	select {
	case e.turn <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (e *Executor) endTurn() { <-e.turn }

// batch is one call of Run.
type batch struct {
	*Executor
	options Options
	steps   []Step
	// next is the first action that has no outcome yet.
	next     int
	failure  error
	failedAt int

	// audit is set while the verdicts of strokes may yet be revised, and reported counts the steps that OnStep has had.
	audit    *audit
	reported int
	stray    []page.Rect
	// waitedForInk is set once ink has been given its time to fade.
	waitedForInk bool
	// pressedSwitch is set from a press of Flutter's switch until a step has said so.
	pressedSwitch bool

	firstInput, lastOutcome time.Time
	// choosers has the file chooser that the page last asked for, while the guard is armed.
	choosers chan func(context.Context) (*page.Element, error)
	// stopGuard is set while the guard is armed.
	stopGuard func(context.Context)
	// streamFrom is the first action that may be aimed ahead, streamDelay actions after the last stream.
	streamFrom, streamDelay int
}

// perform carries out the first action, and those after it that can go with it.
func (b *batch) perform(ctx context.Context, k kind, actions []Action) {
	ctx, cancel, err := b.whileHeld(ctx, k)
	defer cancel()
	err = cmp.Or(err, context.Cause(ctx))
	if k.Passive {
		b.disarm(ctx)
	} else if err == nil {
		err = b.arm(ctx)
	}
	if !k.Draws {
		b.lastShot = keptShot{}
	}
	if !k.ReadOnly && !k.Draws {
		b.mayChangeTools()
	}
	switch {
	case err != nil:
		b.record(failed(NotSent, err))
	case k.SessionOnly:
		b.record(failed(NotSent, fault.Input("%s is an action of Session.Batch", actions[0].Act)))
	case b.streamAhead(ctx, actions):
	case k.Draws:
		b.strokes(ctx, actions)
	default:
		step := k.perform(b, ctx, actions[0])
		if b.noticeChooser(ctx) && step.Note == "" {
			step.Note = `it opened a file chooser: answer it with {"act":"upload","files":[…]}`
		}
		b.record(step)
	}
}

// record gives the next action its outcome.
func (b *batch) record(step Step) {
	b.next++
	b.set(b.next-1, b.withSwitchNote(step))
	b.notify()
}

func (b *batch) set(index int, step Step) {
	b.steps[index], b.lastOutcome = step, time.Now()
	_, onlyInk := step.Err.(inkError) //nolint:errorlint // never wrapped
	if step.Err != nil && (b.failure == nil || index < b.failedAt) && (!onlyInk || !b.options.KeepGoing) {
		b.failure, b.failedAt = step.Err, index
	}
}

// notify passes the outcomes that are final to OnStep.
func (b *batch) notify() {
	for ; b.options.OnStep != nil && b.audit == nil && b.reported < b.next; b.reported++ {
		if step := b.steps[b.reported]; step.Dispatch != NotSent || step.Err != nil {
			b.options.OnStep(b.reported, step)
		}
	}
}

func (b *batch) report() Report {
	report := Report{Steps: b.steps, Stray: b.stray}
	for _, step := range b.steps {
		if step.OK() {
			report.Completed++
		}
	}
	if !b.firstInput.IsZero() {
		report.Seconds = b.lastOutcome.Sub(b.firstInput).Seconds()
	}
	return report
}
