package artist

import (
	"context"
	"math"

	"github.com/underpaint/underpaint/artist/internal/likeness"
)

// paintStyle aims at the closest likeness for the budget, coarse to fine.
type paintStyle struct{}

func (paintStyle) draw(ctx context.Context, s *sheet) ([]Stroke, error) {
	// A few strokes cannot make use of many pixels.
	st, err := s.study(min(max(800_000, 100*s.affordable(5)), 2_200_000))
	if err != nil {
		return nil, err
	}
	widths := s.Box.ladder()
	found, colors, err := likeness.Solve(ctx, paintProblem(s, st, widths))
	if err != nil {
		return nil, err
	}
	strokes := make([]Stroke, len(found))
	for i, stroke := range found {
		strokes[i] = Stroke{s.onGrid(st.toCanvas(stroke.Points)), colorOf(colors[stroke.Color]), widths[stroke.Brush]}
	}
	spread(strokes, s.Width, s.Height)
	return strokes, nil
}

func paintProblem(s *sheet, st *study, widths []float64) likeness.Problem {
	problem := likeness.Problem{
		Width: st.width, Height: st.height, Target: st.color, Start: st.start, Background: s.background.rgb(),
		Colors: s.colors(st), Remix: len(s.Box.Colors) == 0, Opacity: float32(s.Box.Opacity),
		Area: inside(st.width, st.height, 1), Grid: s.grid(), Strokes: s.Strokes, Funds: math.Inf(1), Seed: s.Seed,
		Prices: likeness.Prices{Stroke: max(s.Cost.Stroke, 1e-9), Point: s.Cost.Point, Color: s.Cost.ColorChange, Width: s.Cost.WidthChange},
	}
	if s.Time > 0 {
		problem.Funds = s.Time.Seconds()
	}
	for _, width := range widths {
		problem.Brushes = append(problem.Brushes, width*st.scale)
	}
	problem.Weight = st.attention().Values
	for i, attention := range problem.Weight {
		if problem.Weight[i] = 1 + 2*attention; st.blank[i] {
			problem.Weight[i] = likeness.Forbidden
		}
	}
	return problem
}
