package chart

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A scale converts positions along an axis to values.
type scale struct {
	log bool
	// The value, or its logarithm, is origin + slope × position.
	origin, slope float64
	// first and last are the least and greatest positions of the ticks.
	first, last float64
	// uncertainty is how far, in pixels, the scale may be off between its ticks.
	uncertainty float64
	// misfit is the distance from the worst tick to where the scale puts it.
	misfit float64
}

// fitScale fits a linear or logarithmic scale to ticks, which are in order of position.
func fitScale(positions, values []float64, log bool) (scale, bool) {
	if log {
		if slices.Min(values) <= 0 {
			return scale{}, false
		}
		values = collect(values, math.Log10)
	}
	rises := steps(values)
	if len(rises) == 0 || slices.Min(rises)*slices.Max(rises) <= 0 || slices.Min(steps(positions)) < 1 {
		return scale{}, false
	}
	s := regress(positions, values)
	s.log = log
	return s, s.slope != 0 && !math.IsNaN(s.misfit)
}

// regress returns the linear scale that fits values best.
func regress(positions, values []float64) scale {
	s := scale{first: slices.Min(positions), last: slices.Max(positions)}
	s.origin, s.slope = stat.LinearRegression(positions, values, nil, false)
	for i, position := range positions {
		s.misfit = max(s.misfit, math.Abs((values[i]-s.origin)/s.slope-position))
	}
	return s
}

// bestScale returns the scale that explains ticks, if one does.
func bestScale(positions []float64, numbers []number) (scale, bool) {
	values := collect(numbers, func(n number) float64 { return n.value })
	linear, ok := fitScale(positions, values, false)
	if !ok {
		return scale{}, false
	}
	log, logOK := fitScale(positions, values, true)
	decades := logOK && len(values) == 2 && isPowerOfTen(values[0]) && isPowerOfTen(values[1])
	if decades || (logOK && log.misfit <= 1.5 && log.misfit+0.3 < linear.misfit && !isEven(values)) {
		return log, true
	}
	rounding := roundingOf(numbers) / math.Abs(linear.slope)
	linear.uncertainty = rounding
	return linear, linear.misfit <= 1.5+min(rounding, slices.Min(steps(positions))/5)
}

func isPowerOfTen(value float64) bool {
	return near(math.Log10(value), math.Round(math.Log10(value)), 1e-9)
}

func isEven(values []float64) bool {
	rises := steps(values)
	return spread(rises) <= math.Abs(rises[0])*1e-6
}

// roundingOf returns how far labels may lie from the values of their ticks. Ticks at multiples of
// a round step are exact. Others were put at fractions of the data's range, and rounded for display.
func roundingOf(numbers []number) float64 {
	rises := steps(collect(numbers, func(n number) float64 { return n.value }))
	step := median(collect(rises, math.Abs))
	mantissa := step / math.Pow10(int(math.Floor(math.Log10(step)+1e-9)))
	round := near(mantissa*2, math.Round(mantissa*2), 1e-6)
	whole := filter(numbers, func(n number) bool { return near(n.value/step, math.Round(n.value/step), 1e-6) })
	if round && len(whole) >= len(numbers)-2*count(len(numbers) > 4) {
		return 0
	}
	grains := collect(filter(numbers, func(n number) bool { return n.value != 0 }), func(n number) float64 { return n.grain })
	return min(slices.Max(grains), step) / 2
}

func (s scale) value(position float64) float64 {
	value := s.origin + s.slope*position
	if s.log {
		return math.Pow(10, min(value, 200))
	}
	return value
}

// position is the inverse of value.
func (s scale) position(value float64) float64 {
	if s.log {
		value = math.Log10(value)
	}
	return (value - s.origin) / s.slope
}

// measure returns the value at a position that is itself uncertain by some pixels, and its tolerance.
// The scale's own uncertainty grows beyond its last tick.
func (s scale) measure(position, uncertainty float64) (value, tolerance float64) {
	beyond := max(s.first-position, position-s.last, 0) / (s.last - s.first)
	uncertainty += s.uncertainty + 2*beyond*max(min(s.uncertainty, snapping), s.misfit)
	value = s.value(position)
	return value, max(math.Abs(s.value(position+uncertainty)-value), math.Abs(s.value(position-uncertainty)-value))
}

// difference measures a length. On a linear scale it does not matter where exactly the scale begins.
func (s scale) difference(from, to, uncertainty float64) (value, tolerance float64) {
	start, startTolerance := s.measure(from, uncertainty)
	end, endTolerance := s.measure(to, uncertainty)
	if s.log {
		return end - start, startTolerance + endTolerance
	}
	return end - start, 2 * math.Abs(s.slope) * (uncertainty + s.uncertainty*math.Abs(to-from)/(s.last-s.first))
}

func (s scale) kind() string {
	if s.log {
		return Log
	}
	return Linear
}

// shift moves the scale along its axis.
func (s *scale) shift(pixels float64) {
	s.origin, s.first, s.last = s.origin-s.slope*pixels, s.first+pixels, s.last+pixels
}

// unround returns the evenly spaced round values of which labels such as 0.00, 0.01, 0.01, 0.02 are
// the rounding. It returns nil if the labels are evenly spaced themselves, or if there are none.
func unround(numbers []number) []number {
	values := collect(numbers, func(n number) float64 { return n.value })
	last := len(values) - 1
	if last < 3 || isEven(values) || values[0] == values[last] {
		return nil
	}
	grain := slices.Max(collect(numbers, func(n number) float64 { return n.grain }))
	rough := (values[last] - values[0]) / float64(last)
	decade := math.Pow10(int(math.Floor(math.Log10(math.Abs(rough)))))
	for _, size := range []float64{1, 2, 2.5, 5, 10} {
		step := math.Copysign(size*decade, rough)
		var fits [][]number
		for start := math.Round(values[0]/step) - 2; start <= math.Round(values[0]/step)+2; start++ {
			exact := collect(indicesOf(values), func(i int) number {
				return number{value: tidy((start + float64(i)) * step), unit: numbers[i].unit}
			})
			if every(indicesOf(values), func(i int) bool { return near(exact[i].value, values[i], min(grain, numbers[i].grain)*0.5001) }) {
				fits = append(fits, exact)
			}
		}
		if len(fits) == 1 {
			return fits[0]
		}
	}
	return nil
}
