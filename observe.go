package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/page"
)

// drive gives the session its driver, which stays the same from tab to tab.
func (s *Session) drive() {
	if s.driver != nil {
		return
	}
	s.driver = act.New(s.page, s.executor, func(p *page.Page) *executor.Executor {
		s.use(p)
		return s.executor
	})
	if !s.oneTab {
		s.driver.WatchPopups()
		s.driver.Downloads = func(ctx context.Context) []Download { return s.downloads.Report(ctx, s.sharedTab) }
	}
}

// Observe returns the page's controls, text and canvases: whole for a new document, and after that only what changed.
func (s *Session) Observe(ctx context.Context, options ObserveOptions) (Observation, error) {
	return s.driver.Observe(ctx, options)
}

// Batch performs actions, waits for the page to settle and returns what changed. When a step
// fails, it returns the outcome so far along with that step's error.
func (s *Session) Batch(ctx context.Context, actions []executor.Action, options BatchOptions) (Outcome, error) {
	outcome, err := s.driver.Run(ctx, actions, options)
	return outcome, s.saveSteps(ctx, err)
}

// Click is a Batch of one click on a ref, a scene object, a text on a canvas, or else a control with that name.
// When several match, the error lists them and nothing is clicked.
func (s *Session) Click(ctx context.Context, name string, options BatchOptions) (Outcome, error) {
	outcome, err := s.driver.Click(ctx, name, options)
	return outcome, s.saveSteps(ctx, err)
}

// Screenshot takes a JPEG of the viewport, of one element, or of the region that changed.
func (s *Session) Screenshot(ctx context.Context, options ScreenshotOptions) (Screenshot, error) {
	return s.driver.Screenshot(ctx, options)
}
