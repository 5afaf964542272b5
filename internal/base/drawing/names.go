package drawing

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/figure"
)

// name gives each object its name, and makes an object of each line that names none.
func (r *reader) name(d *Drawing) {
	ticked, onLinks := map[int]bool{}, map[*Line]bool{}
	for _, link := range r.links {
		onLinks[link.label] = true
	}
	for _, n := range r.nodes {
		if n.state == Checked {
			ticked[int(n.box.Width+0.5)] = true
		}
		free := slices.DeleteFunc(slices.Clone(n.lines), func(l *Line) bool { return l.node != nil || (onLinks[l] && !isSnug(n)) })
		if !n.gone && len(free) > 0 {
			n.title = heading(free)
			n.title.node = n
		}
	}
	for _, line := range r.lines {
		// A line that has lost its object to a table is a text again.
		if line.node != nil && line.node.title != line {
			line.node = nil
		}
		if !line.shown {
			r.textNode(line)
		}
	}
	for _, n := range r.nodes {
		for n.parent != nil && (n.parent.title == nil || n.parent.gone) {
			n.parent = n.parent.parent
		}
		if n.state == Unchecked && (n.title != nil || ticked[int(n.box.Width+0.5)]) {
			n.kind = kindCheckbox
		}
		if n.kind != kindCheckbox && n.state == Unchecked {
			n.state = ""
		}
		if n.kind == KindText {
			n.quiet = n.quiet || n.parent == nil
		}
		n.setName()
	}
	for i, line := range d.Lines {
		d.Lines[i].shown = !line.self.node.quiet
	}
	r.links = slices.DeleteFunc(r.links, func(l Link) bool { return l.from.isScenery() || l.to.isScenery() })
	for i := range r.links {
		link := &r.links[i]
		link.from, link.to = link.from.standIn(), link.to.standIn()
		if line := link.label; line != nil && line.node != nil && !line.node.linked && (line.node.body == nil || line.holder == line.node) {
			link.Label = link.label.Text
		}
	}
}

// isScenery reports whether an object is part of a table or of another object, and so no end of a link.
func (n *node) isScenery() bool { return n.gone || (n.quiet && (n.body != nil || n.inTable)) }

// standIn returns what a link to an object is said to lead to: for a port with no name, at the edge of a node, that is its node.
func (n *node) standIn() *node {
	size := max(n.box.Width, n.box.Height)
	if n.title == nil && n.parent != nil && size <= largestPort && n.parent.depth(middle(n.box)) <= size+4 {
		return n.parent
	}
	return n
}

func (n *node) setName() {
	description := n.description()
	switch {
	case n.name != "":
	case n.title != nil:
		n.name = n.title.Text
	default:
		n.name = description
	}
	if len(n.lines) > 1 && len(n.lines) <= 4 {
		// A name that wraps is drawn as several lines.
		var words []string
		for _, line := range slices.SortedFunc(slices.Values(n.lines), func(a, b *Line) int { return readingOrder(a.Box, b.Box) }) {
			words = append(words, line.Text)
		}
		n.aliases = append(n.aliases, strings.Join(words, " "))
	}
}

// description is the object's colour and kind in words, or an image's file.
func (n *node) description() string {
	switch {
	case n.body == nil || n.kind == kindCheckbox:
		return n.kind
	case n.body.Image != nil:
		return cmp.Or(n.body.Image.Name, figure.Image)
	}
	return display.ColorName(n.color) + " " + n.kind
}

// synonyms are the other words that people use for each kind.
var synonyms = map[string][]string{
	figure.Square: {"rectangle", "rect", "box"}, figure.Rectangle: {"rect", "box"}, figure.Circle: {"dot", "ellipse"},
	figure.Ellipse: {"oval"}, figure.Diamond: {"rhombus", "square"}, figure.Curve: {"line"}, kindArrow: {"line"},
	figure.Pentagon: {"polygon"}, figure.Hexagon: {"polygon"},
}

// descriptions returns what else an object can be called by its look: by other words for its kind and its colour, or without the colour.
func (n *node) descriptions() []string {
	if n.body == nil {
		return nil
	}
	if image := n.body.Image; image != nil {
		return []string{image.Name, strings.TrimSuffix(image.Name, path.Ext(image.Name)), figure.Image}
	}
	color := display.ColorName(n.color)
	var names []string
	for _, kind := range append([]string{n.kind}, synonyms[n.kind]...) {
		names = append(names, color+" "+kind, strings.Replace(color, "grey", "gray", 1)+" "+kind, kind)
	}
	return names
}

// How well a name fits an object, from best to worst.
const (
	// ByPath is its path, which no other object has.
	ByPath = iota
	// ByName is its name, the end of its path, or another name that its texts give it.
	ByName
	// ByLooseName is any of those in another letter case.
	ByLooseName
	// ByLook is its colour and kind, in other words than its name.
	ByLook
	NoFit
)

// Fit says how well a name fits an object.
func Fit(o Object, name string) int {
	// The page's words may come up again elsewhere, and the first place that had them has no claim to them.
	if (o.Path == name && (o.title == nil || name != o.Name)) || name == o.Path+"#1" {
		return ByPath
	}
	names := append([]string{o.Path, o.Name}, o.aliases...)
	for parent, whole := o.parent, o.Name; parent != nil; parent = parent.parent {
		names, whole = append(names, parent.path+"/"+whole, parent.name+"/"+whole), parent.name+"/"+whole
	}
	if o.parent != nil && o.title == nil {
		names = append(names, o.parent.path+"/"+o.Path)
	}
	loosely := func(other string) bool {
		return other != "" && strings.EqualFold(other, strings.Join(strings.Fields(name), " "))
	}
	switch {
	case slices.Contains(names, name) || strings.HasSuffix(o.Path, "/"+name) && o.parent != nil && strings.HasPrefix(name, o.Name):
		return ByName
	case slices.ContainsFunc(names, loosely):
		return ByLooseName
	case !o.quiet && slices.ContainsFunc(o.descriptions(), loosely):
		return ByLook
	}
	return NoFit
}

// Unambiguous returns a name that fits an object better than any other.
func Unambiguous(o Object) string {
	if Fit(o, o.Path) == ByPath {
		return o.Path
	}
	return o.Path + "#1"
}

// IsScenery reports whether an object is only a table's backing or a rule, which can be named but is not worth listing.
func IsScenery(o Object) bool {
	return o.kind == KindCell || (o.quiet && o.body != nil && !o.inTable && o.name == o.description())
}

// ID returns a number that stays the same for an object from look to look.
func ID(o Object) int { return o.id }
