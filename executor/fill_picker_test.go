package executor_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/executor"
)

const changeLog = `<script>changes = []; addEventListener("change", (e) => changes.push(e.isTrusted && e.target.value), true)</script>`

func filling(selector, text string) executor.Action {
	return executor.Action{Act: "fill", Selector: selector, Text: &text}
}

func TestFillSetsPickers(t *testing.T) {
	for _, c := range []struct{ name, html, text, want string }{
		{"colour", `<input id=f type=color value="#005e7a">`, "#12A45F", "#12a45f"},
		{"short colour", `<form><input id=f type=color></form>`, "fa0", "#ffaa00"},
		{"range", `<input id=f type=range min=1 max=60 value=4>`, "37", "37"},
		{"range down", `<input id=f type=range min=0.5 max=40 step=0.25 value=33 dir=rtl>`, "2.75", "2.75"},
		{"range of any step", `<input id=f type=range min=0 max=1 step=any value=0.333>`, "0.42", "0.42"},
		{"select of numbers", `<select id=f><option>1 px<option disabled>2 px<option>4 px<option value=8>8 px</select>`, "8 px", "8"},
		{"date", `<input id=f type=date value=1999-12-31>`, "2024-02-09", "2024-02-09"},
		{"no date", `<input id=f type=date value=1999-12-31>`, "", ""},
		{"time", `<input id=f type=time>`, "00:05", "00:05"},
		{"time with seconds", `<input id=f type=time step=1 value=01:02:03>`, "23:59:07", "23:59:07"},
		{"date and time", `<input id=f type=datetime-local>`, "2031-11-01 12:30", "2031-11-01T12:30"},
		{"month", `<input id=f type=month>`, "2025-10", "2025-10"},
		{"week", `<input id=f type=week>`, "2025-W07", "2025-W07"},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := open(t, changeLog+c.html)
			b.must(filling("#f", c.text))
			b.holds(fmt.Sprintf("f.value === %[1]q && changes.at(-1) === %[1]q && !f.matches(':open')", c.want), "[f.value, changes]")
		})
	}
}

func TestFillReachesAHiddenColorInputThroughItsLabel(t *testing.T) {
	b := open(t, changeLog+`<label>Ink <input id=f type=color hidden></label>`)
	b.must(filling("label", "#abcdef"), filling("label", "#000001"))
	b.holds(`changes.join() === "#abcdef,#000001"`, "changes")
}

func TestFillChoosesNoOtherOptionOnTheWay(t *testing.T) {
	b := open(t, changeLog+`<select id=f><option>Move<option>Delete all<optgroup label=Draw><option disabled>Ink<option>Pen</select>`)
	b.must(filling("#f", "Pen"), filling("#f", "Pen"), filling("#f", "Move"))
	b.holds(`changes.join() === "Pen,Move"`, "changes")
}

func TestFillMovesAScriptedSlider(t *testing.T) {
	b := open(t, `<div id=f role=slider tabindex=0 aria-valuemin=2 aria-valuemax=40 aria-valuenow=10>o</div><script>
		f.onkeydown = (e) => { f.ariaValueNow = Number(f.ariaValueNow) + ({ArrowUp: 2, ArrowDown: -2}[e.key] ?? 0) }</script>`)
	b.must(filling("#f", "24"))
	b.holds(`f.ariaValueNow === "24"`, "f.ariaValueNow")
}

func TestFillRefusesWhatAPickerCannotHold(t *testing.T) {
	b := open(t, changeLog+`<input id=c type=color><input id=l type=color list=o><datalist id=o><option>#ff0000</datalist><input id=r type=range><input id=d type=date><select id=s><option>a<option disabled>b</select>`)
	for _, c := range []struct{ selector, text, want string }{
		{"#c", "reddish", "like #1a2b3c"},
		{"#l", "#123456", "list of suggestions"},
		{"#r", "101", "from 0 to 100"},
		{"#r", "NaN", "from 0 to 100"},
		{"#d", "2023-02-30", "like 2006-01-02"},
		{"#s", "b", `no option "b"`},
	} {
		report, err := b.try(filling(c.selector, c.text))
		if err == nil || !strings.Contains(err.Error(), c.want) || report.Steps[0].Dispatch != executor.NotSent {
			t.Errorf("%s with %q: %s, %v", c.selector, c.text, report.Steps[0].Dispatch, err)
		}
	}
	b.holds("changes.length === 0", "changes")
}
