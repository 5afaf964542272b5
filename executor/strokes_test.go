package executor_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestBurstGivesTheAppWhatAMouseWould(t *testing.T) {
	b, strokes := openPad(t, ""), zigzags(300)
	b.must(strokes...)
	b.received("strokes", strokes, 0.01)
	b.holds(`seen.every((e) => e.trusted && e.buttons <= 1 && e.type !== "dblclick")`, "seen.filter((e) => e.buttons > 1)")
	b.holds(`seen.filter((e) => e.type === "pointermove" && e.buttons === 1 && e.pressure === 0.5).length === 2100`, "seen.length")
	b.holds(`/native code/.test(Object.getOwnPropertyDescriptor(MouseEvent.prototype, "buttons").get)`, "0")
}

func TestAimSurvivesLayout(t *testing.T) {
	canvas := func(style string) string {
		return `<canvas id=c width=400 height=300 style="display:block;` + style + `"></canvas>`
	}
	layouts := map[string]string{
		"border and padding": canvas("border:9px solid;padding:5px 13px;margin:17.5px"),
		"backing size":       `<canvas id=c width=1000 height=750 style="width:400px;height:300px"></canvas>`,
		"rotated and scaled": canvas("transform:translate(200px,150px) rotate(25deg) scale(1.2,.8)"),
		"perspective":        `<div style="perspective:700px;margin:80px">` + canvas("transform:rotateY(35deg) rotateX(15deg)") + `</div>`,
		"zoom":               `<div style="zoom:1.5">` + canvas("padding:4px") + `</div>`,
		"below the fold":     `<div style="height:2000px"></div>` + canvas("margin-left:1500px"),
		"scroll container":   `<div style="height:120px;width:250px;overflow:auto;margin:50px">` + canvas("") + `</div>`,
		"under a pinned bar": `<div style="position:fixed;top:0;height:90px;width:100%"></div><div style="height:900px"></div>` + canvas("margin-bottom:900px") + `<script>scrollTo(0, 910)</script>`,
		"closed shadow root": `<div id=host></div><script>root = host.attachShadow({mode: "closed"}); root.innerHTML = '` + canvas("margin:30px") + `'; c = root.firstChild</script>`,
	}
	strokes := inked([]executor.Action{stroke(10, 10, 60, 40, 100, 12), stroke(390, 290, 330, 250, 300, 285), stroke(20, 280, 70, 240, 90, 290)})
	for name, layout := range layouts {
		t.Run(name, func(t *testing.T) {
			b := open(t, padScript+layout+"<script>pad(c)</script>")
			if name == "backing size" || name == "zoom" {
				testbed.Must(t, b.tab.SetViewport(t.Context(), 1000, 700, 2))
			}
			b.must(strokes...)
			b.received("strokes", strokes, 1)
		})
	}
}

func TestAimThroughNestedFrames(t *testing.T) {
	report := `<script>pad(c); c.addEventListener("pointerup", () => top.postMessage(strokes, "*"))</script>`
	frame := func(url, style string) string {
		return fmt.Sprintf(`<iframe src=%q style="border:6px solid;padding:7px;%s"></iframe>`, url, style)
	}
	for name, serve := range map[string]func(testing.TB, string) string{"same origin": testbed.HTML, "cross origin": testbed.CrossHTML} {
		t.Run(name, func(t *testing.T) {
			inner := testbed.HTML(t, `<div style="height:500px"></div>`+padCanvas+report)
			middle := serve(t, `<p>Text</p>`+frame(inner, "width:460px;height:340px;zoom:1.1"))
			b := open(t, `<script>onmessage = (e) => strokes = e.data</script><div style="height:900px"></div>`+
				frame(middle, "width:600px;height:480px;margin:60px;transform:rotate(4deg) scale(.9)"))
			strokes := inked(zigzags(42)[30:])
			b.must(strokes...)
			testbed.Until(t, b.tab, "strokes.length === 12")
			b.received("strokes", strokes, 1)
		})
	}
}

func TestStrokesAlongTheEdges(t *testing.T) {
	strokes := inked([]executor.Action{stroke(0, 0, 400, 0, 400, 300, 0, 300, 0, 0), stroke(200, 150)})
	b := openPad(t, "")
	b.must(strokes...)
	b.received("strokes", strokes, 1)
}

