package executor_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// do runs actions that are written as in a batch, without the brackets.
func (b bench) do(actions string) executor.Report {
	b.Helper()
	return b.must(b.parse(actions)...)
}

func (b bench) parse(actions string) []executor.Action {
	b.Helper()
	parsed, err := executor.ReadActions("-", strings.NewReader("["+actions+"]"))
	testbed.Must(b, err)
	return parsed
}

// refused fails unless the actions end in an error with some words, and returns the step that failed.
func (b bench) refused(actions, words string) executor.Step {
	b.Helper()
	report, err := b.try(b.parse(actions)...)
	if err == nil || !strings.Contains(err.Error(), words) {
		b.Fatalf("got %v, want an error with %q", err, words)
	}
	return report.Steps[report.Completed]
}

// polling is a game whose handlers only note the input. Its frame picks what is under the pointer after it has looked at the button.
const polling = `<canvas id=c width=400 height=200></canvas><script>
	let x = -1, down, was, hovered; const keys = new Set(), before = new Set(), log = [];
	onpointermove = (e) => x = e.clientX; onpointerdown = () => down = true; onpointerup = () => down = false;
	onkeydown = (e) => keys.add(e.key); onkeyup = (e) => keys.delete(e.key);
	function frame(draws) {
		if (down !== was && was !== undefined) log.push((down ? "down " : "up ") + hovered);
		was = down ?? false; hovered = Math.floor(x / 100);
		for (const key of keys) if (!before.has(key)) log.push(key);
		before.clear(); keys.forEach((key) => before.add(key));
		if (draws) c.getContext("2d").clearRect(0, 0, 9, 9);
		window.frames_ = (window.frames_ ?? 0) + 1;
	}
	down = false;
	</script>`

func TestAnAppThatPollsSeesEveryPressHoweverSlowItsFrames(t *testing.T) {
	for name, loop := range map[string]string{
		"every frame":  `(function next() { frame(false); requestAnimationFrame(next) })()`,
		"heavy frames": `(function next() { frame(false); for (const end = performance.now() + 120; performance.now() < end; ); requestAnimationFrame(next) })()`,
		"a slow timer": `setInterval(frame, 180, true)`,
	} {
		t.Run(name, func(t *testing.T) {
			tab := testbed.Open(t, testbed.HTML(t, polling+"<script>"+loop+"</script>"), slices.Concat(executor.Scripts(), tap.Scripts())...)
			b := bench{t, tab, executor.New(tab)}
			testbed.Until(t, tab, "window.frames_ > 4")
			b.do(`{"act":"click","at":[50,50]},{"act":"hover","at":[250,50]},{"act":"click","at":[350,50]},
				{"act":"press","key":"x"},{"act":"press","key":"x"},{"act":"type","text":"aa"}`)
			b.holds(`log.join() === "down 0,up 0,down 3,up 3,x,x,a,a"`, "log")
		})
	}
}

func TestSeparateClicksAreNoDoubleClick(t *testing.T) {
	b := open(t, `<canvas id=c width=400 height=200></canvas><script>let up; gaps = []; doubles = 0;
		c.onpointerdown = (e) => up && gaps.push(e.timeStamp - up); c.onpointerup = (e) => up = e.timeStamp; c.ondblclick = () => doubles++</script>`)
	b.do(`{"act":"click","selector":"#c"},{"act":"click","selector":"#c"},{"act":"click","selector":"#c","at":[9,9]}`)
	b.holds("gaps[0] > 500 && gaps[1] > 300 && doubles === 0", "[gaps, doubles]")
	b.do(`{"act":"click","selector":"#c","count":2}`)
	b.holds("doubles === 1", "doubles")
}

func TestADragRestsBeforeItsRelease(t *testing.T) {
	b := open(t, `<canvas id=c width=400 height=200 draggable=true ondragstart="return false"></canvas><script>let moved;
		c.onpointermove = (e) => moved = e.timeStamp; c.onpointerup = (e) => rested = e.timeStamp - moved</script>`)
	if note := b.do(`{"act":"drag","selector":"#c","by":[120,0]}`).Steps[0].Note; note != "" {
		t.Errorf("a drag and drop that the page cancelled has the note %q", note)
	}
	b.holds("rested >= 200", "rested")
}

