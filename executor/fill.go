package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// maxText is the most bytes that one action enters.
const maxText = 1 << 20

// field is what an input holds. Type is an input's type, "textarea", "editable", or "" for no field.
type field struct {
	Type   string `json:"type"`
	Value  string `json:"value"`
	Locked bool   `json:"locked"`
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
	if err == nil && !before.Locked {
		if step, picker := b.fillPicker(ctx, t, at, before.Type, text); picker {
			return step
		}
	}
	switch {
	case err != nil:
		return failed(NotSent, asRefusal(err))
	case before.Type == "":
		name, _ := t.Describe(ctx)
		return failed(NotSent, fmt.Errorf("%s is not a field that takes text", name))
	case before.Locked:
		return failed(NotSent, refuse(Disabled, "the field is read-only"))
	}
	step := b.replaceText(ctx, t, text)
	if !step.OK() || step.Note != "" {
		return step
	}
	return t.readBack(ctx, text)
}

func (t *target) field(ctx context.Context) (f field, err error) {
	err = t.Frame.Call(ctx, page.Isolated, "fields.read", &f, t.ID)
	return f, err
}

// replaceText selects all that a field holds and enters text over it.
func (b *batch) replaceText(ctx context.Context, t *target, text string) Step {
	if took, err := t.focus(ctx); err != nil || !took {
		return failed(NotSent, cmp.Or(asRefusal(err), error(refuse(Unfocused, "the field does not take the focus"))))
	}
	return b.typing(ctx, t, func(f *flight) bool {
		f.overwrite(text)
		return true
	})
}

func (f *flight) overwrite(text string) {
	f.keys(chords("Control+a"))
	if text == "" {
		f.keys(chords("Delete"))
	} else {
		f.insert(text)
	}
}

// readBack holds a filled field to its text. A field that the page has taken away since passes.
func (t *target) readBack(ctx context.Context, text string) Step {
	after, err := t.field(ctx)
	if err != nil {
		return Step{Dispatch: Sent, Note: "the field could not be read back: " + err.Error()}
	}
	spaced := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	switch {
	case after.Value == text || (after.Type != "password" && spaced(after.Value) == spaced(text)):
		return Step{Dispatch: Sent}
	case after.Type == "password":
		return failed(Sent, errors.New("the field does not hold the text that was entered"))
	case bare(after.Value) == bare(text) && bare(text) != "":
		return Step{Dispatch: Sent, Note: "the field reformatted it as " + safetext.Quote(after.Value, 200)}
	}
	return failed(Sent, fmt.Errorf("the field holds %s, not %s", safetext.Quote(after.Value, 200), safetext.Quote(text, 200)))
}

var maskCharacters = strings.NewReplacer(" ", "", "(", "", ")", "", "/", "", "#", "", "-", "")

// bare drops the case and the separators that an input mask adds, but not a minus sign.
func bare(text string) string {
	letters := strings.ToLower(maskCharacters.Replace(text))
	if strings.HasPrefix(text, "-") {
		return "-" + letters
	}
	return letters
}
