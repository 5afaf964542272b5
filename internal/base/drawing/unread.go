package drawing

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// leastLegible is the least width and height in pixels of a surface that could show a word or an object.
const leastLegible = 8

// Unread says why a list may lack something that its canvas shows, or returns "". A picture from a file
// is an object like any other, but a canvas of nothing else may well have its words in them.
func Unread(list display.List, words bool) string {
	isLive := func(image display.Image) bool {
		return image.Kind != "image" && image.Kind != "bitmap" && min(image.Box.Width, image.Box.Height) >= leastLegible
	}
	streamed := list.Context == "2d" || len(list.Images) > 0
	switch {
	case min(list.Width, list.Height) < leastLegible:
		return ""
	case list.Partial:
		return "attached after drawing began, act reload completes it"
	case list.Truncated:
		return "more was drawn than is kept"
	case list.Unread != "":
		return safetext.Cut(safetext.Line(list.Unread), 200)
	case list.NoStream && !streamed:
		return map[bool]string{true: "WebGPU", false: "WebGL"}[list.Context == "webgpu"] + " that is not read"
	case slices.ContainsFunc(list.Images, isLive):
		return "it shows video or raw pixels"
	case list.NoStream && words:
		return "it shows only pictures"
	case words && hasBitmapText(list.Images):
		return "it seems to show letters from a picture"
	case words && hasOutlinedText(list):
		return "it seems to show letters as shapes"
	}
	return ""
}

// hasBitmapText reports whether small upright pieces of one picture stand in a row, as the letters of a bitmap font do.
func hasBitmapText(images []display.Image) bool {
	const shortestWord, tallestLetter = 3, 96
	run := 1
	for i := 1; i < len(images) && run < shortestWord; i++ {
		a, b := images[i-1], images[i]
		gap, height := b.Box.X-a.Box.Right(), max(a.Box.Height, b.Box.Height)
		follows := a.Name == b.Name && b.Box.X > a.Box.X && gap < height/3 && math.Abs(a.Box.Center().Y-b.Box.Center().Y) < height/2
		if run++; !follows || height > tallestLetter || b.Box.Width > 0.95*height {
			run = 1
		}
	}
	return run >= shortestWord
}

// hasOutlinedText reports whether irregular shapes of one colour stand close together on one baseline, as the outlines
// of letters do. Plain shapes, such as the stems of some letters, carry a row on but do not count.
func hasOutlinedText(list display.List) bool {
	const shortestWord, smallestLetter, mostShapes = 3, 5, 20_000
	if len(list.Shapes) > mostShapes {
		return false
	}
	marks := slices.DeleteFunc(figure.Of(list), func(f *figure.Figure) bool {
		return f.Fill.A == 0 || f.Box.Height < smallestLetter || f.Box.Width > 2*f.Box.Height
	})
	slices.SortFunc(marks, func(a, b *figure.Figure) int { return cmp.Compare(a.Box.X, b.Box.X) })
	earlier, letters := figure.NewIndex[*figure.Figure](Box{Width: list.Width, Height: list.Height}), map[*figure.Figure]int{}
	for _, f := range marks {
		box := f.Box
		for _, before := range earlier.Near(Box{X: box.X - box.Height/2, Y: box.Y, Width: box.Height / 2, Height: box.Height}) {
			height := max(box.Height, before.Box.Height)
			gap, drop := (box.X-before.Box.Right())/height, math.Abs(box.Bottom()-before.Box.Bottom())/height
			isCopy := math.Abs(box.Width-before.Box.Width)+math.Abs(box.Height-before.Box.Height) < 0.01*height && before.Kind == f.Kind
			if gap > -0.15 && gap < 0.35 && drop < 0.3 && min(box.Height, before.Box.Height) > 0.55*height && isAlike(f.Fill, before.Fill) {
				letters[f] = max(letters[f], letters[before]-map[bool]int{true: 1}[isCopy])
			}
		}
		if f.Kind == figure.Polygon || f.Kind == figure.Other || len(f.Rings) > 1 {
			letters[f]++
		}
		if earlier.Add(f, box); letters[f] >= shortestWord {
			return true
		}
	}
	return false
}
