package svg

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/artist/internal/vector"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// defaults are the inherited properties that are read, with their first values.
var defaults = map[string]string{
	"color": "black", "visibility": "visible", "clip-rule": "nonzero",
	"fill": "black", "fill-opacity": "1", "fill-rule": "nonzero",
	"stroke": "none", "stroke-opacity": "1", "stroke-width": "1",
	"stroke-linecap": "butt", "stroke-linejoin": "miter", "stroke-dasharray": "none",
}

// unsupported are the properties that would change the picture and are not applied.
var unsupported = []string{
	"filter", "mask", "marker", "marker-start", "marker-mid", "marker-end", "mix-blend-mode",
	"paint-order", "vector-effect", "transform-origin", "animation",
}

// unseen are the elements that draw nothing where they stand.
var unseen = []string{
	"", "defs", "title", "desc", "metadata", "style", "symbol", "clipPath", "mask", "marker",
	"pattern", "filter", "linearGradient", "radialGradient", "view",
}

// state is what an element takes from its ancestors.
type state struct {
	inherited map[string]string
	matrix    vector.Matrix
	viewport  geom.Point
	opacity   float64
	clip      *vector.Clip
	clipping  *vector.Clip // the clip that shapes go to, inside a clipPath
	ancestors []*element
}

type reader struct {
	*document
	drawing           vector.Drawing
	paths             map[*element]vector.Path
	visited, controls int
	work              float64 // towards maxMatches
	release1          bool
	err               error
}

// Parse reads an SVG file in UTF-8.
func Parse(data []byte) (*vector.Drawing, error) { return read(data, false) }

func read(data []byte, release1 bool) (*vector.Drawing, error) {
	doc, err := readDocument(data)
	if err != nil {
		return nil, err
	}
	r := &reader{document: doc, paths: map[*element]vector.Path{}, release1: release1}
	if err := r.applyStyles(); err != nil {
		return nil, err
	}
	r.noteActiveContent()
	page := r.pageSize()
	if !(min(page.X, page.Y) > 1e-6 && max(page.X, page.Y) < farthest) {
		return nil, errors.New("its width or height is out of range")
	}
	r.drawing.Width, r.drawing.Height = page.X, page.Y
	r.visit(doc.root, state{inherited: defaults, matrix: vector.Scale(1, 1), viewport: page, opacity: 1}, nil)
	return &r.drawing, r.err
}

func (r *reader) warn(format string, args ...any) {
	const most = 30
	if len(r.drawing.Warnings) == most {
		format, args = "further features are left out", nil
	}
	if warning := "SVG: " + fmt.Sprintf(format, args...); len(r.drawing.Warnings) <= most && !slices.Contains(r.drawing.Warnings, warning) {
		r.drawing.Warnings = append(r.drawing.Warnings, warning)
	}
}

func (r *reader) noteActiveContent() {
	if r.linked {
		r.warn("an external style sheet is not fetched")
	}
	for _, e := range r.all {
		if e.name == "script" || e.attributes["onload"] != "" {
			r.warn("a script is not run")
		}
		if e.name == "set" || strings.HasPrefix(e.name, "animate") {
			r.warn("<%s> is not played", safetext.Cut(e.name, 40))
		}
	}
}

// pageSize takes a missing width or height from the view box.
func (r *reader) pageSize() geom.Point {
	size := r.pair(r.root, "width", "height", geom.Point{}, geom.Point{})
	_, box, ok := r.root.viewBox()
	switch {
	case !ok:
		return geom.Point{X: cmp.Or(size.X, 300), Y: cmp.Or(size.Y, 150)}
	case size.X != 0 && size.Y != 0:
		return size
	}
	return box.Mul(cmp.Or(size.X/box.X, size.Y/box.Y, 1))
}

// resolve finds the element that "#id" or "url(#id)" names.
func (r *reader) resolve(reference string) *element {
	reference = strings.Trim(strings.TrimPrefix(reference, "url("), `"' )`)
	id, local := strings.CutPrefix(reference, "#")
	if !local {
		r.warn("the external reference %s is not fetched", safetext.Quote(reference, 60))
		return nil
	}
	if r.byID[id] == nil {
		r.warn("the reference %s names no element", safetext.Quote(reference, 60))
	}
	return r.byID[id]
}

