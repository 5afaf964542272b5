// Command logo plots an SVG or a piece of line art on Excalidraw, through its own toolbar, and signs it.
package main

import (
	"context"
	_ "embed"
	"errors"
	"image"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
	"github.com/underpaint/underpaint/easel"
)

//go:embed logo.svg
var logo []byte

const width, height, signature = 560, 440, 130

func main() { gallery.Main("logo.png", draw) }

func draw(ctx context.Context, piece *gallery.Piece) error {
	subject, logoErr := artist.SVG(logo)
	name, nameErr := artist.Text("underpaint")
	if err := errors.Join(logoErr, nameErr); err != nil {
		return err
	}
	if piece.Given {
		subject = piece.Subject
	}
	plan, logoErr := artist.Compose(ctx, subject, artist.Options{Style: "plot", Strokes: 400, Hatch: 7, Width: width, Height: height, Box: artist.Box{Widths: []float64{4}}})
	words, nameErr := artist.Compose(ctx, name, artist.Options{Width: width, Height: signature})
	if err := errors.Join(logoErr, nameErr); err != nil {
		return err
	}
	session, err := piece.App(ctx, "excalidraw", image.Pt(1040, 760))
	if err != nil {
		return err
	}
	if err := gallery.Check(session.Paint(ctx, easel.Job{Plan: gallery.Stack(plan, words)})); err != nil {
		return err
	}
	return piece.SaveApp(ctx, session)
}
