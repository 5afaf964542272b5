package easel

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/easel/internal/steer"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// trial is one probe stroke.
type trial struct {
	// stops gives the stroke's points as distances along a dash of this length.
	stops func(length float64) []float64
	// corner draws the dash's corner in place of stops.
	corner bool
	// line, if set, is drawn in place of either. It may go anywhere in the region.
	line []geom.Point
	pace pace
	// pressure, if not 0, has a pen draw it.
	pressure float64
	// raw sends the points as they are, without allowing for the app's smoothing.
	raw bool
	// runUp has the pointer arrive along the dash.
	runUp bool
	// parked has the pointer rest on the dash's start, from where an app that samples it on frames would draw.
	parked bool
	// twice draws the stroke over itself, to see how opaque it is.
	twice bool
}

// outcome is what a trial left on the canvas.
type outcome struct {
	probe.Mark
	dash  probe.Dash
	inked bool
	// line is that of the trial, and picture the region with its ink.
	line    []geom.Point
	picture *image.RGBA
	// again is the colour after the second stroke of a trial that has two.
	again artist.Color
	// bulge and cut say how the ink took a corner.
	bulge, cut float64
	// heldColor means that the executor found the chosen colour on the surface.
	heldColor bool
}

// errNoInk means that a probe left no mark.
var errNoInk = errors.New("the page does not draw: test strokes left no ink. The canvas may be read-only, or a tool other than the pen may be selected")

// try draws a trial with the tools as they are, measures it, and undoes it where the app can.
func (c *calibration) try(ctx context.Context, t trial) (outcome, error) {
	breadth := c.width
	if t.corner {
		breadth += probe.CornerDepth
	}
	dash, ok := c.ground.Place(c.seen, breadth)
	if !ok {
		return outcome{}, fault.Input("a region of %dx%d is too small to test the brush in: give a larger one, or a profile", c.region.Dx(), c.region.Dy())
	}
	if err := c.contrastWith(ctx, dash); err != nil {
		return outcome{}, err
	}
	before, out := c.seen, outcome{dash: dash}
	step, err := c.draw(ctx, t, dash)
	if err != nil {
		return out, err
	}
	margin := 2*c.width + 40
	if out.line, out.picture = t.line, c.seen; t.line != nil {
		margin = float64(c.region.Dx() + c.region.Dy())
	}
	if out.Mark, out.inked = probe.Measure(before, c.seen, dash, margin); !out.inked {
		if c.keepColor {
			c.result.Probes++ // it has the colour of the ground, so nothing could show that it was undone
		}
		return out, nil
	}
	if t.corner {
		out.bulge, out.cut = probe.Bend(before, c.seen, dash, c.width)
		out.Width, out.Across, out.Swell = breadth+2*out.bulge, 0, 0
	}
	out.heldColor = step.Verdict.Held()
	strokes := 1
	if t.twice {
		if _, err := c.draw(ctx, t, dash); err != nil {
			return out, err
		}
		out.again, strokes = out.CoreColor(c.seen), 2
	}
	return out, c.undo(ctx, before, out, strokes)
}

// mustTry is try for a pen that is known to draw.
func (c *calibration) mustTry(ctx context.Context, t trial) (outcome, error) {
	out, err := c.try(ctx, t)
	if err == nil && !out.inked && !c.pen.PenResets {
		c.pen.PenResets = true
		out, err = c.try(ctx, t)
	}
	if err == nil && !out.inked {
		return out, errNoInk
	}
	return out, err
}

// draw sends one stroke and looks.
func (c *calibration) draw(ctx context.Context, t trial, dash probe.Dash) (executor.Step, error) {
	if c.pen.PenResets {
		if err := c.selectPen(ctx); err != nil {
			return executor.Step{}, err
		}
	}
	steering := steer.Pointer{Room: c.room()}
	if !t.raw {
		steering.Smoothing, steering.Pin = c.pen.Smoothing, c.pen.pin(c.width)
	} else if c.pen.Leashed {
		steering.Slack, steering.Leashed = c.pen.Slack, true
	}
	line := t.line
	if t.corner {
		line = dash.Corner()
	} else if line == nil {
		line = dash.At(t.stops(dash.Length)...)
	}
	path := steering.Path(line)
	// The wide tolerance spares the wait for ink that was never going to follow the pointer.
	stroke := executor.Action{Act: "stroke", Ref: c.tools.Surface.Ref, Path: c.toPage(path), Tolerance: dash.Length / c.zoom}
	if pressure := cmp.Or(t.pressure, c.pen.firmest()); pressure > 0 {
		stroke.Pressure, c.usage.stylus = &pressure, true
	}
	if t.twice {
		stroke.Color = c.color.setting()
	}
	// Even a burst starts from rest, or an app that samples the pointer on frames would draw the way there.
	actions := []executor.Action{c.hover(path[0]), stroke}
	if t.runUp || c.pen.Leashed {
		actions[0] = c.hover(steering.RunUp(path))
	} else if t.parked {
		actions[0] = c.hover(dash.From)
	}
	began := time.Now()
	report, err := c.executor.Run(ctx, actions, executor.Options{KeepGoing: true, Provisional: true, Pace: t.pace.forExecutor()})
	c.probeSeconds = quickest(c.probeSeconds, began)
	if err != nil {
		return executor.Step{}, err
	}
	return report.Steps[1], c.lookAside(ctx, dash.From)
}

