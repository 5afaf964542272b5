package drawing

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// Lengths in pixels.
const (
	// linkReach is how far short of an object a link may end, and widestGap how far if it points at the middle.
	linkReach, widestGap = 9, 32
	// largestPort is the size of a dot on a node, and largestHead that of an arrowhead on a thin line.
	largestPort, largestHead = 20, 30
	shortestArrow            = 12
)

// A connector is an open line that may be a link.
type connector struct {
	parts []*figure.Figure
	line  []geom.Point
	// heads says which ends have an arrowhead: the first, and the last.
	heads [2]bool
	// rule means that it is one of several level or upright lines of the same length, as in a grid.
	rule bool
}

// end returns one end of the line, and a point a little before it.
func (c *connector) end(which int) (tip, before geom.Point) {
	last := len(c.line) - 1
	tip = c.line[which*last]
	for i := 1; i <= last; i++ {
		if before = c.line[which*last+i*(1-2*which)]; geom.Distance(before, tip) >= 4 {
			break
		}
	}
	return tip, tip.Add(geom.Unit(before.Sub(tip)).Mul(4))
}

// findLinks makes a link of each line that leads from one object or text to another, and an object of each other line.
func (r *reader) findLinks() {
	connectors := r.connectors()
	seen, loose := map[[2]*node]int{}, map[*display.Shape]*node{}
	for _, c := range connectors {
		if r.isBorder(c) {
			continue
		}
		linked := false
		for _, stretch := range r.splitAtNodes(c) {
			link, found := r.link(stretch)
			if linked = linked || found; !found {
				continue
			}
			// An outline and its core, or a sketch's two strokes, are one link.
			earlier, again := seen[[2]*node{link.from, link.to}]
			if back, found := seen[[2]*node{link.to, link.from}]; !again && found && (!link.Directed || !r.links[back].Directed) {
				earlier, again = back, true
			}
			if !again {
				seen[[2]*node{link.from, link.to}], r.links = len(r.links), append(r.links, link)
			} else if link.Directed {
				r.links[earlier] = link
			}
		}
		if !linked {
			r.keepLine(c, loose)
		}
	}
}

// isBorder reports whether a line runs along the edges of boxes all the way, as those of a grid's cells do.
func (r *reader) isBorder(c *connector) bool {
	if c.heads[0] || c.heads[1] || len(c.line) > 5 {
		return false
	}
	for i := 1; i < len(c.line); i++ {
		from, to := c.line[i-1], c.line[i]
		onEdge := func(share float64) bool {
			p := geom.Lerp(from, to, share)
			return slices.ContainsFunc(r.near(at(p, 3)), func(n *node) bool {
				along := math.Abs(n.depth(p)-n.depth(p.Add(geom.Unit(to.Sub(from))))) < 0.1
				return isBoxy(n.kind) && math.Abs(n.depth(p)) <= 3 && along
			})
		}
		if min(math.Abs(from.X-to.X), math.Abs(from.Y-to.Y)) > 0.6 || !onEdge(0.23) || !onEdge(0.71) {
			return false
		}
	}
	return true
}

// connectors returns the open lines with their arrowheads, which it takes from among the objects and the other lines.
func (r *reader) connectors() []*connector {
	var all []*connector
	short, rules := figure.NewIndex[*connector](r.canvas), map[[3]int][]*connector{}
	for _, f := range r.figures {
		if !f.Open() || r.owners[f] != nil {
			continue
		}
		c := &connector{parts: []*figure.Figure{f}, line: slices.Clone(f.Outline())}
		all = append(all, c)
		switch box := f.Box; {
		case box.Height < 0.6:
			key := [3]int{0, int(box.X), int(box.Right())}
			rules[key] = append(rules[key], c)
		case box.Width < 0.6:
			key := [3]int{1, int(box.Y), int(box.Bottom())}
			rules[key] = append(rules[key], c)
		}
		if f.Size() <= largestHead+2*f.Width {
			short.Add(c, f.Box)
		}
	}
	for _, family := range rules {
		for _, c := range family {
			box := c.parts[0].Box
			c.rule = len(family) >= 3 || box.Width > 0.9*r.canvas.Width || box.Height > 0.9*r.canvas.Height
		}
	}
	r.takeSolidHeads(all)
	for _, c := range all {
		if c.parts != nil && geom.Length(c.line) > shortestArrow {
			c.heads = [2]bool{c.heads[0] || r.takeBarbs(c, 0, short), c.heads[1] || r.takeBarbs(c, 1, short)}
		}
	}
	return slices.DeleteFunc(all, func(c *connector) bool { return c.parts == nil })
}

