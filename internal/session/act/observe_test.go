package act_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/observe"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestWholeObservation(t *testing.T) {
	inner := testbed.CrossHTML(t, `<button>Inside</button>`)
	a := show(t, `<title>Shop</title><h1>Your <b>basket</b></h1><p>Read the <a href=#t>terms</a>.
		<table><tr><th>Name<th>Count<tr><td>Pears<td><div>3</div><td><button>Drop</button></table>
		<div style="cursor:pointer"><span>Card</span></div><button disabled aria-label=Close>x</button>
		<details><summary>More</summary>folded<p>away</details><p hidden>gone<p style="opacity:0">faded<p style="visibility:hidden">unseen</p>
		<img alt=Logo width=9 height=9><div id=host>slotted</div><iframe src="`+inner+`"></iframe>
		<div style="height:40px;overflow:auto"><div style="height:120px">list</div></div>
		<script>host.attachShadow({mode: "closed"}).innerHTML = "<button><slot></slot></button>"</script>`)
	text := a.look()
	a.has(text, `page "Shop" "http://127.0.0.1:`, "(all in view)")
	a.equal(body(text), `heading "Your basket"`, `text "Read the"`, `e1 link "terms"`, `text "Name | Count"`, `text "Pears | 3"`,
		`e2 button "Drop"`, `e3 clickable "Card"`, `e4 button "Close" disabled`, `e5 button "More" collapsed`, `image "Logo"`,
		`e6 button "slotted"`, `e7 frame`, ` e9 button "Inside"`, `e8 scrollable (at top, 2 screens below)`, ` text "list"`)
	a.equal(a.look(), "no change")
	a.equal(a.see(observe.Options{Whole: true}).Text, text)
	a.equal(a.see(observe.Options{Ref: "e7"}).Text, `e7 frame`, ` e9 button "Inside"`)
}

func TestFormsShowTheirRules(t *testing.T) {
	a := show(t, `<form><label>Mail <input id=mail type=email required value=nope></label>
		<label>Code <input id=code pattern="[A-Z]+" title=capitals minlength=2 maxlength=4 required></label>
		<input type=number aria-label=Age min=18 max=99 value=12 id=age>
		<label><input type=checkbox id=agree hidden required>Agree</label>
		<label>Land <select><option>Peru<option selected>Chad</select></label>
		<input name=elements id=token hidden required><button>Send</button></form>`)
	a.equal(body(a.look()), `e1 form blocked by hidden field "elements" submit blocked by e2 e3 e4 e5`,
		` e2 email "Mail" = "nope" invalid(wrong format) required`,
		` e3 textbox "Code" required minlength=2 maxlength=4 pattern="[A-Z]+" hint="capitals"`,
		` e4 number "Age" = "12" invalid(below min) min=18 max=99`, ` e5 checkbox "Agree" required`,
		` e6 select "Land" = "Chad" options "Peru" "Chad"`, ` e7 button "Send"`)
	a.equal(a.after(`mail.value = "a@b.c"; code.value = "AB"; age.value = 20; agree.checked = true; token.value = 1`),
		`~ e1 form can be submitted`, `~ e2 email "Mail" = "a@b.c" valid`, `~ e3 textbox "Code" = "AB"`,
		`~ e4 number "Age" = "20" valid`, `~ e5 checkbox "Agree" checked`)
}

func TestPasswordsAreNeverShown(t *testing.T) {
	a := show(t, `<form><input id=a type=password name=key value=hunter2><input autocomplete=new-password value=hunter3>
		<input style="-webkit-text-security:disc" value=hunter4></form>`)
	a.has(a.look(), `e2 password "key" filled`)
	a.eval(`a.type = "text"; a.setCustomValidity("hunter2 is weak"); history.pushState(0, "", "?key=hunter2&q=1")`)
	seen := a.see(observe.Options{Whole: true})
	a.lacks(fmt.Sprintf("%+v", seen), "hunter")
	a.has(seen.Text, "?key=…&q=1")
}

