// Command engraving cross-hatches a picture in dark blue on cream paper, on the built-in board.
package main

import (
	"context"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
)

func main() { gallery.Main("engraving.png", draw) }

func draw(ctx context.Context, piece *gallery.Piece) error {
	options := piece.Fit(800, artist.Options{
		Style: "engrave", Strokes: 7000,
		Box: artist.Box{
			Colors: []artist.Color{{R: 0x12, G: 0x1e, B: 0x38}}, Widths: []float64{1.2},
			Background: artist.Color{R: 0xfa, G: 0xf4, B: 0xe4},
		},
	})
	return piece.Still(ctx, options, 8)
}
