package page

import (
	"context"
	"errors"
	"slices"

	"github.com/underpaint/underpaint/internal/browser"
)

// initCall is made in every new document, before its first script.
type initCall struct {
	expression string
	installed  map[string]*browser.Reply // by session
}

// AtBirth calls an isolated-world method in every document created from now on,
// before its first script and its first input, until cancel is called.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) AtBirth(method string, args ...any) (cancel func(context.Context), err error) {
	expression, err := invocation(method, args)
	if err != nil {
		return nil, err
	}
	call := &initCall{expression, map[string]*browser.Reply{}}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.initCalls = append(p.initCalls, call)
	for id, s := range p.sessions {
		if s.worker == nil && !s.foreign {
			p.install(call, id)
		}
	}
	return func(ctx context.Context) { p.uninstall(ctx, call) }, nil
}

func (p *Page) install(call *initCall, session string) {
	call.installed[session] = p.conn.Send(session, "Page.addScriptToEvaluateOnNewDocument",
		params{"source": call.expression, "worldName": p.world})
}

func (p *Page) uninstall(ctx context.Context, call *initCall) {
	p.mu.Lock()
	p.initCalls = slices.DeleteFunc(p.initCalls, func(c *initCall) bool { return c == call })
	p.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, childTimeout)
	defer cancel()
	for session, reply := range call.installed {
		var script struct {
			ID string `json:"identifier"`
		}
		if reply.Wait(ctx, &script) == nil {
			p.conn.Send(session, "Page.removeScriptToEvaluateOnNewDocument", params{"identifier": script.ID})
		}
	}
}

// Broadcast calls an isolated-world method in every document, and passes each result to visit,
// which may be nil. A frame that has gone, or a child frame that does not answer, is passed over.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) Broadcast(ctx context.Context, method string, visit func(*Frame, func(out any) error), args ...any) error {
	frames := p.Frames()
	calls := make([]*Pending, len(frames))
	for i, f := range frames {
		calls[i] = f.Start(Isolated, method, args...)
	}
	children := ctx
	for i, f := range frames {
		if !f.IsTop() && children == ctx {
			var cancel func()
			children, cancel = context.WithTimeout(ctx, childTimeout)
			defer cancel()
		}
		switch err := calls[i].Wait(children, nil); {
		case err == nil && visit != nil:
			visit(f, func(out any) error { return calls[i].Wait(ctx, out) })
		case err != nil && f.IsTop() && !errors.Is(err, ErrNavigated):
			return err
		}
	}
	return context.Cause(ctx)
}
