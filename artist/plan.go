package artist

import (
	"cmp"
	"image"
	"slices"
	"time"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// Point is a position or a displacement, in pixels.
//
//	struct{ X, Y float64 }
//
// Its methods:
//
//	Add(q Point) Point
//	Sub(q Point) Point
//	Mul(factor float64) Point
type Point = geom.Point

// Stroke is one press of a round brush, drawn along straight lines between its points.
// A stroke of one point is a dot.
type Stroke struct {
	Points []Point
	Color  Color
	Width  float64
}

// Plan is a painting: strokes in order, on a canvas of a given size.
type Plan struct {
	Width, Height int
	Background    Color
	// Opacity is that of each stroke, up to 1. Zero means opaque.
	Opacity float64
	// Style and Seed record how the plan was made.
	Style   string
	Seed    uint64
	Strokes []Stroke
	// Warnings name what the plan leaves out of its subject.
	Warnings []string
}

// Validate reports the first thing that would keep the plan from being painted.
func (p *Plan) Validate() error {
	if err := cmp.Or(checkSize(p.Width, p.Height), checkOpacity(p.Opacity)); err != nil {
		return err
	}
	if len(p.Strokes) > MaxStrokes || p.Points() > maxPoints {
		return fault.Input("%d strokes with %d points are past the limit of %d strokes and %d points", len(p.Strokes), p.Points(), MaxStrokes, maxPoints)
	}
	canvas := geom.Rect{Max: Point{X: float64(p.Width), Y: float64(p.Height)}}
	for i, stroke := range p.Strokes {
		if err := checkWidth(stroke.Width); err != nil {
			return fault.Input("stroke %d: %w", i+1, err)
		}
		if len(stroke.Points) == 0 {
			return fault.Input("stroke %d has no points", i+1)
		}
		for _, point := range stroke.Points {
			if !canvas.Contains(point) {
				return fault.Input("stroke %d: the point %g,%g is outside the %dx%d canvas", i+1, point.X, point.Y, p.Width, p.Height)
			}
		}
	}
	return nil
}

// Points counts the points of all strokes.
func (p *Plan) Points() int {
	count := 0
	for _, stroke := range p.Strokes {
		count += len(stroke.Points)
	}
	return count
}

// ToolChanges counts how often a colour and a width have to be chosen, the first ones included.
func (p *Plan) ToolChanges() (colors, widths int) {
	for i, stroke := range p.Strokes {
		if i == 0 || stroke.Color != p.Strokes[i-1].Color {
			colors++
		}
		if i == 0 || stroke.Width != p.Strokes[i-1].Width {
			widths++
		}
	}
	return colors, widths
}

// Duration estimates how long painting takes. The zero Cost stands for a fast canvas.
func (p *Plan) Duration(cost Cost) time.Duration {
	seconds := 0.0
	for i := range p.Strokes {
		seconds += cost.orDefault().of(p.Strokes, i)
	}
	return time.Duration(seconds * float64(time.Second))
}

// of returns the seconds for stroke i, with the tool changes before it.
func (c Cost) of(strokes []Stroke, i int) float64 {
	seconds := c.Stroke + c.Point*float64(len(strokes[i].Points))
	if i == 0 || strokes[i].Color != strokes[i-1].Color {
		seconds += c.ColorChange
	}
	if i == 0 || strokes[i].Width != strokes[i-1].Width {
		seconds += c.WidthChange
	}
	return seconds
}

// Preview simulates the plan on its background.
func (p *Plan) Preview() *image.RGBA { return p.PreviewOver(nil) }

// PreviewOver simulates the plan on a canvas that shows start, stretched to its size.
func (p *Plan) PreviewOver(start image.Image) *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, p.Width, p.Height))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(p.Background), image.Point{}, draw.Src)
	if start != nil {
		stretch(canvas, canvas.Rect, start, start.Bounds())
	}
	stencil, opacity := raster.NewStencil(p.Width, p.Height), float32(cmp.Or(p.Opacity, 1))
	for _, stroke := range p.Strokes {
		for _, spot := range stencil.Cut(stroke.Points, stroke.Width) {
			pixel := canvas.Pix[4*int(spot.Index):]
			for i, ink := range [...]uint8{stroke.Color.R, stroke.Color.G, stroke.Color.B} {
				pixel[i] = uint8(float32(pixel[i]) + (float32(ink)-float32(pixel[i]))*spot.Share*opacity + 0.5)
			}
		}
	}
	return canvas
}

// with returns a plan like p that has other strokes.
func (p *Plan) with(strokes []Stroke) *Plan {
	next := *p
	next.Strokes, next.Warnings = strokes, slices.Clone(p.Warnings)
	return &next
}

// tidy rounds the points for storage, keeps them on the canvas and drops repeats, in place.
func (p *Plan) tidy() {
	area := inside(p.Width, p.Height, 0.3)
	for i, stroke := range p.Strokes {
		for k, point := range stroke.Points {
			stroke.Points[k] = area.Clamp(geom.Snap(point, 100))
		}
		p.Strokes[i].Points = slices.Compact(stroke.Points)
	}
}
