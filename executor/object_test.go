package executor_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func openScene(t *testing.T, url string) bench {
	t.Helper()
	tab := testbed.Open(t, url, append(executor.Scripts(), gl.Scripts()...)...)
	testbed.Until(t, tab, "window.app")
	return bench{t, tab, executor.New(tab)}
}

// stage is a subtest on a ring around a gem, and whatever the code adds.
func (b bench) stage(name, code string, test func(bench)) {
	b.Run(name, func(t *testing.T) {
		testbed.Eval(t, b.tab, `app.run((kit) => { with (kit) {
			reset();
			app.presses.length = 0;
			window.listeners?.abort();
			window.listeners = new AbortController();
			const canvas = renderer.domElement, on = (type, handle) => canvas.addEventListener(type, handle, { signal: listeners.signal });
			const box = (size = 1) => new THREE.BoxGeometry(size, size, size);
			const ring = add("ring", new THREE.TorusGeometry(2, 0.15, 8, 24)), gem = add("gem", box());
			`+code+`} })`, nil)
		test(bench{t, b.tab, b.driver})
	})
}

func (b bench) pressed(want string) {
	b.Helper()
	b.holds(`app.presses.join() === "`+want+`"`, "app.presses")
}

func clickObject(name string) executor.Action { return executor.Action{Act: "click", Object: name} }

