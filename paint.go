package underpaint

import (
	"cmp"
	"context"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/builtin/boardjob"
)

// Paint paints a subject or a plan on the drawing app in the page, through the app's own tools.
//
// Once the surface has been found there is a result, also beside an error: it says what was painted
// before the stop. Strokes that failed without stopping the job are counted in it, and are no error.
func (s *Session) Paint(ctx context.Context, job easel.Job) (result *easel.Result, err error) {
	paint := func() error {
		result, err = s.view.Paint(ctx, job, func(ctx context.Context, job easel.Job) (*easel.Result, error) {
			return easel.Paint(ctx, s.page, s.executor, job)
		})
		return err
	}
	if job.DryRun {
		err = paint()
	} else {
		err = s.recorded(ctx, executor.Action{Act: "paint", Ref: job.Ref, Selector: job.Selector}, paint)
	}
	return result, err
}

// PaintOnBoard takes the tab to a new built-in board, and paints there as Paint does. The board has the size
// in job.Planning, or else the picture's own. The viewport is fitted to it, unless Options gave one.
func (s *Session) PaintOnBoard(ctx context.Context, job easel.Job) (*easel.Result, error) {
	board, job, err := boardjob.Serve(job)
	if err != nil {
		return nil, err
	}
	defer board.Close()
	size := cmp.Or(s.viewport, board.Viewport)
	if err := s.page.SetViewport(ctx, size.X, size.Y, 0); err != nil {
		return nil, err
	}
	if err := s.page.Navigate(ctx, board.URL); err != nil {
		return nil, err
	}
	result, err := s.Paint(ctx, job)
	if result != nil {
		result.Changed = nil // the board is our own
	}
	return result, err
}

// Calibrate finds the app's tools and measures its brush with a few probe strokes. Of the job it uses
// Selector, Ref, Region, Clear and OnProgress, and the tools of Profile in place of discovery.
func (s *Session) Calibrate(ctx context.Context, job easel.Job) (*easel.Profile, error) {
	return easel.Calibrate(ctx, s.page, s.executor, job)
}
