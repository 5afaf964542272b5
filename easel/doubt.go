package easel

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// settleDoubts looks for the strokes that may have been drawn, in whole or in part, so that no ink is repeated.
func (p *painting) settleDoubts(ctx context.Context) error {
	if !slices.ContainsFunc(p.owed, func(stroke attempt) bool { return stroke.doubtful }) {
		return nil
	}
	if err := p.look(ctx); err != nil {
		return err
	}
	var owed []attempt
	for i, stroke := range p.owed {
		if !stroke.doubtful {
			owed = append(owed, stroke)
			continue
		}
		rest := uninked(stroke.line, p.plan.Strokes[stroke.index].Width, func(at geom.Point) bool {
			return inked(p.seen, at, p.plan.Strokes[stroke.index]) || p.paintedOver(at, p.owed[i+1:])
		})
		switch {
		case p.kit.Opacity < 1:
			p.fail(stroke, executor.Unreadable, "the stroke was cut short, and translucent ink does not show how far it got")
		case rest == nil:
			p.result.Verified++
		case stroke.tries >= 2*maxTries:
			p.fail(stroke, executor.Missing, "the stroke was cut short at every try")
		default:
			owed = append(owed, attempt{index: stroke.index, line: rest, tries: stroke.tries})
		}
	}
	p.owed = owed
	return nil
}

// paintedOver reports whether a point shows a later stroke of the same batch, which hides what became of an earlier one.
func (p *painting) paintedOver(at geom.Point, later []attempt) bool {
	return slices.ContainsFunc(later, func(other attempt) bool {
		stroke := p.plan.Strokes[other.index]
		return other.doubtful && geom.ToLine(at, other.line) <= stroke.Width/2+1 && inked(p.seen, at, stroke)
	})
}

// uninked returns a line from the place where a stroke's ink ends, or nil if it is all there.
func uninked(line []geom.Point, width float64, hasInk func(geom.Point) bool) []geom.Point {
	if !hasInk(line[0]) {
		return line
	}
	for i := 1; i < len(line); i++ {
		span := line[i].Sub(line[i-1])
		steps := math.Ceil(geom.Norm(span))
		for step := 1.0; step <= steps; step++ {
			if !hasInk(line[i-1].Add(span.Mul(step / steps))) {
				// The ink's cap, and the leeway of inked, reach past where the pointer stopped.
				back := max(step-width/2-3, 0)
				return append([]geom.Point{line[i-1].Add(span.Mul(back / steps))}, line[i:]...)
			}
		}
	}
	return nil
}

// inked reports whether a stroke's colour is at a point or beside it. A hairline only tints its pixels.
func inked(picture *image.RGBA, at geom.Point, stroke artist.Stroke) bool {
	nearest, furthest := 255, 0
	for y := int(at.Y) - 2; y <= int(at.Y)+2; y++ {
		for x := int(at.X) - 2; x <= int(at.X)+2; x++ {
			if !image.Pt(x, y).In(picture.Rect) {
				continue
			}
			gap := probe.Apart(probe.ColorAt(picture, image.Pt(x, y)), stroke.Color)
			if furthest = max(furthest, gap); math.Hypot(float64(x)+0.5-at.X, float64(y)+0.5-at.Y) <= 1.5 {
				nearest = min(nearest, gap)
			}
		}
	}
	return nearest <= alike || stroke.Width < 2.5 && float64(nearest) <= float64(furthest)*(1-0.35*stroke.Width)
}
