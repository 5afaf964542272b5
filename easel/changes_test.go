package easel_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestTheReportSaysWhatElseWasChanged(t *testing.T) {
	for quirks, fate := range map[string]string{"": "drawn and undone", "without=undo": "left in the document"} {
		a := pad(t, quirks)
		result := a.mustPaint(easel.Job{Plan: ticks(9)})
		var want []string
		testbed.Eval(t, a.tab, `["the colour is now " + color.value, "the size is now " + size.value, (presses - 9) + " test strokes were `+fate+`"]`, &want)
		if !slices.Equal(result.Changed, want) {
			t.Errorf("got %q, want %q", result.Changed, want)
		}
	}
}

func TestTheReportSaysWhatTheAppHasChangedOfItself(t *testing.T) {
	a := pad(t, "")
	a.run(`tools.insertAdjacentHTML("afterend", "<div class=layers-panel style='position: fixed; right: 0'><b>Up</b><b>Down</b><ol id=layers><li>Paper</ol></div>")`)
	grow := `layers.insertAdjacentHTML("beforeend", "<li>Brush<li>Brush"); localStorage.painted = Math.random(); canvas.style.height = "200px"`
	result, _ := a.paint(easel.Job{Plan: ticks(4), Profile: padProfile(t), OnProgress: a.whenDone(4, grow)})
	for _, want := range []string{"the app lists 3 layers, where it had 1", "the surface is 267x200, where it was 240x180", "the app has written to its cookies or local storage"} {
		if !slices.Contains(result.Changed, want) {
			t.Errorf("%q is not in %q", want, result.Changed)
		}
	}
}

// sharedBoard makes the pad store strokes late: it shows a notice while it has some in hand, and stores ten at each tick.
func (a *app) sharedBoard(notice string, tickMillis int) {
	a.run(fmt.Sprintf(`document.body.insertAdjacentHTML("beforeend", "<p id=note role=status></p><p role=status>Offline mode</p>");
		window.stored = window.mostBehind = 0;
		const show = () => { note.textContent = strokes.length > stored ? %q : ""; mostBehind = Math.max(mostBehind, strokes.length - stored) };
		addEventListener("pointerup", show);
		addEventListener("pointerup", function begin() {
			removeEventListener("pointerup", begin);
			setInterval(() => { stored = Math.min(stored + 10, strokes.length); show() }, %d);
		})`, notice, tickMillis))
}

func TestPaintingWaitsForAnAppThatAsksToSlowDown(t *testing.T) {
	a := pad(t, "")
	a.sharedBoard("Slow down briefly", 300)
	result := a.mustPaint(easel.Job{Plan: ticks(40), Profile: padProfile(t)})
	if stored, behind := a.count("stored"), a.count("mostBehind"); stored != 40 || behind > 32 || !slices.ContainsFunc(result.Warnings, func(w string) bool { return strings.Contains(w, "waits") }) {
		t.Errorf("the app has stored %d strokes, was up to %d behind, and the warnings are %q", stored, behind, result.Warnings)
	}
}

func TestInkThatAThrottleHoldsBackIsNotSentAgain(t *testing.T) {
	a, plan := pad(t, ""), ticks(4)
	a.sharedBoard("Too many changes", 1e6)
	a.run(`const plain = draw; draw = (stroke) => (strokes.length < 4 || stored) && plain(stroke)`)
	a.mustPaint(easel.Job{Plan: plan, Profile: padProfile(t), OnProgress: func(now easel.Progress) {
		if strings.Contains(now.Note, "waits") {
			a.run(`stored = 4; redraw(); note.textContent = ""`)
		}
	}})
	a.wantPlan(plan)
}

func TestStrokesThatAreNotStoredYetBringAWarning(t *testing.T) {
	a := pad(t, "")
	a.sharedBoard("Saving…", 1e6)
	result := a.interrupt(easel.Job{Plan: ticks(40), Profile: padProfile(t), Checkpoint: t.TempDir() + "/checkpoint"}, 4)
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], `still says "Saving…"`) {
		t.Errorf("the warnings are %q", result.Warnings)
	}
}
