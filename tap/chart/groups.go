package chart

import (
	"math"
	"slices"
)

// centerGroups lists the bars of a group under its middle.
func (p *panel) centerGroups(traces []*trace) {
	if len(traces) > 1 && !p.centerOnLabels(traces) {
		centerByPhase(traces)
	}
}

// centerOnLabels moves each series by the one distance that its bars all keep from their labels, if there is one.
func (p *panel) centerOnLabels(traces []*trace) bool {
	if len(p.row) == 0 {
		return false
	}
	ticks := collect(p.row, tickX)
	shifts := make([]float64, len(traces))
	for i, r := range traces {
		offsets := collect(r.samples, func(s sample) float64 { return s.at.X - ticks[nearest(ticks, s.at.X)] })
		if shifts[i] = median(offsets); spread(offsets) > 2 {
			return false
		}
	}
	// Labels between the bars, as at the edges of bins, are no middles.
	if !near(slices.Min(shifts), -slices.Max(shifts), 4) && (spread(shifts) < 2 || len(ticks) < 2) {
		return spread(shifts) < 2
	}
	for i, r := range traces {
		for j := range r.samples {
			r.samples[j].slot -= shifts[i]
		}
	}
	return true
}

// centerByPhase finds the groups with no labels to go by. Each series has a phase within
// the pitch of the groups, and the widest gap between phases is the one between groups.
func centerByPhase(traces []*trace) {
	origin := math.Inf(1)
	var gaps []float64
	for _, r := range traces {
		gaps = append(gaps, steps(collect(r.samples, func(s sample) float64 { return s.at.X }))...)
		origin = min(origin, r.samples[0].at.X)
	}
	if gaps = filter(gaps, func(gap float64) bool { return gap > 1 }); len(gaps) == 0 {
		return
	}
	least := slices.Min(gaps)
	pitch := median(filter(gaps, func(gap float64) bool { return gap < 1.3*least }))
	if pitch < 1.8*traces[0].samples[0].box.Width {
		return // There is no room for two bars.
	}
	phases := collect(traces, func(r *trace) float64 { return math.Mod(r.samples[0].at.X-origin+1.5, pitch) - 1.5 })
	sorted := slices.Sorted(slices.Values(phases))
	cut, widest := sorted[0], sorted[0]+pitch-sorted[len(sorted)-1]+1.5
	for i, gap := range steps(sorted) {
		if gap > widest {
			cut, widest = sorted[i+1], gap
		}
	}
	for i := range phases {
		if phases[i] < cut {
			phases[i] += pitch
		}
	}
	middle := (slices.Min(phases) + slices.Max(phases)) / 2
	for i, r := range traces {
		for j := range r.samples {
			r.samples[j].slot -= phases[i] - middle
		}
	}
}

// rejoinHighlight returns a bar that the pointer has lit up to its series: it is alone in its colour, in no legend,
// and in a place that the one series of its hue leaves empty.
func (p *panel) rejoinHighlight(colors [][]bar) [][]bar {
	for i, lone := range colors {
		m := lone[0].mark
		if len(lone) > 1 || len(colors) > 40 || p.soleEntry(look{style: m.style}) != nil {
			continue
		}
		homes := filter(indicesOf(colors), func(j int) bool {
			return len(colors[j]) > 1 && sameHue(colors[j][0].mark.style.main(), m.style.main()) &&
				every(colors[j], func(b bar) bool { return gapX(b.box, m.box) > -1 && near(b.box.Width, m.box.Width, 1.1) })
		})
		if len(homes) == 1 {
			colors[homes[0]] = append(colors[homes[0]], lone[0])
			sortBy(colors[homes[0]], func(b bar) float64 { return b.at.X })
			return slices.Delete(colors, i, i+1)
		}
	}
	return colors
}
