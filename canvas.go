package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/internal/locate"
	"github.com/underpaint/underpaint/tap"
)

// DisplayLists waits for drawing to settle, and returns the texts, shapes and images that each
// canvas and each inline SVG drawing shows, with the document's own text around it.
func (s *Session) DisplayLists(ctx context.Context) ([]tap.List, error) {
	return s.canvases.Read(ctx, tap.Options{Labels: true, SVG: true})
}

// Canvases waits for drawing to settle, and returns what each canvas shows as lines, tables, objects and links.
// For a canvas with no command stream it gives the regions that changed since the last look.
func (s *Session) Canvases(ctx context.Context) ([]tap.Canvas, error) {
	canvases, err := s.canvases.Look(ctx, tap.Options{})
	locate.Track(ctx, s.page, canvases...)
	return canvases, err
}

// FindText returns the places where canvases show a text, each with the point to click.
// With none, the error matches tap.ErrCannotTell if a surface that was not read could show it.
func (s *Session) FindText(ctx context.Context, text string) ([]tap.Match, error) {
	return s.canvases.Find(ctx, text)
}
