package toolbox

import (
	"strings"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const (
	inks  = "#000000 #ff0000 #008000 #0000ff #ffa500"
	chips = `<style>.k {display:inline-block; width:24px; height:24px; border:0; padding:0} [hidden] {display:none}</style>`
)

var swatchRow = each(`<button class=k style="background:%[1]s" onclick="pen.color='%[1]s'"></button>`, inks)

func TestWaysOfOfferingColors(t *testing.T) {
	browser := openApp(t, "")
	for name, html := range map[string]string{
		"bare buttons": swatchRow,
		"delegated boxes": `<div onclick="pen.color=event.target.getAttribute('x')">` +
			each(`<span class=k x=%[1]s style="background:%[1]s"></span>`, inks) + `</div>`,
		"names in a flat toolbar": `<button trap>Save</button><button onclick="pen.color='#0000ff'">Blue</button>
			<button onclick="pen.color='#ff0000'">Red</button><button trap>Eraser</button>`,
		"fancy names": `<div role=radiogroup aria-label=Colours>
			<button class=k title=Midnight style="background:#000"></button><button class=k title="Deep sea" style="background:#00f" onclick="pen.color='#0000ff'"></button>
			<button class=k title=Eraser trap style="background:#fff"></button></div>`,
		"delegated rows": `<div style="width:200px" onclick="pen.color=event.target.getAttribute('x')"><div>` + each(`<span class=k x=%[1]s style="background:%[1]s"></span>`, "#ffffff #cccccc #ff00ff") +
			`</div><div>` + each(`<span class=k x=%[1]s style="background:%[1]s"></span>`, "#000000 #444444 #0000ff") + `</div></div>`,
		"svg dots": each(`<button onclick="pen.color='%[1]s'"><svg width=16 height=16><circle cx=8 cy=8 r=7 fill="%[1]s"/></svg></button>`, inks),
		"pseudo-elements": `<style>b::after {content:""; display:inline-block; width:20px; height:20px; background:var(--c)} b {cursor:pointer}</style><p>` +
			each(`<b style="--c:%[1]s" onclick="pen.color='%[1]s'"></b>`, inks) + `</p>`,
		"utility classes": `<div class="flex bg-white shadow">` +
			each(`<button class="k bg-red-500 size-8 text-sm" style="background:%[1]s" onclick="pen.color='%[1]s'"></button>`, inks) + `</div>`,
		"under a title":       `<h2>New drawing: save and share</h2><div class="color-grid dark-theme">` + swatchRow + `</div>`,
		"after a fill row":    `<div>Fill: ` + each(`<button trap class=k style="background:%[1]s"></button>`, inks+" #eeeeee") + ` Line: ` + swatchRow + `</div>`,
		"select":              `<select id=colour onchange="pen.color=value"><option value=#000000>Black<option value=#ff0000>Red<option value=#0000ff>Blue</select>`,
		"hex on change":       `<form><input value=#222222 onchange="pen.color=value"><button trap>Go</button></form>`,
		"hex on enter":        `<label>Hex <input value=222222 onkeydown="if (event.key==='Enter') pen.color='#'+value"></label>`,
		"input already at it": `<input type=color id=bgColor trap><input type=color value=#0000ff onchange="pen.color=value">`,
		"hidden input":        `<label title="Pen colour">🎨<input type=color hidden onchange="pen.color=value"></label>`,
		"hidden input behind a button": `<input type=color id=bg hidden trap><button trap>Background colour</button>
			<input type=color id=i hidden onchange="pen.color=value"><button onclick="i.click()">Colour</button>`,
		"hidden input behind a button in a pop-over": `<details><summary>Colours</summary><input type=color id=i hidden oninput="pen.color=value">` +
			each(`<button trap class=k style="background:%[1]s"></button>`, "#000 #f00 #0f0 #ff0") + `<button class=k title="Custom colour" onclick="i.showPicker()"></button></details>`,
		"anchors to the canvas": each(`<a class=k href=#c data-color=%[1]s onclick="pen.color='%[1]s'; return false"></a>`, inks),
		"well that holds its pop-over": `<button style="width:99px;height:30px"><input type=checkbox trap><div id=colorpicker class=k data-color=#000000 onclick="if (event.target===this) p.hidden=!p.hidden">
			<div id=p hidden style="position:fixed;top:50px;right:0"><input value=#000000ff onchange="pen.color=value; value+='ff'"><span class=remove></span><i></i></div></div></button>`,
		"a pair of wells": `<div><div class="k color-picker" title=Primary style="background:#000" onclick="p.hidden=!p.hidden"></div>
			<div class="k color-picker" title="Secondary - right mouse button" style="background:#444" onclick="pen.color='#444444'"></div></div><div id=p hidden>` + swatchRow + `</div>`,
		"details":         `<details><summary>Colours</summary>` + swatchRow + `</details>`,
		"native pop-over": `<button popovertarget=p aria-label="Choose a colour">🎨</button><div id=p popover>` + swatchRow + `</div>`,
		"modal pop-over":  `<button onclick="d.showModal()">Palette</button><dialog id=d>` + swatchRow + `<button trap>Save palette</button></dialog>`,
		"fading pop-over": `<button onclick="p.hidden=false">Colour</button><div id=p hidden onclick="animate({opacity: 0}, 200).onfinish = () => { hidden = true }">` +
			swatchRow + `</div><script>onkeydown = () => { p.hidden = true }</script>`,
		"after a preview and lit buttons": `<p>Brush <button class=k style="background:#9cf">●</button><button class=k style="background:#eee">⬤</button>
			<p><span trap id=preview class=k style="background:#0000ff"></span>` + swatchRow + `</p>`,
		"opener that mirrors its swatch": `<div id=o class="k current-color" data-color=#123456 onclick="p.hidden=!p.hidden"></div><div id=p hidden onclick="pen.color=o.dataset.color=event.target.dataset.color; hidden=true">` +
			each(`<span class=k data-color=%[1]s style="background:%[1]s"></span>`, inks) + `</div>`,
		"unnamed opener": `<button class=k style="background:#000" aria-haspopup=true onclick="p.hidden=!p.hidden"></button><div id=p hidden>` + swatchRow + `</div>`,
		"shadow roots": `<script>customElements.define("x-chip", class extends HTMLElement { connectedCallback() {
			this.attachShadow({mode: "closed"}).innerHTML = '<button style="width:24px;height:24px;background:' + this.getAttribute("x") + '"></button>';
			this.onclick = () => { pen.color = this.getAttribute("x") } } })</script><div>` + each(`<x-chip x=%[1]s></x-chip>`, inks) + `</div>`,
		"rebuilt on each press": `<div id=bar onclick="innerHTML=innerHTML">` + swatchRow + `</div>`,
		"german":                `<label>Hintergrundfarbe <input type=color trap></label><label>Stiftfarbe <input value=#111111 oninput="pen.color=value"></label>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := browser.visit(t, chips+html+sketch)
			box := a.discover(Options{})
			a.expect("pen.color", "undefined")
			testbed.Must(t, box.SetColor(t.Context(), "#0000ff"))
			a.expect("pen.color", "#0000ff")
			a.expect("sprung", "")
			a.stroke(box)
			_, err := Load(t.Context(), a.tab, a.driver, box.Description, Options{})
			testbed.Must(t, err)
		})
	}
}

func TestWaysOfOfferingSizes(t *testing.T) {
	browser := openApp(t, "")
	for name, html := range map[string]string{
		"pixels":  each(`<button onclick="pen.size=%[1]s">%[1]spx</button>`, "2 8 20"),
		"words":   `<button onclick="pen.size=20">Thick</button><button>Thin</button><button>Medium</button><button trap>Clear</button>`,
		"letters": `Size: <button>S</button><button>M</button><button onclick="pen.size=20">L</button>`,
		"data":    each(`<button class=k data-size=%[1]s onclick="pen.size=%[1]s"></button>`, "2 8 20"),
		"dots":    swatchRow + each(`<button onclick="pen.size=%[1]s" style="border:0;padding:0;border-radius:50%%;background:#333;width:%[1]spx;height:%[1]spx"></button>`, "6 12 20"),
		"lines": each(`<button onclick="pen.size=%[1]s"><svg width=30 height=24><path d="M2 12h26" stroke="#000" fill=none stroke-width="%[1]s"/></svg></button>`,
			"2 8 20"),
		"slider among sliders": `<p>Opacity <input type=range trap><p>Zoom <input type=range trap><p>Font size <input type=range trap>
			<p>Brush <input type=range max=20 value=3 onchange="pen.size=value">`,
		"stepper": `<p><button trap>-</button><span>100%</span><button trap>+</button><p><button trap>-</button><span>1</span><button trap>+</button>
			<p><button onclick="move(-5)">-</button><span id=size>10</span><button onclick="move(5)">+</button>
			<script>move = (by) => { size.innerText = Math.max(5, Math.min(20, +size.innerText + by)); pen.size = size.innerText == 10 ? undefined : size.innerText }</script>`,
		"step with no leading zero": `<label>Thickness <input type=range min=.5 max=20 step=.75 value=2 oninput="pen.size=value"></label>`,
		"lone slider":               swatchRow + `<input type=range min=1 max=20 value=3 oninput="pen.size=value">`,
		"beside the picture's size": `<label>Width <input type=number value=100 trap></label><label>Height <input type=number value=80 trap></label>
			<label>Line width <input type=number min=1 max=20 value=2 onchange="pen.size=value"></label>`,
		"behind the pen": `<button aria-expanded=false aria-pressed=true onclick="ariaExpanded=p.hidden; p.hidden=!p.hidden">Pen 1</button><button trap>Pen 2</button>
			<div id=p hidden><label>Thickness <input type=range max=20 value=3 oninput="pen.size=value"></label></div>`,
		"after a loose label": `<div><label>Brush radius:</label><input type=number max=20 value=3 onchange="pen.size=value"></div>`,
		"pop-over with a button to close": `<button title="Brush size" onclick="p.hidden=false">●</button><button trap>Close</button>
			<div id=p hidden style="position:fixed;inset:0"><input type=range max=20 value=3 oninput="pen.size=value"><button onclick="p.hidden=true">Close</button></div>`,
		"opener that shows the size": `<div class=k title="Stroke width" onclick="p.hidden=!p.hidden">2</div><div id=p hidden>` + each(`<button onclick="pen.size=%[1]s">%[1]s</button>`, "2 8 20") + `</div>`,
		"select":                     `<select onchange="pen.size=value"><option value=2>Small<option value=8>Medium<option value=20>Large</select>`,
		"pop-over":                   `<button title="Brush size" onclick="p.hidden=!p.hidden">●</button><div id=p hidden><input type=range max=20 value=3 oninput="pen.size=value"></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := browser.visit(t, chips+html+sketch)
			box := a.discover(Options{})
			a.expect("pen.size", "undefined")
			_, largest, _, ranged := box.SizeRange()
			if sizes := box.Sizes(); !ranged && len(sizes) == 3 {
				largest = sizes[2]
			}
			testbed.Must(t, box.SetSize(t.Context(), largest))
			a.expect("pen.size", 20)
			a.expect("sprung", "")
		})
	}
}

