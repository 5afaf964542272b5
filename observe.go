package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/session/screenshot"
	"github.com/underpaint/underpaint/page"
)

type (
	// ObserveOptions adjusts an observation. Whole asks for everything again, Ref for one element's
	// content, and Tokens is the budget: 0 for 1,000, and negative for no limit.
	ObserveOptions = observe.Options
	// Observation is what a page shows, or what has changed on it, as Text and as Items.
	Observation = observe.Observation
	// Item is one control, text, container or canvas of an Observation.
	Item = observe.Item

	// BatchOptions adjusts a batch. Observe is "end" (the default), "each" or "none", Tokens and Images
	// are its budgets, and AllowURL can refuse an address to go to.
	BatchOptions = act.Options
	// Outcome is a batch's report, with its Observations and Images, and all of it as Text.
	Outcome = act.Outcome

	// ScreenshotOptions says what to take a picture of: the viewport, a Ref or Selector, or only what
	// has Changed. MaxWidth scales it down, and Again asks for it even if it is identical to the last.
	ScreenshotOptions = screenshot.Options
	// Screenshot is a JPEG whose pixel (x, y) is the point (X + x*Scale, Y + y*Scale) of an action.
	// Its JPEG is nil when it would be identical to the last.
	Screenshot = screenshot.Picture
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
}

// Observe returns the page's controls, text and canvases: whole for a new document, and after that only what changed.
func (s *Session) Observe(ctx context.Context, options ObserveOptions) (Observation, error) {
	return s.driver.Observe(ctx, options)
}

// Batch performs actions, waits for the page to settle and returns what changed. When a step
// fails, it returns the outcome so far along with that step's error.
func (s *Session) Batch(ctx context.Context, actions []executor.Action, options BatchOptions) (Outcome, error) {
	return s.driver.Run(ctx, actions, options)
}

// Click is a Batch of one click on a ref, a scene object, a text on a canvas, or else a control with that name.
// When several match, the error lists them and nothing is clicked.
func (s *Session) Click(ctx context.Context, name string, options BatchOptions) (Outcome, error) {
	return s.driver.Click(ctx, name, options)
}

// Screenshot takes a JPEG of the viewport, of one element, or of the region that changed.
func (s *Session) Screenshot(ctx context.Context, options ScreenshotOptions) (Screenshot, error) {
	return s.driver.Screenshot(ctx, options)
}
