package chart

import (
	"math"
	"slices"
)

// fillLines marks the lines that have a fill under them, and adds the upper edge of each fill that has no line.
func fillLines(lines []*line, p *panel) []*line {
	for _, m := range p.free(polygon) {
		if m.box.Width < 20 || m.style.fill.A == 0 || len(lines) > mostSeries {
			continue
		}
		edge, floor, ok := edgesOf(m.points)
		if !ok {
			continue
		}
		owner := ownerOf(edge, m, lines)
		if other := ownerOf(floor, m, lines); other != nil && (owner == nil || other.style.unlike(m.style) < owner.style.unlike(m.style)) && other.style.unlike(m.style) < sameColor {
			owner, floor = other, edge
		}
		if owner == nil && len(edge) == 2 {
			continue // With no line along it, it is any quadrangle.
		}
		if owner == nil {
			edge = withoutCorners(edge, floor)
			if owner = continuedBy(m, edge, lines); owner == nil {
				if m.box.Width < p.core.Width/6 {
					continue
				}
				owner = &line{style: m.style, clip: m.clip}
				lines = append(lines, owner)
			}
			owner.points = append(owner.points, edge...)
		}
		if grey(owner.style.main()) && !grey(m.style.fill) && p.soleEntry(look{style: m.style}) != nil {
			owner.style.fill = m.style.fill // The line is only the outline of its area.
		}
		owner.filled, owner.marks = true, append(owner.marks, m)
		// A library that drops very short segments may end the floor at the top of the area's side.
		if last := len(floor) - 1; last > 3 && min(floor[1].X-floor[0].X, floor[last].X-floor[last-1].X) < 0.8 && spread(collect(floor[1:last], pointY)) <= 0.01 {
			floor = floor[1:last]
		}
		if spread(collect(floor, pointY)) > 0.01 {
			owner.floor = append(owner.floor, floor...)
			sortBy(owner.floor, pointX)
		} else {
			owner.based, owner.base = true, floor[0].Y
		}
	}
	return lines
}

// withoutCorners drops the ends of an edge if they only lead down to the floor, out of step with the data.
func withoutCorners(edge, floor []xy) []xy {
	last := len(edge) - 1
	if last < 3 || !near(edge[0].Y, floor[0].Y, 0.01) || !near(edge[last].Y, floor[0].Y, 0.01) {
		return edge
	}
	gaps := steps(collect(edge, pointX))
	if inner := gaps[1 : last-1]; spread(inner) < 1.1 && !near(gaps[0], inner[0], 1.1) {
		return edge[1:last]
	}
	return edge
}

func continuedBy(m *mark, edge []xy, lines []*line) *line {
	for _, l := range lines {
		if l.style == m.style && l.points[len(l.points)-1].X < edge[0].X {
			return l
		}
	}
	return nil
}

// ownerOf returns the line that runs along an edge of a fill.
func ownerOf(edge []xy, fill *mark, lines []*line) *line {
	owners := filter(lines, func(l *line) bool { return (l.drawn > 0 || l.style == fill.style) && follows(edge, l.points) })
	if len(owners) == 0 {
		return nil
	}
	sortBy(owners, func(l *line) float64 { return l.style.unlike(fill.style) })
	return owners[0]
}

// follows reports whether nearly all of an edge lies on a line.
func follows(edge, line []xy) bool {
	on := 0
	for _, p := range edge {
		on += count(passes(line, p, 1.1))
	}
	return on >= max(2, len(edge)-2, len(edge)*9/10)
}

// edgesOf splits an outline into the edge that carries data and the one that closes it, each from left to right.
func edgesOf(outline []xy) (edge, floor []xy, ok bool) {
	if len(outline) > 1 && distance(outline[0], outline[len(outline)-1]) < 0.01 {
		outline = outline[:len(outline)-1]
	}
	if len(outline) < 4 {
		return nil, nil, false
	}
	around := bounds(outline)
	var chains [][]xy
	for start := range outline {
		// A chain leaves one side of the box, and ends where it first touches the other.
		next := outline[(start+1)%len(outline)]
		for _, sides := range [][2]float64{{around.X, around.Right()}, {around.Right(), around.X}} {
			if near(outline[start].X, sides[0], 0.01) && !near(next.X, sides[0], 0.01) && len(chains) < 3 {
				ring := slices.Concat(outline[start:], outline[:start])
				end := slices.IndexFunc(ring, func(p xy) bool { return near(p.X, sides[1], 0.01) })
				chain, monotone := rightwards(ring[:end+1])
				if !monotone {
					return nil, nil, false
				}
				chains = append(chains, chain)
			}
		}
	}
	if len(chains) != 2 {
		return nil, nil, false
	}
	a, b := bounds(chains[0]), bounds(chains[1])
	if a.Height < 0.01 || (b.Height >= 0.01 && b.Center().Y < a.Center().Y) {
		slices.Reverse(chains)
	}
	return chains[0], chains[1], true
}

