package executor_test

import (
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestClickAndHover(t *testing.T) {
	b := open(t, `<script>log = []; for (const type of ["click", "dblclick", "contextmenu", "mouseover"])
			addEventListener(type, (e) => e.target.id && log.push([type, e.target.id, e.shiftKey ? "shift" : ""].join(" ").trim()), true)</script>
		<label><input type=checkbox style="opacity:0;position:absolute;pointer-events:none"><span>Agree</span></label>
		<p id=tip>Tip</p><div style="height:2000px"></div><button id=far>Far</button>`)
	b.must(
		executor.Action{Act: "click", Selector: "input"},
		executor.Action{Act: "hover", Selector: "#tip"},
		executor.Action{Act: "click", Selector: "#far", Count: 2, Modifiers: []string{"Shift"}},
		executor.Action{Act: "click", Selector: "#far", Button: "right"},
	)
	b.holds(`document.querySelector("input").checked`, "log")
	b.holds(`/mouseover tip.*click far shift,click far shift,dblclick far shift,contextmenu far$/.test(log)`, "log")
}

func TestAClickMayNavigateOrOpenADialog(t *testing.T) {
	next := testbed.CrossHTML(t, `<button id=ask onclick="confirm('Sure?')">Ask</button>`)
	b := open(t, `<a href="`+next+`">Next</a>`)
	b.must(executor.Action{Act: "click", Selector: "a"})
	testbed.Must(t, b.tab.Loaded(t.Context()))
	if report := b.must(executor.Action{Act: "click", Selector: "#ask"}); !strings.Contains(report.Steps[0].Note, "Sure?") {
		t.Errorf("%+v", report.Steps[0])
	}
}

func TestScroll(t *testing.T) {
	b := open(t, `<div id=list style="height:200px;overflow:auto"><div style="height:2000px"></div></div><div style="height:3000px"></div>`)
	b.must(executor.Action{Act: "scroll", Selector: "#list", By: &page.Point{Y: 300}}, executor.Action{Act: "scroll", By: &page.Point{Y: 500}})
	b.holds("list.scrollTop === 300 && scrollY === 500", "[list.scrollTop, scrollY]")
}

func TestDrag(t *testing.T) {
	b := open(t, `<style>div{width:80px;height:80px;margin:20px}</style><div id=card draggable=true>Card</div><div id=bin></div><div id=knob style="position:relative"></div><script>
		card.ondragstart = (e) => e.dataTransfer.setData("text/plain", "card"); bin.ondragover = (e) => e.preventDefault();
		bin.ondrop = (e) => { e.preventDefault(); dropped = e.dataTransfer.getData("text/plain") };
		knob.onpointerdown = (start) => { onpointermove = (e) => knob.style.left = e.clientX - start.clientX + "px"; onpointerup = () => onpointermove = null }</script>`)
	b.must(executor.Action{Act: "drag", Selector: "#knob", By: &page.Point{X: 240}}, executor.Action{Act: "drag", Selector: "#card", ToSelector: "#bin"})
	b.holds(`knob.style.left === "240px" && window.dropped === "card"`, "[knob.style.left, window.dropped]")
}

func TestFillAndPress(t *testing.T) {
	inner := testbed.CrossHTML(t, `<input id=framed oninput="top.postMessage(this.value, '*')">`)
	b := open(t, `<form onsubmit="sent = this.q.value; return false"><input name=q value=old></form><input id=short maxlength=3><input id=n type=number>
		<div id=rich contenteditable>old</div><iframe src="`+inner+`"></iframe>
		<script>keys = []; onkeydown = (e) => keys.push((e.ctrlKey ? "^" : "") + e.key + ":" + e.code); onmessage = (e) => heard = e.data</script>`)
	fill := func(selector, text string) executor.Action {
		return executor.Action{Act: "fill", Selector: selector, Text: &text}
	}
	b.must(fill("#n", "12.5"), fill("#rich", "née ✓"), fill("#framed", "in"), executor.Action{Act: "press", Key: "!"},
		fill("[name=q]", ""), fill("[name=q]", `"</script>`), executor.Action{Act: "press", Key: "Shift+a"}, executor.Action{Act: "press", Key: "Enter"})
	testbed.Until(t, b.tab, `heard === "in!"`)
	b.holds(`sent === '"</script>A' && n.value === "12.5" && rich.textContent === "née ✓"`, "[window.sent, n.value, rich.textContent]")
	b.holds(`keys.slice(-2).join() === "A:KeyA,Enter:Enter"`, "keys")

	if report, _ := b.try(fill("#short", "abcdef")); report.Steps[0].Dispatch != executor.Sent || !strings.Contains(report.Steps[0].Error, `holds "abc"`) {
		t.Errorf("%+v", report.Steps[0])
	}
}

func TestKeysDoNotFollowAStolenFocus(t *testing.T) {
	b := open(t, `<input id=a onkeydown="other.focus()"><input id=other>`)
	if _, err := b.try(executor.Action{Act: "fill", Selector: "#a", Text: new("secret")}); changeOf(err) != executor.Unfocused {
		t.Errorf("the error is %v", err)
	}
	b.holds(`other.value === ""`, "other.value")
}
