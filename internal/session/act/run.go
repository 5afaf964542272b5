package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/screenshot"
	"github.com/underpaint/underpaint/page"
)

// Outcome is what a batch did, and what the page shows because of it.
type Outcome struct {
	executor.Report
	// Text is all of it as an agent reads it: what was sent, what failed and what changed.
	Text string `json:"text"`
	// Observations has one entry, one for each step that ran, or none, as the options asked.
	Observations []observe.Observation `json:"observations,omitempty"`
	// Images are the pictures of the screenshot steps, without those that were identical to the last.
	Images []screenshot.Picture `json:"images,omitempty"`
	// Downloads are the files that the page had the browser download, or tried to.
	Downloads []browser.Download `json:"downloads,omitempty"`
}

// batch is one list of actions under way.
type batch struct {
	*Driver
	actions []executor.Action
	options Options
	outcome Outcome
	watch   *observe.Watch
	// started is the time of the first input.
	started time.Time
	// observed holds the text of each observation, by the step that it followed.
	observed map[int]string
}

// Run performs the actions in order, and stops at the first that fails. It then returns that step's
// error along with the outcome. The outcome is empty only when the batch was refused as a whole.
func (d *Driver) Run(ctx context.Context, actions []executor.Action, options Options) (Outcome, error) {
	if err := validate(actions, options); err != nil {
		return Outcome{}, err
	}
	d.leaveClosed()
	namesRef := func(a executor.Action) bool { return a.Ref != "" || a.ToRef != "" }
	if options.Observe != observeNone || slices.ContainsFunc(actions, namesRef) {
		if err := d.observer.Prime(ctx); err != nil {
			return Outcome{}, err
		}
	}
	if options.Observe != observeNone {
		d.observer.BeforeInput(ctx)
	}
	b := &batch{Driver: d, actions: actions, options: options, watch: observe.StartWatch(d.page), observed: map[int]string{}}
	// Refs keep the meanings that the author of the batch saw until the whole reply is ready.
	defer func() {
		b.watch.Close()
		d.observer.Confirm(ctx)
	}()
	d.downloaded = nil
	err := b.all(ctx)
	b.letGo(ctx)
	b.outcome.Text, b.outcome.Downloads = b.text(), d.downloaded
	return b.outcome, err
}

func (b *batch) all(ctx context.Context) error {
	b.outcome.Steps = slices.Repeat([]executor.Step{{Dispatch: executor.NotSent}}, len(b.actions))
	for from := 0; from < len(b.actions); {
		to := b.groupEnd(from)
		if err := b.runGroup(ctx, from, to); err != nil {
			b.observe(ctx, len(b.actions)-1)
			return err
		}
		switch {
		case to == len(b.actions) || b.options.Observe == observeEach:
			b.observe(ctx, to-1)
		case b.actions[to-1].Traits().SetsOff || b.actions[to].Traits().NeedsRest:
			// What goes wrong here is for the next step to report.
			_, _ = b.watch.Settle(ctx)
		}
		from = to
	}
	return nil
}

// letGo releases a drag that is still held. The reply shows the page from before that.
func (b *batch) letGo(ctx context.Context) {
	if slices.ContainsFunc(b.actions, func(a executor.Action) bool { return a.Hold }) {
		_, _ = b.executor.Run(context.WithoutCancel(ctx), nil, executor.Options{})
	}
}

// groupEnd returns the end of the actions that can go to the executor together. Strokes are never kept waiting.
func (b *batch) groupEnd(from int) int {
	to := from + 1
	for ; to < len(b.actions) && b.options.Observe != observeEach; to++ {
		last, next := b.actions[to-1].Traits(), b.actions[to].Traits()
		if last.SessionOnly || next.SessionOnly || next.NeedsRest || (last.SetsOff && !next.Draws) || b.Recorder != nil && (!last.Draws || !next.Draws) {
			break
		}
	}
	return to
}

