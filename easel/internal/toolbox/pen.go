package toolbox

import (
	"context"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/executor"
)

// penRank says how surely some words name the pen: 0 for not at all.
func penRank(w words) int {
	index := slices.IndexFunc(penWords, func(l lexicon) bool { return w.any(l) })
	if index < 0 || w.any(otherPens, dangerWords, colorWords, sizeWords, panelWords) {
		return 0
	}
	return len(penWords) - index
}

// namedPenRank is penRank for what a person reads, which must say nothing else.
func namedPenRank(name words) int {
	if !name.only(append([]lexicon{leaving}, penWords...)...) {
		return 0
	}
	return penRank(name)
}

// findPen returns the control that chooses the pen, if there is one.
func findPen(seen []*candidate) (pick, bool) {
	button := best(seen, func(s *candidate) int {
		rank := buttonPenRank(s, seen)
		if rank > 0 && s.chosen() {
			// The pen that the user has chosen is the one that they expect.
			rank += len(penWords)
		}
		if rank > 0 && amongTools(s, seen) {
			// Elsewhere, "draw" or "pencil" may be a style of line.
			rank += 2 * len(penWords)
		}
		return rank
	})
	if button != nil {
		return pick{candidate: button}, true
	}
	for _, s := range seen {
		if value, ok := penOption(s); ok {
			return pick{candidate: s, option: value}, true
		}
	}
	return pick{}, false
}

// otherPenButtons returns the named buttons beside a pen's that may be pens too, the likeliest first.
func otherPenButtons(seen []*candidate, pen *candidate) []*candidate {
	others := slices.DeleteFunc(slices.Clone(seen), func(s *candidate) bool {
		return s.Name == pen.Name || s.Family != pen.Family || s.Kind != "button" || !s.safe() || namedPenRank(s.name()) == 0
	})
	slices.SortStableFunc(others, func(a, b *candidate) int { return penRank(b.name()) - penRank(a.name()) })
	return others
}

func buttonPenRank(s *candidate, seen []*candidate) int {
	if s.Kind != "button" || !s.safe() {
		return 0
	}
	name := s.name()
	if rank := namedPenRank(name); rank > 0 {
		return rank
	}
	if amongTools(s, seen) && s.own().any(editIcons) && name.only(editIcons) {
		return max(1, penRank(s.own()))
	}
	// Among tools, the author's word will do for a name that is not understood, as in another language.
	if len(name) == 1 && !name.any(toolWords) && amongTools(s, seen) && !s.own().any(toolWords) && s.Name != "" && !name.silent() && !slices.ContainsFunc(seen, func(other *candidate) bool {
		return other != s && other.Family == s.Family && penRank(other.own()) == penRank(s.own())
	}) {
		return penRank(s.own())
	}
	// A row of swatches or sizes may have "brush" in every class.
	alike := 0
	for _, other := range seen {
		if other.Family == s.Family && other.Shape == s.Shape && other.Name == s.Name && penRank(other.own()) > 0 {
			alike++
		}
	}
	if !name.silent() || number(s.Name) > 0 && s.Shape == "" || alike > 2 || s.own().any(editIcons) {
		return 0
	}
	return penRank(s.own())
}

func amongTools(s *candidate, seen []*candidate) bool {
	return slices.ContainsFunc(seen, func(other *candidate) bool {
		return other != s && other.Family == s.Family && other.own().any(toolWords)
	})
}

func penOption(s *candidate) (value string, ok bool) {
	if s.Kind != "select" || !s.safe() {
		return "", false
	}
	top := 0
	for _, o := range s.Options {
		rank := namedPenRank(split(o.Name))
		if rank > 0 && o.Value == s.Value {
			return o.Value, true
		}
		if rank > top {
			value, top = o.Value, rank
		}
	}
	return value, top > 0
}

// penChosen reports whether the pen's control shows that the pen is chosen.
func penChosen(s *candidate, pen *Control) bool {
	if s.Kind == "select" {
		return s.Value == pen.Option
	}
	name := s.name()
	// A toggle names what its next press would do: "Stop drawing", or "Erase" where it said "Draw".
	return s.chosen() || name.any(leaving) || (s.Name != pen.Label && name.any(toolWords) && penRank(name) == 0 && penRank(split(pen.Label)) > 0)
}

// SelectPen chooses the pen, unless its control shows that it is chosen already.
func (b *Box) SelectPen(ctx context.Context) error {
	pen := b.Description.penPart()
	if pen.Control == nil {
		return nil
	}
	// A toggle that showed no state may have been on, in which case the first press turns it off.
	for presses := 0; ; presses++ {
		s, err := b.locate(ctx, pen)
		switch {
		case err != nil && presses > 0 && isMisfit(err):
			return nil // It made way for the drawing tools.
		case err != nil:
			return err
		case penChosen(s, pen.Control):
			b.penMarked = true
			return nil
		case presses > 0 && s.Chosen == nil && s.Kind != "select":
			return nil
		case presses == 2:
			return fmt.Errorf("the pen cannot be chosen: pressing %s has no effect", pen.describe(""))
		}
		if err := pen.check(s); err != nil {
			return err
		}
		if err := b.run(ctx, pen, []executor.Action{press(s.element, pen.Control)}); err != nil {
			return err
		}
		if err := b.settle(ctx); err != nil {
			return err
		}
		b.Forget()
	}
}
