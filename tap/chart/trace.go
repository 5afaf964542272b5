package chart

import (
	"math"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A trace is a series while it is still geometry.
type trace struct {
	kind string
	name string
	look
	// entry is set when the reader has found the legend's entry itself.
	entry   *entry
	samples []sample
	// baseline is the position that bars rise from.
	baseline float64
	// axis measures the trace, if one does. other is set when it might as well be that one.
	axis, other *axis
	// overlay marks a trace that is drawn over a plot on a scale of its own, as trading volume is.
	overlay bool
	// broken marks a line with gaps, or one drawn as stairs.
	broken bool
}

// A sample is a point while it is still geometry.
type sample struct {
	at xy
	// slot is the x that the sample is listed under: for a bar, the middle of its group.
	slot float64
	// uncertainty is how many pixels at may be off.
	uncertainty float64
	// box surrounds the bar or the marker.
	box box
	// from is where a stacked or floating sample begins.
	from              float64
	stacked, floating bool
	// candle holds the positions of the open and of the two ends of the wick.
	candle *[3]float64
	// quartiles holds the positions of a box's lower whisker, its two ends and its upper whisker. errors holds those of an error bar.
	quartiles *[4]float64
	errors    *[2]float64
	color     display.Color
	// mark is the marker of a scatter plot.
	mark  *mark
	label string
	// bin holds the values at the edges of a histogram's bar.
	bin *[2]float64

	x          any
	xTolerance float64
	inferred   bool
}

func sampleAt(p xy, uncertainty float64) sample {
	return sample{at: p, slot: p.X, uncertainty: uncertainty, box: dot(p)}
}

func (r *trace) sort() { sortBy(r.samples, func(s sample) float64 { return s.slot }) }

// varied reports whether the points have colours of their own.
func (r *trace) varied() bool { return r.samples[0].color.A > 0 }

// lastColor is the colour that the trace ends in.
func (r *trace) lastColor() display.Color {
	if last := r.samples[len(r.samples)-1].color; last.A > 0 {
		return last
	}
	return r.main()
}

func (r *trace) extent() box {
	all := r.samples[0].box
	for i := range r.samples {
		all = all.Union(r.samples[i].box)
	}
	return all
}

// thicknesses returns the widths of the bars that are long enough to have one.
func (r *trace) thicknesses() []float64 {
	return collect(filter(r.samples, func(s sample) bool { return s.box.Height > 1 }), func(s sample) float64 { return s.box.Width })
}

func extentOf(traces []*trace) box { return boxAround(traces, (*trace).extent) }

func (r *trace) measure(transposed bool) Series {
	series := Series{Name: r.name, Color: hex(r.main()), Kind: r.kind, Points: make([]Point, len(r.samples))}
	values := make([]float64, len(r.samples))
	for i := range r.samples {
		s, point := &r.samples[i], &series.Points[i]
		*point = Point{Label: s.label, X: s.x, XTolerance: s.xTolerance, Inferred: s.inferred, Position: positionOf(s.at), box: s.box}
		if transposed {
			point.Position, point.box = positionOf(swapped(s.at)), swappedBox(s.box)
		}
		if s.color.A > 0 {
			point.Color = hex(s.color)
		}
		if r.other != nil {
			other := s.measure(point, r.other.scale)
			point.OtherY = &other
		}
		if r.axis != nil {
			values[i] = s.measure(point, r.axis.scale)
			point.Y = &values[i]
		}
		if s.bin != nil {
			point.XLow, point.XHigh = &s.bin[0], &s.bin[1]
		}
	}
	return series
}

func positionOf(p xy) [2]float64 { return [2]float64{roundTo(p.X, -1), roundTo(p.Y, -1)} }

// measure returns the value of a sample, and sets the point's other values and its tolerance.
func (s *sample) measure(point *Point, on scale) float64 {
	point.Tolerance = 0
	keep := func(value, tolerance float64) *float64 {
		value, tolerance = rounded(value, tolerance)
		point.Tolerance = max(point.Tolerance, tolerance)
		return &value
	}
	span := func(from, to float64) (low, high *float64) {
		if low, high = keep(on.measure(from, s.uncertainty)), keep(on.measure(to, s.uncertainty)); *low > *high {
			return high, low
		}
		return low, high
	}
	value, tolerance := on.measure(s.at.Y, s.uncertainty)
	if s.stacked || s.floating {
		value, tolerance = on.difference(s.from, s.at.Y, s.uncertainty)
	}
	if s.floating {
		value = math.Abs(value)
		point.Low, point.High = span(s.from, s.at.Y)
	}
	if s.quartiles != nil {
		point.Low, point.High = span(s.quartiles[0], s.quartiles[3])
		point.Q1, point.Q3 = span(s.quartiles[1], s.quartiles[2])
	}
	if s.errors != nil {
		point.ErrorLow, point.ErrorHigh = span(s.errors[0], s.errors[1])
	}
	value, tolerance = rounded(value, tolerance)
	point.Tolerance = max(point.Tolerance, tolerance)
	if s.candle != nil {
		point.Open = keep(on.measure(s.candle[0], s.uncertainty))
		point.Low, point.High = span(s.candle[1], s.candle[2])
	}
	return value
}

// snappingOf returns how far positions may have been moved: by rounding or truncation if
// they all lie on the pixel grid, and hardly at all if they do not.
func snappingOf(positions []float64) float64 {
	for _, position := range positions {
		if !near(position*4, math.Round(position*4), 0.004) {
			return 0.35
		}
	}
	return 1
}
