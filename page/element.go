package page

import (
	"context"
	"strconv"
	"sync/atomic"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Element is an element of one document.
type Element struct {
	// Ref names the element in observations and actions, as "e7". It is never given to another element.
	Ref   string
	Frame *Frame
	// ID is what scripts in the frame pass to up.node.
	ID int

	backend atomic.Int64
}

// Element returns the element for which a script's up.idOf gave id.
//
// Deprecated: internal plumbing. Use Page.Find.
func (f *Frame) Element(id int) *Element {
	p := f.page
	p.mu.Lock()
	defer p.mu.Unlock()
	if known := f.elements[id]; known != nil {
		return known
	}
	p.lastRef++
	element := &Element{Ref: "e" + strconv.Itoa(p.lastRef), Frame: f, ID: id}
	f.elements[id] = element
	select {
	case <-f.left:
	default:
		p.refs[element.Ref] = element
	}
	return element
}

// Describe returns the element in a few words, such as `button#save "Save"`.
func (e *Element) Describe(ctx context.Context) (string, error) {
	var text string
	err := e.Frame.Call(ctx, Isolated, "queries.describe", &text, e.ID)
	return safetext.Line(text), err
}

type backendNode struct {
	ID int64 `json:"backendNodeId"`
}

// backendID returns the id by which the protocol's DOM domain knows the element.
func (e *Element) backendID(ctx context.Context) (int64, error) {
	if id := e.backend.Load(); id != 0 {
		return id, nil
	}
	f := e.Frame
	expression, err := invocation("nodes.live", []any{e.ID})
	if err != nil {
		return 0, err
	}
	var handle evaluation
	if err := f.command(ctx, "Runtime.evaluate", params{"expression": expression, "uniqueContextId": f.contexts[Isolated].Unique}, &handle); err != nil {
		return 0, err
	}
	if err := handle.decode("nodes.live", nil); err != nil {
		return 0, err
	}
	object := params{"objectId": handle.Result.Object}
	defer f.page.conn.Send(f.session, "Runtime.releaseObject", object)
	var described struct {
		Node backendNode `json:"node"`
	}
	err = f.command(ctx, "DOM.describeNode", object, &described)
	e.backend.Store(described.Node.ID)
	return described.Node.ID, err
}

// callWithNode calls an isolated-world method with a node that only the protocol knows so far.
func (f *Frame) callWithNode(ctx context.Context, backend int64, method string, out any) error {
	var resolved struct {
		Object struct {
			ID string `json:"objectId"`
		} `json:"object"`
	}
	if err := f.command(ctx, "DOM.resolveNode", params{"backendNodeId": backend, "executionContextId": f.contexts[Isolated].ID}, &resolved); err != nil {
		return err
	}
	defer f.page.conn.Send(f.session, "Runtime.releaseObject", params{"objectId": resolved.Object.ID})
	var answer evaluation
	if err := f.command(ctx, "Runtime.callFunctionOn", params{
		"objectId": resolved.Object.ID, "functionDeclaration": embedded("invoke"),
		"arguments": []params{{"value": method}}, "returnByValue": true,
	}, &answer); err != nil {
		return err
	}
	return answer.decode(method, out)
}
