package act_test

import (
	"errors"
	"testing"

	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/tap"
)

// balls draws the circles in `balls`, each with any label above it, and notes in `presses` which were pressed.
const balls = `<body style="margin:0"><canvas id=c width=500 height=300></canvas><script>
	const pen = c.getContext("2d"), presses = [];
	let balls = [], held;
	function draw(...next) {
		if (next.length) balls = next;
		pen.clearRect(0, 0, 500, 300);
		for (const {x, y, color, label} of balls) {
			Object.assign(pen, {fillStyle: color, textAlign: "center"});
			pen.beginPath(); pen.arc(x, y, 20, 0, 7); pen.fill();
			if (label) pen.fillText(label, x, y - 24);
		}
	}
	const under = (e) => balls.findLast(({x, y}) => Math.hypot(e.offsetX - x, e.offsetY - y) < 20);
	c.onpointerdown = (e) => { held = under(e); presses.push(held?.id ?? "nothing") };
	c.onpointerup = (e) => { if (held) Object.assign(held, {x: e.offsetX, y: e.offsetY}); draw() };
	const ball = (id, x, color, label) => ({id, x, y: 100, color, label});
</script>`

func (a agent) click(name string) string {
	a.Helper()
	outcome, err := a.Click(a.Context(), name, act.Options{})
	testbed.Must(a, err)
	return outcome.Text
}

func TestShapesAreActedOnByName(t *testing.T) {
	a := show(t, balls+`<button onclick="presses.push('button')">Blue circle</button>
		<script>draw(ball(1, 50, "red"), ball(2, 150, "red"), ball(3, 250, "red"), ball(4, 350, "blue", "Ada"), ball(5, 450, "blue"))</script>`)
	a.has(a.look(), `| "red circle#2" @150,100 in 130,80 40x40`, `| "Ada" blue circle @350,100`)
	a.has(a.fail(`{"act":"click","object":"red circle"}`), `matches 3 places: "red circle#1"`)
	a.has(a.after(`balls.shift(); balls[0].color = "green"; draw()`), `| - "red circle#1"`, `| ~ "green circle" was "red circle#2"`)
	a.has(a.do(`{"act":"drag","object":"red circle#3","by":[0,100]}`), `| ~ "red circle#3" moved to @250,200`)
	a.has(a.click("Ada"), "aimed at the circle beside the text")
	a.click("blue circle")
	a.do(`{"act":"drag","object":"green dot","to_object":"Ada"},{"act":"expect","object":"green circle","state":"hidden"},{"act":"wait","object":"Ada"}`)
	a.holds("presses", []any{3, 4, "button", 2})
	a.has(a.fail(`{"act":"expect","object":"red circle#1"}`), `nearest: "red circle#3"`)
}

func TestAPressReachesTheNamedShapeOrNothing(t *testing.T) {
	a := show(t, balls)
	for _, c := range []struct {
		name, onHover string
		want          []int
	}{
		{"red circle", `[balls[0].x, balls[1].x] = [300, 100]`, []int{1}},
		{"red circle", `balls[0].color = "orange"`, []int{1}},
		{"red circle", `balls.push(ball(3, 106, "black"))`, []int{1}},
		{"Archive", `balls[1].label = "Archive all"`, []int{}},
	} {
		a.after(`presses.length = 0; draw(ball(1, 100, "red"), ball(2, 300, "blue", "Archive"));
			c.addEventListener("pointermove", () => { ` + c.onHover + `; draw() }, {once: true})`)
		if _, err := a.Click(t.Context(), c.name, act.Options{Observe: "none"}); (err == nil) != (len(c.want) > 0) {
			t.Errorf("with %s: %v", c.onHover, err)
		}
		a.holds("presses", c.want)
	}
	a.after(`presses.length = 0; draw(ball(1, 100, "red"));
		c.onpointermove = (e) => { draw(); pen.fillStyle = "black"; pen.beginPath(); pen.arc(e.offsetX, e.offsetY, 4, 0, 7); pen.fill() }`)
	a.click("red circle")
	a.holds("presses", []int{1})
}

