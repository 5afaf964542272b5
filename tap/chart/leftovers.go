package chart

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// mostRegions is how many groups of unexplained marks are reported one by one.
const mostRegions = 12

// account gives roles to what lies around the charts, and returns what is left without one.
func (c *canvas) account() []issue {
	if len(c.winners) == 0 {
		return nil
	}
	issues := slices.Concat(c.hidden, c.idleAxes(), c.idleRows(), c.idleScales())
	for _, m := range c.free() {
		if as := c.surroundingRole(m); as != unexplained {
			c.claim(as, m)
		}
	}
	for _, region := range regionsOf(c.free()) {
		if c.isToolbar(region) {
			c.claim(roleControl, region...)
			continue
		}
		reason := "a mark is not explained"
		if len(region) > 1 {
			reason = fmt.Sprintf("%d marks are not explained", len(region))
		}
		issues = append(issues, issue{reason: cmp.Or(c.refusalOf(region), reason), box: marksBox(region)})
	}
	return issues
}

// surroundingRole recognises backgrounds, frames, and the lines and tick marks of axes.
func (c *canvas) surroundingRole(m *mark) role {
	inside, beside := false, false
	length := max(m.box.Width, m.box.Height)
	for i := range c.winners {
		area := c.winners[i].chart.area
		if m.form == rect && encloses(m.box, area.Intersect(c.frame), 3) {
			return roleDecoration
		}
		if striped := near(m.box.Width, area.Width, 2) || near(m.box.Height, area.Height, 2); c.winners[i].tiled && m.form == rect && striped && grey(m.style.fill) {
			return roleDecoration
		}
		inside, beside = inside || encloses(grown(area, -1.5, -1.5), dot(m.box.Center()), 0), beside || (gap(area, m.box) < 160 && (length <= largestMarker || m.box.Width > 0.9*area.Width || m.box.Height > 0.9*area.Height))
	}
	switch {
	case m.form == rule && !inside && beside && (!c.isDataColor(m) || c.linesAxis(m)):
		return roleGrid
	case m.form == rect && (m.backing || c.isEmptyFrame(m) || c.backsText(m) || m.box.Area() == 0):
		return roleDecoration
	case m.style.fill.A == 0 && white(m.style.stroke) && m.box.Area() == 0:
		return roleDecoration // The border of a bar of no length.
	case !inside && m.style.stroke.A == 0 && white(m.style.fill):
		return roleDecoration
	}
	return unexplained
}

// linesAxis reports whether a rule runs along the labels of an axis, which may have the colour of its series.
func (c *canvas) linesAxis(m *mark) bool {
	return countOf(c.labels, func(l *label) bool { return c.roles[l.id] == roleTick && l.numeric && gap(l.box, m.box) < 16 }) > 2 && isVertical(m)
}

// isEmptyFrame recognises the outline of a panel with no data, and the box of a title.
func (c *canvas) isEmptyFrame(m *mark) bool {
	return m.style.fill.A == 0 && grey(m.style.stroke) && min(m.box.Width, m.box.Height) > 16 && !c.isDataColor(m)
}

func (c *canvas) isDataColor(m *mark) bool {
	color := hex(m.style.main())
	return !grey(m.style.main()) && slices.ContainsFunc(c.winners, func(w candidate) bool {
		return slices.ContainsFunc(w.chart.Series, func(s Series) bool { return s.Color == color })
	})
}

