package toolbox

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// maxChoices bounds the swatches or sizes of one tool.
const maxChoices = 1024

// Description says where an app's surface and tools are, in a form that a person can read and correct.
// In a selector, " >>> " steps into a shadow root.
type Description struct {
	Surface string `json:"surface"`
	// Region fixes the part to paint on. Without it, the free part is measured each time.
	Region *page.Rect `json:"region,omitempty"`
	Pen    *Control   `json:"pen,omitempty"`
	Color  *Tool      `json:"color,omitempty"`
	Size   *Tool      `json:"size,omitempty"`
	Undo   *Control   `json:"undo,omitempty"`
	Clear  *Control   `json:"clear,omitempty"`
	// Menu shows Clear, when that is hidden.
	Menu *Control `json:"menu,omitempty"`
	// Notes are remarks for the reader. Nothing acts on them.
	Notes []string `json:"notes,omitempty"`
}

// Control is something to press or fill in.
type Control struct {
	Selector string `json:"selector"`
	// Label is what the control is called. When it is given, a control of another name is refused.
	Label string `json:"label,omitempty"`
	// Option is the value to choose, when the control is a select.
	Option string `json:"option,omitempty"`
	// Hidden says that the control shows only once its opener has been pressed.
	Hidden bool `json:"hidden,omitempty"`
	// At is where to press it, in its own CSS pixels, when that matters.
	At *page.Point `json:"at,omitempty"`
	// Input is the selector of a hidden colour input whose picker the control opens.
	Input string `json:"input,omitempty"`
}

