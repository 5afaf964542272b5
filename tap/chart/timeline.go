package chart

import (
	"math"
	"slices"
	"strings"
	"time"
)

// month stands for a calendar month where a unit of time is needed.
const month = 31 * day

// A timeline is a domain whose labels are dates.
type timeline struct {
	*domain
	dates     []dateLabel
	known     known
	calendars []calendar
}

// dates reads the axis as time: slot by slot where days or months are listed, and in proportion otherwise.
func (d *domain) times(s *scene) ([]xValue, bool) {
	t := d.timeline()
	if t == nil {
		return nil, false
	}
	starts, half := t.periodStarts(s.verticalRules())
	if starts != nil && !d.bars {
		t.domain = new(*d)
		t.ticks = starts
	}
	xs, ok := t.read(s)
	// The grid of a bar chart may as well have been moved to lie between the labels.
	for i := 0; starts != nil && d.bars && i < len(xs); i++ {
		xs[i].inferred, xs[i].tolerance = true, xs[i].tolerance+half+day.Seconds()
	}
	return xs, ok
}

func (t *timeline) read(s *scene) ([]xValue, bool) {
	if xs, ok := t.stepped(); ok {
		return xs, true
	}
	if !t.known.month && !t.known.clock {
		return nil, false
	}
	if xs, ok := t.proportional(s.verticalRules()); ok {
		return xs, true
	}
	return t.bracketed()
}

// timeline parses the labels, with day and month in the order that fits their spacing best.
func (d *domain) timeline() *timeline {
	texts := collect(d.row, labelText)
	dotted := strings.Contains(texts[0], ".")
	var best *timeline
	least := math.Inf(1)
	for _, dayFirst := range []bool{dotted, !dotted} {
		dates, ok := parseDates(texts, dayFirst)
		if !ok || len(dates) < 2 || len(dates) > mostTicks || slices.Min(steps(d.ticks)) < 1 || (best != nil && slices.Equal(dates, best.dates)) {
			continue
		}
		t := &timeline{d, dates, knownOf(dates), calendarsOf(dates)}
		misfit := math.Inf(1)
		for _, times := range t.calendars {
			misfit = min(misfit, regress(d.ticks, seconds(times)).misfit)
		}
		if misfit < least-0.3 {
			best, least = t, misfit
		}
	}
	return best
}

func seconds(times []time.Time) []float64 {
	return collect(times, func(t time.Time) float64 { return float64(t.Unix()) })
}

func instant(seconds float64) time.Time { return time.Unix(int64(math.Round(seconds)), 0).UTC() }

// stepped reads evenly spaced slots as days, working days or months. Where the labels allow several readings, the tolerance covers them all.
func (t *timeline) stepped() ([]xValue, bool) {
	indices, pitch, even := lattice(t.slots)
	if !even || pitch < 2 || t.known.clock {
		return nil, false
	}
	at := make([]int, len(t.ticks))
	for i, tick := range t.ticks {
		at[i] = int(math.Round((tick - t.slots[0]) / pitch))
		// A label at either end may have been nudged inwards.
		if end := i == 0 || i == len(at)-1; !near(t.slots[0]+float64(at[i])*pitch, tick, min(2, pitch/3)) {
			if !end || len(at) < 4 {
				return nil, false
			}
			at[i] = ignored
		}
	}
	xs := t.step(indices, at)
	if xs == nil && len(filter(t.dates, func(s dateLabel) bool { return s.day > 0 })) >= 2 {
		// Some axes name the month at its first tick, which need not be its first slot.
		for i, s := range t.dates {
			if s.day == 0 {
				at[i] = ignored
			}
		}
		xs = t.step(indices, at)
	}
	return xs, xs != nil
}

// ignored takes the place of a label's slot when the label says nothing exact.
const ignored = math.MinInt

