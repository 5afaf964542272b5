package toolbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// Load takes the surface and the tools from a description, and checks each against the page.
// Like Discover, it leaves the pen chosen and the pop-overs closed.
func Load(ctx context.Context, p *page.Page, ex *executor.Executor, description Description, options Options) (*Box, error) {
	if err := description.Validate(); err != nil {
		return nil, err
	}
	b := newBox(p, ex, options)
	b.Description = description
	b.Description.Region = cmp.Or(options.Region, description.Region)
	b.Description.Notes = slices.Clone(description.Notes)
	overridden := options.Canvas != "" || options.Ref != ""
	options.Canvas = cmp.Or(options.Canvas, description.Surface)
	if err := b.findSurface(ctx, options); err != nil {
		if !overridden && (errors.Is(err, page.ErrNoMatch) || errors.Is(err, fault.ErrInput)) {
			err = fault.Input("surface: %w", err)
		}
		return nil, err
	}
	if err := b.closeLeftOpen(ctx); err != nil {
		return nil, err
	}
	if err := b.checkParts(ctx); err != nil {
		return nil, err
	}
	return b, b.Remeasure(ctx)
}

func (b *Box) checkParts(ctx context.Context) error {
	if pen := b.Description.penPart(); pen.Control != nil {
		if err := b.settle(ctx); err != nil {
			return err
		}
		s, err := b.locate(ctx, pen)
		if err != nil {
			return err
		}
		if b.lookOnly && !penChosen(s, pen.Control) {
			b.Description.Notes = append(b.Description.Notes, "the pen was not pressed, so the other tools were not checked")
			return pen.check(s)
		}
		if err := b.SelectPen(ctx); err != nil {
			return err
		}
	}
	// Of the positions of one picker, the first stands for all.
	checked := map[Control]bool{}
	parts := slices.DeleteFunc(b.Description.parts(), func(p part) bool {
		whole := *p.Control
		whole.At = nil
		again := p.At != nil && checked[whole]
		checked[whole] = true
		return again
	})
	for index, p := range parts {
		// Undo and clear may show only when there is something to undo, and are checked when they are used.
		if p.role == rolePen || p.role == roleUndo || p.role == roleClear || (p.Hidden && b.lookOnly) {
			if s, err := b.locate(ctx, p); err == nil && p.role != rolePen && p.check(s) != nil {
				return p.check(s)
			}
			continue
		}
		_, err := b.ready(ctx, p)
		if last := index+1 == len(parts) || !parts[index+1].Hidden || parts[index+1].opener != p.opener; last || err != nil {
			err = cmp.Or(err, b.closePopover(ctx, p))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// location is what js/survey.js reports of a selector. Matches is -1 for a malformed one.
type location struct {
	Matches int
	Control *candidate
}

var errMisfit = errors.New("does not fit the page")

func isMisfit(err error) bool { return errors.Is(err, errMisfit) }

func (p part) misfit(format string, args ...any) error {
	return fault.Input("%s %w: %s %s", p.path, errMisfit, safetext.Quote(p.Selector, 100), fmt.Sprintf(format, args...))
}

// locate returns a control as it is now.
func (b *Box) locate(ctx context.Context, p part) (*candidate, error) {
	homes := b.frames
	known := b.bound[p.Selector]
	if known != nil {
		homes = []*page.Element{known}
	}
	for _, home := range homes {
		id := 0
		if known != nil {
			id = known.ID
		}
		var found location
		if err := home.Frame.Call(ctx, page.Isolated, "survey.locate", &found, id, p.Selector, p.Input); err != nil {
			return nil, err
		}
		switch {
		case found.Matches < 0:
			return nil, p.misfit("is not a valid CSS selector")
		case found.Matches > 1:
			return nil, p.misfit("matches %d elements: narrow it, as with :nth-of-type(1)", found.Matches)
		case found.Control != nil:
			found.Control.element = home.Frame.Element(found.Control.ID)
			b.bound[p.Selector] = found.Control.element
			return found.Control, nil
		}
	}
	return nil, p.misfit("matches nothing")
}

// check refuses a control that is not what the description says it is.
func (p part) check(s *candidate) error {
	name := s.name()
	relabelled := p.Label != "" && !slices.Equal(name, split(p.Label)) && (s.Nearby == "" || !split(s.Nearby).has(split(p.Label)))
	switch p.role {
	case rolePen:
		relabelled = relabelled && s.Kind != "select" && penRank(name) == 0
	case roleOpener:
		// Its name may hold the current setting.
		relabelled = relabelled && !name.silent() && !name.any(colorWords, sizeWords, inkWords, menuWords) && s.StatedColor == ""
	case roleChoice:
		stateless := func(w words) words { return slices.DeleteFunc(w, stateWords.holds) }
		relabelled = relabelled && p.color == "" && s.Kind != "select" && !slices.Equal(stateless(name), stateless(split(p.Label)))
	}
	asked := p.role == roleClear || (p.role == roleUndo && s.own().any(undoWords)) || (p.role == roleUndo && p.Label != "")
	switch {
	case s.Hazard != "":
		return p.misfit("is %s", s.Hazard)
	case relabelled:
		return p.misfit(`is called %s, not %s: if it is the right one, write "label": %[1]s`, safetext.Quote(s.Name, 40), safetext.Quote(p.Label, 40))
	case !asked && s.own().any(dangerWords) && (p.Label == "" || p.Label != s.Name):
		return p.misfit(`looks unsafe to press: it is %s; if it is safe, give its name as "label"`, safetext.Quote(cmp.Or(s.Name, s.Code), 40))
	case p.Input != "" && s.Kind != "color":
		return p.misfit(`has the "input" %s, which matches no colour input`, safetext.Quote(p.Input, 100))
	case p.role == roleField && (s.Kind == "button" || s.Kind == "select"):
		return p.misfit(`is not a field: list it under "choices"`)
	case s.Kind == "select" && !slices.ContainsFunc(s.Options, func(o option) bool { return o.Value == p.Option }):
		return p.misfit("has no option %s", safetext.Quote(p.Option, 40))
	}
	return p.checkColor(s)
}

// checkColor refuses a swatch that shows another colour. One whose label is as described may: a person has corrected it.
func (p part) checkColor(s *candidate) error {
	shown := []string{s.StatedColor, s.MarkColor, s.Background}
	if p.color == "" || p.At != nil || s.Kind == "select" || slices.Contains(shown, p.color) || cmp.Or(shown...) == "" || (p.Label != "" && p.Label == s.Name) {
		return nil
	}
	// The pointer may be resting on it.
	if s.Hovered {
		return nil
	}
	return p.misfit(`shows %s, not %s: write "color": "%[1]s"`, cmp.Or(shown...), p.color)
}

// ready returns a control that fits its description and shows, opening its pop-over if need be.
func (b *Box) ready(ctx context.Context, p part) (*candidate, error) {
	s, err := b.locate(ctx, p)
	if p.Hidden && (isMisfit(err) || (err == nil && !s.Visible)) {
		if err := b.openPopover(ctx, p); err != nil {
			return nil, err
		}
		s, err = b.locate(ctx, p)
	}
	if err != nil {
		return nil, err
	}
	if !s.Visible {
		return nil, p.misfit(`is hidden: if it is in a pop-over, write "hidden": true and give its tool an "opener"`)
	}
	return s, p.check(s)
}
