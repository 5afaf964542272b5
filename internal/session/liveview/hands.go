package liveview

import (
	"context"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/underpaint/underpaint/page"
)

// request is a message from the view's page: a control, or a person's input in viewport coordinates.
type request struct {
	Type      string  `json:"type"`
	X         float64 `json:"x"`
	Y         float64 `json:"y"`
	Button    int     `json:"button"`
	Count     int     `json:"count"`
	DeltaX    float64 `json:"dx"`
	DeltaY    float64 `json:"dy"`
	Key       string  `json:"key"`
	Code      string  `json:"code"`
	KeyCode   int     `json:"keyCode"`
	Modifiers int     `json:"modifiers"`
}

// buttons are by MouseEvent.button.
var buttons = []struct {
	name string
	bit  int
}{{"left", 1}, {"middle", 4}, {"right", 2}}

// maxHeldKeys bounds what a viewer can make us remember.
const maxHeldKeys = 16

// hands passes a person's input to the page, and remembers what they hold down.
type hands struct {
	mu     sync.Mutex
	page   *page.Page
	button *request
	keys   map[string]request
}

func (h *hands) use(ctx context.Context, p *page.Page, r request) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if ctx.Err() == nil {
		h.page = p
		h.send(r)
	}
}

// letGo lifts whatever is held, so that a painting never resumes under a pressed button.
func (h *hands) letGo() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.button != nil {
		lift := *h.button
		lift.Type = "up"
		h.send(lift)
	}
	for _, key := range h.keys {
		key.Type = "keyup"
		h.send(key)
	}
}

func (h *hands) send(r request) {
	method, params := "Input.dispatchMouseEvent", h.mouse(r)
	if params == nil {
		method, params = "Input.dispatchKeyEvent", h.key(r)
	}
	if params == nil {
		return
	}
	params["modifiers"] = r.Modifiers
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = h.page.Command(ctx, method, params, nil)
}

func (h *hands) mouse(r request) map[string]any {
	if r.Button < 0 || r.Button >= len(buttons) {
		r.Button = 0
	}
	params := map[string]any{"x": r.X, "y": r.Y}
	switch r.Type {
	case "down":
		params["type"], params["clickCount"] = "mousePressed", max(r.Count, 1)
		h.button = &r
	case "up":
		params["type"], params["clickCount"], params["button"] = "mouseReleased", max(r.Count, 1), buttons[r.Button].name
		h.button = nil
	case "move":
		params["type"] = "mouseMoved"
	case "wheel":
		params["type"], params["deltaX"], params["deltaY"] = "mouseWheel", r.DeltaX, r.DeltaY
	default:
		return nil
	}
	if h.button != nil {
		h.button.X, h.button.Y = r.X, r.Y
		params["button"], params["buttons"], params["force"] = buttons[h.button.Button].name, buttons[h.button.Button].bit, 0.5
	}
	return params
}

func (h *hands) key(r request) map[string]any {
	const shortcut = 1 | 2 | 4 // Alt, Control, Meta
	params := map[string]any{"type": "keyUp", "key": r.Key, "code": r.Code, "windowsVirtualKeyCode": r.KeyCode}
	switch {
	case r.Type == "keyup":
		delete(h.keys, r.Code)
		return params
	case r.Type != "keydown" || len(h.keys) >= maxHeldKeys:
		return nil
	case r.Key == "Enter":
		params["text"] = "\r"
	case utf8.RuneCountInString(r.Key) == 1 && r.Modifiers&shortcut == 0:
		params["text"] = r.Key
	}
	if h.keys == nil {
		h.keys = map[string]request{}
	}
	params["type"], h.keys[r.Code] = "keyDown", r
	return params
}
