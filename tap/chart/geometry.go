package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/display"
)

type (
	xy  = display.Point
	box = display.Box
)

func near(a, b, within float64) bool { return math.Abs(a-b) <= within }

func distance(a, b xy) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func flipped(p xy) xy { return xy{X: p.Y, Y: p.X} }

func flippedBox(b box) box { return box{X: b.Y, Y: b.X, Width: b.Height, Height: b.Width} }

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

func encloses(outer, inner box, slack float64) bool {
	return inner.X >= outer.X-slack && inner.Right() <= outer.Right()+slack && inner.Y >= outer.Y-slack && inner.Bottom() <= outer.Bottom()+slack
}

// gapX and gapY are the space between two boxes, negative where they overlap.
func gapX(a, b box) float64 { return max(a.X-b.Right(), b.X-a.Right()) }
func gapY(a, b box) float64 { return max(a.Y-b.Bottom(), b.Y-a.Bottom()) }

func gap(a, b box) float64 { return math.Hypot(max(gapX(a, b), 0), max(gapY(a, b), 0)) }

func dot(p xy) box { return box{X: p.X, Y: p.Y} }

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func collect[T, U any](items []T, of func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = of(item)
	}
	return results
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func sortBy[T any](items []T, key func(T) float64) {
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
}

// window returns the items whose key lies between low and high. The items are sorted by that key.
func window[T any](items []T, key func(T) float64, low, high float64) []T {
	from, _ := slices.BinarySearchFunc(items, low, func(item T, at float64) int { return cmp.Compare(key(item), at) })
	to, _ := slices.BinarySearchFunc(items[from:], high, func(item T, at float64) int { return 2*count(key(item) > at) - 1 })
	return items[from : from+to]
}

func indicesOf[T any](items []T) []int {
	indices := make([]int, len(items))
	for i := range indices {
		indices[i] = i
	}
	return indices
}

func itself(value float64) float64 { return value }

// groupBy gathers items with equal keys, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		place, seen := places[k]
		if !seen {
			place, places[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], item)
	}
	return groups
}

// clusters sorts items by key, and gathers those that lie within reach of the first of their cluster.
func clusters[T any](items []T, key func(T) float64, reach float64) [][]T {
	items = slices.Clone(items)
	sortBy(items, key)
	var groups [][]T
	for start, end := 0, 0; start < len(items); start = end {
		for end = start + 1; end < len(items) && key(items[end])-key(items[start]) <= reach; {
			end++
		}
		groups = append(groups, items[start:end:end])
	}
	return groups
}

// commonest returns the value that most others lie within reach of, and how many do.
func commonest(values []float64, reach float64) (value float64, votes int) {
	values = slices.Sorted(slices.Values(values))
	for start, end := 0, 0; start < len(values); start++ {
		for end < len(values) && values[end]-values[start] <= reach {
			end++
		}
		if end-start > votes {
			value, votes = values[(start+end)/2], end-start
		}
	}
	return value, votes
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}

// steps returns the differences between neighbours.
func steps(values []float64) []float64 {
	var differences []float64
	for i := 1; i < len(values); i++ {
		differences = append(differences, values[i]-values[i-1])
	}
	return differences
}

func spread(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	return slices.Max(values) - slices.Min(values)
}

// nearest returns the index of the sorted value that is closest to target. There must be one.
func nearest(sorted []float64, target float64) int {
	i, _ := slices.BinarySearch(sorted, target)
	if i == len(sorted) || (i > 0 && target-sorted[i-1] < sorted[i]-target) {
		return i - 1
	}
	return i
}

// lattice numbers sorted positions as steps of one pitch, and reports whether they all lie on such steps.
func lattice(positions []float64) (indices []int, pitch float64, ok bool) {
	gaps := steps(positions)
	if len(gaps) == 0 {
		return make([]int, len(positions)), 0, false
	}
	least := slices.Min(gaps)
	if least < 0.05 {
		return nil, 0, false
	}
	pitch = median(filter(gaps, func(gap float64) bool { return gap < 1.5*least+0.5 }))
	indices = []int{0}
	for i, gap := range gaps {
		indices = append(indices, indices[i]+int(math.Round(gap/pitch)))
	}
	last := indices[len(gaps)]
	pitch = (positions[len(gaps)] - positions[0]) / float64(last)
	for i, position := range positions {
		if !near(position, positions[0]+float64(indices[i])*pitch, min(1.6, pitch/3)) {
			return nil, 0, false
		}
	}
	return indices, pitch, last < 3*len(positions)
}
