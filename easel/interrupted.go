package easel

import (
	"context"
	"slices"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
)

// checkInterrupted asks the executor's judge how far each interrupted stroke got, so that no ink is repeated.
func (p *painting) checkInterrupted(ctx context.Context) error {
	rgba := func(c artist.Color) [4]uint8 { return [4]uint8{c.R, c.G, c.B, 255} }
	var strokes []map[string]any
	for _, stroke := range p.pending {
		if !stroke.interrupted {
			continue
		}
		planned, line := p.plan.Strokes[stroke.index], [][2]float64{}
		for _, point := range stroke.line {
			line = append(line, [2]float64{point.X - float64(p.region.Min.X), point.Y - float64(p.region.Min.Y)})
		}
		strokes = append(strokes, map[string]any{"line": line, "color": rgba(planned.Color), "width": planned.Width})
	}
	if len(strokes) == 0 {
		return nil
	}
	var drawn []*float64
	err := p.lookAsideIf(ctx, p.pen.repeatable())
	if err == nil {
		err = p.tools.Surface.Frame.Call(ctx, page.Isolated, "extent.inPicture", &drawn, quickPNG(p.seen), rgba(p.background), strokes)
	}
	if err == nil {
		p.recordExtents(drawn)
	}
	return err
}

// recordExtents takes the length that is drawn of each interrupted stroke, or nil for all of it, and leaves the rest in the queue.
func (p *painting) recordExtents(drawn []*float64) {
	var queue []attempt
	for _, stroke := range p.pending {
		if !stroke.interrupted {
			queue = append(queue, stroke)
			continue
		}
		length := drawn[0]
		switch drawn = drawn[1:]; {
		case p.pen.Opacity < 1:
			p.fail(stroke, executor.Unreadable, "the stroke was cut short, and translucent ink does not show how far it got")
		case length == nil:
			p.result.Verified++
		case stroke.tries >= 2*maxTries:
			p.fail(stroke, executor.Missing, "the stroke was cut short at every try")
		default:
			queue = append(queue, attempt{index: stroke.index, line: lineAfter(stroke.line, *length), tries: stroke.tries})
		}
	}
	p.pending = queue
}

// lineAfter returns a line without so much of its start.
func lineAfter(line []geom.Point, length float64) []geom.Point {
	for ; len(line) > 1; line = line[1:] {
		span := geom.Distance(line[0], line[1])
		if length < span {
			return slices.Concat([]geom.Point{geom.Lerp(line[0], line[1], length/span)}, line[1:])
		}
		length -= span
	}
	return line
}
