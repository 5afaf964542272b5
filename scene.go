package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/gl"
)

// Scenes lists the objects on the page's WebGL canvases, each with its visibility and click point.
// On a page that has only just loaded, it first waits briefly for the scenes to be built.
// To act on an object, name it in an action's Object.
func (s *Session) Scenes(ctx context.Context) ([]gl.Scene, error) {
	if err := gl.Settle(ctx, s.page); err != nil {
		return nil, err
	}
	return gl.Read(ctx, s.page)
}
