package chart

import (
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
)

// mostLabels is the number of texts past which a canvas is a document, and the rest are not searched for axes.
const mostLabels = 4000

// A scene is one canvas with what lies around it, in that canvas's coordinates. Once it is built only its roles change.
type scene struct {
	frame  box
	labels []*label
	marks  []*mark
	roles  []role
	// Legends and scales keep the canvas's own coordinates, also in a transposed scene.
	legends     []*entry
	colorScales []*colorScale
	sizeScales  []*sizeScale
	// hidden says what the controls keep out of view.
	hidden []issue
	// strips names the neighbouring canvases that lent their labels.
	strips []string
	// transposed means that x and y are swapped, which makes horizontal bars upright.
	transposed bool
}

// A label is a line of text, from a canvas or from the document.
type label struct {
	item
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
	// flushX is -1 for a label that begins at its anchor and 1 for one that ends there. flushY is the same when transposed.
	flushX, flushY int
	// turned means that x and y are swapped.
	turned bool
	// parts are the lines that a wrapped label was joined from.
	parts []*label
}

func newScene(list *display.List, page []display.List) *scene {
	s := &scene{frame: box{Width: list.Width, Height: list.Height}}
	s.marks = marksOf(list)
	s.addTexts(list, s.marks, xy{})
	for _, text := range list.Labels {
		s.add(&label{text: text.Text, box: text.Box, anchor: text.Box.Center(), size: text.Size, bold: text.Bold, color: text.Color, order: -1},
			text.Rotation, advanceOf(text), text.Swatch)
	}
	for i := range page {
		if other := &page[i]; liesUnder(other, list) {
			s.borrowTraced(other, list)
		} else if other != list && isStrip(other, list) {
			s.borrow(other, list)
		} else if other != list && isSample(other, list) {
			s.borrowMarks(marksOf(other), offsetOf(other, list))
		}
	}
	s.joinExponents()
	s.completeMantissas()
	for id, m := range s.marks {
		m.id = id
	}
	for i, l := range s.labels {
		l.id = len(s.marks) + i
	}
	s.roles = make([]role, len(s.marks)+len(s.labels))
	for _, e := range s.legends {
		s.claimLabels(roleLegend, e.label)
	}
	s.dropBackings()
	return s
}

// dropBackings claims the rectangles under texts, unless they are as thick as bare ones or lie side to side: then they are bars or cells with a label.
// One in translucent grey never is, and nor is a tag.
func (s *scene) dropBackings() {
	for _, m := range s.free(rect) {
		if m.style.fill.A < 200 && grey(m.style.fill) && m.style.stroke.A == 0 && min(m.box.Width, m.box.Height) < 40 && s.backsText(m) {
			s.claim(roleDecoration, m)
		}
	}
	rects := s.free(rect)
	for _, m := range rects {
		if m.backing && (s.isTag(m, rects) || !slices.ContainsFunc(rects, func(other *mark) bool {
			alike := near(other.box.Width, m.box.Width, 1.1) || near(other.box.Height, m.box.Height, 1.1)
			if other.backing {
				return other != m && alike && near(max(gapX(other.box, m.box), gapY(other.box, m.box)), 0.5, 2)
			}
			return alike && (gapX(other.box, m.box) < 3 || gapY(other.box, m.box) < 0)
		})) {
			s.claim(roleDecoration, m)
		}
	}
}

// backings returns the marks that lie snugly under a text, whatever their role.
func (s *scene) backings() []*mark { return filter(s.marks, func(m *mark) bool { return m.backing }) }

// isTag reports whether a rectangle is drawn with its text over an earlier one of its own colour. No bar is, as it would not show.
func (s *scene) isTag(m *mark, rects []*mark) bool {
	return slices.ContainsFunc(rects, func(under *mark) bool {
		return under.order < m.order && under.style.fill == m.style.fill && gapX(under.box, m.box) < 0 && gapY(under.box, m.box) < -2
	}) && s.backsText(m)
}

// backsText reports whether a mark fits snugly under a text that is written just after it.
func (s *scene) backsText(m *mark) bool {
	return slices.ContainsFunc(s.labels, func(l *label) bool {
		return l.order > m.order && l.order < m.order+4 && encloses(m.box, l.box, 3) && encloses(grown(l.box, l.size, l.size), m.box, 0)
	})
}

func (s *scene) addTexts(list *display.List, marks []*mark, offset xy) {
	backings := filter(marks, func(m *mark) bool { return m.form == rect && m.style.fill.A > 200 && m.box.Height < 40 })
	sortBy(backings, middleY)
	for _, text := range list.Texts[:min(len(list.Texts), mostLabels)] {
		l := &label{
			text: text.Text, box: text.Box, anchor: text.Anchor, size: text.Size, bold: text.Bold, color: text.Color, order: text.Order,
			centredX: text.Align == "center", centredY: text.Baseline == "middle", flushX: count(text.Align == "right") - count(text.Align == "left"),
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
		l.centredY, l.flushX = false, 0
	case l.centredY && !l.rotated:
		l.tick.Y = l.anchor.Y
	}
	if l.tail = l.tick; l.rotated {
		l.tail = xy{X: 2*l.box.Center().X - l.tick.X, Y: 2*l.box.Center().Y - l.tick.Y}
	}
	// Text is drawn twice to give it a halo.
	if at := len(s.labels) - 1; at >= 0 && s.labels[at].text == l.text && s.labels[at].box == l.box {
		s.labels = s.labels[:at]
	}
	s.labels = append(s.labels, l)
	if swatch != nil {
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

// transposition returns a copy of the scene with x and y swapped throughout.
func (s *scene) transposition() *scene {
	turned := s.fork()
	turned.transposed, turned.frame, turned.labels = !s.transposed, swappedBox(s.frame), asColumn(s.labels)
	turned.marks = pointersTo(collect(s.marks, func(original *mark) mark {
		m := *original
		m.box, m.clip, m.center, m.points = swappedBox(m.box), swappedBox(m.clip), swapped(m.center), collect(m.points, swapped)
		return m
	}))
	return turned
}

func (l *label) transpose() {
	l.box, l.anchor, l.tick, l.tail = swappedBox(l.box), swapped(l.anchor), swapped(l.tick), swapped(l.tail)
	l.centredX, l.centredY, l.flushX, l.flushY = l.centredY, l.centredX, l.flushY, l.flushX
	l.turned = !l.turned
}

// upright returns a box of the scene as it lies on the canvas.
func (s *scene) upright(b box) box {
	if s.transposed {
		return swappedBox(b)
	}
	return b
}

func labelText(l *label) string { return l.text }

func labelsBox(labels []*label) box { return boxAround(labels, func(l *label) box { return l.box }) }
