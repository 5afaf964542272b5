package toolbox

import (
	"context"
	"slices"

	"github.com/underpaint/underpaint/page"
)

// tryPickerButtons returns the button that opens the browser's picker for a hidden colour input, as a field.
// Nothing in the markup ties the two, so the likely buttons are pressed.
func (b *Box) tryPickerButtons(ctx context.Context, seen []*candidate, shown toolControls) (field *candidate) {
	plain := slices.DeleteFunc(slices.Clone(seen), func(s *candidate) bool { return isChoice(s, seen) })
	for _, button := range colorTopic.openers(plain, shown) {
		var hides bool
		if err := button.element.Frame.Call(ctx, page.Isolated, "survey.hidesColorInput", &hides); err != nil || !hides {
			continue
		}
		_, err := b.peek(ctx, button, func(fresh []*candidate) error {
			if fresh[0].Input != "" && fresh[0].safe() && colorTopic.weigh(fresh[0]) != against {
				field = fresh[0]
			}
			return nil
		})
		if field != nil || err != nil {
			break
		}
	}
	return field
}

// openedInput returns a button as the face of the hidden colour input whose picker it has just opened, or nil.
func (b *Box) openedInput(ctx context.Context, button Control) (*candidate, error) {
	frame := b.bound[button.Selector].Frame
	var id int
	if err := frame.Call(ctx, page.Isolated, "survey.openColorInput", &id); err != nil || id == 0 {
		return nil, err
	}
	selectors, err := selectorsOf(ctx, frame.Element(id))
	if err != nil {
		return nil, err
	}
	button.Input = selectors[0]
	return b.locate(ctx, part{Control: &button})
}
