package easel

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/underpaint/underpaint/easel/internal/lapse"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// attempt is a stroke of the present plan on its way to the canvas.
type attempt struct {
	index int
	// line is what is left to draw, on the surface.
	line []geom.Point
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
		if (len(p.owed) == 0 || p.owed[0].tries == 0) && p.outOfTime() {
			p.result.Planned, p.next, p.owed = p.result.done(), len(p.plan.Strokes), nil
			return nil
		}
		if count := p.lineUp(end); count > 0 {
			if err := p.paintBatch(ctx, count); err != nil {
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

// lineUp adds strokes of the plan, before end, to those that are owed, until they fill a batch. It returns how many do.
func (p *painting) lineUp(end int) int {
	limit := p.batchSize
	if p.job.Record != "" {
		limit = min(limit, p.framePeriod())
	}
	if p.kit.PenResets {
		limit = 1
	}
	for ; p.next < end && len(p.owed) < limit; p.next++ {
		p.owed = append(p.owed, attempt{index: p.next, line: placed(p.plan.Strokes[p.next], p.area.Min)})
	}
	return min(len(p.owed), limit)
}

// A batch is strokes, with the changes of tool between them, that go to the executor together.
type batch struct {
	actions []executor.Action
	strokes []attempt
	// tools holds each stroke's tool, and at its place among the actions.
	tools []tool
	at    []int
	// lastChange is the place of the first action for the last tool.
	lastChange int
}

// takeBatch takes up to count of the owed strokes. It ends before a tool that cannot be set from within a batch.
func (p *painting) takeBatch(ctx context.Context, count int) (b batch, err error) {
	for i, stroke := range p.owed[:count] {
		planned := p.plan.Strokes[stroke.index]
		var t tool
		if before := p.plan.Strokes[p.owed[max(i-1, 0)].index]; i > 0 && before.Color == planned.Color && before.Width == planned.Width {
			t = b.tools[i-1]
		} else {
			t = p.kit.toolFor(planned)
			setting, ok := p.toolActions(t)
			if !ok && i > 0 {
				break
			}
			if !ok {
				if p.watch.toolsBalked, err = false, p.choose(ctx, t); err != nil {
					return b, err
				}
			}
			b.lastChange, b.actions = len(b.actions), append(b.actions, setting...)
		}
		b.actions = append(b.actions, p.stroke(stroke.line, t)...)
		b.strokes, b.tools, b.at = append(b.strokes, stroke), append(b.tools, t), append(b.at, len(b.actions)-1)
	}
	p.owed = p.owed[len(b.strokes):]
	p.arrange(ctx, b)
	return b, nil
}

// arrange reorders each run of strokes with one tool, which leaves the picture as it is, where that saves looks.
func (p *painting) arrange(ctx context.Context, b batch) {
	for start, end := 0, 1; start < len(b.at); start, end = end, end+1 {
		for end < len(b.at) && b.at[end] == b.at[end-1]+1 {
			end++
		}
		actions := b.actions[b.at[start] : b.at[end-1]+1]
		order := p.executor.Waves(ctx, actions)
		p.inWaves = order != nil
		permute(actions, order)
		permute(b.strokes[start:end], order)
	}
}

func permute[T any](items []T, order []int) {
	before := slices.Clone(items)
	for to, from := range order {
		items[to] = before[from]
	}
}

// toolActions returns the actions that set a tool, or false where that takes more care than a batch allows.
func (p *painting) toolActions(t tool) ([]executor.Action, bool) {
	if p.kit.PenResets || p.disturbed || p.watch.toolsBalked {
		return nil, false
	}
	return p.tools.Actions(t.color.setting(), t.size.Set)
}

// paintBatch sends up to count of the owed strokes, and books what became of each.
func (p *painting) paintBatch(ctx context.Context, count int) error {
	began := time.Now()
	b, err := p.takeBatch(ctx, count)
	if err != nil {
		return p.overcome(ctx, err)
	}
	p.noteSending(b.strokes)
	steps, err := p.send(ctx, b)
	outcomes, changes := make([]executor.Step, len(b.at)), p.changes
	sent := b.strokes[:0:0]
	for i, at := range b.at {
		if outcomes[i] = steps[at]; steps[at].Dispatch != executor.NotSent {
			sent = append(sent, b.strokes[i])
			p.countChange(b.tools[i])
		}
	}
	p.book(b.strokes, outcomes)
	p.timeBatch(sent, p.changes.colors-changes.colors, p.changes.widths-changes.widths, time.Since(began))
	p.kit.Pace = p.governor.adjust(p.kit.Pace, outcomes)
	if errors.Is(err, errRepaintFirst) && ctx.Err() == nil {
		p.tools.Forget()
		return nil
	}
	if err == nil {
		return nil
	}
	if failed := slices.IndexFunc(steps, func(step executor.Step) bool { return step.Err != nil && errors.Is(err, step.Err) }); failed >= 0 {
		p.watch.toolsBalked = b.actions[failed].Ref != p.tools.Surface.Ref
	}
	return p.overcome(ctx, err)
}

func (p *painting) countChange(t tool) {
	if t.color.setting() != p.held.color.setting() {
		p.changes.colors++
		p.result.ToolChanges++
	}
	if t.size.Set != p.held.size.Set {
		p.changes.widths++
		p.result.ToolChanges++
	}
	p.held = t
}

// errRepaintFirst ends a batch at a missing stroke, which would otherwise be repainted over a later colour.
var errRepaintFirst = errors.New("a stroke has to be repainted first")

// send runs a batch, and ends it early if too many strokes fail in a row. The error is nil if
// every step was carried out, whatever the verdicts. A stroke that the stop may have spoilt has no verdict.
func (p *painting) send(ctx context.Context, b batch) ([]executor.Step, error) {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	report, err := p.executor.Run(running, b.actions, executor.Options{KeepGoing: true, Pace: p.kit.Pace.forExecutor(), OnStep: func(index int, step executor.Step) {
		if streak := p.watch.note(step); streak != nil {
			stop(streak)
		} else if step.Verdict == executor.Missing && index < b.lastChange {
			stop(errRepaintFirst)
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
