package easel

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/underpaint/underpaint/easel/internal/lapse"
	"github.com/underpaint/underpaint/executor"
)

// attempt is a stroke of the present plan on its way to the canvas.
type attempt struct {
	index int
	// line is what is left to draw, on the surface.
	line []r2.Vec
	// tries counts how often the page has seen it.
	tries int
	// doubtful is set when it may have left ink, so that the canvas has to be looked at first.
	doubtful bool
}

// maxTries is how often a stroke is sent before it counts as failed.
const maxTries = 3

// paintUpTo paints the plan's strokes before end, and those that are owed, or as many as time allows.
func (p *painting) paintUpTo(ctx context.Context, end int) error {
	for len(p.owed) > 0 || p.next < end {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.settleDoubts(ctx); err != nil {
			return err
		}
		if len(p.owed) == 0 && p.outOfTime() {
			p.result.Planned, p.next = p.result.done(), len(p.plan.Strokes)
			return nil
		}
		if batch := p.nextBatch(end); len(batch) > 0 {
			if err := p.paintBatch(ctx, batch); err != nil {
				return err
			}
		}
		if err := p.filmIfDue(ctx); err != nil {
			return err
		}
		p.tell(Painting, "")
	}
	return nil
}

func (p *painting) filmIfDue(ctx context.Context) error {
	if p.job.Record == "" || p.result.done()-p.filmed < p.framePeriod() {
		return nil
	}
	err := p.look(ctx)
	p.addFrame()
	return err
}

// framePeriod is short at first, when each stroke changes much.
func (p *painting) framePeriod() int {
	even := p.result.Planned/lapse.Frames + 1
	return min(even, p.result.done()/4+even/8+1)
}

// nextBatch takes strokes of one tool, so that one that has to be repainted cannot end up over a later colour.
func (p *painting) nextBatch(end int) []attempt {
	limit := p.batchSize
	if p.job.Record != "" {
		limit = min(limit, p.framePeriod())
	}
	if p.kit.PenResets {
		limit = 1
	}
	if len(p.owed) > 0 {
		count := min(limit, len(p.owed))
		batch := slices.Clone(p.owed[:count])
		p.owed = p.owed[count:]
		return batch
	}
	var batch []attempt
	for first := p.next; p.next < end && len(batch) < limit; p.next++ {
		stroke, model := p.plan.Strokes[p.next], p.plan.Strokes[first]
		if stroke.Color != model.Color || stroke.Width != model.Width {
			break
		}
		batch = append(batch, attempt{index: p.next, line: placed(stroke, p.area.Min)})
	}
	return batch
}

// paintBatch sets the tool, sends the strokes and books what became of each.
func (p *painting) paintBatch(ctx context.Context, batch []attempt) error {
	began, t := time.Now(), p.kit.toolFor(p.plan.Strokes[batch[0].index])
	actions, err := p.toolActions(ctx, t)
	if err != nil {
		p.owed = append(batch, p.owed...)
		return p.overcome(ctx, err)
	}
	setting := len(actions)
	for _, stroke := range batch {
		actions = append(actions, p.stroke(stroke.line, t))
	}
	p.noteSending(batch)
	steps, err := p.send(ctx, actions)
	colors, widths := 0, 0
	if slices.ContainsFunc(steps[:setting], func(step executor.Step) bool { return !step.OK() }) {
		p.watch.toolsBalked = true
	} else {
		colors, widths = p.countChange(t)
	}
	p.book(batch, steps[setting:])
	p.timeBatch(batch, colors, widths, time.Since(began))
	if err != nil {
		return p.overcome(ctx, err)
	}
	p.kit.Pace = p.governor.adjust(p.kit.Pace, steps[setting:])
	return nil
}

// toolActions returns the actions that set a tool, or sets it at once where that takes more than a plain batch.
func (p *painting) toolActions(ctx context.Context, t tool) ([]executor.Action, error) {
	if !p.kit.PenResets && !p.disturbed && !p.watch.toolsBalked {
		if actions, ok := p.tools.Actions(t.color.setting(), t.size.Set); ok {
			return actions, nil
		}
	}
	p.watch.toolsBalked = false
	return nil, p.choose(ctx, t)
}

func (p *painting) countChange(t tool) (colors, widths int) {
	if t.color.setting() != p.held.color.setting() {
		colors = 1
	}
	if t.size.Set != p.held.size.Set {
		widths = 1
	}
	p.held = t
	p.result.ToolChanges += colors + widths
	return colors, widths
}

// send runs a batch, and ends it early if too many strokes fail in a row. The error is nil if
// every step was carried out, whatever the verdicts. A stroke that the stop may have spoilt has no verdict.
func (p *painting) send(ctx context.Context, actions []executor.Action) ([]executor.Step, error) {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	report, err := p.executor.Run(running, actions, executor.Options{KeepGoing: true, Pace: p.kit.Pace.forExecutor(), OnStep: func(_ int, step executor.Step) {
		if streak := p.watch.note(step); streak != nil {
			stop(streak)
		}
	}})
	steps := report.Steps
	if first := slices.IndexFunc(steps, func(step executor.Step) bool { return step.Err != nil && errors.Is(err, step.Err) }); first >= 0 {
		err = steps[first].Err
		for i := first; i < len(steps); i++ {
			if !steps[i].Verdict.Held() {
				steps[i].Verdict = ""
			}
		}
	}
	return steps, cmp.Or(context.Cause(running), err)
}

// book counts the strokes that are settled, and puts the others back in line.
func (p *painting) book(batch []attempt, steps []executor.Step) {
	var owed []attempt
	for i, stroke := range batch {
		step := steps[i]
		if step.Dispatch != executor.NotSent {
			if stroke.tries++; stroke.tries > 1 {
				p.result.Repainted++
			}
		}
		switch {
		case step.Verdict == executor.Verified:
			p.result.Verified++
		case step.Verdict == executor.Redundant:
			p.result.Redundant++
		case step.Dispatch == executor.NotSent, step.Verdict == executor.Missing && stroke.tries < maxTries:
			owed = append(owed, stroke)
		case step.Verdict == "", step.Dispatch == executor.Unknown:
			stroke.doubtful = true
			owed = append(owed, stroke)
		default:
			p.fail(stroke, step.Verdict, step.Error)
		}
	}
	p.owed = append(owed, p.owed...)
}

func (p *painting) fail(stroke attempt, verdict executor.Verdict, why string) {
	failure := Failure{Stroke: p.earlier + stroke.index, Verdict: verdict, Error: why, Path: toPage(stroke.line)}
	p.result.Failed++
	if p.job.OnProgress != nil {
		p.progress.Failures = append(p.progress.Failures, failure)
	}
	if len(p.result.Failures) < maxListed {
		p.result.Failures = append(p.result.Failures, failure)
	}
}
