package easel

import (
	"cmp"
	"context"
	"errors"
	"image"
	"os"
	"slices"
	"time"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/easel/internal/probe"
)

// outwaitGuard waits for the guard of a process that may just have been killed, which swallows all input until its lease ends.
func outwaitGuard(ctx context.Context, path string, saved *checkpoint) {
	const lease, longAgo = 3 * time.Second, 5 * time.Minute
	stoppedInOrder := saved != nil && saved.last.Next > 0 && len(saved.last.Interrupted) == 0
	if info, err := os.Stat(path); err != nil || stoppedInOrder || time.Since(info.ModTime()) > longAgo {
		return
	}
	select {
	case <-time.After(lease):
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
	for i, index := range append(last.Interrupted, last.Pending...) {
		p.pending = append(p.pending, attempt{index: index, line: placed(p.plan.Strokes[index], p.area.Min), interrupted: i < len(last.Interrupted)})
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

// traces looks where the pass's finished strokes should show. It returns the shares of those pixels
// that have their ink, or that of a stroke which was under way, and that have the bare background.
func (p *painting) traces(saved *checkpoint) (kept, blank float64) {
	const stages = 8
	bare := image.NewRGBA(p.region)
	draw.Draw(bare, bare.Rect, image.NewUniform(p.background), image.Point{}, draw.Src)
	finished := saved.last.finished()
	expected := []*image.RGBA{p.simulate(saved.Plan, saved.Plan.Strokes[:finished], bare)}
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
