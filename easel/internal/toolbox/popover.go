package toolbox

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
)

const (
	// maxOpeners is how many pop-overs are looked into for one tool.
	maxOpeners = 3
	// The waits for a page to react, in milliseconds. They end as soon as it has.
	calm     = 60
	patience = 1500
)

// openers returns the buttons that have evidence of opening a pop-over for the topic, the likeliest first.
func (t topic) openers(seen []*candidate, shown toolControls) []*candidate {
	score := func(s *candidate) int { return t.openerScore(s, seen) }
	found := slices.DeleteFunc(slices.Clone(seen), func(s *candidate) bool {
		return score(s) == 0 || slices.ContainsFunc(shown.choices, func(p pick) bool { return p.candidate == s })
	})
	slices.SortStableFunc(found, func(a, b *candidate) int { return cmp.Compare(score(b), score(a)) })
	return found[:min(len(found), maxOpeners)]
}

// colorOpener returns the opener of the colours, unless it is among some others, as its pop-over may hold the sizes too.
func (b *Box) colorOpener(seen, others []*candidate) []*candidate {
	tool := b.Description.Color
	return slices.DeleteFunc(slices.Clone(seen), func(s *candidate) bool {
		return tool == nil || tool.Opener == nil || s.element != b.bound[tool.Opener.Selector] || s.element == b.penElement() ||
			!s.own().any(sizeWords, panelWords) || slices.Contains(others, s)
	})
}

// penOpener returns the pen if a press on it may show its settings, as it does in many apps once the pen is chosen.
func (b *Box) penOpener(seen []*candidate) []*candidate {
	if pen, found := findPen(seen); found && pen.Kind == "button" && (pen.Opens || pen.chosen() && !b.lookOnly) {
		return []*candidate{pen.candidate}
	}
	return nil
}

// isChoice reports whether a control stands for one value among others. One that states a value alone shows the current setting.
func isChoice(s *candidate, seen []*candidate) bool {
	states := func(s *candidate) bool {
		return s.Kind == "button" && (s.StatedColor != "" || s.StatedSize != 0 || number(s.Name) != 0)
	}
	return states(s) && slices.ContainsFunc(seen, func(other *candidate) bool { return other != s && other.Family == s.Family && states(other) })
}

func (t topic) openerScore(s *candidate, seen []*candidate) int {
	name, said, panel := s.name(), t.weigh(s), split(s.Panel)
	if s.Kind != "button" || !s.safe() || said == against || s.own().any(dropping) || t.belongsElsewhere(panel, false) {
		return 0
	}
	if s.isTrack() || s.Chosen != nil && !s.Opens && !s.own().any(t.words) {
		return 0
	}
	// What follows a dash is advice: "Primary - left mouse button".
	if head, _, cut := strings.Cut(s.Name, " - "); cut && s.own().any(t.words) {
		name = split(head)
	}
	// A name may end in the current setting: "Colour: dark red".
	if index := slices.IndexFunc(name, t.words.holds); index >= 0 && s.Opens {
		name = name[:index+1]
	}
	if !name.only(colorWords, sizeWords, inkWords, openingWords) {
		return 0
	}
	chip := t.name == colorTopic.name && s.Shape == "" && s.Text == "" && cmp.Or(s.MarkColor, s.Background) != ""
	switch {
	case s.Opens && (said > unsaid || panel.any(t.words)):
		return 4 + int(said)
	case name.any(t.words), s.own().any(t.words) && name.silent() && !isChoice(s, seen):
		return 2 + int(said)
	case t.name == colorTopic.name && s.own().any(t.words) && name.any(inkWords) && name.only(inkWords) && penRank(name) == 0:
		return 2 // A well with "Stroke" over it.
	case s.Opens && (chip && name.silent() || name.any(inkWords)),
		name.any(panelWords) && (name.any(inkWords) || s.Opens && slices.Contains(name, "styles")):
		return 1
	}
	return 0
}

