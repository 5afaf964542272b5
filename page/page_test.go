package page_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const probe = `__underpaint.define("probe", (up) => {
	const early = !globalThis.started;
	return {
		state: () => ({early, late: up.late, started: !!globalThis.started}),
		canvas: () => up.idOf(globalThis.canvas),
		same: (id) => up.node(id) === globalThis.canvas,
	};
});`

var probes = []page.Script{{Source: probe, World: page.Main}, {Source: probe, World: page.Worker}}

type probeState struct{ Early, Late, Started bool }

func nested(t *testing.T) string {
	const start = "<script>started = true</script>"
	back := testbed.HTML(t, start)
	cross := testbed.CrossHTML(t, start+fmt.Sprintf(`<iframe src=%q></iframe>`, back))
	return testbed.HTML(t, start+fmt.Sprintf(`<iframe src=%q></iframe><iframe srcdoc=%q></iframe>
		<script>new Worker(URL.createObjectURL(new Blob(["started = true; postMessage(1)"]))).onmessage = () => worked = true</script>`, cross, start))
}

func TestScriptsRunInEveryFrameAndWorker(t *testing.T) {
	for _, late := range []bool{false, true} {
		t.Run(fmt.Sprint("late=", late), func(t *testing.T) {
			var tab *page.Page
			if late {
				tab = testbed.Open(t, nested(t))
				testbed.Until(t, tab, "worked")
				tab = testbed.Reattach(t, tab, probes...)
			} else {
				tab = testbed.Open(t, nested(t), probes...)
				testbed.Until(t, tab, "worked")
			}
			if len(tab.Frames()) != 4 || len(tab.Workers()) != 1 {
				t.Fatalf("%d frames and %d workers, want 4 and 1", len(tab.Frames()), len(tab.Workers()))
			}
			want := probeState{Early: !late, Late: late, Started: true}
			var got probeState
			for i, frame := range tab.Frames() {
				testbed.Must(t, frame.Call(t.Context(), page.Main, "probe.state", &got))
				if got != want {
					t.Errorf("frame %d: %+v, want %+v", i, got, want)
				}
			}
			testbed.Must(t, tab.Workers()[0].Call(t.Context(), "probe.state", &got))
			if got != want {
				t.Errorf("worker: %+v, want %+v", got, want)
			}
		})
	}
}

func TestWorldsAgreeOnACanvasInAClosedRoot(t *testing.T) {
	tab := testbed.Open(t, testbed.HTML(t, `<div id=host></div><div><template shadowrootmode=closed><canvas></canvas></template></div>
		<script>canvas = host.attachShadow({mode: "closed"}).appendChild(document.createElement("canvas"));
		JSON.parse = Array.prototype.map = Reflect.apply = EventTarget.prototype.dispatchEvent = CustomEvent = null</script>`), probes...)
	for range 2 {
		canvases, err := tab.Canvases(t.Context())
		testbed.Must(t, err)
		if len(canvases) != 2 {
			t.Fatalf("%d canvases, want 2", len(canvases))
		}
		var id int
		var same bool
		frame := canvases[0].Frame
		testbed.Must(t, frame.Call(t.Context(), page.Main, "probe.canvas", &id))
		testbed.Must(t, frame.Call(t.Context(), page.Main, "probe.same", &same, id))
		if frame.Element(id) != canvases[0] || !same {
			t.Errorf("the main world's canvas is %s (same: %v), want %s", frame.Element(id).Ref, same, canvases[0].Ref)
		}
		tab = testbed.Reattach(t, tab, probes...)
	}
}

func TestFind(t *testing.T) {
	url := testbed.HTML(t, `<style>.s{position:absolute;left:0;top:300px}</style><canvas id=a></canvas><canvas id=b></canvas>
		<canvas class=s id=top style="z-index:2"></canvas><canvas class=s></canvas><p hidden></p><p id=shown>x</p>`)
	tab := testbed.Open(t, url)
	for selector, want := range map[string]string{
		"#a": "canvas#a", ".s": "canvas#top", "p": `p#shown "x"`,
		"canvas": "matches several elements (canvas#a, canvas#b", "video": "nothing matches", "a[": "not a valid CSS selector",
	} {
		element, err := tab.Find(t.Context(), "", selector)
		got := fmt.Sprint(err)
		if err == nil {
			got, _ = element.Describe(t.Context())
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", selector, got, want)
		}
	}

	first, _ := tab.Find(t.Context(), "", "#a")
	testbed.Eval(t, tab, `document.body.prepend(document.createElement("canvas"))`, nil)
	if again, err := tab.Find(t.Context(), "", "#a"); err != nil || again.Ref != first.Ref {
		t.Errorf("the ref changed from %s: %v, %v", first.Ref, again, err)
	}
	testbed.Must(t, tab.Navigate(t.Context(), url))
	if _, err := tab.Find(t.Context(), first.Ref, ""); !errors.Is(err, page.ErrNavigated) {
		t.Errorf("a ref of the last document gave %v", err)
	}
}

func TestDeadURLIsBadInput(t *testing.T) {
	tab := testbed.Open(t, "")
	for url, want := range map[string]string{testbed.Server(t).URL + "/missing": "HTTP 404", "http://nowhere.invalid/": "name not resolved"} {
		if err := tab.Navigate(t.Context(), url); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", url, err, want)
		}
	}
}

func TestDialogEndsWaitsUntilAnswered(t *testing.T) {
	tab := testbed.Open(t, testbed.HTML(t, ""))
	err := tab.Command(t.Context(), "Runtime.evaluate", map[string]any{"expression": `answer = prompt("Name?")`}, nil)
	var dialog *page.Dialog
	if !errors.As(err, &dialog) || dialog.Message != "Name?" {
		t.Fatalf("got %v, want the dialog", err)
	}
	testbed.Must(t, tab.Answer(t.Context(), true, "Ada"))
	testbed.Until(t, tab, `answer === "Ada"`)
}

func TestElementScreenshotIsTheContentBox(t *testing.T) {
	for _, ratio := range []float64{1, 2} {
		tab := testbed.Open(t, "")
		testbed.Must(t, tab.SetViewport(t.Context(), 600, 400, ratio))
		testbed.Must(t, tab.Navigate(t.Context(), testbed.HTML(t, `<canvas id=c width=700 height=900 style="border:7px solid blue;padding:3px"></canvas>
			<script>g = c.getContext("2d"); g.fillStyle = "red"; g.fillRect(0, 0, 700, 900); g.fillStyle = "lime"; g.fillRect(690, 890, 10, 10)</script>`)))
		canvas, err := tab.Find(t.Context(), "", "canvas")
		testbed.Must(t, err)
		picture, err := canvas.FullScreenshot(t.Context())
		testbed.Must(t, err)
		counts := map[[4]uint8]int{}
		for i := 0; i < len(picture.Pix); i += 4 {
			counts[[4]uint8(picture.Pix[i:])]++
		}
		area := int(ratio * ratio)
		// Scaling blends the pixels along the green corner's edge.
		if red, green := counts[[4]uint8{255, 0, 0, 255}], counts[[4]uint8{0, 255, 0, 255}]; red < 629850*area || green < 80*area {
			t.Errorf("ratio %v: %v has the colours %v", ratio, picture.Rect, counts)
		}
	}
}