// isToolbar reports whether marks are a line of icons, or a logo in a corner, outside every plot. Data would repeat a symbol, or have a series' colour.
func (c *canvas) isToolbar(region []*mark) bool {
	around := marksBox(region)
	if min(around.Width, around.Height) > 48 || slices.ContainsFunc(region, c.isDataColor) ||
		slices.ContainsFunc(c.winners, func(w candidate) bool { return !w.round && w.chart.area.Intersect(around).Area() > around.Area()/2 }) {
		return false
	}
	inner := grown(c.frame, -12, -12)
	cornered := (around.X < inner.X || around.Right() > inner.Right()) && (around.Y < inner.Y || around.Bottom() > inner.Bottom())
	if max(around.Width, around.Height) <= largestMarker || (cornered && max(around.Width, around.Height) <= 2*widestSwatch) {
		return true
	}
	shapes := groupBy(region, func(m *mark) int { return m.order })
	alike := groupBy(shapes, func(parts []*mark) [3]int { return [3]int{len(parts), int(parts[0].form), int(parts[0].symbol)} })
	return !slices.ContainsFunc(shapes, func(parts []*mark) bool { return max(marksBox(parts).Width, marksBox(parts).Height) > 48 }) &&
		!slices.ContainsFunc(alike, func(same [][]*mark) bool { return len(same) > 2 && len(same[0]) == 1 })
}

// regionsOf gathers marks that lie close together.
func regionsOf(marks []*mark) [][]*mark {
	const reach = 24
	var regions [][]*mark
	var boxes []box
	for _, m := range marks {
		at := slices.IndexFunc(boxes, func(b box) bool { return gap(b, m.box) < reach })
		if at < 0 {
			if len(regions) == 4*mostRegions {
				return [][]*mark{marks}
			}
			at, regions, boxes = len(regions), append(regions, nil), append(boxes, m.box)
		}
		regions[at], boxes[at] = append(regions[at], m), boxes[at].Union(m.box)
	}
	if len(regions) > mostRegions {
		return [][]*mark{marks}
	}
	return regions
}

// idleAxes finds numbers that stand in a line along a plot, or on a scale with tick marks, and measure nothing.
func (c *canvas) idleAxes() []issue {
	var issues []issue
	numeric := filter(c.freeLabels(), func(l *label) bool {
		return l.numeric && l.background.A == 0 && (l.order >= 0 || gap(l.box, c.frame) < 24)
	})
	if len(numeric) < 3 {
		return nil
	}
	for _, turn := range turns {
		for _, column := range clusters(numeric, func(l *label) float64 { return turn(l.box).Center().X }, 14) {
			around := turn(labelsBox(column))
			lines := clusters(column, func(l *label) float64 { return turn(l.box).Center().Y }, 4)
			if len(lines) >= 3 && slices.ContainsFunc(c.winners, func(w candidate) bool {
				plot := turn(w.chart.area)
				return !w.round && gapX(plot, around) > -4 && gapX(plot, around) < 130 && -gapY(plot, around) > plot.Height/2
			}) {
				issues = append(issues, issue{topicAxis, "an axis is not used by any series", turn(around)})
			}
		}
	}
	return issues
}

// idleRows finds words that stand at even distances all along the top or the bottom of a plot, and name nothing: a second axis of x.
func (c *canvas) idleRows() []issue {
	var issues []issue
	words := filter(c.freeLabels(), func(l *label) bool { return l.order >= 0 && !l.numeric && !c.isInLegend(l) })
	for _, w := range c.winners {
		if w.round || w.shared || w.refusal != "" {
			continue
		}
		turn := turns[count(w.chart.Horizontal)]
		plot := turn(w.chart.area)
		beside := filter(words, func(l *label) bool {
			b := turn(l.box)
			repeated := slices.ContainsFunc(c.labels, func(tick *label) bool {
				return c.roles[tick.id] == roleTick && tick.text == l.text && near(turn(tick.box).Center().X, b.Center().X, 2)
			})
			return !repeated && gapX(b, plot) < 0 && gapY(b, plot) > -2 && gapY(b, plot) < 2*l.size
		})
		for _, row := range clusters(beside, func(l *label) float64 { return turn(l.box).Center().Y }, 1) {
			places := slices.Sorted(slices.Values(collect(row, func(l *label) float64 { return turn(l.box).Center().X })))
			if len(row) > 2 && spread(steps(places)) < plot.Width/40 && spread(places) > plot.Width/2 {
				issues = append(issues, issue{topicAxis, "a second row of labels is not used: x may be on that axis", labelsBox(row)})
			}
		}
	}
	return issues
}

