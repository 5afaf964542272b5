package chart

import (
	"math"
	"slices"
)

// joinSegments makes one polyline of a line that was stroked a segment at a time.
func joinSegments(marks []*mark) []*mark {
	joined := marks[:0]
	var open *mark
	for _, m := range marks {
		if m.form == polyline && open != nil && continues(open, m) {
			open.points, open.box = append(open.points, m.points[1:]...), open.box.Union(m.box)
			continue
		}
		if m.form == polyline {
			open = m
		}
		joined = append(joined, m)
	}
	return joined
}

func continues(line, next *mark) bool {
	end := line.points[len(line.points)-1]
	if next.width != line.width || distance(end, next.points[0]) > 0.01 || len(next.points) < 2 {
		return false
	}
	if (line.path.Segments[0].Arc != nil) || (len(next.points) > 2 && next.style != line.style) {
		return false
	}
	return next.points[1].X > end.X && end.X > line.points[0].X
}

// splitRules turns polylines of a few horizontal and vertical segments into rules, or into rects if they are thick.
func splitRules(marks []*mark) []*mark {
	split := make([]*mark, 0, len(marks))
	for _, m := range marks {
		if m.form != polyline || !isRuled(m) {
			split = append(split, m)
			continue
		}
		for i := 1; i < len(m.points); i++ {
			piece := *m
			piece.form, piece.box, piece.points = rule, bounds(m.points[i-1:i+1]), nil
			if m.width > hairline*float64(1+count(grey(m.style.stroke))) && len(m.points) == 2 {
				piece.thicken()
			}
			split = append(split, &piece)
		}
	}
	return split
}

func isRuled(m *mark) bool {
	if len(m.points) > 4 || len(m.points) < 2 || m.path.Segments[0].Arc != nil || (len(m.points) > 2 && m.box.Height < 0.01 && !grey(m.style.stroke)) {
		return false
	}
	for i := 1; i < len(m.points); i++ {
		if min(math.Abs(m.points[i].X-m.points[i-1].X), math.Abs(m.points[i].Y-m.points[i-1].Y)) > 0.01 {
			return false
		}
	}
	return true
}

// thicken turns a rule into the rect that its stroke covers.
func (m *mark) thicken() {
	if m.box.Width < m.box.Height {
		m.box = grown(m.box, m.width/2, 0)
	} else {
		m.box = grown(m.box, 0, m.width/2)
	}
	m.form, m.style, m.width, m.stroked = rect, style{fill: m.style.stroke}, 0, m.width <= 6
}

// demoteHairlines turns thin rects into rules, unless others of their style, or with the same foot, show them to be small bars.
func demoteHairlines(marks []*mark) {
	thin := func(m *mark) bool { return min(m.box.Width, m.box.Height) <= hairline }
	rects := filter(marks, func(m *mark) bool { return m.form == rect })
	feet := map[[2]int]int{}
	foot := func(m *mark) [2]int { return [2]int{int(m.box.Width*4 + 0.3), int(m.box.Bottom()*4 + 0.3)} }
	for _, m := range rects {
		feet[foot(m)] += count(!thin(m))
	}
	for _, alike := range groupBy(rects, markStyle) {
		lines := filter(alike, func(m *mark) bool { return thin(m) && (feet[foot(m)] < 3 || m.style.fill.A == 0) })
		lengths := clusters(lines, func(m *mark) float64 { return max(m.box.Width, m.box.Height) }, 0.1)
		if len(lines) < len(alike) && !grey(alike[0].style.main()) || len(lengths) > 4 {
			continue
		}
		for _, m := range lines {
			if m.center = m.box.Center(); max(m.box.Width, m.box.Height) > hairline && !slices.ContainsFunc(alike, func(other *mark) bool {
				return len(lines) < len(alike) && !thin(other) && max(m.box.Width, m.box.Height) < widestSwatch && (near(other.box.Width, m.box.Width, 0.01) || near(other.box.Height, m.box.Height, 0.01))
			}) {
				m.form = rule
			}
		}
	}
}
