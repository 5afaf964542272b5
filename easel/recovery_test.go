package easel_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const cover = `document.body.insertAdjacentHTML("beforeend", '<div id="cookies" style="position: fixed; inset: 0">Cookies</div>')`

func TestMissingStrokesAreRepainted(t *testing.T) {
	a, plan := pad(t, "drop=7"), ticks(24)
	result := a.mustPaint(easel.Job{Plan: plan, Profile: padProfile(t)})
	a.wantPlan(plan)
	if presses := a.count("presses"); result.Repainted != 3 || presses != 27 {
		t.Errorf("%d strokes were repainted in %d presses, want 3 in 27", result.Repainted, presses)
	}
}

func TestRepaintingIsBounded(t *testing.T) {
	a := pad(t, "")
	a.run(`addEventListener("pointerdown", (event) => event.offsetX > 60 && event.offsetX < 80 && event.stopPropagation(), true)`)
	result, err := a.paint(easel.Job{Plan: ticks(8), Profile: padProfile(t)})
	testbed.Must(t, err)
	if result.Verified != 7 || result.Failed != 1 || result.Repainted != 2 || result.Failures[0].Stroke != 2 {
		t.Errorf("got %s, %d repainted, failures %+v", result, result.Repainted, result.Failures)
	}
}

func TestAPageThatDoesNotDrawStopsEarly(t *testing.T) {
	for name, profile := range map[string]*easel.Profile{"in calibration": nil, "with a profile": padProfile(t)} {
		t.Run(name, func(t *testing.T) {
			a := pad(t, "stuck")
			_, err := a.paint(easel.Job{Plan: ticks(48), Profile: profile})
			wantError(t, err, "does not draw")
			if presses := a.count("presses"); presses > 12 {
				t.Errorf("it took %d strokes", presses)
			}
		})
	}
}

func TestAToolThatStopsWorkingStopsThePainting(t *testing.T) {
	a := pad(t, "")
	a.run(`window.onPress = (count) => { if (count === 9) quirks.dead = "color"; }`)
	result, err := a.paint(easel.Job{Plan: ticks(48), Profile: padProfile(t)})
	wantError(t, err, "wrong colour")
	if result.Verified != 8 || len(a.drawing()) == 48 {
		t.Errorf("got %s", result)
	}
}

func TestACanvasThatMovesIsAimedAtAgain(t *testing.T) {
	a := pad(t, "")
	a.run(`window.onPress = (count) => {
		if (count === 6) tools.style.height = "90px";
		if (count === 19) scrollBy(0, 25);
	}`)
	if result := a.mustPaint(easel.Job{Plan: ticks(32), Profile: padProfile(t)}); result.PSNR < 33 {
		t.Errorf("got %s", result)
	}
}

func TestACanvasThatIsGoneStopsThePainting(t *testing.T) {
	a := pad(t, "")
	a.run(`window.onPress = (count) => count === 6 && canvas.remove()`)
	result, err := a.paint(easel.Job{Plan: ticks(32), Profile: padProfile(t)})
	wantError(t, err, "removed")
	if result.Verified != 5 || result.Stopped == "" {
		t.Errorf("got %s", result)
	}
}

func TestAResumedPaintingRepeatsNoInk(t *testing.T) {
	a, plan := pad(t, ""), ticks(40)
	job := easel.Job{Plan: plan, Checkpoint: filepath.Join(t.TempDir(), "checkpoint")}
	a.run(`addEventListener("pointerup", () => strokes.length === 13 && !window.asked && (window.asked = true) && ` + cover + `)`)
	result, err := a.paint(job)
	wantError(t, err, "cookies")
	if !result.Resumable || result.Verified > 13 || len(a.drawing()) != 13 {
		t.Fatalf("got %s; the app has %d strokes", result, len(a.drawing()))
	}

	a.run("cookies.remove()")
	job.Resume = true
	_, err = a.paint(easel.Job{Plan: ticks(3), Checkpoint: job.Checkpoint, Resume: true})
	wantError(t, err, "another picture")
	a.mustPaint(job)
	a.wantPlan(plan)
	if _, err := os.Stat(job.Checkpoint); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the checkpoint outlived the painting: %v", err)
	}
}

