package executor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Traits is what sets a kind of action apart, for code that schedules or reports actions.
type Traits struct {
	// Draws means that it leaves ink. Such actions go in runs, and are never kept waiting.
	Draws bool
	// Passive means that it sends no input, so the guard is off for it.
	Passive bool
	// ReadOnly means that it changes nothing in any page.
	ReadOnly bool
	// SetsOff means that it tends to start something which the next step should wait for.
	SetsOff bool
	// NeedsRest means that the page settles before it, whatever came before.
	NeedsRest bool
	// MidDrag means that it may come while a drag is held.
	MidDrag bool
	// SessionOnly means that it reaches beyond one page, so only Session.Batch performs it.
	SessionOnly bool
}

// Traits returns the traits of the action's kind. An unknown kind has none.
func (a Action) Traits() Traits { return kinds[a.Act].Traits }

// A kind is one value of Action.Act.
type kind struct {
	Traits
	// fields lists the JSON fields that it takes, besides act.
	fields string
	// validate checks what can be checked without the page. It may be nil.
	validate func(Action) error
	// perform carries the action out, unless it draws or is for the session only.
	perform func(*batch, context.Context, Action) Step
	// ahead, if set, returns its segment for a control that was aimed at ahead of its turn, or nil if it needs a step of its own.
	ahead func(Action, *target, *control) *segment
}

const (
	elementFields   = "ref selector "
	pointerFields   = elementFields + "object text at modifiers pointer pressure "
	conditionFields = elementFields + "object text value state url "
)

var kinds = map[string]kind{
	"stroke":  {Traits{Draws: true}, elementFields + "path color width opacity ink tolerance modifiers pointer pressure", validateStroke, nil, nil},
	"click":   {Traits{SetsOff: true}, pointerFields + "button count seconds force", validateClick, (*batch).click, clickAhead},
	"hover":   {Traits{MidDrag: true}, pointerFields + "by", validateHover, (*batch).hover, nil},
	"scroll":  {Traits{}, pointerFields + "by", validateScroll, (*batch).scroll, nil},
	"drag":    {Traits{}, pointerFields + "button path to to_ref to_selector to_object by hold", validateDrag, (*batch).drag, nil},
	"release": {Traits{MidDrag: true, SetsOff: true}, "", nil, (*batch).release, nil},
	"pinch":   {Traits{}, pointerFields + "scale", validatePinch, (*batch).pinch, nil},
	"upload":  {Traits{SetsOff: true}, elementFields + "object text at files", validateUpload, (*batch).upload, nil},

	"press":       {Traits{MidDrag: true, SetsOff: true}, elementFields + "key seconds force", validatePress, (*batch).press, pressAhead},
	"type":        {Traits{MidDrag: true, SetsOff: true}, elementFields + "text force", validateType, (*batch).typeText, nil},
	"fill":        {Traits{}, elementFields + "text value", validateFill, (*batch).fill, fillAhead},
	"select":      {Traits{SetsOff: true}, elementFields + "value values text", validateSelect, (*batch).choose, nil},
	"select_text": {Traits{}, elementFields + "text", validateSelectText, (*batch).selectText, nil},

	"goto":       {Traits{Passive: true, SetsOff: true}, "url", validateGoto, (*batch).navigate, nil},
	"reload":     {Traits{Passive: true, SetsOff: true}, "", nil, (*batch).reload, nil},
	"dialog":     {Traits{MidDrag: true, Passive: true, SetsOff: true}, "accept text", nil, (*batch).answer, nil},
	"wait":       {Traits{MidDrag: true, Passive: true, ReadOnly: true}, conditionFields + "seconds", validateWait, (*batch).wait, nil},
	"expect":     {Traits{MidDrag: true, Passive: true, ReadOnly: true, NeedsRest: true}, conditionFields, validateExpect, (*batch).expect, nil},
	"follow":     {Traits{Passive: true, ReadOnly: true, SessionOnly: true, SetsOff: true}, "tab", nil, nil, nil},
	"screenshot": {Traits{MidDrag: true, Passive: true, ReadOnly: true, SessionOnly: true}, elementFields + "changed max_width", nil, nil, nil},
}

// Acts returns the values that Action.Act may have.
func Acts() []string { return slices.Sorted(maps.Keys(kinds)) }

func unknownKind(act string) error {
	known := strings.Join(Acts(), ", ")
	if act == "" {
		return fmt.Errorf(`"act" is missing; it is one of %s`, known)
	}
	return fmt.Errorf("unknown action %s; the actions are %s", safetext.Quote(act, 40), known)
}
