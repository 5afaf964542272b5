package underpaint_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/tap/chart"
)

// barsScript defines bars(title, parent), which draws a small chart in SVG.
const barsScript = `<script>function bars(title, parent = document.body) {
	const ticks = [0, 5, 10].map((v) => '<text x="25" y="' + (180 - 15 * v) + '" text-anchor="end" dy=".32em">' + v + '</text><path d="M30 ' + (180 - 15 * v) + 'H290" stroke="#ddd"/>');
	const marks = [4, 9, 6].map((v, i) => '<rect x="' + (50 + 80 * i) + '" y="' + (180 - 15 * v) + '" width="50" height="' + 15 * v + '" fill="teal"><title>' + "abc"[i] + ': ' + v + '.01</title></rect>' +
		'<text x="' + (75 + 80 * i) + '" y="196" text-anchor="middle">' + "abc"[i] + '</text>');
	parent.insertAdjacentHTML("beforeend", '<svg width="300" height="210" font-size="12"><text x="150" y="16" font-size="15" font-weight="bold" text-anchor="middle">' + title + '</text>' + ticks.join("") + marks.join("") + '</svg>');
}
addEventListener("pointermove", () => window.moved = true)</script>`

func titlesOf(reading chart.Reading) string {
	var titles []string
	for _, c := range reading.Charts {
		titles = append(titles, c.Title)
	}
	slices.Sort(titles)
	return strings.Join(titles, " ")
}

func TestChartsAreWaitedForAndBroughtIntoView(t *testing.T) {
	session := openSession(t, underpaint.Options{})
	testbed.Server(t).Handle("/slow-data", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(1200 * time.Millisecond)
		_, _ = io.WriteString(w, "1")
	})
	const far = `<div style="height:2500px;background:#eee"></div>`
	for _, c := range []struct{ name, body, want string }{
		{"a timer", `<script>bars("A"); setTimeout(() => bars("B"), 1200)</script>`, "A B"},
		{"a request", `<script>bars("A"); fetch("/slow-data").then((r) => r.json()).then(() => bars("B"))</script>`, "A B"},
		{"an observer", far + `<div id=a><h2>Soon</h2></div>` + far + `<div id=b style="height:210px"></div><script>
			for (const e of [a, b]) new IntersectionObserver(([entry]) => entry.isIntersecting ? bars(e.id.toUpperCase(), e) : e.lastChild?.matches("svg") && e.lastChild.remove()).observe(e)</script>`, "A B"},
		{"a scroll container", `<div id=s style="height:400px;overflow:auto">` + far + `<div id=b style="height:210px"></div></div><script>bars("A");
			s.onscroll = () => s.scrollTop > 2000 && !b.firstChild && bars("B", b)</script>`, "A B"},
	} {
		testbed.Must(t, session.Navigate(t.Context(), testbed.HTML(t, `<body>`+barsScript+c.body)))
		reading, err := session.ReadCharts(t.Context(), underpaint.ChartOptions{})
		if err != nil || titlesOf(reading) != c.want || !reading.Complete {
			t.Errorf("%s: got %q, unread %v, %v", c.name, titlesOf(reading), reading.Unread, err)
		}
		pageSays(t, session, `scrollY + (window.s?.scrollTop ?? 0) + (window.moved ? 1 : 0)`, 0)
	}

	testbed.Eval(t, session.Page(), `document.body.replaceChildren(); void setInterval(() => window.late ??= bars("Late") ?? 1, 700)`, nil)
	if reading, err := session.ReadCharts(t.Context(), underpaint.ChartOptions{WaitFor: "svg rect"}); titlesOf(reading) != "Late" {
		t.Errorf("waiting for a selector: got %q, %v", titlesOf(reading), err)
	}
	if _, err := session.ReadCharts(t.Context(), underpaint.ChartOptions{WaitFor: "svg >"}); err == nil || !strings.Contains(err.Error(), "not a valid CSS selector") {
		t.Errorf("a bad selector: %v", err)
	}
	testbed.Eval(t, session.Page(), `document.body.insertAdjacentHTML("afterbegin", "<p>Loading…</p>")`, nil)
	if reading, err := session.ReadCharts(t.Context(), underpaint.ChartOptions{}); reading.Complete || !strings.Contains(fmt.Sprint(reading.Unread), "loading") {
		t.Errorf("a page that never finishes: unread %v, %v", reading.Unread, err)
	} else if errors.Is(err, underpaint.ErrNoChart) {
		t.Error(err)
	}
	if charts, err := session.Charts(t.Context()); len(charts) != 1 || charts[0].Complete {
		t.Errorf("the charts alone of such a page: %+v, %v", charts, err)
	}
}

// wantConfirmed fails unless a chart has exactly these values, by the series' names, and each point is confirmed.
func wantConfirmed(t *testing.T, name string, reading chart.Reading, err error, want map[string][]float64) {
	t.Helper()
	if err != nil || len(reading.Charts) != 1 || len(reading.Charts[0].Series) != len(want) || !reading.Complete {
		t.Errorf("%s: got %+v, %v", name, reading, err)
		return
	}
	c := reading.Charts[0]
	for _, s := range c.Series {
		if !slices.EqualFunc(s.Points, want[s.Name], func(p chart.Point, y float64) bool { return p.Confirmed && math.Abs(*p.Y-y) < 1e-9 }) {
			t.Errorf("%s: want %v confirmed for %q in\n%s", name, want[s.Name], s.Name, c.Describe(0))
		}
	}
}

