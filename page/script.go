package page

import (
	"embed"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// World is a JavaScript context in which scripts run.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
type World int

const (
	// Isolated shares the DOM with the page and nothing else, so the page cannot disturb it.
	Isolated World = iota
	// Main is the page's own world.
	Main
	// Worker is every dedicated worker.
	Worker
)

// Script is injected before the page's own scripts, in every frame or worker.
// Its source defines modules; js/kernel.d.ts describes how.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
type Script struct {
	Source string
	World  World
}

//go:embed js/*.js
var files embed.FS

// keptNames holds on to the built-ins whose names apps give to classes of their own, as a graph's Node or a game's Map.
const keptNames = "const { Element, Map, Node, Range, Set, Text } = globalThis;\n"

// source joins this package's own scripts for a world with the extra ones.
func source(world World, extra []Script) string {
	own := map[World][]string{
		Isolated: {"kernel", "bridge", "nodes", "names", "meanings", "queries"},
		Main:     {"kernel", "bridge", "main", "heap"},
	}
	var parts []string
	for _, name := range own[world] {
		parts = append(parts, embedded(name))
	}
	for _, script := range extra {
		if script.World == world {
			parts = append(parts, script.Source)
		}
	}
	return "{" + keptNames + strings.Join(parts, "\n;") + "\n}"
}

func embedded(name string) string {
	text, err := files.ReadFile("js/" + name + ".js")
	if err != nil {
		panic(err)
	}
	return string(text)
}

// invocation returns the expression that calls a module's method. The arguments
// travel as one JSON string, so nothing in them can be read as code.
func invocation(method string, args []any) (string, error) {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return "", fault.Input("%s: %w", method, err)
	}
	quoted, err := json.Marshal([]string{method, string(list)})
	return fmt.Sprintf("__underpaint.call(%s)", quoted[1:len(quoted)-1]), err
}
