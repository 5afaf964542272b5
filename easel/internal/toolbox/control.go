package toolbox

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/page"
)

// candidate is what js/survey.js reports of one control.
type candidate struct {
	ID int
	// Kind is "button" for all that is only pressed, "picker" for a field of colours, "select", or an input's type.
	Kind string
	// Name is what a person would call it, Text what is written on or beside it, and Code what its author called it.
	Name, Text, Code string
	// Nearby is set by locate alone: the words around a control that has no name of its own.
	Nearby string
	// Captions is what is said around it, nearest first.
	Captions []string
	// Family is equal for controls in one row or grid.
	Family int
	Box    page.Rect

	Visible, Disabled, Hovered, InForm bool
	// Hazard says what it is, when a press would do more than set a tool.
	Hazard string
	// Chosen is nil for a control that does not show its state.
	Chosen *bool
	// Opens says that its markup announces a pop-over, and Panel holds the words of that.
	Opens, Expanded bool
	Panel           string

	Background, MarkColor, StatedColor string
	MarkSize, StatedSize               float64
	// Shape is equal for controls with the same icon, and empty for those with none.
	Shape string

	// Cursor is the one that the pointer has over it.
	Cursor string
	// Handle is set for a slider of plain elements that has one.
	Handle *handle
	// Input is the selector of the hidden colour input that it has been seen to open.
	Input string
	// Drawn says that it is a canvas.
	Drawn bool

	Value, Min, Max, Step string
	Options               []option
	// Suggests says that a colour input offers a list in place of the picker, and cannot be filled.
	Suggests bool
	// Readout is a number that stands right after the control, if one does.
	Readout struct {
		ID    int
		Words string
	}

	element *page.Element
	// events are those that the page listens for on it.
	events []string
}

// handle is the part of a slider that is dragged. X is how far along the slider its middle is.
type handle struct {
	ID int
	X  float64
}

type option struct{ Value, Name, Color string }

var heardEvents = []string{
	"click", "mousedown", "pointerdown", "touchstart", "mousemove", "pointermove",
	"input", "change", "keydown", "keyup", "keypress", "blur",
}

// survey lists the controls that show in the surface's document and in those around it.
func (b *Box) survey(ctx context.Context) ([]*candidate, error) {
	var all []*candidate
	for depth, inner := range b.frames {
		heard, err := inner.Frame.Listeners(ctx, heardEvents...)
		if err != nil {
			return nil, err
		}
		var seen []*candidate
		if err := inner.Frame.Call(ctx, page.Isolated, "survey.controls", &seen, heard, inner.ID); err != nil {
			return nil, fmt.Errorf("look for tools: %w", err)
		}
		for _, s := range seen {
			s.element, s.events = inner.Frame.Element(s.ID), heard[s.ID]
			s.Family = s.Family*len(b.frames) + depth
		}
		all = append(all, seen...)
	}
	return all, nil
}

// name returns the words of the control's name, without the advice that a tooltip adds.
func (s *candidate) name() words {
	if head, ok := s.headline(); ok {
		return head
	}
	return split(s.Name)
}

// own returns all the words that belong to the control itself. An eraser that its tooltip mentions in passing is not among them.
func (s *candidate) own() words {
	own := split(s.Name + " " + s.Text + " " + s.Code)
	if _, ok := s.headline(); ok {
		return slices.DeleteFunc(own, eraserWords.holds)
	}
	return own
}

// headline returns the start of a name like "Brush size (also that of the eraser)", if it names the pen or one of its settings.
func (s *candidate) headline() (words, bool) {
	end := strings.IndexAny(s.Name, "(—;.,")
	if end < 0 {
		return nil, false
	}
	head, rest := split(s.Name[:end]), split(s.Name[end:])
	names := slices.Concat(penWords, []lexicon{inkWords, sizeWords, colorWords})
	return head, len(rest) > 2 && rest.any(eraserWords) && head.any(names...) && head.only(names...)
}

