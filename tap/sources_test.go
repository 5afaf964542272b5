package tap

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestDrawingIsFollowedToWhereItLands(t *testing.T) {
	const offscreen = `const o = new OffscreenCanvas(100, 50).getContext("2d"); o.fillText("cached", 10, 20); o.fillText("other", 60, 45); `
	s := newSheet(t)
	for _, c := range []struct {
		name, script string
		at           Point
		texts        int
	}{
		{"copied", `c.drawImage(o.canvas, 30, 40)`, Point{X: 40, Y: 60}, 2},
		{"scaled", `c.drawImage(o.canvas, 0, 0, 200, 100)`, Point{X: 20, Y: 40}, 2},
		{"cropped", `c.translate(5, 5); c.drawImage(o.canvas, 5, 5, 50, 20, 100, 100, 50, 20)`, Point{X: 110, Y: 120}, 1},
		{"turned", `c.translate(100, 0); c.rotate(Math.PI / 2); c.drawImage(o.canvas, 0, 0)`, Point{X: 80, Y: 10}, 2},
		{"source cleared afterwards", `c.drawImage(o.canvas, 0, 0); o.clearRect(0, 0, 100, 50); o.fillText("later", 9, 9)`, Point{X: 10, Y: 20}, 2},
		{"through two canvases", `const m = fresh(); m.drawImage(o.canvas, 1, 2); c.drawImage(m.canvas, 10, 20)`, Point{X: 21, Y: 42}, 2},
		{"as a transferred bitmap", `c.drawImage(o.canvas.transferToImageBitmap(), 5, 5); c.drawImage(o.canvas, 99, 99)`, Point{X: 15, Y: 25}, 2},
		{"as a created bitmap", `c.drawImage(await createImageBitmap(o.canvas, 5, 5, 50, 20, {resizeWidth: 100, resizeHeight: 40}), 0, 0)`, Point{X: 10, Y: 30}, 1},
		{"scrolled onto itself", `c.drawImage(o.canvas, 0, 50); c.globalCompositeOperation = "copy"; c.drawImage(c.canvas, 0, -30)`, Point{X: 10, Y: 40}, 2},
		{"in a bitmap renderer", `const b = document.createElement("canvas"); b.style.cssText = "width:200px;height:100px"; c.canvas.replaceWith(b);
			b.getContext("bitmaprenderer").transferFromImageBitmap(o.canvas.transferToImageBitmap())`, Point{X: 20, Y: 40}, 2},
		{"from another frame", `const f = document.body.appendChild(document.createElement("iframe")); const m = f.contentDocument.createElement("canvas").getContext("2d");
			m.drawImage(o.canvas, 1, 1); c.drawImage(m.canvas, 1, 1)`, Point{X: 12, Y: 22}, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			list := s.draw(t, offscreen+c.script)
			if len(list.Texts) != c.texts || list.Texts[0].Text != "cached" || !near(list.Texts[0].Anchor, c.at) {
				t.Errorf("got %+v, want %d texts with the first at %v", list.Texts, c.texts, c.at)
			}
		})
	}
}

// workerPage starts three workers from one script, which draw their names as the handler says.
func workerPage(handler, start string) string {
	return fmt.Sprintf(`<canvas></canvas><canvas></canvas><canvas></canvas><script>
		const source = URL.createObjectURL(new Blob([%q]));
		window.replies = [];
		document.querySelectorAll("canvas").forEach((canvas, i) => { const worker = new Worker(source), name = "worker " + i; %s });
	</script>`, "onmessage = ({data}) => {"+handler+"}", start)
}

func TestCanvasesThatWorkersDraw(t *testing.T) {
	for name, body := range map[string]string{
		"transferred canvas": workerPage(
			`data.to.canvas.width = 600; data.to.canvas.height = 300; const c = data.to.canvas.getContext("2d"); c.fillText(data.name, 40, 60); postMessage(Object.keys(data).length)`,
			`canvas.style.width = "300px"; const off = canvas.transferControlToOffscreen(); worker.postMessage({name, to: {canvas: off}}, [off]); worker.onmessage = (e) => replies.push(e.data)`),
		"posted bitmaps": workerPage(
			`const c = new OffscreenCanvas(300, 150).getContext("2d");
			for (const text of ["stale", data]) { c.fillText(text, 15, 25); const bitmap = c.canvas.transferToImageBitmap(); postMessage({bitmap, last: text === data}, [bitmap]) }`,
			`worker.postMessage(name); const c = canvas.getContext("2d"); worker.onmessage = ({data}) => { c.reset(); c.drawImage(data.bitmap, 5, 5); if (data.last) replies.push(2) }`),
	} {
		t.Run(name, func(t *testing.T) {
			tab := open(t, body)
			testbed.Until(t, tab, `replies.join() === "2,2,2"`)
			lists := read(t, tab, Options{Settle: patient})
			wantTexts(t, shown(lists...), "worker 0", "worker 1", "worker 2")
			for _, list := range lists {
				if list.NoStream || list.Partial || len(list.Images) > 0 || !near(list.Texts[0].Anchor, Point{X: 20, Y: 30}) {
					t.Errorf("got %+v", list)
				}
			}
		})
	}
}

