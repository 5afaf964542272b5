package chart

import "github.com/underpaint/underpaint/internal/base/display"

const (
	// stripGap is how far from a plot a canvas with its axis may lie.
	stripGap = 32
	// sampleGap is the same for a canvas with a sample of its legend.
	sampleGap = 200
)

// isStrip reports whether a canvas is a narrow band of text along one side of host.
func isStrip(strip, host *display.List) bool {
	a, b := strip.Box, host.Box
	if strip.Frame != host.Frame || len(strip.Texts) == 0 || gap(a, b) > stripGap {
		return false
	}
	beside := a.Width < b.Width*0.6 && a.Width < 240 && -gapY(a, b) > 0.7*min(a.Height, b.Height)
	under := a.Height < b.Height*0.6 && a.Height < 90 && -gapX(a, b) > 0.7*min(a.Width, b.Width)
	return beside || under
}

// isSample reports whether a canvas is small enough to be the sample of a legend's entry.
func isSample(sample, host *display.List) bool {
	return sample.Frame == host.Frame && sample.Width <= widestSwatch && sample.Height <= largestMarker && host.Width > widestSwatch &&
		len(sample.Shapes) <= 4 && gap(sample.Box, host.Box) < sampleGap
}

// offsetOf returns where a canvas begins in the coordinates of host.
func offsetOf(other, host *display.List) xy {
	zoom := 1.0
	if host.Box.Width > 0 {
		zoom = host.Width / host.Box.Width
	}
	return xy{X: (other.Box.X - host.Box.X) * zoom, Y: (other.Box.Y - host.Box.Y) * zoom}
}

// borrow takes the labels, tick marks and colour scale of a strip.
func (s *scene) borrow(strip, host *display.List) {
	marks, offset := marksOf(strip), offsetOf(strip, host)
	s.addTexts(strip, marks, offset)
	s.borrowMarks(marks, offset)
	s.strips = append(s.strips, strip.Ref)
}

func (s *scene) borrowMarks(marks []*mark, offset xy) {
	for _, m := range marks {
		// A colour scale has to be explained as the canvas's own marks do.
		scale := m.form == rect && m.gradient != nil && len(marks) < 8
		if scale || m.form == rule || max(m.box.Width, m.box.Height) <= widestSwatch {
			m.box.X, m.box.Y, m.points, m.foreign = m.box.X+offset.X, m.box.Y+offset.Y, nil, !scale
			s.marks = append(s.marks, m)
		}
	}
}
