package tap

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

// drawGL runs a script with the tools of fixtures/labels/plain.js on a new canvas.
func drawGL(t *testing.T, tab *page.Page, kind, script string) {
	t.Helper()
	testbed.Eval(t, tab, fmt.Sprintf(`import("/labels/plain.js").then(async ({ start }) => {
		window.gl?.getExtension("WEBGL_lose_context")?.loseContext();
		document.body.replaceChildren(document.createElement("canvas"));
		const tools = start(document.body.firstChild, %s);
		window.gl = tools.gl;
		with (tools) { %s; }
		await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
	})`, kind, script), nil)
}

const intoTarget = `const [target, words] = [gl.createTexture(), gl.getParameter(gl.TEXTURE_BINDING_2D)];
	gl.bindTexture(gl.TEXTURE_2D, target); gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 300, 150, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
	gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
	gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target, 0); gl.bindTexture(gl.TEXTURE_2D, words);
	const show = () => { gl.bindFramebuffer(gl.FRAMEBUFFER, null); gl.bindTexture(gl.TEXTURE_2D, target); image(null, 0, 150, 300, -150); };
	const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));`

func TestWebGLListsOnlyTheTextThatShows(t *testing.T) {
	tab := open(t, `<body style="margin:0">`)
	for _, test := range []struct {
		name, script string
		want         []string
	}{
		{"one texture and one buffer, refilled", `text("one", 10, 10); text("two", 10, 50)`, []string{"one", "two"}},
		{"under a box that samples it and ignores the result", `text("gone", 10, 10); box(10, 10, 120, 30)`, nil},
		{"under a dim sheet", `text("dim", 10, 10); box(0, 0, 300, 150, [0, 0, 0, 0.6])`, []string{"dim"}},
		{"faded out", `text("gone", 10, 10, [1, 1, 1, 0]); text("faint", 10, 50, [1, 1, 1, 0.3])`, []string{"faint"}},
		{"crossed by a bar", `text("abcdefghi", 0, 10); box(36, 0, 36, 150)`, []string{"abc…ghi"}},
		{"scissored", `gl.enable(gl.SCISSOR_TEST); gl.scissor(0, 0, 36, 150); text("abcdef", 0, 10)`, []string{"abc…"}},
		{"stencilled", `gl.enable(gl.STENCIL_TEST); gl.stencilFunc(gl.ALWAYS, 1, 255); gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
			gl.colorMask(false, false, false, false); box(0, 0, 300, 45); gl.colorMask(true, true, true, true);
			gl.stencilFunc(gl.EQUAL, 1, 255); text("in", 10, 10); text("out", 10, 50)`, []string{"in"}},
		{"in a target that never reaches the screen", intoTarget + `text("gone", 10, 10)`, nil},
		{"in a target of an earlier frame", intoTarget + `text("kept", 10, 10); await frame(); show()`, []string{"kept"}},
		{"of an earlier frame", `text("gone", 10, 10); await new Promise((r) => setTimeout(r, 100)); text("new", 10, 50)`, []string{"new"}},
	} {
		for _, kind := range []string{`"webgl"`, `"webgl2"`} {
			t.Run(test.name+" "+kind, func(t *testing.T) {
				drawGL(t, tab, kind, test.script)
				list := only(t, tab, Options{Settle: -1})
				wantTexts(t, shown(list), test.want...)
				if list.Unread != "" || list.Truncated || list.NoStream {
					t.Error(Arrange(list).Summary())
				}
			})
		}
	}
}

func TestWebGLObjects(t *testing.T) {
	tab := open(t, `<body style="margin:0">`)
	drawGL(t, tab, `"webgl2"`, `const picture = await createImageBitmap(await (await fetch("/labels/tile.png")).blob());
		gl.clear(gl.COLOR_BUFFER_BIT); box(10, 10, 130, 40, [0, 0, 1, 1]); text("OK", 20, 15, [1, 1, 0, 1]); image(picture, 200, 10, 40, 40);
		box(10, 60, 200, 2, [0, 1, 0, 1]);
		use("precision mediump float; varying vec2 uv; uniform vec4 tint; void main() { if (length(uv - 0.5) > 0.5) discard; gl_FragColor = tint; }");
		box(100, 80, 50, 50)`)
	list := only(t, tab, Options{Settle: -1})
	var got []string
	place := func(b Box) string { return fmt.Sprintf("@%.0f,%.0f %.0fx%.0f", b.X, b.Y, b.Width, b.Height) }
	for _, shape := range list.Shapes {
		paint, kind := shape.Fill, "box"
		if paint == nil {
			paint, kind = shape.Stroke, "line"
		} else if shape.Paths[0].Segments[0].Arc != nil {
			kind = "circle"
		}
		got = append(got, fmt.Sprint(kind, " ", paint.Color, " ", place(shape.Box)))
	}
	for _, image := range list.Images {
		got = append(got, image.Name+" "+place(image.Box))
	}
	wantTexts(t, got, "box #0000ff @10,10 130x40", "circle #ff0000 @100,80 50x50", "line #00ff00 @10,60 200x2", "tile.png @200,10 40x40")
	if len(list.Texts) != 1 || list.Texts[0].Color != (Color{R: 255, G: 255, A: 255}) {
		t.Errorf("the texts are %+v", list.Texts)
	}
}

