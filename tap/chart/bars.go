package chart

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// seam is the greatest gap or overlap between the segments of a stack.
const seam = 2.6

// A bar is a rect with its meaning.
type bar struct {
	sample
	mark *mark
}

func readBars(p *panel) finding {
	rects, shadows := p.barRects()
	if len(rects) == 0 {
		return finding{decoration: shadows}
	}
	if !areBars(rects) || areTiles(rects) {
		return finding{}
	}
	rects, baseline := includeBorders(rects, baselineOf(rects, p), p)
	bars := raise(rects, baseline)
	zeroed := slices.ContainsFunc(p.axes, func(a *axis) bool { return !a.log && near(a.position(0), baseline, a.labels[0].size) })
	standing := countOf(bars, func(b bar) bool { return !b.floating })
	if len(bars) == 0 || haveWhiskers(bars, p) || (!zeroed && standing < 2 && len(bars) < 3 && !p.labelsEach(bars)) {
		return finding{}
	}
	f := finding{data: collect(bars, func(b bar) *mark { return b.mark }), decoration: shadows, weak: standing == 0}
	if f.stacked = slices.ContainsFunc(bars, func(b bar) bool { return b.stacked }); !f.stacked && p.isOneSeries(bars) {
		f.traces = []*trace{barTrace(bars, baseline)}
		return f
	}
	colors := groupBy(bars, func(b bar) display.Color { return b.mark.style.main() })
	if len(colors) > mostSeries {
		return finding{}
	}
	for _, alike := range p.rejoinHighlight(colors) {
		for _, pass := range passesOf(alike, len(p.row)) {
			f.traces = append(f.traces, barTrace(pass, baseline))
		}
	}
	if areCovered(f.traces) {
		f.issues = append(f.issues, issue{reason: "bars are drawn over others, and may hide some of them"})
	}
	p.centerGroups(f.traces)
	sortBy(f.traces, func(r *trace) float64 {
		first := r.samples[0]
		return math.Round((first.at.X-first.slot)/2)*1e4 + math.Abs(first.box.Center().Y-baseline)
	})
	return f
}

// areCovered reports whether an opaque series stands in front of another, and has a bar where that one shows none.
func areCovered(traces []*trace) bool {
	for i, front := range traces {
		for _, back := range traces[:i*count(front.fill.A == 255)] {
			behind := func(s sample) []sample {
				return window(back.samples, func(s sample) float64 { return s.slot }, s.slot-1, s.slot+1)
			}
			overlaps := func(s sample) bool {
				return slices.ContainsFunc(behind(s), func(other sample) bool { return gapY(other.box, s.box) < -2*seam && other.box.Width < s.box.Width+1 })
			}
			if slices.ContainsFunc(front.samples, overlaps) && slices.ContainsFunc(front.samples, func(s sample) bool { return len(behind(s)) == 0 }) {
				return true
			}
		}
	}
	return false
}

// labelsEach reports whether a panel with an axis has a word under each bar.
func (p *panel) labelsEach(bars []bar) bool {
	return len(p.axes) > 0 && len(p.row) == len(bars) && !p.row[0].numeric
}

// baselineOf returns the line that the bars stand on: zero, or else the edge that most of them share.
func baselineOf(rects []*mark, p *panel) float64 {
	var ends []float64
	for _, m := range rects {
		ends = append(ends, m.box.Y, m.box.Bottom())
	}
	for _, a := range p.axes {
		zero := a.position(0)
		reach := 2.0
		if a.loose {
			reach = a.labels[0].size
		}
		if close := filter(ends, func(end float64) bool { return !a.log && near(end, zero, reach) }); len(close) > 0 {
			baseline, _ := commonest(close, 1.1)
			return baseline
		}
	}
	baseline, votes := commonest(collect(rects, func(m *mark) float64 { return m.box.Bottom() }), 1.1)
	if shared, both := commonest(ends, 1.1); both > votes+1 || (both > votes && votes == 1) {
		baseline, votes = shared, both
	}
	crossed := slices.ContainsFunc(rects, func(m *mark) bool { return m.box.Y < baseline-seam && m.box.Bottom() > baseline+seam })
	if crossed || 4*votes < 3*len(clusters(rects, middleX, 1.5)) {
		return slices.Max(ends) + 100 // They all float.
	}
	return baseline
}

// includeBorders grows bars whose outline is drawn inside them, which shows in their paths
// stopping half its width short of zero. It returns them with the baseline that they then have.
func includeBorders(rects []*mark, baseline float64, p *panel) ([]*mark, float64) {
	half := median(collect(rects, func(m *mark) float64 { return m.width })) / 2
	for _, a := range p.axes {
		zero := a.position(0)
		crosses := func(m *mark) bool {
			return m.box.Height > 2*half && m.box.Y < zero+half/2 && m.box.Bottom() > zero-half/2
		}
		if half < 0.75 || a.log || a.loose || !near(math.Abs(zero-baseline), half, 0.3) || slices.ContainsFunc(rects, crosses) {
			continue
		}
		return collect(rects, func(m *mark) *mark {
			whole := *m
			whole.box, whole.width = grown(m.box, m.width/2, m.width/2), min(m.width, 1)
			return &whole
		}), zero
	}
	return rects, baseline
}

// haveWhiskers reports whether lines lead out of the ends of floating rects, as in a box plot.
func haveWhiskers(bars []bar, p *panel) bool {
	whiskers := filter(p.free(rule), isVertical)
	sortBy(whiskers, middleX)
	return slices.ContainsFunc(bars, func(b bar) bool {
		return b.floating && slices.ContainsFunc(window(whiskers, middleX, b.at.X-1, b.at.X+1), func(m *mark) bool { return gapY(m.box, b.box) < 1 })
	})
}