func TestNoAnswerRestsOnAnUnreadSurface(t *testing.T) {
	a := show(t, `<p id=log>all passed</p><div><canvas id=raw></canvas></div><div><canvas id=flat></canvas></div><script>
		raw.getContext("2d").putImageData(new ImageData(300, 150), 0, 0); flat.getContext("2d").fillText("Ready", 9, 30)</script>`)
	for _, step := range []string{
		`{"act":"expect","text":"FAILED","state":"hidden"}`, `{"act":"expect","text":"FAILED"}`, `{"act":"expect","selector":"div","text":"FAILED","state":"hidden"}`,
		`{"act":"wait","text":"FAILED","state":"hidden","seconds":0.1}`, `{"act":"expect","object":"red circle","state":"hidden"}`,
	} {
		outcome, err := a.try(act.Options{Observe: "none"}, step)
		if !errors.Is(err, tap.ErrCannotTell) || !outcome.Steps[0].CannotTell {
			t.Fatalf("%s: %v", step, err)
		}
		a.has(err.Error(), "cannot tell", "canvas e1 (it shows video or raw pixels)")
	}
	a.do(`{"act":"expect","text":"Ready"},{"act":"expect","selector":"div","text":"Ready"},
		{"act":"expect","selector":"#log","text":"FAILED","state":"hidden"},{"act":"expect","selector":"#flat","text":"FAILED","state":"hidden"}`)
	a.eval(`raw.remove()`)
	if outcome, err := a.try(act.Options{Observe: "none"}, `{"act":"expect","text":"FAILED"}`); err == nil || outcome.Steps[0].CannotTell {
		t.Errorf("with everything read: %v", err)
	}
}

func TestAReloadCompletesALateAttach(t *testing.T) {
	a := drive(t, testbed.Reattach(t, testbed.Open(t, testbed.HTML(t, balls+`<script>draw(ball(1, 50, "red", "Total"))</script>`)), scripts()...))
	a.has(a.fail(`{"act":"expect","text":"Total","state":"hidden"}`), "cannot tell", "act reload")
	a.has(a.do(`{"act":"reload"}`), `"Total" red circle @50,100`)
}

func TestAButtonThatRunsThroughColoursIsPressed(t *testing.T) {
	a := show(t, `<canvas id=c width=300 height=100></canvas><script>const pen = c.getContext("2d"); let hue = 0, presses = 0;
		function draw() { pen.reset(); pen.fillStyle = "hsl(" + hue + " 80% 60%)"; pen.fillRect(20, 20, 120, 40); pen.fillStyle = "#000"; pen.fillText("Quit", 70, 44) }
		draw(); addEventListener("pointermove", function next() { hue += 47; draw(); requestAnimationFrame(next) }, { once: true }); c.onclick = () => presses++</script>`)
	_, err := a.try(act.Options{Observe: "none"}, `{"act":"click","object":"Quit"}`)
	testbed.Must(t, err)
	a.holds("presses", 1)
}

func TestAPageMayTakeTheNamesOfBuiltIns(t *testing.T) {
	a := show(t, balls+`<p>Graph</p><script>function Node() {}; class Map {}; class Element {}; var Set = 1; draw(ball(1, 50, "red", "Ada"))</script>`)
	a.has(a.look(), `"Ada" red circle`)
	a.click("Ada")
	a.holds("presses", []int{1})
}

func TestNamesLastAcrossConnections(t *testing.T) {
	a := show(t, balls+`<script>draw(ball(1, 50, "red"), ball(2, 150, "red"), ball(3, 250, "red"))</script>`)
	a.look()
	a.eval(`balls.shift(); draw()`)
	b := drive(t, testbed.Reattach(t, a.tab, scripts()...))
	b.click("red circle#2")
	b.holds("presses", []int{2})
}

func TestAPressWaitsForTheAppsHitMap(t *testing.T) {
	a := show(t, `<body><script type=module src="/tap/hitmap.bundle.js"></script>`)
	testbed.Until(t, a.tab, "window.app")
	// The outdated map has nothing in the first place, and the other dot in the second.
	for _, move := range []string{"app.move(0, 50)", "app.move(50, 0)"} {
		a.eval(`app.presses.length = 0, ` + move)
		_, err := a.try(act.Options{Observe: "none"}, `{"act":"click","object":"red circle"}`)
		testbed.Must(t, err)
		testbed.Until(t, a.tab, "app.presses.length")
		a.holds("app.presses", []string{"red"})
	}
}

