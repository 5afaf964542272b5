package drawing

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// pointedAreas returns the objects that may be solid arrowheads.
func (r *reader) pointedAreas() *figure.Index[*node] {
	pointed := figure.NewIndex[*node](r.canvas)
	for _, n := range r.nodes {
		if len(n.lines) == 0 && n.body.Size() <= 3*largestHead && slices.Contains([]string{figure.Triangle, figure.Polygon, figure.Other}, n.kind) {
			pointed.Add(n, n.box)
		}
	}
	return pointed
}

// takeSolidHeads looks for small pointed areas of the line's colour that lie along it, and carries the line on to a point beyond its end.
func takeSolidHeads(c *connector, pointed *figure.Index[*node]) {
	stroke := c.parts[0]
	for _, n := range pointed.Near(figure.Grow(stroke.Box, stroke.Width+2)) {
		center, size := middle(n.box), n.body.Size()
		if size > largestHead+4*stroke.Width || (!isAlike(n.color, stroke.Stroke) && (n.body.Order != stroke.Order+1 || c.endsAt(center, size/4))) {
			continue
		}
		nearest := 1
		for i := 2; i < len(c.line); i++ {
			if geom.ToSegment(center, c.line[i-1], c.line[i]) < geom.ToSegment(center, c.line[nearest-1], c.line[nearest]) {
				nearest = i
			}
		}
		from, to := c.line[nearest-1], c.line[nearest]
		along := geom.Unit(to.Sub(from))
		point, forward, found := pointOf(n.body.Outline(), along)
		if !found || geom.ToSegment(center, from, to) > 0.6*size+stroke.Width+2 || math.Abs(geom.Cross(along, point.Sub(from))) > 0.2*size+1 {
			continue
		}
		which := map[bool]int{true: 1}[forward]
		if tip, before := c.end(which); geom.Distance(tip, point) < 1.5*size && geom.Dot(point.Sub(tip), tip.Sub(before)) > 0 {
			c.line = slices.Insert(c.line, which*len(c.line), point)
		}
		c.parts, c.heads[which], n.gone = append(c.parts, n.parts...), true, true
	}
}

func (c *connector) endsAt(p geom.Point, reach float64) bool {
	return min(geom.Distance(p, c.line[0]), geom.Distance(p, c.line[len(c.line)-1])) < reach
}

// pointOf returns the point of an outline that is narrow at one end of a direction and wide at the other, and whether it faces that way.
func pointOf(outline []geom.Point, along geom.Point) (point geom.Point, forward, found bool) {
	extreme := func(direction geom.Point) geom.Point {
		return slices.MaxFunc(outline, func(a, b geom.Point) int { return int(64 * geom.Dot(a.Sub(b), direction)) })
	}
	front, back := extreme(along), extreme(along.Mul(-1))
	length := geom.Dot(front.Sub(back), along)
	// The two barbs stand level with each other, well to one end.
	left, right := geom.Dot(extreme(geom.Normal(along)).Sub(back), along)/length, geom.Dot(extreme(geom.Normal(along).Mul(-1)).Sub(back), along)/length
	if max(left, right) < 0.4 {
		return front, true, true
	}
	return back, false, min(left, right) > 0.6
}

func isDrawnWith(a, b *connector) bool {
	apart := a.parts[0].Order - b.parts[0].Order
	return max(apart, -apart) <= 4
}

// takeBarbs looks for short strokes that sweep back from one end on both sides of the line.
func (r *reader) takeBarbs(c *connector, which int, short *figure.Index[*connector]) bool {
	tip, before := c.end(which)
	// Short lines that meet in the middle of a node are its other links.
	if slices.ContainsFunc(r.near(at(tip, 0)), func(n *node) bool { return geom.Distance(middle(n.box), tip) < 1.5 }) {
		return false
	}
	var barbs []*connector
	var sides [2]bool
	for _, barb := range short.Near(at(tip, 3)) {
		if barb == c || barb.parts == nil || !isDrawnWith(barb, c) || geom.ToLine(tip, barb.line) > 3 || geom.Length(barb.line) > geom.Length(c.line) {
			continue
		}
		for _, p := range []geom.Point{barb.line[0], barb.line[len(barb.line)-1]} {
			way, back := geom.Unit(p.Sub(tip)), geom.Unit(before.Sub(tip))
			if side := geom.Cross(back, way); geom.Distance(p, tip) > 4 && geom.Dot(back, way) > 0.5 && math.Abs(side) > 0.1 {
				barbs, sides[int(math.Ceil(side))] = append(barbs, barb), true
			}
		}
	}
	if !sides[0] || !sides[1] {
		return false
	}
	for _, barb := range barbs {
		c.parts, barb.parts = append(c.parts, barb.parts...), nil
	}
	return true
}
