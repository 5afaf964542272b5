package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// mostListedOptions is how many options an error names.
const mostListedOptions = 20

type option struct {
	ID               int
	Label, Value     string
	Selected, Usable bool
}

// optionList is a select element.
type optionList struct {
	Options []option
	// Inline means that the options are on show, and do not drop down.
	Multiple, Inline bool
	// Mac means that the list drops down as a menu of the system, which our keys cannot reach.
	Mac bool
}

func (a Action) choices() []string {
	if single := cmp.Or(a.Value, a.Text); single != nil {
		return []string{*single}
	}
	return a.Values
}

func validateSelect(a Action) error {
	if len(a.choices()) == 0 || (a.Value != nil && a.Text != nil) || (a.Values != nil && cmp.Or(a.Value, a.Text) != nil) {
		return errors.New(`it needs one of "value" and "values": the labels or values of the options`)
	}
	return needsElement(a)
}

func (b *batch) choose(ctx context.Context, a Action) Step {
	t, _, err := b.place(ctx, a)
	if err != nil {
		return failed(NotSent, err)
	}
	return b.chooseIn(ctx, t, a.choices(), false)
}

// chooseIn selects options of a select element, and reads the result back. For a fill, values come before labels.
func (b *batch) chooseIn(ctx context.Context, t *target, names []string, fill bool) Step {
	var list *optionList
	err := cmp.Or(t.require(ctx, needs{Enabled: true}), t.call(ctx, "pickers.list", &list))
	if err == nil && list == nil {
		err = errors.New("the target is not a select element: click it, and then click the option")
	}
	var wanted []int
	if err == nil {
		wanted, err = list.find(names, fill)
	}
	var step Step
	switch {
	case err != nil:
		return failed(NotSent, err)
	case slices.Equal(list.selected(), wanted):
		return Step{Dispatch: Sent, Note: "it was selected already"}
	case list.Inline:
		step = b.clickOptions(ctx, t, list, wanted)
	case fill && list.arrowsTo(wanted[0]) != nil:
		step = b.pressKeys(ctx, t, list.arrowsTo(wanted[0])...)
	default:
		step = b.keyOption(ctx, t, list, wanted[0])
	}
	var after *optionList
	if !step.OK() || step.Note != "" || t.call(ctx, "pickers.list", &after) != nil {
		return step
	}
	if got, want := after.labels(after.selected()), list.labels(wanted); got != want {
		return failed(Sent, fmt.Errorf("the list now has %s selected, not %s", cmp.Or(got, "nothing"), want))
	}
	return step
}

// find returns the sorted indices of the options with the given labels or values.
func (l *optionList) find(names []string, valuesFirst bool) ([]int, error) {
	if len(names) > 1 && !l.Multiple {
		return nil, errors.New("the list takes one option only")
	}
	var found []int
	for _, name := range names {
		index := -1
		for _, matches := range []func(option) bool{
			func(o option) bool { return valuesFirst && o.Usable && o.Value == name },
			func(o option) bool { return o.Label == name },
			func(o option) bool { return o.Value == name },
			func(o option) bool { return strings.EqualFold(o.Label, strings.Join(strings.Fields(name), " ")) },
		} {
			if index < 0 {
				index = slices.IndexFunc(l.Options, matches)
			}
		}
		if index < 0 {
			all := l.indices(func(o option) bool { return o.Usable })
			return nil, fmt.Errorf("there is no option %s; there are %s", safetext.Quote(name, 60), cmp.Or(l.labels(all), "none"))
		}
		if !l.Options[index].Usable {
			return nil, refuse(Disabled, "the list has no option %s that can be chosen: it is disabled", safetext.Quote(name, 60))
		}
		found = append(found, index)
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

func (l *optionList) indices(keep func(option) bool) []int {
	var indices []int
	for i, o := range l.Options {
		if keep(o) {
			indices = append(indices, i)
		}
	}
	return indices
}

func (l *optionList) selected() []int { return l.indices(func(o option) bool { return o.Selected }) }

func (l *optionList) labels(indices []int) string {
	var labels []string
	for _, i := range indices[:min(len(indices), mostListedOptions)] {
		labels = append(labels, safetext.Quote(l.Options[i].Label, 40))
	}
	if len(indices) > len(labels) {
		labels = append(labels, fmt.Sprintf("and %d more", len(indices)-len(labels)))
	}
	return strings.Join(labels, " ")
}

// arrowsTo returns the keys that take a closed list to an option, or nil if they would pass one that is no number.
// They choose each option on the way. That is quick, and harmless among numbers.
func (l *optionList) arrowsTo(index int) []string {
	usable := l.indices(func(o option) bool { return o.Usable })
	from, to := slices.IndexFunc(usable, func(i int) bool { return l.Options[i].Selected }), slices.Index(usable, index)
	wordy := func(i int) bool { return strings.IndexFunc(l.Options[i].Label, unicode.IsDigit) != 0 }
	if from < 0 || slices.ContainsFunc(usable[min(from, to)+1:max(from, to)], wordy) {
		return nil
	}
	return slices.Concat(repeated("ArrowDown", to-from), repeated("ArrowUp", from-to))
}

// clickOptions clicks the first option, and the others with the key that adds to a selection.
func (b *batch) clickOptions(ctx context.Context, t *target, list *optionList, wanted []int) (step Step) {
	for i, index := range wanted {
		click := Action{Act: "click", Ref: t.Frame.Element(list.Options[index].ID).Ref}
		if i > 0 && list.Mac {
			click.Modifiers = []string{"Meta"}
		} else if i > 0 {
			click.Modifiers = []string{"Control"}
		}
		if step = b.click(ctx, click); step.Err != nil && i > 0 {
			return failed(Sent, step.Err)
		} else if step.Err != nil {
			break
		}
		// The list scrolls to a chosen option in a task of its own.
		_ = t.call(ctx, "aim.rest", nil)
	}
	return step
}

// keyOption drops the list down and walks to the option there, so that the page sees one change and none on the way.
func (b *batch) keyOption(ctx context.Context, t *target, list *optionList, index int) Step {
	defer b.closePopup(ctx, t)
	return b.sendOne(ctx, keySegment(t, fieldNeeds, func(ctx context.Context, f *segment) bool {
		if list.Mac {
			return f.spell(ctx, list.Options[index].Label, true)
		}
		press := func(name string) bool {
			f.keys(chords(name))
			return f.drain(ctx, minWindow) == nil && !f.stopped()
		}
		if !press("Space") || f.drain(ctx, 0) != nil || t.Frame.NextFrames(ctx, 2) != nil || !press("Home") {
			return false
		}
		for _, o := range list.Options[:index] {
			if o.Usable && !press("ArrowDown") {
				return false
			}
		}
		press("Enter")
		return true
	}))
}
