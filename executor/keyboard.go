package executor

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/page"
)

func validatePress(a Action) error {
	if a.Key == "" {
		return errors.New(`it needs a "key", such as "Enter" or "Control+z"`)
	}
	_, err := chord(a.Key)
	return err
}

func (b *batch) press(ctx context.Context, a Action) Step {
	t, err := b.keyTarget(ctx, a)
	if err == nil {
		err = t.submittable(ctx, a)
	}
	if err != nil {
		return failed(NotSent, asRefusal(err))
	}
	keys, _ := chord(a.Key)
	return b.typing(ctx, t, func(f *flight) bool {
		f.keys(keys)
		return true
	})
}

// typing has the guard expect keys on a watched target that has the focus. The
// function sends them with keys and insert, and reports whether it sent them all.
func (b *batch) typing(ctx context.Context, t *target, send func(*flight) bool) Step {
	f := b.prepare(t, keysRule, nil)
	defer f.stop()
	if err := t.Frame.Call(ctx, page.Isolated, "guard.expect", nil, f.plan); err != nil {
		return failed(NotSent, asRefusal(err))
	}
	return f.conclude(ctx, send(f))
}

// keys sends a whole chord at once, so that no key is ever left down.
func (f *flight) keys(events []keyEvent) {
	for _, key := range events {
		f.unanswered = append(f.unanswered, f.input("Input.dispatchKeyEvent", key))
	}
}

// insert enters text as an input method or a paste would.
func (f *flight) insert(text string) {
	f.unanswered = append(f.unanswered, f.input("Input.insertText", map[string]string{"text": text}))
}

// keyTarget gives the focus to the action's target or, when it names none, finds what has it.
func (b *batch) keyTarget(ctx context.Context, a Action) (*target, error) {
	if !a.namesElement() {
		return b.focused(ctx)
	}
	t, _, err := b.place(ctx, a)
	if err != nil {
		return nil, err
	}
	if took, err := t.focus(ctx); took || err != nil {
		return t, err
	}
	// Keys meant for something that takes no focus, such as a canvas, are heard on what holds it.
	var root int
	if err := t.Frame.Call(ctx, page.Isolated, "fields.blur", &root, t.ID); err != nil {
		return nil, err
	}
	t = &target{Element: t.Frame.Element(root)}
	return t, t.watch(ctx, false)
}

func (t *target) focus(ctx context.Context) (took bool, err error) {
	if err := t.enabled(ctx); err != nil {
		return false, err
	}
	err = t.Frame.Call(ctx, page.Isolated, "fields.focus", &took, t.ID)
	return took, err
}

func (b *batch) focused(ctx context.Context) (*target, error) {
	var t *target
	err := b.page.Broadcast(ctx, "fields.focused", func(frame *page.Frame, result func(any) error) {
		var id int
		if result(&id) == nil && id != 0 {
			t = &target{Element: frame.Element(id)}
		}
	})
	if err != nil {
		return nil, err
	}
	if t == nil {
		return nil, refuse(Unfocused, "nothing in the page has the focus; name a target for the keys")
	}
	return t, t.watch(ctx, false)
}
