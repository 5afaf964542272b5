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
	// xs are the values of the slots, and numbers is the scale of an axis that was measured.
	xs      []xValue
	numbers *axis
}

// place gives every sample its x, and describes the axis.
func (s *scene) place(traces []*trace, row []*label, c *Chart) *domain {
	d := newDomain(traces, row)
	var described Axis
	d.xs, described = d.read(s)
	c.X.Scale, c.X.Unit = described.Scale, described.Unit
	for _, r := range traces {
		at := -1
		for i := range r.samples {
			one := &r.samples[i]
			if at++; at == len(d.slots) || d.slots[at] != one.slot {
				at = nearest(d.slots, one.slot)
			}
			x := d.xs[at]
			one.x, one.xTolerance, one.inferred = x.value, x.tolerance, x.inferred
			if x.inferred && x.tolerance > 0 {
				c.flag(topicDates, "the axis skips some days: dates that are marked as inferred are guesses")
			}
		}
		if d.skipsSteps(r, len(traces) == 1, described.Scale == Time) {
			c.flag(topicDrawing, "a line has no corner at some steps of x: those points are missing, or were left out of a straight part")
		}
		if r.kind != Bar && len(d.slots) == 1 && len(r.samples) > 2 && len(d.row) > 1 && d.numbers != nil {
			c.flag(topicAxis, "every point has the same x, so x and y may be the other way round")
		}
		if r.kind != Bar {
			continue
		}
		if len(r.samples) > 2*int(r.extent().Width)+100 {
			c.flag(topicDrawing, "there are more bars than pixels: their x cannot be told apart")
		}
		if d.numbers != nil {
			d.findBins(r)
		}
		// Bins and periods may be uneven, but hairlines among wide bars are parts of some other figure.
		widths, measured := r.thicknesses(), d.numbers != nil || described.Scale == Time
		if spread(widths) > max(3, median(widths)/4) && (!measured || (slices.Min(widths) <= hairline && slices.Max(widths) > largestMarker)) {
			c.flag(topicDrawing, "the bars differ in thickness, and nothing says what that means")
		}
	}
	return d
}

// skipsSteps reports whether a line with no markers runs past some of the evenly spaced places at which there is data.
// Dates that skip many are taken for working days.
func (d *domain) skipsSteps(r *trace, alone, dated bool) bool {
	if (r.kind != Line && r.kind != Area) || r.symbol != 0 || r.broken || len(d.slots) < 5 {
		return false
	}
	indices, pitch, even := lattice(d.slots)
	first, last := nearest(d.slots, r.samples[0].slot), nearest(d.slots, r.samples[len(r.samples)-1].slot)
	if !even || pitch < 2 || 3*len(indices) < 2*indices[len(indices)-1] || (dated && 7*len(indices) < 6*indices[len(indices)-1]) {
		return false
	}
	// A step that every series skips has no data.
	return len(r.samples) <= last-first || (alone && len(r.samples) <= indices[last])
}

// findBins gives bars that touch one another, as those of a histogram do, the values at their edges.
func (d *domain) findBins(r *trace) {
	if len(d.slots) < 2 || slices.Min(steps(d.slots)) > slices.Max(collect(r.samples, func(s sample) float64 { return s.box.Width }))+1.6 {
		return
	}
	for i := range r.samples {
		s := &r.samples[i]
		low, _ := d.roundValue(s.box.X-0.25, 1.5)
		high, _ := d.roundValue(s.box.Right()+0.25, 1.5)
		s.bin = &[2]float64{min(low, high), max(low, high)}
	}
}

// at returns the x of any position: measured if the axis is, and otherwise that of a slot close by.
func (d *domain) at(position float64) xValue {
	if d.numbers != nil {
		value, tolerance := d.roundValue(position, 1)
		return xValue{value: value, tolerance: tolerance}
	}
	if i := nearest(d.slots, position); near(d.slots[i], position, d.pitch/2+1) {
		return d.xs[i]
	}
	return xValue{}
}

func newDomain(traces []*trace, row []*label) *domain {
	d := &domain{row: row, ticks: positionsOf(asColumn(row)), scattered: true}
	var all, gaps []float64
	for _, r := range traces {
		own := make([]float64, len(r.samples))
		for i := range own {
			own[i] = r.samples[i].slot
		}
		all, gaps = append(all, own...), append(gaps, steps(own)...)
		d.bars, d.scattered = d.bars || r.kind == Bar || r.kind == BoxPlot, d.scattered && r.kind == Scatter
		d.uncertainty = max(d.uncertainty, min(r.samples[0].uncertainty, 3), snappingOf(own))
	}
	if d.pitch = median(slices.DeleteFunc(gaps, func(gap float64) bool { return gap <= 1e-3 })); d.pitch == 0 {
		d.pitch = 60
	}
	reach := min(2.5, d.pitch/4)
	if d.scattered {
		reach = 0.01
	} else if every(traces, func(r *trace) bool { return r.kind == Line || r.kind == Area || r.kind == Scatter || r.kind == Range }) {
		reach = min(reach, 0.6)
	}
	merged := 0.0
	slices.Sort(all)
	d.slots = all[:0]
	for start, end := 0, 1; start < len(all); start, end = end, end+1 {
		for end < len(all) && all[end]-all[start] <= reach {
			end++
		}
		merged, d.slots = max(merged, all[end-1]-all[start]), append(d.slots, (all[start]+all[end-1])/2)
	}
	d.uncertainty += merged / 2
	return d
}

