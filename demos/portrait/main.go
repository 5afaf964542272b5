// Command portrait paints a picture on a Konva app, with only the swatches and sizes that it finds there.
package main

import (
	"context"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
	"github.com/underpaint/underpaint/easel"
)

func main() { gallery.Main("portrait.png", draw) }

func draw(ctx context.Context, piece *gallery.Piece) error {
	session, err := piece.App(ctx, "konva")
	if err != nil {
		return err
	}
	result, err := session.Paint(ctx, easel.Job{Subject: piece.Subject, Planning: artist.Options{Strokes: 1500}})
	if err := gallery.Check(result, err); err != nil {
		return err
	}
	return piece.SaveApp(ctx, session)
}
