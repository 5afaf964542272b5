package act_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestType(t *testing.T) {
	a := show(t, `<form onsubmit="sent = one.value + '|' + two.value; return false"><input id=one value=Mr><input id=two><button></button></form>
		<script>keys = []; one.onkeydown = (e) => { if (e.isTrusted) keys.push(e.key) }</script>`)
	a.has(a.do(`{"act":"type","selector":"#one","text":" Zoë\t7%\n"}`), `= "Mr Zoë"`)
	a.holds("[sent, keys]", []any{"Mr Zoë|7%", []string{"End", " ", "Shift", "Z", "o", "ë", "Tab"}})
	a.eval(`two.oninput = () => one.focus()`)
	a.has(a.fail(`{"act":"type","text":"secret"}`), "but was sent", "lost the focus")
	a.holds("one.value", "Mr Zoë")
}

func TestKeysForACanvas(t *testing.T) {
	a := show(t, `<div tabindex=-1 onkeydown="heard = event.key"><canvas></canvas></div><input autofocus>`)
	a.do(`{"act":"press","selector":"canvas","key":"r"}`)
	a.holds("heard", "r")
}

func TestSelect(t *testing.T) {
	a := show(t, `<select id=land onchange="changes.push(event.isTrusted && value)"><option disabled>Pick<option selected>Chad<option hidden>Oz
		<optgroup label=Far><option disabled>Mu<option>Fiji<option value=pe>Peru</optgroup><option>Togo</select>
		<select id=days multiple size=2><option selected>Mon<option>Tue<option>Wed<option>Thu</select><div id=fake>x</div><script>changes = []</script>`)
	a.has(a.do(`{"act":"select","selector":"#land","value":"Peru"}`), `= "Peru"`)
	a.do(`{"act":"select","selector":"#land","text":"chad"},{"act":"select","selector":"#land","value":"pe"}`)
	a.holds("changes", []string{"pe", "Chad", "pe"})
	a.has(a.fail(`{"act":"select","selector":"#land","value":"Mars"}`), "not sent", `there are "Chad" "Fiji" "Peru" "Togo"`)
	a.has(a.fail(`{"act":"select","selector":"#land","value":"Mu"}`), "is disabled")
	a.has(a.fail(`{"act":"select","selector":"#fake","value":"x"}`), "not a select element")
	a.do(`{"act":"select","selector":"#days","values":["Thu","Tue"]}`)
	a.holds("[...days.selectedOptions].map((o) => o.label)", []string{"Tue", "Thu"})

	testbed.Must(t, a.tab.Command(t.Context(), "Emulation.setUserAgentOverride", map[string]string{"userAgent": "test", "platform": "MacIntel"}, nil))
	a.do(`{"act":"select","selector":"#land","value":"Togo"}`)
	a.holds("land.value", "Togo")
}

func TestSelectText(t *testing.T) {
	a := show(t, `<textarea id=note>one 👍🏽 two
three</textarea><div style="height:2000px"></div><p style="width:120px" onmouseup="marked = String(getSelection())">The quick <b>brown</b>
		fox jumps (twice) over it</p>`)
	a.do(`{"act":"select_text","text":"quick brown fox jumps (tw"}`)
	a.holds("marked", "quick brown fox jumps (tw")
	a.do(`{"act":"select_text","selector":"b"}`)
	a.holds("marked", "brown")
	a.do(`{"act":"select_text","selector":"#note","text":"two\nth"},{"act":"type","text":"f"}`)
	a.holds("note.value", "one 👍🏽 free")
	a.has(a.fail(`{"act":"select_text","text":"wolf"}`), "not sent", "nothing matches")
}

func TestSubmitThatWouldBeRejected(t *testing.T) {
	a := show(t, `<form onsubmit="sent++; return false"><input id=code aria-label=Code required pattern="\d+" title="digits only">
		<input id=key type=password aria-label=Key minlength=8><button id=send onclick="clicks++"><b>Send</b></button>
		<button formnovalidate>Draft</button></form><script>sent = clicks = 0</script>`)
	text := a.fail(`{"act":"fill","selector":"#code","text":"x"},{"act":"fill","selector":"#key","text":"abc12"},{"act":"click","selector":"b"}`)
	a.has(text, "2 of 3 done", "step 3 (click) failed, not sent", `e2 "Code": `, "digits only", `e3 "Key": "Use at least 8`)
	a.lacks(text, "abc12")
	a.has(a.fail(`{"act":"press","selector":"#code","key":"Enter"}`), "would reject")
	a.holds("[sent, clicks]", []int{0, 0})
	a.do(`{"act":"click","text":"Draft"},{"act":"click","text":"Send","force":true}`)
	a.holds("[sent, clicks]", []int{1, 1})
	a.eval(`code.setCustomValidity("unchecked"); code.onblur = () => code.setCustomValidity("")`)
	a.do(`{"act":"fill","selector":"#key","text":"long enough"},{"act":"fill","selector":"#code","text":"42"},{"act":"click","text":"Send"}`)
	a.holds("sent", 2)
}

