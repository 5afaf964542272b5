package probe

import (
	"image"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist"
)

// Noticeable is the least difference in a channel that counts as a change.
const Noticeable = 10

// Displaced is how far beside its dash a mark has to lie for that to be more than rounding.
const Displaced = 0.7

// Mark is the ink that a probe left.
type Mark struct {
	// Start and End are the tips of the ink, caps included, as distances along the dash.
	Start, End float64
	// Across is how far to the side of the dash the ink's middle lies.
	Across float64
	// Width is the mean width between the caps, and Swell how much it varies there.
	Width, Swell float64
	// Square says that the corners at its start are inked, which a round brush leaves out.
	Square bool
	// Block says that it is a rectangle, with all four corners.
	Block bool
	// Ink is the colour in the middle of the mark, and Ground what was there before.
	Ink, Ground artist.Color
	// Core holds the pixels that Ink was taken from.
	Core []image.Point
}

type spot struct {
	at            image.Point
	along, across float64
	was, is       artist.Color
	cover         float64
}

// Measure returns the mark within margin of a dash, and false if nothing changed there.
func Measure(before, after *image.RGBA, dash Dash, margin float64) (Mark, bool) {
	var spots []spot
	strongest := 0
	dash.around(before.Rect.Intersect(after.Rect), margin, func(at image.Point, along, across float64) {
		if was, is := ColorAt(before, at), ColorAt(after, at); Apart(was, is) > 2 {
			spots, strongest = append(spots, spot{at, along, across, was, is, 0}), max(strongest, Apart(was, is))
		}
	})
	if strongest < Noticeable {
		return Mark{}, false
	}
	mark := Mark{}
	mark.findColors(spots, strongest)
	for i, s := range spots {
		spots[i].cover = min(max(Share(s.is, s.was, mark.Ink), 0), 1)
	}
	mark.findTips(spots)
	mark.findWidth(spots)
	mark.findShape(spots)
	mark.Block = isBlock(spots)
	return mark, true
}

// findColors takes the medians of the pixels that changed most, which leaves out the soft edges.
func (m *Mark) findColors(spots []spot, strongest int) {
	changes := make([]int, len(spots))
	for i, s := range spots {
		changes[i] = Apart(s.was, s.is)
	}
	slices.Sort(changes)
	// The very strongest may be where translucent segments overlap.
	least := max(changes[len(changes)*7/10], strongest/2)
	var inks, grounds []artist.Color
	for _, s := range spots {
		if Apart(s.was, s.is) >= least {
			inks, grounds, m.Core = append(inks, s.is), append(grounds, s.was), append(m.Core, s.at)
		}
	}
	m.Ink, m.Ground = median(inks), median(grounds)
}

// findTips places each end to a fraction of a pixel, by how well its outermost pixels are covered.
func (m *Mark) findTips(spots []spot) {
	m.Start, m.End = math.Inf(1), math.Inf(-1)
	for _, s := range spots {
		if s.cover >= 0.25 {
			m.Start, m.End = min(m.Start, s.along+0.5-s.cover), max(m.End, s.along-0.5+s.cover)
		}
	}
}

func (m *Mark) findWidth(spots []spot) {
	const parts = 4
	low, high := 0.0, 0.0
	for _, s := range spots {
		if s.cover >= 0.5 {
			low, high = min(low, s.across), max(high, s.across)
		}
	}
	caps := min((high-low+1)/2, 0.4*(m.End-m.Start))
	from, length := math.Ceil(m.Start+caps), max(math.Floor((m.End-m.Start-2*caps-1)/parts), 1)
	var area [parts]float64
	total, moment := 0.0, 0.0
	for _, s := range spots {
		if part := int(math.Floor((s.along - from + 0.01) / length)); part >= 0 && part < parts {
			area[part], total, moment = area[part]+s.cover, total+s.cover, moment+s.cover*s.across
		}
	}
	if total == 0 {
		m.Width = max(m.End-m.Start, 0.5)
		return
	}
	m.Width, m.Across = total/(parts*length), moment/total
	m.Swell = (max(area[0], area[1], area[2], area[3]) - min(area[0], area[1], area[2], area[3])) / length
}

// findShape holds the ink behind the dash's start against a square cap. A round one fills 79% of that.
func (m *Mark) findShape(spots []spot) {
	const narrowest, filled = 6, 0.92
	depth, area := math.Floor(m.Width/2), 0.0
	for _, s := range spots {
		if s.along < m.Start+depth {
			area += s.cover
		}
	}
	m.Square = m.Width >= narrowest && m.Start < -m.Width/4 && area > filled*depth*m.Width
}

// isBlock reports whether the well-covered spots fill their upright box. The lines of a grid may cross it.
func isBlock(spots []spot) bool {
	var box image.Rectangle
	inked := map[image.Point]bool{}
	for _, s := range spots {
		if s.cover >= 0.75 {
			box, inked[s.at] = box.Union(image.Rectangle{Min: s.at, Max: s.at.Add(image.Pt(1, 1))}), true
		}
	}
	last := box.Max.Sub(image.Pt(1, 1))
	return inked[box.Min] && inked[last] && inked[image.Pt(box.Min.X, last.Y)] && inked[image.Pt(last.X, box.Min.Y)] && 4*len(inked) > 3*box.Dx()*box.Dy()
}

// Reach returns how far along the dash the middle of the brush got, from where it started.
func (m Mark) Reach() float64 {
	if square := m.Start > -m.Width/4 && m.Start < 1 && math.Abs(m.Across) < Displaced; square {
		return m.End
	}
	return max(m.End-m.Start-m.Width, 0)
}

// CoreColor returns the colour that a picture has in the mark's middle.
func (m Mark) CoreColor(picture *image.RGBA) artist.Color {
	colors := make([]artist.Color, len(m.Core))
	for i, at := range m.Core {
		colors[i] = ColorAt(picture, at)
	}
	return median(colors)
}

func median(colors []artist.Color) artist.Color {
	middle := func(channel func(artist.Color) uint8) uint8 {
		values := make([]uint8, len(colors))
		for i, c := range colors {
			values[i] = channel(c)
		}
		slices.Sort(values)
		return values[len(values)/2]
	}
	return artist.Color{
		R: middle(func(c artist.Color) uint8 { return c.R }),
		G: middle(func(c artist.Color) uint8 { return c.G }),
		B: middle(func(c artist.Color) uint8 { return c.B }),
	}
}
