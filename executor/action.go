package executor

import (
	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/page"
)

// Action is one step of a batch. Act says which, and so which other fields apply.
// Coordinates are CSS pixels from the top left of the target's content box, before any transform.
type Action struct {
	// Act is stroke, click, drag, release, hover, scroll, pinch, press, fill, type, select, select_text, upload,
	// goto, reload, wait, expect, dialog, follow or screenshot.
	Act string `json:"act"`

	// Ref names the target by a ref from an observation, Selector by CSS.
	Ref      string `json:"ref,omitempty"`
	Selector string `json:"selector,omitempty"`
	// Object names an object on a canvas, by name or path, for a pointer action, wait or expect. Ref or Selector may narrow the canvas.
	Object string `json:"object,omitempty"`
	// Name is the target of a click by whatever it is called: an object, or else a text on a canvas or a control.
	Name string `json:"-"`
	// At is the place to click, hover, scroll or start a drag: in the target, or in the
	// viewport when there is no target. By default it is a point of the target that nothing covers.
	At *page.Point `json:"at,omitempty"`

	// Path holds the points of a stroke or a drag.
	Path []page.Point `json:"path,omitempty"`
	// Color, Width and Opacity say what ink a stroke should leave, where that is known. They set nothing.
	Color   string  `json:"color,omitempty"`
	Width   float64 `json:"width,omitempty"`
	Opacity float64 `json:"opacity,omitempty"`
	// Ink is the line that the ink should follow, for an app that bends it away from Path.
	Ink []page.Point `json:"ink,omitempty"`
	// Tolerance is how much further than usual the ink may stray, in pixels.
	Tolerance float64 `json:"tolerance,omitempty"`

	// A drag without a Path ends at ToRef, ToSelector or ToObject, at the point To, or By away from its start.
	ToRef      string      `json:"to_ref,omitempty"`
	ToSelector string      `json:"to_selector,omitempty"`
	ToObject   string      `json:"to_object,omitempty"`
	To         *page.Point `json:"to,omitempty"`
	// By is also how far a scroll turns the wheel, or a hover moves the pointer: right and down, in pixels.
	By *page.Point `json:"by,omitempty"`

	// Hold keeps a drag's pointer down until a release, or the end of the batch.
	Hold bool `json:"hold,omitempty"`
	// Scale is how many times further apart a pinch's fingers end than they start, from 0.1 to 10.
	Scale float64 `json:"scale,omitempty"`
	// Files are the paths of the files to upload.
	Files []string `json:"files,omitempty"`

	// Pointer is mouse, pen or touch. Pressure, above 0 and at most 1, is for the last two, and alone it means a pen.
	Pointer  string   `json:"pointer,omitempty"`
	Pressure *float64 `json:"pressure,omitempty"`
	// Button is left, middle or right, and Count is 2 for a double click.
	Button string `json:"button,omitempty"`
	Count  int    `json:"count,omitempty"`
	// Modifiers are held during a pointer action: Alt, Control, Meta, Shift.
	Modifiers []string `json:"modifiers,omitempty"`

	// Key is the key or chord to press, such as "Enter" or "Control+z". ControlOrMeta is Meta in a page on a Mac.
	Key string `json:"key,omitempty"`
	// Text is what to enter, select or wait for. For a pointer action it names the target: a text on a canvas, or a control.
	// Value is what to fill in or select, or what a field is expected to hold.
	Text  *string `json:"text,omitempty"`
	Value *string `json:"value,omitempty"`

	// Force sends a click or an Enter even though its form is invalid.
	Force bool `json:"force,omitempty"`
	// Values are the options to select in a list that takes several.
	Values []string `json:"values,omitempty"`
	// URL is where goto goes, or part of the address that wait and expect look for.
	URL string `json:"url,omitempty"`
	// State is what wait and expect look for in the target: visible, hidden, enabled, disabled, checked or unchecked.
	State string `json:"state,omitempty"`
	// Seconds is the longest that wait waits, and how long a click or a press is held.
	Seconds float64 `json:"seconds,omitempty"`
	// Accept says whether dialog accepts or dismisses. Text is its answer to a prompt.
	Accept *bool `json:"accept,omitempty"`
	// Tab is the tab that follow goes to: 0 is the first, and by default it is the newest pop-up.
	Tab *int `json:"tab,omitempty"`
	// Changed limits a screenshot to what differs from the last, and MaxWidth scales it down.
	Changed  bool `json:"changed,omitempty"`
	MaxWidth int  `json:"max_width,omitempty"`

	// object or place is what Name was found to stand for.
	object *locate.Target
	place  *candidate
}
