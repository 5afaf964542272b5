package easel_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

// whenDone runs a script once so many strokes are done.
func (a *app) whenDone(strokes int, script string) func(easel.Progress) {
	return func(now easel.Progress) {
		if now.Done >= strokes && script != "" {
			a.run(script)
			script = ""
		}
	}
}

func TestTheLastLookFindsStrayInk(t *testing.T) {
	a := pad(t, "")
	result := a.mustPaint(easel.Job{Plan: ticks(8), Profile: padProfile(t), OnProgress: a.whenDone(4, `context.fillRect(100, 120, 30, 5)`)})
	if len(result.Stray) != 1 || result.Stray[0] != (page.Rect{X: 100, Y: 120, Width: 30, Height: 5}) || len(result.Warnings) != 1 {
		t.Errorf("got the stray ink %v and the warnings %q", result.Stray, result.Warnings)
	}
}

func TestANoticeOverTheCanvasIsNoStrayInk(t *testing.T) {
	a := pad(t, "")
	notice := `{const box = canvas.getBoundingClientRect(); document.body.insertAdjacentHTML("beforeend",
		'<p style="position:fixed;margin:0;width:60px;height:20px;background:red;left:' + (box.x + 150) + 'px;top:' + (box.y + 150) + 'px">Slow')}`
	result := a.mustPaint(easel.Job{Plan: ticks(4), Profile: padProfile(t), OnProgress: a.whenDone(4, notice)})
	if len(result.Stray) > 0 || len(result.Warnings) != 1 {
		t.Errorf("got the stray ink %v and the warnings %q", result.Stray, result.Warnings)
	}
}

func TestAPaintingThatDidNotStayFails(t *testing.T) {
	for words, job := range map[string]easel.Job{
		"far below its forecast": {Subject: sunset(), Planning: artist.Options{Strokes: 20}},
		"% of what was painted":  {Plan: ticks(20)},
	} {
		a := pad(t, "")
		job.Profile, job.OnProgress = padProfile(t), a.whenDone(20, `context.clearRect(0, 0, 240, 180)`)
		_, err := a.paint(job)
		wantError(t, err, words)
	}
}

func TestADryRunForecastsWithTheToolsThatShow(t *testing.T) {
	a := pad(t, "without=color,size")
	a.run(`tools.insertAdjacentHTML("beforeend", "<button>Brush size</button>")`)
	result, err := a.paint(easel.Job{Subject: sunset(), Planning: artist.Options{Strokes: 30}, DryRun: true})
	testbed.Must(t, err)
	if said := result.Found + strings.Join(result.Warnings, "\n"); result.Style != "sketch" || result.PSNR > 12 || !strings.Contains(said, "black ink") || !strings.Contains(said, "one colour") {
		t.Errorf("%s in the style %s\n%s", result, result.Style, said)
	}
}

func TestAnInterruptedChangeOfColourClosesItsDialog(t *testing.T) {
	a := pad(t, "")
	a.run(`document.body.insertAdjacentHTML("beforeend", '<dialog id=box><input id=hex aria-label="Hex colour" value="#000000"></dialog>');
		tools.insertAdjacentHTML("beforeend", '<button id=more onclick="box.showModal()">Colour</button>');
		hex.oninput = () => { color.value = hex.value; window.typed = true }`)
	var profile easel.Profile
	testbed.Must(t, profile.UnmarshalJSON([]byte(`{"version": 2, "brush": {}, "tools": {"surface": "#pad",
		"color": {"opener": {"selector": "#more"}, "field": {"selector": "#hex", "hidden": true}}}}`)))
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		testbed.Until(t, a.tab, "window.typed")
	}()
	if _, err := easel.Paint(ctx, a.tab, a.executor, easel.Job{Plan: ticks(48), Profile: &profile}); err == nil || a.count("+box.open") != 0 {
		t.Errorf("the dialog is open, or the painting went on: %v", err)
	}
}

func TestResumeClosesAPickerThatWasLeftOpen(t *testing.T) {
	a, plan := pad(t, ""), ticks(24)
	job := easel.Job{Plan: plan, Profile: padProfile(t), Checkpoint: filepath.Join(t.TempDir(), "checkpoint")}
	a.run(`color.type = "color"`)
	a.interrupt(job, 4)
	_, err := a.executor.Run(t.Context(), []executor.Action{{Act: "click", Selector: "#color"}}, executor.Options{})
	testbed.Must(t, err)
	testbed.Until(t, a.tab, `color.matches(":open")`)
	job.Resume = true
	a.mustPaint(job)
	a.wantPlan(plan)
}

func TestThePenThatPaintsBestIsKept(t *testing.T) {
	a := pad(t, "without=size")
	a.run(`tools.insertAdjacentHTML("beforeend", '<span><button class=active>Pencil</button><button>Brush</button></span>');
		quirks.scale = 0.4;
		for (const button of tools.lastChild.children) button.onclick = () => {
			quirks.scale = button.textContent === "Brush" ? 4 : 0.4;
			for (const other of button.parentNode.children) other.className = other === button ? "active" : "";
		}`)
	result := a.mustPaint(easel.Job{Subject: sunset(), Planning: artist.Options{Strokes: 6}, Frame: "window"})
	if strokes := a.drawing(); len(strokes) != result.Planned || strokes[0].Width != 12 || result.Picture.Rect.Dx() != a.count("innerWidth") {
		t.Errorf("the app has %+v, and the picture is %v\n%s", strokes, result.Picture.Rect, result.Found)
	}
}

func TestProbesAreUndoneByKeyboard(t *testing.T) {
	a, plan := pad(t, "without=undo"), ticks(4)
	a.run(`onkeydown = (e) => { if (e.key === "z" && (e.ctrlKey || e.metaKey)) e.preventDefault(), strokes.pop(), redraw() }`)
	if result := a.mustPaint(easel.Job{Plan: plan}); result.Probes != 0 {
		t.Errorf("%d probes are left", result.Probes)
	}
	a.wantPlan(plan)
}
