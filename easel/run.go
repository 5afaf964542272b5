package easel

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/underpaint/underpaint/easel/internal/lapse"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
)

// paintUpTo paints the plan's strokes before end, and those that are pending, or as many as time allows.
func (p *painting) paintUpTo(ctx context.Context, end int) error {
	for len(p.pending) > 0 || p.next < end {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.checkInterrupted(ctx); err != nil {
			return err
		}
		if (len(p.pending) == 0 || p.pending[0].tries == 0) && p.outOfTime() {
			p.dropRest()
			return nil
		}
		if count := p.enqueue(end); count > 0 {
			if err := p.paintRun(ctx, count); err != nil {
				return err
			}
		}
		if err := p.filmIfDue(ctx); err != nil {
			return err
		}
		p.notify(Painting, "")
	}
	return nil
}

// dropRest leaves out of the plan what has not been sent.
func (p *painting) dropRest() {
	plan := *p.plan
	plan.Strokes = nil
	for index, stroke := range p.plan.Strokes[:p.next] {
		if !slices.ContainsFunc(p.pending, func(a attempt) bool { return a.index == index }) {
			plan.Strokes = append(plan.Strokes, stroke)
		}
	}
	p.result.Planned, p.plan, p.next, p.pending = p.result.done(), &plan, len(plan.Strokes), nil
}

func (p *painting) filmIfDue(ctx context.Context) error {
	if p.job.Record == "" || p.result.done()-p.filmed < p.framePeriod() {
		return nil
	}
	err := p.look(ctx)
	p.addFrame(ctx)
	return err
}

// framePeriod is short at first, when each stroke changes much.
func (p *painting) framePeriod() int {
	even := p.result.Planned/lapse.Frames + 1
	return min(even, p.result.done()/4+even/8+1)
}

// enqueue adds strokes of the plan, before end, to those that are pending, until they fill a run. It returns how many do.
func (p *painting) enqueue(end int) int {
	limit := min(p.runSize, p.strokesInTime())
	if p.job.Record != "" {
		limit = min(limit, p.framePeriod())
	}
	if p.pen.PenResets {
		limit = 1
	}
	for ; p.next < end && len(p.pending) < limit; p.next++ {
		p.pending = append(p.pending, attempt{index: p.next, line: placed(p.plan.Strokes[p.next], p.area.Min)})
	}
	return min(len(p.pending), limit)
}

// A run is strokes, with the changes of tool between them, that go to the executor together.
type run struct {
	actions []executor.Action
	strokes []attempt
	// tools holds each stroke's tool, and at its place among the actions.
	tools []tool
	at    []int
	// lastChange is the place of the last action that sets a tool.
	lastChange int
}

// takeRun takes up to count of the pending strokes. It ends before a tool that cannot be set from within a run.
func (p *painting) takeRun(ctx context.Context, count int) (r run, err error) {
	for i, stroke := range p.pending[:count] {
		var t tool
		if i > 0 && p.sameTool(stroke, p.pending[i-1]) {
			t = r.tools[i-1]
		} else {
			t = p.pen.toolFor(p.plan.Strokes[stroke.index])
			setting, ok := p.toolActions(t)
			if !ok && i > 0 {
				break
			}
			if !ok {
				if p.failures.controlFailed, err = false, p.choose(ctx, t); err != nil {
					return r, err
				}
			}
			if r.actions = append(r.actions, setting...); len(setting) > 0 {
				r.lastChange = len(r.actions) - 1
			}
		}
		r.actions = append(r.actions, p.stroke(stroke.line, t)...)
		r.strokes, r.tools, r.at = append(r.strokes, stroke), append(r.tools, t), append(r.at, len(r.actions)-1)
	}
	p.pending = p.pending[len(r.strokes):]
	p.arrange(ctx, r)
	return r, nil
}

// arrange reorders the neighbouring strokes of one tool, which leaves the picture as it is, where that saves looks.
func (p *painting) arrange(ctx context.Context, r run) {
	for start, end := 0, 1; start < len(r.at); start, end = end, end+1 {
		for end < len(r.at) && r.at[end] == r.at[end-1]+1 {
			end++
		}
		actions := r.actions[r.at[start] : r.at[end-1]+1]
		order := p.executor.Waves(ctx, actions)
		p.inGroups = order != nil
		permute(actions, order)
		permute(r.strokes[start:end], order)
	}
}

func permute[T any](items []T, order []int) {
	before := slices.Clone(items)
	for to, from := range order {
		items[to] = before[from]
	}
}

// toolActions returns the actions that set a tool, or false where that takes more care than a run allows.
func (p *painting) toolActions(t tool) ([]executor.Action, bool) {
	if p.pen.PenResets || p.disturbed || p.failures.controlFailed {
		return nil, false
	}
	return p.tools.Actions(t.color.setting(), t.size.Set)
}

// paintRun sends up to count of the pending strokes, and records what became of each. The run ends with
// the first group in which a stroke fails, so a missing one is never repainted over a later colour.
func (p *painting) paintRun(ctx context.Context, count int) error {
	began := time.Now()
	r, err := p.takeRun(ctx, count)
	if err != nil {
		return p.recoverFrom(ctx, err)
	}
	p.noteSending(r.strokes)
	report, err := p.executor.Run(ctx, r.actions, executor.Options{Groups: true, Provisional: true, Pace: p.pen.Pace.forExecutor()})
	p.tools.Sent()
	steps, changes := make([]executor.Step, len(r.at)), p.changes
	sent := r.strokes[:0:0]
	for i, at := range r.at {
		if steps[i] = report.Steps[at]; steps[i].Dispatch != executor.NotSent {
			sent = append(sent, r.strokes[i])
			p.countChange(r.tools[i])
		}
	}
	if p.heedThrottle(ctx) {
		setAsideFailures(steps)
	}
	p.record(r.strokes, steps)
	p.timeRun(sent, p.changes.colors-changes.colors, p.changes.widths-changes.widths, time.Since(began))
	steps = slices.DeleteFunc(steps, func(step executor.Step) bool { return !judged(step) })
	p.pen.Pace = p.governor.adjust(p.pen.Pace, p.pen.Straight, steps)
	streak := p.failures.note(steps)
	if at := slices.IndexFunc(report.Steps, func(step executor.Step) bool { return step.Err != nil && !judged(step) }); at >= 0 {
		p.failures.controlFailed = r.actions[at].Ref != p.tools.Surface.Ref
		return p.recoverFrom(ctx, report.Steps[at].Err)
	}
	if errors.Is(err, fault.ErrInk) {
		if err = nil; report.Steps[r.lastChange].Dispatch == executor.NotSent {
			p.tools.Forget()
		}
	}
	if err = cmp.Or(err, streak); err != nil {
		return p.recoverFrom(ctx, err)
	}
	return nil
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
	p.usage.noteTool(t)
}
