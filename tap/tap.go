// Package tap reads what 2D and WebGL canvases show, from the drawing calls that a page makes.
//
// A Reader reads a Session's page: Read gives display lists, Look gives lines of text and tables,
// and Find locates a text to click.
package tap

import (
	"embed"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/page"
)

//go:embed js/*.js js/webgl/*.js
var files embed.FS

// recording lists the modules that run in documents and workers alike, each after those that it uses.
var recording = []string{
	"store", "patch", "geometry", "scratch", "path", "svg", "outline", "paint", "glyphs", "metrics", "mask",
	"visibility", "scene", "painter", "interpreter", "recorder", "sources", "path2d", "rhythm", "hot", "context",
	"surfaces", "messages", "settle", "filenames",
	"webgl/settings", "webgl/buffers", "webgl/uniforms", "webgl/programs", "webgl/textures", "webgl/passes", "webgl/hot", "webgl/contexts",
	"webgl/shader", "webgl/twins", "webgl/device", "webgl/inputs", "webgl/masks", "webgl/targets", "webgl/replay",
	"webgl/texts", "webgl/regions", "webgl/letters", "webgl/objects", "webgl/picture",
}

// Scripts returns what has to be injected into a page for a Reader to read it.
//
// Deprecated: internal plumbing. A Session injects these itself; use its DisplayLists, Canvases and FindText.
func Scripts() []page.Script {
	return []page.Script{
		script(page.Main, append([]string{"encode", "stacks", "labels", "page", "hitmaps", "target"}, svgModules...)...),
		script(page.Worker, "worker"),
	}
}

func script(world page.World, own ...string) page.Script {
	var source strings.Builder
	for _, name := range slices.Concat(recording, own) {
		text, err := files.ReadFile("js/" + name + ".js")
		if err != nil {
			panic(err)
		}
		source.Write(text)
	}
	return page.Script{Source: source.String(), World: world}
}
