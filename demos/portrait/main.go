// Command portrait paints a picture on a Konva app, with only the swatches and sizes that it finds there.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
	"github.com/underpaint/underpaint/easel"
)

var options = artist.Options{Strokes: 1300}

func main() {
	flag.Func("crop", "paint only this `X,Y,W,H` of the picture", func(text string) error {
		var x, y, width, height int
		_, err := fmt.Sscanf(text, "%d,%d,%d,%d", &x, &y, &width, &height)
		options.Crop = image.Rect(x, y, x+width, y+height)
		return err
	})
	gallery.Main("portrait.png", draw)
}

func draw(ctx context.Context, piece *gallery.Piece) error {
	session, err := piece.App(ctx, "konva", image.Pt(868, 630))
	if err != nil {
		return err
	}
	result, err := session.Paint(ctx, easel.Job{Subject: piece.Subject, Planning: options})
	if err := gallery.Check(result, err); err != nil {
		return err
	}
	return piece.SaveApp(ctx, session)
}
