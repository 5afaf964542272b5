package main

import (
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

func init() { scriptCommands["scenes"] = scriptScenes }

// scenes serves the fixtures, and sets $TRIO to a Three.js page with three objects and a hidden one.
func scriptScenes(ts *testscript.TestScript, _ bool, _ []string) {
	server, err := fixture.Serve()
	ts.Check(err)
	ts.Defer(server.Close)
	ts.Setenv("TRIO", server.URL+server.Page(`<body><script type=module>import "/gl/three.bundle.js";
		setTimeout(app.run, 200, (kit) => { kit.trio(kit); kit.add("pip", new kit.THREE.BoxGeometry(0.2, 0.2, 0.2), [-4.2, 0, -3]); });</script>`))
}