// step tries every stepper with every calendar. The data is at indices and the labels are at at.
func (t *timeline) step(indices, at []int) (xs []xValue) {
	for _, reading := range []struct {
		step             stepper
		workdays, months bool
	}{{step: byDays}, {step: byWorkdays, workdays: true}, {step: byMonths, months: true}} {
		step, unit := reading.step, day
		if reading.months && !t.known.day {
			unit = month
		}
		var first []time.Time
		for _, times := range t.calendars {
			origin, ok := t.originOf(times, at, step)
			if !ok || (first != nil && !reading.workdays && first[0].YearDay() == origin.YearDay() && first[len(first)-1].Day() == step(origin, indices[len(indices)-1]).Day()) {
				continue
			}
			first = collect(indices, func(index int) time.Time { return step(origin, index) })
			xs = t.merge(xs, first, unit, 0)
		}
		if reading.workdays && first != nil && !t.known.year {
			xs = t.mergeLateStarts(xs, indices, at)
		}
	}
	return xs
}

// mergeLateStarts adds the readings in which working days begin within the month that labels the first slot, and not at its start.
// With no year, the number of slots up to the next label does not tell them apart.
func (t *timeline) mergeLateStarts(xs []xValue, indices, at []int) []xValue {
	if at[0] != 0 || t.dates[0].day != 0 {
		return xs
	}
	for _, times := range t.calendars {
		if origin, ok := t.originOf(times, slices.Concat([]int{ignored}, at[1:]), byWorkdays); ok && origin.Month() == times[0].Month() {
			xs = t.merge(xs, collect(indices, func(index int) time.Time { return byWorkdays(origin, index) }), day, 0)
		}
	}
	return xs
}

// originOf returns the time of the first slot, if stepping from it meets every label.
// A label that names only a month or a year stands at the first slot in it.
func (t *timeline) originOf(times calendar, at []int, step stepper) (time.Time, bool) {
	first := slices.IndexFunc(at, func(index int) bool { return index != ignored })
	if first < 0 {
		return time.Time{}, false
	}
	origin := step(times[first], -at[first])
	for i, index := range at {
		if index == ignored {
			continue
		}
		want := times[i]
		if t.dates[i].day == 0 {
			want = step(want, 0)
		}
		if !step(origin, index).Equal(want) {
			return origin, false
		}
	}
	return origin, true
}

// merge adds one reading of the slots. The first gives the values, and later ones widen the tolerance where they differ.
func (t *timeline) merge(xs []xValue, times []time.Time, unit time.Duration, tolerance float64) []xValue {
	if xs == nil {
		return collect(times, func(at time.Time) xValue { return xValue{value: t.known.iso(at, unit), tolerance: tolerance} })
	}
	for i, at := range times {
		if xs[i].value != t.known.iso(at, unit) {
			xs[i].tolerance, xs[i].inferred = max(xs[i].tolerance, tolerance+3*day.Seconds()), true
		}
	}
	return xs
}

// proportional reads an axis on which distance is time.
func (t *timeline) proportional(rules []*mark) ([]xValue, bool) {
	ticks := t.ticks
	probe := &axis{box: swappedBox(labelsBox(t.row))}
	if offset, ruled := probe.matchRules(ticks, rules, 3+25*float64(count(!t.row[0].centredX))); len(ruled) == len(ticks) && math.Abs(offset) > 0.8 {
		ticks = collect(ticks, func(tick float64) float64 { return tick + offset })
	}
	fits := collect(t.calendars, func(times calendar) scale { return regress(ticks, seconds(times)) })
	best := slices.MinFunc(fits, func(a, b scale) int { return count(a.misfit > b.misfit+0.2) - count(b.misfit > a.misfit+0.2) })
	// Local midnights are an hour out of step across a change of the clocks.
	if best.misfit > 1.5+3600/best.slope*float64(count(!t.known.clock)) {
		return nil, false
	}
	best.uncertainty = best.misfit + snapping
	values, tolerance := make([]float64, len(t.slots)), 0.0
	for i, slot := range t.slots {
		var own float64
		values[i], own = best.measure(slot, t.uncertainty)
		tolerance = max(tolerance, own)
	}
	times, unit := snapTimes(values, tolerance)
	// Where each day is a cell of the axis, its data stands in the middle.
	if !t.known.clock && len(times) > 1 && !slices.ContainsFunc(values, func(value float64) bool { return !near(math.Mod(value, day.Seconds()), day.Seconds()/2, tolerance) }) && unit < day {
		times, unit = collect(values, func(value float64) time.Time { return instant(value).Truncate(day) }), day
	}
	// Slots at every label and a fraction of a day apart are a list of days that leaves some out.
	if apart := best.slope * t.pitch / day.Seconds(); !t.known.clock && !t.scattered && t.pitch > 2 && apart > 1.1 && apart < 1.9 && t.labelsAreAtSlots() {
		return nil, false
	}
	_, tolerance = rounded(0, tolerance+min(tolerance, unit.Seconds()/2))
	if !t.known.year && spread(values) > 59*day.Seconds() && !slices.ContainsFunc(fits, func(fit scale) bool { return fit.misfit > best.misfit+0.5 }) {
		tolerance += day.Seconds() // The labels do not show whether February had a leap day.
	}
	return t.merge(nil, times, unit, tolerance), true
}

