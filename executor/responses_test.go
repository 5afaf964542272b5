package executor_test

import (
	"fmt"
	"testing"

	"github.com/underpaint/underpaint/executor"
)

func TestAControlMayAnswerItsOwnPress(t *testing.T) {
	const cover = `document.body.append(Object.assign(document.createElement('div'), {style: 'position:fixed;inset:0'}))`
	for script, want := range map[string]executor.Change{
		`this.ariaLabel = 'Play (current)'`:                             "",
		`requestAnimationFrame(() => this.textContent = 'Pause')`:       "",
		`this.ariaExpanded = true; ` + cover:                            "",
		`this.remove()`:                                                 "",
		`this.textContent = 'Buy now'`:                                  executor.Relabelled,
		`this.textContent = 'Pause'; song.textContent = 'Another song'`: executor.Relabelled,
		`this.replaceWith(this.cloneNode(true))`:                        executor.Replaced,
		cover:                                                           executor.Covered,
	} {
		b := open(t, fmt.Sprintf(`<li><span id=song>Song</span> <button style="width:200px;position:fixed;left:200px" onpointerdown="%s">Play</button></li>
			<script>released = false; onpointerup = () => released = true</script>`, script))
		_, err := b.try(b.parse(`{"act":"click","selector":"button"}`)...)
		if (err == nil) != (want == "") || (err != nil && changeOf(err) != want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
		if want == "" {
			b.holds("released", "released")
		}
	}
}

func TestAFirstKeyMayOpenAnEditor(t *testing.T) {
	const grid = `<canvas id=c tabindex=0></canvas><input id=editor><input id=other><script>let count = 0;
		c.onkeydown = (e) => { if (++count === %d) { editor.value = e.key; e.preventDefault(); setTimeout(() => editor.focus()) } }</script>`
	b := open(t, fmt.Sprintf(grid, 1))
	b.do(`{"act":"type","selector":"#c","text":"789"}`)
	b.holds(`editor.value === "789"`, "editor.value")
	b = open(t, fmt.Sprintf(grid, 2))
	b.refused(`{"act":"type","selector":"#c","text":"789"}`, "lost the focus to input#editor")
}

func TestOnlyTheAppsOwnClearOverlayIsLetThrough(t *testing.T) {
	const canvas, sheet = `<canvas id=c width=300 height=200 style="display:block"></canvas>`, `<div style="position:absolute;left:0;top:0;width:300px;height:200px" onmousedown="presses++"><div style="height:100%"></div></div>`
	wrapped := func(inner string) string { return `<div style="position:relative;width:300px">` + inner + `</div>` }
	for name, c := range map[string]struct {
		html string
		own  bool
	}{
		"the app's own":              {wrapped(canvas + sheet), true},
		"outside the app":            {wrapped(canvas) + sheet, false},
		"over a canvas that listens": {wrapped(canvas+sheet) + `<script>c.onpointerdown = () => {}</script>`, false},
		"over the app's own":         {wrapped(canvas + sheet + sheet), false},
		"over all of the page":       {wrapped(canvas + `<div style="position:fixed;inset:0" onmousedown="presses++"></div>`), false},
		"a link":                     {wrapped(canvas + `<a href=# style="position:absolute;inset:0" onmousedown="presses++"></a>`), false},
	} {
		b := open(t, `<body style="margin:0"><script>presses = 0</script>`+c.html)
		_, err := b.try(b.parse(`{"act":"click","selector":"#c"}`)...)
		if (err == nil) != c.own || (err != nil && changeOf(err) != executor.Covered) {
			t.Errorf("%s: %v", name, err)
		}
		b.holds(fmt.Sprintf("(presses === 1) === %v", c.own), "presses")
	}
}

func TestAListOrAPickerThatIsOpen(t *testing.T) {
	b := open(t, `<select id=s><option>Chad<option>Peru<option>Togo</select><input id=k type=color><button id=go style="margin-left:400px" onclick="went = true">Go</button>`)
	b.do(`{"act":"click","selector":"#s"},{"act":"select","selector":"#s","value":"Togo"}`)
	b.holds(`s.value === "Togo"`, "s.value")
	b.do(`{"act":"click","selector":"#s"},{"act":"press","key":"ArrowUp"},{"act":"press","key":"Enter"}`)
	b.holds(`s.value === "Peru" && !s.matches(":open")`, "s.value")
	b.do(`{"act":"click","selector":"#k"},{"act":"fill","selector":"#k","value":"#ff0000"},{"act":"click","selector":"#k"},{"act":"click","selector":"#go"}`)
	b.holds(`k.value === "#ff0000" && went && !k.matches(":open")`, "k.value")
}

func TestHintsCalendarsAndSortedListsAreNoTraps(t *testing.T) {
	b := open(t, `<style>#pick:hover::after { content: " (press to select)" } p { height: 40px; margin: 0 }</style>
		<button id=pick style="width:300px" onclick="picked = true">Peru</button>
		<input id=day onfocus="calendar.hidden = false"><button id=calendar hidden style="position:fixed;inset:0;width:100%;height:30px" onpointerup="wrong = true">14</button>
		<div id=list style="margin-top:40px"><p id=a draggable=true>A</p><p id=z ondragenter="this.after(a)">Z</p></div>
		<p role=option id=fiji onmousedown="chosen = id; this.replaceWith(this.cloneNode(true))">Fiji</p><script>wrong = false; list.ondragover = (e) => e.preventDefault(); list.ondrop = () => dropped = list.textContent</script>`)
	b.do(`{"act":"click","selector":"#pick"},{"act":"click","selector":"#day"},{"act":"drag","selector":"#a","to_selector":"#z"},{"act":"click","selector":"#fiji"}`)
	b.holds(`picked && chosen === "fiji" && document.activeElement !== calendar && !wrong && dropped === "ZA"`, "[wrong, list.textContent]")
}
