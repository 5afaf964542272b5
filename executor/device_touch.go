package executor

// touchEvent is Input.dispatchTouchEvent. It lists the fingers that are down after it.
type touchEvent struct {
	Type      string       `json:"type"`
	Points    []touchPoint `json:"touchPoints"`
	Modifiers int          `json:"modifiers,omitempty"`
}

type touchPoint struct {
	ID    int     `json:"id"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Force float64 `json:"force"`
}

var touchTypes = map[phase]string{pressing: "touchStart", moving: "touchMove", lifting: "touchEnd"}

type finger struct{}

func (finger) hovers() bool { return false }

func (finger) command(e event) (string, any) {
	t := touchEvent{Type: touchTypes[e.phase], Points: []touchPoint{}, Modifiers: e.modifiers}
	if e.down {
		t.Points = append(t.Points, touchPoint{0, e.at.X, e.at.Y, e.pressure})
	}
	if e.down && e.second != nil {
		t.Points = append(t.Points, touchPoint{1, e.second.X, e.second.Y, e.pressure})
	}
	return "Input.dispatchTouchEvent", t
}
