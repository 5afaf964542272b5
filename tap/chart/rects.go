package chart

import (
	"math"
	"slices"
)

func width(m *mark) float64  { return m.box.Width }
func height(m *mark) float64 { return m.box.Height }

// areBars reports whether rects may stand side by side, as opposed to lying one above another.
func areBars(rects []*mark) bool {
	agreement := func(of func(box) box) int {
		var widths, ends []float64
		for _, m := range rects {
			b := of(m.box)
			widths, ends = append(widths, b.Width), append(ends, b.Y)
			if b.Height > 1 {
				ends = append(ends, b.Bottom())
			}
		}
		_, wide := commonest(widths, 1.1)
		_, level := commonest(ends, 1.1)
		return wide + level
	}
	return len(rects) > 0 && agreement(func(b box) box { return b }) >= agreement(swappedBox)
}

// isTiled reports whether a panel is a board of equal cells, such as a heat map. Its numbers are not a scale.
func isTiled(p *panel) bool {
	rects := filter(p.marks, func(m *mark) bool { return m.form == rect })
	usual := xy{X: median(collect(rects, width)), Y: median(collect(rects, height))}
	cells := filter(rects, func(m *mark) bool { return near(m.box.Width, usual.X, 1.1) && near(m.box.Height, usual.Y, 1.1) })
	if len(cells) < 6 || len(cells) < len(rects)*4/5 || len(clusters(cells, middleY, usual.Y/2)) < 2 || len(clusters(cells, middleX, usual.X/2)) < 2 {
		return false
	}
	return usual.X*usual.Y*float64(len(cells)) > 0.8*marksBox(cells).Area() && marksBox(cells).Height > p.core.Height
}

// solidRects returns the rects of a panel that may be bars: one for each, and no backdrop or marker.
func solidRects(p *panel) []*mark {
	rects := mergeOutlines(filter(p.marks, func(m *mark) bool { return m.form == rect && !m.used && gapX(m.box, m.clip) < 0 }))
	var solid []*mark
	for _, alike := range groupBy(rects, markStyle) {
		switch {
		case areSquareMarkers(alike):
			for _, m := range alike {
				m.form, m.center = marker, m.box.Center()
			}
		case !areBackdrops(alike, rects, p.core) && !areShadows(alike, rects):
			solid = append(solid, alike...)
		}
	}
	sortBy(solid, func(m *mark) float64 { return float64(m.order) })
	return solid
}

// mergeOutlines makes one rect of a bar whose border and inside were drawn apart.
func mergeOutlines(rects []*mark) []*mark {
	sorted := slices.Clone(rects)
	sortBy(sorted, middleX)
	for _, outer := range rects {
		if outer.used {
			continue
		}
		reach := min(1, outer.box.Width/4)
		column := window(sorted, middleX, middleX(outer)-reach, middleX(outer)+reach)
		for _, inner := range column[:min(len(column), 400)] {
			if inner != outer && !inner.used && isInsideOf(inner, outer) {
				inner.used = true
				outer.absorb(inner)
			}
		}
	}
	return filter(rects, func(m *mark) bool { return !m.used })
}

func isInsideOf(inner, outer *mark) bool {
	border := (outer.box.Width - inner.box.Width) / 2
	if border < -0.01 || border > 8 || !encloses(outer.box, inner.box, 0.8) {
		return false
	}
	apart := (inner.style.fill.A == 0) != (outer.style.fill.A == 0)
	together := max(inner.order-outer.order, outer.order-inner.order) <= 2
	return (apart || together) && outer.box.Height-inner.box.Height <= 2*border+1.1
}

func (m *mark) absorb(inner *mark) {
	switch {
	case inner.style.fill.A == 0:
		m.style.stroke, m.width = inner.style.stroke, inner.width
	case m.style.fill.A == 0:
		m.style.fill = inner.style.fill
	case inner.order > m.order && inner.style.fill != m.style.fill:
		m.style = style{fill: inner.style.fill, stroke: m.style.fill}
	}
}

func areSquareMarkers(alike []*mark) bool {
	first := alike[0].box
	if first.Width > largestMarker || !near(first.Width, first.Height, 0.6) {
		return false
	}
	return spread(collect(alike, width)) < 0.6 && spread(collect(alike, height)) < 0.6
}

// areShadows recognises grey rects that each lie a little to one side of a bar: under it, or faintly over it.
func areShadows(alike, all []*mark) bool {
	if !grey(alike[0].style.main()) || len(alike) > 400 {
		return false
	}
	return !slices.ContainsFunc(alike, func(shadow *mark) bool {
		return !slices.ContainsFunc(all, func(m *mark) bool {
			aside := math.Abs(m.box.X - shadow.box.X)
			return (m.order > shadow.order || shadow.style.faint()) && near(m.box.Width, shadow.box.Width, 0.1) && aside > 0.5 && aside < min(8, m.box.Width/2) && near(m.box.Y, shadow.box.Y, 8)
		})
	})
}

// areBackdrops recognises the background of a plot, bands across it, and the tracks that bars run in.
func areBackdrops(alike, all []*mark, core box) bool {
	if slices.Min(collect(alike, width)) > 0.85*core.Width {
		return true
	}
	if spread(collect(alike, height)) > 1 || alike[0].box.Height < core.Height-2 {
		return false
	}
	// Rects of full height are bars at the top of the scale only if they are like the other bars and hold none.
	others := filter(all, func(m *mark) bool { return m.style != alike[0].style })
	holds := slices.ContainsFunc(others, func(m *mark) bool {
		return m.box.Height > 1 && encloses(marksBox(alike), m.box, 1) && slices.ContainsFunc(alike, func(track *mark) bool { return encloses(track.box, m.box, 1) })
	})
	if len(others) == 0 {
		return grey(alike[0].style.main()) || alike[0].style.fill.A < 100
	}
	return holds || !near(alike[0].box.Width, median(collect(others, width)), 2)
}
