package executor_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

// openSurface opens one of fixtures/verdicts/surfaces.js. The benchmark of verdicts goes through them all.
func openSurface(t *testing.T, name string, inkLife time.Duration) bench {
	b := openURL(t, "/verdicts/page.html?"+name)
	b.driver.AssumeInkLife(inkLife)
	return b
}

func onSurface(a executor.Action) executor.Action {
	a.Selector = "#c"
	return a
}

func TestWhatDoesNotStayIsNotVerified(t *testing.T) {
	for name, life := range map[string]time.Duration{
		"brush-preview": 0, "crosshair": 0, "rubber-band": 0, "moving-dots": 0, "panned-grid": 0, "laser-trail": time.Second, "fading-svg": time.Second,
	} {
		t.Run(name, func(t *testing.T) {
			var told []executor.Step
			options := executor.Options{OnStep: func(_ int, step executor.Step) { told = append(told, step) }}
			report, err := openSurface(t, name, life).driver.Run(t.Context(), []executor.Action{onSurface(stroke(100, 100, 130, 100, 160, 100))}, options)
			if err == nil || report.Steps[0].Verdict.Held() || !slices.Equal(told, report.Steps) {
				t.Errorf("got %+v and %v; OnStep had %+v", report, err, told)
			}
		})
	}
}

func TestInkIsWatchedAgainAfterAChangeOfTool(t *testing.T) {
	b := open(t, padCanvas+`<button onclick="laser = true">Laser</button><script>pad(c); laser = false;
		c.addEventListener("pointerup", () => laser && setTimeout(() => c.getContext("2d").clearRect(0, 100, 400, 200), 250))</script>`)
	b.driver.AssumeInkLife(400 * time.Millisecond)
	report, err := b.try(stroke(20, 20, 40, 30), executor.Action{Act: "click", Selector: "button"}, stroke(20, 200, 40, 210))
	if report.Steps[0].Verdict != executor.Verified || report.Steps[2].Verdict != executor.Missing || !strings.Contains(err.Error(), "step 3") {
		t.Errorf("got %+v and %v", report, err)
	}
}

func TestAwkwardPensAreVerified(t *testing.T) {
	for name, life := range map[string]time.Duration{"late": time.Second, "dashed": 0, "spray": 0, "stamps": 0, "one-point-behind": 0, "with-cursor": 0} {
		t.Run(name, func(t *testing.T) {
			b := openSurface(t, name, life)
			if report := b.must(onSurface(stroke(40, 40, 120, 90, 200, 40)), onSurface(stroke(40, 200, 140, 200))); len(report.Stray) > 0 {
				t.Errorf("stray ink at %v", report.Stray)
			}
			if name == "dashed" { // going back over dashes would fill their gaps
				b.holds("strokes[0].length === 3", "strokes")
			}
			b.holds(`strokes.length === 2 && String(strokes[0].at(-1)) === "200,40"`, "strokes")
		})
	}
}

func TestASignatureOfAFewCornersIsDrawnThroughThem(t *testing.T) {
	b := openURL(t, "/apps/signature-pad.html")
	testbed.Until(t, b.tab, "window.ready")
	strokes := []executor.Action{stroke(40, 40, 120, 340, 200, 40, 280, 340), stroke(400, 100, 500, 120)}
	b.must(strokes...)
	var drawn [][]page.Point
	testbed.Eval(t, b.tab, "drawing().map((s) => s.points)", &drawn)
	for i, sent := range strokes {
		for _, corner := range sent.Path {
			if miss := geom.ToLine(corner, drawn[i]); miss > 3.5 {
				t.Errorf("the pad's line passes %v at %.1f px", corner, miss)
			}
		}
	}
}

func TestInkOffTheStrokesIsReported(t *testing.T) {
	b := open(t, padCanvas+`<script>pad(c); c.addEventListener("pointerup", () => c.getContext("2d").fillRect(300, 200, 40, 30))</script>`)
	report := b.must(zigzags(2)...)
	if !slices.Equal(report.Stray, []page.Rect{{X: 300, Y: 200, Width: 40, Height: 30}}) || !strings.Contains(report.Steps[1].Note, "40x30 at 300,200") {
		t.Errorf("got %+v", report)
	}
}

func TestFillingInKeepsToThePath(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) page.Point {
		return page.Point{X: float64(rapid.IntRange(0, 300).Draw(t, "x")), Y: float64(rapid.IntRange(0, 300).Draw(t, "y"))}
	})
	rapid.Check(t, func(t *rapid.T) {
		path := rapid.SliceOfN(point, 1, 6).Draw(t, "path")
		filled, left, length := executor.FillIn(path, rapid.Bool().Draw(t, "burst")), path, 0.0
		for i, p := range filled {
			move := geom.Distance(geom.Point(p), geom.Point(filled[max(i-1, 0)]))
			if length += move; move > 32 {
				t.Fatalf("a move of %g px ends at %v", move, p)
			}
			if len(left) > 0 && p == left[0] {
				left = left[1:]
			}
		}
		for i := 1; i < len(path); i++ {
			length -= geom.Distance(geom.Point(path[i]), geom.Point(path[i-1]))
		}
		if len(left) > 0 || !(math.Abs(length) < 1e-6) {
			t.Fatalf("%v lacks %v, or is %g px longer", filled, left, length)
		}
	})
}
