package executor

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/underpaint/underpaint/page"
)

// maxTyped is the most characters that one action types.
const maxTyped = 10_000

// typedPieces splits text at the keys that may move the focus or submit a form.
var typedPieces = regexp.MustCompile(`\r\n?|\n|\t|[^\r\n\t]+`)

func validateType(a Action) error {
	isControl := func(r rune) bool { return unicode.IsControl(r) && !strings.ContainsRune("\r\n\t", r) }
	switch {
	case a.Text == nil || *a.Text == "":
		return errors.New(`it needs the "text" to type`)
	case utf8.RuneCountInString(*a.Text) > maxTyped:
		return fmt.Errorf("the text is longer than %d characters; fill takes more", maxTyped)
	case strings.ContainsFunc(*a.Text, isControl):
		return errors.New("the text holds a control character; use press for keys")
	}
	return nil
}

// typeText types key by key, after what a field already holds. Enter and Tab are pressed as
// keys of their own, and typing goes on wherever they leave the focus.
func (b *batch) typeText(ctx context.Context, a Action) Step {
	var step Step
	pieces := typedPieces.FindAllString(*a.Text, -1)
	for i, piece := range pieces {
		switch piece[0] {
		case '\t':
			a.Key = "Tab"
			step = b.press(ctx, a)
		case '\r', '\n':
			a.Key = "Enter"
			step = b.press(ctx, a)
		default:
			step = b.typeRun(ctx, a, piece)
		}
		if step.Err != nil && i > 0 {
			return failed(Sent, fmt.Errorf("%w, after part of the text was typed", step.Err))
		}
		if step.Err != nil {
			return step
		}
		a.Ref, a.Selector = "", ""
	}
	return step
}

func (b *batch) typeRun(ctx context.Context, a Action, text string) Step {
	hadFocus, _ := b.focused(ctx)
	t, n, err := b.keyTarget(ctx, a)
	if err != nil {
		return failed(NotSent, asRefusal(err))
	}
	content, err := t.field(ctx)
	if err != nil {
		return failed(NotSent, asRefusal(err))
	}
	n.Writable, n.Popup = true, true
	return b.sendOne(ctx, keySegment(t, n, func(ctx context.Context, f *segment) bool {
		if content.Value != "" && (hadFocus == nil || hadFocus.Element != t.Element) {
			f.keys(editingKey("End", "moveToEndOfDocument"))
		}
		return f.spell(ctx, text, f.start.InField || f.start.Popup)
	}))
}

// spell presses a key for each character, and reports whether it got to the end.
// A text field takes them as fast as they come. Anything else gets to see each for a frame.
func (f *segment) spell(ctx context.Context, text string, atOnce bool) bool {
	for _, r := range text {
		if f.drain(ctx, minWindow) != nil || f.stopped() || ctx.Err() != nil {
			return false
		}
		if atOnce {
			f.keys(typedRune(r))
		} else {
			atOnce, _ = f.strike(ctx, typedRune(r), 0, untilSeen)
		}
	}
	return true
}

// editingKey returns a key press that carries an editor command, which means the same on every system.
func editingKey(name, command string) []keyEvent {
	events, _ := chord(name)
	events[len(events)/2-1].Commands = []string{command}
	return events
}

// call is Call in the isolated world of the target's document, with the target's id first.
func (t *target) call(ctx context.Context, method string, out any, args ...any) error {
	return asRefusal(t.Frame.Call(ctx, page.Isolated, method, out, append([]any{t.ID}, args...)...))
}
