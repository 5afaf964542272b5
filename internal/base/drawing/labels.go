package drawing

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// widestLabelGap is the most room between an object and its label, in font sizes.
const widestLabelGap = 1.2

// holdTexts gives each line to the least area that it lies in and that does not lie over it.
// A line that is too long for an area belongs to it if they have the same middle and no larger area does.
func (r *reader) holdTexts() {
	for _, line := range r.lines {
		center := middle(line.Box)
		var fitting, centred *node
		for _, n := range r.near(at(center, 0)) {
			over := n.body.Order > line.order && (n.body.Fill.A >= opaque || n.body.Image != nil)
			if over || n.depth(center) <= 0 || n.box.Height < 0.7*line.size {
				continue
			}
			if figure.Holds(n.box, line.Box, line.size/3) {
				fitting = lesser(fitting, n)
			} else if isCentred(n, line) {
				centred = lesser(centred, n)
			}
		}
		if line.holder = fitting; centred != nil && (fitting == nil || !isCentred(fitting, line)) {
			line.holder = centred
		}
		if n := line.holder; n != nil && r.isBackground(n, line) {
			line.holder, line.ground = nil, n
		} else if n != nil {
			n.lines = append(n.lines, line)
		}
	}
}

// isBackground reports whether an area is only scenery for a line: it fills much of the canvas, runs the length
// of one edge as a sheet's headings do, or is a large picture.
func (r *reader) isBackground(n *node, line *Line) bool {
	box, whole := n.box, r.canvas
	across := box.Width > 0.8*whole.Width && box.Height < 0.2*whole.Height && (box.Y < 2 || box.Bottom() > whole.Height-2)
	down := box.Height > 0.8*whole.Height && box.Width < 0.2*whole.Width && (box.X < 2 || box.Right() > whole.Width-2)
	return ((across || down) && isBoxy(n.kind)) || box.Area() > 0.6*whole.Area() || (n.body.Image != nil && box.Height > 12*line.size)
}

func isCentred(n *node, line *Line) bool {
	return geom.Distance(middle(n.box), middle(line.Box)) < line.size/2
}

// lesser returns the object with the smaller box. The first may be nil.
func lesser(a, b *node) *node {
	if a == nil || b.box.Area() <= a.box.Area() {
		return b
	}
	return a
}

// heading returns the line that names a box: the first of those in the largest font.
func heading(lines []*Line) *Line {
	return slices.MinFunc(lines, func(a, b *Line) int {
		if ratio := a.size / b.size; ratio > 1.15 || ratio < 1/1.15 {
			return cmp.Compare(b.size, a.size)
		}
		return readingOrder(a.Box, b.Box)
	})
}

// findLabels pairs areas that hold no text with the lines that stand right beside them, the nearest pairs first.
func (r *reader) findLabels() {
	type pair struct {
		n    *node
		line *Line
		cost float64
	}
	var pairs []pair
	for _, line := range r.lines {
		if line.shown || line.node != nil || (line.holder != nil && heading(line.holder.lines) == line && isSnug(line.holder)) {
			continue
		}
		for _, n := range r.near(figure.Grow(line.Box, widestLabelGap*line.size)) {
			if len(n.lines) > 0 || n.quiet || n.parent != line.holder || line.ground != nil && line.ground.depth(middle(n.box)) < 0 {
				continue
			}
			if cost, ok := labelCost(n, line); ok {
				// Apps mostly draw a label right after what it names.
				pairs = append(pairs, pair{n, line, cost + min(math.Abs(float64(line.order-n.body.Order)), 8)/16})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.cost, b.cost) })
	for _, p := range pairs {
		last := p.line.holder != nil && !slices.ContainsFunc(p.line.holder.lines, func(l *Line) bool { return l != p.line && l.node == nil })
		if p.n.title == nil && p.line.node == nil && !last {
			p.n.title, p.line.node = p.line, p.n
		}
	}
	for _, n := range r.nodes {
		for above := r.lineAbove(n); above != nil; above = r.lineAbove(n) {
			n.title.node, above.node, n.title = nil, n, above
		}
	}
}

// lineAbove returns the line before an object's label, if the label stands above it and wraps.
func (r *reader) lineAbove(n *node) *Line {
	if n.body == nil || n.title == nil || n.title.Box.Center().Y > n.box.Y {
		return nil
	}
	title := n.title
	for _, line := range r.texts.Near(at(middle(title.Box).Sub(geom.Point{Y: 1.2 * title.size}), 0)) {
		if line.node == nil && line.holder == title.holder && line.order == title.order-1 && math.Abs(line.Box.Center().X-title.Box.Center().X) < 1 {
			return line
		}
	}
	return nil
}

// labelCost says how far a line is from where a label of an object would stand, in font sizes.
func labelCost(n *node, line *Line) (cost float64, ok bool) {
	offset := middle(line.Box).Sub(middle(n.box)).Mul(1 / line.size)
	across, down := math.Abs(offset.X), math.Abs(offset.Y)
	gapX, gapY := across-(n.box.Width+line.Box.Width)/2/line.size, down-(n.box.Height+line.Box.Height)/2/line.size
	switch {
	case min(n.box.Width, n.box.Height) < 3 || math.Abs(line.rotation) > 0.02 || line.size < 4:
		return 0, false
	case across < 0.35 && gapY > -0.5 && gapY < widestLabelGap:
		return max(gapY, 0) + across, true
	// A pointer or an icon beside a text is a control of its own, and a click on the name has to reach the text.
	case !n.linked && (n.kind == figure.Triangle || n.kind == figure.Image || n.kind == figure.Polygon || n.kind == figure.Other):
		return 0, false
	case down < 0.5 && gapX > -0.3 && gapX < widestLabelGap && (n.linked || n.box.Height < 5*line.size):
		return max(gapX, 0) + down, true
	case math.Abs(gapX) < 0.5 && math.Abs(gapY) < 0.5 && n.box.Height < 5*line.size:
		return 1 + max(gapX, gapY), true
	}
	return 0, false
}

// isSnug reports whether an area is a button or a node around its text, and not a panel.
func isSnug(n *node) bool {
	return len(n.lines) == 1 && n.box.Height < 10*n.lines[0].size && n.box.Width < n.lines[0].Box.Width+16*n.lines[0].size
}
