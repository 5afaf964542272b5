package recording

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/formats"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/page"
)

const appearWait = 2 * time.Second

// A Recorder follows a session, and keeps the steps that held.
type Recorder struct {
	looker
	recording Recording
	inputs    Inputs
	// before is the view before the last step, until what followed that step has been noted.
	before *view
	// failure is why a step that held could not be described. A recording without it would mislead.
	failure error
}

// Start begins a recording at the session's page, which address led to, if that is not empty.
// The inputs are kept out of it, as passwords are.
func Start(ctx context.Context, session Session, address, task string, inputs Inputs) (r *Recorder, err error) {
	r = &Recorder{looker: looker{session: session}, inputs: Inputs{}, recording: Recording{Version: formats.Recording, Task: task, URL: address}}
	maps.Copy(r.inputs, inputs)
	if _, err = r.look(ctx); err == nil && address == "" {
		r.recording.URL, err = request.Address(ctx, session.Page())
	}
	if err == nil {
		r.noteSecrets(r.recording.URL)
		r.recording.Viewport, _ = viewportOf(ctx, session.Page()) // a dialog hides it, and a replay can do without
	}
	return r, err
}

// Before is called with one action, or a run of strokes, before it is sent. The result takes how many of them held.
// A click by name that is saved as one on an object is changed to that, so that what is sent is what is saved.
// A nil recorder does nothing.
func (r *Recorder) Before(ctx context.Context, actions ...executor.Action) (after func(held int)) {
	if r == nil {
		return func(int) {}
	}
	v, err := r.look(ctx)
	r.noteOutcome(v, err)
	steps := make([]Step, len(actions))
	for i, action := range actions {
		if action.Act == "goto" {
			steps[i].Action = executor.Action{Act: "goto", URL: r.relative(action.URL)}
			err = nil // it may be the way out of a page that cannot be read
		} else if err == nil {
			// The executor gives a target time to appear, so this has to as well.
			err = r.until(ctx, v, appearWait, func(now *view) (err error) {
				v = now
				steps[i], err = r.describe(ctx, v, action)
				return err
			})
			if action.Name != "" && steps[i].Object != "" {
				actions[i].Name, actions[i].Object = "", steps[i].Object
			}
		}
	}
	return func(held int) {
		if held > 0 && err != nil {
			r.failure = cmp.Or(r.failure, fmt.Errorf("step %d (%s) could not be saved: %w", len(r.recording.Steps)+1, actions[0].Act, err))
		}
		for _, step := range steps[:held] {
			if step.Act != "" {
				r.add(step)
				r.before = v
			}
		}
	}
}

// Settled notes what followed the last step.
func (r *Recorder) Settled(ctx context.Context) {
	if r != nil && r.before != nil {
		r.noteOutcome(r.look(ctx))
	}
}

func (r *Recorder) noteOutcome(now *view, err error) {
	if r.before != nil && err == nil {
		// What scrolling or hovering brings into view depends on the viewport.
		if last := &r.recording.Steps[len(r.recording.Steps)-1]; last.Act != "scroll" && last.Act != "hover" {
			last.Then = now.since(r.before)
		}
	}
	r.before = nil
}

func (r *Recorder) add(step Step) {
	steps := r.recording.Steps
	if n := len(steps); n > 0 && step.secret != "" && step.Act == "type" && steps[n-1].Act == "type" && steps[n-1].String() == step.String() {
		steps[n-1].Text = new(steps[n-1].entered() + step.entered())
		return
	}
	r.recording.Steps = append(r.recording.Steps, step)
}

// Painted gives the last step, which is a painting, the arguments with which it can be repeated.
func (r *Recorder) Painted(arguments map[string]any) {
	if r == nil || len(r.recording.Steps) == 0 {
		return
	}
	if last := &r.recording.Steps[len(r.recording.Steps)-1]; last.IsPaint() && last.Paint == nil {
		maps.DeleteFunc(arguments, func(name string, _ any) bool { return name == "ref" || name == "selector" || name == "resume" })
		last.Paint, _ = json.Marshal(arguments) // it came from JSON
	}
}

