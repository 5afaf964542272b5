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
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/page"
)

// responseWait is how long a page gets to answer before it counts as hung.
const responseWait = 5 * time.Second

// Navigate takes the session to an address, in a new tab if its own is past use. An empty address stays
// where it is, and a zero viewport keeps the size. The caller has the turn.
func (b *Browser) Navigate(ctx context.Context, session *underpaint.Session, address string, viewport image.Point) error {
	if tab := session.Page(); address != "" && tab.Dialog() != nil {
		_ = tab.Answer(ctx, false, "") // if this fails, the page counts as hung
	}
	var err error
	switch tab := session.Page(); {
	case tab.Dialog() == nil && !responds(ctx, tab):
		err = session.Reopen(ctx, cmp.Or(viewport, b.config.Options.Viewport))
	case viewport != image.Point{}:
		err = tab.SetViewport(ctx, viewport.X, viewport.Y, 0)
	}
	if err != nil || address == "" {
		return err
	}
	if err := session.Navigate(ctx, address); err != nil && !errors.As(err, new(*page.Dialog)) {
		return err
	}
	navigated, err := request.Address(ctx, session.Page())
	b.mu.Lock()
	defer b.mu.Unlock()
	b.navigated = navigated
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

func responds(ctx context.Context, tab *page.Page) bool {
	limited, cancel := context.WithTimeout(ctx, responseWait)
	defer cancel()
	_, err := tab.URL(limited)
	return err == nil || ctx.Err() != nil
}
