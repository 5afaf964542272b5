package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/executor"
)

// Act performs a batch of actions as guarded, trusted input. It stops at the first
// step that fails and returns that step's error; the report covers every action either way.
func (s *Session) Act(ctx context.Context, actions ...executor.Action) (executor.Report, error) {
	return s.ActWith(ctx, executor.Options{}, actions...)
}

// ActWith is Act with options: to go on after a stroke that failed, set the pace, or hear of each step as it ends.
func (s *Session) ActWith(ctx context.Context, options executor.Options, actions ...executor.Action) (executor.Report, error) {
	s.opened = ""
	return s.executor.Run(ctx, actions, options)
}
