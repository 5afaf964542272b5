package underpaint

import (
	"context"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/locate"
)

// Scenes lists the objects on the page's canvases, each with its visibility and click point: first those of engines,
// then the shapes, images and texts of every other canvas, with the links between them.
// On a page that has only just loaded, it first waits briefly for the scenes to be built.
// To act on an object, name it in an action's Object.
func (s *Session) Scenes(ctx context.Context) ([]gl.Scene, error) {
	if err := gl.Settle(ctx, s.page); err != nil {
		return nil, err
	}
	return locate.Scenes(ctx, s.page)
}

// FindObjects returns what a name stands for in an action's Object, each in a scene that holds only it and its links.
// Several mean that the name is ambiguous. With none, the error matches gl.ErrUnknown and lists the nearest names,
// and it matches tap.ErrCannotTell too if the object could be on a surface that was not read. It does not wait.
func (s *Session) FindObjects(ctx context.Context, name string) ([]gl.Scene, error) {
	return locate.Describe(ctx, s.page, locate.Query{Name: name})
}
