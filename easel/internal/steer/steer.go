package steer

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// Pointer is the pointer as it is steered on one app.
type Pointer struct {
	Smoothing
	// Room is where the pointer may go.
	Room geom.Rect
	// Sparing gives up about a pixel of accuracy for fewer moves, where each one takes a frame.
	Sparing bool
	// Pin is how far past a corner the point goes that keeps it from being rounded. Zero means the smallest move.
	Pin float64
}

const (
	// MaxLead is the furthest that the pointer runs ahead of lagging ink. Lag tends to vary
	// with that distance, so it is measured at about the same.
	MaxLead = 52
	// overshoot is the length of a last move that is only there to be left out.
	overshoot = 8
	// longestMove bounds the moves on an app that smooths, as an error in steering grows with them, and probes are shorter still.
	longestMove = 100
	// nudge is a move too small to see, and large enough that apps do not take it for none.
	nudge = 0.5
)

// Path returns the pointer positions that put ink on line, which must have a point. There are at least two.
func (h Pointer) Path(line []geom.Point) []geom.Point {
	path := h.steer(line)
	for i, p := range path {
		path[i] = h.onGrid(p)
	}
	return path
}

// onGrid rounds a point for an app that keeps to whole pixels. Left to itself, that would round down.
func (h Pointer) onGrid(p geom.Point) geom.Point {
	if !h.WholePixels {
		return p
	}
	return h.Room.Clamp(geom.Point{X: math.Round(p.X), Y: math.Round(p.Y)})
}

// RunUp returns where to come from, so that a leashed brush is in line with the start of a path.
func (h Pointer) RunUp(path []geom.Point) geom.Point {
	const length = 150
	back := geom.Direction(path[1], path[0])
	return h.beyond(path[0], back, min(length, h.clearance(path[0], back)))
}

func (h Pointer) steer(line []geom.Point) []geom.Point {
	path := make([]geom.Point, len(line))
	for i, p := range line {
		path[i] = h.Room.Clamp(p.Sub(geom.Point{X: h.Offset[0], Y: h.Offset[1]}))
	}
	if path = slices.Compact(path); h.Sparing {
		path = slices.Compact(geom.Simplify(path, 0.7))
	}
	if h.MinStep > 0 {
		path = h.spaced(path)
	}
	if len(path) == 1 {
		return h.dot(path[0])
	}
	if h.Averages > 0 {
		return h.dwelling(path)
	}
	if h.MaxStep > 0 {
		path = geom.Subdivide(path, h.MaxStep)
	} else if h.RoundsCorners || h.Swings || h.Lag > 0 {
		path = geom.Subdivide(path, longestMove)
	}
	if h.RoundsCorners {
		path = h.pinned(path)
	}
	if h.Swings {
		path = h.shouldered(path)
	}
	if h.Lag > 0 {
		return h.leading(path)
	}
	if h.Slack > 0 {
		path = h.pulling(path)
	}
	return h.finished(path)
}

// dot makes a small move, because many apps draw nothing for a press alone.
func (h Pointer) dot(at geom.Point) []geom.Point {
	step := 0.1
	if h.WholePixels || h.Bends() {
		step = 1
	}
	inward := geom.Point{X: math.Copysign(1, h.Room.Center().X-at.X)}
	return h.pulling([]geom.Point{at, h.beyond(at, inward, step)})
}

// spaced leaves out the points that the app would ignore, but keeps the end where it can.
func (h Pointer) spaced(path []geom.Point) []geom.Point {
	kept, end := []geom.Point{path[0]}, path[len(path)-1]
	for _, p := range path[1:] {
		if geom.Distance(p, kept[len(kept)-1]) >= h.MinStep && geom.Distance(p, end) >= h.MinStep {
			kept = append(kept, p)
		}
	}
	switch last := kept[len(kept)-1]; {
	case geom.Distance(last, end) >= h.MinStep:
		return append(kept, end)
	case geom.Distance(last, end) >= 1:
		middle, half := last.Add(end).Mul(0.5), geom.Direction(last, end).Mul(h.MinStep/2)
		return []geom.Point{h.Room.Clamp(middle.Sub(half)), h.Room.Clamp(middle.Add(half))}
	}
	return kept
}

// dwelling stays at each point after the first until an average of the latest positions has got there.
func (h Pointer) dwelling(path []geom.Point) []geom.Point {
	moves := []geom.Point{path[0]}
	for i, p := range path[1:] {
		for n := h.Averages - 1; n >= 0; n-- {
			moves = append(moves, h.beyond(p, geom.Direction(p, path[i]), float64(n%2)*h.smallestMove()))
		}
	}
	return moves
}

