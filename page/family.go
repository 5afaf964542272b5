package page

import (
	"context"
	"slices"

	"github.com/underpaint/underpaint/internal/browser"
)

// Children returns the documents of the frames directly inside this one.
func (f *Frame) Children() []*Frame {
	frames := f.page.Frames()
	f.page.mu.Lock()
	defer f.page.mu.Unlock()
	return slices.DeleteFunc(frames, func(child *Frame) bool { return f.page.parents[child.id] != f.id })
}

// Conn returns the connection to the tab's browser, for the other packages of this module.
func (p *Page) Conn() *browser.Conn { return p.conn }

// Sibling instruments another tab of the same browser, such as a pop-up, with the same options.
func (p *Page) Sibling(ctx context.Context, id string) (*Page, error) {
	return Open(ctx, p.conn, id, p.options)
}

// ContinueRefs makes the page's new refs follow those of another, so that none names an element in both.
func (p *Page) ContinueRefs(other *Page) {
	other.mu.Lock()
	last := other.lastRef
	other.mu.Unlock()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastRef = max(p.lastRef, last)
}
