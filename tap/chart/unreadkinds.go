package chart

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// mostNamed is how many marks of one form are compared with one another to name their kind.
const mostNamed = 1500

// unreadKinds are the kinds of chart that no reader mistakes for its own. They only give a name to what is left over.
var unreadKinds = []struct {
	name string
	is   func(*scene, []*mark) bool
}{
	{"a Sankey diagram", isSankey}, {"a Gantt chart or timeline", isGantt}, {"a treemap", isTreemap}, {"a funnel", isFunnel},
	{"a sunburst", isSunburst}, {"a radial bar chart", isRadialBars}, {"a gauge", isDial}, {"a map", isMap}, {"a network or tree", isNetwork},
}

// refusalOf names the kind of chart that some unexplained marks make, if they make one.
func (s *scene) refusalOf(marks []*mark) string {
	for _, kind := range unreadKinds {
		if len(marks) > 1 && kind.is(s, marks) {
			return kind.name + notRead
		}
	}
	return ""
}

func withForm(marks []*mark, forms ...form) []*mark {
	found := filter(marks, func(m *mark) bool { return slices.Contains(forms, m.form) })
	return found[:min(len(found), mostNamed)]
}

func coloured(marks []*mark) []*mark {
	return filter(marks, func(m *mark) bool { return m.style.fill.A > 0 && !grey(m.style.fill) })
}

func isCurved(m *mark) bool {
	return m.path != nil && slices.ContainsFunc(m.path.Segments, func(s display.Segment) bool { return s.Curve != nil })
}

// isSankey finds curved ribbons of several widths that each lead from one rectangle to another.
func isSankey(_ *scene, marks []*mark) bool {
	nodes := withForm(marks, rect, rule)
	ribbons := filter(withForm(marks, polygon, polyline), func(m *mark) bool {
		return isCurved(m) && len(m.points) <= 8 && (m.form == polygon || m.width > hairline) && slices.ContainsFunc(turns, func(turn func(box) box) bool {
			b := turn(m.box)
			endsAt := func(x float64) bool {
				return slices.ContainsFunc(nodes, func(node *mark) bool {
					own := turn(node.box)
					return own.Width < 80 && gapX(own, dot(xy{X: x})) < 3 && gapY(own, b) <= 0
				})
			}
			return endsAt(b.X) && endsAt(b.Right())
		})
	})
	return len(ribbons) >= 3 && (ribbons[0].form == polygon || len(clusters(ribbons, func(m *mark) float64 { return m.width }, 0.5)) > 1)
}

// isGantt finds level bars of one thickness that begin at different places along a row of dates or times.
func isGantt(s *scene, marks []*mark) bool {
	dates := filter(s.labels, func(l *label) bool {
		date, ok := parseDate(l.text, false)
		return ok && (date.month > 0 || date.timed || date.year > 0)
	})
	return slices.ContainsFunc(clusters(dates, tickY, 3), func(row []*label) bool { return len(row) > 1 }) &&
		slices.ContainsFunc(clusters(coloured(withForm(marks, rect)), height, 1.1), func(bars []*mark) bool {
			return len(clusters(bars, middleY, 2)) > 1 && len(clusters(bars, width, 2)) > 1 && median(collect(bars, width)) > bars[0].box.Height &&
				len(clusters(bars, func(m *mark) float64 { return m.box.X }, 2)) > 2
		})
}

// isTreemap finds labelled rectangles of many shapes that fill a larger one.
func isTreemap(s *scene, marks []*mark) bool {
	all := coloured(withForm(marks, rect))
	leaves := filter(all, func(m *mark) bool {
		return !slices.ContainsFunc(all, func(other *mark) bool { return other.order > m.order && encloses(m.box, other.box, 0.5) })
	})
	if len(leaves) < 3 || len(s.labels) < 2 {
		return false
	}
	covered := 0.0
	for _, m := range leaves {
		covered += m.box.Area()
	}
	share, shapes := covered/marksBox(leaves).Area(), len(clusters(leaves, func(m *mark) float64 { return math.Sqrt(m.box.Area()) }, 0.5))
	return share > 0.75 && share < 1.02 && shapes >= min(len(leaves)/2+1, 10) && len(clusters(leaves, width, 1)) > 1 && len(clusters(leaves, height, 1)) > 1
}

