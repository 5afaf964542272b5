package chart

import (
	"math"
	"slices"
)

// periodStarts returns where the month or the year of each label begins, if the rules show that the labels stand
// in the middle of those and not at their starts. It also returns the seconds in half of such a period.
func (t *timeline) periodStarts(rules []*mark) (starts []float64, half float64) {
	if t.known.day || t.known.clock || t.pitch > slices.Min(steps(t.ticks))/3 {
		return nil, 0
	}
	times := t.calendars[0]
	slope := regress(t.ticks, seconds(times)).slope
	monthly := slices.ContainsFunc(t.dates, func(date dateLabel) bool { return date.month > 0 })
	var before []*mark
	for i, tick := range t.ticks {
		own := times[i].AddDate(count(!monthly), count(monthly), 0).Sub(times[i]).Seconds() / 2
		start := tick - own/slope
		reach := 2 + math.Abs(tick-start)/12
		if found := window(rules, middleY, start-reach, start+reach); len(found) > 0 {
			rule := minBy(found, func(m *mark) float64 { return math.Abs(middleY(m) - start) })
			start, before = middleY(rule), append(before, rule)
		}
		starts, half = append(starts, start), max(half, own)
	}
	// The first period may begin before the plot does. A finer grid may have lines at the labels too.
	if len(before) < max(len(starts)-1, 2) || slices.ContainsFunc(t.ticks, func(tick float64) bool {
		return slices.ContainsFunc(window(rules, middleY, tick-2, tick+2), func(m *mark) bool { return m.style == before[len(before)-1].style })
	}) {
		return nil, 0
	}
	return starts, half
}
