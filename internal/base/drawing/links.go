package drawing

import (
	"cmp"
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
	// under is the text that it underlines.
	under *Line
}

func (c *connector) halfway() geom.Point {
	way := geom.Subdivide(c.line, geom.Length(c.line)/8+0.01)
	return way[len(way)/2]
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
	r.findUnderlines(connectors)
	var unlinked []*connector
	for _, c := range connectors {
		if r.isBorder(c) {
			continue
		}
		linked := false
		for _, stretch := range r.splitAtNodes(c) {
			link, found := r.link(stretch, c)
			if linked = linked || found; !found {
				continue
			}
			// An outline and its core, or a sketch's two strokes, are one link.
			earlier, again := seen[[2]*node{link.from, link.to}]
			if back, found := seen[[2]*node{link.to, link.from}]; !again && found && (!link.Directed || !r.links[back].Directed) {
				earlier, again = back, true
			}
			switch {
			case !again:
				seen[[2]*node{link.from, link.to}], r.links = len(r.links), append(r.links, link)
			case link.Directed:
				r.links[earlier] = link
			default:
				r.links[earlier].Unsure = r.links[earlier].Unsure && link.Unsure
			}
		}
		if !linked {
			unlinked = append(unlinked, c)
		}
	}
	if r.findLoops(); r.isTraced {
		r.findTracedCurves()
	}
	dangling := r.dangling(unlinked, connectors)
	for _, c := range unlinked {
		if c.under == nil || c.under.node == nil {
			r.keepLine(c, loose, dangling[c])
		}
	}
}

// findUnderlines pairs each free text with a level line of its own length right below it.
func (r *reader) findUnderlines(all []*connector) {
	for _, c := range all {
		box := c.parts[0].Box
		if box.Height >= 0.6 || c.heads[0] || c.heads[1] {
			continue
		}
		for _, line := range r.texts.Near(figure.Grow(box, linkReach)) {
			gap := (box.Y - line.Box.Bottom()) / line.size
			if gap > -0.2 && gap < 0.6 && max(math.Abs(box.X-line.Box.X), math.Abs(box.Right()-line.Box.Right())) < line.size/2 {
				line.underline, c.under = c, line
			}
		}
	}
}

// findLoops makes a link from a node to itself of each closed line that is drawn as the other links are, and that starts
// in that node or is a circle which the node overlaps.
func (r *reader) findLoops() {
	for _, n := range r.nodes {
		ring := n.body
		if n.gone || n.linked || ring == nil || len(n.lines) > 0 || len(n.parts) > 1 || ring.Solid() || isBoxy(n.kind) || !r.isDrawnAsLink(ring) {
			continue
		}
		over := slices.DeleteFunc(r.near(n.box), func(m *node) bool {
			holds := m.depth(ring.Outline()[0]) > 0 && !figure.Holds(m.box, n.box, 0)
			if n.kind == figure.Circle {
				holds = math.Abs(m.depth(middle(n.box))) < 0.4*ring.Size() && geom.Distance(middle(m.box), middle(n.box)) > 2
			}
			return !m.body.Solid() || m.body.Order < ring.Order || !holds
		})
		if len(over) > 0 {
			node := slices.MaxFunc(over, func(a, b *node) int { return cmp.Compare(a.box.Area(), b.box.Area()) })
			n.gone, node.linked = true, true
			r.links = append(r.links, Link{from: node, to: node, Unsure: len(over) > 1, stroke: ring})
		}
	}
}

func (r *reader) isDrawnAsLink(f *figure.Figure) bool {
	const mostCompared = 64
	return slices.ContainsFunc(r.links[:min(len(r.links), mostCompared)], func(l Link) bool {
		if r.isTraced {
			return isAlike(l.stroke.Stroke, f.Stroke) && math.Abs(l.stroke.Width-f.Width) < 1
		}
		return l.stroke.Stroke == f.Stroke && l.stroke.Width == f.Width
	})
}

// findTracedCurves marks as dangling each thin area that reaches from one object to another. A line with a bend or an arrowhead is traced as one.
func (r *reader) findTracedCurves() {
	const widest = 5
	for _, n := range r.nodes {
		if n.gone || n.body == nil || n.body.Open() || len(n.body.Rings) != 1 || n.body.Size() <= largestCheckbox {
			continue
		}
		ring := n.body.Outline()
		if figure.Area(ring) > widest*geom.Length(ring)/2 {
			continue
		}
		var ends [2]*node
		tip := middle(n.box)
		for which := range ends {
			from := tip
			tip = slices.MaxFunc(ring, func(a, b geom.Point) int { return cmp.Compare(geom.Distance(a, from), geom.Distance(b, from)) })
			for _, other := range r.near(at(tip, linkReach)) {
				if other != n && !figure.Holds(other.box, n.box, 2) && other.depth(tip) > -linkReach {
					ends[which] = lesser(ends[which], other)
				}
			}
		}
		n.dangling = ends[0] != nil && ends[1] != nil && ends[0] != ends[1]
	}
}

