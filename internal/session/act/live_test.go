package act_test

import (
	"strings"
	"testing"
)

// live has a ball and two clocks that never stop. A click counts up to 30 on the canvas, and slides a label, over 30 frames.
const live = `<canvas id=c width=400 height=200></canvas><button onclick="steps = 30">Go</button><p id=clock></p><script>
	const g = c.getContext("2d");
	let [steps, score, hits] = [0, 0, 0];
	c.onclick = ({offsetX}) => hits += Math.abs(offsetX - 30 - 5 * score) < 25;
	requestAnimationFrame(function draw(time) {
		if (steps) steps--, score++;
		g.clearRect(0, 0, 400, 200);
		g.fillStyle = "red"; g.beginPath(); g.arc(20 + time / 10 % 360, 150, 10, 0, 7); g.fill();
		g.fillStyle = "black"; g.font = "16px sans-serif";
		g.fillText("Time " + time.toFixed(), 250, 20); g.fillText("Score " + score, 10, 20); g.fillText("Catch", 10 + 5 * score, 80);
		clock.textContent = time;
		requestAnimationFrame(draw);
	});</script>`

func TestALivePageIsWaitedForOnlyWhereInputMovedIt(t *testing.T) {
	a := show(t, live)
	button := a.ref(a.look(), "Go")
	a.has(a.do(`{"act":"click","ref":"`+button+`"}`), `"Score 30"`, "unsettled: still changing")
	a.has(a.do(`{"act":"click","ref":"`+button+`"}`), `"Score 60"`)

	a.eval("score = 0; steps = 40")
	a.do(`{"act":"click","text":"Catch"}`)
	a.holds("[score, hits]", []int{40, 1})
}

func TestAnAnimationThatHasEndedIsWaitedForAgain(t *testing.T) {
	a := show(t, strings.Replace(live, "[0, 0, 0]", "[Infinity, 0, 0]", 1))
	button := a.ref(a.look(), "Go")
	a.eval("steps = score = 0")
	a.has(a.do(`{"act":"click","ref":"`+button+`"}`), `"Score 30"`)
}