// read tries each kind of axis, from the most literal to the most inferred.
func (d *domain) read(s *scene) ([]xValue, Axis) {
	if len(d.row) == 0 {
		return make([]xValue, len(d.slots)), Axis{Scale: None}
	}
	texts := collect(d.row, labelText)
	numbers, years := d.numericAxis(s), every(texts, yearPattern.MatchString)
	if numbers != nil && d.scattered && !years {
		d.numbers = numbers
		return d.measure(numbers), Axis{Scale: numbers.kind(), Unit: numbers.unit}
	}
	labelled, complete := d.categories()
	// On an axis with more dates than the data has, a point between two labels has neither.
	if complete && numbers == nil && len(d.ticks) > len(d.slots) && !d.bars &&
		!every(d.slots, func(slot float64) bool { return near(d.ticks[nearest(d.ticks, slot)], slot, 2) }) {
		if dates, ok := d.times(s); ok {
			return dates, Axis{Scale: Time}
		}
	}
	if complete && !needContext(texts) && (numbers == nil || ((d.bars || years) && d.onTicks())) {
		return labelled, Axis{Scale: Category}
	}
	if numbers != nil && years && d.fallsBetweenYears(numbers) {
		if dates, ok := d.times(s); ok {
			return dates, Axis{Scale: Time}
		}
	}
	if numbers != nil && !d.skipsWeekends(numbers) {
		d.numbers = numbers
		return d.measure(numbers), Axis{Scale: numbers.kind(), Unit: numbers.unit}
	}
	if d.continueSequence(labelled) {
		return labelled, Axis{Scale: Category}
	}
	if dates, ok := d.times(s); ok {
		return dates, Axis{Scale: Time}
	}
	return d.spreadOut(labelled), Axis{Scale: Category}
}

// fallsBetweenYears reports whether an axis labelled with years has several points of a line within each.
func (d *domain) fallsBetweenYears(a *axis) bool {
	return !d.scattered && math.Abs(a.slope*d.pitch) < 0.6 && math.Abs(a.slope*a.step()) <= 25
}

// spreadOut gives markers that are jittered, or set side by side within a category, the label that they are nearest to.
// Markers on a lattice of their own are categories whose labels were skipped.
func (d *domain) spreadOut(xs []xValue) []xValue {
	if _, _, even := lattice(d.slots); !d.scattered || len(d.ticks) < 2 || (even && d.slots[0] > d.ticks[0]-2) {
		return xs
	}
	for i, slot := range d.slots {
		if at := nearest(d.ticks, slot); near(d.ticks[at], slot, slices.Min(steps(d.ticks))/2) {
			xs[i].value = d.row[at].text
		}
	}
	return xs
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
	before := func(tick float64) bool { return near(d.slots[nearest(d.slots, tick+half)], tick+half, half/5) }
	after := func(slot float64) bool { return near(d.ticks[nearest(d.ticks, slot-half)], slot-half, half/5) }
	if d.scattered || d.ticks[0] > d.slots[0] || (len(d.ticks) > len(d.slots) && d.onTicks()) || (!every(d.ticks, before) && !every(d.slots, after)) {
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
	if xs, ok := d.counted(a); ok {
		return xs
	}
	return collect(d.slots, func(slot float64) xValue {
		if d.scattered {
			value, tolerance := rounded(a.measure(slot, d.uncertainty))
			return xValue{value: value, tolerance: tolerance}
		}
		value, tolerance := d.roundValue(slot, d.uncertainty)
		return xValue{value: value, tolerance: tolerance}
	})
}

// counted reads slots that go up by one from a whole number as those numbers.
func (d *domain) counted(a *axis) ([]xValue, bool) {
	if d.scattered || a.log {
		return nil, false
	}
	if _, pitch, even := lattice(d.slots); !even || !near(math.Abs(a.slope)*pitch, 1, 0.02) {
		return nil, false
	}
	xs := make([]xValue, len(d.slots))
	for i, slot := range d.slots {
		value, tolerance := a.measure(slot, d.uncertainty)
		whole := roundTo(value, 0)
		if !near(value, whole, min(tolerance/2, 0.2)) {
			return nil, false
		}
		_, tolerance = rounded(0, tolerance+math.Abs(whole-value))
		xs[i] = xValue{value: whole, tolerance: tolerance}
	}
	return xs, true
}

// roundValue measures a position, and takes a round number that is close enough: series are usually sampled at those.
func (d *domain) roundValue(position, uncertainty float64) (value, tolerance float64) {
	if value, tolerance = d.numbers.measure(position, uncertainty); tolerance > 0 {
		exponent := int(math.Ceil(math.Log10(2 * tolerance)))
		for _, round := range []float64{roundTo(value, exponent), roundTo(2*value, exponent) / 2} {
			if near(round, value, tolerance/2) {
				_, tolerance = rounded(0, tolerance+math.Abs(round-value))
				return round, tolerance
			}
		}
	}
	return rounded(value, tolerance)
}
