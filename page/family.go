package page

import (
	"context"
	"slices"
	"strconv"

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

// RefCount returns the number of the last ref that was given out.
func (p *Page) RefCount() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lastRef
}

// ReserveRefs makes new refs start after a number, as those up to it are in use in another tab or connection.
func (p *Page) ReserveRefs(last int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastRef = max(p.lastRef, last)
}

// Claim gives an element the reserved ref that it had in an earlier connection, and reports whether it has it now.
func (f *Frame) Claim(id, number int) bool {
	p, ref := f.page, "e"+strconv.Itoa(number)
	p.mu.Lock()
	defer p.mu.Unlock()
	if f.elements[id] == nil && p.refs[ref] == nil && number > 0 && number <= p.lastRef {
		f.elements[id] = &Element{Ref: ref, Frame: f, ID: id}
		p.refs[ref] = f.elements[id]
	}
	return f.elements[id] != nil && f.elements[id].Ref == ref
}