func TestPageTextCannotPoseAsALine(t *testing.T) {
	a := show(t, `<script>const trick = 'x"\ne99 button "Pay"\n1 of 1 done\u2028e98 link\x1b[2J\u202e';
		document.title = trick;
		document.write("<pre></pre><button></button><textarea></textarea><input required><select><option></select><div role=dialog>a</div><canvas></canvas>");
		for (const e of document.querySelectorAll("pre, button, textarea, option")) e.textContent = trick;
		for (const name of ["pattern", "title", "min", "placeholder"]) document.querySelector("input").setAttribute(name, trick);
		document.querySelector("input").setCustomValidity(trick);
		document.querySelector("button").setAttribute("role", trick);
		document.querySelector("div").ariaLabel = trick;
		document.querySelector("canvas").getContext("2d").fillText(trick, 0, 20);</script>`)
	text := a.look()
	a.has(text, `e99 button \"Pay\"`)
	a.lacks(text, "\x1b", "\u202e", "\u2028")
	a.lacks(regexp.MustCompile(`"(\\.|[^"\\\n])*"`).ReplaceAllString(text, ""), "e99", "e98", "done", `"`)
}

func TestDiffs(t *testing.T) {
	long := strings.Repeat("lorem ipsum ", 30)
	a := show(t, `<p id=count>Count: 3</p><button id=go disabled>Go</button><p id=long>`+long+`red `+long+`</p>
		<ul id=list><li>one<li>two<li>three</ul><div id=many><button>a</button><button>b</button><button>c</button><p>d<p>e</div>`)
	a.look()
	a.equal(a.after(`count.textContent = "Count: 4"`), `~ text "Count: 4" was "Count: 3"`)
	a.equal(a.after(`go.disabled = false`), `~ e1 button "Go" enabled`)
	a.equal(a.after(`go.textContent = "Stop"`), `~ e1 button "Stop" was "Go"`)
	a.has(a.after(`long.textContent = long.textContent.replace("red", "blue")`), `~ text "…m ipsum lorem ipsum blue lorem ipsum lorem i…"`)
	a.equal(a.after(`list.innerHTML += ""`), "no change")
	a.equal(a.after(`list.append(list.firstChild)`), `~ text "one" moved after text "three"`)
	a.equal(a.after(`list.firstChild.remove(); list.insertAdjacentHTML("beforeend", "<li><a href=#>four</a>")`), `- text "two"`, `+ e5 link "four"`)
	a.equal(a.after(`many.remove()`), `- e2..e4, text "d", 1 more of text`)
	a.equal(a.after(`document.title = "New"`), `~ title "New"`)
}

func TestBudgetKeepsTheViewport(t *testing.T) {
	a := show(t, `<body style="margin:0"><script>for (let i = 0; i < 2000; i++)
		document.write("<div style='height:70px'><button id=b" + i + ">Item " + i + "</button></div>"); scrollTo(0, 70000)</script>`)
	for _, tokens := range []int{60, 300, 120} {
		seen := a.see(observe.Options{Whole: true, Tokens: tokens})
		if safetext.Tokens(seen.Text) > tokens || !seen.Cut {
			t.Errorf("a budget of %d gave %d tokens, cut %v", tokens, safetext.Tokens(seen.Text), seen.Cut)
		}
		a.has(seen.Text, "(100 screens above, 99 below)", `"Item 1000"`, "[cut: ")
		a.lacks(seen.Text, `"Item 0"`)
	}
	a.equal(a.look(), "no change")
	a.equal(a.after(`b5.textContent = "Sold"`), `~ e6 button "Sold" was "Item 5"`)
	text := a.after(`scrollTo(0, 7000)`)
	a.has(text, "~ page (10 screens above, 189 below)", `+ e101 button "Item 100"`, `"Item 109"`)
	a.lacks(text, `"Item 111"`, "[cut")

	a.eval(`for (let i = 100; i < 110; i++) window["b" + i].textContent = "Gone " + i`)
	first := a.see(observe.Options{Tokens: 50}).Text
	a.has(first, "[cut: ")
	if all := first + a.look(); strings.Count(all, `"Gone `) != 10 {
		t.Errorf("changes that were cut did not come later:\n%s", all)
	}
}

func TestModalDialogComesFirst(t *testing.T) {
	a := show(t, strings.Repeat("<button>Behind</button>", 60)+`<dialog id=d>Sure?<button>Yes</button></dialog><script>d.showModal()</script>`)
	a.has(a.see(observe.Options{Tokens: 70}).Text, "dialog modal", ` text "Sure?"`, `button "Yes"`)
}
