package executor

import (
	"embed"
	"io/fs"

	"github.com/underpaint/underpaint/page"
)

//go:embed js/*.js
var files embed.FS

// Scripts returns what a page needs injected for an Executor.
//
// Deprecated: internal plumbing. Open injects them.
func Scripts() []page.Script {
	// A module that another uses while it is being defined comes first.
	names := []string{"targets", "aim", "timing", "keys", "plans", "guard", "fields", "pickers", "probes"}
	names = append(names, "readers", "lines", "patches", "edges", "surroundings", "texture", "judge", "extent", "survival", "audit", "strokes")
	names = append(names, "forms", "named", "selection", "conditions", "overlays", "flutter", "responses", "files", "checks", "stream")
	scripts := []page.Script{script("mask", page.Main), script("platform", page.Main)}
	for _, name := range names {
		scripts = append(scripts, script(name, page.Isolated))
	}
	return scripts
}

func script(name string, world page.World) page.Script {
	source, err := fs.ReadFile(files, "js/"+name+".js")
	if err != nil {
		panic(err)
	}
	return page.Script{Source: string(source), World: world}
}
