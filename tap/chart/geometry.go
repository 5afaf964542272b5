package chart

import (
	"math"

	"github.com/underpaint/underpaint/internal/base/display"
)

type (
	xy  = display.Point
	box = display.Box
)

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }

func distance(a, b xy) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func swapped(p xy) xy { return xy{X: p.Y, Y: p.X} }

func swappedBox(b box) box { return box{X: b.Y, Y: b.X, Width: b.Height, Height: b.Width} }

// turns let code that is written for one direction look in both.
var turns = []func(box) box{func(b box) box { return b }, swappedBox}

func between(left, top, right, bottom float64) box {
	return box{X: left, Y: top, Width: right - left, Height: bottom - top}
}

func grown(b box, x, y float64) box { return between(b.X-x, b.Y-y, b.Right()+x, b.Bottom()+y) }

func bounds(points []xy) box {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = xy{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, xy{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return between(low.X, low.Y, high.X, high.Y)
}

// boxAround returns the box around the boxes of items. There must be one.
func boxAround[T any](items []T, of func(T) box) box {
	all := of(items[0])
	for _, item := range items[1:] {
		all = all.Union(of(item))
	}
	return all
}

func encloses(outer, inner box, slack float64) bool {
	return inner.X >= outer.X-slack && inner.Right() <= outer.Right()+slack && inner.Y >= outer.Y-slack && inner.Bottom() <= outer.Bottom()+slack
}

// gapX and gapY are the space between two boxes, negative where they overlap.
func gapX(a, b box) float64 { return max(a.X-b.Right(), b.X-a.Right()) }
func gapY(a, b box) float64 { return max(a.Y-b.Bottom(), b.Y-a.Bottom()) }

func gap(a, b box) float64 { return math.Hypot(max(gapX(a, b), 0), max(gapY(a, b), 0)) }

func dot(p xy) box { return box{X: p.X, Y: p.Y} }
