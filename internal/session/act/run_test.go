package act_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestBatchSettles(t *testing.T) {
	server := testbed.Server(t)
	next := server.Page(`<h1>Arrived</h1>`)
	slow := func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(400 * time.Millisecond)
		http.Redirect(w, r, next, http.StatusFound)
	}
	server.Handle(next+"/slow", slow)
	a := show(t, `<p id=out>idle</p><button onclick="fetch('`+next+`/slow').then(() => out.textContent = 'fetched')">Fetch</button>
		<button onclick="out.animate({opacity: [1, 0.5]}, 500).onfinish = () => out.textContent = 'faded'">Fade</button>
		<button>Nothing</button><a href="`+next+`/slow">Leave</a><div id=spinner>o</div>
		<script>spinner.animate({rotate: ["0deg", "360deg"]}, {duration: 500, iterations: Infinity})</script>`)
	a.look()
	a.equal(a.do(`{"act":"click","ref":"e1"}`), "1 of 1 done", `~ text "fetched" was "idle"`)
	a.equal(a.do(`{"act":"click","ref":"e2"}`), "1 of 1 done", `~ text "faded" was "fetched"`)
	a.equal(a.do(`{"act":"click","ref":"e3"}`), "1 of 1 done", "no change seen, but the input did arrive: do not repeat it")
	a.has(a.do(`{"act":"click","ref":"e4"}`), `heading "Arrived"`)
}

func TestRestlessPageIsBounded(t *testing.T) {
	a := show(t, `<button onclick="setInterval(() => out.textContent++, 10)">Run</button><p id=out>0`)
	a.has(a.do(`{"act":"click","text":"Run"}`), "the page is still busy")
}

func TestWhenToObserve(t *testing.T) {
	a := show(t, `<button onclick="out.textContent++">Add</button><p id=out>0`)
	a.look()
	const twice = `{"act":"click","ref":"e1"},{"act":"click","ref":"e1"}`
	outcome, _ := a.try(act.Options{Observe: "each"}, twice)
	a.equal(outcome.Text, "2 of 2 done", "step 1 (click): done", `~ text "1" was "0"`, "step 2 (click): done", `~ text "2" was "1"`)
	outcome, _ = a.try(act.Options{Observe: "none"}, twice)
	a.equal(outcome.Text, "2 of 2 done")
	outcome, _ = a.try(act.Options{}, twice+`,{"act":"expect","text":"7"},`+twice)
	a.equal(outcome.Text, "2 of 5 done, the last 2 not sent",
		"step 3 (expect) failed, not sent: not as expected: that text is not on the page", `~ text "6" was "2"`)
	a.has(a.fail(twice+`,{"act":"wait"}`), "action 3 (wait)")
	a.holds("out.textContent", "6")
}

const archive = `<button id=b onclick="done.push(textContent)">Archive</button><button onclick="b.textContent = 'Delete all'">Swap</button>
	<ul><li><span id=who>Ada</span> <button id=drop onclick="done.push(who.textContent)">Drop</button></ul><a id=link href=#safe>Help</a>
	<script>done = []</script>`

func TestRefThatMeansSomethingElse(t *testing.T) {
	a := show(t, archive)
	a.look()
	outcome, _ := a.try(act.Options{Observe: "each"}, `{"act":"click","ref":"e2"},{"act":"click","ref":"e1"}`)
	a.has(outcome.Text, "step 2 (click) failed, not sent", `it was "Archive" and is now "Delete all"`)
	a.eval(`who.textContent = "Bob"; link.href = "#trap"`)
	a.has(a.fail(`{"act":"click","ref":"e3"}`), `"Drop" in "Ada" and is now "Drop" in "Bob"`, `~ text "Bob" was "Ada"`)
	a.eval(`link.href = "#other"`)
	a.has(a.fail(`{"act":"click","ref":"e4"}`), "leads somewhere else")
	for _, event := range []string{"pointerover", "pointerdown", "mouseup"} {
		a.do(`{"act":"hover","ref":"e4"}`)
		a.eval(`drop.addEventListener("` + event + `", () => who.textContent += "!", {once: true})`)
		a.has(a.fail(`{"act":"click","ref":"e3"}`), "means something else")
	}
	a.holds("done", []string{})
	a.do(`{"act":"click","ref":"e1"},{"act":"click","ref":"e3"}`)
	a.holds("done", []string{"Delete all", "Bob!!!"})
}

func TestRefsOfAnEarlierRun(t *testing.T) {
	url := testbed.HTML(t, archive)
	ref := show(t, archive)
	fresh := visit(t, url)
	fresh.do(`{"act":"click","ref":"` + ref.ref(ref.look(), "Drop") + `"}`)
	fresh.holds("done", []string{"Ada"})

	fresh.eval(`b.textContent = "Delete all"; b.before(b.cloneNode(true))`)
	again := drive(t, testbed.Reattach(t, fresh.tab, scripts()...))
	again.has(again.fail(`{"act":"click","ref":"e1"}`), `it was "Archive"`)
	again.do(`{"act":"click","ref":"e3"}`)
	again.holds("done", []string{"Ada", "Ada"})

	testbed.Must(t, again.tab.Navigate(t.Context(), url))
	stranger := drive(t, testbed.Reattach(t, again.tab, scripts()...))
	stranger.has(stranger.fail(`{"act":"click","ref":"e1"}`), "not sent", "unknown ref")
}

func TestPopups(t *testing.T) {
	popup := testbed.HTML(t, `<button onclick="opener.out.textContent = 'signed in'; window.close()">Allow</button>`)
	nag := testbed.HTML(t, `<script>setTimeout(() => opener.nagged = [confirm("Stay?")], 1000)</script>`)
	a := show(t, `<button onclick="window.open('`+popup+`')">Sign in</button><button onclick="window.open('`+nag+`')">Nag</button>
		<button onclick="window.open().alert('at once')">Freeze</button><a target=_blank href="`+popup+`">Tab</a><p id=out>anonymous`)
	a.look()
	a.has(a.fail(`{"act":"follow"}`), "no pop-up is open")
	a.has(a.do(`{"act":"click","ref":"e1"}`), "pop-up: tab 1 opened")
	allow := a.ref(a.do(`{"act":"follow"}`), "Allow")
	a.has(a.fail(`{"act":"click","ref":"e1"}`), "not sent")
	a.has(a.do(`{"act":"click","ref":"`+allow+`"}`)+a.look(), "tab 1 closed", `"signed in"`)

	text := a.do(`{"act":"click","ref":"e2"}`)
	testbed.Until(t, a.tab, "window.nagged")
	a.has(text+a.look(), `tab 2 showed a dialog, which was dismissed: confirm "Stay?"`)

	outcome, _ := a.try(act.Options{}, `{"act":"click","ref":"e3"}`)
	a.has(outcome.Text+a.look(), "tab 3 ")
	a.holds("out.textContent", "signed in")

	a.has(a.do(`{"act":"click","ref":"e4"},{"act":"follow"}`), `button "Allow"`)
	a.has(a.do(`{"act":"follow","tab":0}`), `e4 link "Tab"`)
}
