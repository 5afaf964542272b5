package tap

import (
	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/drawing"
)

// `make api` copies the comments in this file from the types that they describe.

// A List is what one canvas, or one stack of canvases, shows now.
//
//	struct {
//		// Ref names the canvas. For a stack it names the lowest of the largest.
//		Ref string `json:"ref"`
//		// Layers names every canvas of a stack, bottom first. It is empty for a single canvas.
//		Layers []string `json:"layers,omitempty"`
//		// Frame is equal for canvases of the same document.
//		Frame string `json:"frame,omitempty"`
//		// Box is the content box in its document. Boxes of one Frame place neighbouring canvases.
//		Box Box `json:"box"`
//		// Width and Height are the size of the content box before any CSS transform.
//		Width  float64 `json:"width"`
//		Height float64 `json:"height"`
//		// PixelRatio is the number of canvas pixels to a CSS pixel.
//		PixelRatio float64 `json:"pixel_ratio"`
//		// Context is "2d", "webgl", "webgl2", "webgpu" or "bitmaprenderer", or empty when none was seen. For an <svg> element it is "svg".
//		Context string `json:"context,omitempty"`
//
//		// Truncated means that more was drawn than the tap keeps, so items are missing.
//		Truncated bool `json:"truncated,omitempty"`
//		// Partial means that the tap arrived after drawing may have begun. A reload completes the list.
//		Partial bool `json:"partial,omitempty"`
//		// Unsettled means that the drawing was still changing when it was read.
//		Unsettled bool `json:"unsettled,omitempty"`
//		// Unread says why a part of what the canvas shows is missing, as when a shader could not be followed.
//		Unread string `json:"unread,omitempty"`
//		// NoStream means that the canvas holds only pixels: WebGPU, raw pixel data or drawing that was missed.
//		NoStream bool `json:"no_stream,omitempty"`
//
//		// Texts, Shapes and Images are each in paint order. Order places them among one another.
//		Texts  []Text  `json:"texts,omitempty"`
//		Shapes []Shape `json:"shapes,omitempty"`
//		Images []Image `json:"images,omitempty"`
//		// Labels is the document's own text that lies over or near the canvas, in document order.
//		Labels []Label `json:"labels,omitempty"`
//	}
//
// Its methods:
//
//	Validate() error
type List = display.List

// A Text is one label: one drawing call, or glyphs that were drawn one by one and joined again.
//
//	struct {
//		Order int    `json:"order"`
//		Text  string `json:"text"`
//		// Box is the upright box around the text: its advance by its font size, turned by Rotation.
//		Box Box `json:"box"`
//		// Anchor is the point at which the text was drawn.
//		Anchor Point `json:"anchor"`
//		// Align is "left", "center" or "right": where Anchor lies along the text.
//		Align string `json:"align"`
//		// Baseline is "top", "hanging", "middle", "alphabetic", "ideographic" or "bottom".
//		Baseline string  `json:"baseline"`
//		Rotation float64 `json:"rotation,omitempty"`
//		// Advance is the length of the text along its baseline, and Size its font size.
//		Advance float64 `json:"advance"`
//		Size    float64 `json:"size"`
//		Bold    bool    `json:"bold,omitempty"`
//		Color   Color   `json:"color"`
//		// Shown and Clip are set when part of the text is clipped away or covered. Shown is what can
//		// still be read, with "…" for each missing run, and Clip is the box around that.
//		Shown string `json:"shown,omitempty"`
//		Clip  *Box   `json:"clip,omitempty"`
//		// Words holds the words that can be read, unless the text is a single word and all of it shows.
//		Words []Word `json:"words,omitempty"`
//	}
type Text = display.Text

// A Word is a run of characters between spaces.
//
//	struct {
//		Text string `json:"text"`
//		Box  Box    `json:"box"`
//	}
type Word = display.Word

// A Shape is a path that was filled, stroked, or both one after the other.
//
//	struct {
//		Order int `json:"order"`
//		// Box surrounds the path, without the width of its stroke and before Clip.
//		Box    Box       `json:"box"`
//		Paths  []Subpath `json:"paths"`
//		Fill   *Paint    `json:"fill,omitempty"`
//		Stroke *Paint    `json:"stroke,omitempty"`
//		// Width and Dash describe the stroke.
//		Width float64   `json:"width,omitempty"`
//		Dash  []float64 `json:"dash,omitempty"`
//		// Clip is the box around the clipping region that the shape was drawn under, if there was one.
//		Clip *Box `json:"clip,omitempty"`
//	}
type Shape = display.Shape

// A Subpath is a run of connected segments. A rectangle is Start and three lines, closed.
//
//	struct {
//		Start    Point     `json:"start"`
//		Segments []Segment `json:"segments,omitempty"`
//		Closed   bool      `json:"closed,omitempty"`
//	}
//
// Its methods:
//
//	Points() []Point
type Subpath = display.Subpath

// A Segment leads from the end of the one before it to To. It is a straight line unless Curve or Arc is set.
// An arc begins exactly where the segment before it ends: the line that leads to it is a segment of its own.
//
//	struct {
//		To Point `json:"to"`
//		// Curve holds the control points of a cubic Bézier curve. Quadratic curves and ellipses become cubics.
//		Curve *[2]Point `json:"curve,omitempty"`
//		Arc   *Arc      `json:"arc,omitempty"`
//	}
type Segment = display.Segment

// An Arc is part of a circle. Sweep is positive when clockwise on screen, and at most a full turn.
//
//	struct {
//		Center Point   `json:"center"`
//		Radius float64 `json:"radius"`
//		Start  float64 `json:"start"`
//		Sweep  float64 `json:"sweep"`
//	}
//
// Its methods:
//
//	At(angle float64) Point
type Arc = display.Arc