// isFunnel finds stages of several lengths that follow one another along one centre line.
func isFunnel(_ *scene, marks []*mark) bool {
	return slices.ContainsFunc(turns, func(turn func(box) box) bool {
		boxes := collect(coloured(withForm(marks, rect, polygon)), func(m *mark) box { return turn(m.box) })
		return slices.ContainsFunc(clusters(boxes, func(b box) float64 { return b.Center().X }, 1.5), func(stages []box) bool {
			sortBy(stages, func(b box) float64 { return b.Center().Y })
			widths := collect(stages, func(b box) float64 { return b.Width })
			return len(stages) >= 3 && 2*len(stages) > len(boxes) && len(clusters(widths, itself, 2)) >= 3 && (slices.Max(steps(widths)) < 1 || slices.Min(steps(widths)) > -1) &&
				every(indicesOf(stages[1:]), func(i int) bool { return near(gapY(stages[i], stages[i+1]), stages[i].Height/2, stages[i].Height/2+2) })
		})
	})
}

// arcsAround gathers the thick arcs among marks by their centre.
func arcsAround(marks []*mark) [][]wedge {
	var groups [][]wedge
	for _, m := range withForm(marks, polygon, polyline, rect) {
		w, ok := wedgeOf(m)
		if !ok || w.inner < w.outer/4 {
			continue
		}
		if at := slices.IndexFunc(groups, func(group []wedge) bool { return distance(group[0].center, w.center) < 4 }); at >= 0 {
			groups[at] = append(groups[at], w)
		} else {
			groups = append(groups, []wedge{w})
		}
	}
	return groups
}

// isSunburst finds rings of arcs that lie directly on one another, with several to a ring.
func isSunburst(_ *scene, marks []*mark) bool {
	return slices.ContainsFunc(arcsAround(marks), func(arcs []wedge) bool {
		rings := clusters(arcs, func(w wedge) float64 { return w.inner }, 2)
		return len(rings) > 1 && len(rings[0]) > 2 && near(rings[0][0].outer, rings[1][0].inner, 2) && spread(collect(rings[0], func(w wedge) float64 { return w.outer })) < 2
	})
}

// isRadialBars finds arcs of several lengths at three or more distances from one centre.
func isRadialBars(_ *scene, marks []*mark) bool {
	return slices.ContainsFunc(arcsAround(marks), func(arcs []wedge) bool {
		return len(clusters(arcs, func(w wedge) float64 { return w.outer }, 4)) > 2 && len(clusters(arcs, func(w wedge) float64 { return w.sweep }, 0.02)) > 2 &&
			len(clusters(arcs, func(w wedge) float64 { return w.inner }, 4)) > 2
	})
}

// isDial finds a few arcs, one of them long, around a number.
func isDial(s *scene, marks []*mark) bool {
	return slices.ContainsFunc(arcsAround(marks), func(arcs []wedge) bool {
		return len(arcs) < 8 && slices.ContainsFunc(arcs, func(w wedge) bool {
			return w.sweep > 2 && slices.ContainsFunc(s.labels, func(l *label) bool { return l.numeric && distance(l.box.Center(), w.center) < w.inner })
		})
	})
}

// isMap finds many outlines that wind as coasts and borders do.
func isMap(s *scene, marks []*mark) bool {
	regions := filter(withForm(marks, polygon, polyline, marker), func(m *mark) bool {
		reversals := 0
		for i := 2; i < len(m.points); i++ {
			reversals += count((m.points[i].X-m.points[i-1].X)*(m.points[i-1].X-m.points[i-2].X) < 0)
		}
		return reversals > 6 && !isCurved(m) && (m.path.Closed || m.form != polyline)
	})
	return len(clusters(regions, func(m *mark) float64 { return float64(len(m.points)) }, 0)) >= 6 && marksBox(regions).Area() > s.frame.Area()/8
}

// isNetwork finds lines that each join two markers, with markers at which three or more meet.
func isNetwork(_ *scene, marks []*mark) bool {
	nodes, links := filter(withForm(marks, marker), func(m *mark) bool { return m.box.Width < 80 && m.style.fill.A > 0 && !grey(m.style.main()) }), 0
	degrees := map[int]int{}
	for _, m := range withForm(marks, polyline, rule) {
		ends := m.path.Points()
		nodeAt := func(p xy) int {
			return slices.IndexFunc(nodes, func(node *mark) bool { return distance(node.center, p) < node.box.Width/2+2 })
		}
		if from, to := nodeAt(ends[0]), nodeAt(ends[len(ends)-1]); len(ends) <= 4 && from >= 0 && to >= 0 && from != to {
			links, degrees[from], degrees[to] = links+1, degrees[from]+1, degrees[to]+1
			if links >= 4 && max(degrees[from], degrees[to]) >= 3 {
				return true
			}
		}
	}
	return false
}
