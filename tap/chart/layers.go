package chart

import "slices"

// mergeLayers makes one mark of a bar or a marker that was drawn in layers.
func mergeLayers(marks []*mark) []*mark {
	merged := map[*mark]bool{}
	mergeOutlines(filter(marks, func(m *mark) bool { return m.form == rect }), merged)
	mergeRings(marks, merged)
	if len(merged) == 0 {
		return marks
	}
	return filter(marks, func(m *mark) bool { return !merged[m] })
}

// mergeOutlines joins the border and the inside of each bar.
func mergeOutlines(rects []*mark, merged map[*mark]bool) {
	sorted := slices.Clone(rects)
	sortBy(sorted, middleX)
	for _, outer := range rects {
		if merged[outer] {
			continue
		}
		column := window(sorted, middleX, middleX(outer)-4.1, middleX(outer)+4.1)
		for _, inner := range column[:min(len(column), 400)] {
			if inner != outer && isInsideOf(inner, outer) && !merged[inner] {
				merged[inner] = true
				outer.absorb(inner)
			}
		}
	}
}

// isInsideOf reports whether two rectangles differ only by a border. That may be open at one end, where a bar stands.
func isInsideOf(inner, outer *mark) bool {
	a, b := inner.box, outer.box
	if !encloses(b, a, 0.8) || b.Width-a.Width > 16 || b.Height-a.Height > 17 {
		return false
	}
	apart := (inner.style.fill.A == 0) != (outer.style.fill.A == 0)
	together := max(inner.order-outer.order, outer.order-inner.order) <= 2
	bordered := func(a, b box) bool {
		border := (b.Width - a.Width) / 2
		return border > -0.01 && near(a.Center().X, b.Center().X, min(1, b.Width/4)) && b.Height-a.Height <= 2*border+1.1 &&
			(apart || border > 0.2 || (near(a.Height, b.Height, 0.01) && inner.style.fill == outer.style.fill))
	}
	thin := min(a.Width, a.Height) <= hairline && min(b.Width, b.Height) > hairline && !apart && inner.order < outer.order
	return (apart || together) && !thin && (bordered(a, b) || bordered(swappedBox(a), swappedBox(b)))
}

// mergeRings joins the layers of each marker: a dot and the halo drawn just before it, or a fill and its outline.
func mergeRings(marks []*mark, merged map[*mark]bool) {
	markers := filter(marks, func(m *mark) bool { return m.form == marker && m.box.Width <= 2*largestMarker })
	hollow := func(m *mark) bool { return m.style.fill.A == 0 }
	place := func(m *mark) [2]int { return [2]int{int(m.center.X*8 + 0.37), int(m.center.Y*8 + 0.37)} }
	var earlier map[[2]int]*mark
	if outlines := countOf(markers, hollow); outlines > 0 && outlines < len(markers) {
		earlier = make(map[[2]int]*mark, len(markers))
	}
	var last *mark
	for _, m := range markers {
		under := earlier[place(m)]
		if under != nil && (hollow(under) == hollow(m) || (under.width > 0 && m.width > 0) || !near(under.box.Width, m.box.Width, 2)) {
			under = nil
		}
		if last != nil && place(last) == place(m) && m.box.Width < last.box.Width-0.01 && m.style != last.style {
			under = last
		}
		if under != nil {
			merged[m] = true
			under.absorb(m)
		} else if last = m; earlier != nil {
			earlier[place(m)] = m
		}
	}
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
