package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/easel"
)

// Paint paints a subject or a plan on the drawing app in the page, through the app's own tools.
//
// Once the surface has been found there is a result, also beside an error: it says what was painted
// before the stop. Strokes that failed without stopping the job are counted in it, and are no error.
func (s *Session) Paint(ctx context.Context, job easel.Job) (*easel.Result, error) {
	return s.view.Paint(ctx, job, func(ctx context.Context, job easel.Job) (*easel.Result, error) {
		return easel.Paint(ctx, s.page, s.executor, job)
	})
}

// Calibrate finds the app's tools and measures its brush with a few probe strokes. Of the job it uses
// Selector, Ref, Region, Clear and OnProgress, and the tools of Profile in place of discovery.
func (s *Session) Calibrate(ctx context.Context, job easel.Job) (*easel.Profile, error) {
	return easel.Calibrate(ctx, s.page, s.executor, job)
}
