package easel

import (
	"context"
	"fmt"
	"image"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/steer"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
)

// tool is a colour and a size that the app has.
type tool struct {
	color inkSample
	size  widthSample
}

func (k *pen) toolFor(stroke artist.Stroke) tool {
	return tool{k.ink(stroke.Color), k.width(stroke.Width)}
}

// choose sets the app's controls, where it has any and they are not set so already.
func (e *easel) choose(ctx context.Context, t tool) error {
	if e.pen.PenResets || e.disturbed {
		if err := e.selectPen(ctx); err != nil {
			return err
		}
	}
	if t.color.Set != nil {
		if err := e.tools.SetColor(ctx, t.color.setting()); err != nil {
			return fmt.Errorf("cannot choose the colour %s: %w", t.color.Set, err)
		}
	}
	if t.size.Set != 0 {
		if err := e.tools.SetSize(ctx, t.size.Set); err != nil {
			return fmt.Errorf("cannot choose the size %g: %w", t.size.Set, err)
		}
	}
	e.usage.noteTool(t)
	return nil
}

// selectPen selects the pen anew, whatever was chosen last.
func (e *easel) selectPen(ctx context.Context) error {
	e.tools.Forget()
	e.disturbed = false
	if err := e.tools.SelectPen(ctx); err != nil {
		return fmt.Errorf("cannot select the pen: %w", err)
	}
	return nil
}

// room returns where the pointer may go. It leaves out the region's very edge, where a pointer can miss.
func (e *easel) room() geom.Rect {
	const edge = 0.5
	return geom.Rect{Min: geom.Pt(e.region.Min).Add(geom.Point{X: edge, Y: edge}), Max: geom.Pt(e.region.Max).Sub(geom.Point{X: edge + 0.1, Y: edge + 0.1})}
}

func (e *easel) cornerAwayFrom(p geom.Point) geom.Point {
	room := e.room()
	corner := room.Min
	if 2*p.X < room.Min.X+room.Max.X {
		corner.X = room.Max.X
	}
	if 2*p.Y < room.Min.Y+room.Max.Y {
		corner.Y = room.Max.Y
	}
	return corner
}

// stroke returns the actions that put ink on a line of the surface. The last is the stroke, and says what ink to expect.
func (e *easel) stroke(line []geom.Point, t tool) []executor.Action {
	k := e.pen
	steering := steer.Pointer{Smoothing: k.Smoothing, Room: e.room(), Sparing: !k.Pace.Burst, Pin: k.pin(t.size.Width)}
	path := steering.Path(line)
	action := executor.Action{
		Act: "stroke", Ref: e.tools.Surface.Ref, Path: e.toPage(path),
		Color: t.color.Ink.String(), Width: t.size.Width, Opacity: k.Opacity, Tolerance: k.Strays,
	}
	if t.size.pressure > 0 {
		action.Pressure = &t.size.pressure
	}
	if k.Filtered {
		action.Color = t.color.setting()
	}
	if k.Bends() {
		action.Ink, action.Tolerance = e.toPage(line), k.Strays+1+k.MinStep/2
	}
	if k.Straight {
		action.Tolerance = max(action.Tolerance, landed)
	}
	if k.Square {
		action.Tolerance += 0.25 * t.size.Width
	}
	if k.WidthVaries {
		action.Tolerance += 0.5 * t.size.Width
	}
	if k.Leashed {
		// Near an edge there is no room for a run-up, or for the pointer to get ahead.
		action.Tolerance += k.Slack
	}
	if action.Width, action.Tolerance = action.Width/e.zoom, action.Tolerance/e.zoom; k.Leashed {
		return []executor.Action{e.hover(steering.RunUp(path)), action}
	}
	return []executor.Action{action}
}

func (e *easel) hover(at geom.Point) executor.Action {
	return executor.Action{Act: "hover", Ref: e.tools.Surface.Ref, At: new(page.Point(at.Mul(1 / e.zoom)))}
}

// toPage returns a line in the surface's own pixels.
func (e *easel) toPage(line []geom.Point) []page.Point {
	points := make([]page.Point, len(line))
	for i, p := range line {
		points[i] = page.Point(p.Mul(1 / e.zoom))
	}
	return points
}

// placed returns a plan's stroke as a line of the surface, for a plan with its top left at corner.
func placed(stroke artist.Stroke, corner image.Point) []geom.Point {
	line := make([]geom.Point, len(stroke.Points))
	for i, p := range stroke.Points {
		line[i] = p.Add(geom.Pt(corner))
	}
	return line
}
