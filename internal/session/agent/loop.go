package agent

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/recording"
	"github.com/underpaint/underpaint/internal/session/tools"
)

var (
	//go:embed prompt.txt
	prompt       string
	systemPrompt = tools.Instructions + "\n" + prompt
	prefixTokens = safetext.Tokens(systemPrompt) + safetext.Tokens(string(tools.List))
)

const (
	// mostFailures is how often one call may fail before the run ends.
	mostFailures = 3
	// mostShortenings is how often a prompt that the model finds too long is halved.
	mostShortenings = 3

	correction = `Reply with one tool call, such as {"name":"done","arguments":{"answer":"ANSWER"}}.`
	doneCheck  = "Not ended yet. This is the whole page now. If it shows that the task is done and your answer is right, call done again; if not, go on."
)

// Task is a session with what is to be done on it.
type Task struct {
	Session Session
	Options
	// Recorder, if set, hears of the session's steps already.
	Recorder *recording.Recorder
	// Pause is called between steps, and returns when the work may go on.
	Pause func()
}

// A runner is one run or replay under way.
type runner struct {
	Task
	host   *host
	result Result
	// failures counts how often each call has failed since it last worked.
	failures map[string]int
}

// Run does a task that is given in words. The error says why it is not done.
func (t Task) Run(ctx context.Context, words string) (Result, error) {
	switch {
	case strings.TrimSpace(words) == "":
		return Result{}, fault.Input("the task is empty")
	case t.Model == nil:
		return Result{}, fault.Input("a task needs a model")
	}
	return t.perform(ctx, func(ctx context.Context, r *runner) (err error) {
		r.result.Answer, err = r.converse(ctx, words, r.MaxTurns)
		return err
	})
}

