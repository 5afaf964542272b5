package chart

import (
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/underpaint/underpaint/internal/base/display"
)

// colorSteps is how finely a colour scale is sampled.
const colorSteps = 512

// A colorScale is a strip of colours with numbers along it.
type colorScale struct {
	marks  []*mark
	labels []*label
	// colors and values are samples from one end to the other.
	colors []colorful.Color
	values []float64
	// rounding is how far the labels may be from the values that they stand for.
	rounding float64
	axis     Axis
}

// findColorScales takes every strip that is filled with a gradient and labelled with numbers out of the drawing.
func (s *scene) findColorScales() {
	// Of strips that lie on one another, the last drawn shows.
	for _, m := range slices.Backward(s.free(rect, polygon)) {
		thickness, length := min(m.box.Width, m.box.Height), max(m.box.Width, m.box.Height)
		if m.gradient == nil || !s.isFree(m.item) || thickness < 4 || thickness > 48 || length < 2.5*thickness {
			continue
		}
		if slices.ContainsFunc(s.marks, func(other *mark) bool {
			return other.gradient != nil && other.style == m.style && gap(other.box, m.box) > 0 && gap(other.box, m.box) < 200
		}) {
			continue // Bars with a gradient.
		}
		if scale := s.colorScaleOf(m); scale != nil {
			s.claim(roleLegend, scale.marks...)
			s.claimLabels(roleLegend, scale.labels...)
			s.colorScales = append(s.colorScales, scale)
		}
	}
}

func (s *scene) colorScaleOf(m *mark) *colorScale {
	upright, strip := m.box.Height > m.box.Width, m.box
	labels := filter(s.freeLabels(), func(l *label) bool { return l.numeric && gap(l.box, m.box) < 2*l.size })
	if !upright {
		labels, strip = asColumn(labels), swappedBox(strip)
	}
	// The labels of a neighbouring axis may be near too, on the other side.
	sides := groupBy(labels, func(l *label) bool { return l.box.Right() < strip.X })
	if len(sides) == 0 {
		return nil
	}
	labels = minBy(sides, func(side []*label) float64 { return gapX(labelsBox(side), strip) + 100*float64(count(len(side) < 2)) })
	sortBy(labels, tickY)
	numbers, _, ok := parseNumbers(collect(labels, labelText))
	if !ok || len(labels) < 2 {
		return nil
	}
	fitted, atEnds, ok := fitStrip(strip, labels, numbers)
	if !ok {
		return nil
	}
	scale := &colorScale{labels: labels, axis: Axis{Scale: fitted.kind(), Unit: numbers[0].unit, Title: s.headingOf(m.box)}}
	scale.marks = append([]*mark{m}, filter(s.free(), func(other *mark) bool {
		return other != m && encloses(grown(m.box, 18, 18), other.box, 0) && gap(other.box, m.box) < 3
	})...)
	if atEnds {
		scale.rounding = max(numbers[0].grain, numbers[len(numbers)-1].grain) / 2
	}
	// A gradient that does not say where it starts is taken to start at the lowest value.
	from, to := strip.Y, strip.Bottom()
	along := m.gradient.Direction
	if along != nil && !upright {
		along = &xy{Y: along.X}
	}
	if (along == nil && fitted.slope < 0) || (along != nil && along.Y < 0) {
		from, to = to, from
	}
	for i := range colorSteps + 1 {
		share := float64(i) / colorSteps
		scale.colors, scale.values = append(scale.colors, colorAt(m.gradient.Stops, share)), append(scale.values, fitted.value(from+share*(to-from)))
	}
	return scale
}

// fitStrip fits a scale to the labels of an upright strip. One that is flush with an end, or past it, may stand for that end.
func fitStrip(strip box, labels []*label, numbers []number) (fitted scale, atEnds, ok bool) {
	last := len(labels) - 1
	top, bottom := labels[0].box.Y < strip.Y+2.5, labels[last].box.Bottom() > strip.Bottom()-2.5
	for _, ends := range [][2]bool{{top, bottom}, {top, false}, {false, bottom}, {false, false}} {
		positions := collect(labels, tickY)
		if ends[0] {
			positions[0] = strip.Y
		}
		if ends[1] {
			positions[last] = strip.Bottom()
		}
		if last == 1 {
			fitted, ok = fitScale(positions, []float64{numbers[0].value, numbers[1].value}, false)
			return fitted, top || bottom, ok
		}
		if own, fits := bestScale(positions, numbers); fits && (!ok || own.misfit < fitted.misfit) {
			fitted, ok = own, true
		}
	}
	return fitted, false, ok
}

func colorAt(stops []display.Stop, share float64) colorful.Color {
	after := slices.IndexFunc(stops, func(stop display.Stop) bool { return stop.Offset >= share })
	switch after {
	case -1:
		return opaque(stops[len(stops)-1].Color)
	case 0:
		return opaque(stops[0].Color)
	}
	a, b := stops[after-1], stops[after]
	return opaque(a.Color).BlendRgb(opaque(b.Color), (share-a.Offset)/(b.Offset-a.Offset))
}

// A measurement is a value with its tolerance.
type measurement struct{ value, tolerance float64 }

// read returns the value of a colour. The tolerance covers every place on the strip that is about as close to it.
func (scale *colorScale) read(color display.Color) (measurement, bool) {
	distances := collect(scale.colors, opaque(color).DistanceRgb)
	least := slices.Min(distances)
	closest := filter(indicesOf(distances), func(i int) bool { return distances[i] <= least+0.5/255 })
	best := closest[len(closest)/2]
	found := measurement{value: scale.values[best]}
	for i, away := range distances {
		if away <= least+1.5/255 {
			found.tolerance = max(found.tolerance, math.Abs(scale.values[i]-found.value))
		}
	}
	found.value, found.tolerance = rounded(found.value, found.tolerance+spread(scale.values)/200+scale.rounding)
	return found, least < 16.0/255
}

// colorValues returns the value of each colour on the nearest scale that has them all.
func (s *scene) colorValues(colors []display.Color, area box) (map[display.Color]measurement, *colorScale) {
	scales := slices.Clone(s.colorScales)
	sortBy(scales, func(scale *colorScale) float64 { return gap(marksBox(scale.marks), s.upright(area)) })
	for _, scale := range scales {
		values := map[display.Color]measurement{}
		if !slices.ContainsFunc(colors, func(color display.Color) bool {
			_, known := values[color]
			if !known {
				values[color], known = scale.read(color)
			}
			return !known
		}) {
			return values, scale
		}
	}
	return nil, nil
}

// headingOf returns the title of a legend: the words just above it, which it claims.
func (s *scene) headingOf(legend box) string {
	for _, l := range s.freeLabels() {
		if !l.numeric && !l.rotated && l.box.Y < legend.Y && gapY(l.box, legend) < 1.6*l.size && (near(l.box.X, legend.X, 14) || near(l.box.Center().X, legend.Center().X, 4)) {
			s.claimLabels(roleLegend, l)
			return l.text
		}
	}
	return ""
}
