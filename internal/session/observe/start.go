package observe

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/page"
)

// MoveTo returns an observer for another tab of the same session.
func (o *Observer) MoveTo(p *page.Page) *Observer {
	next := New(p)
	p.ReserveRefs(o.page.RefCount())
	next.secrets, next.primed, next.origin = o.secrets, true, replayed
	return next
}

// Redact returns an address without the passwords in it.
func (o *Observer) Redact(address string) string { return o.secrets.redact(address) }

// AwaitFirst lets a document that has not been observed yet settle, so that it is not read half built.
func (o *Observer) AwaitFirst(ctx context.Context) error {
	top, err := o.page.Top(ctx)
	if err == nil && top != o.awaited && (o.last == nil || o.last.top != top) {
		o.awaited = top
		watch := StartWatch(o.page)
		defer watch.Close()
		_, err = watch.Settle(ctx)
	}
	if errors.As(err, new(*page.Dialog)) {
		return nil
	}
	return err
}

// Prime makes sure that refs are given out and that there is a baseline for changes, in a session
// that acts before it has observed. Its refs are then those that an earlier run showed.
func (o *Observer) Prime(ctx context.Context) error {
	if o.primed || o.page.Dialog() != nil {
		return nil
	}
	if err := o.AwaitFirst(ctx); err != nil {
		return err
	}
	if o.inherit(ctx); o.origin == foreign {
		_, err := o.page.Canvases(ctx)
		return err
	}
	_, err := o.Look(ctx, Options{Tokens: -1})
	if o.origin == inherited {
		clear(o.unconfirmed)
	}
	o.Confirm(ctx)
	return err
}
