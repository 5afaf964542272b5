package executor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const touchPad = padCanvas + `<script>c.style.touchAction = "none"; pad(c); kinds = new Set();
	c.addEventListener("pointermove", (e) => e.buttons && kinds.add(e.pointerType + " " + e.pressure))</script>`

func withPointer(strokes []executor.Action, pointer string) []executor.Action {
	for i := range strokes {
		strokes[i].Pointer, strokes[i].Pressure = pointer, new(0.75)
	}
	return strokes
}

func TestPenAndTouchDrawAndAreGuarded(t *testing.T) {
	for _, pointer := range []string{"pen", "touch"} {
		t.Run(pointer, func(t *testing.T) {
			b, strokes := open(t, touchPad), withPointer(inked(zigzags(8)), pointer)
			b.must(strokes[:3]...)
			b.received("strokes", strokes[:3], 0.01)
			b.holds(fmt.Sprintf(`[...kinds].join() === "%s 0.75"`, pointer), "[...kinds]")

			testbed.Eval(t, b.tab, "onstroke = (i, moves) => i === 4 && moves === 3 && traps.covered(c)", nil)
			if _, err := b.try(strokes[3:]...); changeOf(err) != executor.Covered {
				t.Errorf("the error is %v", err)
			}
			b.holds("trapped() === 0 && !down && strokes.length === 5", "[trapped(), down, strokes.length]")
		})
	}
}

func TestTapAndPinch(t *testing.T) {
	b := open(t, `<button id=go onclick="taps.push(event.pointerType)">Go</button><p id=words style="height:300px">Words</p>
		<canvas id=c width=400 height=300 style="touch-action:none"></canvas><script>taps = []; let first;
		const gap = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
		c.addEventListener("touchstart", (e) => e.touches.length === 2 && (first = gap(e.touches)));
		c.addEventListener("touchmove", (e) => scale = gap(e.touches) / first);
		c.addEventListener("touchend", (e) => fingers = e.touches.length)</script>`)
	b.do(`{"act":"click","selector":"#go","pointer":"touch"}`)
	b.holds(`taps.join() === "touch"`, "taps")
	for _, scale := range []float64{2, 0.25} {
		b.do(fmt.Sprintf(`{"act":"pinch","selector":"#c","scale":%g}`, scale))
		b.holds(fmt.Sprintf("Math.abs(scale / %g - 1) < 0.01 && fingers === 0", scale), "[scale, fingers]")
	}
	b.refused(`{"act":"pinch","selector":"#go","scale":10}`, "no room")
	b.refused(`{"act":"pinch","selector":"#words","scale":2}`, "left the pinch to the browser")
	b.do(`{"act":"click","selector":"#go"}`)
	b.holds("taps.length === 2 && visualViewport.scale === 1", "[taps, visualViewport.scale]")
}

func TestPointerLock(t *testing.T) {
	b := open(t, `<canvas id=c width=500 height=300></canvas><button>Out</button><script>turn = [0, 0]; shots = 0;
		c.onmousedown = () => document.pointerLockElement ? shots++ : c.requestPointerLock();
		onmousemove = (e) => { if (document.pointerLockElement) { turn[0] += e.movementX; turn[1] += e.movementY } }</script>`)
	b.do(`{"act":"click","selector":"#c"}`)
	testbed.Until(t, b.tab, "document.pointerLockElement")
	b.do(`{"act":"hover","selector":"#c","at":[350,150]},{"act":"click","selector":"#c"},{"act":"hover","by":[-30,20]},{"act":"hover","by":[3000,0]}`)
	b.holds(`turn.join() === "3070,20" && shots === 1`, "[turn, shots]")
	b.refused(`{"act":"click","selector":"button"}`, "the pointer is locked to canvas#c")
	b.do(`{"act":"press","key":"Escape"},{"act":"click","selector":"button"}`)
}

func TestHoverMovesOnByADistance(t *testing.T) {
	b := open(t, `<canvas id=c width=400 height=200 style="position:fixed;left:0;top:0" onpointermove="at = [event.x, event.y]"></canvas>`)
	b.do(`{"act":"hover","selector":"#c","by":[10,5]},{"act":"hover","by":[-100,0]}`)
	b.holds(`at.join() === "110,105"`, "at")
}

