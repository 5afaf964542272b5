package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/tap"
)

// DisplayLists waits for drawing to settle, and returns the texts, shapes and images that each
// canvas shows, with the document's own text around it.
func (s *Session) DisplayLists(ctx context.Context) ([]tap.List, error) {
	return s.canvases.Read(ctx, tap.Options{Labels: true})
}
