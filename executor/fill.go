package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/page"
)

// maxText is the most bytes that one action enters.
const maxText = 1 << 20

// field is what an input holds. Type is an input's type, "textarea", "editable", or "" for no field.
type field struct {
	Type  string `json:"type"`
	Value string `json:"value"`
}

func validateFill(a Action) error {
	switch {
	case (a.Text == nil) == (a.Value == nil):
		return errors.New(`it needs "text": what to put in the field, or "" to empty it`)
	case len(*cmp.Or(a.Text, a.Value)) > maxText:
		return fmt.Errorf("the text is longer than %d bytes", maxText)
	}
	return needsElement(a)
}

func (b *batch) fill(ctx context.Context, a Action) Step {
	text := *cmp.Or(a.Text, a.Value)
	t, at, err := b.place(ctx, a)
	if err != nil {
		return failed(NotSent, err)
	}
	before, err := t.field(ctx)
	if err != nil {
		return failed(NotSent, asRefusal(err))
	}
	if slices.Contains(pickerTypes, before.Type) {
		return b.fillPicker(ctx, t, at, text)
	}
	return b.sendOne(ctx, fillSegment(t, text))
}

func fillAhead(a Action, t *target, c *control) *segment {
	switch text := *cmp.Or(a.Text, a.Value); {
	case c.Picker != nil:
		return slideAhead(t, c.Picker, text)
	case slices.Contains(pickerTypes, c.Field):
		return nil
	default:
		return fillSegment(t, text)
	}
}

func (t *target) field(ctx context.Context) (f field, err error) {
	err = t.Frame.Call(ctx, page.Isolated, "fields.read", &f, t.ID)
	return f, err
}

// fillSegment selects all that a field holds, enters text over it as a paste would, and has the field read back.
func fillSegment(t *target, text string) *segment {
	f := keySegment(t, fieldNeeds, func(_ context.Context, f *segment) bool {
		f.keys(typed("ControlOrMeta+a", f.start.Mac))
		if text == "" {
			f.keys(chords("Delete"))
		} else {
			f.unanswered = append(f.unanswered, f.dispatch("Input.insertText", map[string]string{"text": text}))
		}
		return true
	})
	f.plan.Text = &text
	return f
}
