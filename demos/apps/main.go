// Command apps paints a picture against the clock on a complete drawing app, and saves the whole window.
package main

import (
	"context"
	"flag"
	"fmt"
	"image"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/demos/internal/gallery"
	"github.com/underpaint/underpaint/easel"
)

var (
	app    = flag.String("app", "excalidraw", "the app's `name`: excalidraw, js-draw, painterro or tldraw")
	budget = flag.Duration("time", 90*time.Second, "how long to take")
)

func main() { gallery.Main("app.png", draw) }

func draw(ctx context.Context, piece *gallery.Piece) error {
	session, err := piece.App(ctx, *app, image.Pt(1024, 680))
	if err != nil {
		return err
	}
	result, err := session.Paint(ctx, easel.Job{Subject: piece.Subject, Planning: artist.Options{Time: *budget}, Frame: "window"})
	if err != nil {
		return err
	}
	fmt.Println(result)
	return piece.Save(result.Picture, 96)
}
