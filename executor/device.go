package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// A device turns the events of a gesture into the browser's input commands.
type device interface {
	command(e event) (method string, params any)
	// hovers reports whether it has a position while it is not pressed.
	hovers() bool
}

var devices = map[string]device{"mouse": mouse{}, "pen": pen{}, "touch": finger{}}

// phase is an event's part in a gesture. The values are those of Expected in js/executor.d.ts.
type phase string

const (
	hovering phase = "hover"
	pressing phase = "down"
	moving   phase = "move"
	probing  phase = "probe"
	lifting  phase = "up"
	wheeling phase = "wheel"
)

// pointer is the device, the button and the keys that a gesture uses.
type pointer struct {
	device
	button    string
	modifiers int
	pressure  float64
}

// event is one pointer event, at a position of the tab's viewport.
type event struct {
	pointer
	phase  phase
	at     page.Point
	second *page.Point // the other finger of a pinch
	count  int         // which click of a double or triple click
	delta  page.Point  // of the wheel
	// down says that the button is down, and marked that the move must not merge with an unmarked one.
	down, marked bool

	// After it the pointer stays for the length of stay, and then until the app has seen it as rest says.
	stay time.Duration
	rest rest
}

// defaultPressure is what a mouse reports while a button is down.
const defaultPressure = 0.5

func (a Action) pointer() (pointer, error) {
	name := strings.ToLower(a.Pointer)
	m := pointer{button: cmp.Or(strings.ToLower(a.Button), "left"), pressure: defaultPressure}
	if a.Pressure != nil {
		name, m.pressure = cmp.Or(name, "pen"), *a.Pressure
	}
	switch m.device = devices[cmp.Or(name, "mouse")]; {
	case m.device == nil:
		return m, fmt.Errorf("unknown pointer %s; the pointers are mouse, pen and touch", safetext.Quote(a.Pointer, 40))
	case !(m.pressure > 0 && m.pressure <= 1):
		return m, errors.New(`"pressure" is above 0 and at most 1`)
	case name == "mouse" && a.Pressure != nil:
		return m, errors.New(`a mouse has no "pressure"; it goes with a pen or touch`)
	case buttonBits[m.button] == 0:
		return m, fmt.Errorf("unknown button %s; the buttons are left, middle and right", safetext.Quote(a.Button, 40))
	case !m.hovers() && m.button != "left":
		return m, errors.New(`a finger has no "button"; for a long press give "seconds"`)
	}
	for _, name := range a.Modifiers {
		bit := modifierBits[strings.ToLower(name)]
		if bit == 0 {
			return m, fmt.Errorf("unknown modifier %s; the modifiers are Alt, Control, Meta and Shift", safetext.Quote(name, 40))
		}
		m.modifiers |= bit
	}
	return m, nil
}

func (m pointer) event(p phase, at page.Point) event {
	return event{pointer: m, phase: p, at: at, count: 1}
}

// approach returns the move to where a gesture starts, for a device that makes one.
func (m pointer) approach(at page.Point) []event {
	if !m.hovers() {
		return nil
	}
	return []event{m.event(hovering, at)}
}

// trace returns the events of a path: the pointer arrives, presses, follows the path and lifts.
func (m pointer) trace(path []page.Point) []event {
	events := append(append(make([]event, 0, len(path)+2), m.approach(path[0])...), m.event(pressing, path[0]))
	for _, at := range path[1:] {
		events = append(events, m.event(moving, at))
	}
	return append(events, m.event(lifting, path[len(path)-1]))
}

// emit sends an event. With apart, a move is kept from merging with the one before it.
func (b *batch) emit(e event, apart bool) *browser.Reply {
	last := b.last
	e.down = e.phase == pressing || e.phase == moving || (e.phase == probing && last.down)
	e.marked = apart && e.down && e.phase != pressing && last.phase != pressing && !last.marked
	if b.last = e; e.hovers() {
		b.position, b.placed = e.at, true
	}
	return b.dispatch(e.command(e))
}

func (b *batch) dispatch(method string, params any) *browser.Reply {
	if b.firstInput.IsZero() {
		b.firstInput = time.Now()
	}
	return b.page.Send(method, params)
}

// lift lets go of the pointer and its modifiers in the browser, unless a drag is being held.
func (b *batch) lift(ctx context.Context) error {
	if b.hold != nil {
		return nil
	}
	var reply *browser.Reply
	if b.last.down {
		up := b.last
		up.phase = lifting
		reply = b.emit(up, false)
	}
	for _, key := range b.setModifiers(0) {
		reply = b.dispatch("Input.dispatchKeyEvent", key)
	}
	if reply == nil {
		return nil
	}
	return b.page.Wait(ctx, reply, nil)
}
