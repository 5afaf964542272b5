package locate

import (
	"context"
	"errors"
	"time"

	"github.com/underpaint/underpaint/page"
)

// SemanticsNote is what a reply says whenever Flutter's switch has been pressed.
const SemanticsNote = "pressed Flutter's accessibility switch, so that the app lists its texts and controls"

// TurnOnSemantics has click press the switch of a Flutter app, if one has not been pressed yet, and reports whether input was sent.
// Flutter draws its own glyphs, and describes its texts and controls as elements only after that.
func TurnOnSemantics(ctx context.Context, p *page.Page, click func(ref string) (sent bool)) bool {
	var button *page.Element
	err := p.Broadcast(ctx, "flutter.find", func(f *page.Frame, result func(any) error) {
		if id := 0; result(&id) == nil && id != 0 && button == nil {
			button = f.Element(id)
		}
	})
	if err != nil || button == nil || !click(button.Ref) {
		return false
	}
	button.Frame.Start(page.Isolated, "flutter.notePress", button.ID)
	awaitSemantics(ctx, p)
	return true
}

// awaitSemantics gives an app whose switch was pressed a few seconds to describe itself.
func awaitSemantics(ctx context.Context, p *page.Page) {
	for deadline := time.Now().Add(3 * time.Second); time.Now().Before(deadline); {
		if _, err := p.Find(ctx, "", "flt-semantics-host > flt-semantics"); !errors.Is(err, page.ErrNoMatch) {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(30 * time.Millisecond):
		}
	}
}
