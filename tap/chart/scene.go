package chart

import (
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
)

// mostLabels is the number of texts past which a canvas is a document, and the rest are not searched for axes.
const mostLabels = 4000

// A scene is one canvas with what lies around it, in that canvas's coordinates.
type scene struct {
	frame   box
	labels  []*label
	marks   []*mark
	legends []*entry
	// strips names the neighbouring canvases that lent their labels.
	strips []string
	// transposed is true while x and y are swapped, which makes horizontal bars upright.
	transposed bool
}

// A label is a line of text, from a canvas or from the document.
type label struct {
	text   string
	box    box
	anchor xy
	// tick is the point that the label stands for on an axis. centredX and centredY say that it was centred there on purpose.
	tick               xy
	centredX, centredY bool
	// tail is the other end of a slanted label, and otherwise the same as tick.
	tail          xy
	size          float64
	bold, rotated bool
	color         display.Color
	// background is the colour of a small backing under the text, if it has one.
	background display.Color
	// order is the place in paint order, or -1 for the document's text.
	order   int
	numeric bool
	// names means that the label gave a series its name by its colour. It may be an axis title as well.
	names bool
	used  bool
	// parts are the lines that a wrapped label was joined from.
	parts []*label
}

func newScene(list *display.List, page []display.List) *scene {
	s := &scene{frame: box{Width: list.Width, Height: list.Height}}
	s.marks = marksOf(list)
	s.addTexts(list, s.marks, xy{})
	s.dropBackings()
	for _, text := range list.Labels {
		s.add(&label{text: text.Text, box: text.Box, anchor: text.Box.Center(), size: text.Size, bold: text.Bold, color: text.Color, order: -1},
			text.Rotation, advanceOf(text), text.Swatch)
	}
	for i := range page {
		if other := &page[i]; other != list && isStrip(other, list) {
			s.borrow(other, list)
		} else if other != list && isSample(other, list) {
			s.borrowMarks(marksOf(other), offsetOf(other, list))
		}
	}
	s.joinExponents()
	return s
}

// dropBackings removes the backings under texts, unless they are as thick as other rects: then they are bars with a label.
func (s *scene) dropBackings() {
	rects := s.free(rect)
	bare := filter(rects, func(m *mark) bool { return !m.backing })
	for _, m := range rects {
		m.used = m.backing && !slices.ContainsFunc(bare, func(other *mark) bool {
			return (near(other.box.Width, m.box.Width, 1.1) || near(other.box.Height, m.box.Height, 1.1)) && (gapX(other.box, m.box) < 3 || gapY(other.box, m.box) < 0)
		})
	}
}

func (s *scene) addTexts(list *display.List, marks []*mark, offset xy) {
	backings := filter(marks, func(m *mark) bool { return m.form == rect && m.style.fill.A > 200 && m.box.Height < 40 })
	sortBy(backings, middleY)
	for _, text := range list.Texts[:min(len(list.Texts), mostLabels)] {
		l := &label{
			text: text.Text, box: text.Box, anchor: text.Anchor, size: text.Size, bold: text.Bold, color: text.Color, order: text.Order,
			centredX: text.Align == "center", centredY: text.Baseline == "middle",
		}
		for _, backing := range window(backings, middleY, l.box.Center().Y-3, l.box.Center().Y+3) {
			if backing.order < l.order && encloses(backing.box, l.box, 1) && backing.box.Height < 2.2*l.size && backing.box.Width < l.box.Width+4*l.size && !white(backing.style.fill) {
				l.background, backing.backing = backing.style.fill, true
			}
		}
		l.box.X, l.box.Y = l.box.X+offset.X, l.box.Y+offset.Y
		l.anchor = xy{X: l.anchor.X + offset.X, Y: l.anchor.Y + offset.Y}
		s.add(l, text.Rotation, text.Advance, nil)
	}
}

func (s *scene) add(l *label, rotation, advance float64, swatch *display.Swatch) {
	l.text = strings.TrimSpace(l.text)
	if l.text == "" || len(s.labels) >= mostLabels {
		return
	}
	if strings.Trim(l.text, sampleGlyphs) == "" {
		s.marks = append(s.marks, &mark{form: marker, box: l.box, style: style{fill: l.color}, foreign: true})
		return
	}
	l.numeric, l.tick = isNumber(l.text), l.box.Center()
	sin, cos := math.Sincos(rotation)
	l.rotated = math.Abs(sin) > 0.02
	switch {
	case l.rotated && !l.centredX:
		// A slanted label points at its tick with one end: the one it is anchored by, or else the upper.
		reach := xy{X: cos * advance / 2, Y: sin * advance / 2}
		a, b := xy{X: l.tick.X + reach.X, Y: l.tick.Y + reach.Y}, xy{X: l.tick.X - reach.X, Y: l.tick.Y - reach.Y}
		if l.tick = a; distance(b, l.anchor) < distance(a, l.anchor)-0.01 || (l.order < 0 && b.Y < a.Y) {
			l.tick = b
		}
		l.centredY = false
	case l.centredY && !l.rotated:
		l.tick.Y = l.anchor.Y
	}
	if l.tail = l.tick; l.rotated {
		l.tail = xy{X: 2*l.box.Center().X - l.tick.X, Y: 2*l.box.Center().Y - l.tick.Y}
	}
	s.labels = append(s.labels, l)
	if swatch != nil {
		l.used = true
		s.legends = append(s.legends, &entry{label: l, box: swatch.Box, styles: []style{{fill: swatch.Fill, stroke: swatch.Border}}})
	}
}

// advanceOf works out the length of a rotated label from its upright box.
func advanceOf(text display.Label) float64 {
	sin, cos := math.Sincos(text.Rotation)
	sin, cos = math.Abs(sin), math.Abs(cos)
	if cos > sin {
		return (text.Box.Width - text.Size*sin) / cos
	}
	return (text.Box.Height - text.Size*cos) / sin
}

// transpose swaps x and y throughout.
func (s *scene) transpose() {
	s.transposed, s.frame = !s.transposed, swappedBox(s.frame)
	for _, l := range s.labels {
		l.transpose()
	}
	for _, e := range s.legends {
		e.box = swappedBox(e.box)
	}
	for _, m := range s.marks {
		m.box, m.clip, m.center = swappedBox(m.box), swappedBox(m.clip), swapped(m.center)
		for i, p := range m.points {
			m.points[i] = swapped(p)
		}
	}
}

func (l *label) transpose() {
	l.box, l.anchor, l.tick, l.tail = swappedBox(l.box), swapped(l.anchor), swapped(l.tick), swapped(l.tail)
	l.centredX, l.centredY = l.centredY, l.centredX
}

// upright returns a box of the scene as it lies on the canvas.
func (s *scene) upright(b box) box {
	if s.transposed {
		return swappedBox(b)
	}
	return b
}

func (s *scene) freeLabels() []*label {
	return filter(s.labels, func(l *label) bool { return !l.used })
}

// free returns the marks of the canvas itself that have one of the forms and are not yet explained.
func (s *scene) free(forms ...form) []*mark {
	return filter(s.marks, func(m *mark) bool { return !m.used && !m.foreign && slices.Contains(forms, m.form) })
}

func labelText(l *label) string { return l.text }

func labelsBox(labels []*label) box { return boxAround(labels, func(l *label) box { return l.box }) }

func useLabels(labels []*label) {
	for _, l := range labels {
		l.used = true
		useLabels(l.parts)
	}
}
