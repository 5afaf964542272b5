package toolbox

import (
	"context"
	"time"
)

// doubleClickTime is how soon a second press on a swatch opens an editor for its colour, in apps that have one.
const doubleClickTime = 510 * time.Millisecond

func (b *Box) notePress(c change, at time.Time) {
	if b.timesPresses && c.color != "" && c.At == nil {
		b.pressed[c.Selector] = at
	}
}

// Sent says that the run with the last Actions has ended.
func (b *Box) Sent() {
	for selector, at := range b.pressed {
		if at.IsZero() {
			b.pressed[selector] = time.Now()
		}
	}
}

// untilSeparate returns how long a change has to wait so as not to be a double click.
func (b *Box) untilSeparate(c change) time.Duration {
	at, known := b.pressed[c.Selector]
	switch {
	case !known:
		return 0
	case at.IsZero():
		return doubleClickTime
	}
	return doubleClickTime - time.Since(at)
}

// keepApart waits until a change is no double click. The browser reports none of ours as one, so only a listener for presses could.
func (b *Box) keepApart(ctx context.Context, c change, s *candidate) error {
	if c.color != "" && !c.state.provenChoice && !b.timesPresses {
		var err error
		if b.timesPresses, err = s.element.ListensFor(ctx, "pointerdown", "mousedown"); err != nil {
			return err
		}
	}
	select {
	case <-time.After(b.untilSeparate(c)):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