// restsOn reports whether the fill of a line begins at another filled line.
func (l *line) restsOn(lines []*line) bool {
	return l.floor != nil && slices.ContainsFunc(lines, func(under *line) bool {
		return under != l && under.filled && follows(l.floor, under.points)
	})
}

// checkStacking flags lines that may be running totals. A stack that is not filled from one line to the next leaves
// only this trace: each line keeps further from zero than the one before it.
func (f *finding) checkStacking(lines []*line, p *panel) {
	if slices.ContainsFunc(lines, func(l *line) bool { return l.drawn > 0 && l.floor != nil && !l.restsOn(lines) }) {
		f.issues = append(f.issues, issue{topic: topicStacking, reason: "a line is filled down to another curve: if they are stacked, y is a running total"})
	}
	lines = filter(lines, func(l *line) bool { return l.floor == nil })
	areas := filter(lines, func(l *line) bool { return l.filled })
	if len(p.axes) != 1 || p.axes[0].log {
		return
	}
	zero := p.axes[0].position(0)
	outwards := func(lines []*line) bool {
		for i := 1; i < len(lines); i++ {
			if !slices.EqualFunc(lines[i-1].points, lines[i].points, func(inner, outer xy) bool {
				a, b := inner.Y-zero, outer.Y-zero
				return near(inner.X, outer.X, 0.5) && (a*b < 0 || math.Abs(b) >= math.Abs(a)-0.01)
			}) {
				return false
			}
		}
		return true
	}
	nested := func(lines []*line) bool {
		reversed := slices.Clone(lines)
		slices.Reverse(reversed)
		return outwards(lines) != outwards(reversed) // Lines that are both are the same.
	}
	switch {
	case len(areas) > 1 && nested(areas):
		f.issues = append(f.issues, issue{topic: topicStacking, reason: "the areas never cross, and each is filled from the axis: if they are stacked, y is a running total"})
	case len(lines) > 2 && gapY(dot(xy{Y: zero}), p.box) < 2 && nested(lines):
		f.issues = append(f.issues, issue{topic: topicStacking, reason: "the lines never cross: if they are stacked, y is a running total"})
	}
}

// checkPair flags a line that may be stacked on the series before it, be that a line or bars: it has a point at each of
// that one's, and always further from zero. Series are stacked in the order in which they are listed.
func (p *panel) checkPair(traces []*trace, c *Chart) {
	if len(traces) != 2 || len(p.axes) != 1 || p.axes[0].log || traces[1].kind != Line || (traces[0].kind != Line && traces[0].kind != Bar) || traces[1].dashed() {
		return
	}
	zero := p.axes[0].position(0)
	if gapY(dot(xy{Y: zero}), p.box) < 2 && slices.EqualFunc(traces[0].samples, traces[1].samples, func(inner, outer sample) bool {
		a, b := inner.at.Y-zero, outer.at.Y-zero
		return near(inner.at.X, outer.at.X, 1) && (a*b < 0 || math.Abs(b) >= math.Abs(a)-0.01)
	}) {
		c.flag(topicStacking, "a line never comes nearer to zero than the series before it: if it is stacked on that, y is a running total")
	}
}

// unstack measures each line from the one under it, if the values that are printed on it are those differences and not its heights.
func (p *panel) unstack(traces []*trace, c *Chart) {
	lines := filter(traces, func(r *trace) bool {
		return (r.kind == Line || r.kind == Area) && r.axis != nil && !r.samples[0].stacked
	})
	labels := filter(p.freeLabels(), func(l *label) bool { return l.numeric })
	if len(lines) < 2 || len(labels) == 0 || !every(lines, func(r *trace) bool { return len(r.samples) == len(lines[0].samples) && len(r.samples) <= len(labels) }) {
		return
	}
	sortBy(labels, func(l *label) float64 { return l.box.Center().X })
	_, decimals, _ := parseNumbers(collect(labels, labelText))
	sortBy(lines, func(r *trace) float64 { return -r.extent().Center().Y })
	stacked := func(i, j int) sample {
		one := lines[i].samples[j]
		one.from, one.stacked = lines[i-1].samples[j].at.Y, true
		return one
	}
	shown := slices.ContainsFunc(indicesOf(lines)[1:], func(i int) bool {
		return 4*countOf(indicesOf(lines[i].samples), func(j int) bool {
			one, point := stacked(i, j), Point{}
			y := one.measure(&point, lines[i].axis.scale)
			point.Y = &y
			found := readingAt(&one, point, labels, decimals)
			return found != nil && found.agrees && !near(one.from, lines[i].axis.position(0), 2)
		}) > 3*len(lines[i].samples)
	})
	for i := 1; shown && i < len(lines); i++ {
		for j := range lines[i].samples {
			lines[i].samples[j] = stacked(i, j)
		}
		c.Stacked = true
		c.resolve(topicStacking)
	}
}
