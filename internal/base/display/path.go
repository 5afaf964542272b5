package display

import "math"

// A Subpath is a run of connected segments. A rectangle is Start and three lines, closed.
type Subpath struct {
	Start    Point     `json:"start"`
	Segments []Segment `json:"segments,omitempty"`
	Closed   bool      `json:"closed,omitempty"`
}

// A Segment leads from the end of the one before it to To. It is a straight line unless Curve or Arc is set.
// An arc begins exactly where the segment before it ends: the line that leads to it is a segment of its own.
type Segment struct {
	To Point `json:"to"`
	// Curve holds the control points of a cubic Bézier curve. Quadratic curves and ellipses become cubics.
	Curve *[2]Point `json:"curve,omitempty"`
	Arc   *Arc      `json:"arc,omitempty"`
}

// An Arc is part of a circle. Sweep is positive when clockwise on screen, and at most a full turn.
type Arc struct {
	Center Point   `json:"center"`
	Radius float64 `json:"radius"`
	Start  float64 `json:"start"`
	Sweep  float64 `json:"sweep"`
}

// At returns the point of the arc's circle at an angle.
func (a Arc) At(angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{a.Center.X + a.Radius*cos, a.Center.Y + a.Radius*sin}
}

// Points returns Start and the end of every segment.
func (s Subpath) Points() []Point {
	points := append(make([]Point, 0, len(s.Segments)+1), s.Start)
	for _, segment := range s.Segments {
		points = append(points, segment.To)
	}
	return points
}