// Paint is what a shape is filled or stroked with. The context's global alpha is part of every colour.
//
//	struct {
//		// Color is the solid colour, a gradient's most opaque stop, or grey for a pattern.
//		Color Color  `json:"color"`
//		Stops []Stop `json:"stops,omitempty"`
//		// Direction is the way from a linear gradient's first stop to its last, as -1, 0 or 1 on each axis, where that is known.
//		Direction *Point `json:"direction,omitempty"`
//		Pattern   bool   `json:"pattern,omitempty"`
//	}
type Paint = display.Paint

// A Stop is one colour of a gradient.
//
//	struct {
//		Offset float64 `json:"offset"`
//		Color  Color   `json:"color"`
//	}
type Stop = display.Stop

// An Image is a block of pixels whose content the tap cannot read.
//
//	struct {
//		Order int `json:"order"`
//		Box   Box `json:"box"`
//		// Kind is "image", "video", "canvas", "bitmap" or "pixels" (putImageData).
//		Kind string `json:"kind"`
//		// Name is the image's alternative text or file name, if it has one.
//		Name  string  `json:"name,omitempty"`
//		Alpha float64 `json:"alpha"`
//	}
type Image = display.Image

// A Label is a line of DOM text. Its boxes may lie outside the canvas.
//
//	struct {
//		Text     string  `json:"text"`
//		Box      Box     `json:"box"`
//		Rotation float64 `json:"rotation,omitempty"`
//		Size     float64 `json:"size"`
//		Bold     bool    `json:"bold,omitempty"`
//		Color    Color   `json:"color"`
//		// Swatch is a small coloured element just before the text, as in a legend.
//		Swatch *Swatch `json:"swatch,omitempty"`
//	}
type Label = display.Label

// A Swatch is a legend's sample of a colour. Fill or Border may be transparent.
//
//	struct {
//		Box    Box   `json:"box"`
//		Fill   Color `json:"fill"`
//		Border Color `json:"border"`
//	}
type Swatch = display.Swatch

// A Color is sRGB with straight alpha. In JSON it is "#rrggbb" or "#rrggbbaa".
//
//	struct{ R, G, B, A uint8 }
//
// Its methods:
//
//	String() string
//	MarshalText() ([]byte, error)
//	UnmarshalText(text []byte) error
type Color = display.Color

// A Box is an upright rectangle in CSS pixels.
//
//	struct {
//		X      float64 `json:"x"`
//		Y      float64 `json:"y"`
//		Width  float64 `json:"width"`
//		Height float64 `json:"height"`
//	}
//
// Its methods:
//
//	Right() float64
//	Bottom() float64
//	Center() Point
//	Area() float64
//	Contains(p Point) bool
//	Union(other Box) Box
//	Intersect(other Box) Box
type Box = display.Box

// A Point is a position in CSS pixels.
//
//	struct {
//		X float64 `json:"x"`
//		Y float64 `json:"y"`
//	}
type Point = display.Point

// A Line is words that read on from one another. An ellipsis stands for a part that is hidden.
//
//	struct {
//		Text string `json:"text"`
//		Box  Box    `json:"box"`
//		// Mark says what is drawn in a table's cell that has no text: "checked", "unchecked", or an object's description.
//		Mark string `json:"mark,omitempty"`
//		// Words is left out of JSON, where it would more than double the size.
//		Words []Word `json:"-"`
//		// contains filtered or unexported fields
//	}
type Line = drawing.Line

// A Table is text laid out as a grid. Every row has a cell for each column, and an empty cell has no Text.
//
//	struct {
//		Box  Box      `json:"box"`
//		Rows [][]Line `json:"rows"`
//		// contains filtered or unexported fields
//	}
type Table = drawing.Table

// An Object is something on a canvas that a person can point at.
//
//	struct {
//		// Name is the text that it holds or that labels it, an image's file, or else its colour and kind, as "red circle".
//		Name string `json:"name"`
//		// Path is unique on its canvas: "Loader/MODEL" is in the box "Loader", and "red circle#2" is one of several.
//		Path string `json:"path"`
//		// Kind is a plain word such as circle, rectangle, line, image, checkbox or text.
//		Kind string `json:"kind"`
//		// Color is the fill, or else the stroke. An image's is transparent.
//		Color display.Color `json:"color"`
//		// Text is the text that names it, if one does.
//		Text string `json:"text,omitempty"`
//		// State is "checked" or "unchecked" for a checkbox, and "selected" for what has an editor's handles around it.
//		State string      `json:"state,omitempty"`
//		Box   display.Box `json:"box"`
//		// Point is where it is in front, unless it is Hidden.
//		Point  display.Point `json:"point"`
//		Hidden bool          `json:"hidden,omitempty"`
//		// CoveredBy is the path of an object that hides some or all of it.
//		CoveredBy string `json:"covered_by,omitempty"`
//		// Through is the path of a see-through object that lies over Point.
//		Through string `json:"through,omitempty"`
//		// Dangling marks a line that looks like a link, but could not be followed to an object at each end.
//		Dangling bool `json:"dangling,omitempty"`
//		// contains filtered or unexported fields
//	}
type Object = drawing.Object

// A Link is a line from one object to another, by their paths.
//
//	struct {
//		From string `json:"from"`
//		To   string `json:"to"`
//		// Directed means that an arrowhead points at To.
//		Directed bool `json:"directed,omitempty"`
//		// Label is a text that lies on the line.
//		Label string `json:"label,omitempty"`
//		// Unsure means that an end stops well short of its object or is as near to another, or that the line may be only a detail.
//		Unsure bool `json:"unsure,omitempty"`
//		// contains filtered or unexported fields
//	}
//
// Its methods:
//
//	String() string
type Link = drawing.Link
