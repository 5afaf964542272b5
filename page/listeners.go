package page

import (
	"context"
	"slices"
)

// maxListening is how many nodes Listeners reports.
const maxListening = 400

// Listeners returns, by element id, which of the given events have a listener on the element
// itself. A page that delegates its events to an ancestor shows them there.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (f *Frame) Listeners(ctx context.Context, events ...string) (map[int][]string, error) {
	var document evaluation
	if err := f.command(ctx, "Runtime.evaluate", params{"expression": "document", "uniqueContextId": f.contexts[Main].Unique}, &document); err != nil {
		return nil, err
	}
	defer f.page.conn.Send(f.session, "Runtime.releaseObject", params{"objectId": document.Result.Object})
	var found struct {
		Listeners []struct {
			backendNode
			Type string `json:"type"`
		} `json:"listeners"`
	}
	// Asked of the isolated world's document, this can crash the renderer.
	if err := f.command(ctx, "DOMDebugger.getEventListeners", params{"objectId": document.Result.Object, "depth": -1, "pierce": true}, &found); err != nil {
		return nil, err
	}
	ids := map[int64]int{}
	heard := map[int][]string{}
	for _, listener := range found.Listeners {
		if !slices.Contains(events, listener.Type) {
			continue
		}
		id, known := ids[listener.ID]
		if !known && len(ids) < maxListening {
			// A node that has gone meanwhile keeps the id 0.
			_ = f.callWithNode(ctx, listener.ID, "nodes.idOf", &id)
			ids[listener.ID] = id
		}
		if id != 0 {
			heard[id] = append(heard[id], listener.Type)
		}
	}
	return heard, context.Cause(ctx)
}
