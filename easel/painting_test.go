package easel_test

import (
	"errors"
	"image"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/pixels"
)

func TestAPlanIsReplayedExactlyAndTheProbesAreUndone(t *testing.T) {
	a, plan := pad(t, ""), ticks(48)
	result := a.mustPaint(easel.Job{Plan: plan})
	a.wantPlan(plan)
	if result.Probes != 0 || result.ToolChanges != 9 || result.PSNR < 35 {
		t.Errorf("got %d probes left and %s", result.Probes, result)
	}
}

func TestWithNoUndoTheProbesDoNotShow(t *testing.T) {
	a, plan := pad(t, "without=undo"), ticks(16)
	result := a.mustPaint(easel.Job{Plan: plan})
	difference, err := pixels.Diff(plan.Preview(), result.Picture, pixels.Options{Threshold: 25})
	testbed.Must(t, err)
	if difference.Changed > 5 {
		t.Errorf("the canvas differs from the plan in %v", difference.Regions)
	}
	if got := len(a.drawing()); result.Probes == 0 || got != result.Planned+result.Probes {
		t.Errorf("the app has %d strokes; the report has %d and %d probes", got, result.Planned, result.Probes)
	}
}

func TestSomeonesDrawingIsKeptUnlessCleared(t *testing.T) {
	const theirs = `strokes.push({points: [[200, 160], [230, 170]], color: "#123456", width: 5}); redraw()`
	for _, wipe := range []bool{false, true} {
		a := pad(t, "")
		a.run(theirs)
		a.mustPaint(easel.Job{Plan: ticks(4), Clear: wipe})
		if kept := slices.ContainsFunc(a.drawing(), func(s drawn) bool { return s.Color == "#123456" }); kept == wipe {
			t.Errorf("with Clear %v, their stroke was kept: %v", wipe, kept)
		}
	}
}

func TestAPictureStaysInItsRegion(t *testing.T) {
	a, region := pad(t, ""), image.Rect(100, 40, 220, 130)
	result := a.mustPaint(easel.Job{Subject: sunset(), Region: region, Profile: padProfile(t), Planning: artist.Options{Strokes: 80, Box: artist.Box{PaletteSize: 5}}})
	if result.PSNR < 20 || result.Picture.Rect.Size() != region.Size() {
		t.Errorf("got a picture of %v and %s", result.Picture.Rect, result)
	}
	colors := map[string]bool{}
	for _, stroke := range a.drawing() {
		colors[stroke.Color] = true
		for _, p := range stroke.Points {
			if !image.Pt(int(p[0]), int(p[1])).In(region) {
				t.Fatalf("the point %v is outside %v", p, region)
			}
		}
	}
	if len(colors) > 5 {
		t.Errorf("%d colours were used, want at most 5", len(colors))
	}
}

func TestALargePlanIsReducedToFit(t *testing.T) {
	a := pad(t, "")
	plan := &artist.Plan{Width: 960, Height: 360, Background: artist.Color{R: 255, G: 255, B: 255},
		Strokes: []artist.Stroke{{Points: []artist.Point{{X: 40, Y: 40}, {X: 920, Y: 320}}, Width: 20}}}
	result := a.mustPaint(easel.Job{Plan: plan, Profile: padProfile(t)})
	got := a.drawing()[0]
	if got.Width != 5 || math.Hypot(got.Points[1][0]-230, got.Points[1][1]-125) > 0.1 || len(result.Warnings) != 1 {
		t.Errorf("got %+v and the warnings %q", got, result.Warnings)
	}
}

func TestWhatWentWrongIsPlannedAgain(t *testing.T) {
	paint := func(smudge bool) *easel.Result {
		a, smudged := pad(t, ""), !smudge
		return a.mustPaint(easel.Job{Subject: sunset(), Profile: padProfile(t), Planning: artist.Options{Strokes: 120}, OnProgress: func(now easel.Progress) {
			if now.Done > 50 && !smudged {
				smudged = true
				a.run(`draw({points: [[20, 20], [220, 60]], color: "#00ff00", width: 20})`)
			}
		}})
	}
	clean, smudged := paint(false), paint(true)
	if clean.Passes != 1 || smudged.Passes < 2 || smudged.Planned > 120 || smudged.PSNR < clean.PSNR-2 {
		t.Errorf("undisturbed: %d passes, %s\nsmudged: %d passes, %s", clean.Passes, clean, smudged.Passes, smudged)
	}
}

func TestATimeBudgetEndsThePainting(t *testing.T) {
	a := pad(t, "")
	a.run(`window.onPress = () => { for (const end = performance.now() + 20; performance.now() < end;); }`)
	result := a.mustPaint(easel.Job{Subject: sunset(), Profile: padProfile(t), Planning: artist.Options{Time: time.Second}})
	// At 20 ms a stroke a second holds 50, and the run that is under way may end after it.
	if got := len(a.drawing()); got != result.Planned || got == 0 || got > 100 {
		t.Errorf("the app has %d strokes; %s", got, result)
	}
}

func TestADryRunSendsNoInput(t *testing.T) {
	a := pad(t, "")
	result, err := a.paint(easel.Job{Subject: sunset(), Planning: artist.Options{Strokes: 60}, DryRun: true, Clear: true})
	testbed.Must(t, err)
	if events := a.count("events.length"); events != 0 || result.Planned == 0 || result.Picture != nil {
		t.Errorf("the page saw %d events; %s", events, result)
	}
	target, _ := sunset().Target(artist.Options{})
	if psnr, _ := pixels.PSNR(target, result.Preview); psnr < 20 {
		t.Errorf("the preview has %.1f dB", psnr)
	}
}

func TestATimeLapseGrowsToThePainting(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lapse.gif")
	result := pad(t, "").mustPaint(easel.Job{Plan: ticks(5), Profile: padProfile(t), Record: path})
	file, err := os.Open(path)
	testbed.Must(t, err)
	defer func() { _ = file.Close() }()
	film, err := gif.DecodeAll(file)
	testbed.Must(t, err)
	first, _ := pixels.PSNR(film.Image[1], result.Picture)
	last, _ := pixels.PSNR(film.Image[len(film.Image)-1], result.Picture)
	if len(film.Image) < 4 || first > 30 || last < 40 {
		t.Errorf("%d frames go from %.1f dB to %.1f dB", len(film.Image), first, last)
	}
}

func TestABadJobSendsNoInput(t *testing.T) {
	a, outside := pad(t, ""), ticks(1)
	outside.Strokes[0].Points[1].X = math.NaN()
	for words, job := range map[string]easel.Job{
		"either a subject or a plan": {},
		"outside":                    {Plan: outside},
		"unknown style":              {Subject: sunset(), Planning: artist.Options{Style: "cubist"}},
		"does not fit":               {Subject: sunset(), Planning: artist.Options{Width: 900, Height: 100}, Profile: padProfile(t)},
		"nothing to resume":          {Subject: sunset(), Resume: true, Checkpoint: filepath.Join(t.TempDir(), "none")},
		"choose one":                 {Subject: sunset(), Resume: true, Clear: true, Checkpoint: "any"},
	} {
		_, err := a.paint(job)
		if wantError(t, err, words); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%v is not marked as bad input", err)
		}
	}
	if events := a.count("events.length"); events != 0 {
		t.Errorf("the page saw %d events", events)
	}
}
