package hand

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// Hand steers the pointer on one app.
type Hand struct {
	Habits
	// Room is where the pointer may go.
	Room r2.Box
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
	// nudge is a move too small to see, and large enough that apps do not take it for none.
	nudge = 0.5
)

// Path returns the pointer positions that put ink on line, which must have a point. There are at least two.
func (h Hand) Path(line []r2.Vec) []r2.Vec {
	path := h.steer(line)
	for i, p := range path {
		path[i] = h.onGrid(p)
	}
	return path
}

// onGrid rounds a point for an app that keeps to whole pixels. Left to itself, that would round down.
func (h Hand) onGrid(p r2.Vec) r2.Vec {
	if !h.WholePixels {
		return p
	}
	return h.confine(r2.Vec{X: math.Round(p.X), Y: math.Round(p.Y)})
}

// RunUp returns where to come from, so that a leashed brush is in line with the start of a path.
func (h Hand) RunUp(path []r2.Vec) r2.Vec {
	const length = 150
	back := direction(path[1], path[0])
	return h.beyond(path[0], back, min(length, h.clearance(path[0], back)))
}

func (h Hand) steer(line []r2.Vec) []r2.Vec {
	path := make([]r2.Vec, len(line))
	for i, p := range line {
		path[i] = h.confine(r2.Sub(p, r2.Vec{X: h.Offset[0], Y: h.Offset[1]}))
	}
	if path = slices.Compact(path); h.Sparing {
		path = simplify(path, 0.7)
	}
	if h.MinStep > 0 {
		path = h.spaced(path)
	}
	if len(path) == 1 {
		return h.dot(path[0])
	}
	if h.MaxStep > 0 {
		path = divide(path, h.MaxStep)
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
func (h Hand) dot(at r2.Vec) []r2.Vec {
	step := 0.1
	if h.WholePixels || h.Bends() {
		step = 1
	}
	inward := r2.Vec{X: math.Copysign(1, h.Room.Center().X-at.X)}
	return h.pulling([]r2.Vec{at, h.beyond(at, inward, step)})
}

// spaced leaves out the points that the app would ignore, but keeps the end where it can.
func (h Hand) spaced(path []r2.Vec) []r2.Vec {
	kept, end := []r2.Vec{path[0]}, path[len(path)-1]
	for _, p := range path[1:] {
		if distance(p, kept[len(kept)-1]) >= h.MinStep && distance(p, end) >= h.MinStep {
			kept = append(kept, p)
		}
	}
	switch last := kept[len(kept)-1]; {
	case distance(last, end) >= h.MinStep:
		return append(kept, end)
	case distance(last, end) >= 1:
		middle, half := r2.Scale(0.5, r2.Add(last, end)), r2.Scale(h.MinStep/2, direction(last, end))
		return []r2.Vec{h.confine(r2.Sub(middle, half)), h.confine(r2.Add(middle, half))}
	}
	return kept
}

// pinned doubles the corners that a curve through the middles of the moves would cut.
func (h Hand) pinned(path []r2.Vec) []r2.Vec {
	pinned := []r2.Vec{path[0]}
	for i := 1; i < len(path)-1; i++ {
		before, corner, after := path[i-1], path[i], path[i+1]
		apex := r2.Add(r2.Scale(0.75, corner), r2.Scale(0.125, r2.Add(before, after)))
		turnsBack := r2.Dot(r2.Sub(corner, before), r2.Sub(after, corner)) < 0
		pinned = append(pinned, corner)
		if turnsBack || min(geom.ToSegment(apex, before, corner), geom.ToSegment(apex, corner, after)) > h.leeway() {
			past := max(h.smallestMove(), min(h.Pin, distance(corner, after)/2))
			pinned = append(pinned, h.beyond(h.onGrid(corner), direction(corner, after), past))
		}
	}
	// Some apps that thin a stroke out drop its last point but one, which must not be a corner.
	if last, end := pinned[len(pinned)-1], path[len(path)-1]; len(path) > 2 && !h.Sparing && distance(last, end) > 4 {
		pinned = append(pinned, h.beyond(end, direction(end, last), 2))
	}
	return append(pinned, path[len(path)-1])
}

// shouldered adds points beside the corners at which a curve through the points would swing wide.
func (h Hand) shouldered(path []r2.Vec) []r2.Vec {
	step := max(h.MinStep, 3)
	// At a corner such a curve heads from the point before to the point after.
	swingsWide := func(before, corner, after, far r2.Vec) bool {
		const bulge = 0.22 // of the segment's length, when the curve leaves at a right angle to it
		return distance(corner, far) >= 2*step && bulge*math.Abs(r2.Cross(direction(before, after), r2.Sub(far, corner))) > h.leeway()
	}
	kept := []r2.Vec{path[0]}
	for i := 1; i < len(path)-1; i++ {
		before, corner, after := kept[len(kept)-1], path[i], path[i+1]
		if swingsWide(before, corner, after, before) {
			before = h.beyond(corner, direction(corner, before), step)
			kept = append(kept, before)
		}
		if kept = append(kept, corner); swingsWide(before, corner, after, after) {
			kept = append(kept, h.beyond(corner, direction(corner, after), step))
		}
	}
	return append(kept, path[len(path)-1])
}

// leeway is how far the ink may leave the line before it is worth another move.
func (h Hand) leeway() float64 {
	if h.Sparing {
		return 1.4
	}
	return 0.4
}

func (h Hand) smallestMove() float64 {
	if h.WholePixels {
		return 1
	}
	return nudge
}

// leading runs ahead of lagging ink, just so far that the ink arrives at each point.
func (h Hand) leading(path []r2.Vec) []r2.Vec {
	const closeEnough, mostMoves = 0.3, 400
	follow, ink, end := 1-h.Lag, path[0], path[len(path)-1]
	moves := []r2.Vec{ink}
	for i, goal := range path[1:] {
		snaps := i == len(path)-2 && !h.endsShort()
		for n := 0; !snaps && distance(ink, goal) > closeEnough && n < mostMoves; n++ {
			toward := direction(ink, goal)
			lead := min(distance(ink, goal)/follow, h.maxLead(), h.clearance(ink, toward))
			pointer := r2.Add(ink, r2.Scale(lead, toward))
			if distance(pointer, moves[len(moves)-1]) < 0.02 {
				pointer = r2.Sub(pointer, r2.Scale(0.05, toward)) // a move to the same place may be dropped
			}
			moves, ink = append(moves, pointer), r2.Add(ink, r2.Scale(follow, r2.Sub(pointer, ink)))
		}
	}
	// Released at the end itself, the ink stays there whether or not the app takes a last step.
	return append(moves, end)
}

// maxLead is longer where the lag is slight, since an error in it then matters little.
func (h Hand) maxLead() float64 {
	if h.Lag < 0.6 {
		return 4 * MaxLead
	}
	return MaxLead
}

// pulling keeps the string taut along each segment.
func (h Hand) pulling(path []r2.Vec) []r2.Vec {
	moves := []r2.Vec{path[0]}
	if h.Leashed {
		moves[0] = h.beyond(path[0], direction(path[0], path[1]), h.Slack)
	}
	for i, goal := range path[1:] {
		moves = append(moves, h.beyond(goal, direction(path[i], goal), h.Slack))
	}
	return moves
}

// finished adds the move that an app needs before it draws the last one.
func (h Hand) finished(path []r2.Vec) []r2.Vec {
	end := path[len(path)-1]
	onward := direction(path[len(path)-2], end)
	switch h.Ending {
	case Partial:
		return append(path, h.beyond(end, onward, max(h.smallestMove(), h.MinStep)))
	case Dropped:
		length := max(overshoot, h.MinStep+1)
		if h.clearance(end, onward) < length {
			onward = direction(end, h.Room.Center())
		}
		return append(path, h.beyond(end, onward, length))
	default:
		return path
	}
}

func (h Hand) beyond(from, toward r2.Vec, length float64) r2.Vec {
	return h.confine(r2.Add(from, r2.Scale(length, toward)))
}

// clearance returns how far the pointer can go from a point in a direction.
func (h Hand) clearance(from, toward r2.Vec) float64 {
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

func (h Hand) confine(p r2.Vec) r2.Vec {
	return r2.Vec{X: min(max(p.X, h.Room.Min.X), h.Room.Max.X), Y: min(max(p.Y, h.Room.Min.Y), h.Room.Max.Y)}
}
