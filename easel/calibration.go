package easel

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/easel/internal/steer"
)

// calibration measures an app's brush with probe strokes, and fills in the easel's pen as it learns.
type calibration struct {
	*easel
	ground probe.Ground
	// canUndo is set until undoing a probe has failed.
	canUndo bool
	// marks are the probes that are still on the canvas.
	marks []outcome

	// color and size are the settings in use, and width is the ink to expect of them.
	color inkSample
	size  float64
	width float64
	// keepColor is set while a trial has to be made in the colour that is chosen.
	keepColor, hasColor bool
	// sizeRefused is set once the size control has not taken a setting.
	sizeRefused bool
}

// careful is slow enough for nearly any app.
var careful = pace{GapMillis: 67}

// calibrate measures the brush. Probes go under the painting that ground describes, if there is one.
func (e *easel) calibrate(ctx context.Context, ground *probe.Ground) error {
	e.notify(Calibrating, "")
	c := &calibration{easel: e, canUndo: true}
	if ground != nil {
		ground.Blank = e.seen
		c.ground = *ground
	}
	c.ground.Blank = e.seen
	if err := c.tryGuessedSize(ctx); err != nil {
		return err
	}
	if err := c.tryOtherPens(ctx); err != nil {
		return err
	}
	err := c.measureAll(ctx)
	if c.sizeRefused && c.slideByPointer(ctx) {
		err = c.measureAll(ctx)
	}
	if err != nil {
		return err
	}
	e.pen = newPen(e.tools, e.pen.brush)
	e.result.Found += "\n" + e.pen.String()
	e.notify("", e.pen.String())
	return c.tidy(ctx)
}

func (c *calibration) measureAll(ctx context.Context) error {
	for _, measure := range []func(context.Context) error{c.takeFineBrush, c.measurePressure, c.measureHandling, c.measureInk, c.measureCorners, c.measureShortCuts} {
		if err := measure(ctx); err != nil {
			return err
		}
	}
	return nil
}

// measureHandling finds how the ink follows the pointer, and how fast the pointer may go.
func (c *calibration) measureHandling(ctx context.Context) error {
	first, err := c.try(ctx, zigzag(paces[0]))
	if err != nil {
		return err
	}
	if first.inked {
		c.width = first.Width
	}
	if first.offCentre() {
		size := c.size
		if err := c.measureGrid(ctx); err != nil || c.pen.Grid != nil {
			return err
		}
		if err := c.setSize(ctx, size); err != nil {
			return err
		}
	}
	if !first.complete() {
		if err := c.tryStraightInHaste(ctx); err != nil || c.pen.Straight {
			return err
		}
		if err := c.measureSmoothing(ctx); err != nil {
			return err
		}
	}
	if err := c.measureEnding(ctx); err != nil || first.complete() {
		return err
	}
	return c.measurePace(ctx)
}

// zigzag starts in the middle of its dash and touches each end once, between other moves.
// An app that loses or smooths moves does not get there.
func zigzag(p pace) trial {
	return trial{pace: p, stops: func(length float64) []float64 {
		const aside = 8
		middle := length / 2
		return []float64{middle, middle + aside, 0, middle, middle - aside, length, middle, middle - aside}
	}}
}

// complete reports whether a zigzag reached both ends.
func (o outcome) complete() bool {
	const slack = 3
	return o.inked && o.End-o.Start-o.Width > o.dash.Length-slack-o.Swell || o.inked && o.Start < 1 && o.End > o.dash.Length-1 && o.Width < 12
}

// turn goes to the far end of its dash, stays there for so many moves, and comes back.
func turn(moves int) trial {
	return trial{pace: careful, raw: true, runUp: true, stops: func(length float64) []float64 {
		stops := []float64{0}
		for i := range moves {
			stops = append(stops, length-float64(i%2))
		}
		return append(stops, 0, min(8, length/8))
	}}
}

// measureSmoothing tells the kinds of smoothing apart by how near to the far end the ink gets in one move, and in several.
func (c *calibration) measureSmoothing(ctx context.Context) error {
	once, err := c.mustTry(ctx, turn(1))
	if err != nil {
		return err
	}
	c.width = once.Width
	if behind := -once.Start - once.Width/2; behind > 3 && math.Abs(once.Across) < behind/4 && !c.pen.Leashed {
		c.pen.Slack, c.pen.Leashed = scalar.Round(behind, 0), true
		return c.measureSmoothing(ctx)
	}
	reached := once.Reach() / once.dash.Length
	if c.pen.RoundsCorners = c.pen.Leashed && reached <= 0.93; reached > 0.93 || c.pen.Leashed {
		return nil
	}
	moves := 2
	if reached < 0.4 {
		moves = 4
	}
	dwelt, err := c.mustTry(ctx, turn(moves))
	if err != nil {
		return err
	}
	length := dwelt.dash.Length - 0.5
	left, leftIfLagging := max(1-dwelt.Reach()/length, 0), math.Pow(1-reached, float64(moves))
	switch smoothing := &c.pen.Smoothing; {
	case left < 0.03 && reached > 0.65:
		smoothing.RoundsCorners = true
	case left > leftIfLagging+0.07 && moves == 2:
		smoothing.Slack, smoothing.RoundsCorners = scalar.Round(left*length, 1), reached < 0.9*(1-left)
	case moves == 2:
		smoothing.Lag = scalar.Round((1-reached+math.Sqrt(left))/2, 3)
	default:
		smoothing.Lag = min(scalar.Round(math.Pow(left, 1/float64(moves)), 3), steer.MaxLag)
	}
	return nil
}

