package page

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// maxMatches is how many matches of a selector are looked at in each frame.
const maxMatches = 20

// Canvases returns the canvases that are shown, in every frame and shadow root.
func (p *Page) Canvases(ctx context.Context) ([]*Element, error) {
	if err := p.Prepare(ctx); err != nil {
		return nil, err
	}
	var canvases []*Element
	err := p.Broadcast(ctx, "queries.canvases", func(f *Frame, result func(any) error) {
		var ids []int
		_ = result(&ids)
		for _, id := range ids {
			canvases = append(canvases, f.Element(id))
		}
	})
	return canvases, err
}

// Find returns the element that a ref names or, when ref is empty, the one that a CSS selector matches.
// The selector is tried in every frame and shadow root. Hidden matches count only when there is
// no other, canvases stacked in one place count as the top one, and several matches are an error.
func (p *Page) Find(ctx context.Context, ref, selector string) (*Element, error) {
	if ref != "" {
		return p.byRef(ref)
	}
	matches, err := p.match(ctx, selector)
	if err != nil {
		return nil, err
	}
	if shown := slices.DeleteFunc(slices.Clone(matches), func(m match) bool { return !m.Shown }); len(shown) > 0 {
		matches = shown
	}
	if len(matches) == 0 {
		return nil, fmt.Errorf("%w %s", ErrNoMatch, safetext.Quote(selector, 100))
	}
	first := matches[0]
	switch {
	case len(matches) == 1 || !first.Shown:
		return first.frame.Element(first.ID), nil
	case !slices.ContainsFunc(matches, func(m match) bool { return m.frame != first.frame || m.Top != first.Top }):
		return first.frame.Element(first.Top), nil
	}
	var names []string
	for _, m := range matches[:min(len(matches), 5)] {
		names = append(names, safetext.Line(m.Description))
	}
	if len(matches) > len(names) {
		names = append(names, "…")
	}
	return nil, fault.Input("%s matches several elements (%s): use a selector that matches one",
		safetext.Quote(selector, 100), strings.Join(names, ", "))
}

type match struct {
	ID          int    `json:"id"`
	Top         int    `json:"top"`
	Shown       bool   `json:"shown"`
	Description string `json:"description"`
	frame       *Frame
}

func (p *Page) match(ctx context.Context, selector string) ([]match, error) {
	if err := p.Prepare(ctx); err != nil {
		return nil, err
	}
	var matches []match
	malformed := false
	err := p.Broadcast(ctx, "queries.find", func(f *Frame, result func(any) error) {
		var found []match
		_ = result(&found)
		malformed = malformed || found == nil
		for _, m := range found {
			m.frame = f
			matches = append(matches, m)
		}
	}, selector, maxMatches)
	if malformed {
		return nil, fault.Input("%s is not a valid CSS selector", safetext.Quote(selector, 100))
	}
	return matches, err
}