// describe returns an action as a step, or no step for one that is not worth repeating.
func (r *Recorder) describe(ctx context.Context, v *view, a executor.Action) (step Step, err error) {
	if a.Act == "screenshot" || a.Traits().ReadOnly && a.Ref != "" && v.controls.byRef(a.Ref) == nil {
		return step, nil
	}
	if v.Dialog == nil && !a.Traits().Passive {
		if a, err = v.aim(ctx, a); err != nil {
			return step, err
		}
	}
	step.Action = a
	if step.Precondition, err = v.precondition(ctx, a); err != nil {
		return step, err
	}
	if a.Ref != "" && a.At != nil && (a.Act == "click" || a.Act == "hover") {
		if o, _ := v.objectAt(ctx, a.Ref, *a.At); o.Text != "" {
			step.Within, step.At = o.Path, &page.Point{X: a.At.X - o.Box.X, Y: a.At.Y - o.Box.Y}
		}
	}
	if step.On, err = v.target(ctx, &step.Ref, &step.Selector); err != nil {
		return step, err
	}
	if step.Onto, err = v.target(ctx, &step.ToRef, &step.ToSelector); err != nil {
		return step, err
	}
	oneKey := a.Act == "press" && utf8.RuneCountInString(a.Key) == 1
	if element, _ := v.element(ctx, a.Ref, a.Selector); element != nil && (step.entered() != "" || oneKey) {
		d, err := describe(ctx, element)
		if err != nil || d.Secret {
			r.hideText(&step)
			return step, err
		}
	}
	text := strings.TrimSpace(step.entered())
	step.Copied = r.hasRead(text) && !holder(text)(r.recording.Task)
	return step, nil
}

// hideText marks a step that enters a password.
func (r *Recorder) hideText(step *Step) {
	if step.secret = "password"; step.On != nil && step.On.Name != "" {
		step.secret = step.On.Name
	}
	if step.Act == "press" {
		step.Act, step.Text, step.Key = "type", new(step.Key), ""
	} else if text := strings.TrimRight(step.entered(), "\n\t"); len(text) >= shortestHidden {
		r.inputs.add(step.secret, text) // also if the step then fails, as the task may hold it
	}
}

// relative returns an address on the starting site without that site, so that it can be replayed on another.
func (r *Recorder) relative(address string) string {
	r.noteSecrets(address)
	if home, err := url.Parse(r.recording.URL); err == nil && home.Host != "" {
		if rest, found := strings.CutPrefix(address, home.Scheme+"://"+home.Host+"/"); found && !strings.HasPrefix(rest, "/") {
			return "/" + rest
		}
	}
	return address
}

// noteSecrets makes inputs of the passwords in an address.
func (r *Recorder) noteSecrets(address string) {
	whole, err := url.Parse(address)
	if err != nil {
		return
	}
	if password, _ := whole.User.Password(); password != "" {
		r.inputs.add("password", password)
	}
	for name, values := range whole.Query() {
		if probe := "?" + url.QueryEscape(name) + "=x"; values[0] != "" && r.observer.Redact(probe) != probe {
			r.inputs.add(name, values[0])
		}
	}
}

// Hide takes the passwords that have been entered out of a text.
func (r *Recorder) Hide(text string) string { return r.inputs.Hide(text) }

// Save writes what has been recorded.
func (r *Recorder) Save(path, answer string) error {
	if r.failure != nil {
		return r.failure
	}
	whole, inputs := r.recording, maps.Clone(r.inputs)
	whole.Steps = slices.Clone(whole.Steps)
	for i, step := range whole.Steps {
		if text := strings.TrimRight(step.entered(), "\n\t"); step.secret != "" && text != "" {
			whole.Steps[i].Text, whole.Steps[i].Value = new("{"+inputs.add(step.secret, text)+"}"+step.entered()[len(text):]), nil
		} else if step.enters() && slices.Contains(slices.Collect(maps.Values(inputs)), text) {
			whole.Steps[i].Text, whole.Steps[i].Value, whole.Steps[i].Copied = new(inputs.hide(step.entered(), 1)), nil, false
		}
	}
	hidden, err := whole.mapText(inputs.Hide)
	if err != nil {
		return err
	}
	steps, _ := json.Marshal([]any{hidden.URL, hidden.Steps})
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if strings.Contains(string(steps), "{"+name+"}") {
			hidden.Inputs = append(hidden.Inputs, name)
		}
	}
	hidden.Task, hidden.Answer = inputs.hide(whole.Task, 1), inputs.Hide(answer)
	return hidden.write(path)
}