func TestWebGLSaysWhatItCannotRead(t *testing.T) {
	tab := open(t, `<body style="margin:0">`)
	const head = "precision mediump float; varying vec2 uv; uniform sampler2D map;"
	for want, script := range map[string]string{
		"texture with text could not be followed": `use("` + head + `vec4 look(vec2 at, sampler2D s) { return texture2D(s, at); }` +
			`void main() { gl_FragColor = look(uv, map); }"); text("FAILED", 10, 10)`,
		"a shader could not be followed": `use("` + head + `float up_main; void main() { gl_FragColor = vec4(1.0); }"); box(0, 0, 50, 50)`,
		"text from a font image": `const bytes = written("FAILED").getContext("2d").getImageData(0, 0, 120, 30).data.slice();
			gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 120, 30, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes); image(null, 10, 10, 120, 30)`,
		"a font image": `const pen = written("ILLILLI").getContext("2d"); pen.fillRect(0, 20, 120, 3); gl.enable(gl.DEPTH_TEST); gl.depthFunc(gl.LEQUAL);
			use("` + head + `void main() { gl_FragColor = texture2D(map, vec2(fract(floor(uv.x * 8.0) * 0.37) * 0.5 + fract(uv.x * 8.0) * 0.1, uv.y)); }");
			image(new ImageData(pen.getImageData(0, 0, 120, 30).data.slice(), 120), 10, 10, 96, 30)`,
		"truncated":        `for (let n = 0; n < 10050; n++) box(n % 300, 0, 1, 1)`,
		"context was lost": `text("gone", 10, 10); gl.getExtension("WEBGL_lose_context").loseContext()`,
	} {
		drawGL(t, tab, `"webgl2"`, script)
		if summary := Arrange(only(t, tab, Options{Settle: -1})).Summary(); !strings.Contains(summary, want) {
			t.Errorf("the summary is %q, want %q in it", summary, want)
		}
	}
}

func TestWebGLReadingLeavesTheContextAsItWas(t *testing.T) {
	tab := open(t, `<body style="margin:0">`)
	// Every parameter that the context knew before the reading, with objects by their identity.
	const parameters = `(() => {
		const seen = window.seen ??= [];
		const name = (value) => value instanceof Object && !("length" in value) ? "#" + (seen.includes(value) || seen.push(value), seen.indexOf(value)) : String(value);
		window.known ??= Object.keys(gl.__proto__).filter((key) => typeof gl[key] === "number" && (gl.getParameter(gl[key]), !gl.getError()));
		return known.map((key) => key + "=" + name(gl.getParameter(gl[key]))).concat(name(gl.getVertexAttrib(0, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)));
	})()`
	for _, kind := range []string{`"webgl"`, `"webgl2", { preserveDrawingBuffer: true }`} {
		drawGL(t, tab, kind, `window.known = undefined;`+intoTarget+`text("Total", 10, 10); show(); box(200, 10, 40, 40);
			gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true); gl.activeTexture(gl.TEXTURE3); gl.viewport(1, 2, 3, 4); gl.depthMask(false)`)
		var before, after []string
		var failures []int
		testbed.Eval(t, tab, parameters, &before)
		first, err := tab.Screenshot(t.Context())
		testbed.Must(t, err)
		testbed.Eval(t, tab, "gl.enable(12345)", nil)
		wantTexts(t, shown(only(t, tab, Options{Settle: -1})), "Total")
		testbed.Eval(t, tab, "[gl.getError(), gl.getError()]", &failures)
		testbed.Eval(t, tab, parameters, &after)
		second, err := tab.Screenshot(t.Context())
		testbed.Must(t, err)
		changed := slices.DeleteFunc(after, func(parameter string) bool { return slices.Contains(before, parameter) })
		const invalidEnum = 0x500
		if len(before) < 80 || len(changed) > 0 || !slices.Equal(failures, []int{invalidEnum, 0}) || !bytes.Equal(first.PNG, second.PNG) {
			t.Errorf("%s: of %d parameters %v changed; errors %v; same pixels: %t", kind, len(before), changed, failures, bytes.Equal(first.PNG, second.PNG))
		}
	}
}

func TestWebGLInAWorker(t *testing.T) {
	tab := open(t, `<canvas></canvas><script>
		const code = 'onmessage = async ({ data }) => { (await import("' + location.origin + '/labels/plain.js")).start(data, "webgl2").text("far", 10, 10); postMessage(1); }';
		const [worker, canvas] = [new Worker(URL.createObjectURL(new Blob([code]))), document.querySelector("canvas").transferControlToOffscreen()];
		worker.onmessage = () => { window.drawn = true; };
		worker.postMessage(canvas, [canvas]);</script>`)
	testbed.Until(t, tab, "window.drawn")
	list := only(t, tab, Options{})
	if wantTexts(t, shown(list), "far"); list.Unread != "" {
		t.Error(list.Unread)
	}
}
