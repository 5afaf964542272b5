package executor

import (
	"context"
	"math"
	"slices"

	"github.com/underpaint/underpaint/page"
)

// Waves sorts strokes into groups of which no two touch, and returns their indexes group by group. Where ink is
// seen late or only by screenshot, strokes in that order need far fewer looks. They must name one surface by its ref,
// and their order must not matter, as with one colour. It returns nil where the order makes no difference.
func (e *Executor) Waves(ctx context.Context, strokes []Action) []int {
	if len(strokes) == 0 || strokes[0].Ref == "" {
		return nil
	}
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return nil
	}
	element, err := e.page.Find(ctx, strokes[0].Ref, "")
	if known := e.surfaces[element]; err != nil || known == nil || known.sight == undecided || known.instant() {
		return nil
	}
	return slices.Concat(waves(strokes)...)
}

// waves puts each stroke in the first group that has room for it.
func waves(strokes []Action) (groups [][]int) {
	for i, stroke := range strokes {
		at := slices.IndexFunc(groups, func(group []int) bool {
			return len(group) < longestWave && !slices.ContainsFunc(group, func(other int) bool { return touch(stroke, strokes[other]) })
		})
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], i)
	}
	return groups
}

// apart counts the leading strokes of which no two touch, so that one look can judge them all.
func apart(strokes []Action) int {
	for i, stroke := range strokes {
		for _, earlier := range strokes[:i] {
			if touch(stroke, earlier) {
				return i
			}
		}
	}
	return len(strokes)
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
	return min(pointGap(a, c, d), pointGap(b, c, d), pointGap(c, a, b), pointGap(d, a, b))
}

func pointGap(p, from, to page.Point) float64 {
	dx, dy := to.X-from.X, to.Y-from.Y
	share := 0.0
	if length := dx*dx + dy*dy; length > 0 {
		share = min(max(((p.X-from.X)*dx+(p.Y-from.Y)*dy)/length, 0), 1)
	}
	return math.Hypot(p.X-from.X-share*dx, p.Y-from.Y-share*dy)
}