// snapTimes rounds measured times to the coarsest unit that all of them are within tolerance of.
func snapTimes(values []float64, tolerance float64) ([]time.Time, time.Duration) {
	var times []time.Time
	for _, unit := range []time.Duration{month, day, time.Hour, 15 * time.Minute, 5 * time.Minute, time.Minute, time.Second} {
		if unit == month && (len(values) < 3 || slices.Min(steps(values)) < 20*day.Seconds()) {
			continue
		}
		times = collect(values, func(value float64) time.Time {
			if unit != month {
				return instant(value).Round(unit)
			}
			year, at, _ := instant(value).Add(15 * day).Date()
			return time.Date(year, at, 1, 0, 0, 0, 0, time.UTC)
		})
		snapped := true
		for i, at := range times {
			snapped = snapped && near(float64(at.Unix()), values[i], tolerance)
		}
		if snapped {
			return times, min(unit, day)
		}
	}
	return times, time.Second
}

// bracketed reads an axis that leaves out some times, such as holidays or nights. A slot
// at a label has its date; one between labels is interpolated, and may be anywhere between them.
func (t *timeline) bracketed() ([]xValue, bool) {
	unit := day
	if t.known.clock {
		unit = time.Minute
	}
	marks := seconds(t.calendars[0])
	return collect(t.slots, func(slot float64) xValue {
		i := nearest(t.ticks, slot)
		if near(t.ticks[i], slot, min(2, t.pitch/2)) {
			return xValue{value: t.known.iso(t.calendars[0][i], unit), tolerance: t.vagueness(i)}
		}
		if i -= count(t.ticks[i] > slot); i < 0 || i == len(marks)-1 {
			return xValue{}
		}
		share := (slot - t.ticks[i]) / (t.ticks[i+1] - t.ticks[i])
		span := marks[i+1] - marks[i]
		if date, ok := t.counted(i, slot); ok {
			return xValue{value: t.known.iso(date, unit), inferred: true}
		}
		return xValue{value: t.known.iso(instant(marks[i]+share*span).Round(unit), unit), inferred: true, tolerance: math.Ceil(max(share, 1-share)*span) + t.vagueness(i+1)}
	}), true
}

// vagueness returns how many seconds after the start of what it names a label may stand.
func (t *timeline) vagueness(i int) float64 {
	switch s := t.dates[i]; {
	case s.day > 0 || s.timed:
		return 0
	case i+1 < len(t.dates) && t.known.day:
		return t.calendars[0][i+1].Sub(t.calendars[0][i]).Seconds()
	}
	return month.Seconds()
}

// counted returns the date of a slot after the i-th label, if the slots up to the next label are just the days or the working days between the two.
func (t *timeline) counted(i int, slot float64) (time.Time, bool) {
	slots := func(position float64) int { return nearest(t.slots, position) - nearest(t.slots, t.ticks[i]) }
	times := t.calendars[0]
	for _, step := range []stepper{byDays, byWorkdays} {
		if t.known.year && !t.known.clock && t.vagueness(i)+t.vagueness(i+1) == 0 && step(times[i], slots(t.ticks[i+1])).Equal(times[i+1]) {
			return step(times[i], slots(slot)), true
		}
	}
	return time.Time{}, false
}

func (t *timeline) labelsAreAtSlots() bool {
	return every(t.ticks, func(tick float64) bool { return near(t.slots[nearest(t.slots, tick)], tick, 0.6) })
}
