package executor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// A kind is one value of Action.Act.
type kind struct {
	// fields lists the JSON fields that it takes, besides act.
	fields string
	// validate checks what can be checked without the page. It may be nil.
	validate func(Action) error
	// perform carries the action out. Strokes, which go in runs, have none.
	perform func(*batch, context.Context, Action) Step
	// passive means that it sends no input, so the guard stands down for it.
	passive bool
}

const (
	elementFields   = "ref selector "
	pointerFields   = elementFields + "object text at modifiers "
	conditionFields = elementFields + "text value state url "
)

func kinds() map[string]kind {
	return map[string]kind{
		"stroke": {fields: elementFields + "path color width opacity ink tolerance modifiers", validate: validateStroke},
		"click":  {fields: pointerFields + "button count force", validate: validateClick, perform: (*batch).click},
		"hover":  {fields: pointerFields, validate: needsPlace, perform: (*batch).hover},
		"scroll": {fields: pointerFields + "by", validate: validateScroll, perform: (*batch).scroll},
		"drag":   {fields: pointerFields + "button path to to_ref to_selector to_object by", validate: validateDrag, perform: (*batch).drag},
		"press":  {fields: elementFields + "key force", validate: validatePress, perform: (*batch).press},
		"fill":   {fields: elementFields + "text value", validate: validateFill, perform: (*batch).fill},

		"type":        {fields: elementFields + "text force", validate: validateType, perform: (*batch).typeText},
		"select":      {fields: elementFields + "value values text", validate: validateSelect, perform: (*batch).choose},
		"select_text": {fields: elementFields + "text", validate: validateSelectText, perform: (*batch).selectText},
		"goto":        {fields: "url", validate: validateGoto, perform: (*batch).navigate, passive: true},
		"wait":        {fields: conditionFields + "seconds", validate: validateWait, perform: (*batch).wait, passive: true},
		"expect":      {fields: conditionFields, validate: validateExpect, perform: (*batch).expect, passive: true},
		"dialog":      {fields: "accept text", perform: (*batch).answer, passive: true},
		"follow":      {fields: "tab", perform: (*batch).sessionOnly, passive: true},
		"screenshot":  {fields: elementFields + "changed max_width", perform: (*batch).sessionOnly, passive: true},
	}
}

// Acts returns the values that Action.Act may have.
func Acts() []string { return slices.Sorted(maps.Keys(kinds())) }

func unknownKind(act string) error {
	known := strings.Join(Acts(), ", ")
	if act == "" {
		return fmt.Errorf(`"act" is missing; it is one of %s`, known)
	}
	return fmt.Errorf("unknown action %s; the actions are %s", safetext.Quote(act, 40), known)
}
