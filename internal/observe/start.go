package observe

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/page"
)

// MoveTo returns an observer for another tab of the same session.
func (o *Observer) MoveTo(p *page.Page) *Observer {
	next := New(p)
	next.secrets, next.primed = o.secrets, true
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
	var dialog *page.Dialog
	if errors.As(err, &dialog) {
		return nil
	}
	return err
}

// Prime gives out refs as a first observation would, unless there has been one. It is for a run that
// starts with a ref from an earlier run on the same page. The next observation lists only what changes.
func (o *Observer) Prime(ctx context.Context) error {
	if o.primed || o.page.Dialog() != nil {
		return nil
	}
	if err := o.AwaitFirst(ctx); err != nil {
		return err
	}
	_, err := o.Observe(ctx, Options{})
	return err
}
