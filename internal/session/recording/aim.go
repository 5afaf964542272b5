package recording

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// aim rewrites an action so that it names its place by ref, text or object wherever it can.
func (v *view) aim(ctx context.Context, a executor.Action) (_ executor.Action, err error) {
	if a.Name != "" {
		a = v.interpret(ctx, a)
	}
	for _, place := range [][2]*string{{&a.Ref, &a.Selector}, {&a.ToRef, &a.ToSelector}} {
		element, err := v.element(ctx, *place[0], *place[1])
		if err != nil {
			return a, err
		}
		if element != nil && v.controls.byRef(element.Ref) != nil {
			*place[0], *place[1] = element.Ref, ""
		}
	}
	start, _ := ends(a)
	switch named := a.Ref != "" || a.Selector != ""; {
	case named || a.Object != "":
	case a.Act == "press" || a.Act == "type":
		if element := v.focused(ctx); element != nil {
			a.Ref = element.Ref
		}
	case a.Text != nil && isPointer(a):
		called := v.controls.called(*a.Text)
		if line, _ := v.lineWith(ctx, *a.Text); len(called) == 1 && !strings.EqualFold(line, *a.Text) {
			a.Ref, a.Text = called[0].ref, nil
		}
	case start != nil:
		a, err = v.intoElement(ctx, a, *start)
	}
	if err == nil && a.Ref != "" && a.At != nil && (a.Act == "click" || a.Act == "hover") {
		a = v.nameAt(ctx, a)
	}
	return a, err
}

// interpret makes a click by name one on an object or a text, as the executor will.
func (v *view) interpret(ctx context.Context, a executor.Action) executor.Action {
	object, err := locate.Find(ctx, v.Page(), locate.Query{Name: a.Name})
	line, _ := v.lineWith(ctx, a.Name)
	if err == nil && (!object.Described || strings.EqualFold(line, a.Name) || len(v.controls.called(a.Name)) == 0) {
		return executor.Action{Act: a.Act, Object: a.Name}
	}
	return executor.Action{Act: a.Act, Text: &a.Name}
}

// intoElement moves an action's points from the viewport into the control or the canvas under them.
func (v *view) intoElement(ctx context.Context, a executor.Action, start page.Point) (executor.Action, error) {
	layers, err := v.layersAt(ctx, start)
	for _, layer := range layers {
		c := v.controls.byRef(layer.element.Ref)
		if c == nil || layer.Corner == nil || slices.Contains([]string{"form", "dialog", "frame"}, c.Role) {
			continue
		}
		move := func(p page.Point) page.Point { return page.Point{X: p.X - layer.Corner.X, Y: p.Y - layer.Corner.Y} }
		a.Ref, a.Path = c.ref, slices.Clone(a.Path)
		for i, p := range a.Path {
			a.Path[i] = move(p)
		}
		for _, p := range []**page.Point{&a.At, &a.To} {
			if *p != nil {
				*p = new(move(**p))
			}
		}
		break
	}
	return a, err
}

// nameAt replaces the point of a click by what it is on, where the point says nothing more than that.
func (v *view) nameAt(ctx context.Context, a executor.Action) executor.Action {
	if c := v.controls.byRef(a.Ref); c != nil && slices.Contains([]string{"button", "link", "checkbox", "radio", "tab", "menuitem", "option"}, c.Role) {
		a.At = nil
		return a
	}
	if text, distance := v.nearestText(a.Ref, *a.At); distance == 0 && strings.TrimSpace(text) != "" {
		if matches, _ := tap.NewReader(v.Page()).FindIn(ctx, text, tap.Options{Settle: -1}); len(matches) == 1 && matches[0].Box.Contains(tap.Point(*a.At)) {
			a.Ref, a.At, a.Text = "", nil, &text
			return a
		}
	}
	objects, _ := v.objectsOn(ctx, a.Ref)
	for _, o := range objects {
		if math.Hypot(o.X-a.At.X, o.Y-a.At.Y) <= 2 {
			a.At, a.Object = nil, o.Path
			break
		}
	}
	return a
}

// target takes a ref out of an action. One that no observation lists becomes a selector.
func (v *view) target(ctx context.Context, ref, selector *string) (*Target, error) {
	if *ref == "" {
		return nil, nil
	}
	defer func() { *ref = "" }()
	if c := v.controls.byRef(*ref); c != nil {
		return v.controls.name(c), nil
	}
	element, err := v.element(ctx, *ref, "")
	if err == nil {
		*selector, err = selectorOf(ctx, element)
	}
	return nil, err
}
