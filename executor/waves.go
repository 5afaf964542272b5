package executor

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
)

// Waves sorts strokes into groups that one look can judge, and returns their indexes group by group. Where ink is
// seen late or only by screenshot, strokes in that order need far fewer looks. They must name one surface by its ref,
// and their order must not matter, as with one colour. It returns nil where the order makes no difference.
//
// Deprecated: internal plumbing. Session.Paint orders its own strokes.
func (e *Executor) Waves(ctx context.Context, strokes []Action) []int {
	if len(strokes) == 0 || strokes[0].Ref == "" {
		return nil
	}
	if e.takeTurn(ctx) != nil {
		return nil
	}
	defer e.endTurn()
	element, err := e.page.Find(ctx, strokes[0].Ref, "")
	if known := e.surfaces[element]; err != nil || known == nil || known.source == undecided || known.instant() {
		return nil
	}
	return slices.Concat(waves(strokes)...)
}

// waves puts each stroke in the first group that has room for it.
func waves(strokes []Action) (groups [][]int) {
	var all []*wave
	for i, stroke := range strokes {
		at := slices.IndexFunc(all, func(w *wave) bool { return w.admit(stroke) })
		if at < 0 {
			at, all, groups = len(all), append(all, &wave{}), append(groups, nil)
			all[at].admit(stroke)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}

// oneWave counts the leading strokes that one look can judge.
func oneWave(strokes []Action) int {
	var w wave
	for _, stroke := range strokes {
		if !w.admit(stroke) {
			break
		}
	}
	return len(w.strokes)
}

// A wave is strokes that one look can judge. They do not touch, except that those of one opaque colour may
// cross over a small part of their lengths: too little for the others' ink to pass for that of a missing one.
type wave struct {
	strokes []Action
	// crossed has a bit for each of a stroke's stations that another's ink may reach.
	crossed []uint64
}

const stations, mostCrossed = 64, 15

// admit adds a stroke to the wave, if there is room for it.
func (w *wave) admit(stroke Action) bool {
	if len(w.strokes) == longestWave {
		return false
	}
	crossed, own := slices.Clone(w.crossed), uint64(0)
	for i, other := range w.strokes {
		if !touch(stroke, other) {
			continue
		}
		if !mayCross(stroke, other) {
			return false
		}
		own, crossed[i] = own|crossings(stroke, other), crossed[i]|crossings(other, stroke)
		if max(bits.OnesCount64(own), bits.OnesCount64(crossed[i])) > mostCrossed {
			return false
		}
	}
	crossed = append(crossed, own)
	w.strokes, w.crossed = append(w.strokes, stroke), crossed
	return true
}

func mayCross(a, b Action) bool {
	opaque := func(a Action) bool { return a.Width > 0 && (a.Opacity == 0 || a.Opacity == 1) }
	return a.Color != "" && a.Color == b.Color && opaque(a) && opaque(b)
}

// crossings has a bit for each evenly spaced station of a stroke at which the judge may see the ink of another.
func crossings(stroke, other Action) (crossed uint64) {
	line, reach := stroke.line(), max(stroke.Width/2, 1+stroke.Tolerance)+other.Width/2+other.Tolerance+0.5
	span := func(i int) float64 { return math.Hypot(line[i].X-line[i-1].X, line[i].Y-line[i-1].Y) }
	length := 0.0
	for i := 1; i < len(line); i++ {
		length += span(i)
	}
	if length < 1 {
		return math.MaxUint64
	}
	step := length / stations
	station, ahead := 0, step/2
	for i := 1; i < len(line); i++ {
		from, to, size := line[i-1], line[i], span(i)
		for ; ahead < size; ahead, station = ahead+step, station+1 {
			at := page.Point{X: from.X + (to.X-from.X)*ahead/size, Y: from.Y + (to.Y-from.Y)*ahead/size}
			if geom.ToLine(at, other.line()) < reach {
				crossed |= 1 << station
			}
		}
		ahead -= size
	}
	return crossed
}

func touch(a, b Action) bool {
	gap := inkRadius(a) + inkRadius(b)
	lineA, lineB := a.line(), b.line()
	if boxesApart(page.Bounds(lineA...), page.Bounds(lineB...), gap) {
		return false
	}
	if len(lineA)*len(lineB) > 10_000 {
		return true
	}
	for i := range max(len(lineA)-1, 1) {
		for j := range max(len(lineB)-1, 1) {
			if segmentGap(lineA[i], lineA[min(i+1, len(lineA)-1)], lineB[j], lineB[min(j+1, len(lineB)-1)]) < gap {
				return true
			}
		}
	}
	return false
}

// inkRadius is how far from its line a stroke's ink, and the judge's look at it, may reach.
func inkRadius(a Action) float64 {
	const unknownWidth, margin = 32, 2
	if a.Width == 0 {
		return unknownWidth/2 + margin + a.Tolerance
	}
	return a.Width/2 + margin + a.Tolerance
}

func boxesApart(a, b page.Rect, gap float64) bool {
	return a.X > b.X+b.Width+gap || b.X > a.X+a.Width+gap || a.Y > b.Y+b.Height+gap || b.Y > a.Y+a.Height+gap
}

// segmentGap returns the distance between the segments ab and cd.
func segmentGap(a, b, c, d page.Point) float64 {
	side := func(from, to, p page.Point) float64 { return (to.X-from.X)*(p.Y-from.Y) - (to.Y-from.Y)*(p.X-from.X) }
	if side(a, b, c)*side(a, b, d) < 0 && side(c, d, a)*side(c, d, b) < 0 {
		return 0
	}
	return min(geom.ToSegment(a, c, d), geom.ToSegment(b, c, d), geom.ToSegment(c, a, b), geom.ToSegment(d, a, b))
}
