package easel

import (
	"image"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

const windowFrame = "window"

// Job says what to paint, and where.
type Job struct {
	// Subject is planned for the app's own brushes. Set either it or Plan.
	Subject *artist.Subject
	// Planning holds the style and the budgets for a Subject. Width and Height ask for an area in
	// the middle of the free region, which is otherwise used whole. Colours and widths in its Box
	// narrow the app's own. Cost and Start are measured, so they are ignored.
	Planning artist.Options
	// Plan is replayed in the middle of the free region, reduced if it would not fit.
	// Each stroke gets the nearest colour and width that the app has.
	Plan *artist.Plan

	// Selector or Ref names the surface, where it should not be found by looking.
	Selector, Ref string
	// Region is the part of the surface to paint in. By default it is what the toolbars leave free.
	Region image.Rectangle
	// Profile replaces discovery and calibration.
	Profile *Profile
	// Pointed has Calibrate add one part to the tools of Profile, or to none, and do nothing else.
	Pointed *Pointed
	// Clear presses the app's clear control first.
	Clear bool
	// DryRun finds the tools and plans, and sends no input.
	DryRun bool

	// Checkpoint is a file that follows the work, and is removed when the painting is finished.
	// A file that holds anything else is refused.
	Checkpoint string
	// Resume continues from Checkpoint.
	Resume bool
	// Record is a file for a time-lapse GIF.
	Record string
	// Frame is what Result.Picture and the time-lapse show: "region", which is the default, or "window" for the whole app.
	Frame string
	// OnProgress is called between runs, with the pointer up. Painting waits for it to return;
	// after a long wait, which no budget counts, the tools are chosen anew.
	OnProgress func(Progress)
}

// Pointed is a part of an app that a person has pointed at.
type Pointed struct {
	// Part is surface, pen, color, color-opener, size, size-opener or undo.
	Part string
	// At is in the viewport.
	At page.Point
}

// Validate reports what is wrong with a job, as far as that can be told without a page.
func (j Job) Validate() error {
	switch {
	case (j.Subject == nil) == (j.Plan == nil):
		return fault.Input("a job needs either a subject or a plan")
	case j.Frame != "" && j.Frame != "region" && j.Frame != windowFrame:
		return fault.Input("%s is region or window, not %s", fault.Option("frame"), safetext.Quote(j.Frame, 40))
	case j.Resume && j.Checkpoint == "":
		return fault.Input("there is no checkpoint to resume from")
	case j.Resume && j.Clear:
		return fault.Input("%s continues a painting and %s would wipe it: choose one", fault.Option("resume"), fault.Option("clear"))
	case j.DryRun && j.Resume:
		return fault.Input("%s paints nothing, so %s does not apply", fault.Option("dry-run"), fault.Option("resume"))
	case j.DryRun && j.Record != "":
		return fault.Input("%s paints nothing, so %s does not apply", fault.Option("dry-run"), fault.Option("record"))
	}
	if j.Checkpoint != "" && !j.Resume && !j.DryRun {
		if err := checkReplaceable(j.Checkpoint); err != nil {
			return err
		}
	}
	if j.Record != "" {
		if err := atomicfile.Check(j.Record); err != nil {
			return err
		}
	}
	if err := j.validatePlace(); err != nil {
		return err
	}
	if err := j.Planning.Validate(); err != nil {
		return err
	}
	if j.Plan != nil {
		return j.Plan.Validate()
	}
	_, _, err := j.Subject.Size(j.Planning)
	return err
}

func (j Job) validatePlace() error {
	switch {
	case j.Selector != "" && j.Ref != "":
		return fault.Input("name the surface by a selector or by a ref, not both")
	case j.Region != image.Rectangle{} && (j.Region.Empty() || min(j.Region.Min.X, j.Region.Min.Y) < 0):
		return fault.Input("the region must have a size, and cannot start left of or above the surface")
	}
	return nil
}
