package toolbox

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/page"
)

func size(r page.Rect) float64 { return r.Width * r.Height }

func intersect(a, b page.Rect) page.Rect {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	return page.Rect{X: x, Y: y, Width: max(0, min(a.X+a.Width, b.X+b.Width)-x), Height: max(0, min(a.Y+a.Height, b.Y+b.Height)-y)}
}

// shared returns the area that two rectangles have in common.
func shared(a, b page.Rect) float64 { return size(intersect(a, b)) }

func grow(r page.Rect, by float64) page.Rect {
	return page.Rect{X: r.X - by, Y: r.Y - by, Width: r.Width + 2*by, Height: r.Height + 2*by}
}

func project(r page.Rect, m page.Projection) page.Rect {
	right, bottom := r.X+r.Width, r.Y+r.Height
	return page.Bounds(m.Apply(page.Point{X: r.X, Y: r.Y}), m.Apply(page.Point{X: right, Y: r.Y}),
		m.Apply(page.Point{X: r.X, Y: bottom}), m.Apply(page.Point{X: right, Y: bottom}))
}

// wholePixels returns the whole pixels inside a rectangle, forgiving the error of a projection.
func wholePixels(r page.Rect) page.Rect {
	const slack = 0.01
	x, y := math.Abs(math.Ceil(r.X-slack)), math.Abs(math.Ceil(r.Y-slack))
	return page.Rect{X: x, Y: y, Width: max(0, math.Floor(r.X+r.Width+slack)-x), Height: max(0, math.Floor(r.Y+r.Height+slack)-y)}
}

// worth is a rectangle's area, less most of what a picture of ordinary shape would leave unused.
func worth(r page.Rect) float64 {
	return min(r.Width, 1.6*r.Height)*min(r.Height, 1.6*r.Width) + size(r)/10
}

// freePart returns the best rectangle of whole pixels within an area that touches no obstacle.
func freePart(area page.Rect, obstacles []page.Rect) page.Rect {
	obstacles = slices.DeleteFunc(slices.Clone(obstacles), func(o page.Rect) bool { return shared(o, area) == 0 })
	slices.SortFunc(obstacles, func(a, b page.Rect) int { return cmp.Compare(size(b), size(a)) })
	obstacles = obstacles[:min(len(obstacles), maxObstacles)]
	slices.SortFunc(obstacles, func(a, b page.Rect) int { return cmp.Compare(a.Y, b.Y) })

	// Each side of the best one touches an obstacle or the area's edge.
	lefts, rights := []float64{area.X}, []float64{area.X + area.Width}
	for _, o := range obstacles {
		lefts, rights = append(lefts, o.X+o.Width), append(rights, o.X)
	}
	var winner page.Rect
	for _, left := range lefts {
		for _, right := range rights {
			if right <= left {
				continue
			}
			top := area.Y
			consider := func(bottom float64) {
				gap := wholePixels(intersect(area, page.Rect{X: left, Y: top, Width: right - left, Height: bottom - top}))
				if worth(gap) > worth(winner) {
					winner = gap
				}
			}
			for _, o := range obstacles {
				if o.X < right && o.X+o.Width > left {
					consider(o.Y)
					top = max(top, o.Y+o.Height)
				}
			}
			consider(area.Y + area.Height)
		}
	}
	return winner
}
