// Package display describes what is visible on a canvas, as plain data that needs no browser.
//
// Every coordinate is in CSS pixels from the top left of the canvas's content box, with the
// drawing's transforms applied. Angles are radians, clockwise on screen from the x axis.
package display

// A List is what one canvas, or one stack of canvases, shows now.
type List struct {
	// Ref names the canvas. For a stack it names the lowest of the largest.
	Ref string `json:"ref"`
	// Layers names every canvas of a stack, bottom first. It is empty for a single canvas.
	Layers []string `json:"layers,omitempty"`
	// Frame is equal for canvases of the same document.
	Frame string `json:"frame,omitempty"`
	// Box is the content box in its document. Boxes of one Frame place neighbouring canvases.
	Box Box `json:"box"`
	// Width and Height are the size of the content box before any CSS transform.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// PixelRatio is the number of canvas pixels to a CSS pixel.
	PixelRatio float64 `json:"pixel_ratio"`
	// Context is "2d", "webgl", "webgl2", "webgpu" or "bitmaprenderer", or empty when none was seen. For an <svg> element it is "svg".
	Context string `json:"context,omitempty"`

	// Truncated means that more was drawn than the tap keeps, so items are missing.
	Truncated bool `json:"truncated,omitempty"`
	// Partial means that the tap arrived after drawing may have begun. A reload completes the list.
	Partial bool `json:"partial,omitempty"`
	// Unsettled means that the drawing was still changing when it was read.
	Unsettled bool `json:"unsettled,omitempty"`
	// Unread says why a part of what the canvas shows is missing, as when a shader could not be followed.
	Unread string `json:"unread,omitempty"`
	// NoStream means that the canvas holds only pixels: WebGPU, raw pixel data or drawing that was missed.
	NoStream bool `json:"no_stream,omitempty"`

	// Texts, Shapes and Images are each in paint order. Order places them among one another.
	Texts  []Text  `json:"texts,omitempty"`
	Shapes []Shape `json:"shapes,omitempty"`
	Images []Image `json:"images,omitempty"`
	// Labels is the document's own text that lies over or near the canvas, in document order.
	Labels []Label `json:"labels,omitempty"`
}

// A Text is one label: one drawing call, or glyphs that were drawn one by one and joined again.
type Text struct {
	Order int    `json:"order"`
	Text  string `json:"text"`
	// Box is the upright box around the text: its advance by its font size, turned by Rotation.
	Box Box `json:"box"`
	// Anchor is the point at which the text was drawn.
	Anchor Point `json:"anchor"`
	// Align is "left", "center" or "right": where Anchor lies along the text.
	Align string `json:"align"`
	// Baseline is "top", "hanging", "middle", "alphabetic", "ideographic" or "bottom".
	Baseline string  `json:"baseline"`
	Rotation float64 `json:"rotation,omitempty"`
	// Advance is the length of the text along its baseline, and Size its font size.
	Advance float64 `json:"advance"`
	Size    float64 `json:"size"`
	Bold    bool    `json:"bold,omitempty"`
	Color   Color   `json:"color"`
	// Shown and Clip are set when part of the text is clipped away or covered. Shown is what can
	// still be read, with "…" for each missing run, and Clip is the box around that.
	Shown string `json:"shown,omitempty"`
	Clip  *Box   `json:"clip,omitempty"`
	// Words holds the words that can be read, unless the text is a single word and all of it shows.
	Words []Word `json:"words,omitempty"`
}

// A Word is a run of characters between spaces.
type Word struct {
	Text string `json:"text"`
	Box  Box    `json:"box"`
}

// A Shape is a path that was filled, stroked, or both one after the other.
type Shape struct {
	Order int `json:"order"`
	// Box surrounds the path, without the width of its stroke and before Clip.
	Box    Box       `json:"box"`
	Paths  []Subpath `json:"paths"`
	Fill   *Paint    `json:"fill,omitempty"`
	Stroke *Paint    `json:"stroke,omitempty"`
	// Width and Dash describe the stroke.
	Width float64   `json:"width,omitempty"`
	Dash  []float64 `json:"dash,omitempty"`
	// Clip is the box around the clipping region that the shape was drawn under, if there was one.
	Clip *Box `json:"clip,omitempty"`
}

// An Image is a block of pixels whose content the tap cannot read.
type Image struct {
	Order int `json:"order"`
	Box   Box `json:"box"`
	// Kind is "image", "video", "canvas", "bitmap" or "pixels" (putImageData).
	Kind string `json:"kind"`
	// Name is the image's alternative text or file name, if it has one.
	Name  string  `json:"name,omitempty"`
	Alpha float64 `json:"alpha"`
}

// A Label is a line of DOM text. Its boxes may lie outside the canvas.
type Label struct {
	Text     string  `json:"text"`
	Box      Box     `json:"box"`
	Rotation float64 `json:"rotation,omitempty"`
	Size     float64 `json:"size"`
	Bold     bool    `json:"bold,omitempty"`
	Color    Color   `json:"color"`
	// Swatch is a small coloured element just before the text, as in a legend.
	Swatch *Swatch `json:"swatch,omitempty"`
}

// A Swatch is a legend's sample of a colour. Fill or Border may be transparent.
type Swatch struct {
	Box    Box   `json:"box"`
	Fill   Color `json:"fill"`
	Border Color `json:"border"`
}
