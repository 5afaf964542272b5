package artist

import "time"

// Step makes a new plan from a valid one, which it leaves unchanged. The two may share points.
type Step func(*Plan) *Plan

// Apply passes the plan through steps, in order.
func (p *Plan) Apply(steps ...Step) *Plan {
	for _, step := range steps {
		p = step(p)
	}
	return p
}

// Limit keeps the first count strokes. Every style puts first the strokes that matter most.
func Limit(count int) Step {
	return func(p *Plan) *Plan {
		end := min(max(count, 0), len(p.Strokes))
		return p.with(p.Strokes[:end:end])
	}
}

// Within keeps the first strokes that can be painted in the given time.
func Within(budget time.Duration, cost Cost) Step {
	return func(p *Plan) *Plan {
		left := budget.Seconds()
		for i := range p.Strokes {
			if left -= cost.orDefault().of(p.Strokes, i); left < 0 {
				return Limit(i)(p)
			}
		}
		return p.with(p.Strokes)
	}
}
