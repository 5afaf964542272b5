package executor

import (
	"context"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
)

// A hand makes many short moves, and apps count on it: they curve through the points, stay a point behind,
// or stamp once a move. Such an app gets long segments filled in. One that inks them as they are gets the path as it is.
const (
	// longSegment is the length in CSS pixels beyond which a segment may need filling in.
	longSegment = 32
	// longMovesTried is how many go whole on a new surface. A curve through the points shows only at the second.
	longMovesTried = 2
	// shortMove is just longer than the moves that apps ignore, and lastMove too short to be missed if it is not drawn.
	shortMove, lastMove = 6.0, 1.5
)

// moveLength is the kind of moves that an app's ink follows.
type moveLength int

const (
	unknownMoves moveLength = iota
	anyMoves
	shortMoves
)

func longestSegment(path []page.Point) (longest float64) {
	for i := 1; i < len(path); i++ {
		longest = max(longest, geom.Distance(geom.Point(path[i-1]), geom.Point(path[i])))
	}
	return longest
}

// mayFill reports whether a stroke's caller leaves the moves to us.
func (s *series) mayFill(a Action) bool { return s.options.Pace == nil && len(a.Ink) == 0 }

// fills reports whether a stroke gets points filled in.
func (s *series) fills(a Action) bool { return s.surface.moves == shortMoves && s.mayFill(a) }

// filledIn returns the strokes with the points that the surface needs.
func (s *series) filledIn(strokes []Action) []Action {
	strokes = slices.Clone(strokes)
	for i, a := range strokes {
		if s.fills(a) {
			strokes[i].Path = fillIn(a.Path, s.surface.pace != nil && s.surface.pace.Burst)
		}
	}
	return strokes
}

// fillIn adds points along a path. Like a hand, it slows down towards each of the path's own points.
// Moves are very short in a burst, and longer where each takes a frame.
func fillIn(path []page.Point, burst bool) []page.Point {
	const speedUp, mostMoves = 1.5, 4000
	shortest, longest := shortMove, 4*shortMove
	if burst {
		shortest, longest = 0.3, 1.5
	}
	longest = max(longest, longestSegment(path)*float64(len(path))/mostMoves)
	filled := []page.Point{path[0]}
	for i := 1; i < len(path); i++ {
		from, to := geom.Point(path[i-1]), geom.Point(path[i])
		length := geom.Distance(from, to)
		end := length
		if i == len(path)-1 && !burst && length > shortMove+lastMove {
			end -= lastMove
		}
		// The moves grow from both ends until they meet.
		var stops []float64
		for half, move := shortest, shortest; 2*half+shortest <= end; half += move {
			stops, move = append(stops, half, end-half), min(move*speedUp, longest)
		}
		slices.Sort(stops)
		if n := len(stops); n > 0 && stops[n/2]-stops[n/2-1] > longest || n == 0 && end >= 2*shortest {
			stops = slices.Insert(stops, n/2, end/2)
		}
		if end < length {
			stops = append(stops, end)
		}
		for _, stop := range stops {
			filled = append(filled, page.Point(geom.Lerp(from, to, stop/length)))
		}
		filled = append(filled, path[i])
	}
	return filled
}

// inkReach says how the ink lies on the last segment of a stroke that is under way.
type inkReach struct {
	// Whole means that there is ink all along the path so far, up to the pointer.
	Whole bool
	// Share is that of the last segment, from its start, which has ink without a gap.
	Share float64
}

func (s *series) inkReach(ctx context.Context, path []page.Point, patient bool) (reach inkReach) {
	// An error leaves the answer empty, and the stroke's next event meets it again.
	_ = s.target.Frame.Call(ctx, page.Isolated, "strokes.reach", &reach, pairs(path), nil, patient)
	if patient && reach == (inkReach{}) && s.surface.source != direct {
		if screen, err := s.screenshot(ctx); err == nil {
			_ = s.target.Frame.Call(ctx, page.Isolated, "strokes.reach", &reach, pairs(path), screen, false)
		}
	}
	return reach
}

// tryMove looks at the ink of the move to a path's point. If it falls short, the app needs short moves: the pointer
// goes back to where the ink ends, or a little way if there is none yet, and the rest of the path is filled in.
func (s *series) tryMove(ctx context.Context, path []page.Point, index int) []page.Point {
	const heavyLag = 0.4
	from, to := geom.Point(path[index-1]), geom.Point(path[index])
	length := geom.Distance(from, to)
	long := length > longSegment
	if !long && (index > 1 || length < shortMove || !s.surface.inksAtOnce) {
		return path
	}
	reach := s.inkReach(ctx, path[:index+1], long)
	if reach.Whole || !long && reach.Share > heavyLag+2/length {
		return path
	}
	back := max(1-(2*shortMove+lastMove)/length, 0)
	if s.surface.moves = shortMoves; reach.Share*length > shortMove || s.surface.inksAtOnce {
		back = min(back, reach.Share)
	}
	rest := slices.Concat([]page.Point{page.Point(geom.Lerp(from, to, back))}, path[index:])
	return slices.Concat(path[:index+1], fillIn(rest, false))
}
