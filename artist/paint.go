package artist

import (
	"context"
	"math"

	"github.com/underpaint/underpaint/artist/internal/likeness"
	"github.com/underpaint/underpaint/artist/internal/palette"
)

// paintStyle aims at the closest likeness for the budget, coarse to fine.
type paintStyle struct{}

func (paintStyle) draw(ctx context.Context, s *sheet) ([]Stroke, error) {
	// A few strokes cannot make use of many pixels.
	st, err := s.study(min(max(520_000, 100*s.affordable(5)), 2_200_000))
	if err != nil {
		return nil, err
	}
	widths, colors := s.kit(st)
	found, colors, err := likeness.Solve(ctx, paintProblem(s, st, widths, colors))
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

// kit returns the widths and colours to paint with. Under a time budget it takes
// fewer than the box holds if changing between them would use up too much of it.
func (s *sheet) kit(st *study) (widths []float64, colors []palette.RGB) {
	const shareForChanges = 0.45
	widths, colors = s.Box.ladder(1.25), s.colors(st)
	count := min(len(colors), 48)
	for ratio := 1.5; s.Time > 0 && count > 2 && float64(count*len(widths))*s.Cost.ColorChange > shareForChanges*s.Time.Seconds(); {
		if count > 4*len(widths) || len(widths) <= 2 {
			count = count * 4 / 5
		} else {
			widths, ratio = s.Box.ladder(ratio), ratio*1.4
		}
	}
	if count == min(len(colors), 48) {
		return widths, colors
	}
	few := palette.Extract(st.sample(), count)
	for i := range few {
		if len(s.Box.Colors) > 0 {
			few[i] = colors[palette.Nearest(colors, few[i])]
		}
	}
	return widths, few
}

func paintProblem(s *sheet, st *study, widths []float64, colors []palette.RGB) likeness.Problem {
	problem := likeness.Problem{
		Width: st.width, Height: st.height, Target: st.color, Start: st.start, Background: s.background.rgb(),
		Colors: colors, Remix: len(s.Box.Colors) == 0, Opacity: float32(s.Box.Opacity),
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
