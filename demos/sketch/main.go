// Command sketch draws a picture with one sepia pen, on the built-in board.
package main

import (
	"context"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
)

func main() { gallery.Main("sketch.png", draw) }

func draw(ctx context.Context, piece *gallery.Piece) error {
	options := piece.Fit(800, artist.Options{
		Style: "sketch", Strokes: 6000,
		Box: artist.Box{
			Colors: []artist.Color{{R: 0x38, G: 0x20, B: 0x14}}, Widths: []float64{1.2},
			Background: artist.Color{R: 0xf8, G: 0xef, B: 0xdc},
		},
	})
	return piece.Still(ctx, options, 8)
}
