// Package drawing reads a display list as a person does: as lines of text, tables, named objects and the links between them.
// It needs no browser, and knows no library.
package drawing

import (
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/geom"
)

type (
	// Box is the display list's.
	Box = display.Box
	// Text is the display list's.
	Text = display.Text
	// Word is the display list's.
	Word = display.Word
)

// A Drawing is what one canvas shows.
type Drawing struct {
	// Lines holds the text outside tables, in reading order.
	Lines  []Line
	Tables []Table
	// Objects holds the shapes, images and texts, each before those that it holds.
	Objects []Object
	Links   []Link
}

// The kinds of object that are not a figure's.
const (
	KindText     = "text"
	KindCell     = "cell"
	kindCheckbox = "checkbox"
	kindArrow    = "arrow"
)

// The values of Object.State.
const (
	Checked   = "checked"
	Unchecked = "unchecked"
	Selected  = "selected"
)

// An Object is something on a canvas that a person can point at.
type Object struct {
	// Name is the text that it holds or that labels it, an image's file, or else its colour and kind, as "red circle".
	Name string `json:"name"`
	// Path is unique on its canvas: "Loader/MODEL" is in the box "Loader", and "red circle#2" is one of several.
	Path string `json:"path"`
	// Kind is a plain word such as circle, rectangle, line, image, checkbox or text.
	Kind string `json:"kind"`
	// Color is the fill, or else the stroke. An image's is transparent.
	Color display.Color `json:"color"`
	// Text is the text that names it, if one does.
	Text string `json:"text,omitempty"`
	// State is "checked" or "unchecked" for a checkbox, and "selected" for what has an editor's handles around it.
	State string      `json:"state,omitempty"`
	Box   display.Box `json:"box"`
	// Point is where it is in front, unless it is Hidden.
	Point  display.Point `json:"point"`
	Hidden bool          `json:"hidden,omitempty"`
	// CoveredBy is the path of an object that hides some or all of it.
	CoveredBy string `json:"covered_by,omitempty"`
	// Through is the path of a see-through object that lies over Point.
	Through string `json:"through,omitempty"`
	// Dangling marks a line that looks like a link, but could not be followed to an object at each end.
	Dangling bool `json:"dangling,omitempty"`

	*node
}

// A Link is a line from one object to another, by their paths.
type Link struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Directed means that an arrowhead points at To.
	Directed bool `json:"directed,omitempty"`
	// Label is a text that lies on the line.
	Label string `json:"label,omitempty"`
	// Unsure means that an end stops well short of its object or is as near to another, or that the line may be only a detail.
	Unsure bool `json:"unsure,omitempty"`

	from, to *node
	label    *Line
	stroke   *figure.Figure
}

// A node is an object as it is put together, with what it takes to follow it from look to look.
type node struct {
	// body gives the kind, and parts is every figure, the body too. A text has neither.
	body  *figure.Figure
	parts []*figure.Figure
	box   Box
	kind  string
	color display.Color
	state string

	// lines are those that lie in it. title names it: one of those, a label beside it, or a text's own line.
	lines []*Line
	title *Line
	// parent is the object that it lies in.
	parent *node
	// gone means that it became part of another object or of a link.
	gone, linked bool
	// wired means that a link to it or to one of its ports cannot be a rule of a table.
	wired bool
	// quiet means that a description leaves it out: it is scenery, or a line or table shows it.
	quiet, inTable bool
	// dangling is as in Object.
	dangling bool
	// hatched means that lines stand for its fill.
	hatched bool
	// card means that its texts are read apart from those around it.
	card bool

	name, path string
	aliases    []string
	// id stays the same from look to look.
	id int

	// point is where to press, with top the part that shows there, and drop where to let go of something else.
	point, drop    geom.Point
	top            *figure.Figure
	hidden         bool
	cover, through *node
}

// reader holds one list while it is read.
type reader struct {
	canvas Box
	// isTraced means that the shapes were traced from WebGL, where one may lie far behind the text that it seems to hold.
	isTraced bool
	figures  []*figure.Figure
	owners   map[*figure.Figure]*node
	lines    []*Line
	texts    *figure.Index[*Line]
	// nodes are all objects, and areas those that have an inside.
	nodes []*node
	areas *figure.Index[*node]
	links []Link
	// strokes holds the short lines, once a checkbox has needed them.
	strokes *figure.Index[*figure.Figure]
}

// Read returns the drawing of a list. Objects are named as at a first look; Track carries names over from an earlier one.
func Read(list display.List) Drawing {
	canvas := Box{Width: list.Width, Height: list.Height}
	r := &reader{
		canvas: canvas, isTraced: strings.HasPrefix(list.Context, "webgl"), figures: figure.Of(list), owners: map[*figure.Figure]*node{},
		texts: figure.NewIndex[*Line](canvas), areas: figure.NewIndex[*node](canvas),
	}
	lines := joinLines(list.Texts)
	for i := range lines {
		r.lines = append(r.lines, &lines[i])
		r.texts.Add(&lines[i], lines[i].Box)
	}
	r.findAreas()
	r.holdTexts()
	r.joinTitleBars()
	r.findCheckboxes()
	r.findHandles()
	r.findLinks()
	r.nest()
	r.findLabels()
	d := Drawing{}
	d.Lines, d.Tables = r.arrange()
	r.name(&d)
	r.aim()
	d.Links = r.links
	for _, n := range r.inOrder() {
		d.Objects = append(d.Objects, Object{node: n})
	}
	Track(d, nil)
	return d
}

// near returns the areas that meet a box.
func (r *reader) near(box Box) []*node {
	return slices.DeleteFunc(r.areas.Near(box), func(n *node) bool { return n.gone })
}

// inOrder returns the objects in paint order, but with each followed by those that it holds.
func (r *reader) inOrder() (ordered []*node) {
	held := map[*node][]*node{}
	for _, n := range r.nodes {
		if !n.gone {
			held[n.parent] = append(held[n.parent], n)
		}
	}
	var visit func(parent *node)
	visit = func(parent *node) {
		if parent != nil {
			ordered = append(ordered, parent)
			slices.SortStableFunc(held[parent], func(a, b *node) int { return readingOrder(a.box, b.box) })
		}
		for _, n := range held[parent] {
			visit(n)
		}
	}
	visit(nil)
	return ordered
}

// EveryLine returns a list's lines in reading order, with no regard to its shapes.
func EveryLine(list display.List) []Line {
	lines, tables := arrange(joinLines(list.Texts), func(Table) bool { return true })
	for _, table := range slices.Backward(tables) {
		lines = slices.Insert(lines, table.after, slices.Concat(table.Rows...)...)
	}
	return lines
}

func middle(box Box) geom.Point { return geom.Point(box.Center()) }

func at(p geom.Point, reach float64) Box { return figure.Grow(Box{X: p.X, Y: p.Y}, reach) }

// readingOrder compares boxes by their rows, and then from left to right.
func readingOrder(a, b Box) int {
	if down := a.Center().Y - b.Center().Y; max(down, -down) > min(a.Height, b.Height)/2 {
		return int(down / max(down, -down))
	}
	return int(a.X - b.X)
}
