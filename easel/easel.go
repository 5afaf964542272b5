// Package easel paints on a drawing app: it finds the app's tools, measures its brush,
// plans for it, paints, looks at the result and corrects it.
package easel

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
)

// Profile is what is known of one app.
type Profile struct{}

// Paint carries out a job.
func Paint(context.Context, *page.Page, *executor.Executor, Job) (*Result, error) {
	return nil, errors.ErrUnsupported
}

// Calibrate finds an app's tools and measures its brush.
func Calibrate(context.Context, *page.Page, *executor.Executor, Job) (*Profile, error) {
	return nil, errors.ErrUnsupported
}
