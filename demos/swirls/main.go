// Command swirls paints a picture in long strokes that follow its structure, on the built-in board.
package main

import (
	"context"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
)

func main() { gallery.Main("swirls.png", draw) }

func draw(ctx context.Context, piece *gallery.Piece) error {
	options := piece.Fit(800, artist.Options{
		Style: "flow", Strokes: 7000, Box: artist.Box{PaletteSize: 56},
	})
	return piece.Still(ctx, options, 80)
}
