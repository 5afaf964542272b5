package drawing

import (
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
	}
	return ""
}
