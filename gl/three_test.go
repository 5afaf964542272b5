package gl_test

import (
	"bytes"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const box = "const box = (size = 2) => new THREE.BoxGeometry(size, size, size), plane = (size = 2) => new THREE.PlaneGeometry(size, size);"

// ringTexture is green in a ring, and clear in the middle and the corners.
const ringTexture = `const picture = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
	const pen = Object.assign(picture.getContext("2d"), { strokeStyle: "#0f0", lineWidth: 10 });
	pen.arc(32, 32, 26, Math.PI, 2 * Math.PI); pen.stroke();`

func TestThree(t *testing.T) {
	eachThree(t, func(a app) {
		if scenes := a.scenes(); len(scenes) != 1 || scenes[0].Engine != "three" || scenes[0].Status != gl.Idle {
			a.Fatalf("before the first frame: %+v", scenes)
		}
		for seed := range 3 {
			a.survivesClutter(seed)
		}
		for _, group := range []func(app){listings, shapes, materials, passes, readings, models, lostContext} {
			group(a)
		}
	})
}

func listings(a app) {
	a.scenario("visibility", box+`
		add("wall", box(3)); add("safe", box(1), [0, 0, -3]); add("peeping", box(), [2, 0, -3]);
		add("far", box(), [50, 0, 0]); add("behind", box(), [0, 0, 20]); add("beyond", box(50), [0, 0, -200]);
		add("off", box(), [-4, 0, 0]).visible = false; add("layered", box(), [-4, 2, 0]).layers.set(3);`, func(a app) {
		a.expect("wall: visible", "safe: hidden by wall", "peeping: partly hidden by wall", "far: off screen",
			"behind: off screen", "beyond: invisible", "off: invisible", "layered: invisible")
		a.hits("wall", "peeping")
		for name, want := range map[string]string{"safe": "hidden by wall", "far": "off screen", "off": "switched off"} {
			if _, err := a.aim(name); !errors.Is(err, gl.ErrUnreachable) || !strings.Contains(err.Error(), want) {
				a.Errorf("aiming at %s: %v; want %s", name, err, want)
			}
		}
	})
	a.scenario("groups and descriptions", box+`
		const car = add("car", new THREE.Group());
		car.add(add("", box(), [-3, 0, 0]), add("wheel", box(1)), add("wheel", box(1), [2, 0, 0]));
		add("lamp", new THREE.PointLight());
		add("", new THREE.SphereGeometry(1), [0, 3, 0], { color: 0x2040ff });`, func(a app) {
		a.expect("car: visible", "car/red box: visible", "car/wheel#1: visible", "car/wheel#2: visible", "blue sphere: visible")
		if at := a.point("wheel#2"); at.X < 300 {
			a.Errorf("the second wheel is at %v", at)
		}
		if _, err := a.aim("wheel"); !errors.Is(err, gl.ErrAmbiguous) {
			a.Errorf("aiming at a shared name: %v", err)
		}
		if car := a.scenes()[0].Objects[0]; car.Box.Width < 250 || car.X == 0 {
			a.Errorf("the group is %+v", car)
		}
	})
	a.scenario("DOM elements", box+`add("menu", plane(), [-4, 3, 0]); add("half", plane(4));
		document.body.insertAdjacentHTML("beforeend", '<div id=ui style="position:fixed;inset:0;pointer-events:none">' +
			'<nav style="position:absolute;width:260px;height:360px;pointer-events:auto"></nav></div>');`, func(a app) {
		defer a.run("ui.remove()")
		a.expect("menu: hidden by <nav>", "half: partly hidden by <nav>")
		if at := a.point("half"); at.X < 275 {
			a.Errorf("the point %v is under or near the element", at)
		}
	})
}

func shapes(a app) {
	a.scenario("a ring around a box", box+`add("ring", new THREE.TorusGeometry(2, 0.15)); add("gem", box(1));`, func(a app) {
		a.hits("ring", "gem")
		// The band is about 11 pixels wide.
		at := a.point("ring")
		for _, step := range [][2]float64{{-4, 0}, {4, 0}, {0, -4}, {0, 4}} {
			if got := a.pick(at.X+step[0], at.Y+step[1]); got != "ring" {
				a.Errorf("%v away from %v the app finds %q", step, at, got)
			}
		}
	})
	a.scenario("a floor that passes under the camera", box+`add("floor", plane(80), [0, -1, 0]).rotation.x = -Math.PI / 2;`, func(a app) {
		a.hits("floor")
	})
	a.scenario("morphed", box+`const shape = plane(1), moved = shape.clone().translate(4, 2, 0);
		shape.morphAttributes.position = [moved.attributes.position];
		add("blob", shape).morphTargetInfluences[0] = 0.75;`, func(a app) { a.shows("blob", "#ff0000") })
	a.scenario("skinned", box+`const shape = plane(1), bone = new THREE.Bone();
		shape.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(new Array(16).fill(0), 4));
		shape.setAttribute("skinWeight", new THREE.Float32BufferAttribute([1,0,0,0, 1,0,0,0, 1,0,0,0, 1,0,0,0], 4));
		const arm = add("arm", new THREE.SkinnedMesh(shape, new THREE.MeshBasicMaterial({ color: 0xff0000 })), [1, 0, 0]);
		arm.add(bone); arm.bind(new THREE.Skeleton([bone])); bone.position.set(-4, 2, 0);`, func(a app) { a.shows("arm", "#ff0000") })
	a.scenario("lines and points", `const through = (...points) => new THREE.BufferGeometry().setFromPoints(points.map((p) => new THREE.Vector3(...p)));
		add("route", new THREE.Line(through([-4, -3, 0], [-3, 3, 0], [4, 3, 0]), new THREE.LineBasicMaterial()));
		add("rail", new THREE.LineSegments(through([1, -1, 20], [1, -1, -20]), new THREE.LineBasicMaterial()));
		add("stars", new THREE.Points(through([2, 1, 0], [-1, 0, 0]), new THREE.PointsMaterial({ size: 0.5, color: 0x00ff00 })));`, func(a app) {
		a.hits("route", "rail", "stars")
		a.shows("stars", "#00ff00")
	})
	a.scenario("batched", box+`if (!THREE.BatchedMesh) return;
		const batch = add("batch", new THREE.BatchedMesh(2, 100, 100, new THREE.MeshBasicMaterial({ color: 0x00ff00 })));
		[box(1), plane(1)].forEach((shape, at) => batch.setMatrixAt(batch.addInstance(batch.addGeometry(shape)), new THREE.Matrix4().setPosition(at * 3 - 2, 1, 0)));`, func(a app) {
		if !strings.Contains(a.Name(), "2022") {
			a.shows("batch[1]", "#00ff00")
		}
	})
}

func materials(a app) {
	a.scenario("sides", box+`add("away", plane(), [-3, 0, 0]).rotation.y = Math.PI;
		add("both", plane(), [0, 0, 0], { side: THREE.DoubleSide }).rotation.y = Math.PI;
		add("mirrored", plane(), [3, 0, 0]).scale.x = -1;
		add("sky", box(60), [0, 0, 0], { side: THREE.BackSide, color: 0 });`, func(a app) {
		a.expect("away: invisible", "both: visible", "mirrored: visible", "sky: partly hidden by both")
		a.hits("both", "mirrored", "sky")
	})
	a.scenario("transparency", box+`const clear = (opacity) => ({ transparent: true, opacity });
		add("glass", plane(3), [-3, 0, 2], clear(0.2)); add("cake", plane(1), [-4, 0, 0]); add("tray", plane(2), [-2, 0, -1]);
		add("steam", plane(0.5), [-4, 1.2, 0], clear(0.3));
		add("hitbox", plane(1.5), [3, 2, 1], clear(0)); add("coin", plane(2.5), [3, 2, 0]);
		add("fog", plane(2), [3, -2, 1], clear(0.9)); add("lost", plane(1), [3, -2, 0]);`, func(a app) {
		a.expect("glass: visible", "cake: visible through glass", "tray: visible", "steam: visible through glass",
			"hitbox: invisible", "coin: visible", "fog: visible", "lost: hidden by fog")
		a.hits("glass", "tray", "coin", "fog")
	})
	a.scenario("cut-out sprite", box+ringTexture+`
		add("halo", new THREE.Sprite(new THREE.SpriteMaterial({ map: new THREE.CanvasTexture(picture) }))).scale.set(5, 5, 1);
		add("saint", plane(1), [0, 0, -1]);`, func(a app) {
		a.expect("halo: visible", "saint: visible")
		a.shows("halo", "#00ff00")
	})
	a.scenario("clipping planes", box+`const keep = (x, y, constant) => new THREE.Plane(new THREE.Vector3(x, y, 0), constant);
		Object.assign(renderer, { localClippingEnabled: true, clippingPlanes: [keep(1, 0, 3)] });
		add("wall", plane(4), [1, 0, 0], { color: 0x00ff00, clippingPlanes: [keep(0, -1, -1)] }).rotation.z = 1;
		add("pipe", plane(1), [1, 0, -1], { color: 0x0000ff }); add("annex", plane(1), [-4, 0, 0]);
		add("notched", plane(2), [-1.5, 3, 0], { clipIntersection: true, clippingPlanes: [keep(1, 0, 1), keep(0, 1, -3.5)] });`, func(a app) {
		a.expect("wall: visible", "pipe: visible", "annex: invisible", "notched: visible")
		a.shows("wall", "#00ff00")
		a.shows("pipe", "#0000ff")
		a.shows("notched", "#ff0000")
	})
	a.scenario("drawn on top", box+`add("wall", plane(4)); add("gizmo", plane(1), [0, 0, -2], { depthTest: false, color: 0x00ff00 }).renderOrder = 1;`, func(a app) {
		a.expect("wall: partly hidden by gizmo", "gizmo: visible")
		a.shows("gizmo", "#00ff00")
	})
}

func passes(a app) {
	a.scenario("post-processing", box+`add("cube", box(), [3, 0, 0]);
		const composer = new THREE.EffectComposer(renderer);
		for (const pass of [new THREE.RenderPass(scene, camera), new THREE.ShaderPass(THREE.CopyShader), new THREE.UnrealBloomPass()]) composer.addPass(pass);
		kit.draw = () => composer.render();`, func(a app) {
		a.expect("cube: visible")
		a.hits("cube")
	})
	a.scenario("a scene that is only a texture", box+`const film = new THREE.Scene().add(add("actor", box())), target = new THREE.WebGLRenderTarget(48, 36);
		add("screen", plane(), [0, 0, 0], { map: target.texture });
		kit.draw = () => { renderer.setRenderTarget(target); renderer.render(film, camera); renderer.setRenderTarget(null); renderer.render(scene, camera); };`, func(a app) {
		a.expect("screen: visible")
	})
	a.scenario("an overlay", box+`add("world", plane(4), [0, 0, 2]);
		const hud = new THREE.Scene().add(add("badge", plane(1), [0, 0, -50], { color: 0x00ff00 })), flat = new THREE.OrthographicCamera(-4, 4, 3, -3, 0, 60);
		renderer.autoClear = false;
		kit.draw = () => { renderer.clear(); renderer.render(scene, camera); renderer.clearDepth(); renderer.render(hud, flat); };`, func(a app) {
		a.expect("world: partly hidden by badge", "badge: visible")
		a.shows("badge", "#00ff00")
	})
	a.scenario("viewports that share a camera", box+`add("front", plane(3), [0, 0, 1], { side: THREE.DoubleSide });
		add("back", plane(1), [0, 0, -1], { side: THREE.DoubleSide, color: 0x00ff00 });
		renderer.setScissorTest(true);
		kit.draw = () => [10, -10].forEach((z, at) => {
			camera.position.z = z; camera.lookAt(0, 0, 0);
			renderer.setViewport(at * 240, at * 180, 240, 180); renderer.setScissor(at * 240, at * 180, 240, 180);
			renderer.render(scene, camera);
		});`, func(a app) {
		a.expect("front: visible", "back: hidden by front", "front: partly hidden by back", "back: visible")
		a.shows("back", "#00ff00")
	})
	a.scenario("a scene that cannot be read", `kit.scene.children.push({ updateMatrixWorld() {}, visible: false });`, func(a app) {
		if scene := a.scenes()[0]; scene.Status != gl.UnknownEngine || !strings.Contains(scene.Note, "unreadable") {
			a.Errorf("the scene is %+v", scene)
		}
		a.run("scene.children.pop()")
	})
	a.scenario("a change of scene", box+`add("old", box()); draw(); reset(); add("new", box());`, func(a app) { a.expect("new: visible") })
}

func readings(a app) {
	a.scenario("three objects", "trio(kit)", func(a app) {
		state := func() (text string, picture []byte) {
			testbed.Eval(a, a.tab, `app.run(({ scene, camera, renderer }) => JSON.stringify([scene, camera, renderer.info.memory]))`, &text)
			shot, err := a.tab.Screenshot(a.Context())
			testbed.Must(a, err)
			return text, shot.PNG
		}
		textBefore, pictureBefore := state()
		first := a.scenes()
		a.hits("ring")
		if text, picture := state(); text != textBefore || !bytes.Equal(picture, pictureBefore) {
			a.Error("reading changed the scene or the screen")
		}
		if text := gl.Text(first, 0); safetext.Tokens(text) > 50 || !strings.Contains(text, "ring yellow torus @") {
			a.Errorf("%d tokens:\n%s", safetext.Tokens(text), text)
		}
		if o := first[0].Objects[2]; o.Color != "#ffd000" || math.Abs(o.Box.Height-93) > 3 {
			a.Errorf("the ring is %+v", o)
		}
		if changes := gl.Changes(first, a.scenes(), 0); changes != "" {
			a.Errorf("nothing changed, but:\n%s", changes)
		}
		a.run(box + `scene.children[2].position.y = 2; scene.children[0].material.color.set(0x00ff00); scene.children[1].removeFromParent(); add("new", plane(1), [0, -3, 0]);`)
		changes := gl.Changes(first, a.scenes(), 0)
		for _, want := range []string{"+ new red plane @", "- planet\n", "~ crate now green box", "~ ring moved to @"} {
			if !strings.Contains(changes, want) {
				a.Errorf("no %q in:\n%s", want, changes)
			}
		}
	})
}

// twoSlices is a glTF file with two nodes called "slice" and one called "Foot.L".
const twoSlices = `"data:model/gltf+json," + encodeURIComponent(JSON.stringify({ asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [0, 1, 2] }],
	nodes: ["slice", "slice", "Foot.L"].map((name, at) => ({ name, mesh: 0, translation: [at * 2, 0, 0] })),
	meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
	accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [0, 0, 0], max: [1, 1, 0] }],
	bufferViews: [{ buffer: 0, byteLength: 36 }],
	buffers: [{ byteLength: 36, uri: "data:application/octet-stream;base64," + btoa(String.fromCharCode(...new Uint8Array(new Float32Array([0,0,0, 1,0,0, 0,1,0]).buffer))) }] }))`

func models(a app) {
	a.scenario("names from a glTF file", "await load("+twoSlices+", 0)", func(a app) {
		a.expect("slice#1: visible", "slice#2: visible", "Foot.L: visible")
		a.hits("slice_1", "FootL")
	})
	if _, ok := fixture.Data("models/cakeBirthday.glb"); !ok {
		return
	}
	a.scenario("the cake", `await load("/data/models/cakeBirthday.glb", 0)`, func(a app) {
		if _, err := a.aim("slice"); !errors.Is(err, gl.ErrAmbiguous) || !strings.Contains(err.Error(), "6 objects") {
			a.Errorf("aiming at a slice: %v", err)
		}
	})
}

func lostContext(a app) {
	a.scenario("a lost context", box+`add("cube", box())`, func(a app) {
		target, err := gl.Find(a.Context(), a.tab, "cube", nil)
		testbed.Must(a, err)
		a.run("renderer.forceContextLoss()")
		if scene := a.scenes()[0]; scene.Status != gl.ContextLost || len(scene.Objects) > 0 {
			a.Errorf("the scene is %+v", scene)
		}
		_, byName := a.aim("cube")
		if _, err := target.Aim(a.Context()); !errors.Is(err, gl.ErrContextLost) || !errors.Is(byName, gl.ErrContextLost) {
			a.Errorf("aiming: %v; by name: %v", err, byName)
		}
	})
}
