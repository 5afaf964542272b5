package artist

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// sketchStyle works as a hand does with one pen: contours first, then tone that follows the form.
type sketchStyle struct{}

func (sketchStyle) draw(ctx context.Context, s *spec) ([]Stroke, error) {
	work, err := newPenWork(s)
	if err != nil {
		return nil, err
	}
	budget := s.affordable(5)
	contours := work.contours(max(budget/4, min(budget, 120)), 0.6)
	tone := newShader(work).shade(ctx, (budget-len(contours))*7/8)
	accents := work.accents(slices.Concat(contours, tone), budget-len(contours)-len(tone))
	var strokes []Stroke
	for _, stage := range [][][]Point{contours, tone, accents} {
		strokes = append(strokes, s.ordered(work.strokes(stage))...)
	}
	return strokes, ctx.Err()
}

// shader lays tone as curves that keep a distance from each other, which is less where the picture is darker.
type shader struct {
	*penWork
	grain   field.Grain
	tone    field.Field
	stencil *raster.Stencil
}

func newShader(work *penWork) *shader {
	soft, crisp := work.sharp.Blur(1.5*work.unit), work.sharp.Blur(0.7*work.unit)
	return &shader{
		penWork: work, stencil: raster.NewStencil(work.img.width, work.img.height),
		grain: field.NewGrain(7*work.unit, work.shade).Lean(-1, 0.002/work.unit),
		tone: soft.Map(func(i int) float32 {
			// Small darks, such as pupils, keep their strength where the eye goes.
			focus := work.focus.Values[i]
			return float32(math.Pow(float64(soft.Values[i]+focus*(crisp.Values[i]-soft.Values[i])), float64(1.6+0.8*focus))) * (1 + focus)
		}),
	}
}

// shade returns at most count curves. It lightens the whole tone until they fit.
func (h *shader) shade(ctx context.Context, count int) [][]Point {
	var lines [][]Point
	for strength, tries := 1.0, 0; count > 0 && tries < 5 && ctx.Err() == nil; tries++ {
		random := h.random()
		// The second coat crosses the first at a shallow angle, in the darks only.
		lines = append(h.coat(random, 0, 0.1, 0.62*strength), h.coat(random, 0.5, 0.5, 0.7*strength)...)
		if len(lines) <= count {
			break
		}
		strength *= 0.97 * float64(count) / float64(len(lines))
	}
	return best(lines, count, func(i int) float64 { return float64(len(lines[i])) + 20*h.focus.Sample(lines[i][0]) })
}

// coat covers the tones above a floor with curves at an angle to the grain.
func (h *shader) coat(random *rand.Rand, angle, floor, strength float64) (lines [][]Point) {
	// A curve starts a full spacing from the others, but may then come closer.
	crowded, taken := make([]bool, len(h.tone.Values)), make([]bool, len(h.tone.Values))
	spacing := func(p Point) float64 { return h.nib / min(strength*(h.tone.Sample(p)-0.5*floor), 0.8) }
	free := func(p Point) bool { return h.allows(p) && h.tone.Sample(p) > floor && !taken[h.tone.Index(p)] }
	step := max(1.5*h.unit, h.nib)
	for _, i := range random.Perm(len(taken) / 3) {
		seed := h.tone.Centre(3 * i)
		if crowded[3*i] || !free(seed) || h.tone.Sample(seed) < floor+0.05 {
			continue
		}
		lean := angle + 0.1*(random.Float64()-0.5)
		line := h.grain.Follow(seed, lean, step, 20+random.IntN(28), free)
		if len(line) < 5 && (len(line) < 2 || h.focus.Sample(seed) < 0.5) {
			continue
		}
		for k := 1; k < len(line); k++ {
			gap := min(spacing(line[k]), 20*h.unit)
			h.occupy(crowded, line[k-1:k+1], 0.85*gap)
			h.occupy(taken, line[k-1:k+1], 0.45*gap)
		}
		lines = append(lines, geom.Smooth(line, 2))
	}
	return lines
}

// occupy marks the pixels within a distance of a line.
func (h *shader) occupy(pixels []bool, line []Point, distance float64) {
	for _, spot := range h.stencil.Cut(line, 2*distance) {
		pixels[spot.Index] = pixels[spot.Index] || spot.Share > 0.5
	}
}