// visit draws an element, which user refers to if it is not nil.
func (r *reader) visit(e *element, at state, user *element) {
	hidden := e.attributes["display"] == "none" || slices.Contains(unseen, e.name) && (user == nil || e.name != "symbol")
	if !r.mayEnter(e, at) || hidden {
		return
	}
	at = r.enter(e, at)
	switch e.name {
	case "svg", "symbol":
		r.visitAll(e.children, r.enterViewport(e, at, user))
	case "g", "a":
		r.visitAll(e.children, at)
	case "switch":
		if first := slices.IndexFunc(e.children, unconditional); first >= 0 {
			r.visit(e.children[first], at, nil)
		}
	case "use":
		if used := r.resolve(e.attributes["href"]); used != nil {
			r.visit(used, at, e)
		}
	case "path", "rect", "circle", "ellipse", "line", "polyline", "polygon":
		r.draw(e, at)
	case "script":
	default:
		r.warn("<%s> is not drawn", safetext.Cut(e.name, 40))
	}
}

func (r *reader) visitAll(elements []*element, at state) {
	for _, e := range elements {
		r.visit(e, at, nil)
		if r.err != nil {
			return
		}
	}
}

func unconditional(e *element) bool {
	return !slices.Contains(unseen, e.name) && e.attributes["requiredExtensions"] == "" && e.attributes["systemLanguage"] == ""
}

func (r *reader) mayEnter(e *element, at state) bool {
	switch r.visited++; {
	case r.visited > maxElements || r.controls > maxControls:
		r.err = errTooLarge
	case len(at.ancestors) > maxDepth:
		r.err = errTooDeep
	case slices.Contains(at.ancestors, e):
		r.warn("a reference that leads back to itself is not followed")
		return false
	}
	return r.err == nil
}

// enter applies an element's own properties.
func (r *reader) enter(e *element, at state) state {
	at.ancestors = append(slices.Clip(at.ancestors), e)
	at.inherited = maps.Clone(at.inherited)
	for name := range defaults {
		value := r.expand(e.attributes[name], at.ancestors, 0)
		switch word := strings.ToLower(value); {
		case value == "" || value == "inherit":
		case r.release1:
			at.inherited[name] = value
		case word == "initial":
			at.inherited[name] = defaults[name]
		case word == "unset" || name == "color" && word == "currentcolor":
		case r.accepts(name, value):
			at.inherited[name] = value
		}
	}
	for _, name := range unsupported {
		if value := e.attributes[name]; value != "" && value != "none" && value != "normal" {
			r.warn("%s is ignored", name)
		}
	}
	at.opacity *= r.share(e.attributes["opacity"])
	at.matrix = at.matrix.Times(r.transform(e.attributes["transform"]))
	if e.name == "use" {
		offset := r.pair(e, "x", "y", at.viewport, geom.Point{})
		at.matrix = at.matrix.Times(vector.Move(offset.X, offset.Y))
	}
	if reference := e.attributes["clip-path"]; reference != "" && reference != "none" {
		at.clip = r.clip(reference, at)
	}
	return at
}

func (r *reader) clip(reference string, at state) *vector.Clip {
	if !strings.HasPrefix(reference, "url(") || at.clipping != nil {
		r.warn("the clip-path %s is ignored", safetext.Quote(reference, 40))
		return at.clip
	}
	e := r.resolve(reference)
	if e == nil || e.name != "clipPath" || !r.mayEnter(e, at) {
		return at.clip
	}
	if e.attributes["clipPathUnits"] == "objectBoundingBox" {
		r.warn("a <clipPath> in objectBoundingBox units is ignored")
		return at.clip
	}
	at.inherited = defaults
	at = r.enter(e, at)
	at.clipping = &vector.Clip{Outer: at.clip}
	r.visitAll(e.children, at)
	return at.clipping
}

func (r *reader) enterViewport(e *element, at state, user *element) state {
	size := at.viewport
	if e != r.root {
		size = r.pair(e, "width", "height", at.viewport, size)
		if user != nil {
			size = r.pair(user, "width", "height", at.viewport, size)
		}
		corner := r.pair(e, "x", "y", at.viewport, geom.Point{})
		at.matrix = at.matrix.Times(vector.Move(corner.X, corner.Y))
		frame, _ := vector.ParsePath(rectangle(geom.Point{}, size, geom.Point{}))
		frame = frame.Transform(at.matrix)
		if overflow := e.attributes["overflow"]; overflow != "visible" && overflow != "auto" && r.admit(frame) {
			at.clip = &vector.Clip{Outlines: []vector.Outline{{Path: frame}}, Outer: at.clip}
		}
	}
	view, inner := e.view(size)
	at.matrix, at.viewport = at.matrix.Times(view), inner
	return at
}
