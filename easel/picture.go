package easel

import (
	"context"
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/pixels"
)

// hugeSurface is the area in pixels beyond which a surface is a board far larger than any screen.
const hugeSurface = 1 << 23

// look sets seen to what the browser shows of the region, one pixel to a CSS pixel.
func (e *easel) look(ctx context.Context) error {
	geometry, err := e.tools.Surface.Geometry(ctx)
	if err != nil {
		return err
	}
	size := image.Pt(int(math.Round(geometry.Width)), int(math.Round(geometry.Height)))
	if size.X*size.Y > hugeSurface || e.zoom != 1 {
		return e.lookAtScreen(ctx, geometry)
	}
	shot, err := e.tools.Surface.Screenshot(ctx)
	if err != nil {
		return err
	}
	seen := cut(resize(shot, size), e.region)
	if !seen.Opaque() {
		// Part of the region is scrolled out of view.
		if shot, err = e.tools.Surface.FullScreenshot(ctx); err != nil {
			return err
		}
		seen = cut(resize(shot, size), e.region)
	}
	e.seen = seen
	return nil
}

// lookAside looks with the pointer in the corner that is farthest from a place, since some apps draw a cursor of their own.
func (e *easel) lookAside(ctx context.Context, from geom.Point) error {
	// A corner that turns out to be covered leaves the pointer where it is, which is rarely any harm.
	_, _ = e.executor.Run(ctx, []executor.Action{e.hover(e.cornerAwayFrom(from))}, executor.Options{})
	return e.look(ctx)
}

// lookAtScreen takes the region out of a screenshot of the window.
func (e *easel) lookAtScreen(ctx context.Context, geometry page.Geometry) error {
	screen, ratio, err := e.screen(ctx)
	if err != nil {
		return err
	}
	e.seen = image.NewRGBA(e.region)
	for y := e.region.Min.Y; y < e.region.Max.Y; y++ {
		for x := e.region.Min.X; x < e.region.Max.X; x++ {
			at := geometry.ToViewport.Apply(page.Point{X: (float64(x) + 0.5) / e.zoom, Y: (float64(y) + 0.5) / e.zoom})
			e.seen.SetRGBA(x, y, screen.RGBAAt(int(at.X*ratio), int(at.Y*ratio)))
		}
	}
	return nil
}

// screen returns what the window shows, and how many of its pixels a CSS pixel has.
func (e *easel) screen(ctx context.Context) (*image.RGBA, float64, error) {
	shot, err := e.page.Screenshot(ctx)
	if err != nil {
		return nil, 0, err
	}
	picture, err := shot.Image()
	return picture, shot.Ratio, err
}

func resize(picture *image.RGBA, size image.Point) *image.RGBA {
	if picture.Rect.Size() == size {
		return picture
	}
	resized := image.NewRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Scale(resized, resized.Rect, picture, picture.Rect, draw.Src, nil)
	return resized
}

// cut copies a part of a picture, and keeps its coordinates.
func cut(picture *image.RGBA, part image.Rectangle) *image.RGBA {
	piece := image.NewRGBA(part)
	draw.Draw(piece, part, picture, part.Min, draw.Src)
	return piece
}

// filled returns a picture of one colour.
func filled(bounds image.Rectangle, c color.Color) *image.RGBA {
	picture := image.NewRGBA(bounds)
	draw.Draw(picture, bounds, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// moved returns the same pixels with their top left corner at another place.
func moved(picture *image.RGBA, corner image.Point) *image.RGBA {
	return &image.RGBA{Pix: picture.Pix, Stride: picture.Stride, Rect: picture.Rect.Sub(picture.Rect.Min).Add(corner)}
}

// psnr returns the PSNR of two pictures over a part that both have.
func psnr(a, b *image.RGBA, part image.Rectangle) float64 {
	psnr, _ := pixels.PSNR(moved(cut(a, part), image.Point{}), moved(cut(b, part), image.Point{})) // the sizes agree
	return psnr
}

// centred returns a rectangle of this size in the middle of another, reduced in proportion if it is too large.
func centred(size image.Point, in image.Rectangle) image.Rectangle {
	if size.X > in.Dx() || size.Y > in.Dy() {
		return fitted(size, in)
	}
	return image.Rectangle{Max: size}.Add(in.Min).Add(in.Size().Sub(size).Div(2))
}

// fitted returns the largest rectangle of this shape in the middle of another.
func fitted(shape image.Point, in image.Rectangle) image.Rectangle {
	scale := min(float64(in.Dx())/float64(shape.X), float64(in.Dy())/float64(shape.Y))
	side := func(length int) int { return max(int(math.Round(float64(length)*scale)), 1) }
	return centred(image.Pt(side(shape.X), side(shape.Y)), in)
}
