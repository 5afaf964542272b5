package geom

import (
	"math"
)

// Simplify returns a new polyline, made of a line's points, that stays within tolerance of it.
func Simplify(line []Point, tolerance float64) []Point {
	// Working in stretches bounds the quadratic worst case of Douglas and Peucker's method.
	const stretch = 512
	if len(line) == 0 {
		return nil
	}
	kept := []Point{line[0]}
	for first := 0; first < len(line)-1; first += stretch {
		kept = simplify(kept, line[first:min(first+stretch+1, len(line))], tolerance)
	}
	return kept
}

func simplify(kept, line []Point, tolerance float64) []Point {
	last := len(line) - 1
	worst, farthest := 0, tolerance
	for i := 1; i < last; i++ {
		if distance := ToSegment(line[i], line[0], line[last]); distance > farthest {
			worst, farthest = i, distance
		}
	}
	if worst == 0 {
		return append(kept, line[last])
	}
	return simplify(simplify(kept, line[:worst+1], tolerance), line[worst:], tolerance)
}

// Subdivide returns a new polyline of the same shape whose segments are at most step long.
func Subdivide(line []Point, step float64) []Point {
	fine := []Point{line[0]}
	for i := 1; i < len(line); i++ {
		parts := math.Ceil(Distance(line[i-1], line[i]) / step)
		for part := 1.0; part <= parts; part++ {
			fine = append(fine, Lerp(line[i-1], line[i], part/parts))
		}
	}
	return fine
}

// Smooth averages each point but the ends with its neighbours, so many times, in place.
func Smooth(line []Point, passes int) []Point {
	for range passes {
		previous := line[0]
		for i := 1; i < len(line)-1; i++ {
			previous, line[i] = line[i], Lerp(line[i], Lerp(previous, line[i+1], 0.5), 0.5)
		}
	}
	return line
}

// Clip returns the part of a segment that lies in r, if there is one.
func (r Rect) Clip(a, b Point) (from, to Point, ok bool) {
	enter, leave := 0.0, 1.0
	for _, axis := range [][4]float64{{a.X, b.X, r.Min.X, r.Max.X}, {a.Y, b.Y, r.Min.Y, r.Max.Y}} {
		start, run, low, high := axis[0], axis[1]-axis[0], axis[2], axis[3]
		if run == 0 {
			if start < low || start > high {
				return a, b, false
			}
			continue
		}
		first, second := (low-start)/run, (high-start)/run
		enter, leave = max(enter, min(first, second)), min(leave, max(first, second))
	}
	if to = b; leave < 1 {
		to = Lerp(a, b, leave)
	}
	return Lerp(a, b, enter), to, enter <= leave
}

// Piece is a part of a polyline with one label.
type Piece struct {
	Line  []Point
	Label int
}

// Divide cuts a polyline where its label changes, and returns the pieces within bounds
// whose label is not negative. It looks every step pixels, and then closes in on each change.
// The label function is given a point and the line's direction there.
func Divide(line []Point, bounds Rect, step float64, label func(at, heading Point) int) []Piece {
	var pieces []Piece
	add := func(from, to Point, tag int) {
		if tag < 0 {
			return
		}
		if n := len(pieces) - 1; n >= 0 && pieces[n].Label == tag && pieces[n].Line[len(pieces[n].Line)-1] == from {
			pieces[n].Line = append(pieces[n].Line, to)
			return
		}
		pieces = append(pieces, Piece{[]Point{from, to}, tag})
	}
	for i := min(1, len(line)-1); i < len(line); i++ {
		if a, b, ok := bounds.Clip(line[max(i-1, 0)], line[i]); ok && (a != b || len(line) == 1) {
			heading := Unit(b.Sub(a))
			divide(a, b, step, func(p Point) int { return label(p, heading) }, add)
		}
	}
	return pieces
}

func divide(a, b Point, step float64, label func(Point) int, add func(from, to Point, tag int)) {
	looks := max(math.Ceil(Distance(a, b)/step), 1)
	from, before := a, Lerp(a, b, 0.5/looks)
	tag := label(before)
	for look := 1.5; look < looks; look++ {
		here := Lerp(a, b, look/looks)
		if next := label(here); next != tag {
			after := here
			for range 4 {
				if middle := Lerp(before, after, 0.5); label(middle) == tag {
					before = middle
				} else {
					after = middle
				}
			}
			add(from, before, tag)
			from, tag = before, next
		}
		before = here
	}
	add(from, b, tag)
}

// Hatch calls draw with each line across r of the endless family that has a
// direction and a spacing, and with the line's number in that family.
func (r Rect) Hatch(direction Point, spacing float64, draw func(number int, a, b Point)) {
	across, centre := Normal(direction), r.Center()
	radius := Distance(r.Min, r.Max) / 2
	for number := math.Ceil((Dot(centre, across) - radius) / spacing); number*spacing <= Dot(centre, across)+radius; number++ {
		middle := centre.Add(across.Mul(number*spacing - Dot(centre, across)))
		if a, b, ok := r.Clip(middle.Sub(direction.Mul(radius)), middle.Add(direction.Mul(radius))); ok && a != b {
			draw(int(number), a, b)
		}
	}
}

// Meet returns the common part of two rectangles, if there is one.
func (r Rect) Meet(other Rect) (Rect, bool) {
	common := Rect{
		Point{max(r.Min.X, other.Min.X), max(r.Min.Y, other.Min.Y)},
		Point{min(r.Max.X, other.Max.X), min(r.Max.Y, other.Max.Y)},
	}
	return common, common.Min.X <= common.Max.X && common.Min.Y <= common.Max.Y
}
