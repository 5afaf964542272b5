package page

import (
	"cmp"
	"context"
	"math"
)

// Geometry says where an element is now.
type Geometry struct {
	// Width and Height are those of the content box, before any CSS transform.
	Width, Height float64
	// ToViewport maps content-box coordinates to the tab's viewport, where input lands.
	ToViewport Projection
}

// Box returns the upright rectangle of the viewport that holds the content box.
func (g Geometry) Box() Rect { return g.ToViewport.bounds(Rect{0, 0, g.Width, g.Height}) }

// Viewport is the part of a document that its frame shows.
type Viewport struct {
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Ratio is device pixels to a CSS pixel.
	Ratio float64 `json:"ratio"`
}

// Viewport measures the frame's viewport, scroll bars included.
func (f *Frame) Viewport(ctx context.Context) (Viewport, error) {
	var v Viewport
	err := f.Call(ctx, Isolated, "queries.viewport", &v)
	return v, err
}

// Geometry measures the element. The browser's own layout gives its corners, so borders,
// padding, zoom, scrolling, transforms and the frames around it are all accounted for.
func (e *Element) Geometry(ctx context.Context) (Geometry, error) {
	measuring := e.Frame.Start(Isolated, "queries.size", e.ID)
	corners, cornersErr := e.corners(ctx)
	var content Rect
	if err := measuring.Wait(ctx, &content); err != nil {
		return Geometry{}, err
	}
	if cornersErr != nil {
		return Geometry{}, cornersErr
	}
	if content.Width <= 0 || content.Height <= 0 {
		// Inline and SVG elements have no CSS size.
		content.Width, content.Height = math.Hypot(corners[2]-corners[0], corners[3]-corners[1]), math.Hypot(corners[6]-corners[0], corners[7]-corners[1])
	}
	local, ok := corners.fit(content.Width, content.Height)
	if !ok {
		return Geometry{}, ErrHidden
	}
	outer, err := e.Frame.cornersToViewport(ctx)
	return Geometry{content.Width, content.Height, local.Then(outer)}, err
}

// cornersToViewport maps the corners of the frame's elements to the tab's viewport.
func (f *Frame) cornersToViewport(ctx context.Context) (Projection, error) {
	top := f.page.sessionTop(f)
	outer, err := top.ToViewport(ctx)
	if err != nil || top == f {
		return outer, err
	}
	// The corners are in the outer frame's viewport but in this frame's units, which CSS zoom sets apart.
	own, ownErr := f.Viewport(ctx)
	shared, sharedErr := top.Viewport(ctx)
	zoom := own.Ratio / shared.Ratio
	return scaling(zoom, zoom).Then(outer), cmp.Or(ownErr, sharedErr)
}

// corners returns the content box in the viewport of the outermost frame of the element's process.
func (e *Element) corners(ctx context.Context) (quad, error) {
	id, err := e.backendID(ctx)
	if err != nil {
		return quad{}, err
	}
	var box struct {
		Model struct {
			Content quad `json:"content"`
		} `json:"model"`
	}
	err = e.Frame.command(ctx, "DOM.getBoxModel", backendNode{id}, &box)
	return box.Model.Content, err
}

// ToViewport maps the frame's client coordinates to the tab's viewport.
func (f *Frame) ToViewport(ctx context.Context) (Projection, error) {
	owner, err := f.Owner(ctx)
	if owner == nil {
		return scaling(1, 1), err
	}
	outer, err := owner.Geometry(ctx)
	return outer.ToViewport, err
}

// Reveal scrolls the element's containers and frames as needed to show the given part of its
// content box, or all of it when part is nil, and waits until the screen shows the result.
func (e *Element) Reveal(ctx context.Context, part *Rect) error {
	id, err := e.backendID(ctx)
	if err != nil {
		return err
	}
	request := params{"backendNodeId": id}
	if part != nil {
		// The browser wants the part as it is rendered, from the corner of the element's bounding box.
		if request["rect"], err = e.rendered(ctx, *part); err != nil {
			return err
		}
	}
	if err := e.Frame.command(ctx, "DOM.scrollIntoViewIfNeeded", request, nil); err != nil {
		return err
	}
	for f := e.Frame; ; {
		if err := f.NextFrames(ctx, 2); err != nil {
			return err
		}
		owner, err := f.Owner(ctx)
		if owner == nil {
			return err
		}
		f = owner.Frame
	}
}

func (e *Element) rendered(ctx context.Context, part Rect) (Rect, error) {
	geometry, err := e.Geometry(ctx)
	if err != nil {
		return Rect{}, err
	}
	frame, err := e.Frame.ToViewport(ctx)
	if err != nil {
		return Rect{}, err
	}
	var corner Point
	if err := e.Frame.Call(ctx, Isolated, "queries.corner", &corner, e.ID); err != nil {
		return Rect{}, err
	}
	box := geometry.ToViewport.Then(frame.Inverse()).bounds(part)
	return Rect{box.X - corner.X, box.Y - corner.Y, box.Width, box.Height}, nil
}
