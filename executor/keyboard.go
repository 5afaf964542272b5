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
	t, n, err := b.keyTarget(ctx, a)
	if err != nil {
		return failed(NotSent, err)
	}
	return b.sendOne(ctx, pressSegment(a, t, n))
}

func pressAhead(a Action, t *target, _ *control) *segment { return pressSegment(a, t, keyNeeds) }

func pressSegment(a Action, t *target, n needs) *segment {
	keys := chords(a.Key)
	if !a.Force && keys[0].Key == "Enter" {
		n.Submit = "enter"
	}
	return keySegment(t, n, pressAll(keys))
}

// pressAll returns the input that sends keys at once.
func pressAll(keys []keyEvent) func(context.Context, *segment) bool {
	return func(_ context.Context, f *segment) bool {
		f.keys(keys)
		return true
	}
}

// keys sends a whole chord at once, so that no key is ever left down.
func (s *stream) keys(events []keyEvent) {
	for _, key := range events {
		s.unanswered = append(s.unanswered, s.dispatch("Input.dispatchKeyEvent", key))
	}
}

// keyTarget finds the action's target or, when it names none, what has the focus, and says what keys need of it.
func (b *batch) keyTarget(ctx context.Context, a Action) (*target, needs, error) {
	if !a.namesElement() {
		t, err := b.focused(ctx)
		return t, needs{}, asRefusal(err)
	}
	t, _, err := b.place(ctx, a)
	return t, keyNeeds, err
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
