package field

import (
	"math"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// Grain is the direction in which a picture changes least, at every pixel. It holds
// the structure tensor as a vector at twice the angle, so that opposite directions agree.
type Grain struct{ cos, sin Field }

// NewGrain measures the grain of a picture's channels at a scale in pixels.
// Flat areas take the grain of their wider surroundings.
func NewGrain(scale float64, channels ...Field) Grain {
	zero := func(int) float32 { return 0 }
	g := Grain{channels[0].Map(zero), channels[0].Map(zero)}
	for _, channel := range channels {
		soft := channel.Blur(max(scale/4, 0.7))
		for i := range soft.Values {
			dx, dy := soft.Slope(i)
			// Weighing by slope rather than by its square keeps one hard edge from ruling its surroundings.
			weight := 1 / (float32(math.Sqrt(float64(dx*dx+dy*dy))) + 0.01)
			g.cos.Values[i] += (dy*dy - dx*dx) * weight
			g.sin.Values[i] -= 2 * dx * dy * weight
		}
	}
	mix := func(f Field) Field {
		near, far := f.Blur(scale), f.Blur(4*scale)
		return f.Map(func(i int) float32 { return near.Values[i] + 0.5*far.Values[i] })
	}
	return Grain{mix(g.cos), mix(g.sin)}
}

// Lean pulls the grain towards an angle in radians, most where the picture has none of its own.
func (g Grain) Lean(angle, strength float64) Grain {
	pull := geom.Polar(strength, 2*angle)
	return Grain{
		g.cos.Map(func(i int) float32 { return g.cos.Values[i] + float32(pull.X) }),
		g.sin.Map(func(i int) float32 { return g.sin.Values[i] + float32(pull.Y) }),
	}
}

// Along returns the unit direction at p, in the sense nearer to a heading.
func (g Grain) Along(p, heading geom.Point) geom.Point {
	double := geom.Unit(geom.Point{X: g.cos.Sample(p), Y: g.sin.Sample(p)})
	along := geom.Point{X: math.Sqrt(max(1+double.X, 0) / 2), Y: math.Copysign(math.Sqrt(max(1-double.X, 0)/2), double.Y)}
	if geom.Dot(along, heading) < 0 {
		return along.Mul(-1)
	}
	return along
}

// Follow returns the curve through a seed that keeps an angle to the grain. It takes up to so
// many steps each way, and stops at a sharp turn or where goOn refuses the next point.
func (g Grain) Follow(seed geom.Point, angle, step float64, steps int, goOn func(geom.Point) bool) []geom.Point {
	const sharpest = 0.8 // the cosine of the turn in one step
	turn := geom.Polar(step, angle)
	stride := func(along geom.Point) geom.Point { return along.Mul(turn.X).Add(geom.Normal(along).Mul(turn.Y)) }
	line := make([]geom.Point, 2*steps+1)
	line[steps] = seed
	ends := [2]int{steps, steps}
	for side, sense := range []int{-1, 1} {
		heading := g.Along(seed, geom.Point{X: 1}).Mul(float64(sense))
		for range steps {
			at := line[ends[side]]
			along := g.Along(at.Add(stride(heading).Mul(0.5)), heading)
			next := at.Add(stride(along))
			if geom.Dot(along, heading) < sharpest || !goOn(next) {
				break
			}
			ends[side] += sense
			line[ends[side]], heading = next, along
		}
	}
	return line[ends[0] : ends[1]+1]
}
