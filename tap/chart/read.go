package chart

import (
	"cmp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A reader looks for one family of charts. It changes nothing: each candidate carries its own claims.
type reader func(*scene) []candidate

var readers = []reader{readPlots, transposing(readPlots), readPies, readHeatmaps, readRadars, readAxisless, transposing(readAxisless), readRefused}

// transposing makes a reader of upright charts into one of horizontal charts. Where both explain as much, upright wins.
func transposing(read reader) reader {
	return func(s *scene) []candidate {
		found := read(s.transposition())
		for i := range found {
			found[i].discount += 0.001
		}
		return found
	}
}

// Read returns the charts of ReadPage.
func Read(lists []display.List) []Chart { return ReadPage(lists).Charts }

// ReadPage reads the charts in the display lists of a page, canvas by canvas and in reading order.
func ReadPage(lists []display.List) Reading {
	var r Reading
	canvases := make([]*canvas, len(lists))
	strips := map[string]bool{}
	for i := range lists {
		canvases[i] = readCanvas(&lists[i], lists)
		for _, ref := range canvases[i].strips {
			strips[ref] = strips[ref] || len(canvases[i].winners) > 0
		}
	}
	for _, c := range canvases {
		charts, unread := c.finish(canvases)
		if strips[c.list.Ref] {
			charts, unread = slices.DeleteFunc(charts, func(c Chart) bool { return c.Y.Scale == None }), nil
		}
		if len(unread) > 0 && strings.Contains(unread[0].Reason, notRead) {
			r.refusal = cmp.Or(r.refusal, unread[0].Reason)
		}
		r.Charts, r.canvases = append(r.Charts, charts...), append(r.canvases, unread...)
	}
	r.tally()
	return r
}

// A canvas is a scene after the readers have competed for it.
type canvas struct {
	*scene
	list    *display.List
	winners []candidate
	// issues are what the winners leave unexplained.
	issues []issue
}

func readCanvas(list *display.List, page []display.List) *canvas {
	s := newScene(list, page)
	if isTraced(list) {
		return &canvas{scene: s, list: list}
	}
	s.findPopups()
	s.findColorScales()
	s.findSizeScales()
	s.findLegends()
	s.findSliders()
	s.findToolbars()
	c := interpret(s, list)
	// Marks with their names beside them can pass for a legend, which no series then uses.
	if without, changed := s.withoutIdleLegends(c.scene); changed {
		if other := interpret(without, list); every(without.free(), func(m *mark) bool {
			leader := other.roles[m.id] == roleDecoration && grey(m.style.main()) && (m.form == rule || m.form == polyline)
			return s.isFree(m.item) || other.roles[m.id] == roleData || leader
		}) {
			return other
		}
	}
	return c
}

// interpret lets the readers compete. Once all is explained beyond doubt, no other reader could do better.
func interpret(s *scene, list *display.List) *canvas {
	c := &canvas{scene: s, list: list}
	if !slices.ContainsFunc(s.marks, func(m *mark) bool { return !m.foreign }) {
		return c
	}
	var candidates []candidate
	for _, read := range readers {
		found := read(s)
		if len(found) == 0 {
			continue
		}
		candidates = append(candidates, found...)
		c.winners, c.scene = s.compete(candidates)
		c.issues = c.account()
		if len(c.issues) == 0 && !slices.ContainsFunc(c.winners, func(w candidate) bool { return w.discount > 0.01 }) {
			break
		}
	}
	if convincing := filter(c.winners, c.isConvincing); len(convincing) < len(c.winners) {
		c.winners, c.scene = s.compete(convincing)
		c.issues = c.account()
	}
	return c
}

// finish returns the charts of a canvas, with its issues on the nearest of them, or else why it has none.
func (c *canvas) finish(page []*canvas) ([]Chart, []Unread) {
	issues := slices.Concat(c.issues, c.idleEntries(page), c.idleNames())
	var kept []candidate
	for _, w := range c.winners {
		if w.refusal != "" {
			issues = append(issues, issue{reason: w.refusal, box: w.chart.area})
		} else {
			kept = append(kept, w)
		}
	}
	if len(kept) == 0 {
		return nil, c.whyUnread()
	}
	slices.SortStableFunc(kept, func(a, b candidate) int { return readingOrder(a.chart.area, b.chart.area) })
	c.nameCharts(kept)
	charts := collect(kept, func(w candidate) Chart { return w.chart })
	for _, i := range issues {
		own := slices.MinFunc(indicesOf(charts), func(a, b int) int { return cmp.Compare(gap(charts[a].area, i.box), gap(charts[b].area, i.box)) })
		charts[own].report(i)
	}
	for i := range charts {
		chart := &charts[i]
		chart.Ref, chart.Refs, chart.Kind = c.list.Ref, c.strips, chart.Series[0].Kind
		for _, reason := range caveats(c.list) {
			chart.flag(topicDrawing, reason)
		}
	}
	return charts, nil
}

// whyUnread reports a canvas with no chart, unless it is blank, too small for one, or an illustration in SVG.
func (c *canvas) whyUnread() []Unread {
	list := c.list
	if len(c.winners) > 0 {
		return collect(c.winners, func(w candidate) Unread { return Unread{list.Ref, w.refusal, wholePixels(w.chart.area)} })
	}
	reason := "nothing on this canvas reads as a chart"
	switch {
	case list.Width <= widestSwatch || list.Height < 20, list.Context == "svg" && len(list.Texts) < 2 && !isDial(c.scene, c.free()):
		return nil
	case isTraced(list):
		reason = untraced
	case list.NoStream:
		reason = "this canvas holds only pixels"
	case list.Partial || list.Truncated:
		reason = caveats(list)[0]
	case len(list.Texts)+len(list.Images) == 0 && !slices.ContainsFunc(c.marks, func(m *mark) bool { return !m.foreign && m.box.Area() < 0.9*c.frame.Area() }):
		return nil
	default:
		reason = cmp.Or(c.refusalOf(c.free()), reason)
	}
	return []Unread{{list.Ref, reason, wholePixels(c.frame)}}
}

func readingOrder(a, b box) int {
	if -gapY(a, b) < min(a.Height, b.Height)/4 {
		return cmp.Compare(a.Y, b.Y)
	}
	return cmp.Compare(a.X, b.X)
}

func caveats(list *display.List) []string {
	var notes []string
	if list.Truncated {
		notes = append(notes, "truncated: more was drawn than is kept, so points are missing")
	}
	if list.Partial {
		notes = append(notes, "partial: drawing began before the page was attached; a reload completes it")
	}
	if list.Unread != "" {
		notes = append(notes, "a part of the drawing is missing: "+list.Unread)
	}
	if list.Unsettled {
		notes = append(notes, "unsettled: the chart was still moving, so these are the values of one frame")
	}
	return notes
}
