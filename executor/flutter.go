package executor

import (
	"context"
	"errors"
	"strings"

	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/tap"
)

// turnOnSemantics has a Flutter app describe itself, if a search could not tell, and reports whether to search again.
func (b *batch) turnOnSemantics(ctx context.Context, search error) bool {
	if !errors.Is(search, tap.ErrCannotTell) || b.hold != nil {
		return false
	}
	pressed := locate.TurnOnSemantics(ctx, b.page, func(ref string) bool {
		// A condition is tested with the guard off, and no press goes without it.
		if b.stopGuard == nil {
			defer b.disarm(ctx)
		}
		return b.arm(ctx) == nil && b.click(ctx, Action{Act: "click", Ref: ref}).Dispatch != NotSent
	})
	b.pressedSwitch = b.pressedSwitch || pressed
	return pressed
}

// withSwitchNote adds to a step's note that Flutter's switch was pressed for it.
func (b *batch) withSwitchNote(step Step) Step {
	if b.pressedSwitch {
		step.Note = strings.TrimSuffix(locate.SemanticsNote+"; "+step.Note, "; ")
	}
	b.pressedSwitch = false
	return step
}