// perform runs work within the limit on time, and saves the steps if it succeeds.
func (t Task) perform(ctx context.Context, work func(context.Context, *runner) error) (_ Result, err error) {
	t.Options = t.withDefaults()
	r := &runner{Task: t, failures: map[string]int{}}
	outOfTime := fmt.Errorf("the limit of %s has passed (%s)", t.MaxTime, fault.Option("max-time"))
	ctx, cancel := context.WithTimeoutCause(ctx, t.MaxTime, outOfTime)
	defer cancel()
	if r.host, err = newHost(ctx, t.Session, t.Options); err == nil {
		defer func() { _ = os.RemoveAll(r.host.tempDir) }()
		err = work(ctx, r)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if r.result.Done = err == nil; err != nil {
		r.result.Reason = safetext.Line(err.Error())
	} else if t.Save != "" {
		err = t.Recorder.Save(t.Save, cmp.Or(r.result.Answer, r.result.RecordedAnswer))
	}
	return r.result, err
}

// call uses a tool. Its error is for what ends the work: the result holds any other.
func (r *runner) call(ctx context.Context, name string, arguments json.RawMessage) (tools.Result, error) {
	result := tools.Call(ctx, r.host, name, arguments)
	result.Text = r.hide(result.Text)
	if result.Err == nil {
		return result, nil
	}
	return result, cmp.Or(context.Cause(ctx), r.lost())
}

// lost returns why the tab is past use, if it is.
func (r *runner) lost() error {
	if tab := r.Session.Page(); tab.Dialog() == nil {
		return tab.Err()
	}
	return nil
}

func (r *runner) hide(text string) string { return recording.Inputs(r.Inputs).Hide(text) }

// look returns the whole page, within a share of the history's budget.
func (r *runner) look(ctx context.Context, history int) (string, error) {
	result, err := r.call(ctx, "observe", fmt.Appendf(nil, `{"whole":true,"tokens":%d}`, min(history/4, observe.DefaultTokens)))
	r.result.ObservationTokens += safetext.Tokens(result.Text)
	return result.Text, err
}

// A conversation is the state of one task that the model works on.
type conversation struct {
	*history
	budget int
	// checked is set once a done has been answered with the page, and corrected after a malformed reply.
	checked, corrected bool
	// answer is set, with ended, by the done that counts.
	answer string
	ended  bool
}

// converse has the model work on a task until it calls done, and returns its answer.
func (r *runner) converse(ctx context.Context, task string, turns int) (string, error) {
	page, err := r.look(ctx, r.History)
	if names := slices.Sorted(maps.Keys(r.Inputs)); len(names) > 0 {
		task = r.hide(task) + "\nTo enter a value that the user has given, fill in its name in braces: {" + strings.Join(names, "}, {") + "}"
	}
	c := &conversation{history: newHistory(task, page), budget: r.History}
	for turn := 0; err == nil && !c.ended; turn++ {
		switch {
		case turn == turns || r.result.Turns == r.MaxTurns:
			return "", fmt.Errorf("not done after %d turns (%s)", turn, fault.Option("max-turns"))
		case r.result.Tokens >= r.MaxTokens:
			return "", fmt.Errorf("not done after %d tokens (%s)", r.result.Tokens, fault.Option("max-tokens"))
		}
		var p proposal
		if p, err = r.next(ctx, c); err == nil {
			r.result.Turns++
			err = r.answer(ctx, c, p)
		}
	}
	return c.answer, err
}

// next asks for a proposal, with a history that fits both its budget and the model.
func (r *runner) next(ctx context.Context, c *conversation) (p proposal, err error) {
	for shortened := 0; ; shortened++ {
		if len(c.messages) > 1 && tokensOf(c.messages...) > c.budget || shortened > 0 {
			page, err := r.look(ctx, c.budget)
			if err != nil {
				return p, err
			}
			c.shorten(c.budget, page)
		}
		if p, err = r.ask(ctx, c.messages); !errors.Is(err, ErrTooLong) || shortened == mostShortenings || c.budget == LeastHistory {
			return p, err
		}
		c.budget = max(min(c.budget, tokensOf(c.messages...))/2, LeastHistory)
	}
}

// answer carries out a proposal, and adds it to the history with its results.
func (r *runner) answer(ctx context.Context, c *conversation, p proposal) error {
	said := Message{Role: "assistant", Text: strings.TrimSpace(withoutThinking(p.Text))}
	if p.malformed != nil {
		r.OnStep(Event{Number: r.result.Turns, Step: p.malformed.Error()})
		if c.corrected {
			return fmt.Errorf("the model gave no usable reply, even after a correction: %w", p.malformed)
		}
		c.corrected, said.Text = true, cmp.Or(safetext.Cut(said.Text, 400), "…")
		c.add(said, Message{Role: "user", Text: "Error: " + p.malformed.Error() + ". " + correction}, p.malformed.Error())
		return nil
	}
	c.corrected, said.Calls, said.Native = false, slices.Clone(p.Calls), p.Native
	heard, stopped := Message{Role: "user"}, false
	var summary []string
	for i, call := range p.calls {
		result := tools.Result{Text: "not run, because of the result before it", Err: context.Canceled}
		if !stopped {
			var err error
			if result, err = r.take(ctx, c, call); err != nil || c.ended {
				return err
			}
			stopped = result.Err != nil || call.name == "done"
			firstLine, _, _ := strings.Cut(strings.TrimPrefix(result.Text, "<page>\n"), "\n")
			summary = append(summary, call.String()+" -> "+safetext.Cut(firstLine, 100))
		}
		if heard.JPEGs = append(heard.JPEGs, result.JPEGs...); len(said.Calls) == 0 {
			heard.Text = strings.TrimSpace(heard.Text + "\n" + result.Text)
			continue
		}
		said.Calls[i].ID = cmp.Or(said.Calls[i].ID, fmt.Sprintf("call%03d%02d", r.result.Turns, i))
		said.Calls[i].Arguments = cmp.Or(strings.TrimSpace(said.Calls[i].Arguments), "{}")
		heard.Results = append(heard.Results, ToolResult{said.Calls[i].ID, result.Text, result.Err != nil})
	}
	c.add(said, heard, strings.Join(summary, "; "))
	return nil
}

// take carries out one call, and returns what the model is told of it.
func (r *runner) take(ctx context.Context, c *conversation, call call) (tools.Result, error) {
	if r.Pause(); ctx.Err() != nil {
		return tools.Result{}, context.Cause(ctx)
	}
	r.OnStep(Event{Number: r.result.Turns, Step: call.String()})
	if call.name == "done" {
		return r.end(ctx, c, call)
	}
	result, err := r.call(ctx, call.name, call.expand(r.Inputs))
	if err != nil {
		return result, err
	}
	if call.name == "paint" && result.Err == nil {
		r.Recorder.Painted(maps.Clone(call.arguments))
	}
	if room := 4 * c.budget / 3; len([]rune(result.Text)) > room {
		result.Text = safetext.Cut(result.Text, room) + "\n[cut: ask for less, such as one ref]"
	}
	r.OnStep(Event{Number: r.result.Turns, Result: result.Text})
	r.result.ObservationTokens += safetext.Tokens(result.Text) + pictureTokens*len(result.JPEGs)
	result.Text = asData(result.Text)
	if result.Err == nil {
		delete(r.failures, call.key())
		return result, nil
	}
	switch r.failures[call.key()]++; r.failures[call.key()] {
	case mostFailures:
		return result, fmt.Errorf("the same step failed %d times: %s", mostFailures, safetext.Cut(r.hide(result.Err.Error()), 300))
	case mostFailures - 1:
		result.Text += "\nThis very call has failed before. Do something else, or give up."
	}
	return result, nil
}

// end answers a done. The first that claims success is shown the page, and has to be repeated.
func (r *runner) end(ctx context.Context, c *conversation, done call) (tools.Result, error) {
	answer, gaveUp := done.ending()
	switch {
	case gaveUp:
		return tools.Result{}, fmt.Errorf("the model gave up: %s", safetext.Cut(safetext.Line(cmp.Or(answer, "it gave no reason")), 1000))
	case c.checked:
		c.answer, c.ended = answer, true
		return tools.Result{}, nil
	}
	c.checked = true
	r.OnStep(Event{Number: r.result.Turns, Result: "to be checked against the whole page"})
	page, err := r.look(ctx, c.budget)
	return tools.Result{Text: doneCheck + "\n" + asData(page)}, err
}
