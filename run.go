package underpaint

import (
	"cmp"
	"context"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/agent"
	"github.com/underpaint/underpaint/internal/session/recording"
	"github.com/underpaint/underpaint/internal/session/request"
)

// ErrPromptTooLong is for a Model to return when a prompt does not fit its context. Run then tries a shorter one.
var ErrPromptTooLong = agent.ErrTooLong

// Run does a task on the session's page: it observes, asks the model, performs its actions and tells it what changed,
// until the model says that it is done. The error says why it is not; the result has the counts either way.
func (s *Session) Run(ctx context.Context, task string, options RunOptions) (RunResult, error) {
	return s.perform(ctx, task, options, func(ctx context.Context, t agent.Task) (RunResult, error) { return t.Run(ctx, task) })
}

// Replay repeats the steps that Run or Record saved in a file, on the session's page. A session with no page yet goes to
// the one that they began on. It stops before the first step that no longer fits, unless options.Model can mend it.
func (s *Session) Replay(ctx context.Context, file string, options RunOptions) (RunResult, error) {
	saved, err := recording.Load(file)
	if err == nil {
		saved, err = saved.With(options.Inputs)
	}
	if err != nil {
		return RunResult{}, err
	}
	address, err := request.Address(ctx, s.page)
	if err == nil && address == "about:blank" && saved.URL != "" {
		err = s.Navigate(ctx, saved.URL)
	}
	if err != nil {
		return RunResult{}, err
	}
	return s.perform(ctx, saved.Task, options, func(ctx context.Context, t agent.Task) (RunResult, error) { return t.Replay(ctx, saved) })
}

func (s *Session) perform(ctx context.Context, words string, options RunOptions, work func(context.Context, agent.Task) (RunResult, error)) (result RunResult, err error) {
	if err := options.Validate(); err != nil {
		return result, err
	}
	if strings.HasPrefix(s.opened, "http") {
		// It may have sent the tab to another site, to log in.
		options.AllowSites = append([]string{s.opened}, options.AllowSites...)
	}
	if options.Save != "" {
		if err := s.record(ctx, words, options.Inputs); err != nil {
			return result, err
		}
		defer func() { s.driver.Recorder = nil }()
	}
	err = s.view.Work(ctx, func(ctx context.Context, pause func()) (err error) {
		result, err = work(ctx, agent.Task{Session: s, Options: options, Recorder: s.driver.Recorder, Pause: pause})
		return err
	})
	return result, s.saveSteps(ctx, err)
}

// Record saves what Batch, Click, Navigate and Run do from now on, for Replay. The file is written after each of those calls.
// An empty name ends the recording.
func (s *Session) Record(ctx context.Context, file string) error {
	if s.driver.Recorder, s.recordTo = nil, ""; file == "" {
		return nil
	}
	if err := atomicfile.Check(file); err != nil {
		return err
	}
	if err := s.record(ctx, "", nil); err != nil {
		return err
	}
	s.recordTo = file
	return s.saveSteps(ctx, nil)
}

func (s *Session) record(ctx context.Context, task string, inputs map[string]string) error {
	if s.recordTo != "" {
		return fault.Input("the session's steps are being saved to %s already", s.recordTo)
	}
	recorder, err := recording.Start(ctx, s, s.opened, task, inputs)
	if err == nil {
		s.driver.Recorder = recorder
	}
	return err
}

// saveSteps ends a call that may have been recorded, and returns the call's error or else its own.
func (s *Session) saveSteps(ctx context.Context, err error) error {
	s.opened = ""
	if s.driver.Recorder.Settled(ctx); s.recordTo == "" {
		return err
	}
	return cmp.Or(err, s.driver.Recorder.Save(s.recordTo, ""))
}

// recorded runs work, which is one step that no batch holds.
func (s *Session) recorded(ctx context.Context, step executor.Action, work func() error) error {
	after := s.driver.Recorder.Before(ctx, step)
	err := work()
	if err == nil {
		after(1)
	}
	return s.saveSteps(ctx, err)
}