func TestWaysOfOfferingThePen(t *testing.T) {
	browser := openApp(t, "")
	for name, html := range map[string]string{
		"beside a line style":              `<p><button trap>Draw</button><button trap>Dashed</button><div><input type=radio name=t aria-label=Select checked><input type=radio name=t aria-label=Draw onchange="pen.on=true"></div>`,
		"word":                             `<button trap>Select</button><button onclick="pen.on=true">Pen (P)</button><button trap>Eraser</button>`,
		"word that is not known":           `<div><button trap id=eraser>Gumka</button><button id=pencil onclick="pen.on=true">Ołówek</button></div>`,
		"emoji":                            `<button trap>🧽</button><button onclick="pen.on=true">✏️</button>`,
		"icon class":                       `<button class=k trap><i class="bi bi-eraser-fill"></i></button><button class=k onclick="pen.on=true"><i class="bi bi-pencil-fill"></i></button>`,
		"ligature":                         `<div><button trap>pan_tool</button><button onclick="pen.on=true">edit</button></div>`,
		"list item":                        `<ul style="width:99px"><li trap id=rectangle onclick="0">Rectangle<li id=brush onclick="pen.on=true">Brush</ul>`,
		"select":                           `<select onchange="pen.on=value==='Pencil'"><option>Move<option>Eraser<option>Pencil</select>`,
		"checkbox":                         `<label><input type=checkbox onchange="pen.on=checked"> Drawing mode</label>`,
		"toggle that is on":                `<button onclick="pen.on=false">Cancel drawing mode</button><script>onload = () => { pen.on = true }</script>`,
		"toggle that names the other tool": `<button onclick="pen.on=!pen.on; innerText=pen.on ? 'Erase' : 'Draw'">Draw</button>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := browser.visit(t, chips+html+sketch)
			box := a.discover(Options{})
			a.expect("pen.on", true)
			testbed.Must(t, box.SelectPen(t.Context()))
			a.expect("pen.on", true)
			a.expect("sprung", "")
		})
	}
}

func TestAChangeThatDoesNotTakeEffectIsReported(t *testing.T) {
	a := openHTML(t, chips+`<div>`+each(`<button class=k aria-pressed=false style="background:%[1]s"></button>`, inks)+`</div>
		<label>Size <input type=number value=2 oninput="value=Math.min(value, 10)"></label>`+sketch)
	box := a.discover(Options{})
	a.fails(box.SetColor(t.Context(), "#ff0000"), "#ff0000 did not take effect")
	a.fails(box.SetSize(t.Context(), 30), `holds "10"`)
	a.fails(box.SetColor(t.Context(), "#123456"), "no control was found for the colour #123456")

	a = openHTML(t, `<button aria-pressed=false>Pen</button>`+sketch)
	_, err := Discover(t.Context(), a.tab, a.driver, Options{})
	a.fails(err, `the pen cannot be chosen: pressing "Pen" has no effect`)
}

func TestControlsThatAreKnownOnlyByPosition(t *testing.T) {
	a := openHTML(t, `<div class=slider style="width:200px;height:24px;cursor:ew-resize" onpointerdown="pen.size=event.offsetX">Size 4</div>
		<div id=colour-bar style="width:240px;height:20px;background:linear-gradient(90deg,red,lime,blue)" onclick="pen.x=event.offsetX"></div>`+sketch)
	box := a.discover(Options{})
	a.expect("inputs", 0)
	testbed.Must(t, box.SetSize(t.Context(), 100))
	testbed.Must(t, box.SetColor(t.Context(), box.Colors()[len(box.Colors())-1]))
	a.expect("pen.size === 100 && pen.x > 210", true)
}

// handled is a slider of 200 px that moves only when its handle is dragged. Its value is where the handle's middle is.
func handled(class, onchange string) string {
	return `<div class="` + class + `" style="position:relative;width:200px;height:6px;margin:12px;background:#ccc">
		<a href=# draggable=false style="position:absolute;left:42px;top:-5px;width:16px;height:16px;background:#333" onpointerdown="setPointerCapture(event.pointerId)"
		onpointermove="if (event.buttons) { const value = event.clientX - parentNode.getBoundingClientRect().x; style.left = value - 8 + 'px'; ` + onchange + ` }"></a></div>`
}

func TestSlidersThatStateNoValues(t *testing.T) {
	browser := openApp(t, "")
	drawn := func(words, attributes string) string {
		return `<canvas width=200 height=20 data-words="` + words + `" ` + attributes + `></canvas>`
	}
	for name, html := range map[string]string{
		"handle":               `<div trap>Opacity ` + handled("slider", "") + `</div><div>Size ` + handled("slider", "pen.size=value") + `</div>`,
		"handle in a pop-over": `<details><summary>Brush size</summary>` + handled("ui-slider", "pen.size=value") + `</details>`,
		"name drawn on a canvas": drawn("Opacity: 255", "trap onpointerdown=0") + drawn("Eraser size: 9", "trap onpointerdown=0") + drawn("Brush size: 16", `onpointerdown="pen.size=event.offsetX"`) +
			`<script>for (const s of document.querySelectorAll("[data-words]")) s.getContext("2d").fillText(s.dataset.words, 3, 15), delete s.dataset.words</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			a := browser.visit(t, html+sketch)
			box, err := Load(t.Context(), a.tab, a.driver, a.discover(Options{}).Description, Options{})
			testbed.Must(t, err)
			a.expect("pen.size", "undefined")
			for _, size := range []float64{150, 3} {
				testbed.Must(t, box.SetSize(t.Context(), size))
				a.expect("Math.round(pen.size)", size)
			}
			a.expect("sprung", "")
		})
	}
}

