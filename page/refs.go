package page

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// RefCount returns the number of the last ref that was given out.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) RefCount() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.lastRef
}

// ReserveRefs makes new refs start after a number, as those up to it are in use in another tab or connection.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) ReserveRefs(last int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastRef = max(p.lastRef, last)
}

// Claim gives an element the reserved ref that it had in an earlier connection, and reports whether it has it now.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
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

func (p *Page) byRef(ref string) (*Element, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if element := p.refs[ref]; element != nil {
		return element, nil
	}
	if number, err := strconv.Atoi(strings.TrimPrefix(ref, "e")); err == nil && ref[0] == 'e' && number > 0 && number <= p.lastRef {
		return nil, fmt.Errorf("%s belongs to an earlier document (%w): observe again", ref, ErrNavigated)
	}
	return nil, fmt.Errorf("unknown ref %s: refs come from an observation of this page", safetext.Quote(ref, 40))
}