// interrupt paints until some strokes are done.
func (a *app) interrupt(job easel.Job, after int) *easel.Result {
	a.t.Helper()
	ctx, cancel := context.WithCancel(a.t.Context())
	defer cancel()
	job.OnProgress = func(now easel.Progress) {
		if now.Done >= after {
			cancel()
		}
	}
	result, err := easel.Paint(ctx, a.tab, a.executor, job)
	if !errors.Is(err, context.Canceled) || result.Picture == nil || !result.Resumable {
		a.t.Fatalf("got %v and %+v", err, result)
	}
	return result
}

// crash leaves what a kill in the second run would: a last line that is unfinished, and a document that a script cuts short.
// It returns the job that resumes.
func (a *app) crash(plan *artist.Plan, script string) easel.Job {
	a.t.Helper()
	job := easel.Job{Plan: plan, Profile: padProfile(a.t), Checkpoint: filepath.Join(a.t.TempDir(), "checkpoint")}
	a.interrupt(job, 16)
	data, err := os.ReadFile(job.Checkpoint)
	testbed.Must(a.t, err)
	testbed.Must(a.t, os.WriteFile(job.Checkpoint, bytes.TrimRight(data, "0123456789}\n"), 0o600))
	// The guard of that process is long gone.
	testbed.Must(a.t, os.Chtimes(job.Checkpoint, time.Time{}, time.Now().Add(-time.Hour)))
	a.run(script + "; redraw()")
	job.Resume = true
	return job
}

func TestStrokesThatACrashInterruptedAreLookedAt(t *testing.T) {
	a, plan := pad(t, ""), ticks(32)
	// Two strokes that were never sent have ink of their colour all along: that of a finer stroke, and the user's own.
	plan.Strokes[11] = plan.Strokes[10]
	plan.Strokes[11].Width = 9
	a.run(`{const plain = redraw; redraw = () => { plain(); draw({points: [[122, 47], [128, 57], [139, 41]], color: "#145ac8", width: 2}) }; redraw()}`)
	if result := a.mustPaint(a.crash(plan, "strokes.length = 11")); result.Repainted != 0 {
		t.Errorf("%d strokes count as repainted", result.Repainted)
	}
	a.wantPlan(plan)
}

func TestAStrokeThatACrashCutShortCountsAsRepainted(t *testing.T) {
	a := pad(t, "")
	result := a.mustPaint(a.crash(ticks(32), "strokes.length = 11; strokes[10].points.length = 2"))
	if result.Repainted != 1 || len(a.drawing()) != 33 {
		t.Errorf("%d strokes count as repainted, and the app has %d", result.Repainted, len(a.drawing()))
	}
}

func TestResumeChecksTheCanvas(t *testing.T) {
	a := pad(t, "")
	job := easel.Job{Subject: sunset(), Planning: artist.Options{Strokes: 60}, Profile: padProfile(t), Checkpoint: filepath.Join(t.TempDir(), "checkpoint")}
	a.interrupt(job, 20)
	job.Resume = true
	a.run(`draw({points: [[0, 90], [240, 90]], color: "#00ff00", width: 200})`)
	_, err := a.paint(job)
	wantError(t, err, "does not show the painting")

	a.run("strokes.length = 0; redraw()")
	if result := a.mustPaint(job); len(result.Warnings) != 1 || len(a.drawing()) != result.Planned {
		t.Errorf("on a blank canvas: %s, %q, %d strokes in the app", result, result.Warnings, len(a.drawing()))
	}
}

func TestToolsThatChangedInAPauseAreChosenAgain(t *testing.T) {
	a, plan, paused := pad(t, ""), ticks(8), false
	a.mustPaint(easel.Job{Plan: plan, Profile: padProfile(t), OnProgress: func(now easel.Progress) {
		if now.Done > 0 && !paused {
			paused = true
			a.run(`new Promise((done) => setTimeout(done, 350, color.value = "#00ff00"))`)
		}
	}})
	a.wantPlan(plan)
}
