package drawing

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/geom"
)

const (
	// opaque is the least alpha of paint that counts as hiding what is under it.
	opaque = 230
	// largestCheckbox and tallestTitleBar are in pixels.
	largestCheckbox, tallestTitleBar = 40, 64
)

// findAreas makes an object of each area. One that is painted several times, as a shadow, a fill and a border are, is one object.
func (r *reader) findAreas() {
	for _, f := range r.figures {
		if f.Open() || r.isBackdrop(f) {
			continue
		}
		n := &node{body: f, box: f.Box, kind: f.Kind}
		// Finding twins among tiny marks costs much and tells nothing.
		if f.Size() > 3 {
			for _, earlier := range r.areas.Near(at(middle(f.Box), 0)) {
				if isTwin(earlier.body, f) {
					n = earlier
				}
			}
		}
		if n.body == f {
			r.nodes = append(r.nodes, n)
			r.areas.Add(n, f.Box)
		}
		if f.Image != nil || (n.body.Image == nil && f.Fill.A > 0 && f.Fill.A >= min(n.body.Fill.A, 128)) {
			n.body, n.kind = f, f.Kind
		}
		if n.color = n.body.Fill; !n.body.Solid() {
			n.color = n.body.Stroke
		}
		r.attach(n, f)
		n.box = n.box.Union(f.Box)
	}
}

// isBackdrop reports whether a figure is a plain box over the whole canvas.
func (r *reader) isBackdrop(f *figure.Figure) bool {
	plain := isBoxy(f.Kind) || (f.Image != nil && f.Image.Name == "")
	return plain && f.Box.Area() > 0.9*r.canvas.Area()
}

func isBoxy(kind string) bool { return kind == figure.Rectangle || kind == figure.Square }

func isTwin(a, b *figure.Figure) bool {
	slack := max(1.5, a.Width, b.Width, min(0.12*min(a.Box.Width, a.Box.Height), 6))
	alike := a.Kind == b.Kind || (isBoxy(a.Kind) && isBoxy(b.Kind)) || a.Solid() != b.Solid()
	// A sprite on a tile is not the tile, and two marks in one colour are two marks.
	distinct := a.Solid() && b.Solid() && (a.Image != nil || (a.Fill == b.Fill && a.Box != b.Box && a.Size() < largestCheckbox))
	return alike && !distinct && figure.Holds(a.Box, b.Box, slack) && figure.Holds(b.Box, a.Box, slack)
}

func (r *reader) attach(n *node, parts ...*figure.Figure) {
	for _, f := range parts {
		n.parts, r.owners[f] = append(n.parts, f), n
	}
}

// merge makes one object part of another.
func (r *reader) merge(whole, part *node) {
	r.attach(whole, part.parts...)
	for _, line := range part.lines {
		line.holder = whole
	}
	whole.lines, whole.box, part.gone = append(whole.lines, part.lines...), whole.box.Union(part.box), true
}

// depth returns how far a point is inside an object.
func (n *node) depth(p geom.Point) float64 {
	if n.body == nil {
		return figure.BoxDepth(n.box, p)
	}
	depth := math.Inf(-1)
	for _, f := range n.parts {
		if !f.Open() || f == n.body {
			depth = max(depth, f.Depth(p))
		}
	}
	return depth
}

// joinTitleBars makes one object of a box and the titled bar that lies across its top, inside it or just above.
func (r *reader) joinTitleBars() {
	for _, bar := range r.nodes {
		if len(bar.lines) == 0 || !isBoxy(bar.kind) || bar.box.Height > tallestTitleBar || bar.gone {
			continue
		}
		for _, body := range r.near(figure.Grow(bar.box, 2)) {
			flush := math.Abs(body.box.X-bar.box.X) <= 2 && math.Abs(body.box.Right()-bar.box.Right()) <= 2
			inside, above := math.Abs(body.box.Y-bar.box.Y) <= 2, math.Abs(body.box.Y-bar.box.Bottom()) <= 2
			if flush && isBoxy(body.kind) && body.box.Height > 1.3*bar.box.Height && (inside || above) && len(bar.lines) <= 2 {
				r.merge(body, bar)
				if above {
					r.areas.Add(body, bar.box)
				}
				break
			}
		}
	}
}

