package gl_test

import (
	"slices"
	"testing"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// openLabels opens a page of fixtures/labels, which reports presses through its engine's own events.
func openLabels(t *testing.T, engine string) app {
	t.Helper()
	tab := testbed.Open(t, "/labels/?engine="+engine, gl.Scripts()...)
	testbed.Until(t, tab, "window.app")
	return app{t, tab}
}

// presses presses each object with the mouse, and checks that the app says so.
func (a app) presses(names ...string) {
	a.Helper()
	for _, name := range names {
		at := a.point(name)
		testbed.Eval(a, a.tab, "app.presses.length = 0", nil)
		for _, kind := range []string{"mouseMoved", "mousePressed", "mouseReleased"} {
			a.mouse(kind, at)
		}
		testbed.Until(a, a.tab, "app.presses.length")
		var got []string
		if testbed.Eval(a, a.tab, "app.presses", &got); !slices.Equal(got, []string{name}) {
			a.Errorf("at %v, the point for %s, the app found %q", at, name, got)
		}
	}
}

func (a app) mouse(kind string, at page.Point) {
	a.Helper()
	event := map[string]any{"type": kind, "x": at.X, "y": at.Y}
	if kind != "mouseMoved" {
		event["button"], event["clickCount"] = "left", 1
	}
	testbed.Must(a, a.tab.Command(a.Context(), "Input.dispatchMouseEvent", event, nil))
}

func TestBabylonGUI(t *testing.T) {
	a := openLabels(t, "babylon")
	a.run(`CreateBox("crate", { size: 2 });
		add(below, new TextBlock("title", "Depot"), "title", 320, 30, { color: "white", height: "40px" });
		add(below, Button.CreateSimpleButton("wipe", "Delete all"), "wipe", 320, 200, { width: "160px", height: "60px", background: "red" });
		add(below, Button.CreateSimpleButton("under", "Under"), "under", 70, 350, { width: "80px", height: "40px" });
		add(below, new Rectangle("sheet"), "sheet", 70, 350, { width: "120px", height: "60px", thickness: 0 });
		await draw()`)
	a.expect("crate: partly hidden by wipe", "title: visible", "wipe: visible", "under: hidden by sheet", "sheet: invisible")
	a.presses("crate", "wipe", "title")
	if _, err := a.aim("Delete all"); err != nil {
		t.Error(err)
	}
}

func TestPhaser(t *testing.T) {
	a := openLabels(t, "phaser")
	a.run(`const { add, cameras } = scene;
		cameras.main.setScroll(100, 20).setZoom(1.2);
		const named = (object, name, ...area) => listen(object.setName(name), name, ...area);
		listen(add.text(200, 80, "Options").setScrollFactor(0), "Options");
		named(add.circle(300, 200, 50, 0xff0000), "ball"); named(add.rectangle(300, 200, 60, 60, 0x0000ff), "crate");
		const pen = add.graphics().lineStyle(12, 0xffffff).strokeCircle(32, 32, 26); pen.generateTexture("ring", 64, 64); pen.destroy();
		add.container(500, 150, [named(add.image(30, 0, "ring"), "ring", scene.input.makePixelPerfect())]).setName("rack").setRotation(1);
		add.text(480, 300, "Secret"); add.graphics().fillStyle(0x00ff00).fillRoundedRect(460, 280, 120, 60, 10);
		named(add.zone(250, 340, 40, 40), "door"); add.star(0, 0, 5, 5, 9, 0xffff00).setVisible(false);
		await drawn()`)
	a.expect("Options: visible", "ball: partly hidden by crate", "crate: visible", "rack: visible", "rack/ring: visible",
		"Secret: hidden by green graphics", "green graphics: visible", "door: visible", "yellow star: invisible")
	a.presses("Options", "ball", "crate", "ring", "door")
}

func TestPlayCanvas(t *testing.T) {
	a := openLabels(t, "playcanvas")
	a.run(`add("hoop", "torus", [150, 200, 0], [200, 200, 200], 0xff0000).setEulerAngles(90, 0, 0);
		add("safe", "box", [450, 200, 0], [40, 40, 40], 0x00ff00); add("wall", "box", [450, 200, 100], [100, 100, 10], 0x0000ff);
		add("off", "sphere", [50, 50, 0], [20, 20, 20], 0xffffff).enabled = false;
		const [screen, button] = [new pc.Entity(), new pc.Entity("pause")];
		screen.addComponent("screen", { screenSpace: true });
		button.addComponent("element", { type: "image", anchor: [1, 1, 1, 1], pivot: [1, 1], width: 60, height: 30, color: pc.Color.YELLOW });
		stage.addChild(screen); screen.addChild(button);
		await draw(); await draw()`)
	a.expect("hoop: visible", "safe: hidden by wall", "wall: visible", "off: invisible", "pause: visible")
	a.shows("pause", "#ffff00")
	a.presses("hoop", "wall")
}

func TestMapLibre(t *testing.T) {
	a := openLabels(t, "maplibre")
	if scene := a.scenes()[0]; scene.Engine != "maplibre" || len(scene.Objects) != 5 {
		t.Errorf("the scene is:\n%s", gl.Text(a.scenes(), 0))
	}
	a.presses("Westfold", "Eastmark", "Old Road", "Edoras", "Bree")
}

func TestThreeNames(t *testing.T) {
	a := open(t, "three", append(gl.Scripts(), tap.Scripts()...)...)
	a.scenario("a name outlasts a colour and a sibling", box+`window.boxes = [-3, 0, 3].map((x) => add("", box(), [x, 0, 0]))`, func(a app) {
		a.expect("red box#1: visible", "red box#2: visible", "red box#3: visible")
		a.run(`boxes[0].removeFromParent(); boxes[1].material.color.set("blue"); add("", new THREE.BoxGeometry(), [0, 3, 0])`)
		a.expect("red box#2: visible", "red box#3: visible", "red box#4: visible")
		a.shows("red box#2", "#0000ff")
	})
	a.scenario("a sprite's label", `const pen = document.createElement("canvas").getContext("2d");
		Object.assign(pen, { font: "60px sans-serif", fillStyle: "#0f0" }).fillText("Mars", 20, 90);
		add("", new THREE.Sprite(new THREE.SpriteMaterial({ map: new THREE.CanvasTexture(pen.canvas) }))).scale.set(6, 3, 1)`, func(a app) {
		a.expect("Mars: visible")
	})
	a.scenario("batched colours", `const batch = new THREE.BatchedMesh(2, 100, 100, new THREE.MeshBasicMaterial());
		const shape = batch.addGeometry(new THREE.BoxGeometry());
		["red", "blue"].forEach((color, at) => { const id = batch.addInstance(shape);
			batch.setMatrixAt(id, new THREE.Matrix4().makeTranslation(at * 3, 0, 0)); batch.setColorAt(id, new THREE.Color(color)); });
		add("pair", batch)`, func(a app) {
		if objects := a.scenes()[0].Objects; objects[1].Color != "#ff0000" || objects[2].Color != "#0000ff" {
			a.Errorf("the objects are %+v", objects)
		}
	})
	a.scenario("a copy on a 2D canvas", box+`add("cube", box(), [3, 2, 0], { color: 0x00ff00 });
		const pen = document.createElement("canvas").getContext("2d");
		renderer.domElement.replaceWith(pen.canvas);
		draw(); pen.drawImage(renderer.domElement, 240, 0, 240, 180, 0, 0, 300, 150);
		kit.scene = new THREE.Scene()`, func(a app) {
		a.expect("cube: visible")
		a.shows("cube", "#00ff00")
	})
}
