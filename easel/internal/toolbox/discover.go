package toolbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
)

func newBox(p *page.Page, ex *executor.Executor, options Options) *Box {
	return &Box{page: p, executor: ex, lookOnly: options.LookOnly, bound: map[string]*page.Element{}, closers: map[string]int{}, pressed: map[string]time.Time{}}
}

// Discover finds the surface and the tools. It leaves the pen chosen and the pop-overs closed, and every setting as it was.
func Discover(ctx context.Context, p *page.Page, ex *executor.Executor, options Options) (*Box, error) {
	b := newBox(p, ex, options)
	b.Description.Region = options.Region
	if err := b.findSurface(ctx, options); err != nil {
		return nil, err
	}
	if err := cmp.Or(b.closePicker(ctx), b.settle(ctx)); err != nil {
		return nil, err
	}
	seen, err := b.takePen(ctx, options)
	if err != nil {
		return nil, err
	}
	selectors, err := selectorsOf(ctx, b.Surface)
	if err != nil {
		return nil, err
	}
	d := &b.Description
	d.Surface = selectors[0]
	if d.Undo, err = b.record(ctx, findUndo(seen)); err != nil {
		return nil, err
	}
	if d.Clear, err = b.record(ctx, findClear(seen)); err != nil {
		return nil, err
	}
	if d.Color, err = b.findTool(ctx, colorTopic, b.findAnyColors, seen); err != nil {
		return nil, err
	}
	if d.Size, err = b.findTool(ctx, sizeTopic, findAnySizes, seen); err != nil {
		return nil, err
	}
	if d.Size == nil {
		if d.Size, err = b.tryStepper(ctx, seen); err != nil {
			return nil, err
		}
	}
	if d.Size == nil {
		// The presses so far may have had the pen's options rebuilt.
		if seen, err = b.survey(ctx); err == nil {
			d.Size, err = b.recordTool(ctx, b.unmeasuredSizes(ctx, seen), false)
		}
		if err != nil {
			return nil, err
		}
	}
	if d.Clear == nil && options.Clear {
		if err := b.findClearInMenu(ctx, seen); err != nil {
			return nil, err
		}
	}
	// Parts of a pop-over may fade for longer than the one that was watched.
	if len(b.closers) > 0 {
		if err := b.settle(ctx); err != nil {
			return nil, err
		}
	}
	return b, b.Remeasure(ctx)
}

// A finder returns the controls of a topic among some. Given is the evidence of the opener that showed them.
type finder func(ctx context.Context, seen []*candidate, given evidence) toolControls

func (b *Box) findAnyColors(ctx context.Context, seen []*candidate, given evidence) toolControls {
	found := findColors(seen, given)
	if found.field == nil {
		found.field = b.tryPickerButtons(ctx, seen, found)
	}
	if found.field == nil && found.choices == nil {
		found.choices = pickerColors(ctx, seen, given)
	}
	return found
}

func findAnySizes(_ context.Context, seen []*candidate, given evidence) toolControls {
	found := findSizes(seen, given)
	if found.field == nil && found.choices == nil && given > unsaid {
		found.field = findTrack(seen, given)
	}
	return found
}

// takePen chooses the pen, and returns the controls that show while it is chosen.
func (b *Box) takePen(ctx context.Context, options Options) ([]*candidate, error) {
	seen, err := b.surveyWhenReady(ctx)
	if err != nil {
		return nil, err
	}
	pen, found := findPen(seen)
	if !found {
		return seen, nil
	}
	for _, other := range otherPenButtons(seen, pen.candidate) {
		if other.Name == options.Pen {
			pen = pick{candidate: other}
		} else {
			b.OtherPens = append(b.OtherPens, other.Name)
		}
	}
	if b.Description.Pen, err = b.record(ctx, pen.candidate); err != nil {
		return nil, err
	}
	b.Description.Pen.Option = pen.option
	if b.penMarked = penChosen(pen.candidate, b.Description.Pen); b.penMarked {
		return seen, nil
	}
	if b.lookOnly {
		b.leaveUnopened("the pen was not pressed, so tools that show only with it are not listed")
		return seen, nil
	}
	if err := b.SelectPen(ctx); err != nil {
		// What is in the pen's way is usually in the surface's too, which is the better thing to report.
		if covered := b.Remeasure(ctx); covered != nil {
			return nil, covered
		}
		return nil, err
	}
	// Some apps lay a new sheet over the picture for the pen.
	first, frames := b.Surface, b.frames
	b.frames = nil
	if b.findSurface(ctx, options) != nil {
		b.Surface, b.frames = first, frames
	}
	return b.foldPen(ctx, seen)
}

