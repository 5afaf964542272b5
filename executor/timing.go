package executor

import (
	"context"
	"math"
	"time"

	"github.com/underpaint/underpaint/page"
)

// A rest is how long an event is left with the app before the next; see js/timing.js.
type rest string

const (
	// untilSeen lasts for a frame of the browser, and for one of the app if it draws fewer.
	untilSeen rest = "seen"
	// beforePress and whileHeld last at least as long as a person takes, on a canvas.
	beforePress rest = "lead"
	whileHeld   rest = "held"
)

const (
	// dragRest lets a map or a carousel forget the speed of a drag before its release.
	dragRest = 200 * time.Millisecond
	// Apps time double clicks themselves. Most want both within doubleClickSlop pixels, and some only on one canvas.
	doubleClickTime, doubleClickTimeAnywhere = 510 * time.Millisecond, 310 * time.Millisecond
	doubleClickSlop                          = 40
	// keyGap is the least time for which a key is up between two presses.
	keyGap = 125 * time.Millisecond
	// A key that is held repeats after repeatDelay, every repeatPeriod.
	repeatDelay, repeatPeriod = 500 * time.Millisecond, 33 * time.Millisecond
)

// recent is the last click and the last key, from which the next are kept apart.
type recent struct {
	element *page.Element
	at      page.Point
	clicked time.Time
	key     string
	keyUp   time.Time
}

// untilSeparate returns how long a press has to wait so as not to make a double click with the last click.
func (r *recent) untilSeparate(t *target, at page.Point) time.Duration {
	switch {
	case r.element == nil || (&target{Element: r.element}).left():
	case math.Hypot(at.X-r.at.X, at.Y-r.at.Y) <= doubleClickSlop:
		return doubleClickTime - time.Since(r.clicked)
	case r.element == t.Element:
		return doubleClickTimeAnywhere - time.Since(r.clicked)
	}
	return 0
}

// timed gives the events of a gesture a person's timing.
func timed(events []event) []event {
	for i, e := range events {
		events[i].rest = map[phase]rest{hovering: beforePress, pressing: whileHeld, lifting: untilSeen}[e.phase]
	}
	return events
}

// wait lets the input so far arrive and be seen, and reports whether the focus is then in a text field.
func (f *segment) wait(ctx context.Context, r rest) (inField bool, err error) {
	if err := f.drain(ctx, 0); err != nil {
		return false, err
	}
	err = f.target.Frame.Call(ctx, page.Isolated, "timing.rest", &inField, r)
	return inField, err
}

// isToolChange reports whether an action goes at once, as between strokes: the caller has set the pace,
// and it is a plain use of a control.
func (b *batch) isToolChange(a Action, t *target) bool {
	return b.options.Pace != nil && a.isPlain() && b.surfaces[t.Element] == nil
}

// isPlain reports whether an action neither names a place within its target nor asks for a time or a device.
func (a Action) isPlain() bool {
	return a.At == nil && !a.namesByLook() && a.Seconds == 0 && a.Pointer == "" && a.Pressure == nil
}

func (a Action) duration() time.Duration { return time.Duration(a.Seconds * float64(time.Second)) }

// stay pauses with the input as it is. It ends early once the guard has halted.
func (f *segment) stay(ctx context.Context, length time.Duration) error {
	for end := time.Now().Add(length); time.Now().Before(end) && !f.stopped(); {
		if err := pause(ctx, min(time.Until(end), 100*time.Millisecond)); err != nil {
			return err
		}
	}
	return nil
}
