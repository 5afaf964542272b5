package chart

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// valueAxes returns the columns of numbers that measure something, from left to right.
func (s *scene) valueAxes(data []*mark) []*axis {
	axes := filter(s.findAxes(), func(a *axis) bool {
		return gapY(dot(a.box.Center()), s.frame) < 0 && !a.liesOn(data) && !a.namesPoints(data)
	})
	axes = filter(axes, func(a *axis) bool {
		return !slices.ContainsFunc(axes, a.liesIn) && !slices.ContainsFunc(axes, a.yieldsTo)
	})
	sortBy(axes, func(a *axis) float64 { return a.box.X })
	return axes
}

// liesOn reports whether the labels are written on bars, which makes them values and not ticks.
func (a *axis) liesOn(data []*mark) bool {
	segments := filter(data, func(m *mark) bool {
		return m.form == rect && !grey(m.style.fill) && gapX(m.box, a.box) < 0 && countOf(a.labels, func(l *label) bool { return m.box.Contains(l.box.Center()) }) == 1
	})
	return len(segments) >= len(a.labels) || slices.ContainsFunc(data, func(m *mark) bool {
		if m.form != rect || m.style.fill.A == 0 || gapX(m.box, a.box) > 0 || (len(a.rules) > 0 && !near(middleX(m), a.box.Center().X, 2)) {
			return false
		}
		on := countOf(a.labels, func(l *label) bool { return m.box.Contains(l.box.Center()) })
		return on > 0 && on < len(a.labels)
	})
}

// namesPoints reports whether each label stands right at a point of a line or at the end of a bar, as its value.
func (a *axis) namesPoints(data []*mark) bool {
	return len(a.rules) == 0 && every(a.labels, func(l *label) bool {
		at := func(p xy) bool { return near(p.X, l.tick.X, 2) && near(p.Y, l.tick.Y, 2*l.size) }
		return slices.ContainsFunc(data, func(m *mark) bool {
			return (m.form == marker && at(m.center)) || (m.form == rect && at(xy{X: middleX(m), Y: m.box.Y})) || (m.form == polyline && len(m.points) < 200 && slices.ContainsFunc(m.points, at))
		})
	})
}

// liesIn reports whether an axis stands in the midst of a longer one's grid, where only values are written.
func (a *axis) liesIn(other *axis) bool {
	return len(other.labels) > len(a.labels) && other.gridded() && encloses(grown(marksBox(other.grid()), -40, 20), a.box, 0)
}

// yieldsTo reports whether an axis is just two numbers with no rules but reference lines, level with a better one.
func (a *axis) yieldsTo(other *axis) bool {
	return len(a.labels) == 2 && every(a.rules, func(m *mark) bool { return !grey(m.style.main()) && m.box.Width > widestSwatch }) && len(other.labels) > 2 && gapY(a.box, other.box) < 0 && !(near(a.first, other.first, 8) && near(a.last, other.last, 8))
}

// panelsOf gives each axis the plot that it faces, and then the plots further along that have no axis of their own.
func (s *scene) panelsOf(axes []*axis, data []*mark) []*panel {
	var panels []*panel
	same := func(core box) int {
		return slices.IndexFunc(panels, func(p *panel) bool {
			return -gapX(p.core, core) > 0.6*max(p.core.Width, core.Width) && -gapY(p.core, core) > 0.5*min(p.core.Height, core.Height)
		})
	}
	rules, further := s.horizontalRules(), map[*axis][]box{}
	for _, a := range axes {
		p := &panel{axes: []*axis{a}}
		if plots := s.drawnPlots(a, rules, data); len(plots) > 0 {
			p.core, p.exactWidth, further[a] = plots[0], true, plots[1:]
		} else {
			p.core = s.guessPlot(a, axes, data)
		}
		at := same(p.core)
		if at < 0 && !p.exactWidth {
			at = slices.IndexFunc(panels, func(other *panel) bool {
				return other.exactWidth && encloses(p.core, dot(other.core.Center()), 0) && gapX(other.core, a.box) < 140
			})
		}
		if at < 0 {
			panels = append(panels, p)
		} else {
			panels[at].join(p)
		}
	}
	for _, own := range slices.Clone(panels) {
		for _, core := range further[own.axes[0]] {
			if same(core) >= 0 || s.hasLabelsBefore(core, own.core) {
				continue
			}
			// The plot belongs to the nearest axis that could measure it.
			if !slices.ContainsFunc(panels, func(p *panel) bool {
				return !p.borrows && gapY(p.core, core) < 0 && gapX(p.core, core) < gapX(own.core, core) && (p.core.X < core.X) == (own.core.X < core.X)
			}) {
				own.shared = true
				panels = append(panels, &panel{axes: own.axes[:1], core: core, exactWidth: true, borrows: true, shared: true})
			}
		}
	}
	return panels
}

