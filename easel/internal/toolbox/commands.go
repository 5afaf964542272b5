package toolbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
)

const undoKeys = "ControlOrMeta+z"

// commandScore rates a button as the one for a verb: by its name or, when it has none, by its author's words.
func commandScore(s *candidate, verb, objects lexicon) int {
	name, own := s.name(), s.own()
	switch {
	case s.Kind != "button" || s.Hazard != "":
		return 0
	case name.any(verb) && name.only(verb, objects):
		return 2
	case name.silent() && own.any(verb) && !own.any(redoWords, colorWords, otherSizes, searchWords):
		return 1
	}
	return 0
}

func findUndo(seen []*candidate) *candidate {
	return best(seen, func(s *candidate) int { return commandScore(s, undoWords, undoObjects) })
}

func findClear(seen []*candidate) *candidate {
	return best(seen, func(s *candidate) int {
		name := s.name()
		score := commandScore(s, clearWords, clearObjects)
		// "Erase drawings" may be the eraser, as its author's words then show.
		if name.any(clearObjects) && (score > 0 || !slices.Contains(split(s.Code), "eraser") || name.any(wholeWords)) {
			return 2 * max(score, commandScore(s, erasing, clearObjects))
		}
		// A bare "Reset" may be that of the zoom, a form or any setting, unless its author's words say what it clears.
		code := split(s.Code)
		if code.any(otherSizes, searchWords) || slices.Contains(s.own(), "reset") && !code.any(clearObjects) && !slices.Contains(s.own(), "clear") {
			return 0
		}
		return score
	})
}

func findMenu(seen []*candidate) *candidate {
	return best(seen, func(s *candidate) int {
		if s.Kind != "button" || !s.safe() || !s.own().any(menuWords) || !s.name().only(menuWords, mainWords, openingWords) {
			return 0
		}
		if s.own().any(mainWords) {
			return 2
		}
		return 1
	})
}

// Undo presses the app's undo button once.
func (b *Box) Undo(ctx context.Context) error {
	undo := b.Description.undoPart()
	if undo.Control == nil {
		return fmt.Errorf("%w to undo a stroke", ErrNoControl)
	}
	s, err := b.ready(ctx, undo)
	if err == nil && s.Disabled {
		// An app may enable it a moment after the stroke.
		err = b.settle(ctx)
	}
	if err == nil {
		err = b.run(ctx, undo, []executor.Action{press(s.element, undo.Control)})
	}
	if err != nil {
		return err
	}
	b.Forget() // Some apps keep their settings in the history too.
	return b.Surface.Frame.NextFrames(ctx, 2)
}

// UndoByKeyboard presses the usual keys for undo. Only the canvas can show whether they work.
func (b *Box) UndoByKeyboard(ctx context.Context) error {
	var typing bool
	if err := b.Surface.Frame.Call(ctx, page.Isolated, "watch.typing", &typing); err != nil || typing || b.edited {
		return cmp.Or(err, fmt.Errorf("%w to undo a stroke, and the keys might change a text field", ErrNoControl))
	}
	if err := b.run(ctx, part{Control: &Control{Selector: undoKeys}, path: "undo"}, []executor.Action{{Act: "press", Key: undoKeys}}); err != nil {
		return err
	}
	b.Forget()
	// An app with no undo may take the letter for the shortcut of a tool.
	return cmp.Or(b.Surface.Frame.NextFrames(ctx, 2), b.regainPen(ctx))
}

// Clear presses the app's button for clearing the surface, and agrees if the app asks whether it should.
func (b *Box) Clear(ctx context.Context) error {
	button := b.Description.clearPart()
	if button.Control == nil {
		return fmt.Errorf("%w to clear the surface", ErrNoControl)
	}
	s, err := b.ready(ctx, button)
	if err != nil {
		return err
	}
	before, err := b.survey(ctx)
	if err != nil {
		return err
	}
	if !s.Disabled { // When it is, there is nothing to clear.
		err = b.run(ctx, button, []executor.Action{press(s.element, button.Control)})
	}
	if err == nil {
		err = b.settle(ctx)
	}
	if dialog := b.page.Dialog(); dialog != nil && dialog.Kind == "confirm" {
		err = errors.Join(b.page.Answer(ctx, true, ""), b.settle(ctx))
	} else if err == nil {
		err = b.agree(ctx, button, before)
	}
	if err == nil {
		err = b.closePopover(ctx, button)
	}
	if err != nil {
		return err
	}
	b.Forget()
	return b.regainPen(ctx)
}

// agree answers a question that the page itself has put up since the earlier survey.
func (b *Box) agree(ctx context.Context, button part, earlier []*candidate) error {
	seen, err := b.survey(ctx)
	if err != nil {
		return err
	}
	yes := best(newcomers(seen, earlier), func(s *candidate) int {
		if name := s.name(); s.Kind == "button" && s.Hazard == "" && name.any(agreeWords, clearWords) && name.only(agreeWords, clearWords, clearObjects) {
			return 1
		}
		return 0
	})
	if yes == nil {
		return nil
	}
	if err := b.run(ctx, button, []executor.Action{{Act: "click", Ref: yes.element.Ref}}); err != nil {
		return err
	}
	return b.settle(ctx)
}

// newcomers returns the controls that were not there before. One that was only rebuilt does not count.
func newcomers(seen, earlier []*candidate) []*candidate {
	type look struct {
		box  page.Rect
		name string
	}
	elements, looks := map[*page.Element]bool{}, map[look]bool{}
	for _, s := range earlier {
		elements[s.element], looks[look{s.Box, s.Name}] = true, true
	}
	return slices.DeleteFunc(slices.Clone(seen), func(s *candidate) bool { return elements[s.element] || looks[look{s.Box, s.Name}] })
}
