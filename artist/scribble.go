package artist

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// scribbleStyle wobbles a sketch, or the plot of a drawing. Only the wobble
// depends on the seed, so frames with successive seeds boil.
type scribbleStyle struct{}

func (scribbleStyle) draw(ctx context.Context, s *spec) ([]Stroke, error) {
	var base style = sketchStyle{}
	if s.subject.drawing != nil {
		base = plotStyle{}
	}
	steady := *s
	steady.Seed = 0
	strokes, err := base.draw(ctx, &steady)
	s.warnings = steady.warnings
	return s.draft(strokes).Apply(Wobble(s.Seed, 0)).Strokes, err
}

// Wobble makes every line waver by up to amount pixels, as if it were drawn again by hand.
// An amount of zero suits the canvas's size. Each seed wavers differently.
func Wobble(seed uint64, amount float64) Step {
	return func(p *Plan) *Plan {
		size := max(math.Sqrt(float64(p.Width*p.Height)), 200)
		reach, wavelength := amount, size/11
		if !(reach > 0) {
			reach = size / 200
		}
		random := rand.New(rand.NewPCG(seed, 2))
		// Most of the wobble belongs to the paper, so that lines which meet still meet.
		paper := newNoise(random, wavelength)
		next, step := p.with(slices.Clone(p.Strokes)), max(wavelength/7, finestStep(p))
		for i, stroke := range next.Strokes {
			hand, line := newNoise(random, wavelength), geom.Subdivide(stroke.Points, step)
			for k, point := range line {
				line[k] = point.Add(geom.Lerp(paper.at(point), hand.at(point), 0.3).Mul(reach))
			}
			next.Strokes[i].Points = geom.Simplify(line, min(0.25, reach/4))
		}
		next.tidy()
		return next
	}
}

// finestStep returns the shortest segments that a plan can be cut into within the limit on points.
func finestStep(p *Plan) float64 {
	length := 0.0
	for _, stroke := range p.Strokes {
		length += geom.Length(stroke.Points)
	}
	return length / float64(max(maxPoints-p.Points(), 1))
}

// noise is a smooth random displacement of at most 1, made of plane waves.
type noise [4]struct {
	wave, push Point
	phase      float64
}

func newNoise(random *rand.Rand, wavelength float64) (t noise) {
	turn := random.Float64() * math.Pi
	for i := range t {
		angle := turn + math.Pi*float64(i)/float64(len(t))
		t[i].wave = geom.Polar(2*math.Pi/wavelength*(0.6+0.9*random.Float64()), angle)
		t[i].push, t[i].phase = geom.Polar(0.38, angle+math.Pi/2), 2*math.Pi*random.Float64()
	}
	return t
}

func (t *noise) at(p Point) (shift Point) {
	for _, part := range t {
		shift = shift.Add(part.push.Mul(math.Sin(geom.Dot(part.wave, p) + part.phase)))
	}
	return shift
}
