package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/executor"
)

// Act performs a batch of actions as guarded, trusted input. It stops at the first
// step that fails and returns that step's error; the report covers every action either way.
func (s *Session) Act(ctx context.Context, actions ...executor.Action) (executor.Report, error) {
	return s.executor.Run(ctx, actions, executor.Options{})
}
