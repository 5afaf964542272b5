package recording

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// details is what js/places.js tells of an element.
type details struct {
	Secret bool
	Words  string
	Size   [2]int
}

func describe(ctx context.Context, element *page.Element) (d details, err error) {
	err = element.Frame.Call(ctx, page.Isolated, "places.describe", &d, element.ID)
	return d, err
}

func selectorOf(ctx context.Context, element *page.Element) (selector string, err error) {
	err = element.Frame.Call(ctx, page.Isolated, "places.selector", &selector, element.ID)
	return selector, err
}

func viewportOf(ctx context.Context, tab *page.Page) (size [2]int, err error) {
	top, err := tab.Top(ctx)
	if err == nil {
		err = top.Call(ctx, page.Isolated, "places.viewport", &size)
	}
	return size, err
}

// A layer is an element under a point of the viewport. Corner is nil if points in it are not the viewport's, moved.
type layer struct {
	ID      int
	Corner  *page.Point
	element *page.Element
}

func (v *view) layersAt(ctx context.Context, at page.Point) (layers []layer, err error) {
	top, err := v.Page().Top(ctx)
	if err == nil {
		err = top.Call(ctx, page.Isolated, "places.at", &layers, at.X, at.Y)
	}
	for i := range layers {
		layers[i].element = top.Element(layers[i].ID)
	}
	return layers, err
}

// focused returns the control that has the focus, if one does.
func (v *view) focused(ctx context.Context) (found *page.Element) {
	for _, frame := range v.Page().Frames() {
		id := 0
		if frame.Call(ctx, page.Isolated, "places.focused", &id) == nil && id != 0 {
			if element := frame.Element(id); found == nil || v.controls.byRef(found.Ref) == nil || v.controls.byRef(found.Ref).Role == "frame" {
				found = element
			}
		}
	}
	return found
}

// element returns what an action's ref or selector names, or nil if it has neither.
func (v *view) element(ctx context.Context, ref, selector string) (*page.Element, error) {
	if ref == "" && selector == "" {
		return nil, nil
	}
	return v.Page().Find(ctx, ref, selector)
}

// ends returns the points at which a pointer action starts and ends, where it gives them.
func ends(a executor.Action) (start, end *page.Point) {
	switch start, end = a.At, a.To; {
	case len(a.Path) > 0:
		return &a.Path[0], &a.Path[len(a.Path)-1]
	case start != nil && a.By != nil && a.Act == "drag":
		end = &page.Point{X: start.X + a.By.X, Y: start.Y + a.By.Y}
	}
	return start, end
}

func isPointer(a executor.Action) bool {
	return slices.Contains([]string{"click", "hover", "drag", "scroll", "pinch", "upload"}, a.Act)
}

// precondition describes the place of an action whose targets are refs, selectors, names or points.
func (v *view) precondition(ctx context.Context, a executor.Action) (p Precondition, err error) {
	if v.Dialog != nil {
		return Precondition{Reads: v.Dialog.Message}, nil
	}
	if a.Traits().Passive || a.Traits().Draws {
		return p, nil
	}
	element, err := v.element(ctx, a.Ref, a.Selector)
	onto, ontoErr := v.element(ctx, a.ToRef, a.ToSelector)
	if err = cmp.Or(err, ontoErr); err != nil {
		return p, err
	}
	start, end := ends(a)
	switch {
	case a.Object != "":
		p.Reads, err = v.objectCalled(ctx, a.Object, element)
	case a.Text != nil && isPointer(a):
		p.Reads, err = v.lineWith(ctx, *a.Text)
	case start != nil && a.Act != "scroll":
		if element != nil {
			p.Near, _ = v.nearestText(element.Ref, *start)
		}
		if p.Reads, err = v.under(ctx, element, *start); err == nil && a.Act != "drag" {
			p.Size, err = v.sizeAround(ctx, element, *start)
		}
	case element != nil:
		if p.Reads, err = v.unlisted(ctx, element); a.Act == "click" || a.Key == "Space" || a.Key == " " {
			p.Was = v.toggles(element.Ref)
		}
	}
	switch {
	case err != nil:
	case a.ToObject != "":
		p.ReadsTo, err = v.objectCalled(ctx, a.ToObject, nil)
	case onto != nil:
		p.ReadsTo, err = v.unlisted(ctx, onto)
	case end != nil:
		p.ReadsTo, err = v.under(ctx, element, *end)
	}
	return p, err
}

