package page

import (
	"context"
	"slices"
)

// ListensFor reports whether the page has a listener on the element itself for one of the types of event.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (e *Element) ListensFor(ctx context.Context, types ...string) (bool, error) {
	id, err := e.backendID(ctx)
	if err != nil {
		return false, err
	}
	f := e.Frame
	var resolved struct {
		Object struct {
			ID string `json:"objectId"`
		} `json:"object"`
	}
	if err := f.command(ctx, "DOM.resolveNode", params{"backendNodeId": id, "executionContextId": f.contexts[Main].ID}, &resolved); err != nil {
		return false, err
	}
	object := params{"objectId": resolved.Object.ID}
	defer f.page.conn.Send(f.session, "Runtime.releaseObject", object)
	type listener struct{ Type string }
	var found struct{ Listeners []listener }
	err = f.command(ctx, "DOMDebugger.getEventListeners", object, &found)
	return slices.ContainsFunc(found.Listeners, func(l listener) bool { return slices.Contains(types, l.Type) }), err
}