func TestObjects(t *testing.T) {
	b := openScene(t, "/gl/?engine=three")
	b.stage("click and hover", `on("pointermove", (e) => { window.hovered = app.pick(e.offsetX, e.offsetY); });`, func(b bench) {
		b.must(clickObject("ring"), clickObject("gem"), executor.Action{Act: "hover", Object: "ring", Selector: "canvas"})
		b.pressed("ring,gem")
		b.holds(`hovered === "ring"`, "hovered")
	})
	b.stage("refusals", `add("pip", box(0.3), [0, 0, -3]); add("far", box(), [40, 0, 0]); add("twin", box(), [4, 0, 0]); add("twin", box(), [-4, 0, 0]);
		window.events = 0; for (const type of ["pointermove", "pointerdown"]) on(type, () => events++);`, func(b bench) {
		for name, want := range map[string]string{"pip": "hidden by gem", "far": "off screen", "twin": `"twin#1", "twin#2"`, "rnig": `nearest: "ring"`} {
			report, err := b.try(clickObject(name))
			if fault.ExitCode(err) != 1 || report.Steps[0].Dispatch != executor.NotSent || !strings.Contains(err.Error(), want) {
				b.Errorf("%s: %+v, %v; want %s", name, report.Steps[0], err, want)
			}
		}
		b.holds("events === 0", "events")
	})
	b.stage("an object that dodges once", `add("decoy", box(), [0, 0, -2]); let dodges = 1;
		on("pointermove", () => { if (dodges-- > 0) { gem.position.x = 4; draw(); } });`, func(b bench) {
		b.must(clickObject("gem"))
		b.pressed("gem")
	})
	b.stage("an object that always dodges", `window.dodges = 0; for (const type of ["mousedown", "mouseup", "click"]) on(type, () => app.presses.push(type));
		on("pointermove", (e) => { dodges++; gem.position.x = e.offsetX < 240 ? 4 : -4; draw(); });`, func(b bench) {
		report, err := b.try(clickObject("gem"))
		var refusal *executor.Refusal
		if !errors.As(err, &refusal) || refusal.Change != executor.Missed || report.Steps[0].Dispatch != executor.NotSent {
			b.Errorf("%+v, %v", report.Steps[0], err)
		}
		b.pressed("")
		b.holds("dodges > 1 && dodges <= 24", "dodges")
	})
	b.stage("an object in flight", `let frame = 0; animate(() => gem.position.set(4 * Math.sin(frame++ / 20), -3, 0));`, func(b bench) {
		b.must(clickObject("gem"))
		b.pressed("gem")
	})
	b.stage("an app that picks on a throttle", `let pointer, movedAt = 0, hovered = "";
		on("pointermove", (e) => { pointer = [e.offsetX, e.offsetY]; movedAt = performance.now(); });
		animate(() => { if (pointer && performance.now() - movedAt > 50) hovered = app.pick(...pointer); });
		on("pointerup", () => requestAnimationFrame(() => app.presses.push(hovered)));
		return app.frameRate(4);`, func(b bench) {
		b.must(clickObject("gem"), clickObject("ring"))
		testbed.Until(b, b.tab, "app.presses.length === 4")
		b.pressed("gem,gem,ring,ring")
	})
	b.stage("through glass", `add("glass", box(2), [0, 0, 0], { transparent: true, opacity: 0.2 });`, func(b bench) {
		if step := b.must(clickObject("gem")).Steps[0]; !strings.Contains(step.Note, `through "glass"`) {
			b.Errorf("the note is %q", step.Note)
		}
	})
	b.stage("drag to an object", `on("pointerup", (e) => app.presses.push(app.pick(e.offsetX, e.offsetY)));`, func(b bench) {
		b.must(executor.Action{Act: "drag", Object: "gem", ToObject: "ring"})
		b.pressed("gem,ring")
	})
	b.stage("drag to an element", `document.body.insertAdjacentHTML("beforeend", "<p id=bin onpointerup='app.presses.push(id); this.remove()'>Bin</p>");`, func(b bench) {
		b.must(executor.Action{Act: "drag", Object: "ring", ToSelector: "#bin"})
		b.pressed("ring,bin")
	})
	b.stage("orbit and zoom", `add("pip", box(0.3), [0, 0, -1]); window.controls = new THREE.OrbitControls(camera, canvas); controls.addEventListener("change", draw);`, func(b bench) {
		b.must(executor.Action{Act: "drag", Object: "gem", By: &page.Point{X: 60}},
			executor.Action{Act: "scroll", Object: "gem", By: &page.Point{Y: -300}}, clickObject("pip"))
		b.pressed("gem,pip")
		b.holds("controls.getDistance() < 9.9", "controls.getDistance()")
		testbed.Eval(b, b.tab, "controls.dispose()", nil)
	})
	b.stage("under a 2D layer", `document.body.insertAdjacentHTML("beforeend", "<canvas width=480 height=360 style='position:absolute;top:0' onclick='app.presses.push(app.pick(event.offsetX, event.offsetY)); this.remove()'>");`, func(b bench) {
		b.must(clickObject("ring"))
		b.pressed("ring")
	})
	b.stage("under a sheet of labels", `const labels = new THREE.CSS2DRenderer(), sheet = document.body.appendChild(labels.domElement);
		labels.setSize(480, 360); sheet.style.cssText += "position:absolute; top:0";
		gem.add(new THREE.CSS2DObject(Object.assign(document.createElement("p"), { textContent: "Gem", style: "margin:0" }))); labels.render(scene, camera);
		sheet.onclick = (e) => { app.presses.push(e.target === sheet && app.pick(e.offsetX, e.offsetY)); sheet.remove(); };`, func(b bench) {
		b.must(clickObject("gem"))
		b.pressed("gem")
	})
	b.stage("a scaled canvas below the fold", `canvas.style.cssText += "margin-top:1500.5px; border:7px solid; padding:5px; transform:scale(1.3) rotate(10deg)";
		on("pointerdown", (e) => { app.presses[0] = app.pick(e.offsetX - 5, e.offsetY - 5); });`, func(b bench) {
		b.must(clickObject("ring"))
		b.pressed("ring")
	})
}

func TestObjectInAFrameOfAnotherSite(t *testing.T) {
	framed := testbed.CrossHTML(t, `<body><script type=module>import "/gl/three.bundle.js";
		await app.run((kit) => kit.trio(kit));
		const tell = () => parent.postMessage({ presses: app.presses }, "*");
		addEventListener("click", tell); tell();</script>`)
	b := openScene(t, testbed.HTML(t, `<script>onmessage = (e) => { window.app = e.data; }</script>
		<iframe src="`+framed+`" width=520 height=400 style="margin:60px"></iframe>`))
	b.must(clickObject("ring"))
	testbed.Until(t, b.tab, "app.presses.length")
	b.pressed("ring")
}

func TestASwitchThatIsParkedOutsideThePage(t *testing.T) {
	b := open(t, `<div id=parked role=button aria-label="Enable accessibility" style="position:absolute;left:-1px;top:-1px;width:1px;height:1px"
		onclick="window.isOn = event.isTrusted; remove()"></div>`)
	b.must(executor.Action{Act: "click", Selector: "#parked"})
	b.holds("window.isOn", "document.body.innerHTML")
}