func isAlike(a, b display.Color) bool {
	gap := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return a.A > 0 && b.A > 0 && max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B)) < 24
}

// splitAtNodes divides a line at each corner that is the middle of an object, as the stops of a route are.
func (r *reader) splitAtNodes(c *connector) (stretches []*connector) {
	start := 0
	for i := 1; i < len(c.line); i++ {
		isStop := func(n *node) bool {
			return geom.Distance(middle(n.box), c.line[i]) < 1 && slices.Contains(c.parts[0].Joints, display.Point(c.line[i]))
		}
		if i == len(c.line)-1 || (len(c.line) <= 512 && slices.ContainsFunc(r.near(at(c.line[i], 0)), isStop)) {
			heads := [2]bool{c.heads[0] && start == 0, c.heads[1] && i == len(c.line)-1}
			stretches, start = append(stretches, &connector{c.parts, c.line[start : i+1], heads, c.rule}), i
		}
	}
	return stretches
}

func (r *reader) link(c *connector) (Link, bool) {
	half := geom.Subdivide(c.line, geom.Length(c.line)/8+0.01)
	halfway := half[len(half)/2]
	ends, texts := [2]*node{}, [2]*Line{}
	for which := range ends {
		if ends[which] = r.pastCaps(c, which, r.areaAt(c, which, halfway)); ends[which] == nil && !c.rule {
			if texts[which] = r.textAt(c, which); texts[which] == nil {
				ends[which] = r.areaAhead(c, which, widestGap)
			}
		}
		if ends[which] == nil && texts[which] == nil {
			return Link{}, false
		}
	}
	if texts[0] != nil && texts[0] == texts[1] {
		return Link{}, false
	}
	for which, line := range texts {
		if line != nil {
			ends[which] = r.textNode(line)
		}
	}
	if ends[0] == ends[1] && (c.parts[0].Kind != figure.Curve || len(ends[0].parts) > 0 && ends[0].depth(halfway) > -6) {
		return Link{}, false
	}
	link := Link{from: ends[0], to: ends[1], Directed: c.heads[0] != c.heads[1]}
	if c.heads[0] && !c.heads[1] {
		link.from, link.to = link.to, link.from
	}
	link.from.linked, link.to.linked = true, true
	r.takeOrnaments(c, &link)
	return link, true
}

// areaAt returns the least area at whose edge or middle a line ends. The line has to come from outside it, and not along its edge.
func (r *reader) areaAt(c *connector, which int, halfway geom.Point) (found *node) {
	tip, before := c.end(which)
	other, _ := c.end(1 - which)
	best := math.Inf(1)
	for _, n := range r.near(at(tip, linkReach)) {
		depth, side := n.depth(tip), min(n.box.Width, n.box.Height)
		central := geom.Distance(tip, middle(n.box)) < 0.25*side
		arrives := central || (math.Abs(depth) <= linkReach && math.Abs(depth-n.depth(before)) > 0.5 && (depth > n.depth(before) || math.Abs(depth) <= 3)) || (depth > 0 && side <= largestPort) ||
			(depth > linkReach && n.body.Order > c.parts[0].Order)
		around := n.depth(halfway) > -1 && n.depth(other) > -1
		// Of two that it could end at, one that it touches comes before one that it falls short of.
		cost := n.box.Area() * (1 + max(-depth-2, 0)*100)
		if off := geom.Distance(tip, middle(n.box)); off < 1.5 && geom.Distance(other, tip) > 3 && n.box.Area() < r.canvas.Area()/4 {
			cost, around = off, false
		}
		if arrives && !around && side >= 3 && cost < best {
			found, best = n, cost
		}
	}
	return found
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
	isCap := func(n *node) bool {
		return n != nil && len(n.lines) == 0 && isAlike(n.color, stroke.Stroke) && n.body.Size() <= largestHead+2*stroke.Width &&
			n.body.Order > stroke.Order && n.body.Order <= stroke.Order+4 && !c.endsAt(middle(n.box), 1.5)
	}
	if !isCap(end) {
		return end
	}
	end.gone = true
	beyond := r.areaAhead(c, which, end.body.Size()+linkReach)
	if end.gone = beyond != nil; beyond == nil {
		return end
	}
	return beyond
}

