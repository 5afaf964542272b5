package executor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

func validateSelectText(a Action) error {
	if !a.namesElement() && strings.TrimSpace(textOf(a)) == "" {
		return errors.New(`it needs the "text" to select, or a target to select all of`)
	}
	return nil
}

func textOf(a Action) string {
	if a.Text == nil {
		return ""
	}
	return *a.Text
}

// selectText selects the first occurrence of a text: with the keys in a field, and with the mouse elsewhere.
func (b *batch) selectText(ctx context.Context, a Action) Step {
	t, err := b.scope(ctx, a)
	if err != nil {
		return failed(NotSent, err)
	}
	content, err := t.field(ctx)
	switch {
	case err != nil:
		return failed(NotSent, asRefusal(err))
	case content.Type == "" || content.Type == "editable":
		return b.selectByMouse(ctx, t, textOf(a))
	case content.Type == "password" && a.Text != nil:
		return failed(NotSent, errors.New("only the whole of a password can be selected"))
	}
	return b.selectByKeys(ctx, a)
}

// scope returns the action's target, watched, or the top document's root when it names none.
func (b *batch) scope(ctx context.Context, a Action) (*target, error) {
	if a.namesElement() {
		t, err := b.resolve(ctx, a.Ref, a.Selector)
		if err != nil {
			return nil, err
		}
		return t, t.watch(ctx, false)
	}
	top, err := b.page.Top(ctx)
	if err != nil {
		return nil, err
	}
	var root int
	if err := top.Call(ctx, page.Isolated, "named.root", &root); err != nil {
		return nil, asRefusal(err)
	}
	t := &target{Element: top.Element(root)}
	return t, t.watch(ctx, false)
}

func (b *batch) selectByMouse(ctx context.Context, scope *target, text string) Step {
	var found *struct {
		ID       int
		From, To page.Point
		Text     string
	}
	if err := scope.call(ctx, "selection.inText", &found, text); err != nil {
		return failed(NotSent, err)
	}
	if found == nil {
		return failed(NotSent, fmt.Errorf("%w the text %s", page.ErrNoMatch, safetext.Quote(text, 100)))
	}
	t := &target{Element: scope.Frame.Element(found.ID)}
	if err := errors.Join(t.Frame.NextFrames(ctx, 2), t.watch(ctx, false)); err != nil {
		return failed(NotSent, asRefusal(err))
	}
	m, _ := Action{}.pointer()
	step := b.dragAlong(ctx, t, nil, m, straight(rounded(t.frame.Apply(found.From)), rounded(t.frame.Apply(found.To))), false)
	return t.checkSelection(ctx, step, found.Text)
}

func (b *batch) selectByKeys(ctx context.Context, a Action) Step {
	t, n, err := b.keyTarget(ctx, a)
	if err != nil {
		return failed(NotSent, asRefusal(err))
	}
	var found *struct{ Before, Length int }
	switch err := t.call(ctx, "selection.inField", &found, textOf(a)); {
	case err != nil:
		return failed(NotSent, err)
	case found == nil:
		return failed(NotSent, fmt.Errorf("%w the text %s", page.ErrNoMatch, safetext.Quote(textOf(a), 100)))
	case found.Length == 0:
		a.Key = "ControlOrMeta+a"
		return b.press(ctx, a)
	case found.Before+found.Length > maxTyped:
		return failed(NotSent, fmt.Errorf("the text ends more than %d characters into the field", maxTyped))
	}
	step := b.sendOne(ctx, keySegment(t, n, func(ctx context.Context, f *segment) bool {
		f.keys(editingKey("Home", "moveToBeginningOfDocument"))
		for i := range found.Before + found.Length {
			if i < found.Before {
				f.keys(editingKey("ArrowRight", "moveForward"))
			} else {
				f.keys(editingKey("Shift+ArrowRight", "moveForwardAndModifySelection"))
			}
			if f.drain(ctx, minWindow) != nil || f.stopped() {
				return false
			}
		}
		return true
	}))
	return t.checkSelection(ctx, step, textOf(a))
}

// checkSelection holds a step that was sent to the text that it should have selected.
func (t *target) checkSelection(ctx context.Context, step Step, want string) Step {
	var got string
	if !step.OK() || step.Note != "" || t.Frame.Call(ctx, page.Isolated, "selection.current", &got) != nil {
		return step
	}
	packed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	if !strings.EqualFold(packed(got), packed(want)) {
		return failed(Sent, fmt.Errorf("the selection is %s, not %s", safetext.Quote(got, 100), safetext.Quote(want, 100)))
	}
	return Step{Dispatch: Sent, Note: "selected " + safetext.Quote(got, 60)}
}
