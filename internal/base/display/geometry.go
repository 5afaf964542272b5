package display

// A Point is a position in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// A Box is an upright rectangle in CSS pixels.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Right returns the x of the right edge.
func (b Box) Right() float64 { return b.X + b.Width }

// Bottom returns the y of the bottom edge.
func (b Box) Bottom() float64 { return b.Y + b.Height }

// Center returns the middle of the box.
func (b Box) Center() Point { return Point{b.X + b.Width/2, b.Y + b.Height/2} }

// Area returns width times height.
func (b Box) Area() float64 { return b.Width * b.Height }

// Contains reports whether p lies in the box or on its edge.
func (b Box) Contains(p Point) bool {
	return p.X >= b.X && p.X <= b.Right() && p.Y >= b.Y && p.Y <= b.Bottom()
}

// Union returns the smallest box around both.
func (b Box) Union(other Box) Box {
	x, y := min(b.X, other.X), min(b.Y, other.Y)
	return Box{x, y, max(b.Right(), other.Right()) - x, max(b.Bottom(), other.Bottom()) - y}
}

// Intersect returns what the boxes share. Its area is zero when they do not overlap.
func (b Box) Intersect(other Box) Box {
	x, y := max(b.X, other.X), max(b.Y, other.Y)
	return Box{x, y, max(min(b.Right(), other.Right())-x, 0), max(min(b.Bottom(), other.Bottom())-y, 0)}
}