// runGroup performs the actions from one index up to another.
func (b *batch) runGroup(ctx context.Context, from, to int) error {
	if b.leaveClosed() {
		b.rewatch()
	}
	var report executor.Report
	recorded := b.Recorder.Before(ctx, b.actions[from:to]...)
	defer func() { recorded(report.Completed) }()
	var err error
	if b.actions[from].Traits().SessionOnly {
		if !b.actions[from].Traits().MidDrag {
			b.letGo(ctx)
		}
		report, err = b.own(ctx, b.actions[from])
	} else {
		report, err = b.executor.Run(ctx, b.actions[from:to], executor.Options{AllowURL: b.options.AllowURL, More: true})
	}
	copy(b.outcome.Steps[from:to], report.Steps)
	b.outcome.Completed, b.outcome.Stray = b.outcome.Completed+report.Completed, append(b.outcome.Stray, report.Stray...)
	if b.started.IsZero() {
		b.started = time.Now().Add(-time.Duration(report.Seconds * float64(time.Second)))
	}
	b.outcome.Seconds = time.Since(b.started).Seconds()
	if err == nil {
		return nil
	}
	at := from + max(0, slices.IndexFunc(report.Steps, func(step executor.Step) bool { return step.Error != "" }))
	step := &b.outcome.Steps[at]
	if step.Err == nil {
		step.Err, step.Error = err, err.Error()
	}
	if len(b.actions) == 1 {
		return step.Err
	}
	return fmt.Errorf("step %d (%s): %w", at+1, b.actions[at].Act, step.Err)
}

func (b *batch) own(ctx context.Context, action executor.Action) (executor.Report, error) {
	perform := b.follow
	if action.Act == "screenshot" {
		perform = b.screenshot
	}
	note, err := perform(ctx, action)
	if err != nil {
		return executor.Report{}, err
	}
	return executor.Report{Completed: 1, Steps: []executor.Step{{Dispatch: executor.Sent, Note: note}}}, nil
}

func (b *batch) follow(ctx context.Context, action executor.Action) (string, error) {
	next, err := b.tabs.choose(action.Tab)
	if err != nil {
		return "", err
	}
	select {
	case <-next.ready:
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	if next.err != nil {
		return "", next.err
	}
	if next.opener != nil && next.page.Dialog() == nil {
		if err := b.checkAddress(ctx, next.page); err != nil {
			return "", err
		}
	}
	b.enter(next)
	b.rewatch()
	return "", nil
}

// checkAddress waits for a pop-up to load, and checks that its address is allowed.
func (b *batch) checkAddress(ctx context.Context, popup *page.Page) error {
	if err := popup.Loaded(ctx); err != nil || b.options.AllowURL == nil {
		return err
	}
	address, err := popup.URL(ctx)
	if err != nil || address == "about:blank" {
		return err
	}
	return b.options.AllowURL(address)
}

func (b *batch) rewatch() {
	b.watch.Close()
	b.watch = observe.StartWatch(b.page)
}

func (b *batch) screenshot(ctx context.Context, action executor.Action) (string, error) {
	if budget := cmp.Or(b.options.Images, defaultImages); len(b.outcome.Images) >= budget {
		return fmt.Sprintf("no picture: the batch's budget of %d is spent", max(budget, 0)), nil
	}
	_, _ = b.watch.Settle(ctx)
	picture, err := b.screenshots.Take(ctx, screenshotOptions(action))
	if picture.JPEG != nil {
		b.outcome.Images = append(b.outcome.Images, picture)
	}
	return picture.Text, err
}

// observe lets the page settle and observes it. A failure here is reported, and fails no step.
func (b *batch) observe(ctx context.Context, step int) {
	if ctx.Err() != nil {
		return
	}
	rested, err := b.observer.Settle(ctx, b.watch)
	var dialog *page.Dialog
	switch {
	case b.options.Observe == observeNone && errors.As(err, &dialog):
		b.observed[step] = joinLines(append(b.notices(ctx), observe.DialogLine(dialog))...)
	case b.options.Observe == observeNone:
		b.observed[step] = joinLines(b.notices(ctx)...)
	case errors.Is(err, observe.ErrLoading) || errors.Is(err, page.ErrUnresponsive):
		b.observed[step] = unobserved(err)
	default:
		b.observed[step] = b.changes(ctx, rested || err != nil)
	}
}

func (b *batch) changes(ctx context.Context, rested bool) string {
	before := b.page
	seen, err := b.look(ctx, observe.Options{Tokens: b.options.Tokens})
	if b.page != before {
		b.rewatch()
	}
	if err != nil {
		return unobserved(err)
	}
	b.outcome.Observations = append(b.outcome.Observations, seen)
	if !rested {
		return joinLines(seen.Text, "the page is still busy")
	}
	return seen.Text
}