func canvasSaying(text string) string {
	return fmt.Sprintf(`<canvas width=100 height=40></canvas><script>document.currentScript.previousSibling.getContext("2d").fillText(%q, 9, 20)</script>`, text)
}

const shadowCanvases = `<script>for (const mode of ["open", "closed"]) {
	const root = document.body.appendChild(document.createElement("div")).attachShadow({mode});
	root.appendChild(document.createElement("canvas")).getContext("2d").fillText(mode, 9, 20);
}</script>`

func TestCanvasesInFramesAndShadowRoots(t *testing.T) {
	tab := open(t, canvasSaying("top")+shadowCanvases+`<div hidden>`+canvasSaying("hidden")+`</div>`+
		`<iframe src="`+testbed.HTML(t, canvasSaying("same"))+`"></iframe><iframe src="`+testbed.CrossHTML(t, canvasSaying("cross"))+`"></iframe>`)
	lists := read(t, tab, Options{})
	texts := shown(lists...)
	slices.Sort(texts)
	wantTexts(t, texts, "closed", "cross", "open", "same", "top")
	for _, list := range lists {
		element, err := tab.Find(t.Context(), list.Ref, "")
		testbed.Must(t, err)
		wantTexts(t, shown(only(t, tab, Options{Canvas: element})), shown(list)...)
		if list.Partial {
			t.Errorf("%q is marked partial", shown(list))
		}
	}
}

func TestStackedCanvasesAreOnePicture(t *testing.T) {
	tab := open(t, `<style>canvas { position: absolute; width: 300px; height: 150px }</style>
		<canvas id=upper width=600 height=300 style="z-index: 2"></canvas><canvas id=lower></canvas><script>
		const [up, down] = [upper.getContext("2d"), lower.getContext("2d")];
		down.fillText("covered", 10, 20); down.fillText("below", 10, 100);
		up.fillStyle = "white"; up.fillRect(0, 0, 200, 60); up.clearRect(0, 150, 600, 150); up.fillStyle = "red"; up.fillText("above", 300, 200);
	</script>`)
	list := only(t, tab, Options{})
	wantTexts(t, shown(list), "below", "above")
	upper, err := tab.Find(t.Context(), "", "#upper")
	testbed.Must(t, err)
	matches, err := NewReader(tab).Find(t.Context(), "below")
	testbed.Must(t, err)
	if !slices.Equal(list.Layers, []string{list.Ref, upper.Ref}) || !near(list.Texts[1].Anchor, Point{X: 150, Y: 100}) || matches[0].Element != upper {
		t.Errorf("got %+v and %+v", list, matches)
	}
}

func TestDocumentTextNearACanvas(t *testing.T) {
	tab := open(t, `<body style="margin:0"><div style="position:relative"><canvas style="display:block;border:5px solid;padding:5px"></canvas>
		<span id=tick style="position:absolute;left:30px;top:40px">1</span>
		<table><tr><th><div style="display:inline-block;width:10px;height:10px;border:2px solid blue;background:red"></div><div style="display:inline-block">Sales</div></table>
		<p style="visibility:hidden">unseen</p><p style="margin-top:400px">far away</p></div><script>tick.append("2", "%")</script>`)
	labels := only(t, tab, Options{Labels: true}).Labels
	if len(labels) != 2 || labels[0].Text != "12%" || labels[0].Box.X != 20 || math.Abs(labels[0].Box.Y-30) > 2 || labels[0].Swatch != nil {
		t.Fatalf("got %+v", labels)
	}
	if swatch := labels[1].Swatch; swatch == nil || swatch.Fill.String() != "#ff0000" || swatch.Border.String() != "#0000ff" {
		t.Errorf("got swatch %+v", swatch)
	}
}

func TestALateAttachIsPartialUntilAReload(t *testing.T) {
	url := testbed.HTML(t, canvasSaying("early")+shadowCanvases+`<script>const c = document.querySelector("canvas").getContext("2d"); c.translate(10, 0)</script>`)
	tab := testbed.Reattach(t, testbed.Open(t, url), Scripts()...)
	lists := read(t, tab, Options{})
	if len(lists) != 3 || slices.ContainsFunc(lists, func(l List) bool { return !l.Partial || !l.NoStream }) {
		t.Fatalf("got %+v", lists)
	}
	testbed.Eval(t, tab, `c.fillText("late", 50, 20)`, nil)
	list := read(t, tab, Options{})[0]
	wantTexts(t, shown(list), "late")
	if text := Arrange(list).Describe(0); !strings.Contains(text, "partial") || !strings.Contains(text, "reload") || list.Texts[0].Anchor.X != 60 {
		t.Errorf("got %s", text)
	}
	testbed.Must(t, tab.Navigate(t.Context(), url))
	lists = read(t, tab, Options{})
	wantTexts(t, shown(lists...), "early", "open", "closed")
	if lists[0].Partial {
		t.Error("still partial after a reload")
	}
}
