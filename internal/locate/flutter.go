package locate

import (
	"context"
	"errors"
	"time"

	"github.com/underpaint/underpaint/page"
)

// FlutterSwitch returns the ref of the button that turns on a Flutter app's semantics, or "" if there is none.
// Flutter draws its own glyphs, and describes its texts and controls as elements only once that has been pressed.
func FlutterSwitch(ctx context.Context, p *page.Page) string {
	button, err := p.Find(ctx, "", "flt-semantics-placeholder")
	if err != nil {
		return ""
	}
	return button.Ref
}

// AwaitSemantics gives an app whose switch was pressed a few seconds to describe itself.
func AwaitSemantics(ctx context.Context, p *page.Page) error {
	for deadline := time.Now().Add(3 * time.Second); time.Now().Before(deadline); {
		if _, err := p.Find(ctx, "", "flt-semantics-host > flt-semantics"); !errors.Is(err, page.ErrNoMatch) {
			break
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(30 * time.Millisecond):
		}
	}
	return nil
}
