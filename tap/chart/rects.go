package chart

import (
	"math"
	"slices"
)

func width(m *mark) float64  { return m.box.Width }
func height(m *mark) float64 { return m.box.Height }

// areBars reports whether rectangles may stand side by side, as opposed to lying one above another.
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

// areTiles reports whether rectangles are equal cells, several to a column, as in a heat map.
func areTiles(rects []*mark) bool {
	usual := xy{X: median(collect(rects, width)), Y: median(collect(rects, height))}
	cells := filter(rects, func(m *mark) bool { return near(m.box.Width, usual.X, 1.1) && near(m.box.Height, usual.Y, 1.1) })
	if len(cells) < 6 || len(cells) < len(rects)*4/5 {
		return false
	}
	columns := len(clusters(cells, middleX, usual.X/2))
	return columns > 1 && 2*len(cells) > 3*columns && len(clusters(cells, middleY, usual.Y/2)) > 1
}

// findSquares takes the rectangles of a style that are all squares for markers, unless they are as wide as the bars.
func (p *panel) findSquares() {
	rects := p.free(rect)
	isSquare := func(m *mark) bool { return m.symbol == square }
	squares := map[*mark]bool{}
	bars := slices.Sorted(slices.Values(collect(filter(rects, func(m *mark) bool { return !isSquare(m) && m.style.fill.A > 0 }), width)))
	for _, alike := range groupBy(rects, markStyle) {
		if !every(alike, isSquare) || (alike[0].box.Width > largestMarker && len(alike) < 3) || len(window(bars, itself, alike[0].box.Width-1.1, alike[0].box.Width+1.1)) > 0 {
			continue
		}
		for _, m := range alike {
			squares[m] = true
		}
	}
	if len(squares) > 0 && (!areTiles(rects) || !touch(rects)) {
		p.marks = collect(p.marks, func(m *mark) *mark {
			if squares[m] {
				return asMarker(m)
			}
			return m
		})
	}
}

// touch reports whether most rectangles lie side to side with the next one drawn.
func touch(rects []*mark) bool {
	touching := 0
	rects = slices.Clone(rects)
	sortBy(rects, func(m *mark) float64 { return float64(m.order) })
	for i := 1; i < len(rects); i++ {
		a, b := rects[i-1].box, rects[i].box
		touching += count(near(max(gapX(a, b), gapY(a, b)), 0.5, 1.6) && (near(a.X, b.X, 0.6) || near(a.Y, b.Y, 0.6)))
	}
	return 2*touching > len(rects)
}

// barRects returns the rectangles of a panel that may be bars, and their decoration. It leaves out bands and tracks.
func (p *panel) barRects() (rects, shadows []*mark) {
	all := filter(p.free(rect), func(m *mark) bool { return gapX(m.box, m.clip) < 0 })
	if p.areQuadrants(all) {
		return nil, all
	}
	for _, alike := range groupBy(all, markStyle) {
		// Bands across the plot and down it may share a colour.
		if narrow := filter(alike, func(m *mark) bool { return m.box.Width < p.core.Width-1.5 }); len(narrow) > 0 {
			alike = narrow
		}
		switch {
		case len(all) <= 800 && areShadows(alike, all):
			shadows = append(shadows, alike...)
		case !p.areBackdrops(alike, all):
			rects = append(rects, alike...)
		}
	}
	sortBy(rects, func(m *mark) float64 { return float64(m.order) })
	return rects, shadows
}

// areQuadrants recognises four rectangles that meet in a point and fill the plot between them, behind other marks.
func (p *panel) areQuadrants(rects []*mark) bool {
	return len(rects) == 4 && encloses(marksBox(rects), p.box, 2) && len(p.free(marker, polyline)) > 0 &&
		len(clusters(rects, middleX, 1)) == 2 && len(clusters(rects, middleY, 1)) == 2 && touch(rects)
}

// areShadows recognises grey rectangles that each lie a little to one side of a bar: under it, or faintly over it.
func areShadows(alike, all []*mark) bool {
	return grey(alike[0].style.main()) && every(alike, func(shadow *mark) bool {
		return slices.ContainsFunc(all, func(m *mark) bool {
			aside := math.Abs(m.box.X - shadow.box.X)
			return (m.order > shadow.order || shadow.style.faint()) && near(m.box.Width, shadow.box.Width, 0.1) && aside > 0.5 && aside < min(8, m.box.Width/2) && near(m.box.Y, shadow.box.Y, 8)
		})
	})
}

// areBackdrops recognises bands across a plot or down it, and the tracks that bars run in.
func (p *panel) areBackdrops(alike, all []*mark) bool {
	if narrowest := slices.Min(collect(alike, width)); narrowest > p.core.Width-1.5 || (narrowest > 0.85*p.core.Width && (!p.exactWidth || len(p.row) > 1)) {
		return true
	}
	first := alike[0]
	if spread(collect(alike, height)) > 1 || first.box.Height < p.core.Height-2 {
		return false
	}
	// Rectangles of full height are bars at the top of the scale only if they are like the other bars and hold none.
	others := filter(all, func(m *mark) bool { return m.style != first.style && m.box.Height < p.core.Height-2 })
	if len(others) == 0 {
		labelled := every(alike, func(m *mark) bool {
			return slices.ContainsFunc(p.row, func(l *label) bool { return near(l.tick.X, middleX(m), 2) }) && near(m.box.Width, all[0].box.Width, 1.1)
		})
		return grey(first.style.main()) || first.style.fill.A < 100 || (!labelled && len(p.free(polyline, polygon, marker)) > 0)
	}
	holds := slices.ContainsFunc(others, func(m *mark) bool {
		return m.box.Height > 1 && slices.ContainsFunc(alike, func(track *mark) bool { return encloses(track.box, m.box, 1) })
	})
	return (holds && (grey(first.style.main()) || first.style.fill.A < 100)) || !near(first.box.Width, median(collect(others, width)), 2)
}
