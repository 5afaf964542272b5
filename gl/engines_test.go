package gl_test

import (
	"strings"
	"testing"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestBabylon(t *testing.T) {
	a := open(t, "babylon", gl.Scripts()...)
	for seed := range 2 {
		a.survivesClutter(seed)
	}
	a.scenario("groups, instances and sides", `const crate = add(CreateBox("crate"), [-3, 0, 0]);
		crate.parent = new TransformNode("cargo");
		crate.createInstance("copy").position.set(-3, 2, 0);
		const row = add(CreateBox("row"), [0, -3, 0], [0, 1, 0]);
		for (const x of [0, 2]) row.thinInstanceAdd(Matrix.Translation(x, 0, 0));
		add(CreatePlane("wall", { size: 3 }), [0, 0, -1]); add(CreateBox("safe"), [0, 0, 2]);
		add(CreateBox("gizmo", { size: 0.4 }), [1, 1, 3], [0, 0, 1]).renderingGroupId = 1;
		add(CreatePlane("away"), [4, 0, 0]).rotation.y = Math.PI;
		add(CreateBox("off"), [4, 2, 0]).setEnabled(false);
		await scene.whenReadyAsync();`, func(a app) {
		a.expect("cargo: visible", "cargo/crate: visible", "cargo/copy: visible", "row: visible", "row/row[0]: visible", "row/row[1]: visible",
			"wall: visible", "safe: hidden by wall", "gizmo: visible", "away: invisible", "off: invisible")
		a.hits("crate", "copy", "wall")
		a.shows("row[1]", "#00ff00")
		a.shows("gizmo", "#0000ff")
	})
	a.scenario("levels of detail", `add(CreateBox("chest"));
		add(CreateBox("tree"), [4, 0, 0]).addLODLevel(5, add(CreateBox("far tree", { size: 2 }), [0, 0, 0], [0, 1, 0]));
		add(CreateBox("bush"), [-4, 0, 0]).addLODLevel(5, null);
		await scene.whenReadyAsync();`, func(a app) {
		a.expect("chest: visible", "tree: visible", "bush: invisible")
		a.shows("tree", "#00ff00")
	})
	a.scenario("morphs and sprites", `const blob = add(CreateBox("blob")), goal = new MorphTarget("goal", 1);
		goal.setPositions(blob.getVerticesData("position").map((value) => value + 2));
		(blob.morphTargetManager = new MorphTargetManager()).addTarget(goal);
		const pen = document.createElement("canvas").getContext("2d");
		pen.fillStyle = "#0f0"; pen.fillRect(0, 0, 300, 150);
		const flock = new SpriteManager("flock", pen.canvas.toDataURL(), 1, 64, scene);
		Object.assign(new Sprite("bird", flock), { width: 2, height: 0.5, angle: 1 }).position.set(-3, -2, 0);
		await scene.whenReadyAsync();
		do { app.draw(); await new Promise(requestAnimationFrame); } while (!flock.spriteRenderer._drawWrapperBase.effect?.isReady());`, func(a app) {
		a.shows("blob", "#ff0000")
		a.shows("flock/bird", "#00ff00")
	})
}

func TestPixi(t *testing.T) {
	a := open(t, "pixi", gl.Scripts()...)
	for seed := range 2 {
		a.survivesClutter(seed)
	}
	const card = `const card = (size, color = 0xff0000) => new Graphics().rect(0, 0, size, size).fill(color);`
	a.scenario("text", card+`add("start", new Container(), 50, 50).addChild(card(120), new Text({ text: "Play now" }));
		add("score", new Text({ text: "12 points", style: { fill: 0xffffff } }), 250, 50);`, func(a app) {
		a.expect("start: visible", "start/red graphics: partly hidden by start/Play now", "start/Play now: visible", "score: visible")
		if at := a.point("Play now"); a.pick(at.X, at.Y) != "start" {
			a.Errorf("the text's point %v misses its button", at)
		}
		first := a.scenes()
		a.run(`stage.children[1].text = "13 points"`)
		if changes := gl.Changes(first, a.scenes(), 0); !strings.Contains(changes, `text "13 points", was "12 points"`) {
			a.Errorf("the changes are:\n%s", changes)
		}
	})
	a.scenario("masks and hit areas", card+`add("masked", card(200)).mask = stage.addChild(card(40));
		add("narrow", card(100), 220, 0).hitArea = new Rectangle(0, 0, 20, 20);
		add("under", card(100), 0, 220); add("shield", card(80), 10, 230).alpha = 0;
		add("off", card(50), 300, 200).visible = false;`, func(a app) {
		a.hits("masked", "narrow", "under")
		if _, err := a.aim("off"); err == nil {
			a.Error("aimed at an invisible object")
		}
	})
	a.scenario("a hit area hides nothing, and may have no bounds", card+`const group = add("group", new Container({ hitArea: new Rectangle(0, 0, 50, 50) }));
		group.addChild(card(50), new Text({ text: "Score", y: 80 }));
		add("buy", card(50), 300, 0); add("shield", new Container({ hitArea: { contains: (x) => x > 200 } }));`, func(a app) {
		a.expect("group: visible", "group/red graphics: visible", "group/Score: visible", "buy: hidden by shield", "shield: invisible")
	})
	a.scenario("a render layer", card+`const badge = stage.addChild(Object.assign(card(20, 0x00ff00), { label: "badge" }));
		stage.addChild(Object.assign(card(90), { label: "wall" })); stage.eventMode = "passive";
		stage.addChild(new RenderLayer()).attach(badge);`, func(a app) {
		a.expect("badge: visible", "wall: partly hidden by badge")
		a.shows("badge", "#00ff00")
	})
	a.scenario("a cut-out sprite", ringTexture+`add("halo", new Sprite(Texture.from(picture)), 100, 100).scale.set(3);`, func(a app) {
		a.shows("halo", "#00ff00")
	})
}

func TestLateAttach(t *testing.T) {
	const spare = `window.spare = [new THREE.Scene().add(new THREE.Mesh()), new THREE.PerspectiveCamera(), camera.clone()];
		spare[2].zoom = 3; spare[2].updateProjectionMatrix();`
	for _, test := range []struct{ engine, code, name string }{
		{"three", "clutter(0);" + spare, "ring1"},
		{"three-2022", "clutter(2);" + spare, "ring1"},
		{"babylon", "await clutter(0)", "ring1"},
		{"pixi", "clutter(0)", "ring31"},
	} {
		t.Run(test.engine, func(t *testing.T) {
			a := open(t, test.engine)
			a.run(test.code)
			a.tab = testbed.Reattach(t, a.tab, gl.Scripts()...)
			a.hits(test.name)
			a.run("")
			if scene := a.scenes()[0]; scene.Note != "" || !strings.HasPrefix(test.engine, scene.Engine) {
				t.Errorf("after a frame the engine is %q, with the note %q", scene.Engine, scene.Note)
			}
			a.hits(test.name)
		})
	}
}

func TestBesideADevtoolsHook(t *testing.T) {
	hook := page.Script{World: page.Main, Source: `if (!window.__THREE_DEVTOOLS__) {
		Object.defineProperty(window, "__THREE_DEVTOOLS__", { value: new EventTarget() });
		__THREE_DEVTOOLS__.addEventListener("observe", (event) => { window.sawRenderer ||= event.detail.isWebGLRenderer; });
	}`}
	a := open(t, "three", append(gl.Scripts(), hook)...)
	a.run(box + `add("cube", box())`)
	if scene := a.scenes()[0]; len(scene.Objects) != 1 || scene.Note != "" {
		t.Errorf("the scene is %+v", scene)
	}
	testbed.Until(t, a.tab, "window.sawRenderer")
}

func TestSeveralCanvasesAndFrames(t *testing.T) {
	framed := testbed.CrossHTML(t, `<body><script type=module>import "/gl/three-2022.bundle.js";
		await app.run(({ add, THREE }) => { add("cube", new THREE.BoxGeometry()); }); parent.postMessage("drawn", "*");</script>`)
	tab := testbed.Open(t, testbed.HTML(t, `<script>onmessage = () => { window.framed = true; }</script>
		<canvas id=raw></canvas><canvas id=flat></canvas><iframe src="`+framed+`" width=500 height=400></iframe>
		<script type=module>import "/gl/three.bundle.js";
		raw.getContext("webgl"); flat.getContext("2d");
		await app.run(({ add, THREE }) => { add("cube", new THREE.BoxGeometry()); }); window.drawn = true;</script>`), gl.Scripts()...)
	testbed.Until(t, tab, "window.framed && window.drawn")
	a := app{t, tab}
	scenes := a.scenes()
	if len(scenes) != 3 || scenes[0].Status != gl.UnknownEngine || !strings.Contains(gl.Text(scenes, 0), "unknown engine") {
		t.Fatalf("the scenes are:\n%s", gl.Text(scenes, 0))
	}
	a.expect("cube: visible", "cube: visible")
	inFrame := scenes[2].Ref + ":cube"
	if _, err := a.aim("cube"); err == nil || !strings.Contains(err.Error(), inFrame) {
		t.Errorf("aiming at a name that two canvases have: %v", err)
	}
	if target, err := gl.Find(t.Context(), tab, inFrame, nil); err != nil || target.Canvas.Frame.IsTop() {
		t.Errorf("finding %s: %v", inFrame, err)
	}
}

func TestNodeRenderer(t *testing.T) {
	a := open(t, "three-webgpu", gl.Scripts()...)
	a.run("trio(kit); renderer.setViewport(0, 0, 240, 180)")
	a.expect("crate: visible", "planet: partly hidden by crate", "ring: visible")
	a.shows("crate", "#ff0000")
	a.scenario("a clipping group", box+`const cut = add("", new THREE.ClippingGroup()).add(add("casing", new THREE.BoxGeometry(3, 3, 3), [0, 0, 0], { side: 2 }));
		cut.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 0, -1), 0)]; add("engine", box(), [0, 0, 0], { color: 0x00ff00 })`, func(a app) {
		a.shows("engine", "#00ff00")
	})
	a.scenario("an array camera", box+`add("top", box()); add("bottom", box(), [50, 0, 0], { color: 0x0000ff });
		kit.camera = new THREE.ArrayCamera([0, 1].map((row) => { const eye = camera.clone();
			eye.viewport = new THREE.Vector4(0, row * 180, 480, 180); eye.position.x = row * 50; eye.updateMatrixWorld(); return eye; }))`, func(a app) {
		a.shows("top", "#ff0000")
		a.shows("bottom", "#0000ff")
	})
}

func TestAnimatedPageAfterALateAttach(t *testing.T) {
	a := open(t, "three")
	a.run("trio(kit); renderer.setPixelRatio(1.5); animate(() => {})")
	a.tab = testbed.Reattach(t, a.tab, gl.Scripts()...)
	if scene := a.scenes()[0]; scene.Note != "" || len(scene.Objects) != 3 {
		t.Errorf("the scene is %+v", scene)
	}
	a.hits("ring", "planet")
}