// measureEnding finds what becomes of a stroke's last move, and where the ink lies beside the pointer.
func (c *calibration) measureEnding(ctx context.Context) error {
	out, err := c.mustTry(ctx, trial{pace: careful, raw: true, stops: func(length float64) []float64 { return []float64{0, length / 4, length / 2, length} }})
	if err != nil {
		return err
	}
	smoothing, length := &c.pen.Smoothing, out.dash.Length
	reach := out.Reach()
	if !smoothing.Leashed {
		reach += smoothing.Slack
	}
	switch {
	case reach > length-3-out.Swell:
		smoothing.Ending = steer.Whole
	case math.Abs(reach-length/2) < length/10 && smoothing.Lag == 0:
		// An app holds a move back because its curve needs the next point.
		smoothing.Ending, smoothing.Swings = steer.Dropped, true
	default:
		smoothing.Ending = steer.Partial
	}
	if c.notePlacing(out); smoothing.Ending != steer.Dropped {
		return nil
	}
	return c.measureMinStep(ctx)
}

// notePlacing reads off a mark where the ink lies beside the pointer.
func (c *calibration) notePlacing(out outcome) {
	level := out.dash.Toward.X == 1 && !c.pen.Leashed
	if across := math.Abs(out.Across); across > probe.Displaced && level {
		c.pen.Offset = [2]float64{math.Round(out.Start + out.Width/2), math.Round(out.Across)}
	} else if math.Abs(across-0.5) < 0.15 && level {
		c.pen.WholePixels = true
	}
}

// measureMinStep ends a stroke with a short move, and then with one that is there to be dropped.
func (c *calibration) measureMinStep(ctx context.Context) error {
	const short, enough = 4, 5.5
	out, err := c.mustTry(ctx, trial{pace: careful, raw: true, stops: func(length float64) []float64 {
		return []float64{0, length / 4, length / 2, length/2 + short, length}
	}})
	if err == nil && out.Reach() < out.dash.Length/2+short/2 {
		c.pen.MinStep = enough
	}
	return err
}

// measurePace finds the fastest pace at which a steered zigzag comes out whole.
func (c *calibration) measurePace(ctx context.Context) error {
	smoothing := c.pen.Smoothing
	steered := smoothing.Lag > 0 || smoothing.Slack > 0 || smoothing.RoundsCorners
	candidates := paces
	if !steered {
		candidates = paces[1:] // the first probe has tried a burst
	}
	reaches, length := make([]float64, len(candidates)), 0.0
	for i, p := range candidates {
		out, err := c.try(ctx, zigzag(p))
		if c.pen.Pace = p; err != nil || out.complete() {
			return err
		}
		reaches[i], length = (out.End-out.Start)/out.dash.Length, out.dash.Length
		// Ink that gets no further at half the pace is not losing moves.
		if p == paces[2] && out.inked && math.Abs(reaches[i]-reaches[i-1]) < 0.02 {
			if averages, err := c.tryDwelling(ctx); averages || err != nil {
				return err
			}
		}
	}
	best := slices.Max(reaches)
	if best < 0.6 {
		return c.tryShortMoves(ctx)
	}
	c.pen.Pace = candidates[slices.IndexFunc(reaches, func(reach float64) bool { return reach > best-0.03 })]
	c.allowFor(max(1-best, 0.1) * length)
	return nil
}

// tryDwelling reports whether the app averages the latest positions, so that a burst which stays at each point comes out whole.
func (c *calibration) tryDwelling(ctx context.Context) (bool, error) {
	measured := c.pen.Smoothing
	for _, moves := range []int{4, 8, 16} {
		c.pen.Smoothing = steer.Smoothing{Ending: steer.Whole, Averages: moves, WholePixels: measured.WholePixels, Offset: measured.Offset}
		if out, err := c.try(ctx, zigzag(paces[0])); err != nil || out.complete() {
			c.pen.Pace = paces[0]
			return true, err
		}
	}
	c.pen.Smoothing = measured
	return false, nil
}

// tryShortMoves is for an app whose ink gets nowhere near the ends of long moves, whatever the pace.
// If short moves do not help either, painting goes on with a plain brush, and its verdicts show what comes of that.
func (c *calibration) tryShortMoves(ctx context.Context) error {
	const shortMove, near = 3, 0.8
	c.pen.Smoothing = steer.Smoothing{Ending: steer.Whole, MaxStep: shortMove}
	for _, c.pen.Pace = range paces[:2] {
		out, err := c.try(ctx, zigzag(c.pen.Pace))
		if reach := out.End - out.Start - out.Width; err != nil || reach > near*out.dash.Length {
			c.pen.Strays = math.Ceil(max(out.dash.Length-reach, 0) / 2)
			return err
		}
	}
	c.pen.Smoothing, c.pen.Pace = unmeasured.Smoothing, paces[2]
	c.warn("the brush could not be measured, so it is taken for a plain one; a tool other than a freehand pen may be selected")
	return nil
}