func TestWaitAndExpect(t *testing.T) {
	a := show(t, `<p id=spin>Busy</p><button id=go disabled>Go</button><input id=key type=password value=hunter2><input type=checkbox id=box checked>
		<canvas id=c></canvas><button id=start onclick="setTimeout(finish, 600)">Start</button>
		<script>function finish() { spin.remove(); go.disabled = false; c.getContext("2d").fillText("Level 2", 9, 20) }</script>`)
	a.has(a.fail(`{"act":"expect","selector":"#go","state":"enabled"}`), "not as expected: it is disabled")
	a.has(a.fail(`{"act":"wait","text":"Level 2","seconds":0.1}`), "gave up after 0.1 s")
	a.lacks(a.fail(`{"act":"expect","selector":"#key","value":"x"}`), "hunter2")
	a.has(a.fail(`{"act":"expect","selector":"p[","state":"hidden"}`), "not a valid CSS selector")
	a.has(a.do(`{"act":"expect","selector":"button","text":"Start"},{"act":"click","selector":"#start"},{"act":"wait","text":"Level 2"},
		{"act":"expect","text":"Busy","state":"hidden"},{"act":"expect","selector":"#spin","state":"hidden"},
		{"act":"expect","selector":"#box","state":"checked","url":"/page/"}`), "6 of 6 done", `button "Go" enabled`)
}

func TestGoto(t *testing.T) {
	next := testbed.Server(t).Page(`<h1>Second</h1>`)
	a := show(t, `<button>First</button>`)
	a.look()
	refuse := act.Options{AllowURL: func(url string) error { return fault.Input("%s is out of bounds", url) }}
	if _, err := a.try(refuse, `{"act":"goto","url":"`+next+`"}`); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "http://127.0.0.1") {
		t.Errorf("a refused goto gave %v", err)
	}
	a.has(a.fail(`{"act":"goto","url":"javascript:alert(1)"}`), "cannot go to")
	a.has(a.do(`{"act":"goto","url":"`+next+`"}`), "page ", `heading "Second"`)
	a.has(a.fail(`{"act":"click","ref":"e1"}`), "not sent", "earlier document")
}

func TestDialogs(t *testing.T) {
	a := show(t, `<button onclick="said = confirm('Sure?') && prompt('Name?')">Ask</button>`)
	a.has(a.do(`{"act":"click","text":"Ask"}`), `dialog: confirm "Sure?"`)
	a.has(a.look(), `dialog: confirm "Sure?"`)
	a.has(a.fail(`{"act":"click","text":"Ask"}`), "not sent", "a dialog blocks")
	a.has(a.fail(`{"act":"dialog"}`), `needs "accept"`)
	a.do(`{"act":"dialog","accept":true},{"act":"dialog","text":"Ada"}`)
	a.holds("said", "Ada")
	a.has(a.do(`{"act":"click","text":"Ask"},{"act":"dialog","accept":false}`), `dismissed confirm "Sure?"`)
	a.holds("said", false)
}

func TestClickByName(t *testing.T) {
	a := show(t, `<ul><li>Ada <button>Drop</button><li>Bob <button>Drop</button></ul><button onclick="hit = 'save'">Save</button>
		<div onmousedown="hit = 'card'"><span>Plain card</span></div><canvas id=c onclick="hit = Math.floor(event.offsetX / 100)"></canvas><script>
		const pen = c.getContext("2d"); pen.fillText("Q2", 20, 20); pen.fillText("Q3", 120, 60); pen.fillText("save as", 220, 100); hit = null</script>`)
	for name, want := range map[string]any{"Q3": 1, "save": "save", "Plain card": "card", "as": 2} {
		_, err := a.Click(t.Context(), name, act.Options{})
		testbed.Must(t, err)
		a.holds("hit", want)
	}
	outcome, err := a.Click(t.Context(), "Drop", act.Options{})
	if err == nil {
		t.Error("one of two buttons was clicked")
	}
	a.has(outcome.Text, "not sent", `e2 button in "Ada"; e3 button in "Bob"`)
}

func TestALookInMidDrag(t *testing.T) {
	a := show(t, `<canvas id=c></canvas><script>const g = c.getContext("2d"); held = false;
		function draw() { g.clearRect(0, 0, 300, 150); g.fillText(held ? "Cost 3" : "Card", 20, 20) } draw();
		c.onpointerdown = c.onpointerup = (e) => { held = e.buttons > 0; draw() }</script>`)
	const hold = `{"act":"drag","text":"Card","by":[100,0],"hold":true}`
	a.has(a.do(hold), "held, until", `"Cost 3"`)
	a.holds("held", false)
	a.do(hold + `,{"act":"screenshot"},{"act":"expect","text":"Cost 3"},{"act":"release"},{"act":"expect","text":"Card"}`)
	a.fail(hold + `,{"act":"screenshot","selector":"#none"}`)
	a.holds("held", false)
}