// peek opens a pop-over, passes the controls that it shows to look, and closes it again.
func (b *Box) peek(ctx context.Context, s *candidate, look func(fresh []*candidate) error) (*Control, error) {
	before, err := b.survey(ctx)
	if err != nil {
		return nil, err
	}
	// An earlier press may have had the toolbar rebuilt.
	index := slices.IndexFunc(before, func(now *candidate) bool { return now.element == s.element || (now.Box == s.Box && now.Name == s.Name) })
	if index < 0 {
		return nil, nil
	}
	control, err := b.record(ctx, before[index])
	if err != nil {
		return nil, err
	}
	if b.lookOnly {
		b.leaveUnopened(fmt.Sprintf("%s was not pressed, so the tools that it may show are not listed", control.describe("")))
		return nil, nil
	}
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	// Once it has been opened, it is looked into and closed whatever the caller does.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
	defer cancel()
	opener := part{Control: control, path: "opener", role: roleOpener}
	if err := b.pressPart(ctx, opener); err != nil {
		b.Description.Notes = append(b.Description.Notes, err.Error())
		return nil, cmp.Or(context.Cause(ctx), b.page.Err())
	}
	if err := b.settle(ctx); err != nil {
		return nil, err
	}
	if field, err := b.openedInput(ctx, *control); field != nil || err != nil {
		if err = cmp.Or(b.closePicker(ctx), err); err != nil {
			return nil, err
		}
		return control, look([]*candidate{field})
	}
	seen, err := b.survey(ctx)
	if err != nil {
		return nil, err
	}
	fresh := newcomers(seen, before)
	if len(fresh) == 0 {
		// A second press on a pen may change it into another, and a third changes it back.
		if now, err := b.locate(ctx, opener); err == nil && now.element == b.penElement() && (now.Name != s.Name || now.Shape != s.Shape) {
			if err := b.run(ctx, opener, []executor.Action{press(now.element, control)}); err != nil {
				return nil, err
			}
		}
		if before[index].element != b.penElement() {
			b.note(fmt.Sprintf("%s was pressed and showed no tools, so it may have changed a setting", control.describe("")))
		}
		return nil, b.retreat(ctx)
	}
	if err := look(fresh); err != nil {
		return nil, err
	}
	return control, b.closeAround(ctx, fresh, control)
}

// closeAround closes the pop-over that holds some controls.
func (b *Box) closeAround(ctx context.Context, inside []*candidate, opener *Control) error {
	witness, err := b.record(ctx, inside[len(inside)-1])
	if err != nil {
		return err
	}
	witness.Hidden = true
	return b.closePopover(ctx, part{Control: witness, opener: opener})
}

// pressCloser presses the button with which the pop-over of a hidden control closes itself.
func (b *Box) pressCloser(ctx context.Context, p, opener part) error {
	home := cmp.Or(b.bound[opener.Selector], b.Surface)
	var ids []int
	if err := home.Frame.Call(ctx, page.Isolated, "watch.beside", &ids, p.Selector, home.ID); err != nil {
		return err
	}
	seen, err := b.survey(ctx)
	if err != nil {
		return err
	}
	index := slices.IndexFunc(seen, func(s *candidate) bool {
		name := s.name()
		return s.element.Frame == home.Frame && slices.Contains(ids, s.ID) && s.Kind == "button" && s.Hazard == "" &&
			(name.any(closingWords) && name.only(closingWords, colorWords, openingWords) || s.Name == "×")
	})
	if index < 0 {
		return ErrNoControl
	}
	return b.run(ctx, opener, []executor.Action{{Act: "click", Ref: seen[index].element.Ref}})
}

// retreat undoes a press that showed no controls: it may have opened the browser's own picker, or chosen a tool.
func (b *Box) retreat(ctx context.Context) error {
	if err := b.closePicker(ctx); err != nil {
		return err
	}
	return b.regainPen(ctx)
}

