package chart

import (
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// flatten returns points along a path, close enough together to bound its curves.
func flatten(path *display.Subpath) []xy {
	points := []xy{path.Start}
	for _, segment := range path.Segments {
		from := points[len(points)-1]
		switch {
		case segment.Arc != nil:
			points = appendArc(points, *segment.Arc)
		case segment.Curve != nil:
			for _, t := range []float64{0.25, 0.5, 0.75} {
				points = append(points, onCurve(from, segment, t))
			}
		}
		points = append(points, segment.To)
	}
	return points
}

// appendArc adds the points of an arc at every eighth of a turn, which include its extremes.
func appendArc(points []xy, arc display.Arc) []xy {
	const eighth = math.Pi / 4
	start, sweep := arc.Start/eighth, max(-8, min(8, arc.Sweep/eighth))
	step := math.Copysign(1, sweep)
	for at := math.Floor(start*step) + 1; at < (start+sweep)*step; at++ {
		points = append(points, arc.At(at*step*eighth))
	}
	return points
}

func onCurve(from xy, segment display.Segment, t float64) xy {
	u := 1 - t
	a, b, c, d := u*u*u, 3*u*u*t, 3*u*t*t, t*t*t
	first, second := segment.Curve[0], segment.Curve[1]
	return xy{X: a*from.X + b*first.X + c*second.X + d*segment.To.X, Y: a*from.Y + b*first.Y + c*second.Y + d*segment.To.Y}
}

// isRound reports whether an outline is a whole circle.
func isRound(outline []xy, around box) bool {
	if len(outline) < 8 || !near(around.Width, around.Height, 0.05*around.Width) {
		return false
	}
	radius, slanted := around.Width/2, 0
	for _, p := range outline {
		if !near(distance(p, around.Center()), radius, 0.06*radius) {
			return false
		}
		slanted += count(!near(p.X, around.Center().X, radius/4) && !near(p.Y, around.Center().Y, radius/4))
	}
	return slanted >= 4
}

// isDisc reports whether a path is a whole circle with a spoke that leads out to it.
func isDisc(path *display.Subpath, around box) bool {
	arc := path.Segments[len(path.Segments)-1].Arc
	return len(path.Segments) == 2 && arc != nil && math.Abs(arc.Sweep) > turn-1e-4 && near(2*arc.Radius, max(around.Width, around.Height), 0.1)
}

// isRect reports whether a path runs along the sides of its box, cutting corners only with curves.
// What follows its return to the start, such as the inner edge of a border, does not count.
func isRect(path *display.Subpath, around box) bool {
	if len(path.Segments) > 24 {
		return false
	}
	from := path.Start
	for i, segment := range path.Segments {
		if !hugs(from, segment, around) {
			return false
		}
		if from = segment.To; i >= 3 && distance(from, path.Start) < 0.01 {
			break
		}
	}
	return sidesOf(from, around)&sidesOf(path.Start, around) != 0
}

// sidesOf returns a bit for each side of a box that p lies on.
func sidesOf(p xy, b box) int {
	const slack = 0.05
	return count(near(p.X, b.X, slack)) | count(near(p.X, b.Right(), slack))<<1 | count(near(p.Y, b.Y, slack))<<2 | count(near(p.Y, b.Bottom(), slack))<<3
}

// hugs reports whether a segment follows a side of a box or rounds one of its corners.
func hugs(from xy, segment display.Segment, around box) bool {
	start, end := sidesOf(from, around), sidesOf(segment.To, around)
	switch {
	case segment.Arc != nil:
		quarters := segment.Arc.Sweep / (math.Pi / 2)
		// A bar that is shorter than the radius of its corners has only a part of each.
		if math.Abs(quarters) < 1.02 && segment.Arc.Radius <= min(12, max(around.Width, around.Height)/3) && start|end != 0 {
			return true
		}
		return segment.Arc.Radius <= min(around.Width, around.Height)+0.1 && (near(quarters, math.Round(quarters), 0.02) || segment.Arc.Radius < 0.1)
	case segment.Curve != nil:
		return start&sidesOf(segment.Curve[0], around) != 0 && end&sidesOf(segment.Curve[1], around) != 0 && math.Abs(from.X-segment.To.X) <= max(largestMarker, around.Width/2+1)
	}
	return start&end != 0 || distance(from, segment.To) < 0.05
}

// centerOf returns the point that a marker stands for. A regular polygon is drawn around its
// centroid and other symbols around the middle of their box; uncertainty covers the other reading.
func centerOf(outline []xy, around box) (center xy, uncertainty float64) {
	if distance(outline[0], outline[len(outline)-1]) < 0.01 {
		outline = outline[1:]
	}
	centroid := xy{X: stat.Mean(collect(outline, pointX), nil), Y: stat.Mean(collect(outline, pointY), nil)}
	uncertainty = distance(centroid, around.Center())
	radii := collect(outline, func(p xy) float64 { return distance(p, centroid) })
	if len(clusters(radii, itself, 0.02)) <= 1+count(len(outline) >= 8) {
		return centroid, uncertainty
	}
	if len(outline) > 5 && uncertainty > 0.5 {
		uncertainty = around.Height // A pin or an arrow points with its tip.
	}
	return around.Center(), uncertainty
}

// arcOf returns the arc that a segment follows, also when it is a Bézier curve that imitates one.
func arcOf(from xy, segment display.Segment) (display.Arc, bool) {
	if segment.Arc != nil {
		return *segment.Arc, true
	}
	if segment.Curve == nil {
		return display.Arc{}, false
	}
	arc, ok := arcThrough(from, onCurve(from, segment, 0.5), segment.To)
	return arc, ok && near(distance(arc.Center, onCurve(from, segment, 0.2)), arc.Radius, 0.002*arc.Radius)
}

// arcThrough returns the arc from a to c that has b at its middle.
func arcThrough(a, b, c xy) (display.Arc, bool) {
	ab, ac := geom.Point(b).Sub(geom.Point(a)), geom.Point(c).Sub(geom.Point(a))
	cross := 2 * geom.Cross(ab, ac)
	if math.Abs(cross) < 1e-6 {
		return display.Arc{}, false
	}
	bb, cc := geom.Dot(ab, ab), geom.Dot(ac, ac)
	center := xy{X: a.X + (ac.Y*bb-ab.Y*cc)/cross, Y: a.Y + (ab.X*cc-ac.X*bb)/cross}
	arc := display.Arc{Center: center, Radius: distance(center, a), Start: bearing(center, a)}
	arc.Sweep = math.Remainder(bearing(center, b)-arc.Start, turn) * 2
	return arc, true
}

const turn = 2 * math.Pi

func bearing(from, to xy) float64 { return math.Atan2(to.Y-from.Y, to.X-from.X) }

// clockwise returns an angle as a clockwise turn, from 0 up to a whole one.
func clockwise(angle float64) float64 { return angle - turn*math.Floor(angle/turn) }
