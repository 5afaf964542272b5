package executor

var buttonBits = map[string]int{"left": 1, "right": 2, "middle": 4}

// fifthButton is set on every other move to keep Chromium from merging them; js/mask.js hides it.
const fifthButton = 16

// mouseEvent is Input.dispatchMouseEvent.
type mouseEvent struct {
	Type        string   `json:"type"`
	X           float64  `json:"x"`
	Y           float64  `json:"y"`
	Button      string   `json:"button,omitempty"`
	Buttons     int      `json:"buttons,omitempty"`
	ClickCount  int      `json:"clickCount,omitempty"`
	Modifiers   int      `json:"modifiers,omitempty"`
	Force       float64  `json:"force,omitempty"`
	DeltaX      *float64 `json:"deltaX,omitempty"`
	DeltaY      *float64 `json:"deltaY,omitempty"`
	PointerType string   `json:"pointerType,omitempty"`
}

type mouse struct{}

func (mouse) hovers() bool { return true }

func (mouse) command(e event) (string, any) { return "Input.dispatchMouseEvent", mouseEventOf(e) }

func mouseEventOf(e event) mouseEvent {
	m := mouseEvent{Type: "mouseMoved", X: e.at.X, Y: e.at.Y, Modifiers: e.modifiers}
	if e.down {
		m.Button, m.Buttons, m.Force = e.button, buttonBits[e.button], e.pressure
	}
	if e.marked {
		m.Buttons |= fifthButton
	}
	switch e.phase {
	case pressing:
		m.Type, m.ClickCount = "mousePressed", e.count
	case lifting:
		m.Type, m.Button, m.ClickCount = "mouseReleased", e.button, e.count
	case wheeling:
		m.Type, m.DeltaX, m.DeltaY = "mouseWheel", new(e.delta.X), new(e.delta.Y)
	}
	return m
}