func TestAHeldDrag(t *testing.T) {
	b := open(t, `<canvas id=c width=400 height=200 style="position:fixed;left:0;top:0"></canvas><script>down = false; keys = [];
		c.onpointerdown = () => down = true; c.onpointermove = (e) => x = e.x; c.onpointerup = () => down = false; onkeydown = (e) => keys.push(e.key + down)</script>`)
	const hold = `{"act":"drag","selector":"#c","at":[50,50],"by":[100,0],"hold":true}`
	more := func(actions string) {
		_, err := b.driver.Run(t.Context(), b.parse(actions), executor.Options{More: true})
		testbed.Must(t, err)
	}
	more(hold + `,{"act":"wait","seconds":0.01}`)
	b.holds("down && x === 150", "[down, x]")
	more(`{"act":"press","key":"r"},{"act":"hover","by":[40,0]}`)
	b.holds(`down && x === 190 && keys.join() === "rtrue"`, "[down, x, keys]")
	more(`{"act":"release"}`)
	b.holds("!down", "down")
	b.refused(`{"act":"release"}`, "nothing is held")
	b.do(hold)
	b.holds("!down", "down")
	b.refused(hold+`,{"act":"click","selector":"#c"}`, "a drag is being held")
	b.holds("!down", "down")
}

func TestADropIntoAnotherFrame(t *testing.T) {
	const board = `<body style="margin:0"><canvas id=board width=400 height=200></canvas><script>board.ondragover = (e) => e.preventDefault();
		board.ondrop = board.onpointerup = (e) => { e.preventDefault(); top.postMessage([e.dataTransfer?.getData("text/plain") ?? "up", e.offsetX, e.offsetY].join(), "*") }</script>`
	for name, serve := range map[string]func(testing.TB, string) string{"same origin": testbed.HTML, "cross origin": testbed.CrossHTML} {
		t.Run(name, func(t *testing.T) {
			b := open(t, `<body style="margin:0"><div id=pump draggable=true style="width:80px;height:40px">Pump</div>
				<iframe style="border:0;display:block" width=400 height=200 src="`+serve(t, board)+`"></iframe><script>drops = [];
				pump.ondragstart = (e) => e.dataTransfer.setData("text/plain", "pump"); onmessage = (e) => drops.push(e.data);
				ends = 0; pump.ondragend = () => ends++</script>`)
			report := b.do(`{"act":"drag","selector":"#pump","to_selector":"#board"},{"act":"drag","selector":"#pump","by":[100,80]},
				{"act":"drag","selector":"#pump","to_selector":"#board","to":[20,30],"hold":true},{"act":"release"},{"act":"drag","selector":"#pump","by":[300,0]}`)
			testbed.Until(t, b.tab, "drops.length === 3")
			b.holds(`drops.join(" ") === "pump,200,100 pump,140,60 pump,20,30" && ends === 4`, "[drops, ends]")
			if report.Steps[1].Note != "" || !strings.Contains(report.Steps[4].Note, "nothing at the end of the drag took a drop") {
				t.Errorf("%+v", report.Steps)
			}
		})
	}
}

func TestUpload(t *testing.T) {
	file := filepath.Join(t.TempDir(), "note.txt")
	testbed.Must(t, os.WriteFile(file, []byte("hello"), 0o600))
	framed := testbed.CrossHTML(t, `<label>Framed<input type=file hidden onchange="files[0].text().then((text) => top.postMessage(text, '*'))"></label>`)
	b := open(t, `<input id=f type=file hidden><button id=ask>Open</button><button id=idle>Idle</button><iframe src="`+framed+`"></iframe><script>got = []; clicks = 0;
		onmessage = (e) => got.push(e.data); onclick = () => clicks++;
		f.onchange = async ({target, isTrusted}) => { const [file] = target.files; target.value = ""; got.push(isTrusted && await file.text()) };
		ask.onclick = () => Object.assign(document.createElement("input"), {type: "file", onchange: f.onchange}).click()</script>`)
	upload := func(target string, files ...string) string {
		return fmt.Sprintf(`{"act":"upload",%s"files":%s}`, target, strings.ReplaceAll(fmt.Sprintf("%q", files), `" "`, `","`))
	}
	if _, err := b.try(b.parse(`{"act":"click","selector":"#idle"},` + upload(`"selector":"#f",`, file+".gone"))...); fault.ExitCode(err) != 2 {
		t.Errorf("a missing file: %v", err)
	}
	b.holds("clicks === 0", "clicks")
	report := b.do(upload(`"selector":"#f",`, file) + "," + upload(`"selector":"label",`, file) + "," + upload(`"selector":"#ask",`, file) + `,{"act":"click","selector":"#ask"}`)
	if !strings.Contains(report.Steps[3].Note, "file chooser") || report.Steps[2].Note != "" {
		t.Errorf("%+v", report.Steps)
	}
	b.do(upload("", file))
	testbed.Until(t, b.tab, `got.join() === "hello,hello,hello,hello"`)
	b.refused(upload("", file), "no file chooser is open")
	b.refused(upload(`"selector":"#f",`, file, file), "one file only")
}
