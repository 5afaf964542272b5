package toolbox

import (
	"errors"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// traps looks like drawing tools in many ways, and holds none.
var traps = chips + `<div trap>
	<p><button style="background:green">Save</button><button style="background:blue">Share</button><button style="background:red">Delete</button>
		<button style="background:black;color:white">Archive it</button><button style="background:orange">Next</button>
	<p><button>Save drawing</button><button>Buy a brush</button><button>Pen pricing</button><button>Draw a winner</button><button>Drawing tips</button>
		<button title="Delete colour">🎨</button><button>Random colour</button><button>Share palette</button><button>Reset size</button>
		<button title="Rename"><i class="fa fa-pencil"></i>✎</button><button class=k id=edit-title><i class="icon-pencil"></i></button>
		<button class="k pen" data-action=publish></button><button>Highlighter</button><button title=Eyedropper class="k color-picker"></button>
	<p><a href="/pen">Pen</a> <a href="#brush">Brush</a> <span role=link onclick="0">Draw</span>
	<p>` + each(`<a class=k href="/theme" style="background:%[1]s"></a>`, inks) + `
	<form><button>Draw</button>` + each(`<button class=k style="background:%[1]s"></button>`, inks) + `<input type=reset value=Pencil></form>
	<p><button class=k style="background:#ff5f57"></button><button class=k style="background:#febc2e"></button><button class=k style="background:#28c840"></button>
	<p><button class=k style="background:red"><svg><path d="M0 0h9"/></svg></button><button class=k style="background:green"><svg><path d="M0 0v9"/></svg></button>
		<button class=k style="background:blue"><svg><path d="M0 0l9 9"/></svg></button><button class=k style="background:black"><svg><path d="M9 0v9"/></svg></button>
	<fieldset><legend>Background</legend>` + swatchRow + `<input type=color></fieldset>
	<div class=fill-colors>` + swatchRow + `</div><div aria-label="Page theme">` + swatchRow + `</div>
	<p><label>Canvas colour <input type=color></label><label>Text colour <input value=#123456></label><label>Order number <input value=123456></label>
		<button aria-haspopup=true>Fill colour</button>
	<p><label>Eraser size <input type=range></label><label>Font size <input type=number value=12></label><label>Volume <input type=range></label>
		<label>Canvas size <select><option>64<option>128</select></label><label>Width <input type=number value=90></label><label>Height <input type=number value=90></label>
	<nav><button>1</button><button>2</button><button>3</button></nav>
	<p><button>Clear</button><button>Undo</button><button>Submit</button>
</div>`

func TestTrapsAreNeverTouched(t *testing.T) {
	a := openHTML(t, traps+sketch)
	d := a.discover(Options{}).Description
	if d.Pen != nil || d.Color != nil || d.Size != nil {
		t.Errorf("found tools among the traps:\n%v\n%+v\n%+v", d, d.Color, d.Size)
	}
	a.expect("inputs", 0)
}

func TestToolsAreFoundAmongTraps(t *testing.T) {
	a := openHTML(t, traps+`<div><button onclick="pen.on=true">Pencil</button><span>`+swatchRow+`</span>
		<label>Size <input type=range min=1 value=2 oninput="pen.size=value"></label></div>`+sketch)
	box := a.discover(Options{})
	for _, color := range box.Colors() {
		testbed.Must(t, box.SetColor(t.Context(), color))
	}
	testbed.Must(t, box.SetSize(t.Context(), 9))
	a.expect("[pen.on, pen.color, pen.size]", "true,#ffa500,9")
	a.expect("sprung", "")
}

func TestLookingSendsNoInput(t *testing.T) {
	a := openHTML(t, chips+`<button>Pen</button><details><summary>Colours</summary>`+swatchRow+`</details><button>Menu</button>`+sketch)
	box := a.discover(Options{LookOnly: true, Clear: true})
	if !box.Unopened || box.Description.Pen == nil || len(box.Description.Notes) != 3 {
		t.Errorf("found %v with the notes %q", box.Description, box.Description.Notes)
	}
	a.fails(box.SelectPen(t.Context()), "only looking")
	a.expect("inputs", 0)

	full := a.discover(Options{}).Description
	a.eval("inputs = 0")
	_, err := Load(t.Context(), a.tab, a.driver, full, Options{LookOnly: true})
	testbed.Must(t, err)
	a.expect("inputs", 0)
}

func TestAControlThatChangesItsMeaningIsNotPressed(t *testing.T) {
	a := openHTML(t, chips+`<div id=bar>`+swatchRow+`</div>`+sketch)
	box := a.discover(Options{})
	a.eval(`bar.innerHTML = "<button trap>Delete</button>".repeat(5)`)
	a.fails(box.SetColor(t.Context(), "#ff0000"), "color.choices[1] does not fit the page")
	a.expect("sprung", "")
}

func TestClearAgreesToTheQuestion(t *testing.T) {
	a := openHTML(t, `<button trap>Clear search</button><button onclick="pen.cleared = confirm('Sure?')">Clear</button>`+sketch)
	box := a.discover(Options{})
	testbed.Must(t, box.Clear(t.Context()))
	a.expect("[pen.cleared, sprung]", "true,")
	if err := box.Undo(t.Context()); !errors.Is(err, ErrNoControl) {
		t.Errorf("undo with no button gave %v", err)
	}
}
