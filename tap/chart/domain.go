package chart

import (
	"math"
	"slices"
)

// A xValue is what the x axis says about one position.
type xValue struct {
	value     any
	tolerance float64
	inferred  bool
}

// A domain is the labels of an x axis with the positions at which there is data.
type domain struct {
	row []*label
	// ticks are the positions of the labels, and slots those of the data. Both ascend.
	ticks, slots []float64
	// pitch is the usual distance between slots.
	pitch float64
	// uncertainty is how many pixels a slot may be off.
	uncertainty float64
	// bars and scattered say that some series is of bars, and that all are of loose points.
	bars, scattered bool
}

// place gives every sample its x, and describes the axis.
func (s *scene) place(traces []*trace, row []*label, c *Chart) Axis {
	d := newDomain(traces, row)
	xs, described := d.read(s)
	unknown := false
	for _, r := range traces {
		for i := range r.samples {
			one := &r.samples[i]
			x := xs[nearest(d.slots, one.slot)]
			one.x, one.xTolerance, one.inferred = x.value, x.tolerance, x.inferred
			unknown = unknown || x.value == nil
		}
	}
	if unknown && len(row) > 0 {
		c.flag(topicNames, "the axis does not label every point: where x is unknown, points are still in axis order")
	}
	return described
}

func newDomain(traces []*trace, row []*label) *domain {
	d := &domain{row: row, ticks: positionsOf(asColumn(row)), scattered: true}
	var all, gaps []float64
	for _, r := range traces {
		own := collect(r.samples, func(s sample) float64 { return s.slot })
		all, gaps = append(all, own...), append(gaps, steps(own)...)
		d.bars, d.scattered = d.bars || r.kind == Bar, d.scattered && r.kind == Scatter
		d.uncertainty = max(d.uncertainty, min(r.samples[0].uncertainty, 3), snappingOf(own))
	}
	if d.pitch = median(filter(gaps, func(gap float64) bool { return gap > 1e-3 })); d.pitch == 0 {
		d.pitch = 60
	}
	reach := min(2.5, d.pitch/4)
	if d.scattered {
		reach = 0.01
	}
	d.slots = collect(clusters(all, itself, reach), func(same []float64) float64 { return (same[0] + same[len(same)-1]) / 2 })
	return d
}

// read tries each kind of axis, from the most literal to the most inferred.
func (d *domain) read(s *scene) ([]xValue, Axis) {
	if len(d.row) == 0 {
		return make([]xValue, len(d.slots)), Axis{Scale: None}
	}
	texts := collect(d.row, labelText)
	labelled, complete := d.categories()
	numbers := d.numericAxis(s)
	years := !slices.ContainsFunc(texts, func(text string) bool { return !yearPattern.MatchString(text) })
	if complete && !needContext(texts) && (numbers == nil || ((d.bars || years) && d.onTicks())) {
		return labelled, Axis{Scale: Category}
	}
	if numbers != nil && !d.skipsWeekends(numbers) {
		return d.measure(numbers), Axis{Scale: numbers.kind(), Unit: numbers.unit}
	}
	if d.continueSequence(labelled) {
		return labelled, Axis{Scale: Category}
	}
	if dates, ok := d.times(s); ok {
		return dates, Axis{Scale: Time}
	}
	return labelled, Axis{Scale: Category}
}

// categories gives each label to the slot at it, and reports whether that names every slot.
func (d *domain) categories() (xs []xValue, complete bool) {
	xs = make([]xValue, len(d.slots))
	reach := 0.45 * d.pitch
	if gaps := steps(d.ticks); len(gaps) > 0 {
		reach = min(reach, 0.45*slices.Min(gaps))
	}
	named, shift := 0, d.cellShift()
	for i, slot := range d.slots {
		slot -= shift
		if at := nearest(d.ticks, slot); near(d.ticks[at], slot, max(reach, 0.6)) && (d.bars || nearest(d.slots, d.ticks[at]+shift) == i || near(d.ticks[at], slot, 2)) {
			xs[i].value = d.row[at].text
			named++
		}
	}
	return xs, named == len(xs)
}

// cellShift returns half a pitch if every label stands at the start of its slot's cell and not at its middle.
func (d *domain) cellShift() float64 {
	half := d.pitch / 2
	if d.scattered || d.ticks[0] > d.slots[0] || slices.ContainsFunc(d.ticks, func(tick float64) bool { return !near(d.slots[nearest(d.slots, tick+half)], tick+half, half/5) }) {
		return 0
	}
	return half
}

// onTicks reports whether every slot is right at a label, and not just near one.
func (d *domain) onTicks() bool {
	return !slices.ContainsFunc(d.slots, func(slot float64) bool { return !near(d.ticks[nearest(d.ticks, slot)], slot, max(3, d.pitch/5)) })
}

// numericAxis returns the scale of the labels, if they are numbers that lie on one. An end label may have been nudged inwards.
func (d *domain) numericAxis(s *scene) *axis {
	column := asColumn(d.row)
	// Any two numbers lie on a line, but "8" and "2023" are a day and a year.
	if len(column) == 2 && needContext(collect(column, labelText)) {
		return nil
	}
	if len(column) < 2 || slices.ContainsFunc(column, func(l *label) bool { return !l.numeric }) {
		return nil
	}
	a := newAxis(column)
	if a == nil && len(column) > 4 && isEvenlyNumbered(column) {
		a = newAxis(column[1 : len(column)-1])
	}
	if a == nil {
		return nil
	}
	if a.align(s.verticalRules()); a.loose {
		a.uncertainty += column[0].size / 2
	}
	return a
}

func isEvenlyNumbered(labels []*label) bool {
	numbers, _, ok := parseNumbers(collect(labels, labelText))
	return ok && isEven(collect(numbers, func(n number) float64 { return n.value }))
}

// skipsWeekends recognises days of the month on an axis of working days, where five slots make seven days.
func (d *domain) skipsWeekends(a *axis) bool {
	_, pitch, even := lattice(d.slots)
	return even && !a.log && a.value(a.first) > 0.5 && a.value(a.last) < 31.5 && near(a.slope*pitch, 1.4, 0.08)
}

func (d *domain) measure(a *axis) []xValue {
	return collect(d.slots, func(slot float64) xValue {
		value, tolerance := a.measure(slot, d.uncertainty)
		if !d.scattered && tolerance > 0 {
			// Series are usually sampled at round numbers.
			exponent := int(math.Ceil(math.Log10(2 * tolerance)))
			for _, round := range []float64{roundTo(value, exponent), roundTo(2*value, exponent) / 2} {
				if near(round, value, tolerance/2) {
					_, tolerance = rounded(0, tolerance+math.Abs(round-value))
					return xValue{value: round, tolerance: tolerance}
				}
			}
		}
		value, tolerance = rounded(value, tolerance)
		return xValue{value: value, tolerance: tolerance}
	})
}
