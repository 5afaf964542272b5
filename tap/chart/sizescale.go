package chart

import (
	"math"
	"slices"
)

// A sizeScale is a legend of markers that grow with the numbers beside them.
type sizeScale struct {
	labels []*label
	// The value is linear in the diameter raised to power: 2 for area, 1 for width.
	scale
	power float64
	axis  Axis
}

// findSizeScales takes legends of sizes out of the drawing.
func (s *scene) findSizeScales() {
	numeric := filter(s.freeLabels(), func(l *label) bool { return l.numeric && !l.rotated })
	markers := s.free(marker)
	if len(numeric) < 3 || len(numeric) > 400 || len(markers) < 3 {
		return
	}
	markers = besideLabels(markers, numeric, 48)
	samples := map[*label]*mark{}
	for _, l := range numeric {
		for _, m := range window(markers, middleY, l.tick.Y-2.5, l.tick.Y+2.5) {
			if space := l.box.X - m.box.Right(); space > -1 && space < 48 && (samples[l] == nil || m.center.X > samples[l].center.X) {
				samples[l] = m
			}
		}
	}
	paired := filter(numeric, func(l *label) bool { return samples[l] != nil })
	for _, alike := range groupBy(paired, func(l *label) style { return samples[l].style }) {
		columns := clusters(alike, func(l *label) float64 { return samples[l].center.X }, 0.6)
		for _, labels := range append(columns, clusters(alike, tickY, 0.6)...) {
			if len(labels) >= 3 && s.isFree(labels[0].item) {
				s.takeSizeScale(labels, collect(labels, func(l *label) *mark { return samples[l] }))
			}
		}
	}
}

func (s *scene) takeSizeScale(labels []*label, samples []*mark) {
	numbers, _, ok := parseNumbers(collect(labels, labelText))
	widths := collect(samples, width)
	if !ok || len(clusters(widths, itself, 0.1)) < len(widths) {
		return
	}
	for _, power := range []float64{2, 1} {
		fitted := regress(collect(widths, func(w float64) float64 { return math.Pow(w, power) }), collect(numbers, func(n number) float64 { return n.value }))
		if !(fitted.slope > 0 && fitted.misfit < (fitted.last-fitted.first)/100) {
			continue
		}
		around := labelsBox(labels).Union(marksBox(samples))
		// The sample of zero has no size.
		zero := filter(s.freeLabels(), func(l *label) bool {
			return l.numeric && near(l.box.X, labels[0].box.X, 1) && gapY(l.box, around) < 2.5*l.size && !slices.Contains(labels, l)
		})
		labels = append(labels, zero...)
		s.claim(roleLegend, samples...)
		s.claimLabels(roleLegend, labels...)
		described := Axis{Scale: Linear, Unit: numbers[0].unit, Title: s.headingOf(around.Union(labelsBox(labels)))}
		s.sizeScales = append(s.sizeScales, &sizeScale{labels, fitted, power, described})
		return
	}
}

func (scale *sizeScale) read(diameter float64) measurement {
	at := math.Pow(diameter, scale.power)
	value, tolerance := rounded(scale.value(at), scale.slope*(math.Pow(diameter+0.05, scale.power)-at+scale.misfit))
	return measurement{value, tolerance}
}

// sizeScaleNear returns the legend of sizes that is nearest to a plot, or nil.
func (s *scene) sizeScaleNear(area box) *sizeScale {
	scales := slices.Clone(s.sizeScales)
	sortBy(scales, func(scale *sizeScale) float64 { return gap(labelsBox(scale.labels), s.upright(area)) })
	if len(scales) == 0 {
		return nil
	}
	return scales[0]
}
