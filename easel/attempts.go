package easel

import (
	"errors"
	"slices"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// attempt is a stroke of the present plan on its way to the canvas.
type attempt struct {
	index int
	// line is what is left to draw, on the surface.
	line []geom.Point
	// tries counts how often the page has seen it.
	tries int
	// interrupted is set when it may have left ink, so that the canvas has to be looked at first.
	interrupted bool
}

// maxTries is how often a stroke is sent before it counts as failed.
const maxTries = 3

// judged reports whether a stroke was delivered whole and has the judge's verdict.
func judged(step executor.Step) bool { return step.Verdict.Held() || errors.Is(step.Err, fault.ErrInk) }

// record counts the strokes that are settled, and puts the others back in the queue.
func (p *painting) record(strokes []attempt, steps []executor.Step) {
	var queue, missing []attempt
	for i, stroke := range strokes {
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
		case !judged(step):
			stroke.interrupted = step.Dispatch != executor.NotSent
			queue = append(queue, stroke)
		case step.Verdict == executor.Missing && stroke.tries == 2 && p.pen.repeatable():
			stroke.interrupted = true // the first coat may be whole, which a look with no cursor on it will show
			queue = append(queue, stroke)
		case step.Verdict == executor.Missing && stroke.tries < maxTries, step.Verdict == executor.Wrong && stroke.tries == 1 && p.pen.repeatable():
			missing = append(missing, stroke)
		default:
			p.fail(stroke, step.Verdict, step.Error)
		}
	}
	// Missing strokes wait for the others of their tool, whose verdicts show whether the page still draws.
	queue, at := append(queue, p.pending...), 0
	for len(missing) > 0 && at < len(queue) && p.sameTool(queue[at], missing[0]) {
		at++
	}
	p.pending = slices.Insert(queue, at, missing...)
}

func (p *painting) sameTool(a, b attempt) bool {
	first, second := p.plan.Strokes[a.index], p.plan.Strokes[b.index]
	return first.Color == second.Color && first.Width == second.Width
}

func (p *painting) fail(stroke attempt, verdict executor.Verdict, why string) {
	failure := Failure{Stroke: p.earlier + stroke.index, Verdict: verdict, Error: why, Path: p.toPage(stroke.line)}
	p.result.Failed++
	if p.job.OnProgress != nil {
		p.progress.Failures = append(p.progress.Failures, failure)
	}
	if len(p.result.Failures) < maxListed {
		p.result.Failures = append(p.result.Failures, failure)
	}
}
