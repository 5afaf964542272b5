package page

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
)

// Frame is one document of a tab. When its frame navigates it ends, and a new Frame takes its place.
type Frame struct {
	page     *Page
	id       string
	session  string
	contexts [2]browser.ExecutionContext // by World
	left     chan struct{}

	// Guarded by the page's lock.
	elements map[int]*Element
	owner    *Element
	scanned  bool
}

// Page returns the tab that holds the document.
func (f *Frame) Page() *Page { return f.page }

// IsTop reports whether this is the tab's own document.
func (f *Frame) IsTop() bool { return f.id == f.page.id }

// Children returns the documents of the frames directly inside this one.
func (f *Frame) Children() []*Frame {
	frames := f.page.Frames()
	f.page.mu.Lock()
	defer f.page.mu.Unlock()
	return slices.DeleteFunc(frames, func(child *Frame) bool { return f.page.parents[child.id] != f.id })
}

// Left is closed once the document has been left.
func (f *Frame) Left() <-chan struct{} { return f.left }

// Call calls "module.method" in a world of this document, waits for the promise if it
// returns one, and decodes the result into out, unless that is nil. Arguments travel as JSON.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (f *Frame) Call(ctx context.Context, world World, method string, out any, args ...any) error {
	return f.Start(world, method, args...).Wait(ctx, out)
}

// Start begins a Call without waiting for it. Calls to one frame run in the order in which they start.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (f *Frame) Start(world World, method string, args ...any) *Pending {
	if world != Main && world != Isolated {
		return &Pending{err: errors.New("a frame has only the main and the isolated world")}
	}
	return f.page.start(f.session, params{"uniqueContextId": f.contexts[world].Unique}, method, args)
}

// NextFrames waits until the document has drawn count more frames.
func (f *Frame) NextFrames(ctx context.Context, count int) error {
	return f.Call(ctx, Isolated, "queries.frames", nil, count)
}

// Owner returns the iframe element that shows this document, or nil for the top one.
func (f *Frame) Owner(ctx context.Context) (*Element, error) {
	if f.IsTop() {
		return nil, nil
	}
	p := f.page
	if err := p.Ready(ctx); err != nil {
		return nil, err
	}
	p.mu.Lock()
	owner, parent := f.owner, p.frameByID(p.parents[f.id])
	p.mu.Unlock()
	if owner != nil {
		return owner, nil
	}
	if parent == nil {
		return nil, ErrNavigated
	}
	var node backendNode
	if err := parent.command(ctx, "DOM.getFrameOwner", params{"frameId": f.id}, &node); err != nil {
		return nil, err
	}
	var id int
	if err := parent.callWithNode(ctx, node.ID, "nodes.idOf", &id); err != nil {
		return nil, err
	}
	owner = parent.Element(id)
	p.mu.Lock()
	defer p.mu.Unlock()
	f.owner = owner
	return owner, nil
}

func (f *Frame) complete() bool { return f.contexts[Main].ID != 0 && f.contexts[Isolated].ID != 0 }

func (f *Frame) has(context int) bool {
	return f.contexts[Main].ID == context || f.contexts[Isolated].ID == context
}

func (f *Frame) command(ctx context.Context, method string, params, out any) error {
	return translate(f.page.Wait(ctx, f.page.conn.Send(f.session, method, params), out))
}

// Pending is a call into the page that has been started.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
type Pending struct {
	page   *Page
	method string
	reply  *browser.Reply
	err    error
}

func (p *Page) start(session string, evaluate params, method string, args []any) *Pending {
	expression, err := invocation(method, args)
	if err != nil {
		return &Pending{err: err}
	}
	evaluate["expression"], evaluate["returnByValue"], evaluate["awaitPromise"] = expression, true, true
	return &Pending{page: p, method: method, reply: p.conn.Send(session, "Runtime.evaluate", evaluate)}
}

// Wait waits for the call and decodes its result into out, unless that is nil.
func (c *Pending) Wait(ctx context.Context, out any) error {
	if c.err != nil {
		return c.err
	}
	var answer evaluation
	if err := c.page.Wait(ctx, c.reply, &answer); err != nil {
		return translate(err)
	}
	return answer.decode(c.method, out)
}

type evaluation browser.Evaluation

func (e evaluation) decode(method string, out any) error {
	if e.Thrown != nil {
		message := e.Thrown.Exception.Description
		if strings.Contains(message, "underpaint: detached") {
			return ErrDetached
		}
		return fmt.Errorf("%s failed in the page: %s", method, safetext.Cut(safetext.Line(message), 300))
	}
	if out == nil || e.Result.Value == nil {
		return nil
	}
	if err := json.Unmarshal(e.Result.Value, out); err != nil {
		return fmt.Errorf("%s gave an unreadable answer: %w", method, err)
	}
	return nil
}

// translate turns the browser's many words for a lost document or element into our errors.
func translate(err error) error {
	var refusal *browser.ProtocolError
	if !errors.As(err, &refusal) {
		return err
	}
	message := strings.ToLower(refusal.Message)
	switch {
	case strings.Contains(message, "context"), strings.Contains(message, "navigated"),
		strings.Contains(message, "session"), strings.Contains(message, "promise was collected"):
		return ErrNavigated
	case strings.Contains(message, "box model"), strings.Contains(message, "layout object"):
		return ErrHidden
	case strings.Contains(message, "node"):
		return ErrDetached
	}
	return err
}
