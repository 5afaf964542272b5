package geom

import "math"

// Planar is any of the packages' own point types.
type Planar interface{ ~struct{ X, Y float64 } }

// ToSegment returns how far a point is from a segment.
func ToSegment[P Planar](at, from, to P) float64 {
	p, a, b := Point(at), Point(from), Point(to)
	span, share := b.Sub(a), 0.0
	if length := Dot(span, span); length > 0 {
		share = min(max(Dot(p.Sub(a), span)/length, 0), 1)
	}
	// The order of these steps settles ties when a plan's lines are simplified, so a change here changes plans.
	return Distance(p, a.Add(span.Mul(share)))
}

// ToLine returns how far a point is from a line through some points. With none, that is infinite.
func ToLine[P Planar](at P, line []P) float64 {
	least := math.Inf(1)
	for i, end := range line {
		least = min(least, ToSegment(at, line[max(i-1, 0)], end))
	}
	return least
}
