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
	// Part is what a point is said to be.
	Part string `json:"part"`
}

// buttons are by MouseEvent.button.
var buttons = []struct {
	name string
	bit  int
}{{"left", 1}, {"middle", 4}, {"right", 2}}

// maxHeldKeys bounds what a viewer can make us remember.
const maxHeldKeys = 16

// forwarder passes a person's input to the page, and remembers what they hold down.
type forwarder struct {
	mu     sync.Mutex
	page   *page.Page
	button *request
	keys   map[string]request
}

func (f *forwarder) forward(ctx context.Context, p *page.Page, r request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if ctx.Err() == nil {
		f.page = p
		f.send(r)
	}
}

// releaseAll lifts whatever is held, so that a painting never resumes under a pressed button.
func (f *forwarder) releaseAll() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.button != nil {
		lift := *f.button
		lift.Type = "up"
		f.send(lift)
	}
	for _, key := range f.keys {
		key.Type = "keyup"
		f.send(key)
	}
}

func (f *forwarder) send(r request) {
	method, params := "Input.dispatchMouseEvent", f.mouse(r)
	if params == nil {
		method, params = "Input.dispatchKeyEvent", f.key(r)
	}
	if params == nil {
		return
	}
	params["modifiers"] = r.Modifiers
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = f.page.Command(ctx, method, params, nil)
}

func (f *forwarder) mouse(r request) map[string]any {
	if r.Button < 0 || r.Button >= len(buttons) {
		r.Button = 0
	}
	params := map[string]any{"x": r.X, "y": r.Y}
	switch r.Type {
	case "down":
		params["type"], params["clickCount"] = "mousePressed", max(r.Count, 1)
		f.button = &r
	case "up":
		params["type"], params["clickCount"], params["button"] = "mouseReleased", max(r.Count, 1), buttons[r.Button].name
		f.button = nil
	case "move":
		params["type"] = "mouseMoved"
	case "wheel":
		params["type"], params["deltaX"], params["deltaY"] = "mouseWheel", r.DeltaX, r.DeltaY
	default:
		return nil
	}
	if f.button != nil {
		f.button.X, f.button.Y = r.X, r.Y
		params["button"], params["buttons"], params["force"] = buttons[f.button.Button].name, buttons[f.button.Button].bit, 0.5
	}
	return params
}

func (f *forwarder) key(r request) map[string]any {
	const shortcut = 1 | 2 | 4 // Alt, Control, Meta
	params := map[string]any{"type": "keyUp", "key": r.Key, "code": r.Code, "windowsVirtualKeyCode": r.KeyCode}
	switch {
	case r.Type == "keyup":
		delete(f.keys, r.Code)
		return params
	case r.Type != "keydown" || len(f.keys) >= maxHeldKeys:
		return nil
	case r.Key == "Enter":
		params["text"] = "\r"
	case utf8.RuneCountInString(r.Key) == 1 && r.Modifiers&shortcut == 0:
		params["text"] = r.Key
	}
	if f.keys == nil {
		f.keys = map[string]request{}
	}
	params["type"], f.keys[r.Code] = "keyDown", r
	return params
}
