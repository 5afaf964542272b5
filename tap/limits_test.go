package tap

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestACanvasThatNeverSettlesSaysSo(t *testing.T) {
	tab := open(t, `<canvas id=moving></canvas><canvas id=repeating></canvas><script>
		(function frame(time) {
			for (const [canvas, text] of [[moving, time], [repeating, "same"]]) {
				canvas.getContext("2d").clearRect(0, 0, 300, 150);
				canvas.getContext("2d").fillText(text, 9, 20);
			}
			requestAnimationFrame(frame);
		})(0)</script>`)
	repeating, err := tab.Find(t.Context(), "", "#repeating")
	testbed.Must(t, err)
	if only(t, tab, Options{Canvas: repeating, Settle: patient}).Unsettled {
		t.Error("a canvas that redraws one picture did not settle")
	}
	lists := read(t, tab, Options{Settle: 500 * time.Millisecond})
	if !lists[0].Unsettled || lists[1].Unsettled || len(lists[0].Texts) != 1 || !strings.Contains(Arrange(lists[0]).Summary(), "unsettled") {
		t.Errorf("got %+v", lists)
	}
}

func TestAFirstDrawingThatComesAfterTheLoadIsAwaited(t *testing.T) {
	tab := open(t, `<canvas id=late></canvas><script>onload = () => setTimeout(() => late.getContext("2d").fillText("fetched", 9, 20), 500)</script>`)
	wantTexts(t, shown(only(t, tab, Options{Settle: patient})), "fetched")
}

func TestPastTheCapTheListIsTruncated(t *testing.T) {
	s := newSheet(t)
	list := s.draw(t, `c.fillText("title", 200, 20); for (let i = 0; i < 60000; i++) { c.beginPath(); c.arc(i % 150, i % 149, 1, 0, 7); c.stroke() }`)
	wantTexts(t, shown(list), "title")
	if !list.Truncated || len(list.Shapes) < 20000 || len(list.Shapes) > 45000 || !strings.Contains(Arrange(list).Describe(50), "truncated") {
		t.Errorf("truncated %v with %d shapes", list.Truncated, len(list.Shapes))
	}
	testbed.Eval(t, s.tab, `c.clearRect(0, 0, 300, 150)`, nil)
	if only(t, s.tab, Options{}).Truncated {
		t.Error("still truncated after a clear")
	}
}

func TestALongSeriesIsWholeUpToTheCap(t *testing.T) {
	list := newSheet(t).draw(t, `for (let i = 0; i < 100000; i++) c.lineTo(i / 400, i % 99); c.stroke()`)
	if got := len(list.Shapes[0].Paths[0].Segments) + 1; list.Truncated || got != 100000 {
		t.Errorf("truncated %v with %d points", list.Truncated, got)
	}
	if !newSheet(t).draw(t, `for (let i = 0; i < 210000; i++) c.lineTo(i / 900, i % 99); c.stroke()`).Truncated {
		t.Error("a path past the cap is not marked")
	}
}

func TestPageTextStaysHarmless(t *testing.T) {
	list := newSheet(t).draw(t, `c.fillText("\x1b[2J\u202e\"\ncanvas e9", 9, 20); c.fillText("\ud800" + "x".repeat(1e5), 9, 60, 200)`)
	text := Arrange(list).Describe(0)
	if len(list.Texts) != 2 || strings.ContainsAny(text, "\x1b\u202e") || strings.Count(text, "\n") != 2 || safetext.Tokens(text) > 120 {
		t.Errorf("got %q", text)
	}
}

func TestCanvasesWithNoStreamReportChangedRegions(t *testing.T) {
	tab := open(t, `<canvas id=raw></canvas><canvas id=scene></canvas><canvas id=blank></canvas><script>
		const pixels = new ImageData(300, 150), gl = scene.getContext("webgl");
		raw.getContext("2d").putImageData(pixels, 0, 0);
		function change() {
			for (let y = 20; y < 30; y++) pixels.data.fill(99, (y * 300 + 40) * 4, (y * 300 + 70) * 4);
			raw.getContext("2d").putImageData(pixels, 0, 0);
			gl.enable(gl.SCISSOR_TEST); gl.scissor(100, 0, 50, 20); gl.clearColor(1, 0, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT);
		}</script>`)
	reader := NewReader(tab)
	look := func(want ...string) {
		t.Helper()
		canvases, err := reader.Look(t.Context(), Options{})
		testbed.Must(t, err)
		if !slices.EqualFunc(canvases, want, func(c Canvas, end string) bool { return strings.HasSuffix(c.Summary(), end) }) {
			t.Errorf("got %q, %q and %q, want %q", canvases[0].Summary(), canvases[1].Summary(), canvases[2].Summary(), want)
		}
	}
	look("pixels only, no 2D command stream; changes unknown (first look)", "WebGL, no text read; changes unknown (first look)", "blank")
	testbed.Eval(t, tab, `change()`, nil)
	look("changed since the last look @40,20 30x10", "changed since the last look @100,130 50x20", "blank")
	look("unchanged since the last look", "unchanged since the last look", "blank")
}
