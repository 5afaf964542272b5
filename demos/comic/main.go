// Command comic shoots eight frames in stop motion: a bee visits a picture. Each frame is
// scribbled anew on the built-in board.
package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
	"github.com/underpaint/underpaint/easel"
)

const side, captionHeight = 440, 64

// shot is one frame. A bee of negative size faces left.
type shot struct {
	x, y, tilt, size float64 // of the bee
	shake            float64 // of every line, in pixels
	caption          string
	delay            int // in hundredths of a second
}

var script = []shot{
	{-99, 0, 0, 1, 1, "Hold that smile.", 110},
	{50, 70, 15, 1, 1.3, "Bzz.", 40},
	{190, 45, -5, 1, 1.3, "Bzzzz.", 40},
	{360, 80, 40, 1.1, 1.3, "Bzzzzzz.", 40},
	{350, 195, -20, -1.2, 1.3, "Hold it...", 70},
	{208, 205, 10, -0.8, 2, "Hoooold it...", 100},
	{75, 130, 150, -1.5, 11, "ATCHOO!", 70},
	{55, 50, 25, -0.7, 1, "Masterpiece.", 140},
}

const bee = `<svg viewBox="0 0 %d %[1]d"><g transform="translate(%g %g) rotate(%g) scale(%g %g)" stroke="#1c1a22" stroke-width="2">
<ellipse cx="-9" cy="-22" rx="9" ry="16" fill="#bfe6f7"/><ellipse cx="7" cy="-21" rx="8" ry="14" fill="#bfe6f7"/>
<ellipse rx="27" ry="17" fill="#ffc928"/><path d="M-27 0h-8M21-11l7-11" fill="none"/>
<path d="M-12-13q-5 13 0 26M2-15q-5 15 0 30M17-3h.1" fill="none" stroke-width="6"/></g></svg>`

func main() { gallery.Main("comic.gif", draw) }

func draw(ctx context.Context, piece *gallery.Piece) error {
	sitter, err := artist.Compose(ctx, piece.Subject, artist.Options{Style: "sketch", Strokes: 1800, Width: side, Height: side, Box: artist.Box{Widths: []float64{1}}})
	if err != nil {
		return err
	}
	var frames []image.Image
	var delays []int
	for i, shot := range script {
		plan, err := shot.plan(ctx, sitter)
		if err != nil {
			return err
		}
		result, err := piece.Board(ctx, easel.Job{Plan: plan.Apply(artist.Wobble(uint64(i), shot.shake))})
		if err != nil {
			return err
		}
		frames, delays = append(frames, result.Picture), append(delays, shot.delay)
	}
	return piece.SaveFilm(frames, delays, 10)
}

// plan lays the bee over the sitter, and the caption below.
func (s shot) plan(ctx context.Context, sitter *artist.Plan) (*artist.Plan, error) {
	drawing, beeErr := artist.SVG(fmt.Appendf(nil, bee, side, s.x, s.y, s.tilt, s.size, math.Abs(s.size)))
	text, textErr := artist.Text(s.caption)
	if err := errors.Join(beeErr, textErr); err != nil {
		return nil, err
	}
	visitor, beeErr := artist.Compose(ctx, drawing, artist.Options{Width: side, Height: side, Hatch: 1.3})
	caption, textErr := artist.Compose(ctx, text, artist.Options{Width: side, Height: captionHeight, Box: artist.Box{Widths: []float64{3}}})
	if err := errors.Join(beeErr, textErr); err != nil {
		return nil, err
	}
	scene := *sitter
	scene.Strokes = slices.Concat(sitter.Strokes, visitor.Strokes)
	return gallery.Stack(&scene, caption), nil
}