func TestTextFromAFontImageBesideAnAdapter(t *testing.T) {
	a := visit(t, "/labels/?engine=phaser")
	testbed.Until(t, a.tab, "window.app")
	a.eval(`app.run(async ({ Phaser, scene, drawn }) => {
		const pen = Object.assign(document.createElement("canvas"), { width: 256, height: 32 }).getContext("2d"), chars = "ADEFILOK";
		Object.assign(pen, { font: "30px monospace", fillStyle: "#fff" });
		[...chars].forEach((letter, at) => pen.fillText(letter, 20 * at, 26));
		const image = Object.assign(new Image(), { src: pen.canvas.toDataURL() });
		await image.decode();
		const font = scene.textures.addImage("font", image);
		scene.cache.bitmapFont.add("font", Phaser.GameObjects.RetroFont.Parse(scene, { image: "font", width: 20, height: 32, chars, charsPerRow: 8 }));
		window.line = scene.add.bitmapText(40, 40, "font", "FAILED");
		window.spell = () => [3, 0, 4, 5].map((letter, at) => scene.add.image(50 + 20 * at, 200, font, font.add(letter, 0, 20 * letter, 0, 20, 32).name));
		await (window.drawn = drawn)();
	})`)
	const hidden = `{"act":"expect","text":"FAILED","state":"hidden"}`
	a.do(`{"act":"expect","text":"FAILED"},{"act":"expect","text":"OK","state":"hidden"}`)
	a.has(a.fail(hidden), "it is shown")
	a.eval(`line.setVisible(false), drawn()`)
	a.do(hidden)
	// To the engine, these letters are only pictures.
	a.eval(`spell(), drawn()`)
	a.has(a.fail(hidden), "cannot tell", "font image")
}

// flutter has the elements of a Flutter app whose semantics are off.
const flutter = `<flt-semantics-placeholder role=button tabindex=0 aria-label="Enable accessibility"
	style="position:absolute;left:-1px;top:-1px;width:1px;height:1px"></flt-semantics-placeholder>
	<flt-glass-pane></flt-glass-pane><flt-semantics-host></flt-semantics-host><script>
	const [parked, pane, host] = document.body.children;
	pane.attachShadow({ mode: "open" }).appendChild(document.createElement("canvas")).getContext("2d");
	parked.onclick = () => setTimeout(() => { parked.remove(); host.innerHTML = "<flt-semantics role=button onclick='window.signed = 1'>Sign in</flt-semantics>" }, 100);
</script>`

func TestFlutterIsAskedForItsSemantics(t *testing.T) {
	const told = "pressed Flutter's accessibility switch"
	a := show(t, flutter)
	a.has(a.look(), told, `button "Sign in"`)
	a = show(t, flutter)
	a.has(a.fail(`{"act":"expect","text":"Sign in","state":"hidden"}`), "it is shown", told)
	a = show(t, flutter)
	a.has(a.click("Sign in"), told)
	a.holds("window.signed", 1)
}

func TestALookPressesOnlyFluttersOwnSwitch(t *testing.T) {
	a := show(t, flutter+`<script>let clicks = 0;
		addEventListener("pointerdown", () => clicks++, true);
		parked.onclick = null;
		const link = Object.assign(document.createElement("a"), { href: "#left" })</script>`)
	for _, change := range [][2]string{
		{`document.body.append(link), link.append(parked)`, `link.replaceWith(parked)`},
		{`parked.append(link)`, `link.remove()`},
		{`parked.style.width = parked.style.height = "90px"`, `parked.style.width = parked.style.height = "1px"`},
		{`pane.remove()`, `host.before(pane)`},
	} {
		a.eval(change[0])
		a.look()
		a.holds("clicks", 0)
		a.eval(change[1])
	}
	// A switch that does nothing is pressed once.
	a.look()
	a.look()
	a.holds("clicks", 1)
}

func TestImagesAnswerToTheirFilesAndToAHover(t *testing.T) {
	a := show(t, balls+`<script>const tile = Object.assign(new Image(), {src: "/labels/tile.png?v=2"}), hovers = new Set();
		tile.onload = () => { draw(ball(1, 50, "red", "Ada")); pen.drawImage(tile, 200, 80, 40, 40) };
		c.onpointermove = (e) => hovers.add(under(e)?.id ?? (Math.abs(e.offsetX - 220) < 20 && Math.abs(e.offsetY - 100) < 20 ? "tile" : "nothing"))</script>`)
	a.has(a.look(), `"tile.png" image @220,100`)
	a.do(`{"act":"hover","object":"tile"},{"act":"hover","object":"Ada"},{"act":"hover","object":"tile.png"}`)
	a.holds("[[...hovers], presses]", []any{[]any{"tile", 1}, []any{}})
}
