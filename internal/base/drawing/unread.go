package drawing

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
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
