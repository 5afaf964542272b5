package drawing

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// An end is what one end of a line leads to: an area, a free text, or nothing.
type end struct {
	area *node
	text *Line
	// unsure means that the line stops well short of it, or that another would fit as well.
	unsure bool
}

func (e end) found() bool { return e.area != nil || e.text != nil }

func (r *reader) endOf(c *connector, which int, halfway geom.Point) end {
	area, tied := r.areaAt(c, which, halfway)
	if area != nil {
		beyond := r.pastCaps(c, which, area)
		return end{area: beyond, unsure: tied && beyond == area}
	}
	if c.rule {
		return end{}
	}
	if text := r.textAt(c, which); text != nil {
		return end{text: text}
	}
	tip, _ := c.end(which)
	area = r.areaAhead(c, which, widestGap)
	return end{area: area, unsure: area != nil && -area.depth(tip) > 2*linkReach+c.parts[0].Width}
}

// areaAt returns the least area at whose edge or middle a line ends. The line has to come from outside it, and not along its edge.
// It is tied if the end is as near to another, which is neither around it nor a part of it.
func (r *reader) areaAt(c *connector, which int, halfway geom.Point) (found *node, tied bool) {
	var reached []*node
	tip, before := c.end(which)
	other, _ := c.end(1 - which)
	best := math.Inf(1)
	for _, n := range r.near(at(tip, linkReach)) {
		depth, side := n.depth(tip), min(n.box.Width, n.box.Height)
		central := geom.Distance(tip, middle(n.box)) < 0.25*side
		arrives := central || (math.Abs(depth) <= linkReach && math.Abs(depth-n.depth(before)) > 0.5 && (depth > n.depth(before) || math.Abs(depth) <= 3)) || (depth > 0 && side <= largestPort) ||
			(depth > 0 && n.body.Order > c.parts[0].Order && (n.body.Solid() || depth > linkReach))
		around := n.depth(halfway) > -1 && n.depth(other) > -1
		// Of two that it could end at, one that it touches comes before one that it falls short of.
		cost := n.box.Area() * (1 + max(-depth-2, 0)*100)
		if off := geom.Distance(tip, middle(n.box)); off < 1.5 && geom.Distance(other, tip) > 3 && n.box.Area() < r.canvas.Area()/4 {
			// Dots may overlap, but a group is no end of a line that runs inside it.
			cost, around = off, around && n.body.Order < c.parts[0].Order && n.depth(other) > linkReach
		}
		if !arrives || around || side < 3 {
			continue
		}
		if reached = append(reached, n); cost < best {
			found, best = n, cost
		}
	}
	return found, slices.ContainsFunc(reached, func(n *node) bool {
		apart := n.depth(middle(found.box)) < -linkReach/2 && found.depth(middle(n.box)) < -linkReach/2
		return apart && best >= 1.5 && n.body.Size() > largestPort && math.Abs(n.depth(tip)) < math.Abs(found.depth(tip))+0.5
	})
}

// areaAhead returns the nearest area whose middle a line's end points at, across a gap.
func (r *reader) areaAhead(c *connector, which int, gap float64) (found *node) {
	tip, before := c.end(which)
	along := geom.Unit(tip.Sub(before))
	gap = min(gap, geom.Length(c.line)/2)
	for _, n := range r.near(at(tip, gap)) {
		way, depth := middle(n.box).Sub(tip), n.depth(tip)
		if depth <= 0 && -depth < gap && geom.Dot(way, along) > 0 && math.Abs(geom.Cross(along, way)) < 1+0.1*min(n.box.Width, n.box.Height) {
			found, gap = n, -depth
		}
	}
	return found
}

// pastCaps returns the area that a line leads to, where the one at its end is only a cap: a dot, a bar or a
// diamond of its own colour that was drawn with it.
func (r *reader) pastCaps(c *connector, which int, end *node) *node {
	stroke := c.parts[0]
	size := end.body.Size()
	if len(end.lines) > 0 || !isAlike(end.color, stroke.Stroke) || size > largestHead+2*stroke.Width ||
		end.body.Order <= stroke.Order || end.body.Order > stroke.Order+4 {
		return end
	}
	end.gone = true
	beyond := r.areaAhead(c, which, size+linkReach)
	// A line ends in the middle of a node too, so a cap that has it so must sit on something much larger.
	if centre := middle(end.box); beyond != nil && c.endsAt(centre, 1.5) && (beyond.body.Size() < 2*size || -beyond.depth(centre) > size/2+3) {
		beyond = nil
	}
	if end.gone = beyond != nil; beyond == nil {
		return end
	}
	return beyond
}

// textAt returns the free text that a line's end points at, or at whose underline it ends.
func (r *reader) textAt(c *connector, which int) *Line {
	tip, before := c.end(which)
	for _, line := range r.texts.Near(at(tip, 2*linkReach)) {
		if under := line.underline; under != nil && under.endsAt(tip, 4) {
			return line
		}
		ahead := tip.Add(geom.Unit(tip.Sub(before)).Mul(line.size))
		if (line.holder == nil || !isSnug(line.holder)) && geom.Length(c.line) > 2*line.size &&
			max(figure.BoxDepth(line.Box, tip), figure.BoxDepth(line.Box, ahead)) > 1 {
			return line
		}
	}
	return nil
}