// findCheckboxes gives a state to each small square that has a tick in it, or a border and nothing in it.
// The empty ones stay squares unless a label, a table or a ticked one says that they are checkboxes.
func (r *reader) findCheckboxes() {
	isSmallSquare := func(n *node) bool {
		return n.kind == figure.Square && n.box.Width >= 6 && n.box.Width <= largestCheckbox
	}
	for _, f := range r.figures {
		own := r.owners[f]
		if f.Size() > 1.3*largestCheckbox || !isTick(f) || (own != nil && len(own.lines) > 0) {
			continue
		}
		for _, n := range r.near(at(middle(f.Box), 0)) {
			if n != own && isSmallSquare(n) && len(n.lines) == 0 && figure.Holds(n.box, f.Box, n.box.Width/4) && f.Size() > n.box.Width/3 {
				n.kind, n.state = kindCheckbox, Checked
				if r.attach(n, f); own != nil {
					own.gone = true
				}
				break
			}
		}
	}
	for _, n := range r.nodes {
		bordered := slices.ContainsFunc(n.parts, func(f *figure.Figure) bool { return f.Stroke.A > 0 })
		switch fill := n.body.Fill; {
		case !isSmallSquare(n):
		case len(n.lines) == 1 && slices.Contains([]string{"✓", "✔", "✔️"}, n.lines[0].Text):
			n.kind, n.state, n.lines[0].shown, n.lines = kindCheckbox, Checked, true, nil
		case len(n.lines) == 0 && bordered && (fill.A < 64 || max(fill.R, fill.G, fill.B)-min(fill.R, fill.G, fill.B) < 24):
			if !slices.ContainsFunc(r.near(figure.Grow(n.box, -n.box.Width/3)), func(m *node) bool { return m.box.Area() < n.box.Area() }) &&
				!r.hasStrokesIn(n.box) {
				n.state = Unchecked
			}
		}
	}
}

// hasStrokesIn reports whether a loose line, such as a dash or half of a cross, lies in a box.
func (r *reader) hasStrokesIn(box Box) bool {
	if r.strokes == nil {
		r.strokes = figure.NewIndex[*figure.Figure](r.canvas)
		for _, f := range r.figures {
			if f.Open() && f.Size() <= largestCheckbox {
				r.strokes.Add(f, f.Box)
			}
		}
	}
	return slices.ContainsFunc(r.strokes.Near(at(middle(box), 2)), func(f *figure.Figure) bool { return figure.Holds(box, f.Box, 1) })
}

// isTick reports whether a figure goes down and then further up, as a line or as a thin area.
func isTick(f *figure.Figure) bool {
	if f.Image != nil || (!f.Open() && f.Kind != figure.Polygon && f.Kind != figure.Other) {
		return false
	}
	left, low, right := f.Outline()[0], f.Outline()[0], f.Outline()[0]
	for _, p := range f.Outline() {
		if p.X < left.X {
			left = p
		}
		if p.X > right.X {
			right = p
		}
		if p.Y > low.Y {
			low = p
		}
	}
	return low.X-left.X > f.Box.Width/8 && right.X-low.X > low.X-left.X && low.Y-left.Y > f.Box.Height/6 && left.Y-right.Y > f.Box.Height/6
}

// nest gives each object the least box around it that has a text, if there is one. A small thing may sit on the edge, as a port does.
func (r *reader) nest() {
	for _, n := range r.nodes {
		if n.gone {
			continue
		}
		reach := 0.0
		if size := max(n.box.Width, n.box.Height); size <= largestPort {
			reach = size/2 + 1
		}
		for _, outer := range r.near(at(middle(n.box), reach)) {
			holds := len(outer.lines) > 0 && outer.box.Area() > 1.5*n.box.Area() &&
				(reach > 0 || outer.box.Intersect(n.box).Area() >= 0.75*n.box.Area())
			if holds && outer.depth(middle(n.box)) >= -reach && outer.depth(middle(outer.box)) >= reach && (n.parent == nil || outer.box.Area() < n.parent.box.Area()) {
				n.parent = outer
			}
		}
		if n.wired && reach > 0 && n.parent != nil {
			n.parent.wired = true
		}
	}
}
