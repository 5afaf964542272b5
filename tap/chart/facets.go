package chart

import (
	"math"
	"slices"
	"strings"
)

// nameCharts gives the charts of a canvas their titles, and panels of one size the headers of their rows and columns.
func (s *scene) nameCharts(charts []candidate) {
	for _, alike := range groupBy(pointersTo(charts), func(c *candidate) [2]int {
		// Where nothing frames a plot, it is as tall as its data.
		if c.shared && !c.framed {
			return [2]int{}
		}
		return [2]int{int(c.chart.area.Width/3 + 0.5), int(c.chart.area.Height/3 + 0.5)}
	}) {
		if len(alike) < 2 {
			continue
		}
		for _, turn := range []func(box) box{swappedBox, func(b box) box { return b }} {
			s.findHeaders(alike, turn)
		}
	}
	panels := filter(pointersTo(charts), func(c *candidate) bool { return c.chart.Panel != "" || c.shared })
	shared := ""
	for i := range charts {
		if c := &charts[i]; !slices.Contains(panels, c) || c.chart.Panel == "" {
			c.chart.Title = s.title(c.chart.area.Intersect(s.frame), len(charts) == 1)
		}
	}
	if len(panels) > 0 {
		shared = s.title(boxAround(panels, func(c *candidate) box { return c.chart.area }), len(panels) == len(charts))
	}
	for _, c := range panels {
		if c.chart.Title == "" {
			c.chart.Title = shared
		}
	}
}

// findHeaders looks above panels, or beside them if turn swaps x and y, for a label of one font at each column.
func (s *scene) findHeaders(panels []*candidate, turn func(box) box) {
	sideways := turn(box{X: 1}).X == 0
	type font struct {
		size                 float64
		bold, rotated, after bool
	}
	areas := collect(panels, func(c *candidate) box { return turn(c.chart.area) })
	all := boxAround(areas, func(b box) box { return b })
	labels := filter(s.freeLabels(), func(l *label) bool { return !s.isInLegend(l) && (sideways || !l.rotated) })
	var best []*label
	least := math.Inf(1)
	for _, alike := range groupBy(labels, func(l *label) font { return font{l.size, l.bold, l.rotated, sideways && turn(l.box).Y > all.Bottom()} }) {
		headers, total := make([]*label, len(panels)), 0.0
		for i, area := range areas {
			away := func(l *label) float64 {
				b := turn(l.box)
				placed := near(b.Center().X, area.Center().X, 4) || (!sideways && near(b.X, area.X, 4))
				if !placed || gapY(b, area) < -2 || (b.Y > area.Y && (!sideways || b.Y < all.Bottom())) || gapY(b, all) > 40+200*float64(count(sideways)) {
					return math.Inf(1)
				}
				return gapY(b, area)
			}
			headers[i] = minBy(alike, away)
			total += away(headers[i])
		}
		// A header names one row or column, and differs from the next.
		if distinct := len(groupBy(headers, labelText)); total < least && distinct > 1 && distinct == len(groupBy(headers, func(l *label) *label { return l })) {
			best, least = headers, total
		}
	}
	if best == nil || (best[0].bold && !sideways && !panels[0].shared) {
		return
	}
	for i, c := range panels {
		c.chart.Panel = strings.TrimPrefix(c.chart.Panel+" / "+best[i].text, " / ")
		s.claimLabels(roleTitle, best[i])
	}
}
