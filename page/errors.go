package page

import (
	"errors"

	"github.com/underpaint/underpaint/internal/base/fault"
)

var (
	// ErrClosed means that the tab has been closed.
	ErrClosed = fault.Environment("the tab was closed")
	// ErrCrashed means that the tab's process has died.
	ErrCrashed = fault.Environment("the tab crashed")
	// ErrUnresponsive means that the page did not answer within the timeout.
	ErrUnresponsive = fault.Environment("the page did not answer in time: it may be stuck in a loop")
	// ErrNavigated means that the document has been left.
	ErrNavigated = errors.New("the page navigated away")
	// ErrDetached means that an element is no longer in its document.
	ErrDetached = errors.New("the element was removed or replaced")
	// ErrHidden means that an element is not rendered.
	ErrHidden = errors.New("the element is hidden or has no size")
	// ErrNoMatch means that a selector matched nothing.
	ErrNoMatch = errors.New("nothing matches")
)