func TestASliderThatIgnoresItsKeysIsDragged(t *testing.T) {
	a := openHTML(t, `<label>Size <input type=range min=1 max=50 value=3 onkeydown="return false" oninput="pen.size=value"></label>`+sketch)
	box := a.discover(Options{})
	a.fails(box.SetSize(t.Context(), 50), "not 50")
	if dragged, err := box.SlideByPointer(t.Context()); !dragged || err != nil {
		t.Fatalf("it is not dragged: %v", err)
	}
	_, end, _, _ := box.SizeRange()
	testbed.Must(t, box.SetSize(t.Context(), end))
	a.expect("pen.size", 50)
}

func TestAPressThatShowsNoToolsIsReported(t *testing.T) {
	a := openHTML(t, `<button onclick="pen.color='random'">Change colour</button>`+sketch)
	notes := a.discover(Options{}).Description.Notes
	a.expect("pen.color", "random")
	if len(notes) != 1 || !strings.Contains(notes[0], `"Change colour" was pressed`) {
		t.Errorf("the notes are %q", notes)
	}
}

func TestAColourSquareGivesEachHueOfItsStrip(t *testing.T) {
	a := openHTML(t, `<div class=colour-picker><div id=square style="width:160px" onpointerdown="pen.s=event.offsetX/160; pen.v=1-event.offsetY/120">
		<div style="height:120px;background:linear-gradient(#0000,#000),linear-gradient(90deg,#fff,red)"></div></div>
		<div id=strip style="cursor:ew-resize;width:240px;height:16px;background:linear-gradient(90deg,red,#ff0,lime,cyan,blue,#f0f,red)" onpointerdown="pen.h=event.offsetX*1.5"></div></div>`+sketch)
	box, err := Load(t.Context(), a.tab, a.driver, a.discover(Options{}).Description, Options{})
	testbed.Must(t, err)
	a.expect("inputs", 0)
	colors := box.Colors()
	if len(colors) < 100 {
		t.Fatalf("there are %d colours", len(colors))
	}
	for i := 0; i < len(colors); i += len(colors) / 5 {
		testbed.Must(t, box.SetColor(t.Context(), colors[i]))
		var pen struct{ H, S, V float64 }
		testbed.Eval(t, a.tab, "pen", &pen)
		if want, _ := colorful.Hex(colors[i]); colorful.Hsv(pen.H, pen.S, pen.V).DistanceRgb(want) > 8.0/255 {
			t.Errorf("%s gave %+v", colors[i], pen)
		}
	}
}

