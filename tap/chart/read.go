package chart

import (
	"cmp"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// Read returns the charts of ReadPage.
func Read(lists []display.List) []Chart { return ReadPage(lists).Charts }

// ReadPage reads the charts in the display lists of a page, canvas by canvas and in reading order.
func ReadPage(lists []display.List) Reading {
	var r Reading
	for i := range lists {
		if len(lists[i].Shapes)+len(lists[i].Images) > 0 {
			r.Charts = append(r.Charts, readCanvas(&lists[i], lists)...)
		}
	}
	strips := map[string]bool{}
	for _, c := range r.Charts {
		for _, ref := range c.Refs {
			strips[ref] = true
		}
	}
	r.Charts = slices.DeleteFunc(r.Charts, func(c Chart) bool { return strips[c.Ref] && c.Y.Scale == None })
	r.tally()
	return r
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
		for _, reason := range caveats(list) {
			c.flag(topicDrawing, reason)
		}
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