func (p *panel) join(other *panel) {
	p.axes = append(p.axes, other.axes...)
	both := p.core.Union(other.core)
	switch {
	case p.exactWidth && !other.exactWidth:
		both.X, both.Width = p.core.X, p.core.Width
	case other.exactWidth && !p.exactWidth:
		both.X, both.Width, p.exactWidth = other.core.X, other.core.Width, true
	}
	p.core = both
}

// hasLabelsBefore reports whether a plot has numbers of its own on the side that faces another, though they made no axis.
func (s *scene) hasLabelsBefore(core, other box) bool {
	side := between(max(core.X-50, other.Right()), core.Y-4, core.X, core.Bottom()+2)
	if other.X > core.X {
		side = between(core.Right(), core.Y-4, min(core.Right()+50, other.X), core.Bottom()+2)
	}
	return countOf(s.freeLabels(), func(l *label) bool { return l.numeric && side.Contains(l.box.Center()) }) > 1
}

// drawnPlots returns the plots level with an axis, as its grid lines, their frames or the lines
// along their bottoms show them. The first is the one that the axis stands at.
func (s *scene) drawnPlots(a *axis, rules, data []*mark) []box {
	long := func(m *mark) bool { return m.box.Width > 15 }
	var grid []*mark
	for _, tick := range a.ticks() {
		grid = append(grid, filter(window(rules, middleY, tick-1.6, tick+1.6), func(m *mark) bool { return long(m) && (m.style.fill.A == 0 || grey(m.style.fill)) })...)
	}
	frames := filter(data, func(m *mark) bool {
		return m.form == rect && m.style.fill.A == 0 && long(m) && m.box.Y < a.first+2 && m.box.Bottom() > a.last-2 && m.box.Height < a.last-a.first+2.2*a.step()+4
	})
	bottoms := filter(window(rules, middleY, a.last-2, a.last+a.step()), func(m *mark) bool { return m.box.Width > 40 && grey(m.style.main()) })
	var best []box
	for i, evidence := range [][]*mark{grid, frames, bottoms} {
		var plots []box
		for _, starting := range clusters(evidence, func(m *mark) float64 { return m.box.X }, 2) {
			for _, alike := range clusters(starting, width, 2) {
				core := between(alike[0].box.X, a.first, alike[0].box.Right(), a.last)
				enough := i > 0 || len(clusters(alike, middleY, 2)) >= max(2, (len(a.labels)+1)/2)
				if enough && slices.ContainsFunc(s.marks, func(m *mark) bool { return isDataIn(m, grown(core, 0, a.step())) }) {
					plots = append(plots, core)
				}
			}
		}
		sortBy(plots, func(core box) float64 { return max(gapX(core, a.box), 0) - core.Width/1e3 })
		var apart []box
		for _, core := range plots {
			if every(apart, func(other box) bool { return gapX(core, other) > -2 }) {
				apart = append(apart, core)
			}
		}
		if len(apart) > 0 && gapX(apart[0], a.box) < 30+110*float64(count(i < 2)) && (best == nil || max(gapX(apart[0], a.box), 0) < gapX(best[0], a.box)-16) {
			best = apart
		}
	}
	return best
}

// isDataIn reports whether a mark might be data of a plot, and not a part of its grid.
func isDataIn(m *mark, plot box) bool {
	return !m.foreign && gap(m.box, plot) == 0 && (m.form != rule || !grey(m.style.main()) || m.style.fill.A > 0 || (m.box.Width < 1 && m.box.Height > 12 && m.box.Height < plot.Height/2)) &&
		!(m.form == rect && m.box.Width > plot.Width-2 && (m.style.fill.A == 0 || m.box.Width > plot.Width+4))
}

