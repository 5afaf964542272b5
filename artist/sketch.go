package artist

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/artist/internal/geom"
	"github.com/underpaint/underpaint/artist/internal/raster"
)

// sketchStyle works as a hand does with one pen: contours first, then tone that follows the form.
type sketchStyle struct{}

func (sketchStyle) draw(ctx context.Context, s *sheet) ([]Stroke, error) {
	work, err := newPenWork(s)
	if err != nil {
		return nil, err
	}
	budget := s.affordable(5)
	contours := work.contours(max(budget/4, min(budget, 120)), 0.45)
	hand := newShader(work)
	tone := hand.shade(ctx, budget-len(contours))
	return append(s.ordered(work.strokes(contours)), s.ordered(work.strokes(tone))...), ctx.Err()
}

// shader lays tone as curves that keep a distance from each other, which is less where the picture is darker.
type shader struct {
	*penWork
	grain   field.Grain
	tone    field.Field
	stencil *raster.Stencil
}

func newShader(work *penWork) *shader {
	soft := work.sharp.Blur(1.2 * work.unit)
	return &shader{
		penWork: work, stencil: raster.NewStencil(work.st.width, work.st.height),
		grain: field.NewGrain(9*work.unit, work.shade).Lean(-1, 0.0012/work.unit),
		tone:  soft.Map(func(i int) float32 { return float32(math.Pow(float64(soft.Values[i]), 1.6)) }),
	}
}

// shade returns at most count curves. It lightens the whole tone until they fit.
func (h *shader) shade(ctx context.Context, count int) [][]Point {
	var lines [][]Point
	for strength, tries := 1.0, 0; count > 0 && tries < 5 && ctx.Err() == nil; tries++ {
		random := h.random()
		// The second coat crosses the first at a shallow angle, in the darks only.
		lines = append(h.coat(random, 0, 0.13, 0.62*strength), h.coat(random, 0.6, 0.55, 0.75*strength)...)
		if len(lines) <= count {
			break
		}
		strength *= 0.97 * float64(count) / float64(len(lines))
	}
	return best(lines, count, func(i int) float64 { return float64(len(lines[i])) })
}

// coat covers the tones above a floor with curves at an angle to the grain.
func (h *shader) coat(random *rand.Rand, angle, floor, strength float64) (lines [][]Point) {
	taken := make([]bool, len(h.tone.Values))
	spacing := func(p Point) float64 { return h.nib / (strength * (h.tone.Sample(p) - 0.5*floor)) }
	free := func(p Point) bool { return h.allows(p) && h.tone.Sample(p) > floor && !taken[h.tone.Index(p)] }
	step := max(1.5*h.unit, h.nib)
	for _, i := range random.Perm(len(taken) / 3) {
		seed := h.tone.Centre(3 * i)
		if taken[3*i] || !free(seed) {
			continue
		}
		lean := angle + 0.1*(random.Float64()-0.5)
		line := h.grain.Follow(seed, lean, step, 10+random.IntN(14), free)
		if len(line) < 4 {
			continue
		}
		for k := 1; k < len(line); k++ {
			for _, spot := range h.stencil.Cut(line[k-1:k+1], min(1.35*spacing(line[k]), 40*h.unit)) {
				taken[spot.Index] = taken[spot.Index] || spot.Share > 0.5
			}
		}
		lines = append(lines, geom.Smooth(line, 2))
	}
	return lines
}
