package easel_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
)

func TestAPixelGridIsFilledCellByCell(t *testing.T) {
	a := pad(t, "grid=20&without=size,undo")
	result := a.mustPaint(easel.Job{Subject: sunset(), Planning: artist.Options{Box: artist.Box{PaletteSize: 5}}})
	if !strings.Contains(result.Found, "12x9 cells") || result.PSNR < 19 || result.Forecast-result.PSNR > 0.01 || len(result.Stray) > 0 {
		t.Errorf("%s\n%s\nstray: %v", result.Found, result, result.Stray)
	}
}

func TestPressureGivesTheWidthsThatNoControlDoes(t *testing.T) {
	a, plan := pad(t, "pressure&scale=2&without=size"), ticks(3)
	widths := []float64{11.4, 5.4, 1.8}
	for i, width := range widths {
		plan.Strokes[i].Width = width
	}
	a.mustPaint(easel.Job{Plan: plan})
	for i, stroke := range a.drawing() {
		if gap := stroke.Width - widths[i]; gap*gap > 0.01 {
			t.Errorf("stroke %d is %g px wide, want %g", i, stroke.Width, widths[i])
		}
	}
}

func TestAPaintingThatStoppedBeforeItsPlanResumes(t *testing.T) {
	a, plan := pad(t, ""), ticks(4)
	ctx, cancel := context.WithCancel(t.Context())
	job := easel.Job{Plan: plan, Profile: padProfile(t), Checkpoint: filepath.Join(t.TempDir(), "checkpoint"), OnProgress: func(easel.Progress) { cancel() }}
	if _, err := easel.Paint(ctx, a.tab, a.executor, job); err == nil {
		t.Fatal("the painting went on")
	}
	job.Resume = true
	a.mustPaint(job)
	a.wantPlan(plan)
}

func TestAgainstTheClockABrushThatBendsGetsStraightStrokes(t *testing.T) {
	a := pad(t, "lag=0.6&release")
	result := a.mustPaint(easel.Job{Subject: sunset(), Planning: artist.Options{Time: time.Minute, Strokes: 12}})
	if !strings.Contains(result.Found, "strokes are straight") || result.Forecast-result.PSNR > 0.5 || len(result.Stray) > 0 {
		t.Errorf("%s\n%s\nstray: %v", result.Found, result, result.Stray)
	}
}
