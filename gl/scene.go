// Package gl reads the scene graphs behind WebGL canvases as named objects, each with a point
// at which it is really in front. It finds Three.js, Babylon.js, PlayCanvas,
// PixiJS 8, Phaser and MapLibre GL in pages that
// expose nothing, and reading changes neither the scene nor the screen.
package gl

import "github.com/underpaint/underpaint/page"

// Status says whether a canvas could be read.
type Status string

// The values of Status. Only a Ready scene has objects.
const (
	// Ready means that the objects are those of the last frame drawn.
	Ready Status = "ready"
	// Idle means that the engine is known, but has not been seen to draw.
	Idle Status = "idle"
	// ContextLost means that the browser has taken the canvas's WebGL context away.
	ContextLost Status = "context lost"
	// UnknownEngine means that no adapter knows what draws on the canvas.
	UnknownEngine Status = "unknown engine"
)

// Visibility says how much of an object shows.
type Visibility string

// The values of Visibility.
const (
	// Visible means that nothing hides the part of the object that is inside the view.
	Visible Visibility = "visible"
	// PartlyHidden means that some of it shows, and some is behind something else.
	PartlyHidden Visibility = "partly hidden"
	// Hidden means that all of it is behind something else.
	Hidden Visibility = "hidden"
	// OffScreen means that it is outside the camera's view.
	OffScreen Visibility = "off screen"
	// Invisible means that it draws nothing.
	Invisible Visibility = "invisible"
	// Unknown means that it is drawn in a place that cannot be worked out.
	Unknown Visibility = "unknown"
)

// Clickable reports whether any of the object shows.
func (v Visibility) Clickable() bool { return v == Visible || v == PartlyHidden }

// Scene is what one viewport of one canvas shows. Its coordinates are CSS pixels from the
// top left of the canvas's content box.
type Scene struct {
	// Ref names the canvas.
	Ref string `json:"ref"`
	// Engine is three, babylon, playcanvas, pixi, phaser, maplibre or unknown.
	// It is canvas or webgl where the objects come from the drawing calls.
	Engine string `json:"engine"`
	Status Status `json:"status"`
	// Note is a caveat about this reading.
	Note string `json:"note,omitempty"`
	// Unread says why the canvas may show objects that are not listed.
	Unread string `json:"unread,omitempty"`
	// Width and Height are the canvas's.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Viewport is set when the canvas has several.
	Viewport *page.Rect `json:"viewport,omitempty"`
	// Objects are in depth-first order.
	Objects []Object `json:"objects"`
	// Links are the lines between the objects of a canvas with no engine.
	Links []Link `json:"links,omitempty"`
	// Omitted counts the objects that Trim left out.
	Omitted int `json:"omitted,omitempty"`

	canvas *page.Element
}

// Link is a line from one object to another, by their paths.
type Link struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Directed means that an arrowhead points at To.
	Directed bool `json:"directed,omitempty"`
	// Label is a text that lies on the line.
	Label string `json:"label,omitempty"`
	// Unsure means that an end stops well short of its object or is as near to another, or that the line may be only a detail.
	Unsure bool `json:"unsure,omitempty"`
}

// Object is a drawable thing, or a named group of them.
type Object struct {
	// Name is the app's name for it, or else a description such as "red box".
	Name string `json:"name"`
	// Path is unique on its canvas: "cake/slice#2" is the second slice, "trees/trees[7]" an instance.
	Path string `json:"path"`
	Type string `json:"type"`
	// Color is "#rrggbb", or empty when it has no single colour.
	Color string `json:"color,omitempty"`
	// Text is what a text object says.
	Text string `json:"text,omitempty"`
	// State is "checked" or "unchecked" for a drawn checkbox, and "selected" for a shape with an editor's handles around it.
	State string `json:"state,omitempty"`
	// X and Y are the click point. They are 0 unless Visibility is Clickable.
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// Box holds the part of the object that is inside the view, hidden or not.
	Box        page.Rect  `json:"box,omitzero"`
	Visibility Visibility `json:"visibility"`
	// HiddenBy is the path of an object in front of it, or a DOM element such as "<div#menu>".
	HiddenBy string `json:"hidden_by,omitempty"`
	// Through is the path of a see-through object that lies over the click point.
	Through string `json:"through,omitempty"`
	// Interactive means that the engine is known to have pointer handlers on it. Most engines cannot tell.
	Interactive bool `json:"interactive,omitempty"`
	// Reason says why it is Invisible or Unknown.
	Reason string `json:"reason,omitempty"`

	key key
	// alias is another name that it answers to, and segment the last part of its path.
	alias, segment string
	described      bool
	depth, ordinal int
}

// key identifies an object within its document.
type key struct {
	ID       int `json:"id"`
	Instance int `json:"instance"`
}
