package tap

import (
	"context"
	"fmt"
	"slices"

	"github.com/underpaint/underpaint/page"
)

// svgModules lists the scripts that read inline SVG, each after those that it uses.
var svgModules = []string{"svgshapes", "svgtext", "svgpaint", "svgpage"}

// readSVG returns a list for each inline SVG drawing of a frame that is more than the axes of one of its canvases.
func readSVG(ctx context.Context, frame *page.Frame, name string, ask request, canvases []List) ([]List, error) {
	var got answer
	if err := frame.Call(ctx, page.Main, "svg.read", &got, ask); err != nil {
		return nil, err
	}
	var lists []List
	for i := range got.Canvases {
		list, err := got.Canvases[i].list(frame, name)
		if err != nil {
			return nil, fmt.Errorf("an SVG drawing is unreadable: %w", err)
		}
		list.NoStream = false
		if !servesCanvas(list, canvases) {
			lists = append(lists, list)
		}
	}
	return lists, nil
}

// servesCanvas reports whether a drawing lies on a canvas and has no marks of its own. Its text is among that canvas's Labels.
func servesCanvas(drawing List, canvases []List) bool {
	overlaps := func(canvas List) bool {
		return canvas.Box.Intersect(drawing.Box).Area() > 0.5*max(canvas.Box.Area(), drawing.Box.Area()/2)
	}
	isMark := func(shape Shape) bool {
		backdrop := shape.Box.Area() > drawing.Width*drawing.Height/3
		return !isRuled(shape) || shape.Fill != nil && shape.Box.Area() > 0 && !backdrop
	}
	return slices.ContainsFunc(canvases, overlaps) && !slices.ContainsFunc(drawing.Shapes, isMark)
}

// isRuled reports whether a shape is a few level and upright lines, as an axis, a grid line or a frame is.
func isRuled(shape Shape) bool {
	for _, path := range shape.Paths {
		from := path.Start
		for _, segment := range path.Segments {
			if len(path.Segments) > 4 || segment.Curve != nil || segment.Arc != nil || from.X != segment.To.X && from.Y != segment.To.Y {
				return false
			}
			from = segment.To
		}
	}
	return true
}
