package easel

import (
	"context"
	"math"
)

// slideByPointer reports whether a slider that its keys do not move as they should can be dragged instead.
func (c *calibration) slideByPointer(ctx context.Context) bool {
	if dragged, err := c.tools.SlideByPointer(ctx); !dragged || err != nil {
		return false
	}
	c.use(c.tools)
	c.describeTools()
	return true
}

// tryGuessedSize draws at two positions of a slider that does not say what it sets. Unless they differ in width, it is put back.
func (c *calibration) tryGuessedSize(ctx context.Context) error {
	if !c.tools.SizeIsGuessed() {
		return nil
	}
	const broad, wider = 24, 1.25
	var widths []float64
	for _, share := range []float64{0.1, 0.4} {
		if err := c.setSize(ctx, c.pen.sizeRange.nearest(share*c.pen.sizeRange.most)); err != nil {
			return err
		}
		t := c.typical()
		t.pace, c.width = careful, broad
		out, err := c.try(ctx, t)
		if err != nil {
			return err
		}
		widths = append(widths, out.Width)
	}
	if widths[0] > 0 && widths[1] > math.Max(wider*widths[0], widths[0]+1) {
		return nil
	}
	if err := c.tools.DropSize(ctx); err != nil {
		return err
	}
	c.use(c.tools)
	c.size = 0
	c.describeTools("a slider was tried for the size and put back, as it does not change the width")
	return nil
}
