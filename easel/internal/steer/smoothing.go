// Package steer moves the pointer so that an app's ink lands on a given line, however the app smooths it.
package steer

import (
	"fmt"
	"math"
	"strings"
)

// Ending says how much of a stroke's last move an app draws.
type Ending string

// The values of Ending.
const (
	// Whole means that the ink ends where the button is released.
	Whole Ending = "whole"
	// Partial means that the ink stops somewhere along the last move.
	Partial Ending = "partial"
	// Dropped means that the last move is not drawn.
	Dropped Ending = "dropped"
)

// Smoothing says how an app turns pointer moves into ink. The zero value draws exactly where the pointer goes.
type Smoothing struct {
	// Lag is the share of the way to the pointer that the ink has still to go after each move.
	Lag float64 `json:"lag"`
	// Slack is the distance at which the ink trails the pointer, as if on a string.
	Slack float64 `json:"slack"`
	// Leashed is set where the brush trails the pointer by Slack also between strokes.
	Leashed bool `json:"leashed,omitempty"`
	// RoundsCorners is set where curves join the middles of the moves.
	RoundsCorners bool `json:"rounds_corners"`
	// Swings is set where a curve goes through the points, and so bulges between them.
	Swings bool   `json:"swings"`
	Ending Ending `json:"ending"`
	// MinStep is the shortest move that the app is known to take.
	MinStep float64 `json:"min_step"`
	// MaxStep, if not 0, is the longest move that the app's smoothing does not bend.
	MaxStep float64 `json:"max_step,omitempty"`
	// Averages is how many positions the app averages, where it does. The pointer gives it as many at each point.
	Averages int `json:"averages,omitempty"`
	// WholePixels is set where fractions of a pixel are dropped.
	WholePixels bool `json:"whole_pixels"`
	// Offset is how far right of and below the pointer the ink lands.
	Offset [2]float64 `json:"offset"`
}

const (
	// MaxLag is the heaviest smoothing that can be steered.
	MaxLag = 0.97
	// maxReach bounds the distances in Smoothing.
	maxReach    = 200
	maxAveraged = 64
)

// Validate names the first field that is out of range.
func (h Smoothing) Validate() error {
	switch {
	case !(h.Lag >= 0 && h.Lag <= MaxLag):
		return fmt.Errorf("lag: %g is out of range: use 0 to %g", h.Lag, MaxLag)
	case !(h.Slack >= 0 && h.Slack <= maxReach):
		return fmt.Errorf("slack: %g is out of range: use 0 to %d", h.Slack, maxReach)
	case !(h.MinStep >= 0 && h.MinStep <= maxReach):
		return fmt.Errorf("min_step: %g is out of range: use 0 to %d", h.MinStep, maxReach)
	case h.MaxStep != 0 && !(h.MaxStep >= max(2, 2*h.MinStep) && h.MaxStep <= maxReach):
		return fmt.Errorf("max_step: %g is out of range: use 0, or from 2 and twice min_step up to %d", h.MaxStep, maxReach)
	case h.Averages < 0 || h.Averages > maxAveraged:
		return fmt.Errorf("averages: %d is out of range: use 0 to %d", h.Averages, maxAveraged)
	case !(math.Hypot(h.Offset[0], h.Offset[1]) <= maxReach):
		return fmt.Errorf("offset: it may be at most %d pixels long", maxReach)
	case h.Ending != "" && h.Ending != Whole && h.Ending != Partial && h.Ending != Dropped:
		return fmt.Errorf("ending: use %q, %q or %q", Whole, Partial, Dropped)
	}
	return nil
}

// Bends reports whether the ink leaves the pointer's path.
func (h Smoothing) Bends() bool {
	return h.Lag > 0 || h.Slack > 0 || h.RoundsCorners || h.Swings || h.endsShort() || h.MinStep > 0 || h.MaxStep > 0 || h.Averages > 0 || h.Offset != [2]float64{}
}

func (h Smoothing) endsShort() bool { return h.Ending == Partial || h.Ending == Dropped }

// String lists the smoothing in plain words.
func (h Smoothing) String() string {
	var words []string
	add := func(has bool, format string, args ...any) {
		if has {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	add(!h.Bends(), "follows the pointer exactly")
	add(h.Lag > 0, "lags %.0f%% of each move behind the pointer", 100*h.Lag)
	add(h.Slack > 0, "trails the pointer by %.0f px", h.Slack)
	add(h.Leashed, "also between strokes")
	add(h.RoundsCorners, "rounds corners")
	add(h.Swings, "curves through the points")
	add(h.Ending == Partial, "ends short")
	add(h.Ending == Dropped, "leaves out the last move")
	add(h.MinStep > 0, "ignores moves under %.0f px", h.MinStep)
	add(h.MaxStep > 0, "bends moves over %.0f px", h.MaxStep)
	add(h.Averages > 0, "averages about %d moves", h.Averages)
	add(h.Offset != [2]float64{}, "lands %g,%g px from the pointer", h.Offset[0], h.Offset[1])
	add(h.WholePixels, "keeps to whole pixels")
	return strings.Join(words, ", ")
}
