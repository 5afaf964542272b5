package liveview

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/easel"
)

// Work runs a task that viewers can pause and stop as they can a painting. It calls pause between its steps.
func (s *State) Work(ctx context.Context, work func(ctx context.Context, pause func()) error) error {
	working, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	begin := func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.painting, s.progress, s.failures, s.stop = true, easel.Progress{Phase: "working"}, nil, stop
	}
	begin()
	err := work(working, func() {
		begin() // a painting among the steps has left the view idle
		s.waitWhilePaused(working)
	})
	return s.finish(working, "the task is done", err)
}

// finish leaves the view idle, with the outcome of what it followed.
func (s *State) finish(ctx context.Context, outcome string, err error) error {
	if err != nil && errors.Is(context.Cause(ctx), errStopped) {
		err = errors.New("stopped from the live view")
	}
	s.Resume()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.painting, s.outcome = false, outcome; err != nil {
		s.outcome = err.Error()
	}
	return err
}
