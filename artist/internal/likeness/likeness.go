// Package likeness searches for the strokes that come closest to a picture.
//
// Strokes lie in layers, the widest brush at the bottom, and within a layer by colour,
// so each tool is taken up once. The search runs in rounds of a growing budget. A round
// starts new strokes in any layer where paint promises most, reshapes every stroke for
// the pixels where it shows, and drops the strokes that earn least.
package likeness

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/geom"
	"github.com/underpaint/underpaint/artist/internal/palette"
)

// Forbidden is the weight of a pixel that no stroke may touch.
const Forbidden = -1

// Problem is a picture and the means to paint it. Rasters are in row order.
type Problem struct {
	Width, Height int
	Target        []palette.RGB
	Weight        []float32     // how much each pixel's error counts, or Forbidden
	Start         []palette.RGB // the canvas before the first stroke; nil for plain Background
	Background    palette.RGB

	Colors  []palette.RGB
	Remix   bool      // the search may adjust Colors
	Brushes []float64 // widths, widest first
	Opacity float32
	Area    geom.Rect // where points may lie
	Grid    float64   // positions per pixel

	Strokes int
	Prices  Prices
	Funds   float64 // the limit on the sum of prices; infinite for none
	Seed    uint64
}

// Prices are the costs of painting, in any one unit.
type Prices struct{ Stroke, Point, Color, Width float64 }

// Stroke is a polyline with indexes into the colours and the brushes.
type Stroke struct {
	Points       []geom.Point
	Color, Brush int
}

// mark is a stroke under search.
type mark struct {
	Stroke
	layer   int
	gain    float32     // the error that would return without it
	promise float32     // for a mark not yet grown, what its seed promised
	ideal   palette.RGB // the colour that would suit it best
	mass    float32     // how much of it shows
	worth   float64     // its gain for its price
	hidden  []float32   // per spot, the clearness of the paint above
}

type search struct {
	Problem
	*stack
	marks   []*mark
	layers  []layer
	rank    []int   // each colour's place within a layer
	spacing float64 // the mean distance between strokes at this round's budget
	fee     float32 // the gain that one more point has to bring
	round   int
}

// shares is each round's part of the budget.
var shares = []float64{0.03, 0.08, 0.18, 0.36, 0.6, 0.85, 1, 1, 1}

// Solve returns the strokes in painting order, and the colours that they refer to.
func Solve(ctx context.Context, problem Problem) ([]Stroke, []palette.RGB, error) {
	s := newSearch(problem)
	seeds := s.survey(ctx)
	for round, share := range shares {
		s.round = round
		quota := int(math.Ceil(share * float64(s.Strokes)))
		s.sow(seeds, (quota-len(s.marks))*3/2+quota/5+8)
		s.improve(ctx)
		s.spacing = s.spacingAt(shares[min(round+1, len(shares)-1)])
		s.appraise(ctx)
		s.prune(quota, share*s.Funds)
		if round < len(shares)-1 {
			s.recolor()
			seeds = s.survey(ctx)
		}
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
	}
	s.round++
	s.improve(ctx)
	var strokes []Stroke
	for _, m := range s.marks {
		strokes = append(strokes, m.Stroke)
	}
	return strokes, s.Colors, ctx.Err()
}

func newSearch(problem Problem) *search {
	s := &search{Problem: problem}
	s.Colors = slices.Clone(s.Colors)
	affordable := s.Funds / (s.Prices.Stroke + typicalPoints*s.Prices.Point)
	s.Strokes = int(min(float64(s.Strokes), math.Ceil(affordable*1.3)))
	s.stack = newStack(&s.Problem)
	s.spacing = s.spacingAt(shares[0])
	s.layers = s.planLayers()
	s.rankColors()
	return s
}

func (s *search) spacingAt(share float64) float64 {
	return math.Sqrt(float64(s.Width*s.Height) / math.Ceil(share*float64(s.Strokes)))
}

// rankColors puts first the colours that differ most from the background, which shows the subject soonest.
func (s *search) rankColors() {
	order := make([]int, len(s.Colors))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(s.Colors[b].Gap(s.Background), s.Colors[a].Gap(s.Background))
	})
	s.rank = make([]int, len(order))
	for place, color := range order {
		s.rank[color] = place
	}
}

// tool numbers a mark's layer and colour in painting order. Every other layer runs
// through the colours backwards, so that a change of width keeps the colour.
func (s *search) tool(m *mark) int {
	place := s.rank[m.Color]
	if m.layer%2 == 1 {
		place = len(s.rank) - 1 - place
	}
	return m.layer*len(s.rank) + place
}

func (s *search) sortMarks() {
	slices.SortStableFunc(s.marks, func(a, b *mark) int { return s.tool(a) - s.tool(b) })
}
