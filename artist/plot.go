package artist

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/internal/base/geom"
)

const (
	// plotTolerance is how far simplifying may move a plotted line.
	plotTolerance = 0.12
	// lookStep is how often a line is checked for what hides it, in pixels.
	lookStep = 0.5
	// faintest is the squared distance from the background below which a colour is not ink.
	faintest = 3 * 12 * 12
	// tooMany is a number of strokes past every budget, at which collecting them stops.
	tooMany = 2 * MaxStrokes
)

// hatchDirection rises to the right.
var hatchDirection = geom.Polar(1, -math.Pi/4)

// plotStyle draws exact geometry: what shows of a drawing, or the centre lines of a picture.
type plotStyle struct{}

// plotter gives the lines of a subject, and its hatching at any spacing.
type plotter interface {
	lines(ctx context.Context) ([]Stroke, error)
	hatch(ctx context.Context, spacing float64) ([]Stroke, error)
}

func (plotStyle) draw(ctx context.Context, s *spec) ([]Stroke, error) {
	source, err := newPlotter(s)
	if err != nil {
		return nil, err
	}
	lines, err := source.lines(ctx)
	if err != nil {
		return nil, err
	}
	lines = s.draft(lines).Apply(Simplify(plotTolerance), Order(), Merge(0.01)).Strokes
	if load := s.load(lines); load > 1 {
		s.warn("the budget holds only some of the %d lines: the shortest, and any hatching, are left out", len(lines))
		return s.ordered(longest(lines, int(float64(len(lines))/load))), nil
	}
	for spacing, tries := cmp.Or(s.Hatch, max(1.6*s.Box.Widths[0], 1)), 0; tries < 6; tries++ {
		hatching, err := source.hatch(ctx, spacing)
		if err != nil {
			return nil, err
		}
		// Lines come last because they lie over the hatching.
		strokes := slices.Concat(hatching, lines)
		if len(strokes) <= s.Strokes {
			strokes = append(s.ordered(hatching), lines...)
		}
		if s.load(strokes) <= 1 {
			return strokes, nil
		}
		s.warn("the hatching is thinned to fit the budget")
		spacing *= 1.05 * (s.load(strokes) - s.load(lines)) / max(1-s.load(lines), 0.01)
	}
	return lines, nil
}

func newPlotter(s *spec) (plotter, error) {
	if s.subject.drawing == nil {
		return newLineArt(s)
	}
	scene, err := s.scene(s.Width, s.Height)
	if err != nil {
		return nil, err
	}
	p := &scenePlotter{spec: s, Scene: scene}
	p.chooseInks()
	return p, nil
}

// longest returns the count longest strokes, in their order.
func longest(strokes []Stroke, count int) []Stroke {
	return best(strokes, count, func(i int) float64 { return geom.Length(strokes[i].Points) })
}

// best returns the count items of the highest worth, in their order.
func best[T any](items []T, count int, worth func(i int) float64) []T {
	order, worths := make([]int, len(items)), make([]float64, len(items))
	for i := range items {
		order[i], worths[i] = i, worth(i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worths[b], worths[a]) })
	order = order[:min(max(count, 0), len(order))]
	slices.Sort(order)
	kept := make([]T, len(order))
	for i, index := range order {
		kept[i] = items[index]
	}
	return kept
}

// ink is how a colour is drawn with the paint box.
type ink struct {
	color Color
	// density is the share of an area to cover. It is 0 for a colour like the background.
	density float64
}

// inkFor picks the colour that, thinned by hatching, comes closest to a wish.
func (s *spec) inkFor(wish palette.RGB, colors []palette.RGB) ink {
	paper := s.background.rgb()
	chosen, least := ink{}, float32(math.MaxFloat32)
	for _, c := range colors {
		if c.Gap(paper) < faintest || wish.Gap(paper) < faintest {
			continue
		}
		share := min(max(wish.Sub(paper).Dot(c.Sub(paper))/c.Gap(paper), 0.15), 1)
		if miss := paper.Add(c.Sub(paper).Mul(share)).Gap(wish) + 0.2*c.Gap(wish); miss < least {
			chosen, least = ink{colorOf(c), float64(share)}, miss
		}
	}
	return chosen
}
