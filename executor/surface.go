package executor

import (
	"math"

	"github.com/underpaint/underpaint/page"
)

// sight is how a surface's ink can be seen.
type sight int

const (
	// undecided tries both ways, one stroke at a time, until one of them sees ink.
	undecided sight = iota
	// direct reads the canvases in the page.
	direct
	// byScreenshot serves WebGL, tainted canvases, SVG and the DOM.
	byScreenshot
)

// surface is what has been learnt about an element by drawing on it.
type surface struct {
	sight sight
	// late means that ink appears some time after the release.
	late bool

	// pace is nil until it has been measured; inksAtOnce and silent are the measurement so far.
	pace       *Pace
	inksAtOnce bool
	silent     int
}

func (e *Executor) surfaceOf(element *page.Element) *surface {
	if e.surfaces[element] == nil {
		for old := range e.surfaces {
			if (&target{Element: old}).left() {
				delete(e.surfaces, old)
			}
		}
		e.surfaces[element] = &surface{}
	}
	return e.surfaces[element]
}

// instant reports whether each stroke can be judged before the next one starts.
func (s *surface) instant() bool { return s.sight == direct && !s.late }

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
