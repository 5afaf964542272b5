package easel

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"slices"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/internal/browser/tablock"
)

// outwaitGuard waits for the guard of a process that may just have been killed, which swallows all input until its lease ends.
func outwaitGuard(ctx context.Context, path string, saved *checkpoint) {
	const longAgo = 5 * time.Minute
	stoppedInOrder := saved != nil && saved.last.Next > 0 && len(saved.last.Interrupted) == 0
	if info, err := os.Stat(path); err != nil || stoppedInOrder || time.Since(info.ModTime()) > longAgo {
		return
	}
	select {
	case <-time.After(tablock.GuardLease):
	case <-ctx.Done():
	}
}

// resume goes on from a checkpoint, once the canvas has been seen to hold what the checkpoint says.
func (p *painting) resume(ctx context.Context, saved *checkpoint) error {
	if !saved.Area.In(p.region) {
		return errors.New("the painting that was stopped does not fit the canvas as it is now, which may have been zoomed")
	}
	p.area, p.background = saved.Area, saved.Background
	p.job.Planning.Strokes = cmp.Or(p.job.Planning.Strokes, saved.Strokes)
	kept, blank := p.traces(saved)
	switch {
	case kept >= 0.5:
	case blank >= 0.9:
		p.warn("the canvas no longer holds the stopped painting, so it starts again")
		return p.begin(ctx)
	default:
		return errors.New("the canvas does not show the painting that was stopped: it may be another document, or have been scrolled or zoomed within the app")
	}
	if p.job.Plan == nil {
		p.job.Planning.Style = cmp.Or(p.job.Planning.Style, saved.Plan.Style)
	}
	if err := p.setTarget(); err != nil {
		return err
	}
	last, r := saved.last, &p.result
	p.plan, p.next, p.earlier, p.palette = saved.Plan, last.Next, saved.Earlier, saved.Palette
	r.Planned, r.Passes, r.Probes = saved.Earlier+len(saved.Plan.Strokes), saved.Passes, saved.Probes
	r.Verified, r.Redundant, r.Failed, r.Repainted, r.ToolChanges = last.Verified, last.Redundant, last.Failed, last.Repainted, last.ToolChanges
	p.passStart = saved.start()
	begun := p.countBegun(last)
	for i, index := range append(last.Interrupted, last.Pending...) {
		stroke := attempt{index: index, line: placed(p.plan.Strokes[index], p.area.Min)}
		if i < begun {
			stroke.tries, stroke.interrupted = 1, true
		}
		p.pending = append(p.pending, stroke)
	}
	// What the interrupted strokes have left on the canvas is painted over by their simulation.
	p.history, r.Style = history{start: p.seen, from: saved.last.finished()}, saved.Plan.Style
	r.Seconds.Calibrate = p.elapsed().Seconds()
	p.startClock()
	p.addFrame(ctx)
	p.openJournal()
	return p.paintPasses(ctx)
}

// finished returns how many strokes at the start of the pass are known to be done.
func (m milestone) finished() int {
	return slices.Min(slices.Concat([]int{m.Next}, m.Interrupted, m.Pending))
}

// countBegun returns how many strokes of the run that was under way had reached the page. They were sent in order, so it is the number
// whose simulation comes nearest to the canvas. That a stroke's line has its colour proves nothing, as earlier ink may have had that too.
func (p *painting) countBegun(last milestone) (begun int) {
	var finished []artist.Stroke
	for index, stroke := range p.plan.Strokes[:last.Next] {
		if !slices.Contains(last.Interrupted, index) && !slices.Contains(last.Pending, index) {
			finished = append(finished, stroke)
		}
	}
	canvas := p.simulate(p.plan, finished, p.passStart)
	gain, most := 0, 0
	for i, index := range last.Interrupted {
		whole := p.plan.Strokes[index]
		pressed := whole
		pressed.Points = whole.Points[:1]
		for _, stroke := range []artist.Stroke{pressed, whole} {
			if gain += p.addStroke(canvas, stroke); gain > most {
				begun, most = i+1, gain
			}
		}
	}
	return begun
}

// addStroke simulates one stroke on a picture, and returns how much nearer that brings it to the canvas.
func (p *painting) addStroke(picture *image.RGBA, stroke artist.Stroke) (gain int) {
	reach := geom.Bounds(placed(stroke, p.area.Min)).Grow(stroke.Width + 2)
	box := image.Rect(int(reach.Min.X), int(reach.Min.Y), int(reach.Max.X), int(reach.Max.Y)).Intersect(p.area)
	before := cut(picture, box)
	stroke.Points = placed(stroke, p.area.Min.Sub(box.Min))
	p.simulateIn(picture, box, p.plan, []artist.Stroke{stroke})
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			at := image.Pt(x, y)
			is := probe.ColorAt(p.seen, at)
			gain += probe.Apart(is, probe.ColorAt(before, at)) - probe.Apart(is, probe.ColorAt(picture, at))
		}
	}
	return gain
}

// traces looks where the pass's finished strokes should show. It returns the shares of those pixels
// that have their ink, or that of a stroke which was under way, and that have the bare background.
func (p *painting) traces(saved *checkpoint) (kept, blank float64) {
	const stages = 8
	finished := saved.last.finished()
	expected := []*image.RGBA{p.simulate(saved.Plan, saved.Plan.Strokes[:finished], filled(p.region, p.background))}
	for strokes := range slices.Chunk(saved.Plan.Strokes[finished:saved.last.Next], (saved.last.Next-finished)/stages+1) {
		expected = append(expected, p.simulate(saved.Plan, strokes, expected[len(expected)-1]))
	}
	painted := 0.0
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		for x := p.area.Min.X; x < p.area.Max.X; x++ {
			at := image.Pt(x, y)
			is, contrast := probe.ColorAt(p.seen, at), probe.Apart(probe.ColorAt(expected[0], at), p.background)
			if contrast < 2*probe.Noticeable {
				continue
			}
			shows := func(stage *image.RGBA) bool {
				return probe.Apart(is, probe.ColorAt(stage, at)) < max(contrast/2, distinct)
			}
			if painted++; probe.Apart(is, p.background) < probe.Noticeable {
				blank++
			} else if slices.ContainsFunc(expected, shows) {
				kept++
			}
		}
	}
	if painted == 0 {
		return 1, 0
	}
	return kept / painted, blank / painted
}