func TestAPopoverInsideAPopover(t *testing.T) {
	a := openHTML(t, chips+`<button aria-haspopup=true onclick="p.hidden=!p.hidden">Pen settings</button>
		<div id=p hidden><button onclick="q.hidden=!q.hidden">Colour</button><div id=q hidden>`+swatchRow+`</div></div>`+sketch)
	testbed.Must(t, a.discover(Options{}).SetColor(t.Context(), "#0000ff"))
	a.expect("[pen.color, p.hidden, q.hidden]", "#0000ff,true,true")
}

func TestWordsThatMislead(t *testing.T) {
	row := func(class, colors string) string {
		return `<div class=` + class + `>` + each(`<button class=k style="background:%[1]s"></button>`, colors) + `</div>`
	}
	a := openHTML(t, chips+row("darks", inks)+row("lights", "#ffffff #ffaaaa #aaffaa #aaaaff")+
		`<input type=range min=1 max=30 title="Brush size (the eraser uses it too)"><button id=reset_x trap>Reset</button><button id=eraser trap>Erase drawings</button>`+sketch)
	if box := a.discover(Options{Clear: true}); len(box.Colors()) != 9 || box.Description.Size == nil || box.CanClear() {
		t.Errorf("found:\n%s", box.Description)
	}
}
