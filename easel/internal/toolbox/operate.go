package toolbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// A change is the use of one control to give a tool a value.
type change struct {
	part
	tool  *Tool
	state *setting
	// value is what is remembered, and text what is typed if the control is a field.
	value, text string
	// hue, if it has a control, is pressed first.
	hue part
}

func (b *Box) colorChange(color string) (change, error) {
	tool, value := b.Description.Color, normalColor(color)
	c := change{tool: tool, state: &b.color, value: value, text: value}
	index := slices.IndexFunc(tool.choices(), func(choice Choice) bool { return normalColor(choice.Color) == value })
	switch {
	case value == "":
		return c, fault.Input("%s is not a colour like #1a2b3c", safetext.Quote(color, 40))
	case index >= 0:
		c.part, c.hue = tool.choicePart("color", index), tool.huePart("color", index)
	case b.AnyColor():
		c.part = tool.fieldPart("color")
		if tool.Field.Bare {
			c.text = strings.TrimPrefix(value, "#")
		}
	default:
		return c, fmt.Errorf("%w for the colour %s", ErrNoControl, value)
	}
	return c, nil
}

func (b *Box) sizeChange(size float64) (change, error) {
	tool := b.Description.Size
	c := change{tool: tool, state: &b.size}
	index := slices.IndexFunc(tool.choices(), func(choice Choice) bool { return choice.Size == size })
	low, high, step, ranged := b.SizeRange()
	switch {
	case index >= 0:
		c.part = tool.choicePart("size", index)
	case ranged && size > 0:
		c.part = tool.fieldPart("size")
		if size = min(max(size, low), high); step > 0 {
			size = low + step*min(math.Round((size-low)/step), math.Floor((high-low)/step+1e-9))
		}
	default:
		return c, fmt.Errorf("%w for the size %g", ErrNoControl, size)
	}
	c.value = strconv.FormatFloat(math.Round(size*1e4)/1e4, 'f', -1, 64)
	c.text = c.value
	return c, nil
}

func (c change) actions(element *page.Element) []executor.Action {
	if c.role == roleChoice {
		return []executor.Action{press(element, c.Control)}
	}
	if c.role == roleTrack {
		return []executor.Action{c.tool.Field.slide(element, number(c.value))}
	}
	actions := []executor.Action{{Act: "fill", Ref: element.Ref, Text: &c.text}}
	for _, key := range c.tool.Field.Then {
		actions = append(actions, executor.Action{Act: "press", Ref: element.Ref, Key: key})
	}
	return actions
}

// proven points to the record of whether this way of setting the tool has been seen to work.
func (c change) proven() *bool {
	if c.role == roleField {
		return &c.state.provenField
	}
	return &c.state.provenChoice
}

// SetColor sets the pen's colour, given as #rrggbb, and confirms it where the control shows its state.
func (b *Box) SetColor(ctx context.Context, color string) error {
	c, err := b.colorChange(color)
	if err != nil {
		return err
	}
	return b.apply(ctx, c)
}

// SetSize sets the pen's size to one of Sizes, or to the nearest value in SizeRange, and confirms it likewise.
func (b *Box) SetSize(ctx context.Context, size float64) error {
	c, err := b.sizeChange(size)
	if err != nil {
		return err
	}
	return b.apply(ctx, c)
}

// Actions returns the actions that set a colour and a size, to go in a run of strokes. An empty colour
// or a size of 0 is left as it is. It reports false when the change needs SetColor and SetSize: it involves
// a pop-over, or the control has not yet been seen to work. Call Forget if the actions are not all carried out.
func (b *Box) Actions(color string, size float64) ([]executor.Action, bool) {
	var changes []change
	if color != "" {
		c, err := b.colorChange(color)
		if err != nil {
			return nil, false
		}
		changes = append(changes, c)
	}
	if size != 0 {
		c, err := b.sizeChange(size)
		if err != nil {
			return nil, false
		}
		changes = append(changes, c)
	}
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.state.value == c.value })
	if slices.ContainsFunc(changes, func(c change) bool {
		return c.Hidden || c.hue.Control != nil || c.role == roleReadout || b.untilSeparate(c) > 0 || b.rebuilds || !*c.proven() || b.bound[c.Selector] == nil || (c.role == roleField && c.state.fieldValue == c.value)
	}) {
		return nil, false
	}
	var actions []executor.Action
	for _, c := range changes {
		actions = append(actions, c.actions(b.bound[c.Selector])...)
		c.remember()
		b.notePress(c, time.Time{})
	}
	return actions, true
}

