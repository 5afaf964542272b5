package easel

import (
	"image"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
)

// The phases of a job. Planning and Painting alternate, once for each pass.
const (
	Finding     = "finding"
	Calibrating = "calibrating"
	Planning    = "planning"
	Painting    = "painting"
	Done        = "done"
)

// Progress says how far a job is.
type Progress struct {
	Phase string
	// Pass counts the plans so far, from 1.
	Pass int
	// Done and Total count strokes. Total may change with each pass.
	Done, Total                              int
	Verified, Redundant, Failed, ToolChanges int
	// Failures are the strokes that have failed since the last call.
	Failures []Failure
	// Target is the picture that the painting aims at, or nil until that is known. It fills Region.
	Target image.Image
	// Surface is nil until it has been found.
	Surface *page.Element
	Region  image.Rectangle
	// Note is news in plain words, such as what was found. It may have several lines.
	Note string
}

// Failure is a stroke that did not hold.
type Failure struct {
	// Stroke counts from 0, through all passes.
	Stroke  int              `json:"stroke"`
	Verdict executor.Verdict `json:"verdict,omitempty"`
	Error   string           `json:"error"`
	// Path is in the surface's CSS pixels.
	Path []page.Point `json:"path"`
}
