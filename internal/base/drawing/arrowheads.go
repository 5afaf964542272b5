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

// A head is a pointed area as the arrowhead of one line.
type head struct {
	on      *connector
	point   geom.Point
	forward bool
	// error is how far it is from lying on the line and pointing along it, in pixels.
	error float64
}

// takeSolidHeads gives each small pointed area to the line of its colour that it lies along best, and carries the line on to a point beyond its end.
func (r *reader) takeSolidHeads(all []*connector) {
	pointed, heads := r.pointedAreas(), map[*node]head{}
	for _, c := range all {
		for _, n := range pointed.Near(figure.Grow(c.parts[0].Box, c.parts[0].Width+2)) {
			if h, fits := c.headOf(n); fits && (heads[n].on == nil || h.error < heads[n].error) {
				heads[n] = h
			}
		}
	}
	for _, n := range r.nodes {
		h, found := heads[n]
		if !found {
			continue
		}
		c, which := h.on, map[bool]int{true: 1}[h.forward]
		if tip, before := c.end(which); geom.Distance(tip, h.point) < 1.5*n.body.Size() && geom.Dot(h.point.Sub(tip), tip.Sub(before)) > 0 {
			c.line = slices.Insert(c.line, which*len(c.line), h.point)
		}
		c.parts, c.heads[which], n.gone = append(c.parts, n.parts...), true, true
	}
}

func (c *connector) headOf(n *node) (head, bool) {
	stroke, center, size := c.parts[0], middle(n.box), n.body.Size()
	belongs := isAlike(n.color, stroke.Stroke) || (n.body.Order == stroke.Order+1 && !c.endsAt(center, size/4))
	if !belongs || size > largestHead+4*stroke.Width || geom.Length(c.line) <= shortestArrow {
		return head{}, false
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
	aside := math.Abs(geom.Cross(along, point.Sub(from)))
	// Lines that end in one place are told apart by which was drawn with the head.
	apart := min(math.Abs(float64(n.body.Order-stroke.Order)), 4) / 8
	fits := found && geom.ToSegment(center, from, to) <= 0.6*size+stroke.Width+2 && aside <= 0.2*size+1
	return head{c, point, forward, aside + math.Abs(geom.Cross(along, center.Sub(from))) + apart}, fits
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

// takeHook looks for an arrowhead that the line itself goes on to draw, wholly or in part, and ends the line at its point.
func (r *reader) takeHook(c *connector, which int, short *figure.Index[*connector]) bool {
	const mostCorners = 4
	whole := c.line
	for count := min(mostCorners, len(whole)-2); count > 0; count-- {
		hook := whole[:count]
		if c.line = whole[count:]; which == 1 {
			c.line, hook = whole[:len(whole)-count], whole[len(whole)-count:]
		}
		tip, before := c.end(which)
		reach := min(largestHead, geom.Length(c.line)/2)
		strays := func(p geom.Point) bool {
			far := geom.Distance(p, tip)
			return far > reach || far > 1 && geom.Dot(geom.Unit(p.Sub(tip)), geom.Unit(before.Sub(tip))) <= 0.5
		}
		if !slices.ContainsFunc(hook, strays) && r.takeBarbs(c, which, hook, short) {
			return true
		}
	}
	c.line = whole
	return false
}

// takeBarbs looks for short strokes that sweep back from one end on both sides of the line. Hook has the ends of those that the line drew itself.
func (r *reader) takeBarbs(c *connector, which int, hook []geom.Point, short *figure.Index[*connector]) bool {
	tip, before := c.end(which)
	// A short line that ends in the middle of a node is another link.
	isNode := func(p geom.Point) bool {
		return slices.ContainsFunc(r.near(at(p, 0)), func(n *node) bool { return geom.Distance(middle(n.box), p) < 1.5 })
	}
	var barbs []*connector
	var sides [2]bool
	isBarb := func(p geom.Point) bool {
		way, back := geom.Unit(p.Sub(tip)), geom.Unit(before.Sub(tip))
		side := geom.Cross(back, way)
		if geom.Distance(p, tip) <= 4 || geom.Dot(back, way) <= 0.5 || math.Abs(side) <= 0.1 || isNode(p) {
			return false
		}
		sides[int(math.Ceil(side))] = true
		return true
	}
	for _, p := range hook {
		isBarb(p)
	}
	for _, barb := range short.Near(at(tip, 3)) {
		if barb == c || barb.parts == nil || !isDrawnWith(barb, c) || geom.ToLine(tip, barb.line) > 3 || geom.Length(barb.line) > geom.Length(c.line) {
			continue
		}
		for _, p := range []geom.Point{barb.line[0], barb.line[len(barb.line)-1]} {
			if isBarb(p) {
				barbs = append(barbs, barb)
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
