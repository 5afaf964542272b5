package likeness

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/artist/internal/trace"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// underpainting is the weight of the error in what later strokes will hide.
// It keeps every prefix of the plan a likeness too.
const underpainting = 0.02

// stack is the painting, cut open at one depth. The paint below the cut is a colour,
// and the paint above it is folded into the colour wanted at the cut and a weight.
// A stroke at any depth is then judged exactly as if it were the last one.
type stack struct {
	problem   *Problem
	cells     []cell
	overlays  []overlay
	stencil   *raster.Stencil
	room      field.Field // the distance to a forbidden pixel; empty if there is none
	pixelCost float32     // the gain that each covered pixel has to bring, which keeps hidden paint small
}

// cell is all that the inner loop reads of a pixel: half a cache line.
type cell struct {
	want   palette.RGB
	weight float32
	have   palette.RGB
	cover  float32 // by the parts of the stroke being scored that are laid already
}

// overlay is the paint above the cut.
type overlay struct {
	rest  palette.RGB // the target minus that paint
	clear float32     // how much of the cut shows through
}

func newStack(problem *Problem) *stack {
	size := problem.Width * problem.Height
	s := &stack{problem: problem, cells: make([]cell, size), overlays: make([]overlay, size), stencil: raster.NewStencil(problem.Width, problem.Height)}
	if slices.Contains(problem.Weight, Forbidden) {
		s.room = trace.Depth(problem.Width, problem.Height, func(i int) bool { return problem.Weight[i] != Forbidden })
	}
	return s
}

// clearance returns about how far a brush at p is from any forbidden pixel.
func (s *stack) clearance(p geom.Point, brush float64) float64 {
	if s.room.Values == nil {
		return math.Inf(1)
	}
	return float64(s.room.Values[s.room.Index(p)]) - brush/2 - 0.5
}

// reset removes all paint.
func (s *stack) reset() {
	eachSpan(len(s.overlays), func(first, end int) {
		for i := first; i < end; i++ {
			s.overlays[i] = overlay{s.problem.Target[i], 1}
		}
	})
}

// open starts the way up, once every stroke is buried.
func (s *stack) open() {
	eachSpan(len(s.cells), func(first, end int) {
		for i := first; i < end; i++ {
			s.cells[i].have = s.problem.Background
			if s.problem.Start != nil {
				s.cells[i].have = s.problem.Start[i]
			}
			s.fold(int32(i))
		}
	})
}

func (s *stack) fold(i int32) {
	c, v, weight := &s.cells[i], &s.overlays[i], s.problem.Weight[i]
	if weight < 0 {
		c.weight = Forbidden
		return
	}
	total := v.clear*v.clear + underpainting
	c.want = v.rest.Mul(v.clear).Add(s.problem.Target[i].Mul(underpainting)).Mul(1 / total)
	c.weight = weight * total
}

// bury moves the cut down past a mark.
func (s *stack) bury(m *mark, spots []raster.Spot, color palette.RGB) {
	if cap(m.hidden) < len(spots) {
		m.hidden = make([]float32, len(spots)+len(spots)/8)
	}
	m.hidden = m.hidden[:len(spots)]
	for i, spot := range spots {
		v, alpha := &s.overlays[spot.Index], spot.Share*s.problem.Opacity
		m.hidden[i] = v.clear
		v.rest = v.rest.Sub(color.Mul(alpha * v.clear))
		v.clear *= 1 - alpha
		if v.clear < 1e-4 { // spares the processor subnormal numbers
			v.clear = 0
		}
	}
}

// lift takes the lowest buried mark out of the painting.
func (s *stack) lift(m *mark, spots []raster.Spot, color palette.RGB) {
	for i, spot := range spots {
		if clearness := m.hidden[i]; clearness > 0 {
			v := &s.overlays[spot.Index]
			v.clear = clearness
			v.rest = v.rest.Add(color.Mul(spot.Share * s.problem.Opacity * clearness))
			s.fold(spot.Index)
		}
	}
}

// paint lays a stroke just below the cut.
func (s *stack) paint(spots []raster.Spot, color palette.RGB) {
	for _, spot := range spots {
		c := &s.cells[spot.Index]
		c.have = c.have.Add(color.Sub(c.have).Mul(spot.Share * s.problem.Opacity))
	}
}

// judge sets the gain, mass and ideal colour that a mark would have on these spots.
func (s *stack) judge(m *mark, spots []raster.Spot, color palette.RGB) {
	var gain, mass float32
	var pull palette.RGB
	for _, spot := range spots {
		c, alpha := &s.cells[spot.Index], spot.Share*s.problem.Opacity
		if c.weight < 0 {
			gain -= forbiddenLoss
			continue
		}
		change, need := color.Sub(c.have).Mul(alpha), c.want.Sub(c.have)
		gain += c.weight*(2*need.Dot(change)-change.Dot(change)) - s.pixelCost*alpha
		mass += c.weight * alpha * alpha
		pull = pull.Add(need.Sub(change).Mul(c.weight * alpha))
	}
	m.gain, m.mass, m.ideal = gain, mass, color
	if mass > 0 {
		m.ideal = color.Add(pull.Mul(1 / mass))
	}
}
