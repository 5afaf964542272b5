package figure

import (
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

const (
	// indexSide is how many cells an Index has each way, and widestEntry how many of them one entry may take.
	indexSide, widestEntry = 48, 64
	// mostInCell bounds the work where thousands of things lie on top of one another.
	mostInCell = 256
)

// An Index finds things by their boxes. Where very many overlap, it finds the latest.
type Index[T any] struct {
	canvas display.Box
	things []T
	boxes  []display.Box
	cells  map[int][]int
	wide   []int
}

// NewIndex returns an empty index for a canvas.
func NewIndex[T any](canvas display.Box) *Index[T] {
	return &Index[T]{canvas: canvas, cells: map[int][]int{}}
}

func (x *Index[T]) span(box display.Box) (left, top, right, bottom int) {
	cell := func(at, length float64) int { return int(min(max(at/max(length, 1)*indexSide, 0), indexSide-1)) }
	return cell(box.X, x.canvas.Width), cell(box.Y, x.canvas.Height), cell(box.Right(), x.canvas.Width), cell(box.Bottom(), x.canvas.Height)
}

// Add puts a thing in the index.
func (x *Index[T]) Add(thing T, box display.Box) {
	at := len(x.things)
	x.things, x.boxes = append(x.things, thing), append(x.boxes, box)
	left, top, right, bottom := x.span(box)
	if (right-left+1)*(bottom-top+1) > widestEntry {
		x.wide = append(x.wide, at)
		return
	}
	for row := top; row <= bottom; row++ {
		for cell := row*indexSide + left; cell <= row*indexSide+right; cell++ {
			x.cells[cell] = append(x.cells[cell], at)
		}
	}
}

// Near returns the things whose boxes meet a box, in the order in which they were added.
func (x *Index[T]) Near(box display.Box) []T {
	var found []int
	collect := func(entries []int) {
		for i, most := len(entries)-1, len(found)+mostInCell; i >= 0 && len(found) < most; i-- {
			if Meets(x.boxes[entries[i]], box) {
				found = append(found, entries[i])
			}
		}
	}
	collect(x.wide)
	left, top, right, bottom := x.span(box)
	for row := top; row <= bottom && len(found) < 8*mostInCell; row++ {
		for column := left; column <= right; column++ {
			collect(x.cells[row*indexSide+column])
		}
	}
	slices.Sort(found)
	found = slices.Compact(found)
	things := make([]T, len(found))
	for i, at := range found {
		things[i] = x.things[at]
	}
	return things
}
