package artist

import (
	"context"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/likeness"
	"github.com/underpaint/underpaint/artist/internal/palette"
)

// paintStyle aims at the closest likeness for the budget, coarse to fine.
type paintStyle struct{}

func (paintStyle) draw(ctx context.Context, s *spec) ([]Stroke, error) {
	// A few strokes cannot make use of many pixels.
	img, err := s.rasterize(min(max(520_000, 100*s.affordable(5)), 2_200_000))
	if err != nil {
		return nil, err
	}
	widths, colors := s.tools(img)
	found, colors, err := likeness.Solve(ctx, paintProblem(s, img, widths, colors))
	if err != nil {
		return nil, err
	}
	strokes := make([]Stroke, len(found))
	for i, stroke := range found {
		strokes[i] = Stroke{s.onGrid(img.toCanvas(stroke.Points)), colorOf(colors[stroke.Color]), widths[stroke.Brush]}
	}
	spread(strokes, s.Width, s.Height)
	return strokes, nil
}

// tools returns the widths and colours to paint with. Under a time budget it takes
// fewer than the box holds if every colour at every width could not be taken up in that time.
// The search then leaves out the pairs that do not earn their price.
func (s *spec) tools(img *workImage) (widths []float64, colors []palette.RGB) {
	widths, colors = s.Box.ladder(1.25), s.colors(img)
	count := min(len(colors), 48)
	for ratio := 1.5; s.Time > 0 && count > 2 && float64(count*len(widths))*s.Cost.ColorChange > s.Time.Seconds(); {
		if count > 3*len(widths) || len(widths) <= 2 {
			count = count * 4 / 5
		} else {
			widths, ratio = s.Box.ladder(ratio), ratio*1.4
		}
	}
	if count == min(len(colors), 48) {
		return widths, colors
	}
	if len(widths) < len(s.Box.ladder(1.25)) {
		widths = s.evenWidths(img, len(widths))
	}
	few := palette.Extract(img.sample(), count)
	for i := range few {
		if len(s.Box.Colors) > 0 {
			few[i] = colors[palette.Nearest(colors, few[i])]
		}
	}
	return widths, few
}

// evenWidths returns up to so many widths, widest first, each in the middle of its part of the box's range:
// the few strokes of a hurried painting do little with the finest. Only bare canvas needs the widest.
func (s *spec) evenWidths(img *workImage, count int) (widths []float64) {
	widest, finest := s.Box.Widths[len(s.Box.Widths)-1], s.Box.Widths[0]
	first := 0.0
	if img.covered() {
		first = 0.5
	}
	for i := range count {
		share := (first + float64(i)) / (first + float64(count) - 0.5)
		widths = append(widths, s.Box.nearestWidth(widest*math.Pow(finest/widest, share)))
	}
	return slices.Compact(widths)
}

// covered reports whether the canvas already looks like the picture from afar.
func (img *workImage) covered() bool {
	const roughly = 3 * 36 * 36 // the squared error of 17 dB
	total := 0.0
	for i, have := range img.start {
		total += float64(have.Gap(img.color[i]))
	}
	return img.start != nil && total < roughly*float64(len(img.start))
}

func paintProblem(s *spec, img *workImage, widths []float64, colors []palette.RGB) likeness.Problem {
	problem := likeness.Problem{
		Width: img.width, Height: img.height, Target: img.color, Start: img.start, Background: s.background.rgb(),
		Colors: colors, FreeColors: len(s.Box.Colors) == 0, Opacity: float32(s.Box.Opacity),
		Area: inside(img.width, img.height, 1), Grid: s.grid(), Straight: s.Box.Straight, Strokes: s.Strokes, Budget: math.Inf(1), Seed: s.Seed,
		Prices: likeness.Prices{Stroke: max(s.Cost.Stroke, 1e-9), Point: s.Cost.Point, Color: s.Cost.ColorChange, Width: s.Cost.WidthChange},
	}
	if s.Time > 0 {
		problem.Budget = s.Time.Seconds()
	}
	for _, width := range widths {
		problem.Brushes = append(problem.Brushes, width*img.scale)
	}
	problem.Weight = img.saliency().Values
	for i, saliency := range problem.Weight {
		if problem.Weight[i] = 1 + 2*saliency; img.blank[i] {
			problem.Weight[i] = likeness.Forbidden
		}
	}
	return problem
}
