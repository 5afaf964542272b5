package tap

import (
	"context"
	"slices"

	"github.com/underpaint/underpaint/internal/base/drawing"
)

// A Canvas is a canvas or a stack of canvases, read as text and objects.
type Canvas struct {
	// List is the display list that the rest was made from. Its fields say what they mean here.
	List      List    `json:"-"`
	Ref       string  `json:"ref"`
	Width     float64 `json:"width"`
	Height    float64 `json:"height"`
	Context   string  `json:"context,omitempty"`
	Truncated bool    `json:"truncated,omitempty"`
	Partial   bool    `json:"partial,omitempty"`
	Unsettled bool    `json:"unsettled,omitempty"`
	NoStream  bool    `json:"no_stream,omitempty"`
	Unread    string  `json:"unread,omitempty"`

	// Lines holds the text outside tables, in reading order.
	Lines  []Line  `json:"lines,omitempty"`
	Tables []Table `json:"tables,omitempty"`
	// Objects holds what can be pointed at: shapes, images and texts. Links holds the lines between them.
	Objects []Object `json:"objects,omitempty"`
	Links   []Link   `json:"links,omitempty"`
	// Changes is set for a canvas that holds pixels which no command stream explains.
	Changes *Changes `json:"changes,omitempty"`
}

// Arrange reads a display list as lines, tables, objects and links. It needs no browser.
func Arrange(list List) Canvas {
	canvas := Canvas{
		List: list, Ref: list.Ref, Width: list.Width, Height: list.Height, Context: list.Context,
		Truncated: list.Truncated, Partial: list.Partial, Unsettled: list.Unsettled, NoStream: list.NoStream,
		Unread: list.Unread,
	}
	d := drawing.Read(list)
	canvas.Lines, canvas.Tables, canvas.Objects, canvas.Links = d.Lines, d.Tables, d.Objects, d.Links
	return canvas
}

// Look reads canvases as Read does, and arranges their text. Where a canvas holds pixels that no
// stream explains, it takes a screenshot and reports what changed since the last Look.
func (r *Reader) Look(ctx context.Context, options Options) ([]Canvas, error) {
	lists, err := r.Read(ctx, options)
	if err != nil {
		return nil, err
	}
	if options.Canvas == nil {
		r.forget(lists)
	}
	return r.arrange(ctx, lists, func(List) bool { return true })
}

// Compare is Look for the lists of all canvases, read already. Only the pixels of those that are watched are compared.
//
// Deprecated: internal plumbing. Use Look.
func (r *Reader) Compare(ctx context.Context, lists []List, watched func(List) bool) ([]Canvas, error) {
	r.forget(slices.DeleteFunc(slices.Clone(lists), func(list List) bool { return !watched(list) }))
	return r.arrange(ctx, lists, watched)
}

func (r *Reader) arrange(ctx context.Context, lists []List, watched func(List) bool) ([]Canvas, error) {
	canvases := make([]Canvas, len(lists))
	for i, list := range lists {
		canvases[i] = Arrange(list)
		if !watched(list) || !list.NoStream && !isWebGL(list) && !list.Partial && !slices.ContainsFunc(list.Images, isLive) {
			continue
		}
		element, err := r.page.Find(ctx, list.Ref, "")
		if err == nil {
			canvases[i].Changes, err = r.changes(ctx, element, list)
		}
		if err != nil {
			return nil, err
		}
	}
	return canvases, nil
}

// isLive reports whether an image is of a kind that is redrawn with new content.
func isLive(image Image) bool { return image.Kind != "image" && image.Kind != "bitmap" }

func (c Canvas) drawing() drawing.Drawing {
	return drawing.Drawing{Lines: c.Lines, Tables: c.Tables, Objects: c.Objects, Links: c.Links}
}
