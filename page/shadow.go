package page

import (
	"context"
	"slices"
)

type domNode struct {
	backendNode
	Shadow   string    `json:"shadowRootType"`
	Frame    string    `json:"frameId"`
	Children []domNode `json:"children"`
	Roots    []domNode `json:"shadowRoots"`
	Content  *domNode  `json:"contentDocument"`
}

// Prepare waits until the scripts are in every frame and know of every shadow root.
//
// Scripts see the closed roots that are made while they watch. Those from before a late attach,
// and those declared in HTML, only the protocol can find: it is asked once for each document.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) Prepare(ctx context.Context) error {
	if err := p.Ready(ctx); err != nil {
		return err
	}
	frames := p.Frames()
	unscanned := map[string]*Frame{}
	p.mu.Lock()
	for _, f := range frames {
		if !f.scanned && unscanned[f.session] == nil {
			unscanned[f.session] = f
		}
		f.scanned = true
	}
	p.mu.Unlock()
	for _, f := range unscanned {
		limited, cancel := context.WithTimeout(ctx, childTimeout)
		var document struct {
			Root domNode `json:"root"`
		}
		if f.command(limited, "DOM.getDocument", params{"depth": -1, "pierce": true}, &document) == nil {
			p.registerClosedRoots(limited, document.Root, p.sessionTop(f))
		}
		p.conn.Send(f.session, "DOM.disable", nil)
		cancel()
	}
	return context.Cause(ctx)
}

func (p *Page) registerClosedRoots(ctx context.Context, node domNode, f *Frame) {
	if node.Shadow == "closed" && f != nil {
		_ = f.callWithNode(ctx, node.ID, "nodes.addClosedRoot", nil)
	}
	for _, child := range slices.Concat(node.Roots, node.Children) {
		p.registerClosedRoots(ctx, child, f)
	}
	if node.Content != nil {
		p.mu.Lock()
		inner := p.frameByID(node.Frame)
		p.mu.Unlock()
		p.registerClosedRoots(ctx, *node.Content, inner)
	}
}

// sessionTop returns the outermost document that shares f's session.
func (p *Page) sessionTop(f *Frame) *Frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		parent := p.frameByID(p.parents[f.id])
		if parent == nil || parent.session != f.session {
			return f
		}
		f = parent
	}
}