// guessPlot returns the plot that an axis faces when nothing outlines it: the side with the data, up to the next axis.
func (s *scene) guessPlot(a *axis, axes []*axis, data []*mark) box {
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

// outline finds the top and the bottom of a plot, from its frame or from the vertical lines that run past all its ticks.
func (s *scene) outline(p *panel) {
	p.box = p.core
	step := p.axes[0].step()
	sides := filter(s.marks, func(m *mark) bool {
		framing := m.form == rect && near(m.box.X, p.core.X, 2) && near(m.box.Width, p.core.Width, 3)
		return (framing || (m.form == rule && m.box.Width < m.box.Height && gapX(m.box, p.core) < 8)) &&
			m.box.Y < p.core.Y+2 && m.box.Bottom() > p.core.Bottom()-2 && m.box.Height < p.core.Height+2.6*step
	})
	if len(sides) > 0 {
		usual := slices.MaxFunc(clusters(sides, height, 1.5), func(a, b []*mark) int { return len(a) - len(b) })[0].box
		p.box, p.exactHeight = between(p.core.X, usual.Y, p.core.Right(), usual.Bottom()), true
	}
}

// findRows gives each panel the labels along it, or else those of a panel above or below it that is as wide.
func (s *scene) findRows(panels []*panel) {
	// Numbers on bars are their values.
	bare, bars := s.fork(), coloured(withForm(s.free(rect), rect))
	bare.claimLabels(roleCaption, filter(s.freeLabels(), func(l *label) bool {
		return l.numeric && slices.ContainsFunc(bars, func(m *mark) bool {
			return m.box.Contains(l.box.Center()) && near(middleX(m), l.box.Center().X, 2) && m.box.Width < s.frame.Width/2
		})
	})...)
	for _, p := range panels {
		margin := p.axes[0].step() * float64(count(!p.exactHeight))
		p.row = bare.rowOf(p.box, 24-20*float64(count(p.exactWidth)), margin)
		if len(p.row) == 0 {
			continue
		}
		// Labels beyond another panel are that one's, and a single label at a line of panels is their header.
		row := labelsBox(p.row)
		if (gapY(row, p.box) > margin+110 && !s.hasAxisLine(row, p.box)) || slices.ContainsFunc(panels, func(other *panel) bool {
			return other != p && gapX(other.box, p.box) < 0 && gapY(other.box, p.box) > 0 && gapY(other.box, row) < gapY(p.box, row) && (other.box.Y < row.Y) == (p.box.Y < row.Y)
		}) || (len(p.row) == 1 && slices.ContainsFunc(panels, func(other *panel) bool {
			return other != p && near(other.box.X, p.box.X, 2) && near(other.box.Width, p.box.Width, 2)
		})) {
			p.row = nil
		}
	}
	labelled := filter(panels, func(p *panel) bool { return len(p.row) > 1 && p.exactWidth })
	for _, p := range panels {
		lenders := filter(labelled, func(other *panel) bool {
			return near(other.box.X, p.box.X, 2) && near(other.box.Width, p.box.Width, 2) && (labelsBox(other.row).Y > other.box.Y) == (other.box.Y > p.box.Y)
		})
		if len(p.row) == 0 && len(lenders) > 0 {
			lender := minBy(lenders, func(other *panel) float64 { return gapY(other.box, p.box) })
			p.row, p.shared, lender.shared = lender.row, true, true
		}
	}
}

// hasAxisLine reports whether a row of labels has a line along it that is just as wide as a plot.
func (s *scene) hasAxisLine(row, plot box) bool {
	return slices.ContainsFunc(s.free(rule), func(m *mark) bool {
		return near(m.box.X, plot.X, 2) && near(m.box.Width, plot.Width, 2) && gapY(m.box, row) < 16
	})
}

// reaches reports whether a mark may belong to a panel. Data may pass the last tick, but not the labels of the other axis.
func (p *panel) reaches(m *mark, row box) bool {
	reach := grown(p.box, 12, 3)
	if !p.exactHeight {
		reach = grown(p.core, 12, max(1.3*p.axes[0].step(), p.core.Height/3))
	}
	if gapY(m.box, reach) > 0 || !near(middleX(m), reach.Center().X, reach.Width/2+m.box.Width/2*float64(count(m.form == polyline || m.form == polygon))) {
		return false
	}
	return len(p.row) == 0 || ((row.Y <= p.core.Bottom() || m.box.Y <= row.Y+1) && (row.Bottom() >= p.core.Y || m.box.Bottom() >= row.Bottom()-1))
}

// distribute gives each mark to the nearest panel that reaches it.
func distribute(marks []*mark, panels []*panel) {
	rows := collect(panels, func(p *panel) box {
		if len(p.row) == 0 {
			return box{}
		}
		return labelsBox(p.row)
	})
	for at, m := range marks {
		var home *panel
		least := math.Inf(1)
		for i, p := range panels {
			if !p.reaches(m, rows[i]) {
				continue
			}
			if len(panels) == 1 {
				home = p
			} else if away := gap(dot(m.box.Center()), p.box); away < least {
				home, least = p, away
			}
		}
		if home != nil {
			home.marks = append(roomFor(home.marks, (len(marks)-at)/len(panels)), m)
		}
	}
	for _, p := range panels {
		p.dropIcons()
	}
}

// dropIcons leaves out the small things beyond the last tick that look like nothing in the plot.
func (p *panel) dropIcons() {
	outside := func(m *mark) bool {
		return m.form != rule && gapY(m.box, p.box) > 2 && max(m.box.Width, m.box.Height) <= largestMarker
	}
	if !slices.ContainsFunc(p.marks, outside) {
		return
	}
	inside := map[display.Color]bool{}
	for _, m := range p.marks {
		if !outside(m) && m.form != rule {
			inside[m.style.main()] = true
		}
	}
	p.marks = filter(p.marks, func(m *mark) bool { return !outside(m) || inside[m.style.main()] })
}
