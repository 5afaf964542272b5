package locate

import (
	"context"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/drawing"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// marksCalled returns the bars, slices and points of charts that have a name, such as "East" or "Revenue/Q3".
// The lists are those of the surfaces, and of the SVG drawings, of which only the charts have names.
func marksCalled(ctx context.Context, p *page.Page, name string, lists []tap.List, surfaces []*surface) (matches []match) {
	for _, c := range chart.Read(lists) {
		at := slices.IndexFunc(lists, func(l tap.List) bool { return l.Ref == c.Ref || slices.Contains(l.Layers, c.Ref) })
		var on *surface
		for _, mark := range c.Marks() {
			if at < 0 || !slices.ContainsFunc(mark.Names, func(own string) bool { return strings.EqualFold(own, name) }) {
				continue
			}
			if on == nil {
				if on = surfaceOf(ctx, p, lists[at], surfaces); on == nil {
					break
				}
			}
			object, drawn := drawing.ObjectAt(on.Drawing, mark.Box, mark.At)
			matches = append(matches, match{on, object, mark.Names[len(mark.Names)-1], !drawn || on.list.Context == "svg"})
		}
	}
	return matches
}

func surfaceOf(ctx context.Context, p *page.Page, list tap.List, surfaces []*surface) *surface {
	if at := slices.IndexFunc(surfaces, func(s *surface) bool { return s.list.Ref == list.Ref }); at >= 0 {
		return surfaces[at]
	}
	element, err := p.Find(ctx, list.Ref, "")
	if err != nil {
		return nil
	}
	return &surface{Drawing: drawing.Read(list), list: list, canvas: element}
}
