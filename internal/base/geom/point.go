// Package geom holds plane geometry: points, rectangles and polylines.
package geom

import (
	"image"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
)

// Point is a position or a displacement, in pixels.
type Point struct{ X, Y float64 }

// Pt returns the position of a pixel's top left corner.
func Pt(p image.Point) Point { return Point{float64(p.X), float64(p.Y)} }

// Polar returns the displacement of the given length at an angle in radians.
func Polar(length, angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{length * cos, length * sin}
}

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by factor.
func (p Point) Mul(factor float64) Point { return Point{p.X * factor, p.Y * factor} }

// Dot returns the dot product.
func Dot(p, q Point) float64 { return r2.Dot(r2.Vec(p), r2.Vec(q)) }

// Cross returns the signed area of the parallelogram on p and q.
func Cross(p, q Point) float64 { return r2.Cross(r2.Vec(p), r2.Vec(q)) }

// Norm returns the length of p.
func Norm(p Point) float64 { return math.Sqrt(Dot(p, p)) }

// Distance returns how far p is from q.
func Distance(p, q Point) float64 { return Norm(p.Sub(q)) }

// Unit returns p at length 1. The zero displacement points along x.
func Unit(p Point) Point {
	if length := Norm(p); length > 0 {
		return p.Mul(1 / length)
	}
	return Point{1, 0}
}

// Direction returns the unit displacement from one point towards another.
func Direction(from, to Point) Point { return Unit(to.Sub(from)) }

// Normal returns p turned by a quarter.
func Normal(p Point) Point { return Point{-p.Y, p.X} }

// Lerp returns the point at share t of the way from p to q.
func Lerp(p, q Point, t float64) Point { return p.Add(q.Sub(p).Mul(t)) }

// Snap rounds p to a multiple of 1/perPixel.
func Snap(p Point, perPixel float64) Point {
	return Point{math.Round(p.X*perPixel) / perPixel, math.Round(p.Y*perPixel) / perPixel}
}

// Length returns the length of a polyline.
func Length(line []Point) float64 {
	total := 0.0
	for i := 1; i < len(line); i++ {
		total += Distance(line[i-1], line[i])
	}
	return total
}

// Rect is a closed rectangle.
type Rect struct{ Min, Max Point }

// Bounds returns the smallest rectangle around one or more points.
func Bounds(points []Point) Rect {
	bounds := Rect{points[0], points[0]}
	for _, p := range points[1:] {
		bounds.Min = Point{min(bounds.Min.X, p.X), min(bounds.Min.Y, p.Y)}
		bounds.Max = Point{max(bounds.Max.X, p.X), max(bounds.Max.Y, p.Y)}
	}
	return bounds
}

// Center returns the middle of r.
func (r Rect) Center() Point { return Lerp(r.Min, r.Max, 0.5) }

// Grow returns r with a margin on every side.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.Min.Sub(Point{margin, margin}), r.Max.Add(Point{margin, margin})}
}

// Clamp returns the point of r nearest to p.
func (r Rect) Clamp(p Point) Point {
	return Point{min(max(p.X, r.Min.X), r.Max.X), min(max(p.Y, r.Min.Y), r.Max.Y)}
}

// Contains reports whether p lies in r.
func (r Rect) Contains(p Point) bool {
	return p.X >= r.Min.X && p.X <= r.Max.X && p.Y >= r.Min.Y && p.Y <= r.Max.Y
}