// sizeAround returns the size of what a point counts from.
func (v *view) sizeAround(ctx context.Context, element *page.Element, at page.Point) ([2]int, error) {
	if element == nil {
		return viewportOf(ctx, v.Page())
	}
	if o, _ := v.objectAt(ctx, element.Ref, at); o.Text != "" {
		return [2]int{int(math.Round(o.Box.Width)), int(math.Round(o.Box.Height))}, nil
	}
	d, err := describe(ctx, element)
	return d.Size, err
}

// unlisted returns the words of an element that no target can name.
func (v *view) unlisted(ctx context.Context, element *page.Element) (string, error) {
	if v.controls.byRef(element.Ref) != nil {
		return "", nil
	}
	d, err := describe(ctx, element)
	return d.Words, err
}

func (v *view) toggles(ref string) string {
	var states []string
	if c := v.controls.byRef(ref); c != nil && c.Role != "radio" {
		states = slices.DeleteFunc(slices.Clone(c.states), func(state string) bool {
			return !slices.Contains([]string{"checked", "mixed", "pressed", "expanded"}, state)
		})
	}
	return strings.Join(states, " ")
}

// objectCalled returns the path of the object that a name leads to, since a name may match in part.
func (v *view) objectCalled(ctx context.Context, name string, canvas *page.Element) (string, error) {
	target, err := locate.Find(ctx, v.Page(), locate.Query{Name: name, Canvas: canvas})
	if err != nil {
		return "", err
	}
	return target.Path, nil
}

// lineWith returns the canvas line in which a text is found, since it may be a part of one.
func (v *view) lineWith(ctx context.Context, text string) (string, error) {
	matches, err := tap.NewReader(v.Page()).FindIn(ctx, text, tap.Options{Settle: -1})
	if len(matches) == 0 {
		return "", err
	}
	return matches[0].Text, err
}

// under returns the text or the object at a point of an element, or of the viewport.
func (v *view) under(ctx context.Context, element *page.Element, at page.Point) (string, error) {
	if element == nil {
		layers, err := v.layersAt(ctx, at)
		if err != nil || len(layers) == 0 {
			return "", cmp.Or(err, errors.New("the point is outside the viewport"))
		}
		d, err := describe(ctx, layers[0].element)
		return d.Words, err
	}
	if text, distance := v.nearestText(element.Ref, at); distance == 0 {
		return text, nil
	}
	object, err := v.objectAt(ctx, element.Ref, at)
	if object.Path == "" && err == nil {
		return v.unlisted(ctx, element)
	}
	return object.Path, err
}

// objectAt returns the smallest object whose box holds a point of a canvas, or the zero one.
func (v *view) objectAt(ctx context.Context, ref string, at page.Point) (found gl.Object, err error) {
	objects, err := v.objectsOn(ctx, ref)
	smallest := math.Inf(1)
	for _, o := range objects {
		if box := tap.Box(o.Box); box.Contains(tap.Point(at)) && box.Area() < smallest {
			found, smallest = o, box.Area()
		}
	}
	return found, err
}

// nearestText returns the text of a canvas that is nearest to a point. The distance is infinite if it has none.
func (v *view) nearestText(ref string, at page.Point) (nearest string, least float64) {
	least = math.Inf(1)
	for _, list := range v.canvases {
		for _, text := range list.Texts {
			box := text.Box
			distance := math.Hypot(max(box.X-at.X, at.X-box.Right(), 0), max(box.Y-at.Y, at.Y-box.Bottom(), 0))
			if (list.Ref == ref || slices.Contains(list.Layers, ref)) && distance <= least {
				nearest, least = text.Text, distance
			}
		}
	}
	return nearest, least
}

// objectsOn returns the objects that can be clicked on a canvas.
func (v *view) objectsOn(ctx context.Context, ref string) (objects []gl.Object, err error) {
	if v.scenes == nil {
		v.scenes, err = v.Scenes(ctx)
	}
	for _, scene := range v.scenes {
		for _, o := range scene.Objects {
			if scene.Ref == ref && o.Visibility.Clickable() {
				objects = append(objects, o)
			}
		}
	}
	return objects, err
}