func TestNothingIsSentWhenAPointIsOutOfBounds(t *testing.T) {
	for _, bad := range []float64{401, -1, math.NaN(), math.Inf(1)} {
		b := openPad(t, "")
		report, err := b.try(stroke(10, 10, 50, 50), stroke(10, 10, bad, 50))
		if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "out of bounds") || report.Steps[0].Dispatch != executor.NotSent {
			t.Errorf("%v: %+v, %v", bad, report, err)
		}
		b.holds("seen.length === 0", "seen")
	}
}

func TestThrottlingAppsLoseNoCorner(t *testing.T) {
	// A throttled move may be sent again, so repeats are dropped before comparing.
	const distinct = `.map((s) => s.filter((p, i) => !i || Math.hypot(p[0] - s[i - 1][0], p[1] - s[i - 1][1]) > 1))`
	t.Run("signature_pad", func(t *testing.T) {
		b, strokes := openURL(t, "/apps/signature-pad.html"), zigzags(5)
		testbed.Until(t, b.tab, "window.ready")
		b.must(strokes...)
		b.received("drawing().map((s) => s.points)"+distinct, strokes, 1.5) // it counts from outside the border
	})
	t.Run("signature_pad, held up between two moves that arrived together", func(t *testing.T) {
		b, strokes := openURL(t, "/apps/signature-pad.html"), zigzags(3)
		testbed.Until(t, b.tab, "window.ready")
		testbed.Eval(t, b.tab, `{ let last = 0, stalls = 1; addEventListener("pointermove", (e) => {
			const now = performance.now();
			if (e.buttons && now - last < 12 && stalls-- > 0) while (performance.now() - now < 20);
			last = now }, true) }`, nil)
		b.must(strokes...)
		b.received("drawing().map((s) => s.points)"+distinct, strokes, 1.5)
	})
	t.Run("dropping moves for 40 ms", func(t *testing.T) {
		b, strokes := openPad(t, "throttle: 40"), zigzags(3)
		b.must(strokes...)
		b.received("strokes"+distinct, strokes, 1)
	})
}

func TestAnAppThatSamplesThePointerOnFramesJoinsNoStrokes(t *testing.T) {
	b := open(t, `<canvas id=c width=400 height=300></canvas><script>let now, before, pressed; longest = 0;
		onpointermove = (e) => now = [e.offsetX, e.offsetY]; onpointerdown = () => pressed = true; onpointerup = () => pressed = false;
		(function frame() {
			const g = Object.assign(c.getContext("2d"), {lineWidth: 4, lineCap: "round"});
			if (pressed && before) {
				g.beginPath(); g.moveTo(...before); g.lineTo(...now); g.stroke();
				longest = Math.max(longest, Math.hypot(now[0] - before[0], now[1] - before[1]));
			}
			before = now; requestAnimationFrame(frame) })()</script>`)
	b.must(stroke(20, 20, 40, 30, 60, 20), stroke(300, 250, 320, 260, 340, 250), stroke(20, 200, 40, 210, 60, 200))
	b.holds("longest < 30", "longest")
}

func TestAReleaseThatDrawsTakesThePlaceOfTheLastMove(t *testing.T) {
	b := open(t, padCanvas+`<script>pad(c);
		c.addEventListener("pointerup", (e) => strokes.at(-1).push([e.offsetX, e.offsetY]))</script>`)
	strokes := []executor.Action{stroke(20, 20, 60, 30, 100, 20, 101, 20), stroke(20, 90, 60, 90, 61, 90)}
	_, err := b.driver.Run(t.Context(), strokes, executor.Options{Pace: &executor.Pace{PressAtOnce: true, ReleaseDraws: true}})
	testbed.Must(t, err)
	b.received("strokes", strokes, 0.01)
}

func TestCancellingReleasesThePointer(t *testing.T) {
	b := openPad(t, "")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	long := stroke()
	for i := range 2000 {
		long.Path = append(long.Path, page.Point{X: float64(10 + i%380), Y: float64(10 + i%2*200)})
	}
	go func() {
		defer cancel()
		testbed.Until(t, b.tab, "strokes[0].length > 3")
	}()
	report, err := b.driver.Run(ctx, []executor.Action{long, stroke(5, 5, 9, 9)}, executor.Options{Pace: &executor.Pace{}})
	dispatches := []executor.Dispatch{report.Steps[0].Dispatch, report.Steps[1].Dispatch}
	if !errors.Is(err, context.Canceled) || !slices.Equal(dispatches, []executor.Dispatch{executor.Sent, executor.NotSent}) {
		t.Errorf("%+v, %v", report, err)
	}
	b.holds("!down && strokes.length === 1 && strokes[0].length < 2000", "[down, strokes.length]")
}
