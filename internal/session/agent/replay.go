package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/recording"
)

// mendTurns is how many turns a model gets for one step.
const mendTurns = 8

// Replay repeats saved steps, whose inputs have been filled in. It stops at the first that does not fit, unless the model mends it.
func (t Task) Replay(ctx context.Context, saved *recording.Recording) (Result, error) {
	return t.perform(ctx, func(ctx context.Context, r *runner) error {
		// The session's first look gives refs their meanings, so it has to come before any that the player checks.
		if _, err := r.call(ctx, "observe", nil); err != nil {
			return err
		}
		player := recording.NewPlayer(r.Session, r.Wait)
		for at := 0; at < len(saved.Steps); {
			steps := recording.Group(saved.Steps[at:])
			if err := r.replayOrMend(ctx, player, saved, at, steps); err != nil {
				r.result.StoppedAt = at + 1
				return errorWithText{err, r.hide(fmt.Sprintf("step %d (%s): %v", at+1, steps[0], err))}
			}
			at += len(steps)
		}
		r.result.RecordedAnswer = saved.Answer
		return nil
	})
}

// errorWithText is an error with a message of its own.
type errorWithText struct {
	cause error
	text  string
}

func (e errorWithText) Error() string { return e.text }

func (e errorWithText) Unwrap() error { return e.cause }

// A misfit is why a step could not be repeated. Whatever caused it, the page has changed: it is not the user's bad input.
type misfit struct {
	why string
	// sent is set when input may have reached the page.
	sent bool
}

func (m *misfit) Error() string { return m.why }

func (r *runner) replayOrMend(ctx context.Context, player *recording.Player, saved *recording.Recording, at int, steps []recording.Step) error {
	if r.Pause(); ctx.Err() != nil {
		return context.Cause(ctx)
	}
	r.OnStep(Event{Number: at + 1, Step: r.hide(steps[0].String())})
	err := r.replay(ctx, player, steps)
	if err == nil {
		r.result.Replayed += len(steps)
		return nil
	}
	if lost := r.lost(); lost != nil {
		return lost
	}
	unfit, isMisfit := errors.AsType[*misfit](err)
	if !isMisfit || r.Model == nil {
		return err
	}
	tell := r.OnStep
	defer func() { r.OnStep = tell }()
	r.OnStep = func(event Event) {
		event.Number = at + 1
		tell(event)
	}
	for unfit != nil {
		r.OnStep(Event{Result: r.hide(unfit.why) + "\nasking the model to mend it"})
		if _, err := r.converse(ctx, r.mendTask(saved, at, steps, unfit), mendTurns); err != nil {
			return fmt.Errorf("%w; it was not mended: %w", unfit, err)
		}
		if unfit.sent {
			break
		}
		// What stands in for a step should bring what the step did. If not, the model has to account for that too.
		if unfit = nil; player.Followed(ctx, steps[len(steps)-1]) != nil {
			unfit = &misfit{why: "something was done in its place, but what should follow has not", sent: true}
		}
	}
	r.result.Mended += len(steps)
	return nil
}

func (r *runner) replay(ctx context.Context, player *recording.Player, steps []recording.Step) error {
	actions, err := player.Fit(ctx, steps)
	if err != nil {
		return &misfit{why: "no longer fits, so it was not sent: " + err.Error()}
	}
	repeat, err := callFor(steps[0], actions)
	if err != nil {
		return &misfit{why: err.Error()}
	}
	result, err := r.call(ctx, repeat.name, repeat.json())
	if err != nil {
		return err
	}
	if result.Err != nil {
		report, _, _ := strings.Cut(result.Text, "\nnext: ")
		return &misfit{why: safetext.Line(report), sent: true}
	}
	if steps[0].IsPaint() {
		r.Recorder.Painted(repeat.arguments)
	}
	if err := player.Followed(ctx, steps[len(steps)-1]); err != nil {
		return &misfit{why: "it was sent, but " + err.Error(), sent: true}
	}
	return nil
}

func callFor(first recording.Step, actions []executor.Action) (call, error) {
	if !first.IsPaint() {
		return call{"act", map[string]any{"actions": actions, "observe": "none"}}, nil
	}
	paint := call{name: "paint"}
	if json.Unmarshal(first.Paint, &paint.arguments) != nil || paint.arguments == nil {
		return paint, errors.New(`a painting was made here, and what it showed was not saved: give the step "paint", with the paint tool's arguments`)
	}
	paint.arguments["ref"], paint.arguments["selector"] = actions[0].Ref, actions[0].Selector
	return paint, nil
}

// mendTask asks for one step's work and no more, since the steps after it are still to be sent.
func (r *runner) mendTask(saved *recording.Recording, at int, steps []recording.Step, unfit *misfit) string {
	step, _ := json.Marshal(recording.Inputs(r.Inputs).HideEntered(steps))
	facts := fmt.Sprintf("step %d: %s\nwhat went wrong: %s", at+1, safetext.Cut(string(step), 2000), unfit.why)
	if next := at + len(steps); next < len(saved.Steps) {
		facts += "\nthe next step, which you must leave: " + saved.Steps[next].String()
	}
	task := "Saved steps are being repeated, and the page has changed. Do what this one step was meant to do and nothing more, then call done. " +
		"If nothing on the page has the same meaning, give up."
	if unfit.sent {
		task += " Its input may have arrived already: look before you repeat it."
	}
	if saved.Task != "" {
		task += "\nAll the steps together do this: " + saved.Task
	}
	return task + "\n" + asData(facts)
}
