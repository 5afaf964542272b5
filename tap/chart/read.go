package chart

import (
	"cmp"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// Read returns the charts in the display lists of a page, canvas by canvas and in reading order.
// A canvas that shows something else yields none.
func Read(lists []display.List) []Chart {
	var charts []Chart
	for i := range lists {
		if len(lists[i].Shapes)+len(lists[i].Images) > 0 {
			charts = append(charts, readCanvas(&lists[i], lists)...)
		}
	}
	strips := map[string]bool{}
	for _, c := range charts {
		for _, ref := range c.Refs {
			strips[ref] = true
		}
	}
	return slices.DeleteFunc(charts, func(c Chart) bool { return strips[c.Ref] && c.Y.Scale == None })
}

// readCanvas tries each family of chart in turn. Each takes the marks and labels that it explains.
func readCanvas(list *display.List, page []display.List) []Chart {
	s := newScene(list, page)
	s.findLegends()
	charts := s.readPies()
	for _, read := range []func() []Chart{s.readPanels, s.readAxisless} {
		if slices.ContainsFunc(s.marks, func(m *mark) bool { return m.form == rect && !m.used }) {
			s.transpose()
			charts = append(charts, read()...)
			s.transpose()
		}
		charts = append(charts, read()...)
	}
	slices.SortStableFunc(charts, readingOrder)
	for i := range charts {
		c := &charts[i]
		c.Ref, c.Refs, c.Kind = list.Ref, s.strips, c.Series[0].Kind
		c.Title = s.title(c.area.Intersect(s.frame), len(charts) == 1)
		c.Notes = append(c.Notes, caveats(list)...)
	}
	return charts
}

func readingOrder(a, b Chart) int {
	if a.area.Bottom() <= b.area.Y || b.area.Bottom() <= a.area.Y {
		return cmp.Compare(a.area.Y, b.area.Y)
	}
	return cmp.Compare(a.area.X, b.area.X)
}

func caveats(list *display.List) []string {
	var notes []string
	if list.Truncated {
		notes = append(notes, "truncated: more was drawn than is kept, so points are missing")
	}
	if list.Partial {
		notes = append(notes, "partial: drawing began before the page was attached; a reload completes it")
	}
	if list.Unsettled {
		notes = append(notes, "unsettled: the chart was still moving, so these are the values of one frame")
	}
	return notes
}

func (c *Chart) note(text string) {
	if !slices.Contains(c.Notes, text) {
		c.Notes = append(c.Notes, text)
	}
}
