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

func TestWebGLOfNoKnownEngineIsWaitedFor(t *testing.T) {
	a := show(t, `<canvas id=c width=400 height=200></canvas><button onclick="steps = 40">Go</button><script>
		const gl = c.getContext("webgl"), program = gl.createProgram();
		for (const [kind, source] of [
			[gl.VERTEX_SHADER, "attribute vec2 p; uniform float x; void main() { gl_Position = vec4(p.x + x, p.y, 0, 1); }"],
			[gl.FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(1, 0, 0, 1); }"],
		]) {
			const shader = gl.createShader(kind);
			gl.shaderSource(shader, source); gl.compileShader(shader); gl.attachShader(program, shader);
		}
		gl.linkProgram(program); gl.useProgram(program);
		gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
		gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, 0, -0.8, 0, -1, 0.4, -0.8, 0.4]), gl.STATIC_DRAW);
		gl.enableVertexAttribArray(0); gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
		let [steps, x] = [0, 0];
		requestAnimationFrame(function draw() {
			if (steps) steps--, x += 0.025;
			gl.clear(gl.COLOR_BUFFER_BIT); gl.uniform1f(gl.getUniformLocation(program, "x"), x); gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
			requestAnimationFrame(draw);
		});</script>`)
	first := a.look()
	reply := a.do(`{"act":"click","ref":"` + a.ref(first, "Go") + `"}`)
	a.has(reply, "moved to @220,80")
	a.lacks(first+reply, "unsettled")
}

func TestAFirstLookWaitsForWhatASpinnerStandsFor(t *testing.T) {
	a := show(t, `<canvas id=c width=400 height=200></canvas><script>
		const g = c.getContext("2d");
		let total;
		setTimeout(() => total = 42, 1200);
		requestAnimationFrame(function draw(time) {
			g.clearRect(0, 0, 400, 200);
			if (total) return g.fillText("Total " + total, 20, 20);
			g.fillRect(200 + 40 * Math.cos(time / 200), 100 + 40 * Math.sin(time / 200), 10, 10);
			requestAnimationFrame(draw);
		});</script>`)
	first := a.look()
	a.has(first, `"Total 42"`)
	a.lacks(first, "unsettled")
}

func TestAFirstLookWaitsForASceneThatIsStillEmpty(t *testing.T) {
	a := show(t, `<body><script type=module>
		import * as THREE from "/node_modules/three/build/three.module.js";
		const renderer = new THREE.WebGLRenderer(), scene = new THREE.Scene(), camera = new THREE.PerspectiveCamera();
		document.body.append(renderer.domElement);
		camera.position.z = 5;
		renderer.render(scene, camera);
		onload = () => setTimeout(() => {
			scene.add(Object.assign(new THREE.Mesh(new THREE.BoxGeometry()), {name: "Crate"}));
			renderer.render(scene, camera);
		}, 1500);</script>`)
	a.has(a.look(), "Crate")
}

func TestAFirstLookWaitsForACountBesideAClock(t *testing.T) {
	a := show(t, `<canvas id=c width=400 height=200></canvas><script>
		const g = c.getContext("2d"), start = performance.now();
		requestAnimationFrame(function draw(time) {
			g.clearRect(0, 0, 400, 200);
			g.fillText("Time " + (time / 1000).toFixed(2), 20, 20);
			g.fillText("Total " + Math.min((time - start) / 30, 42).toFixed(1), 20, 60);
			requestAnimationFrame(draw);
		});</script>`)
	a.has(a.look(), `"Total 42.0"`, "unsettled")
}
