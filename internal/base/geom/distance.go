package geom

import "math"

// Planar is any of the packages' own point types.
type Planar interface{ ~struct{ X, Y float64 } }

// ToSegment returns how far a point is from a segment.
func ToSegment[P Planar](at, from, to P) float64 {
	p, a, b := Point(at), Point(from), Point(to)
	dx, dy := b.X-a.X, b.Y-a.Y
	share := 0.0
	if length := dx*dx + dy*dy; length > 0 {
		share = min(max(((p.X-a.X)*dx+(p.Y-a.Y)*dy)/length, 0), 1)
	}
	// The order of these steps settles ties when a plan's lines are simplified, so a change here changes plans.
	x, y := p.X-(a.X+dx*share), p.Y-(a.Y+dy*share)
	return math.Sqrt(x*x + y*y)
}

// ToLine returns how far a point is from a line through some points. With none, that is infinite.
func ToLine[P Planar](at P, line []P) float64 {
	least := math.Inf(1)
	for i, end := range line {
		least = min(least, ToSegment(at, line[max(i-1, 0)], end))
	}
	return least
}
