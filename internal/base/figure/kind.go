package figure

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// The kinds of figure. A rectangle or square may be turned, or have round corners.
const (
	Circle    = "circle"
	Ellipse   = "ellipse"
	Ring      = "ring"
	Wedge     = "wedge"
	Square    = "square"
	Rectangle = "rectangle"
	Triangle  = "triangle"
	Diamond   = "diamond"
	Pentagon  = "pentagon"
	Hexagon   = "hexagon"
	Star      = "star"
	Polygon   = "polygon"
	// Other is any other area with curved sides.
	Other = "shape"
	Line  = "line"
	Curve = "curve"
	Image = "image"
)

func lineKind(line []geom.Point) string {
	if corners := len(geom.Simplify(line, 2)); corners > 2 && len(line) > corners+4 {
		return Curve
	}
	return Line
}

func areaKind(ring []geom.Point, path display.Subpath) string {
	curved := len(ring) > 40
	for _, segment := range path.Segments {
		curved = curved || segment.Curve != nil || segment.Arc != nil
		// A wedge's arc is as large as the wedge, where a round corner's is small.
		if arc := segment.Arc; arc != nil && len(path.Segments) <= 5 && isWedge(*arc, path) {
			return Wedge
		}
	}
	outer := hull(ring)
	switch {
	case Area(ring) > 0.9*Area(outer):
		return convexKind(outer, curved)
	case isStar(corners(ring)):
		return Star
	case curved:
		return Other
	}
	return Polygon
}

func isWedge(arc display.Arc, path display.Subpath) bool {
	center := geom.Point(arc.Center)
	return slices.ContainsFunc(path.Points(), func(p display.Point) bool { return geom.Distance(geom.Point(p), center) < 0.5 }) ||
		slices.ContainsFunc(path.Segments, func(s display.Segment) bool {
			return s.Arc != nil && geom.Distance(geom.Point(s.Arc.Center), center) < 0.5 && math.Abs(s.Arc.Radius-arc.Radius) > 1
		})
}

func convexKind(ring []geom.Point, curved bool) string {
	along, frame := tightestFrame(ring)
	filling, even := Area(ring)/frame.Area(), min(frame.Width, frame.Height) > 0.93*max(frame.Width, frame.Height)
	tips, upright := corners(ring), Bounds(ring)
	// Seen from its frame, an ellipse is a circle.
	stray, middle := 0.0, frame.Center()
	for i := 1; i < len(ring); i++ {
		for _, p := range []geom.Point{ring[i], geom.Lerp(ring[i-1], ring[i], 0.5)} {
			x, y := (geom.Dot(p, along)-middle.X)/frame.Width, (geom.Cross(along, p)-middle.Y)/frame.Height
			stray = max(stray, math.Abs(2*math.Hypot(x, y)-1))
		}
	}
	round := len(ring) > 10 && stray < 0.075
	switch {
	case round && even:
		return Circle
	case round:
		return Ellipse
	case len(tips) == 4 && math.Abs(Area(ring)/upright.Area()-0.53) < 0.08 && !slices.ContainsFunc(tips, func(p geom.Point) bool {
		return min(math.Abs(p.X-upright.Center().X)/upright.Width, math.Abs(p.Y-upright.Center().Y)/upright.Height) > 0.08
	}):
		return Diamond
	case filling > 0.97 || (curved && filling > 0.82):
		if even {
			return Square
		}
		return Rectangle
	case len(tips) == 3:
		return Triangle
	case curved:
		return Other
	case min(frame.Width, frame.Height) < 0.8*max(frame.Width, frame.Height) && len(tips) != 6:
		return Polygon
	}
	return cmp.Or(map[int]string{5: Pentagon, 6: Hexagon}[len(tips)], Polygon)
}

// tightestFrame returns the direction and the box, in coordinates along and across it, of the least rectangle around a convex ring.
func tightestFrame(ring []geom.Point) (along geom.Point, frame display.Box) {
	turned := make([]geom.Point, len(ring))
	for i := 0; i < len(ring); i += 1 + len(ring)/48 {
		direction := geom.Point{X: 1}
		if i > 0 {
			direction = geom.Unit(ring[i].Sub(ring[i-1]))
		}
		for j, p := range ring {
			turned[j] = geom.Point{X: geom.Dot(p, direction), Y: geom.Cross(direction, p)}
		}
		if box := Bounds(turned); i == 0 || box.Area() < 0.98*frame.Area() {
			along, frame = direction, box
		}
		if Area(ring) > 0.98*frame.Area() {
			break
		}
	}
	return along, frame
}

// corners returns the points at which a ring turns sharply.
func corners(ring []geom.Point) []geom.Point {
	box := Bounds(ring)
	// The point furthest from the middle is surely a corner, so the ring is opened there.
	middle, first := geom.Point(box.Center()), 0
	for i, p := range ring {
		if geom.Distance(p, middle) > geom.Distance(ring[first], middle) {
			first = i
		}
	}
	tolerance := 0.06 * min(box.Width, box.Height)
	tips := geom.Simplify(slices.Concat(ring[first:], ring[:first+1]), tolerance)
	for i := len(tips) - 2; i > 0; i-- {
		if geom.ToSegment(tips[i], tips[i-1], tips[i+1]) < tolerance {
			tips = slices.Delete(tips, i, i+1)
		}
	}
	return tips[1:]
}

// isStar reports whether corners lie by turns on an outer and an inner circle.
func isStar(tips []geom.Point) bool {
	if len(tips) < 8 || len(tips)%2 != 0 {
		return false
	}
	var middle geom.Point
	for _, p := range tips {
		middle = middle.Add(p.Mul(1 / float64(len(tips))))
	}
	for i, p := range tips {
		if ratio := geom.Distance(p, middle) / geom.Distance(tips[i%2], middle); ratio < 0.8 || ratio > 1.25 {
			return false
		}
	}
	return true
}

// Area returns the area inside a ring.
func Area(ring []geom.Point) float64 {
	sum := 0.0
	for i := 1; i < len(ring); i++ {
		sum += geom.Cross(ring[i-1].Sub(ring[0]), ring[i].Sub(ring[0]))
	}
	return math.Abs(sum) / 2
}

// hull returns the convex hull of some points, as a ring.
func hull(points []geom.Point) []geom.Point {
	points = slices.Clone(points)
	slices.SortFunc(points, func(a, b geom.Point) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	ring := append(make([]geom.Point, 0, len(points)+1), points[0])
	for range 2 {
		floor := len(ring)
		for _, p := range points[1:] {
			for n := len(ring); n > floor && geom.Cross(ring[n-1].Sub(ring[n-2]), p.Sub(ring[n-2])) <= 0; n-- {
				ring = ring[:n-1]
			}
			ring = append(ring, p)
		}
		slices.Reverse(points)
	}
	return ring
}
