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

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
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

	Colors     []palette.RGB
	FreeColors bool      // the search may adjust Colors
	Brushes    []float64 // widths, widest first
	Opacity    float32
	Area       geom.Rect // where points may lie
	Grid       float64   // positions per pixel
	Straight   bool      // no stroke has more than two points

	Strokes int
	Prices  Prices
	Budget  float64 // the limit on the sum of prices; infinite for none
	Seed    uint64
}

func (p Problem) typicalPrice() float64 {
	if p.Straight {
		return p.Prices.Stroke + 2*p.Prices.Point
	}
	return p.Prices.Stroke + typicalPoints*p.Prices.Point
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
	gain    float32       // the error that would return without it
	promise float32       // for a mark not yet grown, what its seed promised
	ideal   palette.RGB   // the colour that would suit it best
	mass    float32       // how much of it shows
	worth   float64       // its gain for its price
	spots   []raster.Spot // the pixels that it covers
	hidden  []float32     // per spot, the clearness of the paint above
}

type search struct {
	Problem
	*stack
	marks          []*mark
	added          []*mark // the marks added in this round
	layers         []layer
	rank           []int   // each colour's place within a layer
	spacing        float64 // the mean distance between strokes at this round's budget
	pointCost      float32 // the gain that one more point has to bring
	leastKept      float32 // the gain of the last mark that was kept
	round          int
	shares         []float64 // each round's part of the budget
	spent          float64   // the price of the marks
	leastPixelCost float32   // the floor under the stack's pixelCost
	leastSegment   float64   // the floor under segmentLength, which lets the priming cover the canvas
	ground         []*mark   // the priming, which lies under the marks and stays as it is
}

// Solve returns the strokes in painting order, and the colours that they refer to.
func Solve(ctx context.Context, problem Problem) ([]Stroke, []palette.RGB, error) {
	affordable := problem.Budget / problem.typicalPrice()
	problem.Strokes = int(min(float64(problem.Strokes), math.Ceil(affordable*1.3)))
	problem.Colors = slices.Clone(problem.Colors)
	painting := newStack(&problem)
	s := newSearch(problem, painting, []float64{0.21, 0.37, 0.51, 0.64, 0.76, 0.88, 1, 1, 1, 1})
	s.prime(ctx)
	s.run(ctx)
	var strokes []Stroke
	for _, m := range slices.Concat(s.ground, s.marks) {
		strokes = append(strokes, m.Stroke)
	}
	return strokes, s.Colors, ctx.Err()
}

func newSearch(problem Problem, painting *stack, shares []float64) *search {
	s := &search{Problem: problem, stack: painting, shares: shares}
	s.spacing = s.spacingAt(shares[0])
	s.layers = s.planLayers()
	s.rankColors()
	return s
}

// prime covers the canvas with a few strokes of the widest brush, so that the whole
// picture shows early. Where the canvas is nearly right already, it paints nothing.
func (s *search) prime(ctx context.Context) {
	const share, worthCovering = 0.08, 300
	problem := s.Problem
	enough := float64(s.Width*s.Height) / (4 * s.Brushes[0] * s.Brushes[0])
	problem.Strokes, problem.Budget = int(min(share*float64(s.Strokes), enough)), share*s.Budget
	if problem.Strokes < 8 {
		return
	}
	problem.FreeColors = false
	primer := newSearch(problem, s.stack, []float64{0.6, 1})
	primer.layers, primer.leastPixelCost = []layer{{until: 2, yield: 1}}, worthCovering
	primer.leastSegment = min(float64(s.Width*s.Height)/float64(problem.Strokes)/s.Brushes[0]/3, float64(max(s.Width, s.Height))/4)
	primer.run(ctx)
	s.ground, s.pixelCost = primer.marks, 0
	s.Strokes -= len(s.ground)
	s.Budget -= primer.spent
}

// run plays every round, and then polishes what is left.
func (s *search) run(ctx context.Context) {
	s.pixelCost = s.leastPixelCost
	seeds := s.sweepUp(ctx, s.extent, s.pass)
	for round, share := range s.shares {
		if ctx.Err() != nil {
			return
		}
		s.round = round
		quota := int(math.Ceil(share * float64(s.Strokes)))
		s.addSeeds(seeds, int(1.2*float64(quota-len(s.marks))+0.45*float64(quota))+8)
		s.spacing = s.spacingAt(s.shares[min(round+1, len(s.shares)-1)])
		seeds = s.improve(ctx)
		s.learnYields()
		s.prune(quota, share*s.Budget)
		s.recolor()
	}
	s.round++
	s.improve(ctx)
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