const keyLog = `<canvas id=c width=400 height=200 tabindex=0></canvas><script>log = []; held = {}; repeats = 0;
	onkeydown = onpointerdown = (e) => e.repeat ? repeats++ : (held[e.code ?? "button"] = e.timeStamp, log.push((e.code ?? "button") + (e.shiftKey ? "^" : "")));
	onkeyup = onpointerup = (e) => { lasted = e.timeStamp - held[e.code ?? "button"]; delete held[e.code ?? "button"]; log.push("/" + (e.code ?? "button")) }</script>`

func TestModifiersAreKeys(t *testing.T) {
	b := open(t, keyLog)
	b.do(`{"act":"type","selector":"#c","text":"Ab_"},{"act":"click","selector":"#c","modifiers":["Shift"]}`)
	b.holds(`log.join(" ") === "ShiftLeft^ KeyA^ /KeyA /ShiftLeft KeyB /KeyB ShiftLeft^ Minus^ /Minus /ShiftLeft ShiftLeft^ button^ /button /ShiftLeft"`, "log")
}

func TestEditingChordsFollowThePagesPlatform(t *testing.T) {
	for platform, modifier := range map[string]string{"MacIntel": "Meta", "Win32": "Control"} {
		b := open(t, fmt.Sprintf(`<input id=f value=old><script>Object.defineProperty(navigator, "platform", {value: %q});
			keys = []; onkeydown = (e) => keys.push(e.key)</script>`, platform))
		b.do(`{"act":"fill","selector":"#f","text":"new"},{"act":"press","key":"ControlOrMeta+b"}`)
		b.holds(fmt.Sprintf(`f.value === "new" && keys.join() === "%[1]s,a,%[1]s,b"`, modifier), "[f.value, keys]")
	}
}

func TestHoldsLastAndEndOnEveryWayOut(t *testing.T) {
	b := open(t, keyLog)
	b.do(`{"act":"press","key":"ArrowRight","seconds":0.7}`)
	b.holds("lasted >= 700 && repeats > 0", "[lasted, repeats]")
	b.do(`{"act":"click","selector":"#c","seconds":0.3}`)
	b.holds("lasted >= 300", "lasted")
	for _, a := range []executor.Action{
		{Act: "press", Key: "Shift+x", Seconds: 60},
		{Act: "click", Selector: "#c", At: &page.Point{X: 9, Y: 9}, Modifiers: []string{"Alt"}, Seconds: 60},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			defer cancel()
			testbed.Until(t, b.tab, "Object.keys(held).length === 2")
		}()
		if report, err := b.driver.Run(ctx, []executor.Action{a}, executor.Options{}); !errors.Is(err, context.Canceled) || report.Steps[0].Dispatch != executor.Sent {
			t.Errorf("%s: %+v", a.Act, report.Steps[0])
		}
		b.holds("Object.keys(held).length === 0", "log")
	}
}

func TestRealEnginesGetEachClickAndKey(t *testing.T) {
	b := openURL(t, "/input/index.html?app=aframe")
	testbed.Until(t, b.tab, "window.drawn > 2")
	b.do(`{"act":"click","selector":"canvas","at":[64,80]},{"act":"click","selector":"canvas","at":[328,80]}`)
	b.holds(`got.join() === "box0,box3"`, "got")

	testbed.Must(t, b.tab.Navigate(t.Context(), testbed.Server(t).URL+"/input/index.html?app=phaser"))
	testbed.Until(t, b.tab, "window.drawn > 2")
	b.do(`{"act":"press","key":"ArrowUp"},{"act":"press","key":"ArrowUp"},{"act":"press","key":"ArrowLeft"}`)
	b.holds(`got.join() === "ArrowUp,ArrowUp,ArrowLeft"`, "got")
}
