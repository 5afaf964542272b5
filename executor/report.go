package executor

import (
	"errors"

	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// Dispatch says whether the page saw a step's input.
type Dispatch string

// The values of Dispatch.
const (
	// Sent means that the page saw the input, or the start of it.
	Sent Dispatch = "sent"
	// NotSent means that the page never saw it, so it is safe to try again.
	NotSent Dispatch = "not_sent"
	// Unknown means that contact with the page was lost with the input under way.
	Unknown Dispatch = "unknown"
)

// Verdict is what the pixels say of a stroke.
type Verdict string

// The values of Verdict.
const (
	// Verified means that new ink appeared along the path, and stayed.
	Verified Verdict = "verified"
	// Redundant means that the pixels already had the stroke's colour.
	Redundant Verdict = "redundant"
	// Missing means that no ink appeared, or that it did not stay.
	Missing Verdict = "missing"
	// Wrong means that ink appeared in the wrong place, colour or width.
	Wrong Verdict = "wrong"
	// Unreadable means that the pixels could not be seen, or that ink could not be told from other change.
	Unreadable Verdict = "unreadable"
)

// Held reports whether the ink is there.
func (v Verdict) Held() bool { return v == Verified || v == Redundant }

// Step is the outcome of one action.
type Step struct {
	Dispatch Dispatch `json:"dispatch"`
	// Verdict is set for a stroke that was sent.
	Verdict Verdict `json:"verdict,omitempty"`
	// Error says why the step failed. It is empty for one that held, and for those after the end of the batch.
	Error string `json:"error,omitempty"`
	// CannotTell means that it failed for want of an answer: what it looked for could be on a surface that was not read.
	CannotTell bool `json:"cannot_tell,omitempty"`
	// Note is anything else worth knowing, such as the value that a field ended with.
	Note string `json:"note,omitempty"`
	// Err is Error as a value. A *Refusal means that the guard stopped the step.
	Err error `json:"-"`
}

// OK reports whether the step was sent and held.
func (s Step) OK() bool { return s.Dispatch == Sent && s.Error == "" }

func failed(dispatch Dispatch, err error) Step {
	return Step{Dispatch: dispatch, Error: err.Error(), Err: err, CannotTell: errors.Is(err, tap.ErrCannotTell)}
}

// Report is the outcome of a batch.
type Report struct {
	// Completed counts the steps that were sent and held.
	Completed int `json:"completed"`
	// Seconds runs from the first input to the last verdict.
	Seconds float64 `json:"seconds"`
	// Steps has one entry for each action.
	Steps []Step `json:"steps"`
	// Stray holds the regions that changed off the planned strokes while they were drawn, in their surface's CSS pixels.
	Stray []page.Rect `json:"stray,omitempty"`
}

// Change is what the guard found had happened to a target.
type Change string

// The values of Change.
const (
	Covered    Change = "covered"
	Moved      Change = "moved"
	Resized    Change = "resized"
	Replaced   Change = "replaced"
	Relabelled Change = "relabelled"
	Navigated  Change = "navigated"
	Hidden     Change = "hidden"
	Disabled   Change = "disabled"
	// Unfocused means that keys would have gone to another element.
	Unfocused Change = "unfocused"
	// Missed means that a scene object was no longer under the pointer.
	Missed Change = "missed"
)

// Refusal is the error of a step that the guard stopped.
type Refusal struct {
	Change Change `json:"change"`
	// Message names the target and the obstacle.
	Message string `json:"message"`
}

func (r *Refusal) Error() string { return r.Message }