// closePicker closes the browser's own picker, if an input has it open.
func (b *Box) closePicker(ctx context.Context) error {
	for _, inner := range b.frames {
		var open bool
		err := inner.Frame.Call(ctx, page.Isolated, "watch.pickerOpen", &open)
		// The picker takes the keys, so the guard never sees them. The first may only put its colour back.
		for tries := 0; open && err == nil && tries < 3 && !b.lookOnly; tries++ {
			_, _ = b.executor.Run(ctx, []executor.Action{{Act: "press", Key: "Escape"}}, executor.Options{})
			err = inner.Frame.Call(ctx, page.Isolated, "watch.pickerOpen", &open)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Tidy closes the pop-over or the picker that an interrupted change of tool has left open.
func (b *Box) Tidy(ctx context.Context) error {
	if err := b.closePicker(ctx); err != nil || b.open == nil {
		return err
	}
	return b.closePopover(ctx, *b.open)
}

// closeLeftOpen closes what a process that was killed may have left open.
func (b *Box) closeLeftOpen(ctx context.Context) error {
	if err := b.closePicker(ctx); err != nil || b.lookOnly {
		return err
	}
	seen := map[*Control]bool{}
	for _, p := range b.Description.parts() {
		if !p.Hidden || seen[p.opener] {
			continue
		}
		seen[p.opener] = true
		if _, err := b.locate(ctx, part{Control: p.opener}); err != nil && p.outer == nil {
			continue // checkParts names it
		}
		if err := b.closePopover(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

// regainPen chooses the pen again where its control shows that it was lost.
func (b *Box) regainPen(ctx context.Context) error {
	if b.Description.Pen == nil {
		return nil
	}
	s, err := b.locate(ctx, b.Description.penPart())
	if err != nil || (s.Chosen == nil && !b.penMarked) {
		return context.Cause(ctx)
	}
	return b.SelectPen(ctx)
}

// settle waits until the documents with the tools have stopped changing.
func (b *Box) settle(ctx context.Context) error {
	for _, inner := range b.frames {
		if err := inner.Frame.Call(ctx, page.Isolated, "watch.quiet", nil, calm, patience); err != nil {
			return err
		}
	}
	return nil
}

// await waits up to some milliseconds for a hidden control to show or to go, and reports whether it did.
func (b *Box) await(ctx context.Context, p part, shown bool, wait int) (reached bool, err error) {
	home := b.bound[p.opener.Selector]
	if home == nil {
		home = b.Surface
	}
	err = home.Frame.Call(ctx, page.Isolated, "watch.shown", &reached, p.Selector, shown, wait, home.ID)
	return reached, err
}

// openPopover presses the opener of a hidden control, and waits for the control to show.
func (b *Box) openPopover(ctx context.Context, p part) error {
	name, _, _ := strings.Cut(p.path, ".")
	path := name + ".opener"
	if p.role == roleClear {
		path = "menu"
	}
	opener := p.openerPart(path)
	defer func() { b.open = &p }()
	// An app that missed the closing of its pop-over spends the first press on that.
	for range 2 {
		if err := b.pressPart(ctx, opener); err != nil {
			return err
		}
		if shown, err := b.await(ctx, p, true, patience); shown || err != nil {
			return err
		}
	}
	return p.misfit("does not show after pressing %s", opener.describe(""))
}

// closePopover closes the pop-over that holds a hidden control, unless it has closed itself.
func (b *Box) closePopover(ctx context.Context, p part) error {
	if !p.Hidden {
		return nil
	}
	// What has been opened is closed, also when the caller has given up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	b.open = nil
	err := b.closeInnermost(ctx, p)
	if p.outer == nil {
		return err
	}
	return cmp.Or(err, b.closeInnermost(ctx, p.openerPart("opener")))
}

func (b *Box) closeInnermost(ctx context.Context, p part) error {
	if gone, err := b.await(ctx, p, false, 0); gone || err != nil {
		return err
	}
	opener := p.openerPart("opener")
	ways := []func() error{
		func() error { return b.pressPart(ctx, opener) },
		// A backdrop may be in the way of the opener, and some openers only open.
		func() error { return b.run(ctx, opener, []executor.Action{{Act: "press", Key: "Escape"}}) },
		func() error { return b.pressCloser(ctx, p, opener) },
		// Some close only on a press elsewhere, and the pen is the one safe place for that.
		func() error {
			if !b.penMarked {
				return ErrNoControl
			}
			return b.pressPart(ctx, b.Description.penPart())
		},
	}
	first := b.closers[opener.Selector]
	if p.role == roleField && p.outer != nil && first == 1 {
		// A colour picker takes Escape for "cancel". A press outside it confirms the value, even if it stays open.
		_ = ways[0]()
	}
	for way := first; way < len(ways); way++ {
		if ways[way]() != nil {
			continue
		}
		gone, err := b.await(ctx, p, false, patience/2)
		if err != nil {
			return err
		}
		if gone {
			if b.closers[opener.Selector] = way; way == 0 && b.bound[opener.Selector] != b.penElement() {
				return nil
			}
			return b.regainPen(ctx)
		}
	}
	// One that has never closed is a panel, which the region keeps clear of.
	if _, closes := b.closers[opener.Selector]; !closes {
		b.closers[opener.Selector] = len(ways)
	}
	return b.regainPen(ctx)
}