// undo takes a probe back, one stroke at a time and no further than it shows, for the rest is someone's work.
func (c *calibration) undo(ctx context.Context, before *image.RGBA, out outcome, drawn int) error {
	undo, strokes := c.tools.Undo, drawn
	if !c.tools.CanUndo() {
		undo = c.tools.UndoByKeyboard
	}
	for ; strokes > 0 && c.canUndo; strokes-- {
		if err := undo(ctx); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			break
		}
		gone, err := c.awaitGone(ctx, before, out, strokes == 1)
		if gone {
			c.usage.undone += drawn
		}
		if gone || err != nil {
			return err
		}
	}
	if c.canUndo && !c.tools.CanUndo() {
		// Keys that the app leaves to the browser undo what was last typed, which is a setting of ours.
		if err := c.choose(ctx, tool{c.color, widthSample{Set: c.size}}); err != nil {
			return err
		}
	}
	c.canUndo = false
	c.marks = append(c.marks, out)
	c.result.Probes += max(strokes, 1)
	return nil
}

// awaitGone reports whether a probe's ink has gone. With patience it gives an app time to redraw.
func (c *calibration) awaitGone(ctx context.Context, before *image.RGBA, out outcome, patient bool) (bool, error) {
	for deadline := time.Now().Add(time.Second); ; {
		if err := c.look(ctx); err != nil {
			return false, err
		}
		gone := probe.Apart(out.CoreColor(c.seen), out.CoreColor(before)) < probe.Noticeable/2
		if gone || !patient || time.Now().After(deadline) {
			return gone, nil
		}
		// Some apps keep a stroke's preview until the pointer next moves over the picture.
		_, _ = c.executor.Run(ctx, []executor.Action{c.hover(out.dash.From), c.hover(out.dash.At(out.dash.Length)[0]), c.hover(c.cornerAwayFrom(out.dash.From))}, executor.Options{})
	}
}

// tidy removes the marks that the painting will not cover: by clearing if that is allowed, or with the colour of the ground.
func (c *calibration) tidy(ctx context.Context) error {
	if len(c.marks) > 0 && c.job.Clear {
		c.result.Probes = 0
		if err := c.tools.Clear(ctx); err != nil {
			return err
		}
		return c.look(ctx)
	}
	left := 0
	for _, mark := range c.marks {
		if mark.line == nil && c.ground.Covered(mark.dash, mark.Width) >= 0.98 {
			continue
		}
		ink := c.pen.ink(mark.Ground)
		if c.pen.Opacity < 1 || probe.Apart(ink.Ink, mark.Ground) > 2 || mark.line == nil && !c.ground.Plain(mark.dash, mark.Width) {
			left++
		} else if err := c.wipe(ctx, mark, ink); err != nil {
			return err
		}
	}
	if left > 0 {
		c.warn("%d test strokes stay visible: no undo was found, and no paint that hides them (clearing first, or a profile, avoids this)", left)
	}
	if len(c.marks) == 0 {
		return nil
	}
	return c.look(ctx)
}

// wipe goes over a mark in one stroke, to and fro if the brush is too fine to cover it at once.
func (c *calibration) wipe(ctx context.Context, mark outcome, ink inkSample) error {
	span := mark.Width + mark.Swell + 4
	size := c.pen.width(span + 2)
	var line []geom.Point
	ends := mark.dash.At(mark.Start, mark.End)
	rows := math.Ceil(max(span-size.Width, 0) / (size.Width / 2))
	for row := 0.0; row <= rows; row++ {
		side := mark.dash.Side().Mul(mark.Across + (row-rows/2)*size.Width/2)
		line = append(line, ends[int(row)%2].Add(side), ends[int(row+1)%2].Add(side))
	}
	if mark.line != nil {
		line, size = mark.line, c.pen.width(0)
	}
	if err := c.choose(ctx, tool{ink, size}); err != nil {
		return err
	}
	c.result.Probes++
	_, err := c.executor.Run(ctx, c.stroke(line, tool{ink, size}), executor.Options{KeepGoing: true, Provisional: true, Pace: c.pen.Pace.forExecutor()})
	return err
}
