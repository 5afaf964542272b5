package executor

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

var colorCode = regexp.MustCompile(`^#?([0-9a-f]{3}){1,2}$`)

// fillColor sets a colour input through the browser's own picker, to which the page's keys go while it is open.
func (b *batch) fillColor(ctx context.Context, t *target, at page.Point, p picker, text string) Step {
	digits := strings.ToLower(text)
	if !colorCode.MatchString(digits) {
		return failed(NotSent, fmt.Errorf("a colour input takes a colour like #1a2b3c, not %s", safetext.Quote(text, 40)))
	}
	if digits = strings.TrimPrefix(digits, "#"); len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if p.Listed {
		return failed(NotSent, errors.New("a colour input with a list of suggestions cannot be filled"))
	}
	// The picker ignores keys until it has been laid out, and gives no sign of that. So each try waits longer.
	for _, frames := range []int{2, 4, 12, 40} {
		if step := b.openPicker(ctx, t, at, p); !step.OK() {
			return step
		}
		entered, err := b.enterColor(ctx, t, p.Value, digits, frames)
		if entered {
			break
		}
		b.closePopup(ctx, t)
		if err != nil {
			return failed(Unknown, asRefusal(err))
		}
	}
	return t.endedWith(ctx, "#"+digits)
}

func (b *batch) openPicker(ctx context.Context, t *target, at page.Point, p picker) Step {
	if !p.Labelled {
		return b.pressKeys(ctx, t, "Space")
	}
	m, _ := Action{}.pointer()
	return b.gesture(ctx, t, m.trace([]page.Point{at})...)
}

// enterColor types six digits into the open picker of an input that held was, and confirms them if it has taken them.
func (b *batch) enterColor(ctx context.Context, t *target, was, digits string, frames int) (entered bool, err error) {
	if err := t.Frame.NextFrames(ctx, frames); err != nil {
		return false, err
	}
	back := []keyEvent{{Type: "rawKeyDown", Key: "Tab", KeyCode: keyCodes["Tab"], Modifiers: shiftBit}, {Type: "keyUp", Key: "Tab", KeyCode: keyCodes["Tab"]}}
	// The last control switches from RGB to hex, and the one before it is then the hex field. The
	// picker redraws itself after each event, so the digits go three at a time, the most that one carries.
	typed := []keyEvent{{Type: "char", Text: digits[:3]}, {Type: "char", Text: digits[3:]}}
	if err := b.toPopup(ctx, slices.Concat(back, chords("ArrowUp"), back, typed)); err != nil {
		return false, err
	}
	if now, err := t.picker(ctx); err != nil || now.Value != "#"+digits {
		return false, err
	}
	// The change event follows the Enter in a task of its own, which timers and input can overtake.
	if was != "#"+digits {
		if err := t.Frame.Call(ctx, page.Isolated, "pickers.expectChange", nil, t.ID); err != nil {
			return false, err
		}
	}
	if err := b.toPopup(ctx, chords("Enter")); err != nil {
		return false, err
	}
	return true, t.Frame.Call(ctx, page.Isolated, "pickers.changed", nil)
}
