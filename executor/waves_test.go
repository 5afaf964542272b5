package executor_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestWavesPartStrokesThatTouchOnlyWhereInkIsLate(t *testing.T) {
	for late, want := range map[bool][]int{false: nil, true: {0, 2, 4, 1, 3, 5}} {
		b := openPad(t, fmt.Sprintf("late: %v", late))
		_, err := b.driver.Run(t.Context(), zigzags(8), executor.Options{Pace: &executor.Pace{Burst: true}})
		testbed.Must(t, err)
		canvas, err := b.tab.Find(t.Context(), "", "canvas")
		testbed.Must(t, err)
		var crosses []executor.Action
		for _, x := range []float64{20, 120, 220} {
			crosses = append(crosses, stroke(x, 20, x+40, 60), stroke(x, 60, x+40, 20))
		}
		for i := range crosses {
			crosses[i].Selector, crosses[i].Ref = "", canvas.Ref
		}
		if got := b.driver.Waves(t.Context(), crosses); !slices.Equal(got, want) {
			t.Errorf("late %v: the order is %v, want %v", late, got, want)
		}
	}
}

func TestCrossingStrokesDoNotVerifyAMissingOne(t *testing.T) {
	b := openPad(t, "late: true, fault: (i) => ({drop: i === 8})")
	options := executor.Options{KeepGoing: true, Pace: &executor.Pace{Burst: true}}
	_, err := b.driver.Run(t.Context(), zigzags(6), options)
	testbed.Must(t, err)
	canvas, err := b.tab.Find(t.Context(), "", "canvas")
	testbed.Must(t, err)
	// Two bars, the line that they cross, one that runs along it, and a third bar.
	strokes := inked([]executor.Action{stroke(60, 100, 60, 200), stroke(120, 100, 120, 200), stroke(20, 150, 220, 150), stroke(20, 151, 220, 151), stroke(180, 100, 180, 200)})
	for i := range strokes {
		strokes[i].Selector, strokes[i].Ref = "", canvas.Ref
	}
	if got, want := b.driver.Waves(t.Context(), strokes), []int{0, 1, 2, 4, 3}; !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
	report, err := b.driver.Run(t.Context(), strokes, options)
	testbed.Must(t, err)
	for i, step := range report.Steps {
		if want := map[bool]executor.Verdict{true: executor.Missing, false: executor.Verified}[i == 2]; step.Verdict != want {
			t.Errorf("stroke %d: %+v, want %s", i, step, want)
		}
	}
}

func TestABackgroundThatComesWithTheFirstStrokeNeedsNoScreenshots(t *testing.T) {
	b := open(t, padCanvas+`<script>c.addEventListener("pointerdown", () => {
		const g = c.getContext("2d"); g.fillStyle = "white"; g.fillRect(0, 0, c.width, c.height) }, {once: true}); pad(c)</script>`)
	report := b.must(zigzags(4)...)
	if report.Completed != 4 || !b.driver.ReadsPixelsDirectly() {
		t.Errorf("direct: %v, %+v", b.driver.ReadsPixelsDirectly(), report.Steps)
	}
}

func TestAScreenshotServesTheNextBatchOnlyIfNothingCameBetween(t *testing.T) {
	b := open(t, `<svg id=c width=400 height=300 fill=none stroke="#203080" stroke-width=4 stroke-linecap=round stroke-linejoin=round></svg>
		<button onclick="c.replaceChildren()">Clear</button><script>
		c.onpointerdown = (e) => { line = c.appendChild(document.createElementNS(c.namespaceURI, "polyline")); c.onpointermove(e) };
		c.onpointermove = (e) => e.buttons && line.points.appendItem(Object.assign(c.createSVGPoint(), {x: e.clientX - 8, y: e.clientY - 8}))</script>`)
	stroke := inked(zigzags(1))[0]
	stroke.Selector = "#c"
	for i, actions := range [][]executor.Action{{stroke}, {{Act: "click", Selector: "button"}, stroke}} {
		report, err := b.driver.Run(t.Context(), actions, executor.Options{Provisional: true, Pace: &executor.Pace{Burst: true}})
		testbed.Must(t, err)
		if step := report.Steps[len(actions)-1]; step.Verdict != executor.Verified {
			t.Errorf("batch %d: %+v", i, step)
		}
	}
	b.holds("c.children.length === 1", "c.innerHTML")
}
