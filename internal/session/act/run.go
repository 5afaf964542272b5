package act

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/underpaint/underpaint/executor"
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
}

// run is one batch under way.
type run struct {
	*Driver
	actions []executor.Action
	options Options
	outcome Outcome
	watch   *observe.Watch
	// started is the time of the first input.
	started time.Time
	// views holds the text of each observation, by the step that it followed.
	views map[int]string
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
	r := &run{Driver: d, actions: actions, options: options, watch: observe.StartWatch(d.page), views: map[int]string{}}
	// Refs keep the meanings that the author of the batch saw until the whole reply is ready.
	defer func() {
		r.watch.Close()
		d.observer.Confirm(ctx)
	}()
	err := r.all(ctx)
	r.outcome.Text = r.text()
	return r.outcome, err
}

func (r *run) all(ctx context.Context) error {
	r.outcome.Steps = make([]executor.Step, len(r.actions))
	for i := range r.outcome.Steps {
		r.outcome.Steps[i].Dispatch = executor.NotSent
	}
	for from := 0; from < len(r.actions); {
		to := r.stretchEnd(from)
		if err := r.stretch(ctx, from, to); err != nil {
			r.view(ctx, len(r.actions)-1)
			return err
		}
		switch {
		case to == len(r.actions) || r.options.Observe == observeEach:
			r.view(ctx, to-1)
		case setsOff(r.actions[to-1]) || r.actions[to].Act == "expect":
			// What goes wrong here is for the next step to report.
			_, _ = r.watch.Settle(ctx)
		}
		from = to
	}
	return nil
}

// setsOff reports whether an action tends to start something that the next should wait for.
func setsOff(action executor.Action) bool {
	return slices.Contains([]string{"click", "press", "type", "select", "goto", "dialog", "follow"}, action.Act)
}

// stretchEnd returns the end of the actions that can go to the executor together. Strokes are never kept waiting.
func (r *run) stretchEnd(from int) int {
	to := from + 1
	for ; to < len(r.actions) && r.options.Observe != observeEach; to++ {
		last, next := r.actions[to-1], r.actions[to]
		if isOurs(last) || isOurs(next) || next.Act == "expect" || (setsOff(last) && next.Act != "stroke") {
			break
		}
	}
	return to
}

// isOurs reports whether an action is about the session, and so beyond an executor.
func isOurs(action executor.Action) bool { return action.Act == "follow" || action.Act == "screenshot" }

// stretch performs the actions from one index up to another.
func (r *run) stretch(ctx context.Context, from, to int) error {
	if r.leaveClosed() {
		r.rewatch()
	}
	var report executor.Report
	var err error
	if isOurs(r.actions[from]) {
		report, err = r.own(ctx, r.actions[from])
	} else {
		report, err = r.executor.Run(ctx, r.actions[from:to], executor.Options{AllowURL: r.options.AllowURL})
	}
	copy(r.outcome.Steps[from:to], report.Steps)
	r.outcome.Completed += report.Completed
	if r.started.IsZero() {
		r.started = time.Now().Add(-time.Duration(report.Seconds * float64(time.Second)))
	}
	r.outcome.Seconds = time.Since(r.started).Seconds()
	if err == nil {
		return nil
	}
	at := from + max(0, slices.IndexFunc(report.Steps, func(step executor.Step) bool { return step.Error != "" }))
	step := &r.outcome.Steps[at]
	if step.Err == nil {
		step.Err, step.Error = err, err.Error()
	}
	if len(r.actions) == 1 {
		return step.Err
	}
	return fmt.Errorf("step %d (%s): %w", at+1, r.actions[at].Act, step.Err)
}

func (r *run) own(ctx context.Context, action executor.Action) (executor.Report, error) {
	perform := r.follow
	if action.Act == "screenshot" {
		perform = r.screenshot
	}
	note, err := perform(ctx, action)
	if err != nil {
		return executor.Report{}, err
	}
	return executor.Report{Completed: 1, Steps: []executor.Step{{Dispatch: executor.Sent, Note: note}}}, nil
}

func (r *run) follow(ctx context.Context, action executor.Action) (string, error) {
	next, err := r.tabs.choose(action.Tab)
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
		if err := r.vet(ctx, next.page); err != nil {
			return "", err
		}
	}
	r.enter(next)
	r.rewatch()
	return "", nil
}

// vet waits for a pop-up to load, and checks that its address is allowed.
func (r *run) vet(ctx context.Context, popup *page.Page) error {
	if err := popup.Loaded(ctx); err != nil || r.options.AllowURL == nil {
		return err
	}
	address, err := popup.URL(ctx)
	if err != nil || address == "about:blank" {
		return err
	}
	return r.options.AllowURL(address)
}

func (r *run) rewatch() {
	r.watch.Close()
	r.watch = observe.StartWatch(r.page)
}

func (r *run) screenshot(ctx context.Context, action executor.Action) (string, error) {
	if budget := cmp.Or(r.options.Images, defaultImages); len(r.outcome.Images) >= budget {
		return fmt.Sprintf("no picture: the batch's budget of %d is spent", max(budget, 0)), nil
	}
	_, _ = r.watch.Settle(ctx)
	picture, err := r.camera.Take(ctx, cameraOptions(action))
	if picture.JPEG != nil {
		r.outcome.Images = append(r.outcome.Images, picture)
	}
	return picture.Text, err
}

// view lets the page settle and observes it. A failure here is reported, and fails no step.
func (r *run) view(ctx context.Context, step int) {
	if ctx.Err() != nil {
		return
	}
	rested, err := r.watch.Settle(ctx)
	var dialog *page.Dialog
	switch {
	case r.options.Observe == observeNone && errors.As(err, &dialog):
		r.views[step] = joinLines(append(r.tabs.report(r.observer.Redact), observe.DialogLine(dialog))...)
	case r.options.Observe == observeNone:
		r.views[step] = joinLines(r.tabs.report(r.observer.Redact)...)
	case errors.Is(err, observe.ErrLoading) || errors.Is(err, page.ErrUnresponsive):
		r.views[step] = unobserved(err)
	default:
		r.views[step] = r.changes(ctx, rested || err != nil)
	}
}

func (r *run) changes(ctx context.Context, rested bool) string {
	before := r.page
	seen, err := r.look(ctx, observe.Options{Tokens: r.options.Tokens})
	if r.page != before {
		r.rewatch()
	}
	if err != nil {
		return unobserved(err)
	}
	r.outcome.Observations = append(r.outcome.Observations, seen)
	if !rested {
		return joinLines(seen.Text, "the page is still busy")
	}
	return seen.Text
}
