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
	rects, halves := joinHalves(rects, lines)
	for _, body := range rects {
		centred := filter(window(lines, middleX, middleX(body)-1.1, middleX(body)+1.1), func(m *mark) bool { return m != body })
		medians := filter(centred, func(m *mark) bool {
			return near(m.box.Width, body.box.Width, 2.1) && gapY(dot(m.box.Center()), body.box) < 0.6
		})
		if seam, ok := halves[body]; ok {
			medians = []*mark{seam}
		}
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

// joinHalves makes one box of two rectangles that meet at the median, each with a whisker at its other end.
// For each such box it gives the seam, as a mark that stands for the second rectangle.
func joinHalves(rects, lines []*mark) (joined []*mark, seams map[*mark]*mark) {
	seams = map[*mark]*mark{}
	for _, column := range clusters(rects, middleX, 0.6) {
		sortBy(column, middleY)
		whole := marksBox(column)
		stems := filter(window(lines, middleX, whole.Center().X-1.1, whole.Center().X+1.1), isVertical)
		if len(column) != 2 || !near(gapY(column[0].box, column[1].box), 0, 0.6) || len(stems) < 2 || !encloses(grown(marksBox(stems), whole.Width, 0.6), whole, 0) {
			joined = append(joined, column...)
			continue
		}
		body, seam := *column[0], *column[1]
		body.box, seam.box.Height = whole, 0
		joined, seams[&body] = append(joined, &body), &seam
	}
	sortBy(joined, func(m *mark) float64 { return float64(m.order) })
	return joined, seams
}