func (c *canvas) idleScales() []issue {
	var issues []issue
	for _, scale := range c.colorScales {
		if c.roles[scale.marks[0].id] != roleName {
			issues = append(issues, issue{reason: "a colour scale is not used by any series", box: marksBox(scale.marks)})
		}
	}
	for _, scale := range c.sizeScales {
		if c.roles[scale.labels[0].id] != roleName {
			issues = append(issues, issue{reason: "a legend of sizes is not used by any series", box: labelsBox(scale.labels)})
		}
	}
	return issues
}

// idleEntries finds the entries of legends that name no series. Text in the document may belong to
// another chart or to none, so it counts only beside an entry that this canvas uses.
func (c *canvas) idleEntries(page []*canvas) []issue {
	var issues []issue
	for _, e := range c.legends {
		if c.isNamed(e) {
			continue
		}
		if e.label.order < 0 && (!slices.ContainsFunc(c.legends, func(peer *entry) bool { return c.isNamed(peer) && e.linesUpWith(peer) }) ||
			slices.ContainsFunc(page, func(other *canvas) bool { return other.names(e.label.text) })) {
			continue
		}
		issues = append(issues, issue{topicNames, "the legend's " + safetext.Quote(e.label.text, longestName) + " has no series", e.box.Union(e.label.box)})
	}
	return issues
}

// idleNames finds what may be a legend whose samples were not recognised: a word for each series, in a line, where no series has a name.
func (c *canvas) idleNames() []issue {
	if len(c.winners) != 1 || c.winners[0].round {
		return nil
	}
	chart := &c.winners[0].chart
	if len(chart.Series) < 2 || !every(chart.Series, func(s Series) bool { return s.Name == "" }) {
		return nil
	}
	words := filter(c.labels, func(l *label) bool {
		return (c.isFree(l.item) || c.roles[l.id] == roleTitle) && !l.rotated && !l.bold && (!l.numeric || yearPattern.MatchString(l.text)) && gap(l.box, c.frame) < 60
	})
	for _, turn := range turns {
		for _, line := range clusters(words, func(l *label) float64 { return turn(l.box).Y }, 1) {
			sortBy(line, func(l *label) float64 { return turn(l.box).X })
			if len(line) == len(chart.Series) && every(indicesOf(line[1:]), func(i int) bool {
				a, b := line[i], line[i+1]
				return a.size == b.size && gapX(a.box, b.box) < 6*a.size && gapY(a.box, b.box) < 2*a.size
			}) {
				return []issue{{topicNames, "these words may name the series, but no sample shows which", labelsBox(line)}}
			}
		}
	}
	return nil
}

func (s *scene) isNamed(e *entry) bool { return s.roles[e.label.id] == roleName }

func (c *canvas) names(text string) bool {
	return slices.ContainsFunc(c.legends, func(e *entry) bool { return e.label.text == text && c.isNamed(e) })
}

// isConvincing rejects a reading that explains too little of what is around it: in a busy enough
// drawing, some rectangles always line up. The less a reading rests on, the more it has to explain.
func (c *canvas) isConvincing(w candidate) bool {
	scaled := w.chart.Y.Scale != None && w.chart.Y.Scale != Share
	if w.refusal != "" || (scaled && w.ruled) {
		return true
	}
	points, named, printed := 0, 0, 0
	for _, s := range w.chart.Series {
		points += len(s.Points)
		for i := range s.Points {
			named, printed = named+count(s.Points[i].X != nil), printed+count(s.Points[i].Printed)
		}
	}
	around := c.frame
	if scaled || printed > 2 || (w.round && named+printed > 0) {
		around = w.chart.area
	}
	marks := len(filter(c.marks, func(m *mark) bool {
		return !m.foreign && (c.isFree(m.item) || c.roles[m.id] == roleControl) && gap(m.box, around) == 0
	}))
	texts := len(filter(c.freeLabels(), func(l *label) bool { return l.order >= 0 && gap(l.box, around) == 0 }))
	if around != c.frame {
		return marks <= points
	}
	return 4*marks <= min(points, 12) && texts <= 4+min(named, 8)
}
