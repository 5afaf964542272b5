package chart

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// readRow reads an axis with a slot every 40 pixels. Its labels are separated by bars, and may be empty.
func readRow(labels string) string {
	return strings.Join(collect(samplesOfRow(labels), func(s sample) string { return fmt.Sprint(s.x) }), " ")
}

func samplesOfRow(labels string) []sample {
	r := &trace{kind: Line}
	var row []*label
	for i, text := range strings.Split(labels, "|") {
		at := xy{X: 40 * float64(i)}
		r.samples = append(r.samples, sampleAt(at, 0.5))
		if text != "" {
			row = append(row, &label{text: text, tick: at, anchor: at, box: dot(at), centredX: true, size: 12, numeric: isNumber(text)})
		}
	}
	new(scene).place([]*trace{r}, row, &Chart{})
	return r.samples
}

func TestWorkingDaysWithNoYearMayStartLateInTheirMonth(t *testing.T) {
	start := time.Date(2020, 10, 2, 0, 0, 0, 0, time.UTC)
	for i, s := range samplesOfRow("Oct" + strings.Repeat("|", 21) + "Nov||||") {
		if want := byWorkdays(start, i).Format("--01-02"); s.x != want && !s.inferred {
			t.Errorf("slot %d is given as %v for certain, and may be %s", i, s.x, want)
		}
	}
}

func TestTwoMonthsDoNotShowThatDistanceIsTime(t *testing.T) {
	start := time.Date(2025, 1, 2, 0, 0, 0, 0, time.UTC)
	for i, s := range samplesOfRow("2025" + strings.Repeat("|", 22) + "Feb") {
		got, err := time.Parse(time.DateOnly, fmt.Sprint(s.x))
		if want := byWorkdays(start, i); err != nil || got.Sub(want).Abs().Seconds() > s.xTolerance {
			t.Errorf("slot %d is given as %v ±%g, and may be %s", i, s.x, s.xTolerance, want)
		}
	}
}

func TestWhatAnAxisSaysBetweenItsLabels(t *testing.T) {
	for labels, want := range map[string]string{
		"29||31|Apr|2":               "--03-29 --03-30 --03-31 --04-01 --04-02",
		"30||2024||3":                "2023-12-30 2023-12-31 2024-01-01 2024-01-02 2024-01-03",
		"Mar 7, 2024|||Mar 12, 2024": "2024-03-07 2024-03-08 2024-03-11 2024-03-12",
		"12/30 2023||1/1 2024|":      "2023-12-30 2023-12-31 2024-01-01 2024-01-02",
		"30.04.2024||02.05.2024":     "2024-04-30 2024-05-01 2024-05-02",
		"29/04||01/05":               "--04-29 --04-30 --05-01",
		"28 Feb||Mar":                "--02-28 --02-29 --03-01",
		"Nov 2023||Jan 2024|":        "2023-11 2023-12 2024-01 2024-02",
		"Nov 23||Jan 24":             "2023-11 2023-12 2024-01",
		"11 PM||1 AM":                "23:00 00:00 01:00",
		"2024-03-05 10:00||10:30":    "2024-03-05T10:00 2024-03-05T10:15 2024-03-05T10:30",
		"Nov||Jan|":                  "Nov Dec Jan Feb",
		"2019||2021":                 "2019 2020 2021",
		"Item 08||Item 10":           "Item 08 Item 09 Item 10",
		"Item 1||Item 5":             "Item 1 <nil> Item 5",
		"0||5":                       "0 2.5 5",
	} {
		if got := readRow(labels); got != want {
			t.Errorf("%s: got %s, want %s", labels, got, want)
		}
	}
}

func TestWorkdaysSkipWeekendsOnly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := byWorkdays(time.Date(2020, 1, rapid.IntRange(1, 2000).Draw(t, "day"), 0, 0, 0, 0, time.UTC), 0)
		slots := rapid.IntRange(0, 60).Draw(t, "slots")
		want := start
		for left := slots; left > 0; left -= count(want.Weekday()%6 != 0) {
			want = want.Add(day)
		}
		if got := byWorkdays(start, slots); !got.Equal(want) || !byWorkdays(got, -slots).Equal(start) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
