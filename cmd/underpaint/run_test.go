package main

import (
	"encoding/json"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/underpaint/underpaint/internal/testkit/modelserver"
)

func init() { scriptCommands["model"] = scriptModel }

// model FILE serves the script of answers in a file at $MODEL, and sets $KEY to the key that it takes.
func scriptModel(ts *testscript.TestScript, _ bool, args []string) {
	var script []modelserver.Answer
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &script))
	server := modelserver.Serve(script...)
	ts.Defer(server.Close)
	ts.Setenv("MODEL", server.URL)
	ts.Setenv("KEY", modelserver.Key)
}
