// Command timelapse records a picture being painted on the built-in board, coarse to fine.
package main

import (
	"context"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
	"github.com/underpaint/underpaint/easel"
)

func main() { gallery.Main("timelapse.gif", draw) }

func draw(ctx context.Context, piece *gallery.Piece) error {
	options := piece.Fit(512, artist.Options{Strokes: 2500, Box: artist.Box{PaletteSize: 48}})
	if _, err := piece.Board(ctx, easel.Job{Subject: piece.Subject, Planning: options, Record: piece.Output}); err != nil {
		return err
	}
	frames, delays, err := piece.ReadFilm()
	if err != nil {
		return err
	}
	return piece.SaveFilm(frames, delays, 160)
}