// pinned doubles the corners that a curve through the middles of the moves would cut.
func (h Pointer) pinned(path []geom.Point) []geom.Point {
	pinned := []geom.Point{path[0]}
	for i := 1; i < len(path)-1; i++ {
		before, corner, after := path[i-1], path[i], path[i+1]
		apex := corner.Mul(0.75).Add(before.Add(after).Mul(0.125))
		turnsBack := geom.Dot(corner.Sub(before), after.Sub(corner)) < 0
		pinned = append(pinned, corner)
		if turnsBack || min(geom.ToSegment(apex, before, corner), geom.ToSegment(apex, corner, after)) > h.leeway() {
			past := max(h.smallestMove(), min(h.Pin, geom.Distance(corner, after)/2))
			pinned = append(pinned, h.beyond(h.onGrid(corner), geom.Direction(corner, after), past))
		}
	}
	// Some apps that thin a stroke out drop its last point but one, which must not be a corner.
	if last, end := pinned[len(pinned)-1], path[len(path)-1]; len(path) > 2 && !h.Sparing && geom.Distance(last, end) > 4 {
		pinned = append(pinned, h.beyond(end, geom.Direction(end, last), 2))
	}
	return append(pinned, path[len(path)-1])
}

// shouldered adds points beside the corners at which a curve through the points would swing wide.
func (h Pointer) shouldered(path []geom.Point) []geom.Point {
	step := max(h.MinStep, 3)
	// At a corner such a curve heads from the point before to the point after.
	swingsWide := func(before, corner, after, far geom.Point) bool {
		const bulge = 0.22 // of the segment's length, when the curve leaves at a right angle to it
		return geom.Distance(corner, far) >= 2*step && bulge*math.Abs(geom.Cross(geom.Direction(before, after), far.Sub(corner))) > h.leeway()
	}
	kept := []geom.Point{path[0]}
	for i := 1; i < len(path)-1; i++ {
		before, corner, after := kept[len(kept)-1], path[i], path[i+1]
		if swingsWide(before, corner, after, before) {
			before = h.beyond(corner, geom.Direction(corner, before), step)
			kept = append(kept, before)
		}
		if kept = append(kept, corner); swingsWide(before, corner, after, after) {
			kept = append(kept, h.beyond(corner, geom.Direction(corner, after), step))
		}
	}
	return append(kept, path[len(path)-1])
}

// leeway is how far the ink may leave the line before it is worth another move.
func (h Pointer) leeway() float64 {
	if h.Sparing {
		return 1.4
	}
	return 0.4
}

func (h Pointer) smallestMove() float64 {
	if h.WholePixels {
		return 1
	}
	return nudge
}

// leading runs ahead of lagging ink, just so far that the ink arrives at each point.
func (h Pointer) leading(path []geom.Point) []geom.Point {
	const closeEnough, mostMoves = 0.3, 400
	follow, ink, end := 1-h.Lag, path[0], path[len(path)-1]
	moves := []geom.Point{ink}
	for i, goal := range path[1:] {
		snaps := i == len(path)-2 && !h.endsShort()
		for n := 0; !snaps && geom.Distance(ink, goal) > closeEnough && n < mostMoves; n++ {
			toward := geom.Direction(ink, goal)
			lead := min(geom.Distance(ink, goal)/follow, h.maxLead(), h.clearance(ink, toward))
			pointer := ink.Add(toward.Mul(lead))
			if geom.Distance(pointer, moves[len(moves)-1]) < 0.02 {
				pointer = pointer.Sub(toward.Mul(0.05)) // a move to the same place may be dropped
			}
			moves, ink = append(moves, pointer), ink.Add(pointer.Sub(ink).Mul(follow))
		}
	}
	// Released at the end itself, the ink stays there whether or not the app takes a last step.
	return append(moves, end)
}

// maxLead is longer where the lag is slight, since an error in it then matters little.
func (h Pointer) maxLead() float64 {
	if h.Lag < 0.6 {
		return 4 * MaxLead
	}
	return MaxLead
}

// pulling keeps the string taut along each segment.
func (h Pointer) pulling(path []geom.Point) []geom.Point {
	moves := []geom.Point{path[0]}
	if h.Leashed {
		moves[0] = h.beyond(path[0], geom.Direction(path[0], path[1]), h.Slack)
	}
	for i, goal := range path[1:] {
		moves = append(moves, h.beyond(goal, geom.Direction(path[i], goal), h.Slack))
	}
	return moves
}

// finished adds the move that an app needs before it draws the last one.
func (h Pointer) finished(path []geom.Point) []geom.Point {
	end := path[len(path)-1]
	onward := geom.Direction(path[len(path)-2], end)
	switch h.Ending {
	case Partial:
		return append(path, h.beyond(end, onward, max(h.smallestMove(), h.MinStep)))
	case Dropped:
		length := max(overshoot, h.MinStep+1)
		if h.clearance(end, onward) < length {
			onward = geom.Direction(end, h.Room.Center())
		}
		return append(path, h.beyond(end, onward, length))
	default:
		return path
	}
}

func (h Pointer) beyond(from, toward geom.Point, length float64) geom.Point {
	return h.Room.Clamp(from.Add(toward.Mul(length)))
}

// clearance returns how far the pointer can go from a point in a direction.
func (h Pointer) clearance(from, toward geom.Point) float64 {
	along := func(at, step, low, high float64) float64 {
		switch {
		case step > 1e-9:
			return (high - at) / step
		case step < -1e-9:
			return (low - at) / step
		}
		return math.Inf(1)
	}
	return max(0, min(along(from.X, toward.X, h.Room.Min.X, h.Room.Max.X), along(from.Y, toward.Y, h.Room.Min.Y, h.Room.Max.Y)))
}
