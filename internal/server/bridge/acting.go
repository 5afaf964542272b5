package bridge

import (
	"context"
	"errors"
	"strings"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	shared "github.com/underpaint/underpaint/internal/session/request"
)

type painting struct {
	shared.Painting
	Profile string `json:"profile"`
}

func (b *bridge) act(ctx context.Context, r request) (any, error) {
	action := r.Action
	if action.Text != nil {
		// An action's text may also name a control, and a locator's is only ever drawn.
		if _, err := b.locate(ctx, request{Selector: action.Selector, Text: action.Text}); err != nil {
			return nil, err
		}
	}
	report, err := b.session.Act(ctx, action)
	if err != nil && report.Steps[0].Dispatch != executor.NotSent {
		err = final{err}
	}
	return report.Steps[0], err
}

func (b *bridge) paint(ctx context.Context, r request) (any, error) {
	job, err := r.Paint.Job(shared.AnyFile)
	if job.Selector = r.Selector; err == nil && r.Paint.Profile != "" {
		job.Profile, err = easel.LoadProfile(r.Paint.Profile)
	}
	if err != nil {
		return nil, err
	}
	result, err := b.session.Paint(ctx, job)
	switch {
	case result == nil:
		return nil, err
	case err == nil && result.Failed > 0:
		err = errors.New(strings.Join(append([]string{result.String()}, shared.Failures(result)...), "; "))
	case err == nil:
		return result, nil
	}
	return nil, final{err}
}