func TestVerifyTakesValuesFromTooltips(t *testing.T) {
	session, verify := openSession(t, underpaint.Options{}), underpaint.ChartOptions{Verify: true}
	for _, library := range []string{"recharts", "plotly", "echarts"} {
		testbed.Must(t, session.Navigate(t.Context(), testbed.Server(t).URL+"/svgcharts/?library="+library))
		var truth struct {
			Series []struct {
				Name   string
				Values []float64
			}
		}
		testbed.Eval(t, session.Page(), `show("bar")`, &truth)
		reading, err := session.ReadCharts(t.Context(), verify)
		wantConfirmed(t, library, reading, err, map[string][]float64{truth.Series[0].Name: truth.Series[0].Values, truth.Series[1].Name: truth.Series[1].Values})
	}

	testbed.Must(t, session.Navigate(t.Context(), testbed.HTML(t, `<body>`+barsScript+`<script>bars("A")</script>`)))
	reading, err := session.ReadCharts(t.Context(), verify)
	wantConfirmed(t, "the browser's own tooltips", reading, err, map[string][]float64{"": {4.01, 9.01, 6.01}})

	testbed.Eval(t, session.Page(), `document.body.replaceChildren(); import("/charts/workbench.bundle.js").then(() => void chartjs("line", ["Jan", "Feb", "Mar", "Apr"],
		[{label: "Web", data: [30.25, 42, -12, 25]}, {label: "Shop", data: [18, -20, 26, 14.5]}], {scales: {y: {stacked: true}}}))`, nil)
	reading, err = session.ReadCharts(t.Context(), verify)
	wantConfirmed(t, "stacked lines on a canvas", reading, err, map[string][]float64{"Web": {30.25, 42, -12, 25}, "Shop": {18, -20, 26, 14.5}})
}

func TestMarksInSVGAreClickedByName(t *testing.T) {
	session := openSession(t, underpaint.Options{})
	testbed.Must(t, session.Navigate(t.Context(), testbed.Server(t).URL+"/svgcharts/?library=recharts"))
	testbed.Eval(t, session.Page(), `addEventListener("click", ({target}) => window.hit = target.getAttribute("fill") + " " + target.getAttribute("name"))`, nil)
	for _, c := range []struct{ kind, name, want string }{
		{"bar", "Costs/South", "#dc3912 South"},
		{"bar", "Revenue/East", "#3366cc East"},
		{"pie", "East", "#dc3912 East"},
	} {
		testbed.Eval(t, session.Page(), fmt.Sprintf("show(%q)", c.kind), nil)
		_, err := session.Act(t.Context(), executor.Action{Act: "click", Object: c.name})
		testbed.Must(t, err)
		pageSays(t, session, "window.hit", c.want)
	}
}

func TestAnAnimationWithSlowFramesIsWaitedFor(t *testing.T) {
	session := openSession(t, underpaint.Options{})
	testbed.Must(t, session.Navigate(t.Context(), testbed.HTML(t, `<body>`+barsScript+`<script>bars("A")</script>`)))
	_, err := session.Charts(t.Context())
	testbed.Must(t, err)
	// Only every second frame changes anything, and each takes longer than a drawing has to be still.
	testbed.Eval(t, session.Page(), `let left = 7; (function step() {
		for (const end = performance.now() + 130; performance.now() < end; );
		if (left % 2) document.querySelector("text").textContent = left > 1 ? "Frame " + left : "Done";
		if (--left) requestAnimationFrame(step) })()`, nil)
	if reading, err := session.ReadCharts(t.Context(), underpaint.ChartOptions{}); titlesOf(reading) != "Done" {
		t.Errorf("got %q, %v", titlesOf(reading), err)
	}
}

// pointsScript draws discs in WebGL under the chart of barsScript, above its bars.
const pointsScript = `<canvas width=300 height=210 style="position:absolute"></canvas><script>bars("A");
	const gl = document.querySelector("canvas").getContext("webgl"), program = gl.createProgram();
	for (const [type, source] of [
		[gl.VERTEX_SHADER, "attribute vec2 p; void main() { gl_Position = vec4(p.x / 150. - 1., 1. - p.y / 105., 0, 1); gl_PointSize = 8.; }"],
		[gl.FRAGMENT_SHADER, "void main() { if (length(gl_PointCoord - .5) > .5) discard; gl_FragColor = vec4(1, 0, 0, 1); }"]]) {
		const shader = gl.createShader(type); gl.shaderSource(shader, source); gl.compileShader(shader); gl.attachShader(program, shader);
	}
	gl.linkProgram(program); gl.useProgram(program); gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
	gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([7, 3, 8].flatMap((v, i) => [75 + 80 * i, 180 - 15 * v])), gl.STATIC_DRAW);
	gl.enableVertexAttribArray(0); gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0); gl.drawArrays(gl.POINTS, 0, 3)</script>`

func TestPointsInWebGLAreReadAndNeverComplete(t *testing.T) {
	session := openSession(t, underpaint.Options{})
	testbed.Must(t, session.Navigate(t.Context(), testbed.HTML(t, `<body>`+barsScript+pointsScript)))
	reading, err := session.ReadCharts(t.Context(), underpaint.ChartOptions{})
	if err != nil || len(reading.Charts) != 1 || len(reading.Charts[0].Series) != 2 {
		t.Fatalf("got %+v, %v", reading, err)
	}
	c := reading.Charts[0]
	if c.Complete || !slices.EqualFunc(c.Series[1].Points, []float64{7, 3, 8}, func(p chart.Point, y float64) bool { return math.Abs(*p.Y-y) <= p.Tolerance }) {
		t.Errorf("got\n%s", c.Describe(0))
	}
}
