package observe

import (
	"strings"

	"github.com/underpaint/underpaint/gl"
)

// world is the sight of a canvas with a scene graph behind it.
type world struct {
	scenes []gl.Scene
	// flat has the changed pixels, and the text of any 2D layer over the scene.
	flat *drawing
}

func (w *world) describe(tokens int) string {
	if len(w.flat.canvas.List.Texts) == 0 {
		return w.trim(gl.Text(w.scenes, tokens))
	}
	return w.trim(gl.Text(w.scenes, max(tokens*2/3, 1))) + "\n" + w.flat.describe(max(tokens/3, 1))
}

func (w *world) since(earlier sight, tokens int) string {
	before, ok := earlier.(*world)
	if !ok {
		return w.describe(tokens)
	}
	objects := w.trim(gl.Changes(before.scenes, w.scenes, tokens))
	if objects == "" {
		return w.flat.since(before.flat, tokens)
	}
	return strings.TrimSpace(objects + "\n" + within(lineChanges(before.flat.lines, w.flat.lines), max(tokens/3, 1)))
}

// trim drops the ref from the first heading, since the canvas's own line has it.
func (w *world) trim(text string) string {
	if rest, found := strings.CutPrefix(text, w.scenes[0].Ref+" "); found {
		text = "scene: " + rest
	}
	return strings.TrimSpace(text)
}
