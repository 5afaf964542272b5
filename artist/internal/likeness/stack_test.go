package likeness

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// errorOf paints the marks plainly and returns the weighted squared error.
func errorOf(p *Problem, marks []*mark) (total float64) {
	canvas, stencil := make([]palette.RGB, len(p.Target)), raster.NewStencil(p.Width, p.Height)
	for _, m := range marks {
		for _, spot := range stencil.Cut(m.Points, p.Brushes[m.Brush]) {
			c := &canvas[spot.Index]
			*c = c.Add(p.Colors[m.Color].Sub(*c).Mul(spot.Share * p.Opacity))
		}
	}
	for i, c := range canvas {
		total += float64(p.Weight[i] * c.Gap(p.Target[i]))
	}
	return total
}

func TestAGainAtAnyDepthIsTheErrorThatReturnsWithoutTheStroke(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	color := func() palette.RGB {
		return palette.RGB{R: random.Float32(), G: random.Float32(), B: random.Float32()}.Mul(255)
	}
	point := func() geom.Point { return geom.Point{X: 30 * random.Float64(), Y: 30 * random.Float64()} }
	for _, opacity := range []float32{1, 0.5} {
		p := Problem{Width: 30, Height: 30, Colors: []palette.RGB{color(), color(), color()}, Brushes: []float64{5}, Opacity: opacity, Strokes: 20}
		for range 30 * 30 {
			p.Target, p.Weight = append(p.Target, color()), append(p.Weight, 1+random.Float32())
		}
		s := newSearch(p, newStack(&p), []float64{1})
		for range 20 {
			s.marks = append(s.marks, &mark{Stroke: Stroke{Points: []geom.Point{point(), point(), point()}, Color: random.IntN(3)}})
		}
		s.sweepUp(t.Context(), s.extent, s.pass)
		for i, m := range s.marks {
			want := errorOf(&p, slices.Concat(s.marks[:i], s.marks[i+1:])) - errorOf(&p, s.marks)
			want += underpainting * (errorOf(&p, s.marks[:i]) - errorOf(&p, s.marks[:i+1]))
			if math.Abs(float64(m.gain)-want) > 50+math.Abs(want)/1000 {
				t.Errorf("opacity %g, stroke %d: gain %.0f, want %.0f", opacity, i, m.gain, want)
			}
		}
	}
}
