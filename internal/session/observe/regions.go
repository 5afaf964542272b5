package observe

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/underpaint/underpaint/tap"
)

// mostRegions is how many changed regions are named before they are merged into one.
const mostRegions = 4

var markSeed = maphash.MakeSeed()

// marks holds the box of each shape and image of a canvas, by a hash of how it looks.
type marks map[uint64]tap.Box

func marksOf(list tap.List) marks {
	type appearance struct {
		box          tap.Box
		fill, stroke tap.Color
		width        float64
		parts        int
		name         string
	}
	found, whole := marks{}, tap.Box{Width: list.Width, Height: list.Height}
	add := func(mark appearance) {
		box, pen := mark.box, mark.width
		box = tap.Box{X: box.X - pen/2, Y: box.Y - pen/2, Width: box.Width + pen, Height: box.Height + pen}.Intersect(whole)
		found[maphash.Comparable(markSeed, mark)] = tap.Box{X: math.Floor(box.X), Y: math.Floor(box.Y), Width: math.Ceil(box.Width), Height: math.Ceil(box.Height)}
	}
	for _, shape := range list.Shapes {
		mark := appearance{box: shape.Box, width: shape.Width, parts: len(shape.Paths)}
		if shape.Fill != nil {
			mark.fill = shape.Fill.Color
		}
		if shape.Stroke != nil {
			mark.stroke = shape.Stroke.Color
		}
		add(mark)
	}
	for _, image := range list.Images {
		add(appearance{box: image.Box, name: image.Name})
	}
	return found
}

// without returns the boxes of the marks that the others lack.
func (m marks) without(others marks) []tap.Box {
	var boxes []tap.Box
	for hash, box := range m {
		if _, shared := others[hash]; !shared {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// merged joins the boxes that nearly touch, and all of them when that leaves too many.
func merged(boxes []tap.Box) []tap.Box {
	const gap, mostGroups = 8, 64
	near := func(a, b tap.Box) bool {
		return a.X <= b.Right()+gap && b.X <= a.Right()+gap && a.Y <= b.Bottom()+gap && b.Y <= a.Bottom()+gap
	}
	boxes = slices.SortedFunc(slices.Values(boxes), func(a, b tap.Box) int {
		return slices.Compare([]float64{a.Y, a.X, a.Height, a.Width}, []float64{b.Y, b.X, b.Height, b.Width})
	})
	var groups []tap.Box
	all := boxes[0]
	for _, box := range boxes {
		if all = all.Union(box); len(groups) > mostGroups {
			continue
		}
		for i := 0; i < len(groups); i++ {
			if near(groups[i], box) {
				box, groups, i = box.Union(groups[i]), slices.Delete(groups, i, i+1), -1
			}
		}
		groups = append(groups, box)
	}
	if len(groups) > mostRegions {
		return []tap.Box{all}
	}
	return groups
}