func (b *Box) apply(ctx context.Context, c change) error {
	if c.state.value == c.value {
		return nil
	}
	c.state.value = ""
	if c.role == roleReadout {
		err := b.stepTo(ctx, c)
		if err == nil {
			c.remember()
		}
		return err
	}
	s, err := b.ready(ctx, c.part)
	if err == nil && s.InForm && c.role == roleField && slices.Contains(c.tool.Field.Then, "Enter") {
		err = c.misfit("is in a form, which Enter would submit")
	}
	if err == nil && c.hue.Control != nil {
		err = b.pressPart(ctx, c.hue)
	}
	if err == nil {
		err = b.keepApart(ctx, c, s)
	}
	if err == nil {
		err = b.run(ctx, c.part, append(b.detour(c, s), c.actions(s.element)...))
		b.notePress(c, time.Now())
	}
	if err == nil {
		err = b.confirm(ctx, c, s)
	}
	if err = cmp.Or(err, b.closePopover(ctx, c.part)); err != nil {
		return err
	}
	c.remember()
	*c.proven() = true
	return nil
}

func (c change) remember() {
	if c.state.value = c.value; c.role == roleField {
		c.state.fieldValue = c.value
	}
}

// detour returns an action that moves a picker off the wanted value, if it shows that already. The app
// hears nothing of a value that does not change, and may have another: a swatch's, or its own default.
func (b *Box) detour(c change, s *candidate) []executor.Action {
	var other string
	switch low, high, step, _ := b.SizeRange(); {
	case c.role != roleField, s.Kind == "text" && (c.Hidden || len(c.tool.Field.Then) == 0):
		return nil
	case c.state == &b.color && s.heldColor() == c.value:
		other = c.text[:len(c.text)-1] + "0"
		if other == c.text {
			other = c.text[:len(c.text)-1] + "1"
		}
	case s.Kind == "range" && number(s.Value) == number(c.value) && low < high:
		size := number(c.value) + step
		if step == 0 || size > high {
			size = low
		}
		other = strconv.FormatFloat(size, 'f', 4, 64)
	default:
		return nil
	}
	c.text = other
	return c.actions(s.element)
}

// confirm checks a change against the control's own state.
func (b *Box) confirm(ctx context.Context, c change, s *candidate) error {
	if c.At != nil || c.role == roleTrack {
		return nil // only the next stroke can tell
	}
	if s.Kind != "button" {
		return b.confirmValue(ctx, c, s)
	}
	var others []int
	for _, choice := range c.tool.Choices {
		if other := b.bound[choice.Selector]; other != nil && other != s.element && other.Frame == s.element.Frame {
			others = append(others, other.ID)
		}
	}
	var outcome struct{ Refused, Replaced bool }
	if err := s.element.Frame.Call(ctx, page.Isolated, "watch.chosen", &outcome, s.ID, c.Selector, append(others, 0), patience); err != nil {
		return err
	}
	b.rebuilds = b.rebuilds || (outcome.Replaced && !c.Hidden)
	if outcome.Refused {
		return c.noEffect("was pressed, and is not marked as chosen")
	}
	return nil
}

func (b *Box) confirmValue(ctx context.Context, c change, before *candidate) error {
	s, err := b.locate(ctx, c.part)
	if c.Hidden && isMisfit(err) {
		return nil // The pop-over closed on taking the value.
	}
	if err != nil {
		return err
	}
	b.rebuilds = b.rebuilds || (s.element != before.element && !c.Hidden)
	switch {
	case s.Kind == "select" && s.Value == c.Option:
	case s.Kind != "select" && c.state == &b.color && s.heldColor() == c.value:
	case s.Kind != "select" && c.state == &b.size && math.Abs(number(s.Value)-number(c.value)) < 1e-3:
	default:
		return c.noEffect("holds %s", safetext.Quote(s.Value, 40))
	}
	return nil
}

func (c change) noEffect(format string, args ...any) error {
	return fmt.Errorf("%s did not take effect: %s %s", c.value, c.describe(""), fmt.Sprintf(format, args...))
}

// press returns the action that presses a control, or chooses its option.
func press(element *page.Element, control *Control) executor.Action {
	if control.Option != "" {
		return executor.Action{Act: "fill", Ref: element.Ref, Text: &control.Option}
	}
	if control.At != nil {
		return executor.Action{Act: "click", Selector: lastStep(control.Selector), At: control.At} // a point goes with no ref
	}
	return executor.Action{Act: "click", Ref: element.Ref}
}

// lastStep returns a selector for the executor, which finds its way into shadow roots by itself.
func lastStep(selector string) string {
	steps := strings.Split(selector, " >>> ")
	return steps[len(steps)-1]
}

func (b *Box) pressPart(ctx context.Context, p part) error {
	s, err := b.ready(ctx, p)
	if err != nil {
		return err
	}
	return b.run(ctx, p, []executor.Action{press(s.element, p.Control)})
}

// run is the one place from which this package sends input.
func (b *Box) run(ctx context.Context, p part, actions []executor.Action) error {
	if b.lookOnly {
		return errors.New("no input may be sent while only looking")
	}
	report, err := b.executor.Run(ctx, actions, executor.Options{Pace: &executor.Pace{}})
	for _, step := range report.Steps {
		if step.Err != nil {
			err = step.Err
			break
		}
	}
	if err != nil {
		return fmt.Errorf("%s (%s): %w", p.path, p.describe(""), err)
	}
	return nil
}
