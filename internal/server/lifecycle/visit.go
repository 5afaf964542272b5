package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// pulseWait is how long a page gets to answer before it counts as hung.
const pulseWait = 5 * time.Second

// Visit takes the session to an address, in a new tab if its own is past use. An empty address stays
// where it is, and a zero viewport keeps the size. The caller has the turn.
func (k *Keeper) Visit(ctx context.Context, session *underpaint.Session, address string, viewport image.Point) error {
	if tab := session.Page(); address != "" && tab.Dialog() != nil {
		_ = tab.Answer(ctx, false, "") // if this fails, so does the pulse
	}
	var err error
	switch tab := session.Page(); {
	case tab.Dialog() == nil && !hasPulse(ctx, tab):
		err = session.Reopen(ctx, cmp.Or(viewport, k.config.Options.Viewport))
	case viewport != image.Point{}:
		err = tab.SetViewport(ctx, viewport.X, viewport.Y, 0)
	}
	if err != nil || address == "" {
		return err
	}
	if err := session.Navigate(ctx, address); err != nil {
		return err
	}
	visited, err := Address(ctx, session.Page())
	k.mu.Lock()
	defer k.mu.Unlock()
	k.visited = visited
	return err
}

// NeedsOpening reports whether an error means that the tab or its browser is past use, so that only opening a page again helps.
func NeedsOpening(err error) bool {
	if closed, ok := errors.AsType[*Closed](err); ok {
		return closed.cause == nil
	}
	lost := []error{page.ErrClosed, page.ErrCrashed, page.ErrUnresponsive, browser.ErrGone}
	return slices.ContainsFunc(lost, func(kind error) bool { return errors.Is(err, kind) })
}

func hasPulse(ctx context.Context, tab *page.Page) bool {
	brief, cancel := context.WithTimeout(ctx, pulseWait)
	defer cancel()
	_, err := tab.URL(brief)
	return err == nil || ctx.Err() != nil
}
