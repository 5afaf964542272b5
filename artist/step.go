package artist

import (
	"slices"
	"time"

	"github.com/underpaint/underpaint/internal/base/geom"
)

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

// Simplify drops the points that a stroke can do without, moving it by at most tolerance pixels.
func Simplify(tolerance float64) Step {
	return func(p *Plan) *Plan {
		strokes := slices.Clone(p.Strokes)
		for i := range strokes {
			strokes[i].Points = slices.Compact(geom.Simplify(strokes[i].Points, tolerance))
		}
		return p.with(strokes)
	}
}

// longestMerge is the most points that merging puts in a stroke, which bounds what one failure loses.
const longestMerge = 200

// Merge joins each stroke to the one before it, if that has the same tool and ends within
// gap pixels of its start. It leaves translucent paint alone, where overlaps would show.
func Merge(gap float64) Step {
	return func(p *Plan) *Plan {
		if p.Opacity != 0 && p.Opacity < 1 {
			return p.with(p.Strokes)
		}
		var strokes []Stroke
		for _, stroke := range p.Strokes {
			if n := len(strokes) - 1; n >= 0 && strokes[n].tool() == stroke.tool() &&
				len(strokes[n].Points)+len(stroke.Points) <= longestMerge && geom.Distance(strokes[n].end(), stroke.Points[0]) <= gap {
				strokes[n].Points = slices.Compact(slices.Concat(strokes[n].Points, stroke.Points))
				continue
			}
			strokes = append(strokes, stroke)
		}
		return p.with(strokes)
	}
}

func (s Stroke) end() Point { return s.Points[len(s.Points)-1] }