// layers returns the control's own words, and then those around it, nearest first.
func (s *candidate) layers() []words {
	layers := []words{s.name(), s.own()}
	for _, caption := range s.Captions {
		layers = append(layers, split(caption))
	}
	return layers
}

func (s *candidate) chosen() bool { return s.Chosen != nil && *s.Chosen }

// safe reports whether nothing speaks against using the control unasked.
func (s *candidate) safe() bool { return s.Hazard == "" && !s.Disabled && !s.own().any(dangerWords) }

// A topic is what a tool sets.
type topic struct {
	name string
	// words mention it, and rivals mention a thing of the same kind that is not the pen's.
	words, rivals lexicon
}

var (
	colorTopic = topic{"color", colorWords, otherColors}
	sizeTopic  = topic{"size", sizeWords, otherSizes}
)

// belongsElsewhere reports whether some words give the colour or size to something else than the pen.
// Far from the control they may be a title or prose, and count only if they say little else.
func (t topic) belongsElsewhere(w words, far bool) bool {
	if w.any(t.rivals, eraserWords) && (!far || w.only(t.rivals, eraserWords, t.words, owners, openingWords)) {
		return true
	}
	// "Grid colour" is the grid's, while a "colour grid" is a palette. "Canvas brush size" is the pen's.
	for index, word := range w {
		if owners.holds(word) && index+1 < len(w) && t.words.holds(w[index+1]) && !w[:index].any(inkWords) {
			return true
		}
	}
	return w.any(owners) && w.only(owners) && !w.only(containers)
}

// evidence is how strongly the words around a control tie it to a topic.
type evidence int

const (
	against evidence = iota - 1
	unsaid
	// mentioned is "Colour".
	mentioned
	// ofPen is "Brush colour".
	ofPen
)

// weigh reads outwards from a control, until the words say whose colour or size it is.
func (t topic) weigh(s *candidate) evidence {
	found := unsaid
	for depth, layer := range s.layers() {
		switch {
		case t.belongsElsewhere(layer, depth > 3):
			return against
		case layer.any(inkWords) && (found == mentioned || layer.any(t.words)):
			return ofPen
		case layer.any(t.words):
			found = mentioned
		case layer.any(inkWords) && layer.only(inkWords) && t.name == colorTopic.name:
			return ofPen
		}
	}
	return found
}

// families groups the buttons that pass a filter by their row or grid, and by the heading over them.
func families(seen []*candidate, keep func(*candidate) bool) [][]*candidate {
	type key struct {
		family   int
		captions string
	}
	var keys []key
	var groups [][]*candidate
	for _, s := range seen {
		if s.Kind != "button" || !keep(s) {
			continue
		}
		k := key{s.Family, strings.Join(s.Captions, "\n")}
		index := slices.Index(keys, k)
		if index < 0 {
			index, keys, groups = len(keys), append(keys, k), append(groups, nil)
		}
		groups[index] = append(groups[index], s)
	}
	return groups
}

// commonest returns the value that most of a family have, the earliest of equals.
func commonest[V comparable](family []*candidate, of func(*candidate) V) (value V) {
	counts := map[V]int{}
	for _, s := range family {
		if counts[of(s)]++; counts[of(s)] > counts[value] {
			value = of(s)
		}
	}
	return value
}

// best returns the earliest control with the highest score above 0, or nil.
func best(seen []*candidate, score func(*candidate) int) *candidate {
	var winner *candidate
	top := 0
	for _, s := range seen {
		if points := score(s); points > top {
			winner, top = s, points
		}
	}
	return winner
}

// A pick is a control that was judged to have a use.
type pick struct {
	*candidate
	option string
	color  string
	size   float64
	at     *page.Point
	// hue is pressed first, if this is a position of a colour square.
	hue *pick
}

// toolControls are the controls that were judged to set one topic.
type toolControls struct {
	field   *candidate
	choices []pick
}