// dangling returns the lines that link nothing and yet look as if they should: they have an arrowhead or the look of
// a link, or each end meets an object or another line. One that leaves the canvas leads to nothing that shows.
func (r *reader) dangling(unlinked, all []*connector) map[*connector]bool {
	const most = 2000
	found := map[*connector]bool{}
	if len(unlinked) > most || len(r.links)+len(r.lines) == 0 {
		return found
	}
	strokes := figure.NewIndex[*connector](r.canvas)
	for _, c := range all {
		strokes.Add(c, c.parts[0].Box)
	}
	for _, c := range unlinked {
		if c.under != nil || geom.Length(c.line) <= shortestArrow || min(figure.BoxDepth(r.canvas, c.line[0]), figure.BoxDepth(r.canvas, c.line[len(c.line)-1])) < 2 {
			continue
		}
		objects, lines := 0, 0
		for which := range 2 {
			tip, _ := c.end(which)
			if area, _ := r.areaAt(c, which, c.halfway()); area != nil || (!c.rule && r.textAt(c, which) != nil) {
				objects++
			} else if slices.ContainsFunc(strokes.Near(at(tip, 3)), func(other *connector) bool { return other != c && geom.ToLine(tip, other.line) < 3 }) {
				lines++
			}
		}
		found[c] = objects > 0 && (c.heads[0] || c.heads[1] || r.isDrawnAsLink(c.parts[0]) || lines > 0) || lines > 0 && (c.heads[0] || c.heads[1])
	}
	return found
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
			for which := range c.heads {
				c.heads[which] = c.heads[which] || r.takeBarbs(c, which, nil, short) || r.takeHook(c, which, short)
			}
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
			stretches, start = append(stretches, &connector{parts: c.parts, line: c.line[start : i+1], heads: heads, rule: c.rule}), i
		}
	}
	return stretches
}

// link reads one stretch of a line.
func (r *reader) link(c, whole *connector) (Link, bool) {
	halfway := c.halfway()
	from := r.endOf(c, 0, halfway)
	if !from.found() {
		return Link{}, false
	}
	to := r.endOf(c, 1, halfway)
	if !to.found() || from.text != nil && from.text == to.text || whole.under != nil && (from.text == whole.under || to.text == whole.under) {
		return Link{}, false
	}
	ends := [2]*node{from.area, to.area}
	for which, line := range []*Line{from.text, to.text} {
		if line != nil {
			ends[which] = r.textNode(line)
		}
	}
	mayLoop := len(c.line) > len(c.parts[0].Joints)+4 || c.heads[0] != c.heads[1]
	if ends[0] == ends[1] && (!mayLoop || len(ends[0].parts) > 0 && ends[0].depth(halfway) > -6) {
		return Link{}, false
	}
	// A line that was traced beside a solid of no plain shape is a face seen edge-on.
	if r.isTraced && slices.ContainsFunc(ends[:], func(n *node) bool { return n.kind == figure.Polygon || n.kind == figure.Other }) {
		return Link{}, false
	}
	// A stroke that lies in one of its ends, or with both in one, is more often a detail of a picture.
	isDetail := slices.ContainsFunc(ends[:], func(n *node) bool {
		holdsBoth := ends[0] != ends[1] && figure.Holds(n.box, ends[0].box.Union(ends[1].box), 0)
		return n.body != nil && n.body.Order < c.parts[0].Order && (holdsBoth || figure.Holds(n.box, c.parts[0].Box, 1))
	})
	link := Link{from: ends[0], to: ends[1], Directed: c.heads[0] != c.heads[1], Unsure: from.unsure || to.unsure || isDetail, stroke: c.parts[0]}
	if c.heads[0] && !c.heads[1] {
		link.from, link.to = link.to, link.from
	}
	// Straight level or upright lines with no arrowhead are also what a grid has between its cells.
	box := c.parts[0].Box
	for _, n := range ends {
		n.linked, n.wired = true, n.wired || link.Directed || min(box.Width, box.Height) > linkReach
	}
	r.takeOrnaments(c, &link)
	return link, true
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
func (r *reader) keepLine(c *connector, loose map[*display.Shape]*node, dangling bool) {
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
	n.quiet, n.dangling, n.box = n.quiet && c.rule && !dangling, n.dangling || dangling, n.box.Union(f.Box)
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
