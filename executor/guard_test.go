package executor_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func changeOf(err error) executor.Change {
	var refusal *executor.Refusal
	if errors.As(err, &refusal) {
		return refusal.Change
	}
	return executor.Change(fmt.Sprint(err))
}

func TestTrapsInABurstGetNoEvent(t *testing.T) {
	for _, trap := range []executor.Change{executor.Covered, executor.Moved, executor.Resized, executor.Replaced, executor.Relabelled, executor.Navigated} {
		t.Run(string(trap), func(t *testing.T) {
			b := openPad(t, "")
			testbed.Eval(t, b.tab, fmt.Sprintf("onstroke = (i, moves) => i === 20 && moves === 3 && traps.%s(c)", trap), nil)
			report, err := b.try(zigzags(200)...)
			if changeOf(err) != trap || !strings.Contains(err.Error(), string(trap)) {
				t.Errorf("the error is %v", err)
			}
			if cut, next := report.Steps[20], report.Steps[21]; report.Completed != 20 || cut.Dispatch != executor.Sent || next.Dispatch != executor.NotSent {
				t.Errorf("completed %d, then %+v and %+v", report.Completed, cut, next)
			}
			if trap == executor.Navigated {
				testbed.Must(t, b.tab.Loaded(t.Context()))
			} else {
				b.holds("strokes.length === 21 && strokes[20].length === 4", "[strokes.length, strokes[20]]")
			}
			b.holds("trapped() === 0", `seen.filter((e) => e.on === "trap")`)
			if trap != executor.Replaced {
				b.holds("!down", "seen.slice(-4)")
			}

			// The guard has stood down, and the button is up.
			testbed.Must(t, b.tab.Command(t.Context(), "Input.dispatchMouseEvent", map[string]any{"type": "mouseMoved", "x": 700, "y": 500}, nil))
			b.holds(`seen.at(-1).type === "mousemove" && seen.at(-1).buttons === 0`, "seen.slice(-3)")
		})
	}
}

func TestTrapsAroundACrossOriginFrame(t *testing.T) {
	for _, trap := range []executor.Change{executor.Covered, executor.Moved} {
		t.Run(string(trap), func(t *testing.T) {
			// A burst starves the frame's messages, but not its requests. The second of these two lets the first be answered.
			var both sync.WaitGroup
			both.Add(2)
			gate := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { both.Done(); both.Wait() }))
			t.Cleanup(func() { _ = gate.Config.Close() })
			inner := testbed.CrossHTML(t, padCanvas+fmt.Sprintf(`<script>pad(c); onstroke = (i, moves) => i === 20 && !moves && navigator.sendBeacon(%q)</script>`, gate.URL))
			b := open(t, padScript+fmt.Sprintf(`<iframe id=f src=%q width=450 height=350></iframe>
				<script>fetch(%q, {mode: "no-cors"}).then(() => traps.%s(f))</script>`, inner, gate.URL, trap))
			if _, err := b.try(zigzags(2000)...); changeOf(err) != trap {
				t.Errorf("the error is %v", err)
			}
			b.holds("trapped() === 0", `seen.filter((e) => e.on === "trap")`)
		})
	}
}

func TestAFrameBornOverTheTargetGetsNoEvent(t *testing.T) {
	b := openPad(t, "")
	testbed.Eval(t, b.tab, `hits = 0; onstroke = (i, moves) => { if (i !== 10 || moves) return;
		const frame = document.body.appendChild(document.createElement("iframe"));
		frame.style.cssText = "position:fixed;left:0;top:0;width:100%;height:100%";
		for (const type of ["pointermove", "pointerdown", "pointerup", "click"]) frame.contentWindow.addEventListener(type, () => hits++) }`, nil)
	if _, err := b.try(zigzags(100)...); changeOf(err) != executor.Covered {
		t.Errorf("the error is %v", err)
	}
	b.holds("hits === 0 && strokes.length === 11", "[hits, strokes.length]")
}

func TestAButtonThatChangesIsNotClicked(t *testing.T) {
	for _, c := range []struct {
		on       string
		dispatch executor.Dispatch
	}{{"pointermove", executor.NotSent}, {"pointerdown", executor.Sent}, {"mouseup", executor.Sent}} {
		b := open(t, fmt.Sprintf(`<button on%s="this.textContent = 'Delete all'" onclick="clicked = true" style="width:200px">Archive</button>`, c.on))
		report, err := b.try(executor.Action{Act: "click", Selector: "button"})
		if changeOf(err) != executor.Relabelled || report.Steps[0].Dispatch != c.dispatch || !strings.Contains(err.Error(), `"Archive" to "Delete all"`) {
			t.Errorf("on %s: %+v", c.on, report.Steps[0])
		}
		b.holds("!window.clicked", "0")
	}
}

func TestRefusalsBeforeAnyInput(t *testing.T) {
	b := open(t, padScript+`<button id=off disabled>Off</button><button id=gone hidden>Gone</button>
		<div style="position:relative"><button id=under>Under</button><div id=veil style="position:absolute;inset:0"></div></div>`)
	for selector, want := range map[string]executor.Change{"#off": executor.Disabled, "#gone": executor.Hidden, "#under": executor.Covered} {
		if report, err := b.try(executor.Action{Act: "click", Selector: selector}); changeOf(err) != want || report.Steps[0].Dispatch != executor.NotSent {
			t.Errorf("%s: %+v", selector, report.Steps[0])
		}
	}
	b.holds("seen.length === 0", "seen")
}
