package gl

import (
	"context"
	"embed"
	"errors"

	"github.com/underpaint/underpaint/page"
)

//go:embed js/*.js
var files embed.FS

// modules are the injected files, each after those that it uses.
var modules = []string{
	"math", "model", "texture", "fill", "primitives", "raster", "interior", "covers", "visibility", "listing",
	"three-late", "three-passes", "three-shapes", "three-names", "three-items", "three",
	"flat", "babylon-gui", "babylon", "pixi", "phaser", "playcanvas", "maplibre", "gl", "target",
}

// Scripts returns what a page needs injected for its scenes to be read.
//
// Deprecated: internal plumbing. A Session injects these itself.
func Scripts() []page.Script {
	scripts := make([]page.Script, len(modules))
	for i, name := range modules {
		source, err := files.ReadFile("js/" + name + ".js")
		if err != nil {
			panic(err)
		}
		scripts[i] = page.Script{Source: string(source), World: page.Main}
	}
	return scripts
}

// Read returns a scene for each viewport of each WebGL canvas, in every frame.
// The page must have been opened with Scripts.
func Read(ctx context.Context, p *page.Page) ([]Scene, error) {
	return read(ctx, p, nil, request{Measured: true})
}

// request says how much to read. With nothing set, objects have names and paths but no places.
type request struct {
	Measured bool `json:"measured"`
	// Name lets the page leave out objects that have another.
	Name string `json:"name"`
	// isCounting means that no one sees the names, so the objects need not keep them.
	isCounting bool
}

// read lists the objects on one canvas or, if that is nil, on all.
func read(ctx context.Context, p *page.Page, only *page.Element, wanted request) ([]Scene, error) {
	canvases := []*page.Element{only}
	if only == nil {
		var err error
		if canvases, err = p.Canvases(ctx); err != nil {
			return nil, err
		}
	}
	scenes := []Scene{}
	for _, canvas := range canvases {
		var found *listing
		err := discover(ctx, canvas)
		if err == nil {
			err = canvas.Frame.Call(ctx, page.Main, "gl.read", &found, canvas.ID, wanted)
		}
		if errors.Is(err, page.ErrDetached) || (errors.Is(err, page.ErrNavigated) && !canvas.Frame.IsTop()) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if found == nil {
			continue
		}
		found.isFinal = wanted.Name == "" && !wanted.isCounting
		views, err := found.scenes(canvas)
		if err != nil {
			return nil, err
		}
		scenes = append(scenes, views...)
	}
	return scenes, nil
}

// discover searches the page's objects for what no hook announced: renderers, and contexts from before a late attach.
// The page asks for each search once.
func discover(ctx context.Context, canvas *page.Element) error {
	var wanted, adopted bool
	err := canvas.Frame.Call(ctx, page.Main, "gl.wanted", &wanted, canvas.ID)
	// A page can break the search, which leaves its engine unknown. One that has died fails the next call.
	if err != nil || !wanted || canvas.Frame.CallWithInstances(ctx, "Object", "gl.adopt", &adopted) != nil || !adopted {
		return err
	}
	// An animated page now shows which scenes and cameras it uses.
	return canvas.Frame.NextFrames(ctx, 2)
}
