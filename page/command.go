package page

import (
	"context"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
)

type params = map[string]any

// Send queues a protocol command for the tab. Commands arrive in the order in which they are sent.
//
// Deprecated: internal plumbing. Use Page.Command.
func (p *Page) Send(method string, params any) *browser.Reply {
	return p.conn.Send(p.root, method, params)
}

// Command sends a protocol command to the tab and decodes the answer into out, unless that is nil.
func (p *Page) Command(ctx context.Context, method string, params, out any) error {
	return p.Wait(ctx, p.Send(method, params), out)
}

// RoundTrip times the link to the browser, with a question that it answers however busy the page is.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) RoundTrip(ctx context.Context) time.Duration {
	least := time.Hour
	for range 2 {
		asked := time.Now()
		_ = p.Command(ctx, "Target.getTargetInfo", nil, nil) // a dead page fails the caller's next step
		least = min(least, time.Since(asked))
	}
	return least
}

// Wait waits for an answer. It gives up at the timeout, and at once when Err would report something.
//
// Deprecated: internal plumbing. Use Page.Command.
func (p *Page) Wait(ctx context.Context, reply *browser.Reply, out any) error {
	if err := p.await(ctx, reply.Done()); err != nil {
		return err
	}
	err := reply.Wait(ctx, out)
	if err != nil {
		if cause := p.Err(); cause != nil {
			return cause
		}
	}
	return err
}

func (p *Page) await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	default:
	}
	timeout := time.NewTimer(p.options.Timeout)
	defer timeout.Stop()
	for {
		p.mu.Lock()
		stopped := p.stopped
		p.mu.Unlock()
		select {
		case <-done:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-timeout.C:
			return ErrUnresponsive
		case <-p.conn.Done():
			return browser.ErrGone
		case <-stopped:
			if err := p.Err(); err != nil {
				return err
			}
		}
	}
}