// raise works out where each rect begins and ends, going outwards from the baseline in each column.
func raise(rects []*mark, baseline float64) []bar {
	var ends []float64
	for _, m := range rects {
		ends = append(ends, m.box.Y, m.box.Bottom())
	}
	snapped, usual := max(snappingOf(ends), 0.5), median(collect(rects, width))
	widths := slices.Sorted(slices.Values(collect(rects, width)))
	var bars []bar
	for _, column := range clusters(rects, middleX, min(1.5, usual/2)) {
		sortBy(column, func(m *mark) float64 { return math.Abs(middleY(m) - baseline) })
		reached, afloat := [2]float64{baseline, baseline}, [2]bool{}
		for _, m := range column {
			b := bar{mark: m, sample: sampleAt(xy{X: middleX(m), Y: m.box.Y}, snapped+m.width/2)}
			b.box, b.from = m.box, m.box.Bottom()
			side := count(middleY(m) > baseline)
			if side == 1 {
				b.at.Y, b.from = b.from, b.at.Y
			}
			slack := seam + m.width
			standing := near(b.from, baseline, slack)
			b.stacked = reached[side] != baseline && near(b.from, reached[side], slack) && math.Abs(b.from-reached[side]) < math.Abs(b.from-baseline)
			// A stack that does not reach down to the baseline floats as a whole.
			b.floating = (!standing && !b.stacked) || (b.stacked && afloat[side])
			if b.floating && ((m.backing && len(rects) < 3) || len(window(widths, itself, m.box.Width-1.5, m.box.Width+1.5)) < 2) {
				continue
			}
			if b.stacked {
				b.uncertainty += max(math.Abs(b.from-reached[side])-1, 0) / 2
				// The space between two segments is taken out of them.
				if math.Abs(b.from-baseline) > math.Abs(reached[side]-baseline) {
					b.from = reached[side]
				}
			}
			reached[side], afloat[side] = b.at.Y, b.floating
			bars = append(bars, b)
		}
	}
	// Among floating bars, one that begins near the baseline does so by chance.
	if floating := countOf(bars, func(b bar) bool { return b.floating }); 2*floating > len(bars) {
		alone := floating == len(bars)-1 && floating > 4
		for i := range bars {
			bars[i].floating = bars[i].floating || alone || (!bars[i].stacked && !near(bars[i].from, baseline, snapped+bars[i].mark.width/2))
		}
	}
	sortBy(bars, func(b bar) float64 { return float64(b.mark.order) })
	return bars
}

// isOneSeries reports whether bars of several colours are one series that is coloured bar by bar.
func (p *panel) isOneSeries(bars []bar) bool {
	bars = slices.Clone(bars)
	sortBy(bars, func(b bar) float64 { return b.at.X })
	styles := collect(groupBy(bars, func(b bar) display.Color { return b.mark.style.main() }), func(alike []bar) look { return look{style: alike[0].mark.style} })
	xs := collect(bars, func(b bar) float64 { return b.at.X })
	_, pitch, even := lattice(xs)
	// Bins of unequal width are not evenly spaced.
	bins := len(styles) == len(bars) && spread(collect(bars, func(b bar) float64 { return b.box.Width })) > 3
	if len(styles) == 1 || (!even && !bins) {
		return false
	}
	named := len(filter(p.entriesFor(styles, p.core), func(e *entry) bool { return e != nil }))
	if named > 1 {
		return false
	}
	labelled := filter(p.row, func(l *label) bool { return near(xs[nearest(xs, l.tick.X)], l.tick.X, pitch/3) })
	if len(labelled) == len(bars) {
		return true
	}
	period := len(styles)
	for i := period; i < len(bars); i++ {
		if bars[i].mark.style.main() != bars[i-period].mark.style.main() {
			return true
		}
	}
	return len(bars)%period != 0 || (len(bars) == period && len(p.row) != 1)
}

// passesOf splits bars of one colour into series if they were drawn in several passes across the plot.
// Bars that have a label each were only drawn out of order.
func passesOf(bars []bar, labels int) [][]bar {
	if labels == len(bars) && len(clusters(bars, func(b bar) float64 { return b.at.X }, 1)) == len(bars) {
		return [][]bar{bars}
	}
	var passes [][]bar
	start := 0
	for i := 1; i <= len(bars); i++ {
		if i == len(bars) || bars[i].at.X < bars[i-1].at.X {
			passes, start = append(passes, bars[start:i]), i
		}
	}
	inStep := func(pass []bar) bool {
		return len(pass) > 1 && len(pass) == len(passes[0]) &&
			spread(collect(indicesOf(pass), func(i int) float64 { return pass[i].at.X - passes[0][i].at.X })) < 2.5
	}
	if !every(passes, inStep) || passes[0][len(passes[0])-1].at.X < passes[len(passes)-1][0].at.X {
		return [][]bar{bars}
	}
	return passes
}

func barTrace(bars []bar, baseline float64) *trace {
	usual := slices.MaxFunc(groupBy(bars, func(b bar) style { return b.mark.style }), func(a, b []bar) int { return len(a) - len(b) })
	r := &trace{kind: Bar, look: look{style: usual[0].mark.style}, baseline: baseline}
	varied := slices.ContainsFunc(bars, func(b bar) bool { return b.mark.style.main() != r.main() })
	for _, b := range bars {
		if varied {
			b.color = b.mark.style.main()
		}
		r.samples = append(r.samples, b.sample)
	}
	r.sort()
	return r
}