// surveyWhenReady gives an app that is still loading, and has its pen disabled, time to enable it.
func (b *Box) surveyWhenReady(ctx context.Context) ([]*candidate, error) {
	for deadline := time.Now().Add(min(mountPatience, b.page.Timeout())); ; {
		seen, err := b.survey(ctx)
		_, found := findPen(seen)
		if err != nil || found || time.Now().After(deadline) || !slices.ContainsFunc(seen, func(s *candidate) bool { return s.Disabled && namedPenRank(s.name()) > 0 }) {
			return seen, err
		}
		if err := b.settle(ctx); err != nil {
			return nil, err
		}
	}
}

// foldPen closes a pop-over that came with the pen, since its tools would go at the first stroke. It returns the controls that stay.
func (b *Box) foldPen(ctx context.Context, before []*candidate) ([]*candidate, error) {
	seen, err := b.survey(ctx)
	fresh := newcomers(seen, before)
	if len(fresh) == 0 || !slices.ContainsFunc(seen, func(s *candidate) bool { return s.Expanded && s.element == b.penElement() }) {
		return seen, err
	}
	if err := b.closeAround(ctx, fresh, b.Description.Pen); err != nil {
		return nil, err
	}
	return b.survey(ctx)
}

func (b *Box) penElement() *page.Element {
	if b.Description.Pen == nil {
		return nil
	}
	return b.bound[b.Description.Pen.Selector]
}

func (b *Box) leaveUnopened(note string) {
	b.Unopened = true
	b.note(note)
}

func (b *Box) note(note string) {
	if !slices.Contains(b.Description.Notes, note) {
		b.Description.Notes = append(b.Description.Notes, note)
	}
}

