package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/server/provider"
	"github.com/underpaint/underpaint/internal/session/agent"
	"github.com/underpaint/underpaint/internal/session/recording"
)

// taskFlags are the flags that run and replay share.
type taskFlags struct {
	page    *pageFlags
	model   provider.Config
	options underpaint.RunOptions
	inputs  []string
}

func addTaskFlags(a *app, cmd *cobra.Command) *taskFlags {
	f := &taskFlags{page: addPageFlags(cmd), options: underpaint.RunOptions{MaxTime: agent.DefaultTime}}
	a.watching.register(cmd)
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&f.model.Model, "model", "", "the `name` of the model")
	flags.StringVar(&f.model.Provider, "provider", "", "the `API` to speak: openai or anthropic (default: anthropic for a model named claude…)")
	flags.StringVar(&f.model.BaseURL, "base-url", "", "the `URL` of the model's server, such as http://localhost:11434/v1")
	flags.Var(count(&o.Council, 1, 1), "council", "ask `N` times at each turn, and take the proposal whose targets resolve best")
	flags.Var(count(&o.MaxTurns, agent.DefaultTurns, 1), "max-turns", "stop after `N` replies of the model")
	flags.Var(count(&o.MaxTokens, agent.DefaultTokens, 1), "max-tokens", "stop after `N` tokens of prompts and replies together")
	flags.Var(durationFlag{Duration: &o.MaxTime}, "max-time", "stop after this long")
	flags.Var(count(&o.History, agent.DefaultHistory, agent.LeastHistory), "history", "keep the conversation within `N` tokens")
	flags.StringArrayVar(&o.AllowSites, "allow-site", nil, "let the tab go to this `host` too, or to any with '*'; may be repeated")
	flags.StringArrayVar(&o.Roots, "root", nil, "let tools read and write files under this `folder`; may be repeated")
	flags.BoolVar(&o.AllowFileURLs, "allow-file-urls", false, "let tools open file: URLs under the roots, and other addresses that are not http or https")
	flags.StringArrayVar(&f.inputs, "input", nil, "give a value as `NAME=VALUE`, which the model and the file know only as {NAME}; or set $"+recording.VariablePrefix+"NAME")
	flags.StringVar(&o.Save, "save", "", "if the task is done, save its steps to this `file` for replay")
	return f
}

// taskVariables returns the part of the environment that run and replay read.
func (a *app) taskVariables() map[string]string {
	if a.resident != nil {
		return a.resident.Env
	}
	env := map[string]string{}
	for _, pair := range os.Environ() {
		if name, value, _ := strings.Cut(pair, "="); slices.Contains(provider.Variables, name) || strings.HasPrefix(name, recording.VariablePrefix) {
			env[name] = value
		}
	}
	return env
}

// prepare returns the options, and refuses bad ones before a browser is started.
func (f *taskFlags) prepare(a *app) (options underpaint.RunOptions, err error) {
	options = f.options
	options.Save, options.Roots, options.Inputs = a.path(options.Save), a.paths(options.Roots), map[string]string{}
	f.model.Env, f.model.Log = a.taskVariables(), a.logLines
	for variable, value := range f.model.Env {
		if name, found := strings.CutPrefix(variable, recording.VariablePrefix); found {
			options.Inputs[strings.ToLower(name)] = value
		}
	}
	for _, pair := range f.inputs {
		name, value, found := strings.Cut(pair, "=")
		if options.Inputs[strings.ToLower(name)] = value; !found || name == "" {
			return options, fault.Input("--input takes NAME=VALUE")
		}
	}
	options.OnStep = func(event underpaint.RunEvent) {
		if event.Step != "" {
			a.logf("%d. %s", event.Number, event.Step)
		}
		const mostLines = 8
		lines := slices.Collect(strings.Lines(event.Result))
		for _, line := range lines[:min(len(lines), mostLines)] {
			fmt.Fprintln(a.stderr, "   "+safetext.Cut(safetext.Line(line), 200))
		}
		if len(lines) > mostLines {
			fmt.Fprintf(a.stderr, "   and %s\n", plural(len(lines)-mostLines, "more line"))
		}
	}
	if f.model.Model != "" {
		options.Model, err = provider.New(f.model)
	}
	return options, cmp.Or(err, options.Validate())
}

func runCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   `run "TASK" --url URL --model NAME`,
		Short: "Do a task on a page with a language model",
		Long: `Do a task that is given in words: observe the page, ask the model, perform its actions as guarded
input and tell it what changed, until it is done. The steps go to standard error, the answer to standard output.

The key comes from $ANTHROPIC_API_KEY or $OPENAI_API_KEY; a server at --base-url may need none.
The tab stays on the site that it starts on. Exits with 1 when the model gives up or a limit is reached.`,
		Example: `  underpaint run "Which region sold most? Click its bar." --url sales.html --model claude-sonnet-4-5
  underpaint run "Book a van" --url localhost:3000 --model qwen3 --base-url http://localhost:11434/v1 --save van.json`,
		Args: cobra.ExactArgs(1),
	}
	flags := addTaskFlags(a, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.model.Model == "" || strings.TrimSpace(args[0]) == "" {
			return fault.Input("run needs a task in words, and --model NAME")
		}
		options, err := flags.prepare(a)
		if err != nil {
			return err
		}
		return a.withPage(cmd.Context(), flags.page, func(session *underpaint.Session) error {
			return a.performTask(session, options, func() (underpaint.RunResult, error) { return session.Run(cmd.Context(), args[0], options) })
		})
	}
	return cmd
}

func replayCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Repeat saved steps, with no model",
		Long: `Repeat the steps that run --save or open --save wrote, as guarded input and with no model.

It starts on the page where they were saved, or on the one that --url, --cdp or --session names. At the first
step that no longer fits it stops, says why and exits with 1. With --model, the model mends that step and it goes on.`,
		Example: "  underpaint replay van.json\n  UNDERPAINT_INPUT_PASSWORD=… underpaint replay login.json --url https://staging.example.com",
		Args:    cobra.ExactArgs(1),
	}
	flags := addTaskFlags(a, cmd)
	annotate(cmd, onlyIfNamed)
	flags.options.Wait = agent.DefaultWait
	cmd.Flags().Var(durationFlag{Duration: &flags.options.Wait}, "wait", "how long the page gets to come to fit a step")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := flags.prepare(a)
		if err != nil {
			return err
		}
		return a.replay(cmd.Context(), flags.page, a.path(args[0]), options)
	}
	return cmd
}

func (a *app) replay(ctx context.Context, page *pageFlags, file string, options underpaint.RunOptions) error {
	saved, err := recording.Load(file)
	if err == nil {
		saved, err = saved.With(options.Inputs)
	}
	if err != nil {
		return err
	}
	work := func(session *underpaint.Session) error {
		return a.performTask(session, options, func() (underpaint.RunResult, error) { return session.Replay(ctx, file, options) })
	}
	if a.resident != nil || page.options.CDP != "" {
		return a.withPage(ctx, page, work)
	}
	if page.options.URL == "" && saved.URL == "" {
		return fault.Input("%s has no \"url\": name the page with --url", file)
	}
	return withOwnPage(ctx, page, a.address(page.options.URL), image.Pt(saved.Viewport[0], saved.Viewport[1]), work)
}

// performTask runs work beside the live view, and prints its result also when the task is not done.
func (a *app) performTask(session *underpaint.Session, options underpaint.RunOptions, work func() (underpaint.RunResult, error)) error {
	endView, err := a.watching.open(a, session)
	if err != nil {
		return err
	}
	defer endView()
	result, failure := work()
	if failure != nil && result.Turns == 0 && fault.ExitCode(failure) != 1 {
		return failure
	}
	var lines []string
	for line := range strings.Lines(result.Answer) {
		lines = append(lines, safetext.Line(line))
	}
	counts := fmt.Sprintf("%s, %s", plural(result.Turns, "turn"), plural(result.Tokens, "token"))
	if a.command.Name() == "replay" {
		counts = fmt.Sprintf("%s replayed, %d mended, %s", plural(result.Replayed, "step"), result.Mended, plural(result.ModelCalls, "model call"))
	}
	lines = append(lines, map[bool]string{true: "done: ", false: "not done: "}[result.Done]+counts)
	if result.RecordedAnswer != "" {
		lines = append(lines, "when it was saved, the answer was "+safetext.Quote(result.RecordedAnswer, 500)+"; that has not been checked")
	}
	if options.Save != "" && failure == nil {
		a.logf("saved the steps to %s", options.Save)
	}
	return cmp.Or(a.result(result, strings.Join(lines, "\n")), failure)
}
