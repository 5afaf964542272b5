package toolbox

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

const (
	// clearance keeps the painting off a toolbar's edge and shadow.
	clearance = 8
	// minRegion is the shortest side that is worth painting on.
	minRegion = 16
	// shrunk is the zoom below which a surface's own pixels are too small to measure and plan in.
	shrunk = 0.7
	// veilCost is the share of the region that may be given up to keep clear of hints and watermarks.
	veilCost = 0.15
	// maxObstacles bounds the search. Beyond it, only the largest count.
	maxObstacles = 120
)

// clutter is what lies over the surface, in the coordinates of its content box.
type clutter struct {
	// shown is the part of the surface that is on screen.
	shown         page.Rect
	blocks, veils []page.Rect
	// cover describes something that lies over most of it.
	cover string
}

// Remeasure brings the surface into view and measures its free part again.
func (b *Box) Remeasure(ctx context.Context) error {
	geometry, err := b.Surface.Geometry(ctx)
	if err != nil {
		return fmt.Errorf("the surface: %w", err)
	}
	whole := page.Rect{Width: math.Round(geometry.Width), Height: math.Round(geometry.Height)}
	if b.Zoom = max(geometry.Box().Width/geometry.Width, geometry.Box().Height/geometry.Height); !(b.Zoom > 0 && b.Zoom < shrunk) {
		b.Zoom = 1
	}
	fixed := b.Description.Region
	if fixed != nil && shared(*fixed, whole) < size(*fixed) {
		return fault.Input("the region %g,%g,%g,%g does not lie within the surface, which is %gx%g",
			fixed.X, fixed.Y, fixed.Width, fixed.Height, whole.Width, whole.Height)
	}
	if err := b.reveal(ctx, geometry); err != nil {
		return err
	}
	if fixed != nil {
		b.Region = *fixed
		return nil
	}
	over, err := b.clutter(ctx, whole)
	if err != nil {
		return err
	}
	b.Region, b.Clipped = freePart(over.shown, over.blocks), size(over.shown) < 0.9*size(whole)
	if unveiled := freePart(over.shown, slices.Concat(over.blocks, over.veils)); size(unveiled) >= (1-veilCost)*size(b.Region) {
		b.Region = unveiled
	}
	switch {
	case min(b.Region.Width, b.Region.Height) >= min(minRegion, whole.Width, whole.Height):
		return nil
	case over.cover != "":
		return fmt.Errorf("the surface is covered by %s", safetext.Line(over.cover))
	}
	return fmt.Errorf("no part of the surface is free: it is covered or off the screen")
}

// Obstacles returns where other elements lie over the surface now, such as a notice that the app has put up.
func (b *Box) Obstacles(ctx context.Context) ([]page.Rect, error) {
	over, err := b.clutter(ctx, b.Region)
	return slices.Concat(over.blocks, over.veils), err
}

// reveal scrolls to a surface that is not all in view. One that is too large for that stays
// where it is while much of it shows, so that the tools beside it stay in view too.
func (b *Box) reveal(ctx context.Context, geometry page.Geometry) error {
	whole := page.Rect{Width: geometry.Width, Height: geometry.Height}
	over, err := b.clutter(ctx, whole)
	if err != nil {
		return err
	}
	if region := b.Description.Region; region != nil {
		if shared(*region, over.shown) >= size(*region) {
			return nil
		}
		return b.Surface.Reveal(ctx, region)
	}
	port, err := b.frames[len(b.frames)-1].Frame.Viewport(ctx)
	if err != nil {
		return err
	}
	box := geometry.Box()
	showable := size(whole) * min(1, port.Width/box.Width) * min(1, port.Height/box.Height)
	if size(over.shown) >= 0.999*size(whole) || (showable < size(whole) && size(over.shown) > showable/2) {
		return nil
	}
	return b.Surface.Reveal(ctx, nil)
}

func (b *Box) clutter(ctx context.Context, whole page.Rect) (clutter, error) {
	over := clutter{shown: whole}
	geometry, err := b.Surface.Geometry(ctx)
	if err != nil {
		return over, err
	}
	for _, inner := range b.frames {
		var found struct {
			Blocks, Veils []page.Rect
			Cover         string
			Clip          [2]page.Point
		}
		if err := inner.Frame.Call(ctx, page.Isolated, "surfaces.obstacles", &found, inner.ID); err != nil {
			return over, err
		}
		outward, err := inner.Frame.ToViewport(ctx)
		if err != nil {
			return over, err
		}
		inward := outward.Then(geometry.ToViewport.Inverse())
		over.shown = intersect(over.shown, project(page.Bounds(found.Clip[:]...), inward))
		for _, block := range found.Blocks {
			over.blocks = append(over.blocks, grow(project(block, inward), clearance/b.Zoom))
		}
		for _, veil := range found.Veils {
			over.veils = append(over.veils, grow(project(veil, inward), 2))
		}
		if found.Cover != "" {
			over.cover = found.Cover
		}
	}
	return over, nil
}
