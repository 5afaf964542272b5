// Package vector holds drawings made of curves, and answers what shows where once they are placed on a canvas.
package vector

import (
	"math"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// Matrix is an affine map, with its numbers in the order of SVG's matrix().
type Matrix [6]float64

// Move returns the map that shifts by x and y.
func Move(x, y float64) Matrix { return Matrix{1, 0, 0, 1, x, y} }

// Scale returns the map that stretches by x and y.
func Scale(x, y float64) Matrix { return Matrix{x, 0, 0, y, 0, 0} }

// Turn returns the map that rotates by an angle in degrees.
func Turn(degrees float64) Matrix {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return Matrix{cos, sin, -sin, cos, 0, 0}
}

// Times returns the map that applies inner first and then m.
func (m Matrix) Times(inner Matrix) Matrix {
	return Matrix{
		m[0]*inner[0] + m[2]*inner[1], m[1]*inner[0] + m[3]*inner[1],
		m[0]*inner[2] + m[2]*inner[3], m[1]*inner[2] + m[3]*inner[3],
		m[0]*inner[4] + m[2]*inner[5] + m[4], m[1]*inner[4] + m[3]*inner[5] + m[5],
	}
}

// Apply maps a point.
func (m Matrix) Apply(p geom.Point) geom.Point {
	return geom.Point{X: m[0]*p.X + m[2]*p.Y + m[4], Y: m[1]*p.X + m[3]*p.Y + m[5]}
}

// Zoom returns the mean factor by which m stretches lengths.
func (m Matrix) Zoom() float64 { return math.Sqrt(math.Abs(m[0]*m[3] - m[1]*m[2])) }

// Chain is a run of cubic curves: a start, and then two controls and an end for each.
type Chain []geom.Point

// Path is a set of chains.
type Path []Chain

// Transform returns a mapped copy of the path.
func (p Path) Transform(m Matrix) Path {
	mapped := make(Path, len(p))
	for i, chain := range p {
		mapped[i] = make(Chain, len(chain))
		for k, point := range chain {
			mapped[i][k] = m.Apply(point)
		}
	}
	return mapped
}

// Flatten returns each chain as a polyline within 0.05 of it.
func (p Path) Flatten() [][]geom.Point {
	const tolerance, mostParts = 0.05, 400
	var lines [][]geom.Point
	for _, chain := range p {
		line := []geom.Point{chain[0]}
		for ; len(chain) >= 4; chain = chain[3:] {
			a, b, c, d := chain[0], chain[1], chain[2], chain[3]
			if a != b || c != d {
				bend := max(geom.Norm(a.Add(c).Sub(b.Mul(2))), geom.Norm(b.Add(d).Sub(c.Mul(2))))
				parts := min(math.Ceil(math.Sqrt(0.75*bend/tolerance)), mostParts)
				for part := 1.0; part < parts; part++ {
					t, u := part/parts, 1-part/parts
					line = append(line, a.Mul(u*u*u).Add(b.Mul(3*u*u*t)).Add(c.Mul(3*u*t*t)).Add(d.Mul(t*t*t)))
				}
			}
			if d != line[len(line)-1] {
				line = append(line, d)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// arc extends the chain by an elliptical arc, given as SVG gives it.
func (c Chain) arc(radii geom.Point, degrees float64, large, clockwise bool, end geom.Point) Chain {
	start := c[len(c)-1]
	if radii.X == 0 || radii.Y == 0 || start == end {
		return append(c, start, end, end)
	}
	// In the space where the ellipse is a circle, the centre lies on the chord's bisector.
	back := Turn(degrees).Times(Scale(math.Abs(radii.X), math.Abs(radii.Y)))
	round := Scale(1/math.Abs(radii.X), 1/math.Abs(radii.Y)).Times(Turn(-degrees))
	a, b := round.Apply(start), round.Apply(end)
	half := geom.Distance(a, b) / 2
	radius := max(half, 1)
	rise := math.Sqrt(radius*radius - half*half)
	if large == clockwise {
		rise = -rise
	}
	centre := geom.Lerp(a, b, 0.5).Add(geom.Normal(geom.Unit(b.Sub(a))).Mul(rise))
	sweep := 2 * math.Asin(half/radius)
	if large {
		sweep = 2*math.Pi - sweep
	}
	parts := math.Ceil(sweep / (math.Pi / 4))
	if !clockwise {
		sweep = -sweep
	}
	angle, handle := math.Atan2(a.Y-centre.Y, a.X-centre.X), 4.0/3*math.Tan(sweep/parts/4)
	for part := 0.0; part < parts; part++ {
		from, to := geom.Polar(radius, angle+sweep*part/parts), geom.Polar(radius, angle+sweep*(part+1)/parts)
		for _, p := range []geom.Point{from.Add(geom.Normal(from).Mul(handle)), to.Sub(geom.Normal(to).Mul(handle)), to} {
			c = append(c, back.Apply(centre.Add(p)))
		}
	}
	c[len(c)-1] = end
	return c
}
