package act_test

import (
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestCanvasAsTextAndRegions(t *testing.T) {
	a := show(t, `<canvas id=flat></canvas><canvas id=raw></canvas><script>
		const pen = flat.getContext("2d"), gl = raw.getContext("webgl", {preserveDrawingBuffer: true});
		function draw(score) { pen.clearRect(0, 0, 300, 150); pen.fillText("Level one", 10, 20); pen.fillText("Lives: three", 10, 60); pen.fillText("Score " + score, 10, 100) }
		draw(1); gl.enable(gl.SCISSOR_TEST); gl.clearColor(1, 0, 0, 1)</script>`)
	a.has(a.look(), "e1 canvas 300x150 selector=\"#flat\"\n| 3 texts\n| \"Level one\" @10,", "| WebGL")
	a.equal(a.look(), "no change")
	text := a.after(`draw(2)`)
	a.has(text, "~ e1 canvas\n", `| - "Score 1"`, `| + "Score 2"`)
	a.lacks(text, "Level", "e2")
	a.equal(a.after(`pen.fillRect(200, 30, 40, 20)`), "~ e1 canvas", `| + "black rectangle" @220,40 in 200,30 40x20`)
	a.equal(a.after(`gl.scissor(50, 100, 20, 30); gl.clear(gl.COLOR_BUFFER_BIT)`), "~ e2 canvas", "| changed @50,20 20x30")
}

func TestCanvasAsChart(t *testing.T) {
	for _, library := range []string{"chartjs", "lightweight"} {
		a := visit(t, "/charts/?library="+library+"&seed=0")
		testbed.Until(t, a.tab, "window.truth")
		a.eval("window.truth")
		text := a.look()
		a.has(text, " chart")
		if count := strings.Count(text, " canvas "); count > 2 {
			t.Errorf("one chart reads as %d canvases:\n%s", count, text)
		}
		a.equal(a.look(), "no change")
		small := a.see(observe.Options{Whole: true, Tokens: 90}).Text
		if safetext.Tokens(small) > 90 || !strings.Contains(small, " chart") {
			t.Errorf("%d tokens for a budget of 90:\n%s", safetext.Tokens(small), small)
		}
	}
}

func TestSVGAsChartOrAsText(t *testing.T) {
	a := visit(t, "/svgcharts/?library=plotly&kind=bar")
	testbed.Until(t, a.tab, "window.truth")
	a.eval(`window.truth.then(() => document.body.insertAdjacentHTML("beforeend",
		'<svg width="200" height="90"><rect width="80" height="30" fill="none" stroke="red"/><text y="20">Start here</text><circle r="4"/></svg>'))`)
	text := a.look()
	a.has(text, " svg 640x380\n| bar chart \"Regions\"", `"Revenue"`, `"Start here"`)
	if strings.Count(text, " svg ") != 1 || strings.Count(text, "North") != 1 {
		t.Errorf("want the chart once, and not its labels:\n%s", text)
	}
	a.equal(a.look(), "no change")
}

func TestCanvasAsScene(t *testing.T) {
	a := visit(t, "/gl/?engine=three")
	testbed.Until(t, a.tab, "window.app")
	a.eval(`app.run(({add, THREE}) => { window.crate = add("crate", new THREE.BoxGeometry(2, 2, 2)); add("ball", new THREE.SphereGeometry(1), [3, 0, 0]) })`)
	a.has(a.look(), "| scene: three", "| crate ", "| ball ")
	a.equal(a.look(), "no change")
	text := a.after(`app.run(() => { crate.position.x = -2 })`)
	a.has(text, "| ~ crate moved to @")
	a.lacks(text, "ball")
	_, err := a.Click(t.Context(), "ball", act.Options{})
	testbed.Must(t, err)
	a.holds("app.presses.length", 1)
	if _, err = a.Click(t.Context(), "crates", act.Options{}); err == nil {
		t.Fatal("a name that nothing has was clicked")
	}
	a.has(err.Error(), `nearest: "crate"`)
}

func TestCanvasGrid(t *testing.T) {
	a := visit(t, "/tap/grid.html")
	testbed.Until(t, a.tab, `document.querySelector("canvas td")`)
	a.has(a.look(), `"A-1001"|"San José"|"37"`, "scrollable (at top")
	text := a.do(`{"act":"scroll","ref":"e1","by":[0,3400]}`)
	a.has(text, `"A-1104"`, "screens above")
	a.lacks(text, `"A-1001"`)
	a.do(`{"act":"click","text":"A-1104"}`)
	a.holds("clicked", []int{0, 104})
}