// textAt returns the free text that a line's end points at.
func (r *reader) textAt(c *connector, which int) *Line {
	tip, before := c.end(which)
	for _, line := range r.texts.Near(at(tip, 2*linkReach)) {
		ahead := tip.Add(geom.Unit(tip.Sub(before)).Mul(line.size))
		if (line.holder == nil || !isSnug(line.holder)) && geom.Length(c.line) > 2*line.size &&
			max(figure.BoxDepth(line.Box, tip), figure.BoxDepth(line.Box, ahead)) > 1 {
			return line
		}
	}
	return nil
}

// takeOrnaments gives a link the text that lies on its middle, and does away with a dot of its own colour there.
func (r *reader) takeOrnaments(c *connector, link *Link) {
	length := geom.Length(c.line)
	way := geom.Subdivide(c.line, length/16+0.01)
	half, gone := way[0], 0.0
	for i := 1; i < len(way) && gone < length/2; i++ {
		half, gone = way[i], gone+geom.Distance(way[i-1], way[i])
	}
	around := at(half, length/8+linkReach)
	for _, n := range r.near(around) {
		if !n.linked && len(n.lines) == 0 && n.body.Size() <= largestPort && isAlike(n.color, c.parts[0].Stroke) &&
			geom.ToLine(middle(n.box), c.line) < 2 && n.body.Order > c.parts[0].Order && n.body.Order <= c.parts[0].Order+3 {
			n.gone = true
		}
	}
	for _, line := range r.texts.Near(around) {
		free := line.node == nil && (line.holder == nil || !isSnug(line.holder) || (!line.holder.linked && line.holder.box.Height < 2*line.size))
		if free && geom.ToLine(middle(line.Box), c.line) < 0.8*line.size && geom.Distance(middle(line.Box), half) < length/8+line.size {
			link.label = line
		}
	}
}

// keepLine makes an object of a line that links nothing, unless it is a detail of the area that it lies in.
// The loose lines of one path are one object.
func (r *reader) keepLine(c *connector, loose map[*display.Shape]*node) {
	f := c.parts[0]
	var around *node
	for _, n := range r.near(at(middle(f.Box), 0)) {
		hatching := len(f.Shape.Paths) >= 6 && figure.Holds(f.Shape.Box, n.box, 0.2*n.body.Size())
		spans := f.Box.Width > 0.9*n.box.Width || f.Box.Height > 0.9*n.box.Height
		if figure.Holds(n.box, f.Box, 4) && (n.body.Size() <= largestCheckbox || hatching || spans) && !c.heads[0] && !c.heads[1] {
			if around = lesser(around, n); hatching && !n.body.Solid() {
				n.color, n.hatched = f.Stroke, true
			}
		}
	}
	if around != nil {
		r.attach(around, c.parts...)
		return
	}
	n := loose[f.Shape]
	if n == nil {
		n = &node{body: f, box: f.Box, kind: f.Kind, color: f.Stroke, quiet: true}
		loose[f.Shape], r.nodes = n, append(r.nodes, n)
	}
	if c.heads[0] || c.heads[1] {
		n.kind = kindArrow
	}
	n.quiet, n.box = n.quiet && c.rule, n.box.Union(f.Box)
	r.attach(n, c.parts...)
}

// textNode returns the object that a line names, and makes one of the line itself if there is none.
func (r *reader) textNode(line *Line) *node {
	if line.node == nil {
		line.node = &node{box: line.Box, kind: KindText, color: line.color, title: line, parent: line.holder}
		r.nodes = append(r.nodes, line.node)
	}
	return line.node
}
