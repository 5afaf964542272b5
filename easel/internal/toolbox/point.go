package toolbox

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// Point returns a description with the part that shows at a point of the viewport added. It sends no input.
// A person's word counts as evidence, so the part needs no name.
func Point(ctx context.Context, p *page.Page, d Description, name string, at page.Point) (Description, error) {
	b := newBox(p, nil, Options{LookOnly: true})
	element, err := elementAt(ctx, p, at)
	if err != nil {
		return d, err
	}
	if name != "surface" {
		if err = b.findSurface(ctx, Options{Canvas: d.Surface}); err != nil {
			return d, fault.Input("point at the surface first: %w", err)
		}
	}
	selectors, err := selectorsOf(ctx, cmp.Or(b.Surface, element))
	if err != nil {
		return d, err
	}
	if d.Surface = selectors[0]; name == "surface" {
		return d, nil
	}
	target, seen, err := b.controlAt(ctx, element, at)
	if err != nil {
		return d, err
	}
	control, err := b.record(ctx, target.candidate)
	if err != nil {
		return d, err
	}
	switch control.At = target.at; name {
	case "pen":
		d.Pen, control.Option = control, selected(target.candidate)
	case "undo":
		d.Undo = control
	case "color-opener":
		d.Color = &Tool{Opener: control}
	case "size-opener":
		d.Size = &Tool{Opener: control}
	case "color":
		d.Color, err = b.extend(ctx, d.Color, pointedColors(ctx, target, seen), "a swatch, a colour picker or a colour field")
	case "size":
		d.Size, err = b.extend(ctx, d.Size, pointedSizes(target, seen, len(d.Size.choices())), "a size button, a slider or a number field")
	default:
		err = fault.Input("%s is no part of an app: use surface, pen, color, color-opener, size, size-opener or undo", safetext.Quote(name, 40))
	}
	return d, err
}

func selected(s *candidate) string {
	if s.Kind == "select" {
		return s.Value
	}
	return ""
}

// elementAt returns the element at a point of the viewport, in whichever frame shows there.
func elementAt(ctx context.Context, p *page.Page, at page.Point) (*page.Element, error) {
	if err := p.Prepare(ctx); err != nil {
		return nil, err
	}
	for _, frame := range p.Frames() {
		outward, err := frame.ToViewport(ctx)
		if err != nil {
			continue // it is hidden
		}
		local, id := outward.Inverse().Apply(at), 0
		if frame.Call(ctx, page.Isolated, "survey.at", &id, local.X, local.Y) == nil && id != 0 {
			return frame.Element(id), nil
		}
	}
	return nil, fault.Input("there is nothing at %.0f,%.0f", at.X, at.Y)
}

// controlAt returns the control that holds a point, and all controls. On one too large to be a button, the place matters.
func (b *Box) controlAt(ctx context.Context, element *page.Element, at page.Point) (target pick, seen []*candidate, err error) {
	outward, err := element.Frame.ToViewport(ctx)
	if err != nil {
		return target, nil, err
	}
	if seen, err = b.survey(ctx); err != nil {
		return target, nil, err
	}
	at = outward.Inverse().Apply(at)
	for _, s := range seen {
		holds := s.element.Frame == element.Frame && shared(s.Box, page.Rect{X: at.X, Y: at.Y, Width: 1, Height: 1}) > 0
		if holds && (target.candidate == nil || size(s.Box) < size(target.Box)) {
			target.candidate = s
		}
	}
	if target.candidate == nil {
		b.bound[""] = element
		if target.candidate, err = b.locate(ctx, part{Control: &Control{}}); err != nil {
			return target, nil, err
		}
	}
	if target.Hazard != "" {
		return target, nil, fault.Input("that is %s, which is never pressed", target.Hazard)
	}
	if target.Kind == "picker" || target.Kind == "button" && max(target.Box.Width, target.Box.Height) > maxSwatchSide {
		target.at = &page.Point{X: math.Floor(at.X - target.Box.X), Y: math.Floor(at.Y - target.Box.Y)}
	}
	return target, seen, nil
}

// alikeBeside returns a button with the others of its row that are about its size.
func alikeBeside(target pick, seen []*candidate) []*candidate {
	return slices.DeleteFunc(slices.Clone(seen), func(s *candidate) bool {
		return s != target.candidate && (s.Family != target.Family || s.Kind != "button" || !s.safe() || math.Abs(s.Box.Width-target.Box.Width) > 0.35*target.Box.Width)
	})
}

// pointedColors takes a swatch with its whole row. One that states no colour has that of its pixels.
func pointedColors(ctx context.Context, target pick, seen []*candidate) toolControls {
	switch target.Kind {
	case "color", "text":
		return toolControls{field: target.candidate}
	case "select":
		return toolControls{choices: colorOptions(target.candidate)}
	case "picker":
		if colors := pickerColors(ctx, pickersAt(target.candidate, seen), ofPen); colors != nil {
			return toolControls{choices: colors}
		}
	}
	if row := swatchesOf(alikeBeside(target, seen), ofPen); target.at == nil && slices.ContainsFunc(row, func(p pick) bool { return p.candidate == target.candidate }) {
		return toolControls{choices: row}
	}
	picture, err := target.element.Screenshot(ctx)
	if err != nil || target.Kind != "button" && target.at == nil {
		return toolControls{}
	}
	at, ratio := cmp.Or(target.at, &page.Point{X: target.Box.Width / 2, Y: target.Box.Height / 2}), float64(picture.Rect.Dx())/target.Box.Width
	c := picture.RGBAAt(int(at.X*ratio), int(at.Y*ratio))
	target.color = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	return toolControls{choices: []pick{target}}
}

// pointedSizes takes a button with its row if that shows their sizes, and otherwise as one more after so many.
func pointedSizes(target pick, seen []*candidate, earlier int) toolControls {
	switch {
	case target.Kind == "select":
		return toolControls{choices: sizeOptions(target.candidate, ofPen)}
	case target.Kind == "range" || target.Kind == "number" || target.Kind == "text":
		return toolControls{field: target.candidate}
	case target.Kind != "button" && target.at == nil:
		return toolControls{}
	case target.isTrack():
		return toolControls{field: target.candidate}
	}
	if row := sizesOf(alikeBeside(target, seen), ofPen); slices.ContainsFunc(row, func(p pick) bool { return p.candidate == target.candidate }) {
		return toolControls{choices: row}
	}
	target.size = float64(earlier + 1)
	return toolControls{choices: []pick{target}}
}

// extend returns a tool with some more controls, which are in its pop-over if it has one.
func (b *Box) extend(ctx context.Context, tool *Tool, more toolControls, expected string) (*Tool, error) {
	whole := *cmp.Or(tool, &Tool{})
	added, err := b.recordTool(ctx, more, whole.Opener != nil)
	if added == nil {
		return tool, cmp.Or(err, fault.Input("that is not %s", expected))
	}
	whole.Field, whole.Choices = cmp.Or(added.Field, whole.Field), slices.Clone(whole.Choices)
	for _, choice := range added.Choices {
		if !slices.ContainsFunc(whole.Choices, func(c Choice) bool {
			return c.Color == choice.Color && (c.Size == choice.Size || c.Selector == choice.Selector && c.At == nil && c.Option == "")
		}) {
			whole.Choices = append(whole.Choices, choice)
		}
	}
	return &whole, nil
}
