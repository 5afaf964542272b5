// Package executor sends actions to a page as trusted input. It aims each one, guards
// every event as it arrives in the page, and verifies strokes from their pixels.
package executor

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/page"
)

// Options adjusts one batch.
type Options struct {
	// KeepGoing goes on after a stroke whose ink is missing or wrong.
	KeepGoing bool
	// Pace replaces the pace that is otherwise measured on each surface.
	Pace *Pace
	// OnStep is called with each outcome as it becomes final, in order.
	OnStep func(index int, step Step)
}

// Executor drives one page.
type Executor struct{ page *page.Page }

// Scripts returns what a page needs injected for an Executor.
func Scripts() []page.Script { return nil }

// New returns an executor for a page that was opened with Scripts.
func New(p *page.Page) *Executor { return &Executor{page: p} }

// Run performs the actions in order.
func (e *Executor) Run(context.Context, []Action, Options) (Report, error) {
	return Report{}, errors.ErrUnsupported
}
