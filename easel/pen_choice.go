package easel

import (
	"context"

	"github.com/underpaint/underpaint/easel/internal/toolbox"
)

// tryOtherPens looks for a better pen where the first that was found has one fine width, as a pencil often does.
// Words only nominate pens: a test stroke with each decides.
func (c *calibration) tryOtherPens(ctx context.Context) error {
	const mostTried, broadEnough, clearlyBetter = 3, 8, 1.5
	best := c.tools
	if c.job.Profile != nil || len(best.OtherPens) == 0 || best.Description.Size != nil {
		return nil
	}
	first, names := best, best.OtherPens[:min(len(best.OtherPens), mostTried)]
	top, err := c.ratePen(ctx, best)
	for _, name := range names {
		if err != nil || top >= broadEnough {
			break
		}
		options := c.job.toolboxOptions()
		options.Pen = name
		other, unusable := toolbox.Discover(ctx, c.page, c.executor, options)
		// The picture has been laid out, so a pen is of use only if it draws in the same place.
		if unusable != nil || other.Surface != first.Surface || !c.region.In(c.fromSurface(other.Region)) {
			continue
		}
		var score float64
		if score, err = c.ratePen(ctx, other); score > clearlyBetter*top {
			best, top = other, score
		}
	}
	if err != nil {
		return err
	}
	if c.use(best); best != first {
		c.describeTools("test strokes showed " + best.Description.Pen.Label + " to be the better pen")
	}
	return c.selectPen(ctx)
}

func (c *calibration) use(tools *toolbox.Box) {
	c.tools, c.pen, c.hasColor, c.color = tools, newPen(tools, unmeasured), false, inkSample{}
}

// ratePen returns the width of a pen's ink, which counts for more if it can be changed.
func (c *calibration) ratePen(ctx context.Context, tools *toolbox.Box) (float64, error) {
	c.use(tools)
	c.width = fineWidth
	t := c.typical()
	t.pace = careful
	out, err := c.try(ctx, t)
	if tools.Description.Size != nil {
		out.Width *= 4
	}
	return out.Width, err
}
