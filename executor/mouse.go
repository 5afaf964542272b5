package executor

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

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

// mouse is the button and the keys that a gesture uses.
type mouse struct {
	button    string
	modifiers int
}

// event is one pointer event, at a position of the tab's viewport.
type event struct {
	mouse
	phase phase
	at    page.Point
	count int        // which click of a double or triple click
	delta page.Point // of the wheel
}

var (
	buttonBits   = map[string]int{"left": 1, "right": 2, "middle": 4}
	modifierBits = map[string]int{"alt": 1, "option": 1, "control": 2, "ctrl": 2, "meta": 4, "cmd": 4, "command": 4, "shift": 8}
)

// fifthButton is set on every other move to keep Chromium from merging them; js/mask.js hides it.
const fifthButton = 16

func (a Action) mouse() (mouse, error) {
	m := mouse{button: strings.ToLower(a.Button)}
	if m.button == "" {
		m.button = "left"
	}
	if buttonBits[m.button] == 0 {
		return m, fmt.Errorf("unknown button %s; the buttons are left, middle and right", safetext.Quote(a.Button, 40))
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

func (m mouse) event(p phase, at page.Point) event {
	return event{mouse: m, phase: p, at: at, count: 1}
}

// trace returns what a mouse sends for a path: it arrives, presses, follows the path and lifts.
func (m mouse) trace(path []page.Point) []event {
	events := append(make([]event, 0, len(path)+2), m.event(hovering, path[0]), m.event(pressing, path[0]))
	for _, at := range path[1:] {
		events = append(events, m.event(moving, at))
	}
	return append(events, m.event(lifting, path[len(path)-1]))
}

// mouseEvent is Input.dispatchMouseEvent.
type mouseEvent struct {
	Type       string   `json:"type"`
	X          float64  `json:"x"`
	Y          float64  `json:"y"`
	Button     string   `json:"button,omitempty"`
	Buttons    int      `json:"buttons,omitempty"`
	ClickCount int      `json:"clickCount,omitempty"`
	Modifiers  int      `json:"modifiers,omitempty"`
	Force      float64  `json:"force,omitempty"`
	DeltaX     *float64 `json:"deltaX,omitempty"`
	DeltaY     *float64 `json:"deltaY,omitempty"`
}

// emit sends an event. With apart, a move is kept from merging with the one before it.
func (b *batch) emit(e event, apart bool) *browser.Reply {
	const pressure = 0.5 // what a mouse reports while a button is down
	m := mouseEvent{Type: "mouseMoved", X: e.at.X, Y: e.at.Y, Modifiers: e.modifiers}
	switch e.phase {
	case hovering:
	case pressing:
		m.Type, m.Button, m.Buttons, m.ClickCount, m.Force = "mousePressed", e.button, buttonBits[e.button], e.count, pressure
		b.held = &m
	case moving, probing:
		m.Button, m.Buttons, m.Force = e.button, buttonBits[e.button], pressure
		if apart && b.held != nil && b.held.Type == m.Type && b.held.Buttons == m.Buttons {
			m.Buttons |= fifthButton
		}
		b.held = &m
	case lifting:
		m.Type, m.Button, m.ClickCount = "mouseReleased", e.button, e.count
		b.held = nil
	case wheeling:
		m.Type, m.DeltaX, m.DeltaY = "mouseWheel", &e.delta.X, &e.delta.Y
	}
	return b.dispatch("Input.dispatchMouseEvent", m)
}

func (b *batch) dispatch(method string, params any) *browser.Reply {
	if b.firstInput.IsZero() {
		b.firstInput = time.Now()
	}
	return b.page.Send(method, params)
}

// lift lifts the button in the browser, if it is down.
func (b *batch) lift(ctx context.Context) error {
	if b.held == nil {
		return nil
	}
	lift := mouse{button: b.held.Button}.event(lifting, page.Point{X: b.held.X, Y: b.held.Y})
	return b.page.Wait(ctx, b.emit(lift, false), nil)
}
