package easel

import (
	"fmt"
	"math"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/cells"
	"github.com/underpaint/underpaint/easel/internal/steer"
	"github.com/underpaint/underpaint/executor"
)

// brush is what calibration learns of an app: the "brush" of a profile.
type brush struct {
	Opacity float64 `json:"opacity"`
	// Colors is empty where the ink has the colour that is chosen.
	Colors []inkSample `json:"colors,omitempty"`
	// Filtered means that the surface holds the chosen colour, and a style shows it as another.
	Filtered bool `json:"filtered,omitempty"`
	// Sizes is empty where the ink has the width that is chosen.
	Sizes       []widthSample `json:"sizes,omitempty"`
	WidthVaries bool          `json:"width_varies"`
	// Square means that the brush is up to 41% wider on a slant.
	Square bool `json:"square,omitempty"`
	// Pressures, the firmest first, is set where a pen's pressure changes the width. Sizes are those of the firmest.
	Pressures []pressureSample `json:"pressures,omitempty"`
	// Grid is set where ink fills whole cells.
	Grid *cells.Grid `json:"grid,omitempty"`
	// PenResets means that the app puts the pen away after each stroke.
	PenResets bool `json:"pen_resets,omitempty"`
	steer.Smoothing
	// Straight means that the app's smoothing was not measured, as it leaves a straight stroke alone and only those are planned.
	Straight bool `json:"straight,omitempty"`
	// Strays is how far the ink may leave its line in ways that Smoothing cannot make up for.
	Strays float64 `json:"strays,omitempty"`
	Pace   pace    `json:"pace"`
	// ColorSeconds and SizeSeconds are what a change of tool takes.
	ColorSeconds float64 `json:"color_seconds"`
	SizeSeconds  float64 `json:"size_seconds"`
}

// inkSample is the ink that a colour setting gives. There is no setting where there is no control.
type inkSample struct {
	Set *artist.Color `json:"set,omitempty"`
	Ink artist.Color  `json:"ink"`
}

// widthSample is the width that a size setting gives. There is no setting where there is no control.
type widthSample struct {
	Set   float64 `json:"set,omitempty"`
	Width float64 `json:"width"`
	// pressure is that of the pen which gives the width, or 0 for a mouse.
	pressure float64
}

// pace is an executor.Pace as a profile has it.
type pace struct {
	Burst        bool    `json:"burst"`
	GapMillis    float64 `json:"gap_ms"`
	PressAtOnce  bool    `json:"press_at_once,omitempty"`
	ReleaseDraws bool    `json:"release_draws,omitempty"`
}

// paces are those that calibration tries, fastest first. The second still makes every frame, and
// keeps a late frame and a prompt one from bringing two moves closer than a throttle allows. The third does so for every other frame.
var paces = []pace{{Burst: true}, {GapMillis: 11}, {GapMillis: 24}, {GapMillis: 34}, {GapMillis: 67}, {GapMillis: 110}}

// maxStray is the furthest that ink may be from its line and still count as that stroke.
const maxStray = 30

// unmeasured takes the controls at their word.
var unmeasured = brush{Opacity: 1, Smoothing: steer.Smoothing{Ending: steer.Whole}, Pace: paces[0]}

func (p pace) forExecutor() *executor.Pace {
	gap := time.Duration(p.GapMillis * float64(time.Millisecond))
	return &executor.Pace{Burst: p.Burst, Gap: gap, PressAtOnce: p.PressAtOnce, ReleaseDraws: p.ReleaseDraws}
}

// slower returns the next pace down, and false if there is none. The short cuts go first.
func (p pace) slower() (pace, bool) {
	if !p.Burst && (p.PressAtOnce || p.ReleaseDraws) {
		return pace{GapMillis: p.GapMillis}, true
	}
	for _, next := range paces[1:] {
		if p.Burst || next.GapMillis > p.GapMillis {
			return next, true
		}
	}
	return p, false
}

func (p pace) String() string {
	switch {
	case p.Burst:
		return "keeps up with bursts"
	case p.GapMillis < 16:
		return "takes one move a frame"
	}
	return fmt.Sprintf("takes one move every %g ms", p.GapMillis)
}

// validate names the first field that is out of range.
func (b brush) validate() error {
	const slowestMillis, slowestChange = 1000, 60
	switch {
	case !(b.Opacity > 0 && b.Opacity <= 1):
		return fmt.Errorf("opacity: %g is out of range: use more than 0 and at most 1", b.Opacity)
	case !(b.Pace.GapMillis >= 0 && b.Pace.GapMillis <= slowestMillis):
		return fmt.Errorf("pace.gap_ms: %g is out of range: use 0 to %d", b.Pace.GapMillis, slowestMillis)
	case !(b.ColorSeconds >= 0 && b.ColorSeconds <= slowestChange):
		return fmt.Errorf("color_seconds: %g is out of range: use 0 to %d", b.ColorSeconds, slowestChange)
	case !(b.SizeSeconds >= 0 && b.SizeSeconds <= slowestChange):
		return fmt.Errorf("size_seconds: %g is out of range: use 0 to %d", b.SizeSeconds, slowestChange)
	case !(b.Strays >= 0 && b.Strays <= maxStray):
		return fmt.Errorf("strays: %g is out of range: use 0 to %d", b.Strays, maxStray)
	case len(b.Colors) > artist.MaxColors:
		return fmt.Errorf("colors: there are %d, past the limit of %d", len(b.Colors), artist.MaxColors)
	}
	for i, size := range b.Sizes {
		if !(size.Width > 0 && size.Width <= artist.MaxWidth) {
			return fmt.Errorf("sizes[%d].width: %g is out of range: use more than 0 and at most %d", i, size.Width, artist.MaxWidth)
		}
		if i > 0 && size.Set <= b.Sizes[i-1].Set {
			return fmt.Errorf("sizes[%d].set: the settings must rise", i)
		}
	}
	for i, sample := range b.Pressures {
		if !(sample.Pressure > 0 && sample.Pressure <= 1 && sample.Share > 0 && sample.Share <= 1) {
			return fmt.Errorf("pressures[%d]: use a pressure and a share of more than 0 and at most 1", i)
		}
	}
	if b.Grid != nil {
		if err := b.Grid.Validate(); err != nil {
			return fmt.Errorf("grid.%w", err)
		}
	}
	return b.Validate()
}

// pin returns steer.Pointer's Pin for a width. A brush that swells is drawn as an outline, which leaves out points closer than about that.
func (b brush) pin(width float64) float64 {
	if b.WidthVaries {
		return 0.8 * width
	}
	return 0
}

// cost estimates the seconds that painting takes. Passes correct the estimate as they go.
func (b brush) cost() artist.Cost {
	const frame = 1.0 / 60
	cost := artist.Cost{Stroke: 0.001, Point: 0.0003, ColorChange: max(b.ColorSeconds, 0.008), WidthChange: max(b.SizeSeconds, 0.008)}
	if !b.Pace.Burst {
		cost.Stroke, cost.Point = frame, frame*max(1, math.Ceil(b.Pace.GapMillis/1000/frame))
	}
	if b.Leashed {
		cost.Stroke += 2 * frame
	}
	if b.Lag > 0.6 || b.MaxStep > 0 {
		cost.Point *= 2
	}
	cost.Point *= float64(max(b.Averages, 1))
	return cost
}
