package page

import (
	"encoding/json"
	"errors"
	"image"
	"math"
)

// Point is a position in CSS pixels. In JSON it is [x, y].
type Point struct{ X, Y float64 }

// MarshalJSON writes [x, y].
func (p Point) MarshalJSON() ([]byte, error) { return json.Marshal([2]float64{p.X, p.Y}) }

// UnmarshalJSON reads [x, y].
func (p *Point) UnmarshalJSON(data []byte) error {
	var pair []*float64
	if json.Unmarshal(data, &pair) != nil || len(pair) != 2 || pair[0] == nil || pair[1] == nil {
		return errors.New("a point is two finite numbers, as [x, y]")
	}
	p.X, p.Y = *pair[0], *pair[1]
	return nil
}

// Rect is an upright rectangle in CSS pixels.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Bounds returns the smallest rectangle that holds the points, of which there must be one.
func Bounds(points ...Point) Rect {
	low, high := points[0], points[0]
	for _, p := range points {
		low = Point{min(low.X, p.X), min(low.Y, p.Y)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return Rect{low.X, low.Y, high.X - low.X, high.Y - low.Y}
}

// Projection maps one plane onto another, perspective included: a 3x3 matrix, row by row.
type Projection [9]float64

func scaling(x, y float64) Projection { return Projection{x, 0, 0, 0, y, 0, 0, 0, 1} }

// Apply maps a point.
func (m Projection) Apply(p Point) Point {
	w := m[6]*p.X + m[7]*p.Y + m[8]
	return Point{(m[0]*p.X + m[1]*p.Y + m[2]) / w, (m[3]*p.X + m[4]*p.Y + m[5]) / w}
}

// bounds returns the upright rectangle that holds a mapped one.
func (m Projection) bounds(r Rect) Rect {
	right, bottom := r.X+r.Width, r.Y+r.Height
	return Bounds(m.Apply(Point{r.X, r.Y}), m.Apply(Point{right, r.Y}), m.Apply(Point{r.X, bottom}), m.Apply(Point{right, bottom}))
}

// Then returns the projection that applies m and then next.
func (m Projection) Then(next Projection) Projection {
	var product Projection
	for i := range product {
		row, column := i/3*3, i%3
		product[i] = next[row]*m[column] + next[row+1]*m[column+3] + next[row+2]*m[column+6]
	}
	return product
}

// Inverse returns the projection that undoes m.
func (m Projection) Inverse() Projection {
	// The adjugate will do, as a projection does not change when it is scaled.
	return Projection{
		m[4]*m[8] - m[5]*m[7], m[2]*m[7] - m[1]*m[8], m[1]*m[5] - m[2]*m[4],
		m[5]*m[6] - m[3]*m[8], m[0]*m[8] - m[2]*m[6], m[2]*m[3] - m[0]*m[5],
		m[3]*m[7] - m[4]*m[6], m[1]*m[6] - m[0]*m[7], m[0]*m[4] - m[1]*m[3],
	}
}

// quad is four corners as x, y pairs, clockwise from the top left.
type quad [8]float64

// fit returns the projection that takes a width by height rectangle onto the quad, if that has an area.
func (q quad) fit(width, height float64) (Projection, bool) {
	// Solve for the unit square: g and h are the perspective terms, zero for a parallelogram.
	bendX, bendY := q[0]-q[2]+q[4]-q[6], q[1]-q[3]+q[5]-q[7]
	ax, ay, bx, by := q[2]-q[4], q[3]-q[5], q[6]-q[4], q[7]-q[5]
	area := ax*by - ay*bx
	if math.Abs(area) < 1e-6 || width <= 0 || height <= 0 {
		return Projection{}, false
	}
	g, h := (bendX*by-bendY*bx)/area, (ax*bendY-ay*bendX)/area
	unit := Projection{
		q[2]*(g+1) - q[0], q[6]*(h+1) - q[0], q[0],
		q[3]*(g+1) - q[1], q[7]*(h+1) - q[1], q[1],
		g, h, 1,
	}
	return scaling(1/width, 1/height).Then(unit), true
}

// wholeShift returns how many pixels a projection moves a pixel's centre by, if that is all it does.
func (m Projection) wholeShift() (image.Point, bool) {
	shift := image.Pt(int(math.Floor(m[2]+0.5)), int(math.Floor(m[5]+0.5)))
	m[2], m[5] = 0, 0
	for i, want := range scaling(1, 1) {
		if math.Abs(m[i]-want) > 1e-9 {
			return shift, false
		}
	}
	return shift, true
}
