package executor

// To the browser a pen is a mouse of another type, whose pressure is its own.
type pen struct{}

func (pen) hovers() bool { return true }

func (pen) command(e event) (string, any) {
	m := mouseEventOf(e)
	m.PointerType = "pen"
	return "Input.dispatchMouseEvent", m
}
