package easel

import (
	"context"
	"image"
	"math"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/cells"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// offCentre reports whether a mark is a block that does not lie evenly around its dash, as on a pixel grid.
func (o outcome) offCentre() bool {
	return o.Block && o.Width >= cells.Smallest && (math.Abs(o.Across) > 1 || math.Abs(o.Start+o.End-o.dash.Length) > 2)
}

// measureGrid finds out whether the ink fills whole cells, and which cells take it.
func (c *calibration) measureGrid(ctx context.Context) error {
	if err := c.setSize(ctx, c.pen.width(0).Set); err != nil {
		return err
	}
	t := c.typical()
	t.pace = careful
	straight, err := c.try(ctx, t)
	if err != nil || !straight.offCentre() {
		return err
	}
	// A diamond shows the cells by its stairs, and by its corners where the paper ends.
	box := c.room()
	corners := []geom.Point{{X: box.Min.X, Y: box.Center().Y}, {X: box.Center().X, Y: box.Min.Y}, {X: box.Max.X, Y: box.Center().Y}, {X: box.Center().X, Y: box.Max.Y}}
	t.line = geom.Subdivide(append(corners, corners[0]), 200)
	t.pace, c.width = paces[2], straight.Width
	before := c.seen
	out, err := c.try(ctx, t)
	if err != nil || !out.inked {
		return err
	}
	grid, found := cells.Measure(before, out.picture, straight.Ink)
	if !found {
		return nil
	}
	c.pen.Grid, c.pen.Square, c.pen.Sizes = &grid, true, []widthSample{{Set: c.size, Width: grid.Cell}}
	c.pen.Pressures, c.width = nil, grid.Cell
	// A burst has to fill the same cells as the slow stroke did.
	t = zigzag(paces[0])
	if out, err = c.try(ctx, t); out.End-out.Start < out.dash.Length {
		c.pen.Pace = paces[2]
	}
	return err
}

// fitToGrid narrows the area to the whole cells in it, if the app has a pixel grid.
func (p *painting) fitToGrid() error {
	if p.pen.Grid == nil {
		return nil
	}
	grid := p.pen.Grid.Within(p.area)
	if grid.Columns*grid.Rows == 0 {
		return fault.Input("no whole cell of the app's pixel grid lies in the area to paint: give a larger one")
	}
	p.area = grid.Bounds()
	return nil
}

// planCells plans the picture cell by cell.
func (p *painting) planCells(options artist.Options) *artist.Plan {
	target, start := moved(cut(p.target, p.area), image.Point{}), moved(cut(p.seen, p.area), image.Point{})
	plan := p.pen.Grid.Within(p.frame.Inset(-int(p.pen.Grid.Cell/2)).Intersect(p.area)).From(p.area.Min).Plan(target, start, options)
	plan.Background, _ = probe.Commonest(start)
	return plan
}
