package page

import (
	"context"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/underpaint/underpaint/internal/browser"
)

// A search opens the closures of listeners, and then in each pass those of some of the functions that it has come to.
const closurePasses, closuresPerPass = 3, 100

var lastSearch atomic.Int64

// heapSearch finds a document's objects by following references. Runtime.queryObjects
// would list them at once, but it kills a renderer in which a WebAssembly.Table is alive.
type heapSearch struct {
	*Frame
	// group holds the protocol's handles, and state is the handle of the script's own record.
	group, state string
}

type handle struct {
	ID string `json:"objectId"`
}

// CallWithInstances calls a main-world method with an array of the instances of a global constructor, and that
// constructor's name. It finds those that can be reached from globals, elements and event listeners, so it is slow.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (f *Frame) CallWithInstances(ctx context.Context, constructor, method string, out any) error {
	s := &heapSearch{Frame: f, group: "underpaint-heap-" + strconv.FormatInt(lastSearch.Add(1), 10)}
	defer f.page.conn.Send(f.session, "Runtime.releaseObjectGroup", params{"objectGroup": s.group})
	functions, err := s.start(ctx)
	for pass := 0; err == nil && pass <= closurePasses; pass++ {
		functions, err = s.advance(ctx, functions)
	}
	if err != nil {
		return err
	}
	answer, err := s.call(ctx, "heap.finish", true, params{"value": constructor}, params{"value": method})
	if err != nil {
		return err
	}
	return answer.decode(method, out)
}

// start returns the listeners of the canvases, the window and the document.
func (s *heapSearch) start(ctx context.Context) ([]handle, error) {
	var canvases []int
	if err := s.Call(ctx, Isolated, "queries.canvases", &canvases); err != nil {
		return nil, err
	}
	expression, err := invocation("heap.start", []any{canvases})
	if err != nil {
		return nil, err
	}
	var started evaluation
	if err := s.command(ctx, "Runtime.evaluate", params{"expression": expression, "uniqueContextId": s.contexts[Main].Unique, "objectGroup": s.group}, &started); err != nil {
		return nil, err
	}
	roots, err := s.members(ctx, started)
	if err != nil || len(roots) == 0 {
		return nil, err
	}
	s.state = roots[0].ID
	var listeners []handle
	for _, target := range roots[1:] {
		var found struct {
			Listeners []struct {
				Original handle `json:"originalHandler"`
			} `json:"listeners"`
		}
		if err := s.command(ctx, "DOMDebugger.getEventListeners", params{"objectId": target.ID, "depth": -1}, &found); err != nil {
			return nil, err
		}
		for _, l := range found.Listeners {
			listeners = append(listeners, l.Original)
		}
	}
	listeners = slices.DeleteFunc(listeners, func(h handle) bool { return h.ID == "" })
	return listeners[:min(len(listeners), 2*closuresPerPass)], nil
}

// advance gives the script the functions and all that they hold, and returns the next ones to open.
func (s *heapSearch) advance(ctx context.Context, functions []handle) ([]handle, error) {
	replies := make([]*browser.Reply, len(functions))
	for i, function := range functions {
		replies[i] = s.page.conn.Send(s.session, "Runtime.getProperties", params{"objectId": function.ID, "ownProperties": true})
	}
	args := []params{{"value": closuresPerPass}}
	for i, reply := range replies {
		var found properties
		if err := s.page.Wait(ctx, reply, &found); err != nil {
			return nil, translate(err)
		}
		args = append(args, params{"objectId": functions[i].ID})
		for _, p := range found.Internal {
			if p.Value.ID != "" && slices.Contains([]string{"[[Scopes]]", "[[TargetFunction]]", "[[BoundThis]]", "[[BoundArgs]]"}, p.Name) {
				args = append(args, params{"objectId": p.Value.ID})
			}
		}
	}
	next, err := s.call(ctx, "heap.advance", false, args...)
	if err != nil {
		return nil, err
	}
	return s.members(ctx, next)
}

func (s *heapSearch) call(ctx context.Context, method string, byValue bool, args ...params) (answer evaluation, err error) {
	err = s.command(ctx, "Runtime.callFunctionOn", params{
		"objectId": s.state, "functionDeclaration": embedded("invoke"), "returnByValue": byValue,
		"arguments": append([]params{{"value": method}}, args...),
	}, &answer)
	return answer, err
}

type property struct {
	Name  string `json:"name"`
	Value handle `json:"value"`
}

type properties struct {
	Own      []property `json:"result"`
	Internal []property `json:"internalProperties"`
}

// members returns the objects in an array that a call gave.
func (s *heapSearch) members(ctx context.Context, array evaluation) ([]handle, error) {
	if err := array.decode("the search for objects", nil); err != nil {
		return nil, err
	}
	var found properties
	err := s.command(ctx, "Runtime.getProperties", params{"objectId": array.Result.Object, "ownProperties": true}, &found)
	var members []handle
	for _, p := range found.Own {
		if p.Value.ID != "" {
			members = append(members, p.Value)
		}
	}
	return members, err
}
