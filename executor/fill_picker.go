package executor

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/page"
)

// picker is a field that is worked with keys and not typed into; see js/pickers.js.
type picker struct {
	// Type is color, range, slider, select, date, or "" for any other element.
	Type  string
	Value string
	// Open says whether its popup shows, and is nil in a browser that does not tell.
	Open *bool
	// Labelled means that the target is its label, and Listed that it offers a list of colours.
	Labelled, Listed bool

	Min, Max, Step float64
	// Format is the type of a date or time input, and Parts names its boxes in order.
	Format string
	Parts  []string
}

// pickerTypes are the types of field that may be pickers.
var pickerTypes = []string{"", "color", "range", "date", "time", "datetime-local", "month", "week"}

func (t *target) picker(ctx context.Context) (p picker, err error) {
	err = t.Frame.Call(ctx, page.Isolated, "pickers.read", &p, t.ID)
	return p, asRefusal(err)
}

// fillPicker fills a field that is not typed into.
func (b *batch) fillPicker(ctx context.Context, t *target, at page.Point, text string) Step {
	p, err := t.picker(ctx)
	if err != nil {
		return failed(NotSent, err)
	}
	switch p.Type {
	case "color":
		return b.fillColor(ctx, t, at, p, strings.TrimSpace(text))
	case "range", "slider":
		return b.fillSlider(ctx, t, p, strings.TrimSpace(text))
	case "select":
		return b.chooseIn(ctx, t, []string{text}, true)
	case "date":
		return b.fillDate(ctx, t, p, strings.TrimSpace(text))
	}
	name, _ := t.Describe(ctx)
	return failed(NotSent, fmt.Errorf("%s is not a field that takes text", name))
}

// pressKeys gives the target the focus and presses keys in turn. With no key to press it presses
// Shift, which changes nothing, so that the guard still vouches for the target.
func (b *batch) pressKeys(ctx context.Context, t *target, names ...string) Step {
	if len(names) == 0 {
		names = []string{"Shift"}
	}
	return b.sendOne(ctx, keySegment(t, fieldNeeds, pressAll(chords(names...))))
}

// chords returns the events of keys whose names are known to be good.
func chords(names ...string) []keyEvent {
	var events []keyEvent
	for _, name := range names {
		keys, _ := chord(name)
		events = append(events, keys...)
	}
	return events
}

func repeated(key string, count int) []string { return slices.Repeat([]string{key}, max(count, 0)) }

// toPopup sends keys that the browser passes to an open popup. Should that have
// closed, they meet the guard, which expects nothing more and swallows them.
func (b *batch) toPopup(ctx context.Context, keys []keyEvent) error {
	for _, key := range keys[:len(keys)-1] {
		b.dispatch("Input.dispatchKeyEvent", key)
	}
	return b.page.Wait(ctx, b.dispatch("Input.dispatchKeyEvent", keys[len(keys)-1]), nil)
}

// mostEscapes is how many close a popup: the first may only undo what was entered in it.
const mostEscapes = 2

// closePopup leaves a popup without choosing.
func (b *batch) closePopup(ctx context.Context, t *target) {
	ctx, cancel := b.cleanupContext(ctx)
	defer cancel()
	for range mostEscapes {
		if p, err := t.picker(ctx); err != nil || (p.Open != nil && !*p.Open) || b.toPopup(ctx, chords("Escape")) != nil {
			return
		}
	}
}

// endedWith checks what a picker ended with. One that the page has taken away since passes.
func (t *target) endedWith(ctx context.Context, want string) Step {
	p, err := t.picker(ctx)
	switch {
	case err != nil:
		return (&readBack{Result: "gone"}).step(&want)
	case p.Value != want:
		return (&readBack{Result: "different", Value: p.Value}).step(&want)
	}
	return Step{Dispatch: Sent}
}