// findTool looks for a topic's controls among those that show and then, if they leave room for better, in pop-overs.
func (b *Box) findTool(ctx context.Context, t topic, find finder, seen []*candidate) (*Tool, error) {
	shown := find(ctx, seen, unsaid)
	tool, err := b.recordTool(ctx, shown, false)
	if err != nil || shown.field != nil || (t.name == sizeTopic.name && tool != nil) {
		return tool, err
	}
	// Another pen's settings are not this one's.
	openers := t.openers(slices.DeleteFunc(slices.Clone(seen), func(s *candidate) bool { return slices.Contains(b.OtherPens, s.Name) }), shown)
	if tool == nil {
		openers = append(slices.DeleteFunc(openers, func(s *candidate) bool { return s.element == b.penElement() }), slices.Concat(b.colorOpener(seen, openers), b.penOpener(seen))...)
	}
	for _, opener := range openers {
		var inside *Tool
		var inner *Control
		control, err := b.peek(ctx, opener, func(fresh []*candidate) (err error) {
			inside, err = b.recordTool(ctx, find(ctx, fresh, max(unsaid, t.weigh(opener))), true)
			// The pen's settings often have a pop-over of their own for the colour.
			for _, nested := range t.openers(fresh, toolControls{}) {
				if err != nil || inside != nil || tool != nil {
					break
				}
				inner, err = b.peek(ctx, nested, func(fresher []*candidate) (err error) {
					inside, err = b.recordTool(ctx, find(ctx, fresher, mentioned), true)
					return err
				})
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if inside == nil || (inside.Field == nil && len(inside.Choices) <= len(shown.choices)) {
			continue
		}
		if inside.Opener = control; inner != nil {
			inside.Opener, inside.Outer, inner.Hidden = inner, control, true
		}
		if inside.Field != nil {
			// The swatches in a pop-over are no quicker than its field, but those outside are.
			inside.Choices = tool.choices()
		}
		return inside, nil
	}
	return tool, nil
}

func (b *Box) findClearInMenu(ctx context.Context, seen []*candidate) error {
	menu := findMenu(seen)
	if menu == nil {
		return nil
	}
	d := &b.Description
	opener, err := b.peek(ctx, menu, func(fresh []*candidate) (err error) {
		d.Clear, err = b.record(ctx, findClear(fresh))
		return err
	})
	if d.Clear != nil {
		d.Menu, d.Clear.Hidden = opener, true
	}
	return err
}

// selectorsOf returns lasting selectors for elements of one document.
func selectorsOf(ctx context.Context, elements ...*page.Element) ([]string, error) {
	var ids []int
	for _, element := range elements {
		ids = append(ids, element.ID)
	}
	var selectors []string
	if err := elements[0].Frame.Call(ctx, page.Isolated, "survey.selectors", &selectors, ids); err != nil {
		return nil, fmt.Errorf("the page changed while it was being looked at: %w", err)
	}
	if len(selectors) != len(ids) {
		return nil, errors.New("the page gave too few selectors")
	}
	return selectors, nil
}

// record describes a control, and remembers its element. For nil it returns nil.
func (b *Box) record(ctx context.Context, s *candidate) (*Control, error) {
	if s == nil {
		return nil, nil
	}
	selectors, err := selectorsOf(ctx, s.element)
	if err != nil {
		return nil, err
	}
	b.bound[selectors[0]] = s.element
	return &Control{Selector: selectors[0], Label: s.Name, Input: s.Input}, nil
}

// recordTool describes a tool, or returns nil for one with no controls.
func (b *Box) recordTool(ctx context.Context, k toolControls, hidden bool) (*Tool, error) {
	if k.field == nil && len(k.choices) == 0 {
		return nil, nil
	}
	tool := &Tool{}
	if s := k.field; s != nil && s.isTrack() {
		field, err := b.recordTrack(ctx, s, hidden)
		return &Tool{Field: field}, err
	} else if s != nil {
		control, err := b.record(ctx, s)
		if err != nil {
			return nil, err
		}
		control.Hidden = hidden
		tool.Field = &Field{Control: *control, Then: commitKeys(s, hidden)}
		if s.Kind == "color" || colorFieldScore(s, mentioned) > 0 {
			tool.Field.Bare = s.Value != "" && !strings.HasPrefix(s.Value, "#")
		} else {
			tool.Field.Min, tool.Field.Max, tool.Field.Step = limitsOf(s)
		}
	}
	// The positions of a picker are hundreds of choices on one element.
	recorded := map[*candidate]*Control{}
	controlOf := func(p *pick) (_ *Control, err error) {
		if p == nil {
			return nil, nil
		}
		if recorded[p.candidate] == nil {
			if recorded[p.candidate], err = b.record(ctx, p.candidate); err != nil {
				return nil, err
			}
		}
		control := *recorded[p.candidate]
		control.Option, control.Hidden, control.At = p.option, hidden, p.at
		return &control, nil
	}
	for _, p := range k.choices {
		control, err := controlOf(&p)
		hue, hueErr := controlOf(p.hue)
		if err = cmp.Or(err, hueErr); err != nil {
			return nil, err
		}
		tool.Choices = append(tool.Choices, Choice{Color: p.color, Size: p.size, Control: *control, Hue: hue})
	}
	return tool, nil
}

// commitKeys returns the keys after which an app is sure to have taken what was typed into a field.
func commitKeys(s *candidate, hidden bool) []string {
	onInputAlone := len(s.events) > 0 && !slices.ContainsFunc(s.events, func(event string) bool { return event != "input" })
	switch {
	case s.Kind == "color" || s.Kind == "range" || onInputAlone:
		return nil
	case s.InForm: // Enter would submit it.
		return []string{"Tab"}
	case hidden: // Closing the pop-over takes the focus away.
		return []string{"Enter"}
	}
	return []string{"Enter", "Tab"}
}
