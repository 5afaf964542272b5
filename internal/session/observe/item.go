package observe

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// How much of each piece of page text a line shows.
const (
	nameLength   = 100
	optionLength = 40
	mostOptions  = 12
	mostBlockers = 12
)

// Item is one control, text, container or canvas of an observation.
type Item struct {
	// Change is added, changed, moved or removed, and empty in a whole observation.
	Change string `json:"change,omitempty"`
	// Ref is empty for text and pictures.
	Ref   string `json:"ref,omitempty"`
	Role  string `json:"role"`
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
	// States are words such as checked, disabled and invalid(too short).
	States []string `json:"states,omitempty"`
	// Rules are a field's constraints, such as required and maxlength=8.
	Rules   []string `json:"rules,omitempty"`
	Options []string `json:"options,omitempty"`
	// BlockedBy lists the fields for which the browser would not submit a form.
	BlockedBy []string `json:"blocked_by,omitempty"`
	// Content is what a canvas shows, or what changed on it.
	Content string `json:"content,omitempty"`
	// Depth counts the forms, dialogs, frames and scroll containers around the item.
	Depth int `json:"depth,omitempty"`
	// Distance is how far the item is out of view, in pixels.
	Distance int `json:"distance,omitempty"`
}

// key identifies an item from one look to the next.
type key struct {
	frame    *page.Frame
	id, part int
}

// entry is an item, with what it takes to follow it between looks.
type entry struct {
	Item
	key
	// meaning goes back to the page once the item has been shown.
	meaning json.RawMessage
	// context is the leading text of a control's row.
	context string
	content *content
	// drawing is the id of the SVG drawing that a text is part of.
	drawing int
	// reported is set once an observation has shown the item.
	reported bool
}

func (e *entry) isCanvas() bool { return (e.Role == "canvas" || e.Role == svgRole) && e.Ref != "" }

// same reports whether two entries would read the same, apart from what a canvas shows.
func (e *entry) same(other *entry) bool {
	return e.Role == other.Role && e.Name == other.Name && e.Value == other.Value && string(e.meaning) == string(other.meaning) &&
		slices.Equal(e.States, other.States) && slices.Equal(e.BlockedBy, other.BlockedBy) && e.sameRules(other)
}

// onlyContextDiffers reports whether a control is as it was, in a row that is not.
func (e *entry) onlyContextDiffers(was *entry) bool {
	twin := *e
	twin.meaning = was.meaning
	return e.context != was.context && twin.same(was)
}

func (e *entry) sameRules(other *entry) bool {
	return slices.Equal(e.Rules, other.Rules) && slices.Equal(e.Options, other.Options)
}

// head returns the ref, role and name, with at most length characters of the name.
func (item *Item) head(length int) string {
	head := strings.TrimSpace(item.Ref + " " + item.Role)
	if item.Name == "" {
		return head
	}
	if item.Ref != "" {
		length = min(length, nameLength)
	}
	return head + " " + safetext.Quote(item.Name, length)
}

// status returns the value and the states, with a leading space.
func (item *Item) status(length int) string {
	var status string
	if item.Value != "" {
		status = " = " + strconv.Quote(safetext.Cut(item.Value, length))
	}
	status += words(item.States)
	if len(item.BlockedBy) > 0 {
		status += " submit blocked by" + words(item.BlockedBy[:min(len(item.BlockedBy), mostBlockers)]) + more(len(item.BlockedBy)-mostBlockers)
	}
	return status
}

// limits returns the rules and the options, with a leading space. Longer lines list more options.
func (item *Item) limits(length int) string {
	limits := words(item.Rules)
	if len(item.Options) == 0 {
		return limits
	}
	limits += " options"
	shown := min(len(item.Options), max(mostOptions, length/optionLength))
	for _, option := range item.Options[:shown] {
		limits += " " + safetext.Quote(option, optionLength)
	}
	return limits + more(len(item.Options)-shown)
}

func (item *Item) line(length int) string {
	return item.head(length) + item.status(length) + item.limits(length)
}

func words(list []string) string {
	if len(list) == 0 {
		return ""
	}
	return " " + safetext.Line(strings.Join(list, " "))
}

func more(count int) string {
	if count <= 0 {
		return ""
	}
	return fmt.Sprintf(" [%d more]", count)
}
