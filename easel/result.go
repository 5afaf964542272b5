package easel

import (
	"fmt"
	"image"

	"github.com/underpaint/underpaint/page"
)

// maxListed is how many failures a Result names.
const maxListed = 20

// Result is the outcome of a job. After a resume its counts cover the whole painting.
type Result struct {
	// Planned is Verified + Redundant + Failed, plus the strokes that a stop left unpainted.
	Planned   int `json:"planned"`
	Verified  int `json:"verified"`
	Redundant int `json:"redundant"`
	Failed    int `json:"failed"`
	// Repainted counts further tries at strokes whose ink was missing or cut short.
	Repainted int `json:"repainted"`
	// Probes counts the calibration strokes that were not undone, and so are in the app's document.
	Probes      int `json:"probes"`
	ToolChanges int `json:"tool_changes"`
	Passes      int `json:"passes"`
	// PSNR compares the canvas with the picture, or with the preview of a replayed plan, in decibels.
	PSNR float64 `json:"psnr"`
	// Forecast is the PSNR that the simulation of the strokes has. A replayed plan has none.
	Forecast float64 `json:"forecast,omitempty"`
	// Style is that of the plan. Where the job names none, it is the one that suits the app's tools.
	Style string `json:"style,omitempty"`
	// Stray holds the largest regions of ink that no stroke accounts for, in the surface's CSS pixels.
	Stray   []page.Rect `json:"stray,omitempty"`
	Seconds Seconds     `json:"seconds"`
	// Region is the part of the surface that was painted. Picture shows it, unless the job frames the window.
	Region page.Rect `json:"region"`
	// Changed says in plain words how the app was changed, beside the strokes of the picture.
	Changed []string `json:"changed,omitempty"`
	// Found says in plain words which surface, tools and brush there were.
	Found    string   `json:"found"`
	Warnings []string `json:"warnings,omitempty"`
	// Failures names the first strokes that failed.
	Failures []Failure `json:"failures,omitempty"`
	// Stopped says why the painting ended early. Resumable is set when a checkpoint can continue it.
	Stopped   string `json:"stopped,omitempty"`
	Resumable bool   `json:"resumable,omitempty"`
	DryRun    bool   `json:"dry_run,omitempty"`

	// Picture is what the browser shows, or nil if it could not be seen.
	Picture *image.RGBA `json:"-"`
	// Preview is set by a dry run alone: the plan, simulated on the canvas.
	Preview *image.RGBA `json:"-"`
}

// Seconds says where a job's time went.
type Seconds struct {
	// Calibrate includes finding the tools.
	Calibrate float64 `json:"calibrate"`
	Plan      float64 `json:"plan"`
	Paint     float64 `json:"paint"`
}

// String sums the result up in one line.
func (r *Result) String() string {
	if r.DryRun {
		return fmt.Sprintf("dry run: %d strokes and %d tool changes would reach about %.1f dB with the tools that were found; no input was sent", r.Planned, r.ToolChanges, r.PSNR)
	}
	text := fmt.Sprintf("%d strokes: %d verified, %d redundant, %d failed", r.Planned, r.Verified, r.Redundant, r.Failed)
	if left := r.Planned - r.done(); left > 0 {
		text += fmt.Sprintf(", %d not painted", left)
	}
	text += fmt.Sprintf("; %d tool changes", r.ToolChanges)
	if r.PSNR > 0 {
		text += fmt.Sprintf("; PSNR %.1f dB", r.PSNR)
	}
	if r.Forecast > 0 {
		text += fmt.Sprintf(", forecast %.1f", r.Forecast)
	}
	return text + fmt.Sprintf("; planned in %.1f s, painted in %.1f s", r.Seconds.Plan, r.Seconds.Paint)
}

func (r *Result) done() int { return r.Verified + r.Redundant + r.Failed }