// Tool is the ways of setting the colour or the size.
type Tool struct {
	// Opener shows the pop-over that holds the hidden controls.
	Opener *Control `json:"opener,omitempty"`
	// Outer shows Opener, when that is hidden in a pop-over itself.
	Outer   *Control `json:"outer,omitempty"`
	Field   *Field   `json:"field,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
}

// Field is a control that takes a value: a colour input, a hex field, a slider or a number field.
type Field struct {
	Control
	// Bare says that a hex field takes its digits without the "#".
	Bare bool `json:"bare,omitempty"`
	// Min, Max and Step are the sizes that the field takes. A step of 0 allows any.
	Min  float64 `json:"min,omitempty"`
	Max  float64 `json:"max,omitempty"`
	Step float64 `json:"step,omitempty"`
	// Less and More make the field a number that is only read, and is moved a step at a time by these buttons.
	Less *Control `json:"less,omitempty"`
	More *Control `json:"more,omitempty"`
	// Then holds the keys that make the app take the value: Enter, Tab or both.
	Then []string `json:"then,omitempty"`
	// Track makes the field a slider that states no values. Its sizes are then pixels from its left end.
	Track *Track `json:"track,omitempty"`
}

// Track says how to work a slider that is a plain element or a canvas.
type Track struct {
	// Y is how far below its top the pointer goes.
	Y float64 `json:"y"`
	// Handle is the selector of what is dragged along it. With none, the slider itself is pressed.
	Handle string `json:"handle,omitempty"`
}

// Choice is a swatch or a size button.
type Choice struct {
	Color string  `json:"color,omitempty"`
	Size  float64 `json:"size,omitempty"`
	Control
	// Hue is pressed first, when the choice is a position of a colour square that has a hue strip.
	Hue *Control `json:"hue,omitempty"`
}

func (t *Tool) choices() []Choice {
	if t == nil {
		return nil
	}
	return t.Choices
}

// A part is one control of a description, with its place in it.
type part struct {
	*Control
	// path names it in messages, as "color.choices[3]".
	path string
	role role
	// opener shows it when it is hidden.
	opener *Control
	// outer shows that opener when it is hidden.
	outer *Control
	// color is what a swatch should look like.
	color string
}

type role int

const (
	rolePen role = iota
	roleOpener
	roleField
	roleReadout
	roleTrack
	roleChoice
	roleUndo
	roleClear
)

func (t *Tool) openerPart(name string) part {
	return part{Control: t.Opener, path: name + ".opener", role: roleOpener, opener: t.Outer}
}

// openerPart returns the control that shows a hidden one.
func (p part) openerPart(path string) part {
	return part{Control: p.opener, path: path, role: roleOpener, opener: p.outer}
}

func (t *Tool) fieldPart(name string) part {
	field := part{Control: &t.Field.Control, path: name + ".field", role: roleField, opener: t.Opener, outer: t.Outer}
	if t.Field.Less != nil {
		field.role = roleReadout
	} else if t.Field.Track != nil {
		field.role = roleTrack
	}
	return field
}

func (t *Tool) stepperParts(name string) []part {
	return []part{
		{Control: t.Field.Less, path: name + ".field.less", role: roleChoice},
		{Control: t.Field.More, path: name + ".field.more", role: roleChoice},
	}
}

func (t *Tool) choicePart(name string, index int) part {
	choice := &t.Choices[index]
	return part{&choice.Control, fmt.Sprintf("%s.choices[%d]", name, index), roleChoice, t.Opener, t.Outer, normalColor(choice.Color)}
}

func (t *Tool) huePart(name string, index int) part {
	return part{Control: t.Choices[index].Hue, path: fmt.Sprintf("%s.choices[%d].hue", name, index), role: roleChoice, opener: t.Opener, outer: t.Outer}
}

func (t *Tool) parts(name string) []part {
	if t == nil {
		return nil
	}
	parts := []part{{Control: t.Outer, path: name + ".outer", role: roleOpener}, t.openerPart(name)}
	if t.Field != nil {
		parts = slices.Concat(parts, t.stepperParts(name), []part{t.fieldPart(name)})
	}
	for index := range t.Choices {
		parts = append(parts, t.huePart(name, index), t.choicePart(name, index))
	}
	return parts
}

func (d *Description) penPart() part  { return part{Control: d.Pen, path: "pen", role: rolePen} }
func (d *Description) undoPart() part { return part{Control: d.Undo, path: "undo", role: roleUndo} }
func (d *Description) clearPart() part {
	return part{Control: d.Clear, path: "clear", role: roleClear, opener: d.Menu}
}

func (d *Description) parts() []part {
	parts := slices.Concat([]part{d.penPart()}, d.Color.parts("color"), d.Size.parts("size"),
		[]part{d.undoPart(), {Control: d.Menu, path: "menu", role: roleOpener}, d.clearPart()})
	return slices.DeleteFunc(parts, func(p part) bool { return p.Control == nil })
}

// Validate reports the first entry that cannot be right on any page.
func (d Description) Validate() error {
	if strings.TrimSpace(d.Surface) == "" {
		return fault.Input(`surface: a selector is needed, as in "surface": "#canvas"`)
	}
	if r := d.Region; r != nil && (r.X < 0 || r.Y < 0 || r.Width < 1 || r.Height < 1) {
		return fault.Input("region: it must start at 0,0 or beyond and be at least 1x1")
	}
	if err := d.Color.validate("color"); err != nil {
		return err
	}
	if err := d.Size.validate("size"); err != nil {
		return err
	}
	for _, p := range d.parts() {
		if strings.TrimSpace(p.Selector) == "" {
			return fault.Input(`%s: a selector is needed, as in {"selector": "#pen"}`, p.path)
		}
		if p.Hidden && p.opener == nil {
			return fault.Input(`%s: it is hidden, and no opener is given: add "opener": {"selector": "#more"} to its tool, or drop "hidden"`, p.path)
		}
		if p.At != nil && min(p.At.X, p.At.Y) < 0 {
			return fault.Input("%s.at: write it as [x, y] in pixels from the control's top left corner", p.path)
		}
	}
	return nil
}

func (t *Tool) validate(name string) error {
	switch {
	case t == nil:
		return nil
	case t.Field == nil && len(t.Choices) == 0:
		return fault.Input(`%s: a field or some choices are needed, as in "field": {"selector": "#%[1]s"} or "choices": [{"%[1]s": ..., "selector": "#first"}]`, name)
	case len(t.Choices) > maxChoices:
		return fault.Input("%s.choices: there are %d, and the limit is %d", name, len(t.Choices), maxChoices)
	}
	for index, choice := range t.Choices {
		if name == "color" && normalColor(choice.Color) == "" {
			return fault.Input("color.choices[%d]: %s is not a colour like #1a2b3c", index, safetext.Quote(choice.Color, 40))
		}
		if name == "size" && choice.Size <= 0 {
			return fault.Input("size.choices[%d]: the size must be above 0", index)
		}
	}
	if t.Field == nil {
		return nil
	}
	if f := t.Field; name == "size" && (f.Min <= 0 || f.Max < f.Min || f.Step < 0) {
		return fault.Input(`size.field: min must be above 0, max at least min, and step not negative, as in "min": 1, "max": 40, "step": 1`)
	}
	if f := t.Field; (f.Less != nil || f.More != nil) && (f.Less == nil || f.More == nil || f.Step == 0 || name != "size") {
		return fault.Input("%s.field: less and more go together, in a size field with a step", name)
	}
	if f := t.Field; f.Track != nil && (name != "size" || f.Less != nil || f.Track.Y < 0) {
		return fault.Input(`%s.field: a track is for a size field with no stepper, as in "track": {"y": 8}`, name)
	}
	for _, key := range t.Field.Then {
		if key != "Enter" && key != "Tab" {
			return fault.Input("%s.field.then: %s is neither Enter nor Tab", name, safetext.Quote(key, 40))
		}
	}
	return nil
}

var hexColor = regexp.MustCompile(`^#?([0-9a-fA-F]{3}){1,2}$`)

// normalColor returns a hex colour as #rrggbb, or "" for anything else.
func normalColor(text string) string {
	if !hexColor.MatchString(text) {
		return ""
	}
	d := strings.ToLower(strings.TrimPrefix(text, "#"))
	if len(d) == 3 {
		d = string([]byte{d[0], d[0], d[1], d[1], d[2], d[2]})
	}
	return "#" + d
}
