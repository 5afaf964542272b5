package chart

import (
	"slices"
	"time"
)

const day = 24 * time.Hour

// A calendar is one way to complete the dates of an axis into times.
type calendar []time.Time

// known says which fields the labels of an axis give between them.
type known struct{ year, month, day, clock bool }

func knownOf(dates []dateLabel) known {
	var k known
	for _, s := range dates {
		k = known{k.year || s.year > 0, k.month || s.month > 0, k.day || s.day > 0, k.clock || s.timed}
	}
	// A bare year among months or days is the first of January.
	k.month = k.month || k.year
	return k
}

// sampleYears hold every arrangement of weekdays and leap days, a common year and then a leap year first.
var sampleYears = []int{2022, 2024, 2023, 2025, 2026, 2027, 2021, 2018, 2019, 2020, 2016, 2012, 2008, 2004, 2000, 2028, 2015, 2011, 2007, 2003, 1999}

// calendarsOf completes dates from the most telling one outwards. What no label says is tried every way that could matter.
func calendarsOf(dates []dateLabel) []calendar {
	detail := func(s dateLabel) int { return 4*count(s.year > 0) + 2*count(s.month > 0) + count(s.day > 0) }
	anchor := slices.Index(dates, slices.MaxFunc(dates, func(a, b dateLabel) int { return detail(a) - detail(b) }))
	s := dates[anchor]
	years, months := sampleYears, []int{max(s.month, 1)}
	switch {
	case s.year > 0:
		years = []int{s.year}
	case s.month == 0 && s.day > 0:
		months = []int{1, 2, 4}
	case s.month == 0:
		years = years[:1]
	}
	var calendars []calendar
	for _, year := range years {
		for _, month := range months {
			start := time.Date(year, time.Month(month), max(s.day, 1), 0, 0, 0, 0, time.UTC)
			if times, ok := unfold(dates, anchor, start.Add(s.clock)); ok && start.Day() == max(s.day, 1) {
				calendars = append(calendars, times)
			}
		}
	}
	return calendars
}

func unfold(dates []dateLabel, anchor int, at time.Time) (calendar, bool) {
	times := make(calendar, len(dates))
	times[anchor] = at
	for _, direction := range []int{1, -1} {
		for i := anchor + direction; i >= 0 && i < len(dates); i += direction {
			var ok bool
			if times[i], ok = dates[i].next(times[i-direction], direction); !ok {
				return nil, false
			}
		}
	}
	return times, true
}

// next returns the time that the dateLabel names which is nearest after from, or before it if direction is -1.
func (s dateLabel) next(from time.Time, direction int) (time.Time, bool) {
	year, month, date := from.Date()
	for tries := range 5 {
		step := tries * direction
		var t time.Time
		switch {
		case s.year > 0:
			t = time.Date(s.year, time.Month(max(s.month, 1)), max(s.day, 1), 0, 0, 0, 0, time.UTC)
		case s.month > 0:
			t = time.Date(year+step, time.Month(s.month), max(s.day, 1), 0, 0, 0, 0, time.UTC)
		case s.day > 0:
			t = time.Date(year, month+time.Month(step), s.day, 0, 0, 0, 0, time.UTC)
		default:
			t = time.Date(year, month, date+step, 0, 0, 0, 0, time.UTC)
		}
		exists := s.day == 0 || t.Day() == s.day
		if t = t.Add(s.clock); t.Compare(from) == direction {
			return t, exists
		}
	}
	return from, false
}

// A stepper moves a time by a number of slots.
type stepper func(from time.Time, slots int) time.Time

func byDays(from time.Time, slots int) time.Time { return from.AddDate(0, 0, slots) }

func byMonths(from time.Time, slots int) time.Time { return from.AddDate(0, slots, 0) }

func byWorkdays(from time.Time, slots int) time.Time {
	weekday := (int(from.Weekday()) + 6) % 7
	if weekday > 4 {
		from, weekday = from.AddDate(0, 0, 7-weekday), 0
	}
	total := weekday + slots
	rest := (total%5 + 5) % 5
	return from.AddDate(0, 0, (total-rest)/5*7+rest-weekday)
}

// iso writes a time in ISO 8601, leaving out what the axis does not say and what is finer than unit.
func (k known) iso(t time.Time, unit time.Duration) string {
	date := ""
	switch {
	case k.year && unit > day:
		return t.Format("2006-01")
	case k.year:
		date = t.Format("2006-01-02")
	case k.month && unit > day:
		return t.Format("--01")
	case k.month:
		date = t.Format("--01-02")
	case k.day:
		date = t.Format("---02")
	}
	if unit >= day && date != "" {
		return date
	}
	if date != "" {
		date += "T"
	}
	if unit >= time.Minute {
		return date + t.Format("15:04")
	}
	return date + t.Format("15:04:05")
}
