package chart

import (
	"math"
	"slices"
)

// liesOn reports whether the labels are written on bars, which makes them values and not ticks.
func (a *axis) liesOn(data []*mark) bool {
	return slices.ContainsFunc(data, func(m *mark) bool {
		if m.form != rect || gapX(m.box, a.box) > 0 || (len(a.rules) > 0 && !near(middleX(m), a.box.Center().X, 2)) {
			return false
		}
		on := len(filter(a.labels, func(l *label) bool { return m.box.Contains(l.tick) }))
		return on > 0 && on < len(a.labels)
	})
}

// namesPoints reports whether each label stands right over or under a point of a line, as its value.
func (a *axis) namesPoints(data []*mark) bool {
	return len(a.rules) == 0 && !slices.ContainsFunc(a.labels, func(l *label) bool {
		at := func(p xy) bool { return near(p.X, l.tick.X, 2) && near(p.Y, l.tick.Y, 2*l.size) }
		return !slices.ContainsFunc(data, func(m *mark) bool {
			return (m.form == marker && at(m.center)) || (m.form == polyline && len(m.points) < 200 && slices.ContainsFunc(m.points, at))
		})
	})
}

// liesIn reports whether an axis stands in the midst of a longer one's grid, where only values are written.
func (a *axis) liesIn(other *axis) bool {
	return len(other.labels) > len(a.labels) && other.gridded() && encloses(grown(marksBox(other.grid()), -40, 20), a.box, 0)
}

// panelsOf gives each axis the stretch of scene that it faces. Axes that face the same stretch share it.
func (s *scene) panelsOf(axes []*axis, data []*mark) []*panel {
	sortBy(axes, func(a *axis) float64 { return a.box.X })
	var panels []*panel
	for _, a := range axes {
		core := s.plotOf(a, axes, data)
		shared := slices.IndexFunc(panels, func(p *panel) bool {
			return -gapX(p.core, core) > 0.6*max(p.core.Width, core.Width) && -gapY(p.core, core) > 0.5*min(p.core.Height, core.Height)
		})
		if shared < 0 {
			panels = append(panels, &panel{axes: []*axis{a}, core: core})
			continue
		}
		p := panels[shared]
		p.axes, p.core = append(p.axes, a), p.core.Union(core)
	}
	return panels
}

// plotOf returns the plot that an axis faces: as far as its grid lines go, or else up to the next axis.
func (s *scene) plotOf(a *axis, axes []*axis, data []*mark) box {
	if a.gridded() {
		across := marksBox(a.grid())
		return between(across.X, a.first, across.Right(), a.last)
	}
	band := between(s.frame.X, a.first, s.frame.Right(), a.last)
	for _, m := range window(s.horizontalRules(), middleY, a.first, a.last) {
		if m.box.X < a.box.X-60 && m.box.Right() > a.box.Right()+60 {
			return between(m.box.X, a.first, m.box.Right(), a.last) // The other axis crosses this one.
		}
	}
	beside := filter(data, func(m *mark) bool { return gapY(m.box, band) <= 0 && gapX(m.box, a.box) > -4 })
	left, right := band.X, band.Right()
	for _, other := range axes {
		apart := slices.ContainsFunc(beside, func(m *mark) bool { return (middleX(m) < a.box.X) != (middleX(m) < other.box.X) })
		switch {
		case other == a || gapY(other.box, band) > -band.Height/3 || !apart:
		case other.box.X > a.box.X:
			right = min(right, other.box.X)
		default:
			left = max(left, other.box.Right())
		}
	}
	after := filter(beside, func(m *mark) bool { return middleX(m) > a.box.Right() && middleX(m) < right })
	before := filter(beside, func(m *mark) bool { return middleX(m) < a.box.X && middleX(m) > left })
	if len(before) == 0 || (len(after) > 0 && marksBox(after).Width > min(widestSwatch, marksBox(before).Width/3)) {
		return between(a.box.Right(), a.first, right, a.last)
	}
	return between(left, a.first, a.box.X, a.last)
}

// panelOf returns the panel that a mark belongs to, or nil. Data may pass the last tick, but not the labels of the other axis.
func panelOf(m *mark, panels []*panel) *panel {
	var home *panel
	least := math.Inf(1)
	for _, p := range panels {
		reach := grown(p.core, 12, max(1.3*p.axes[0].step(), p.core.Height/3))
		if gapY(m.box, reach) > 0 || !near(middleX(m), reach.Center().X, reach.Width/2+m.box.Width/2*float64(count(m.form == polyline || m.form == polygon))) {
			continue
		}
		if len(p.row) > 0 {
			row := labelsBox(p.row)
			if (row.Y > p.core.Bottom() && m.box.Y > row.Y+1) || (row.Bottom() < p.core.Y && m.box.Bottom() < row.Bottom()-1) {
				continue
			}
		}
		if away := gap(dot(m.box.Center()), p.core); away < least {
			home, least = p, away
		}
	}
	return home
}
