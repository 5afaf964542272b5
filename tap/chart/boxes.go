package chart

import (
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// readBoxes finds the boxes of a box plot: each has a line across it for the median, and whiskers.
func readBoxes(p *panel) finding {
	var f finding
	if len(p.free(rule)) == 0 && !slices.ContainsFunc(p.marks, func(m *mark) bool { return m.stroked }) {
		return f
	}
	rects, _ := p.barRects()
	rects = filter(rects, func(m *mark) bool { return m.box.Width > 4 && !m.stroked })
	if len(rects) == 0 || len(rects) > 2000 {
		return f
	}
	lines := filter(p.free(rule, rect), func(m *mark) bool { return min(m.box.Width, m.box.Height) <= hairline || m.stroked })
	sortBy(lines, middleX)
	var boxes []bar
	for _, body := range rects {
		centred := filter(window(lines, middleX, middleX(body)-1.1, middleX(body)+1.1), func(m *mark) bool { return m != body })
		medians := filter(centred, func(m *mark) bool {
			return near(m.box.Width, body.box.Width, 2.1) && gapY(dot(m.box.Center()), body.box) < 0.6
		})
		whiskers := filter(centred, func(m *mark) bool { return m.box.Width < body.box.Width/2 && gapY(m.box, body.box) < 1.1 })
		if len(medians) == 0 || len(whiskers) == 0 {
			continue
		}
		median := minBy(medians, func(m *mark) float64 { return max(body.box.Y-middleY(m), middleY(m)-body.box.Bottom()) })
		whole := marksBox(whiskers).Union(body.box)
		caps := filter(centred, func(m *mark) bool {
			return !isVertical(m) && (near(middleY(m), whole.Y, 1.1) || near(middleY(m), whole.Bottom(), 1.1))
		})
		b := bar{mark: body, sample: sampleAt(xy{X: middleX(body), Y: middleY(median)}, snappingOf([]float64{body.box.Y, body.box.Bottom()})+0.5)}
		b.box, b.quartiles = whole, &[4]float64{whole.Bottom(), body.box.Bottom(), body.box.Y, whole.Y}
		boxes = append(boxes, b)
		f.data = append(append(append(append(f.data, body), medians...), whiskers...), caps...)
	}
	if 2*len(boxes) <= len(rects) {
		return finding{}
	}
	groups := groupBy(boxes, func(b bar) display.Color { return b.mark.style.main() })
	if p.isOneSeries(boxes) {
		groups = [][]bar{boxes}
	}
	for _, alike := range groups {
		r := barTrace(alike, 0)
		r.kind, f.traces = BoxPlot, append(f.traces, r)
	}
	p.centerGroups(f.traces)
	return f
}
