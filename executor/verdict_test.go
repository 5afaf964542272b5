package executor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestAFaultyStrokeEndsTheBatch(t *testing.T) {
	for _, c := range []struct {
		fault   string
		known   bool
		verdict executor.Verdict
		says    string
	}{
		{"drop: true", false, executor.Missing, "no ink"},
		{"drop: true", true, executor.Missing, "no ink"},
		{"shift: [0, 12]", false, executor.Wrong, "ink"},
		{"shift: [4, 3]", true, executor.Wrong, "ink"},
		{"color: '#802030'", true, executor.Wrong, "wrong colour: #802030"},
		{"color: '#8f97bf'", true, executor.Wrong, "wrong colour"},
		{"width: 14", true, executor.Wrong, "wide"},
	} {
		for _, late := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s known=%v late=%v", c.fault, c.known, late), func(t *testing.T) {
				b, strokes := openPad(t, fmt.Sprintf("late: %v, fault: (i) => i === 3 && {%s}", late, c.fault)), zigzags(8)
				if c.known {
					inked(strokes)
				}
				report, err := b.driver.Run(t.Context(), strokes, executor.Options{Pace: &executor.Pace{Burst: true}})
				if bad := report.Steps[3]; err == nil || report.Completed != 3 || bad.Verdict != c.verdict || !strings.Contains(bad.Error, c.says) {
					t.Errorf("completed %d, then %+v: %v", report.Completed, bad, err)
				}
				if report.Steps[4].Dispatch != executor.NotSent {
					t.Errorf("the next step is %+v", report.Steps[4])
				}
				b.holds("strokes.length === 4", "strokes.length")
			})
		}
	}
}

func TestOtherChangesDoNotVerifyAStroke(t *testing.T) {
	b := open(t, padCanvas+`<script>pad(c, {fault: (i) => ({drop: i === 1})});
		(function spin(t) { const g = c.getContext("2d"); g.fillStyle = "hsl(" + t + " 80% 50%)"; g.fillRect(100, 125, 16, 16); requestAnimationFrame(spin) })(0)</script>`)
	report, _ := b.try(stroke(20, 100, 110, 100, 200, 100), stroke(20, 110, 110, 110, 200, 160))
	if report.Steps[0].Verdict != executor.Verified || report.Steps[1].Verdict.Held() {
		t.Errorf("%+v", report.Steps)
	}
}

func TestInkThatIsAlreadyThere(t *testing.T) {
	b := open(t, padCanvas+`<script>pad(c); g = c.getContext("2d"); g.fillStyle = "#203080"; g.fillRect(0, 0, 200, 300)</script>`)
	inside, crossing := stroke(20, 20, 100, 90, 150, 30), stroke(150, 200, 300, 220)
	report := b.must(append(inked([]executor.Action{inside}), crossing, inside, crossing)...)
	for i, want := range []executor.Verdict{executor.Redundant, executor.Verified, executor.Redundant} {
		if report.Steps[i].Verdict != want {
			t.Errorf("step %d is %s, want %s", i, report.Steps[i].Verdict, want)
		}
	}
}

func TestEverySurfaceIsVerified(t *testing.T) {
	const drops = "fault: (i) => ({drop: i === 9})"
	surfaces := map[string]string{
		"late": padCanvas + "<script>pad(c, {late: true, " + drops + "})</script>",
		"stacked": padScript + `<style>canvas{position:absolute;left:9px;top:9px}</style><canvas id=low width=400 height=300></canvas>
			<canvas id=c width=400 height=300></canvas><script>pad(c, {layer: low, ` + drops + `})</script>`,
		"tainted": padCanvas + `<img id=i src="` + testbed.Server(t).CrossURL + `/executor/dot.svg" onload='c.getContext("2d").drawImage(i, 0, 0)'>
			<script>pad(c, {` + drops + `})</script>`,
		"webgl": padCanvas + `<script>layer = Object.assign(document.createElement("canvas"), {width: 400, height: 300}); pad(c, {layer, ` + drops + `});
			gl = c.getContext("webgl"); gl.enable(gl.SCISSOR_TEST);
			c.addEventListener("pointerup", () => { const {data} = layer.getContext("2d").getImageData(0, 0, 400, 300); gl.clearColor(32/255, 48/255, 128/255, 1);
				for (let i = 0; i < 120000; i++) if (data[i*4+3] > 127) { gl.scissor(i % 400, 299 - (i / 400 | 0), 1, 1); gl.clear(gl.COLOR_BUFFER_BIT) } })</script>`,
		"svg": `<svg id=c width=400 height=300 fill=none stroke="#203080" stroke-width=4 stroke-linecap=round stroke-linejoin=round></svg><script>n = 0;
			c.onpointerdown = (e) => { line = document.createElementNS(c.namespaceURI, "polyline"); if (n++ !== 9) c.append(line); c.onpointermove(e) };
			c.onpointermove = (e) => e.buttons && line.points.appendItem(Object.assign(c.createSVGPoint(), {x: e.clientX - 8, y: e.clientY - 8}))</script>`,
	}
	for name, html := range surfaces {
		t.Run(name, func(t *testing.T) {
			b, strokes := open(t, html), inked(zigzags(12))
			for i := range strokes {
				strokes[i].Selector = "#c"
			}
			report, err := b.driver.Run(t.Context(), strokes, executor.Options{KeepGoing: true, Pace: &executor.Pace{Burst: true}})
			testbed.Must(t, err)
			for i, step := range report.Steps {
				if want := map[bool]executor.Verdict{true: executor.Missing, false: executor.Verified}[i == 9]; step.Verdict != want {
					t.Errorf("stroke %d: %+v, want %s", i, step, want)
				}
			}
		})
	}
}
