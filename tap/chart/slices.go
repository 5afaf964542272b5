package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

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
	for i, item := range items {
		if keep(item) {
			kept = append(roomFor(kept, len(items)-i), item)
		}
	}
	return kept
}

// roomFor makes room at once for all that may yet be appended to a list that has turned out long.
func roomFor[T any](items []T, more int) []T {
	if len(items) == 128 {
		return slices.Grow(items, more)
	}
	return items
}

// sortBy sorts stably. Marks mostly come in order already.
func sortBy[T any](items []T, key func(T) float64) {
	type place struct {
		key   float64
		index int
	}
	sorted, last := true, math.Inf(-1)
	for i := 0; i < len(items) && sorted; i++ {
		own := key(items[i])
		sorted, last = last <= own, own
	}
	if sorted {
		return
	}
	places := make([]place, len(items))
	for i, item := range items {
		places[i] = place{key(item), i}
	}
	slices.SortFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(a.key, b.key), a.index-b.index) })
	copy(items, collect(places, func(p place) T { return items[p.index] }))
}

// window returns the items whose key lies between low and high. The items are sorted by that key.
func window[T any](items []T, key func(T) float64, low, high float64) []T {
	from, _ := slices.BinarySearchFunc(items, low, func(item T, at float64) int { return cmp.Compare(key(item), at) })
	to, _ := slices.BinarySearchFunc(items[from:], high, func(item T, at float64) int { return 2*count(key(item) > at) - 1 })
	return items[from : from+to]
}

func pointersTo[T any](items []T) []*T {
	pointers := make([]*T, len(items))
	for i := range items {
		pointers[i] = &items[i]
	}
	return pointers
}

func indicesOf[T any](items []T) []int {
	indices := make([]int, len(items))
	for i := range indices {
		indices[i] = i
	}
	return indices
}

func itself(value float64) float64 { return value }

// groupBy gathers items with equal keys, in order of first appearance. Neighbours mostly have the same key.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	var last K
	places, place := map[K]int{}, 0
	for i, item := range items {
		if k := key(item); i == 0 || k != last {
			var seen bool
			if place, seen = places[k]; !seen {
				place, places[k], groups = len(groups), len(groups), append(groups, nil)
			}
			last = k
		}
		if len(groups) == 1 {
			groups[0] = roomFor(groups[0], len(items)-i)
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
	for len(items) > 0 {
		end := 1
		for end < len(items) && key(items[end])-key(items[0]) <= reach {
			end++
		}
		groups, items = append(groups, items[:end:end]), items[end:]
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
	values = slices.Clone(values)
	slices.Sort(values)
	return values[(len(values)-1)/2]
}

// steps returns the differences between neighbours.
func steps(values []float64) []float64 {
	if len(values) < 2 {
		return nil
	}
	return floats.SubTo(make([]float64, len(values)-1), values[1:], values[:len(values)-1])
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

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func countOf[T any](items []T, holds func(T) bool) (n int) {
	for _, item := range items {
		n += count(holds(item))
	}
	return n
}

// minBy returns the first item with the least key. There must be an item.
func minBy[T any](items []T, key func(T) float64) T {
	return slices.MinFunc(items, func(a, b T) int { return cmp.Compare(key(a), key(b)) })
}
