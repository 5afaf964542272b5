package executor

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// dateLayouts holds the form of each input's value, less any seconds.
var dateLayouts = map[string]string{
	"date": "2006-01-02", "time": "15:04", "datetime-local": "2006-01-02T15:04", "month": "2006-01", "week": "2006-W01",
}

var weekValue = regexp.MustCompile(`^(\d{4})-W(0[1-9]|[1-4]\d|5[0-3])$`)

// fillDate types a value in the form that the input holds, such as 2024-03-31, into each of its boxes in turn.
func (b *batch) fillDate(ctx context.Context, t *target, p picker, text string) Step {
	boxes, value, ok := dateBoxes(p, text)
	if !ok {
		return failed(NotSent, fmt.Errorf("the field takes a value like %s, not %s", dateLayouts[p.Format], safetext.Quote(text, 40)))
	}
	var keys []string
	for index, part := range p.Parts {
		// A box that is full may or may not pass the focus on, so each is reached from the first. Tab could leave the field.
		keys = slices.Concat(keys, repeated("ArrowLeft", len(p.Parts)), repeated("ArrowRight", index), []string{"Backspace"}, boxes[part])
	}
	if step := b.pressKeys(ctx, t, keys...); !step.OK() || step.Note != "" {
		return step
	}
	return t.endedWith(ctx, value)
}

// dateBoxes returns the keys for each box, and the value that they should leave. Empty text empties the boxes.
func dateBoxes(p picker, text string) (boxes map[string][]string, value string, ok bool) {
	if text == "" {
		return nil, "", true
	}
	if p.Format == "week" {
		match := weekValue.FindStringSubmatch(text)
		if match == nil {
			return nil, "", false
		}
		return map[string][]string{"year": strings.Split(match[1], ""), "week": strings.Split(match[2], "")}, text, true
	}
	layout := dateLayouts[p.Format]
	text = strings.Replace(text, " ", "T", 1)
	when, err := time.Parse(layout, text)
	if err != nil && strings.HasSuffix(layout, "04") {
		when, err = time.Parse(layout+":05", text)
	}
	digits := func(layout string) []string { return strings.Split(when.Format(layout), "") }
	boxes = map[string][]string{
		"year": digits("2006"), "month": digits("01"), "day": digits("02"), "hour": digits("15"), "minute": digits("04"), "second": digits("05"),
	}
	if slices.Contains(p.Parts, "dayPeriod") {
		// The names of the periods vary with the language, and their order does not.
		boxes["hour"], boxes["dayPeriod"] = digits("03"), repeated("ArrowUp", 1+when.Hour()/12)
	}
	if when.Second() != 0 || (slices.Contains(p.Parts, "second") && p.Format == "time") {
		layout += ":05"
	}
	return boxes, when.Format(layout), err == nil
}
