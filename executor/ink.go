package executor

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/underpaint/underpaint/internal/base/csscolor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

func validateStroke(a Action) error {
	const widest = 2000
	switch {
	case len(a.Path) == 0:
		return errors.New(`it needs a "path" of at least one point, as [[10,10],[40,25]]`)
	case !(a.Width >= 0 && a.Width <= widest) || !(a.Tolerance >= 0 && a.Tolerance <= widest):
		return fmt.Errorf(`"width" and "tolerance" are from 0 to %d pixels`, widest)
	case !(a.Opacity >= 0 && a.Opacity <= 1):
		return errors.New(`"opacity" is from 0 to 1`)
	}
	if _, err := parseColor(a.Color); err != nil {
		return err
	}
	return needsElement(a)
}

// parseColor reads an opaque CSS colour. It returns nil for no colour.
func parseColor(text string) (*[4]int, error) {
	if text == "" {
		return nil, nil
	}
	c, ok := csscolor.Parse(text)
	if !ok || c.A < 255 {
		return nil, fmt.Errorf("unknown colour %s; write it as #rrggbb", safetext.Quote(text, 40))
	}
	return &[4]int{int(c.R), int(c.G), int(c.B), 255}, nil
}

// line returns where a stroke's ink should be.
func (a Action) line() []page.Point {
	if len(a.Ink) > 0 {
		return a.Ink
	}
	return a.Path
}

// expectedInk is PlannedStroke in js/judge.d.ts.
type expectedInk struct {
	Line      [][2]float64 `json:"line"`
	Exact     bool         `json:"exact,omitempty"`
	Color     *[4]int      `json:"color,omitempty"`
	Width     float64      `json:"width,omitempty"`
	Opacity   float64      `json:"opacity,omitempty"`
	Tolerance float64      `json:"tolerance,omitempty"`
}

func (a Action) expectedInk() expectedInk {
	ink := expectedInk{Line: pairs(a.line()), Exact: len(a.Ink) > 0, Width: a.Width, Opacity: a.Opacity, Tolerance: a.Tolerance}
	ink.Color, _ = parseColor(a.Color)
	return ink
}

func pairs(line []page.Point) [][2]float64 {
	points := make([][2]float64, len(line))
	for i, p := range line {
		points[i] = [2]float64{p.X, p.Y}
	}
	return points
}

// outcome is the judge's word on one stroke of a run.
type outcome struct {
	Index   int     `json:"index"`
	Verdict Verdict `json:"verdict"`
	Why     string  `json:"why"`
	// Incomplete means that more ink may yet put it right, and Bent that the ink did not keep to the path.
	Incomplete bool `json:"incomplete"`
	Bent       bool `json:"bent"`
	// Waited is how long after the end of its run it was judged, in milliseconds.
	Waited float64 `json:"waited"`
}

func (o outcome) failed() bool { return !o.Verdict.Held() }

// inkError is the failure of a stroke that was delivered whole.
type inkError string

func (e inkError) Error() string { return string(e) }

func (inkError) Unwrap() error { return fault.ErrInk }

func (o outcome) step() Step {
	if o.Verdict.Held() {
		return Step{Dispatch: Sent, Verdict: o.Verdict}
	}
	step := failed(Sent, inkError(fmt.Sprintf("the stroke is %s: %s", o.Verdict, cmp.Or(o.Why, "its pixels could not be read"))))
	step.Verdict = o.Verdict
	return step
}
