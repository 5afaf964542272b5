package executor

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// picker is a field that is worked with keys and not typed into; see js/pickers.js.
type picker struct {
	// Type is color, range, slider, select, date, or "" for any other element.
	Type  string
	Value string
	// Open says whether its popup shows, and is nil in a browser that does not tell.
	Open *bool
	// Labelled means that the target is its label, and Listed that it shows a list of choices.
	Labelled, Listed bool

	Min, Max, Step float64
	Options        []pickerOption
	// Format is the type of a date or time input, and Parts names its boxes in order.
	Format string
	Parts  []string
}

// pickerTypes are the types of field that may be pickers.
var pickerTypes = []string{"", "color", "range", "date", "time", "datetime-local", "month", "week"}

type pickerOption struct {
	Value, Label string
	Selected     bool
}

func (t *target) picker(ctx context.Context) (p picker, err error) {
	err = t.Frame.Call(ctx, page.Isolated, "pickers.read", &p, t.ID)
	return p, asRefusal(err)
}

// fillPicker fills a field of the given type if it is a picker, and reports whether it was one.
func (b *batch) fillPicker(ctx context.Context, t *target, at page.Point, fieldType, text string) (Step, bool) {
	if !slices.Contains(pickerTypes, fieldType) {
		return Step{}, false
	}
	p, err := t.picker(ctx)
	if err != nil {
		return failed(NotSent, err), true
	}
	switch p.Type {
	case "color":
		return b.fillColor(ctx, t, at, p, strings.TrimSpace(text)), true
	case "range", "slider":
		return b.fillSlider(ctx, t, p, strings.TrimSpace(text)), true
	case "select":
		return b.fillSelect(ctx, t, p, text), true
	case "date":
		return b.fillDate(ctx, t, p, strings.TrimSpace(text)), true
	}
	return Step{}, false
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

// closePopup leaves a popup without choosing. The first Escape may only undo what was entered in it.
func (b *batch) closePopup(ctx context.Context, t *target) {
	ctx, cancel := b.cleanupContext(ctx)
	defer cancel()
	for range 2 {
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

// fillSelect chooses the option with the given value or, failing that, label.
func (b *batch) fillSelect(ctx context.Context, t *target, p picker, text string) Step {
	to := slices.IndexFunc(p.Options, func(o pickerOption) bool { return o.Value == text })
	if to < 0 {
		to = slices.IndexFunc(p.Options, func(o pickerOption) bool { return o.Label == text })
	}
	if to < 0 {
		return failed(NotSent, fmt.Errorf("the list has no option %s that can be chosen", safetext.Quote(text, 100)))
	}
	from := slices.IndexFunc(p.Options, func(o pickerOption) bool { return o.Selected })
	keys := slices.Concat(repeated("ArrowDown", to-from), repeated("ArrowUp", from-to))
	// Arrows on a closed list choose each option on the way. That is quick, and harmless among numbers.
	passed := p.Options[min(from, to)+1 : max(from, to, min(from, to)+1)]
	wordy := slices.ContainsFunc(passed, func(o pickerOption) bool { return strings.IndexFunc(o.Label, unicode.IsDigit) != 0 })
	if p.Listed || (from >= 0 && !wordy) {
		if step := b.pressKeys(ctx, t, keys...); !step.OK() || step.Note != "" {
			return step
		}
		return t.endedWith(ctx, p.Options[to].Value)
	}
	if step := b.pressKeys(ctx, t, "Alt+ArrowDown"); !step.OK() {
		return step
	}
	defer b.closePopup(ctx, t)
	keys = slices.Concat([]string{"Home"}, repeated("ArrowDown", to), []string{"Enter"})
	if err := cmp.Or(t.Frame.NextFrames(ctx, 2), b.toPopup(ctx, chords(keys...))); err != nil {
		return failed(Unknown, asRefusal(err))
	}
	return t.endedWith(ctx, p.Options[to].Value)
}
