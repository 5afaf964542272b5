package toolbox

import (
	"math"

	"github.com/underpaint/underpaint/page"
)

// Some controls say nothing of what they set: a slider that is a plain element, or a row
// of blank options beside the pen. Their choices are listed here, and test strokes then measure each one.

// trackStops are the shares of a slider's length that are tried. Useful widths lie at its low end.
var trackStops = []float64{0.02, 0.05, 0.1, 0.17, 0.3, 0.5}

// isTrack reports whether a plain element works as a slider: where it is pressed matters.
func (s *candidate) isTrack() bool {
	sliding := s.Cursor == "ew-resize" || s.Cursor == "col-resize" || split(s.Code).any(sliderWords)
	return s.Kind == "button" && sliding && s.Box.Width >= 3*s.Box.Height
}

func stopsOf(track *candidate) (sizes []pick) {
	for i, stop := range trackStops {
		sizes = append(sizes, pick{candidate: track, size: float64(i + 1), at: &page.Point{X: math.Round(stop * track.Box.Width), Y: math.Round(track.Box.Height / 2)}})
	}
	return sizes
}

// unmeasuredSizes returns choices whose sizes are mere numbers, for an app with no size control that states its values.
func unmeasuredSizes(seen []*candidate) (sizes []pick) {
	for _, s := range seen {
		if s.isTrack() && s.safe() && s.own().any(sizeWords) && sizeTopic.weigh(s) > unsaid {
			return stopsOf(s)
		}
	}
	// With an icon, one of them could be a command.
	const largest = 32
	blank := func(s *candidate) bool {
		said := len(s.Captions) > 0 && split(s.Captions[0]).any(penWords...) && !split(s.Captions[0]).any(dangerWords, colorWords)
		return said && s.safe() && sizeTopic.weigh(s) != against && s.Name+s.Text+s.Shape+s.StatedColor == "" && max(s.Box.Width, s.Box.Height) <= largest
	}
	for _, family := range families(seen, blank) {
		if len(family) >= 3 {
			for i, s := range family[:min(len(family), len(trackStops))] {
				sizes = append(sizes, pick{candidate: s, size: float64(i + 1)})
			}
			break
		}
	}
	return sizes
}
