package board_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/builtin/board"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// A user works a board with real input.
type user struct {
	*testing.T
	tab *page.Page
}

func open(t *testing.T, width, height int) user {
	server, err := board.Serve(width, height)
	testbed.Must(t, err)
	t.Cleanup(server.Close)
	u := user{t, testbed.Open(t, server.URL)}
	viewport := board.Viewport(width, height)
	testbed.Must(t, u.tab.SetViewport(t.Context(), viewport.X, viewport.Y, 1))
	return u
}

// drag presses at the first point of an element and releases at the last.
func (u user) drag(selector string, points ...[2]float64) {
	var box struct{ X, Y float64 }
	testbed.Eval(u, u.tab, fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect().toJSON()`, selector), &box)
	send := func(kind string, p [2]float64) {
		event := map[string]any{"type": kind, "x": box.X + p[0], "y": box.Y + p[1], "button": "left", "clickCount": 1}
		testbed.Must(u, u.tab.Command(u.Context(), "Input.dispatchMouseEvent", event, nil))
	}
	send("mousePressed", points[0])
	for _, p := range points[1:] {
		send("mouseMoved", p)
	}
	send("mouseReleased", points[len(points)-1])
}

func (u user) fill(selector, text string) {
	testbed.Eval(u, u.tab, fmt.Sprintf(`{ const field = document.querySelector(%q); field.focus(); field.select() }`, selector), nil)
	testbed.Must(u, u.tab.Command(u.Context(), "Input.insertText", map[string]any{"text": text}, nil))
}

func (u user) wantPixel(x, y int, want string) {
	u.Helper()
	var got string
	testbed.Eval(u, u.tab, fmt.Sprintf(`board.getContext("2d").getImageData(%d, %d, 1, 1).data.join()`, x, y), &got)
	if got != want+",255" {
		u.Errorf("%d,%d is %s, want %s", x, y, got, want)
	}
}

func TestTheViewportShowsAllOnWholePixels(t *testing.T) {
	for _, size := range [][2]int{{301, 200}, {900, 333}} {
		var got string
		u := open(t, size[0], size[1])
		testbed.Eval(t, u.tab, `{
			const box = board.getBoundingClientRect(), root = document.documentElement;
			const controls = [...document.querySelectorAll("input, button")].map((c) => c.getBoundingClientRect());
			[box.width, box.height, board.width, board.height, box.x % 1, box.y % 1,
				root.scrollWidth - innerWidth, root.scrollHeight - innerHeight,
				controls.every((c) => c.left > 0 && c.right < innerWidth)].join()
		}`, &got)
		if want := fmt.Sprintf("%d,%d,%[1]d,%[2]d,0,0,0,0,true", size[0], size[1]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheBrushFollowsTheControls(t *testing.T) {
	const white, blue = "255,255,255", "16,32,200"
	u := open(t, 300, 200)
	u.fill(board.ColorField, "#1020C8")
	u.fill(board.SizeField, "20")
	u.drag(board.Canvas, [2]float64{30, 30}, [2]float64{100, 30}, [2]float64{100, 90})
	u.wantPixel(60, 39, blue)
	u.wantPixel(60, 40, white)
	u.wantPixel(105, 25, blue)  // the join
	u.wantPixel(109, 20, white) // is round

	u.fill(board.ColorField, "nonsense")
	u.fill(board.SizeField, "129")
	u.drag(board.Canvas, [2]float64{200, 100})
	u.wantPixel(208, 100, blue)
	u.wantPixel(211, 100, white)

	u.drag(`[aria-label="Red"]`, [2]float64{10, 10})
	u.drag(board.SizeSlider, [2]float64{109, 15})
	u.drag(board.Canvas, [2]float64{200, 100})
	u.wantPixel(260, 100, "214,47,47")

	u.drag(board.Clear, [2]float64{10, 10})
	u.wantPixel(60, 30, white)
}

func TestImpossibleSizesAreRefused(t *testing.T) {
	for _, width := range []int{0, board.MaxSide + 1} {
		if _, err := board.Serve(width, 100); !errors.Is(err, fault.ErrInput) {
			t.Errorf("width %d: %v", width, err)
		}
	}
}
