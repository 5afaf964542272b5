package toolbox

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/underpaint/underpaint/executor"
)

// maxSteps bounds the presses of one change.
const maxSteps = 64

// findStepper returns a pair of buttons, as in "− 10 +", with evidence that the number between them is the pen's size.
func findStepper(seen []*candidate) (less, more *candidate) {
	is := func(s *candidate, verb lexicon, signs ...string) bool {
		named := s.own().any(verb) && s.name().only(verb, sizeWords, inkWords)
		return s.Kind == "button" && s.Hazard == "" && !s.own().any(dangerWords) && sizeTopic.weigh(s) != against &&
			(named || slices.Contains(signs, s.Name))
	}
	for index, s := range seen[:max(len(seen)-1, 0)] {
		if s.Readout.ID == 0 || !is(s, lessWords, "-", "−", "–") {
			continue
		}
		readout := split(s.Readout.Words)
		said := sizeTopic.weigh(s) > unsaid || readout.any(sizeWords) || slices.Contains(readout, "px")
		for _, next := range seen[index+1 : min(index+3, len(seen))] {
			if said && !sizeTopic.belongsElsewhere(readout, false) && next.Family == s.Family && is(next, moreWords, "+") {
				return s, next
			}
		}
	}
	return nil, nil
}

// tryStepper describes a stepper. Its limits show only by pressing it, so it is run through them and put back.
func (b *Box) tryStepper(ctx context.Context, seen []*candidate) (*Tool, error) {
	less, more := findStepper(seen)
	if less == nil {
		return nil, nil
	}
	if b.lookOnly {
		b.leaveUnopened("the size buttons were not pressed, so their sizes are not listed")
		return nil, nil
	}
	readout, err := b.record(ctx, &candidate{element: less.element.Frame.Element(less.Readout.ID)})
	if err != nil {
		return nil, err
	}
	field := &Field{Control: *readout}
	tool := &Tool{Field: field}
	if field.Less, err = b.record(ctx, less); err != nil {
		return nil, err
	}
	if field.More, err = b.record(ctx, more); err != nil {
		return nil, err
	}
	// After an error the rest is skipped.
	step := func(count float64) (size float64) {
		if err == nil {
			size, err = b.step(ctx, tool, count)
		}
		return size
	}
	start := step(0)
	now := step(1)
	if now == start {
		now = step(-1)
	}
	if field.Step = math.Abs(now - start); err != nil || field.Step == 0 {
		return nil, err
	}
	field.Min = step(1 - math.Ceil(now/field.Step))
	field.Max = step(math.Floor((max(openLimit, start) - field.Min) / field.Step))
	if back := step(math.Round((start - field.Max) / field.Step)); err != nil || back != start || field.Min <= 0 {
		b.Description.Notes = append(b.Description.Notes, "the size buttons do not move in even steps, and are not used")
		return nil, err
	}
	return tool, nil
}

// step presses a stepper's buttons, upwards for a positive count, and returns the size that it then shows.
func (b *Box) step(ctx context.Context, tool *Tool, count float64) (float64, error) {
	button := tool.stepperParts("size")[0]
	if count > 0 {
		button = tool.stepperParts("size")[1]
	}
	if count != 0 {
		s, err := b.ready(ctx, button)
		if err != nil {
			return 0, err
		}
		err = b.run(ctx, button, slices.Repeat([]executor.Action{press(s.element, button.Control)}, int(min(math.Abs(count), maxSteps))))
		// A button is often disabled at its limit.
		if refusal, ok := errors.AsType[*executor.Refusal](err); err != nil && (!ok || refusal.Change != executor.Disabled) {
			return 0, err
		}
	}
	s, err := b.locate(ctx, tool.fieldPart("size"))
	if err != nil {
		return 0, err
	}
	return number(s.Text), nil
}

// stepTo brings a stepper to the size of a change.
func (b *Box) stepTo(ctx context.Context, c change) error {
	want := number(c.value)
	now, err := b.step(ctx, c.tool, 0)
	for tries := 0; err == nil && now != want && tries < 3; tries++ {
		now, err = b.step(ctx, c.tool, math.Round((want-now)/c.tool.Field.Step))
	}
	if err == nil && math.Abs(now-want) > 1e-3 {
		return c.noEffect("shows %g", now)
	}
	return err
}
