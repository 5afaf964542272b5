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

func TestNamesLastAcrossConnections(t *testing.T) {
	a := show(t, balls+`<script>draw(ball(1, 50, "red"), ball(2, 150, "red"), ball(3, 250, "red"))</script>`)
	a.look()
	a.eval(`balls.shift(); draw()`)
	b := drive(t, testbed.Reattach(t, a.tab, scripts()...))
	b.click("red circle#2")
	b.holds("presses", []int{2})
}
