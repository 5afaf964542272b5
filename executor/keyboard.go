package executor

import (
	"context"
	"errors"
	"strings"
	"time"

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
	atOnce := b.options.Pace != nil && a.Seconds == 0
	if !atOnce && a.Key == b.recent.key {
		if err := pause(ctx, keyGap-time.Since(b.recent.keyUp)); err != nil {
			return failed(NotSent, err)
		}
	}
	f := pressSegment(a, t, n, atOnce)
	step := b.sendOne(ctx, f)
	if b.recent.key = ""; !f.start.InField {
		b.recent.key, b.recent.keyUp = a.Key, time.Now()
	}
	// Escape ends a pointer lock in the browser's own window, which the keys that we send do not pass.
	if step.OK() && f.start.Locked && chords(a.Key)[0].Key == "Escape" {
		_ = t.Frame.Call(ctx, page.Isolated, "aim.unlock", nil)
	}
	return step
}

func pressAhead(a Action, t *target, c *control) *segment {
	if !a.isPlain() || c.Surface {
		return nil
	}
	return pressSegment(a, t, keyNeeds, true)
}

func pressSegment(a Action, t *target, n needs, atOnce bool) *segment {
	if n.Popup = true; !a.Force && chords(a.Key)[0].Key == "Enter" {
		n.Submit = "enter"
	}
	f := keySegment(t, n, func(ctx context.Context, f *segment) bool {
		keys := typed(a.Key, f.start.Mac)
		if atOnce || f.start.Popup {
			f.keys(keys)
			return true
		}
		_, whole := f.strike(ctx, keys, a.duration(), whileHeld)
		return whole
	})
	f.plan.Repeats = a.Seconds > 0
	return f
}

// strike presses a chord, holds it for a length of time and until the app has seen it, and lets it go whatever happens.
// It reports whether the focus is then in a text field, and whether the time ran out.
func (f *segment) strike(ctx context.Context, keys []keyEvent, length time.Duration, held rest) (inField, whole bool) {
	longer, cancel := withGrace(ctx)
	defer cancel()
	downs, ups := keys[:len(keys)/2], keys[len(keys)/2:]
	f.keys(downs)
	repeat := downs[len(downs)-1]
	repeat.Repeat = true
	err := f.drain(longer, 0)
	for end, delay := time.Now().Add(length), repeatDelay; err == nil && time.Now().Before(end) && !f.stopped(); delay = repeatPeriod {
		if err = f.stay(ctx, min(time.Until(end), delay)); err == nil && time.Now().Before(end) && modifierBits[strings.ToLower(repeat.Key)] == 0 {
			f.keys([]keyEvent{repeat})
			err = f.drain(longer, 0)
		}
	}
	_, _ = f.wait(longer, held) // finish reports a page that is lost
	f.keys(ups)
	inField, _ = f.wait(longer, untilSeen)
	return inField, err == nil || ctx.Err() == nil
}

// pressAll returns the input that sends keys at once.
func pressAll(keys []keyEvent) func(context.Context, *segment) bool {
	return func(_ context.Context, f *segment) bool {
		f.keys(keys)
		return true
	}
}

func (s *stream) keys(events []keyEvent) {
	for _, key := range events {
		key.Modifiers |= s.heldModifiers()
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
	t, err := b.elementFrom(ctx, "fields.focused")
	if t == nil && err == nil {
		err = refuse(Unfocused, "nothing in the page has the focus; name a target for the keys")
	}
	return t, err
}

// elementFrom asks every document a method that answers with an id or 0, and returns that element, watched, or nil.
func (b *batch) elementFrom(ctx context.Context, method string) (*target, error) {
	var t *target
	err := b.page.Broadcast(ctx, method, func(frame *page.Frame, result func(any) error) {
		var id int
		if result(&id) == nil && id != 0 {
			t = &target{Element: frame.Element(id)}
		}
	})
	if t == nil || err != nil {
		return nil, err
	}
	return t, t.watch(ctx, false)
}

// heldModifiers returns those of a drag that is being held.
func (e *Executor) heldModifiers() int {
	if e.hold == nil {
		return 0
	}
	return e.modifiers
}
