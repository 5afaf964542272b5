package agent_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// record performs a batch on a page while recording, and returns the file and its text.
func (u user) record(address, batch string) (file, text string) {
	u.Helper()
	u.visit(address)
	file = filepath.Join(u.TempDir(), "steps.json")
	var actions []executor.Action
	testbed.Must(u.T, json.Unmarshal([]byte(batch), &actions))
	testbed.Must(u.T, u.Record(u.Context(), file))
	_, err := u.Batch(u.Context(), actions, underpaint.BatchOptions{})
	testbed.Must(u.T, errors.Join(err, u.Record(u.Context(), "")))
	return file, u.read(file)
}

func (u user) read(file string) string {
	data, err := os.ReadFile(file)
	testbed.Must(u.T, err)
	return string(data)
}

func (u user) replay(address, file string, options underpaint.RunOptions) (underpaint.RunResult, error) {
	u.Helper()
	u.visit(address)
	options.Wait = time.Millisecond
	return u.Replay(u.Context(), file, options)
}

func TestReplayFollowsMeaningOrStops(t *testing.T) {
	u := open(t)
	page := testbed.Server(t).URL + "/agent/changed.html"
	file, text := u.record(page, fixture.ChangedSteps)
	if regexp.MustCompile(`"e\d+"|selector`).MatchString(text) || !strings.Contains(text, `{"role":"button","name":"Remove","in":"Bea"}`) {
		t.Errorf("the file is %s", text)
	}
	for query, stop := range map[string]int{
		"change=moved&seed=1":   0,
		"change=renamed&seed=1": 2, "change=renamed&seed=3": 4, "change=renamed&seed=4": 5,
	} {
		result, err := u.replay(page+"?"+query, file, underpaint.RunOptions{})
		want := u.eval(fmt.Sprintf("wanted.slice(0, %d)", (stop+6)%7))
		if got := u.eval("inputs"); got != want || result.StoppedAt != stop || result.Done != (stop == 0) || result.ModelCalls != 0 {
			t.Errorf("%s: the page got %s, want %s: %+v, %v", query, got, want, result, err)
		}
	}
}

func TestAModelMendsOneStep(t *testing.T) {
	u := open(t)
	form := func(label string) string {
		return testbed.HTML(t, `<script>log = []</script><body onclick="log.push(event.target.textContent)"><button>One</button><button>`+label+`</button><button>Three</button>`)
	}
	file, _ := u.record(form("Two"), `[{"act":"click","text":"One"},{"act":"click","text":"Two"},{"act":"click","text":"Three"}]`)
	model, mended := says(`click {"name":"Second"}`, done), filepath.Join(t.TempDir(), "mended.json")
	result, err := u.replay(form("Second"), file, underpaint.RunOptions{Model: model, Save: mended})
	if err != nil || result.Replayed != 2 || result.Mended != 1 || result.Answer != "" || u.eval("log") != "One,Second,Three" || !strings.Contains(model.heard(0), `no button "Two"`) {
		t.Fatalf("%+v, %v, %s", result, err, u.eval("log"))
	}
	if result, err = u.replay(form("Second"), mended, underpaint.RunOptions{Model: model}); err != nil || result.ModelCalls != 0 || u.eval("log") != "One,Second,Three" {
		t.Errorf("%+v, %v, %s", result, err, u.eval("log"))
	}
}

func TestWhatElseStopsAReplay(t *testing.T) {
	u := open(t)
	for want, c := range map[string]struct{ page, was, now, steps string }{
		`"Accepted" did not follow`: {`<button onclick="out.textContent = '%s'">Pay</button><p id=out>`, "Accepted", "Declined", `{"act":"click","text":"Pay"}`},
		"toggles a control":         {`<label><input type=checkbox %s> Agree</label>`, "", "checked", `{"act":"click","selector":"input"}`},
		"was read from the page":    {`<p>Your code is %s.</p><input aria-label=Code>`, "4711", "815", `{"act":"fill","selector":"input","text":"4711"}`},
		"has 2 of button":           {`<button>Go</button>%s`, "", "<button>Go</button>", `{"act":"click","text":"Go"}`},
		`reading "Archive"`:         {`<button aria-label=Act>%s</button>`, "Archive", "Delete", `{"act":"click","selector":"button"}`},
		`read "Ada"`:                {`<table><tr><td>%s</table>`, "Ada", "Bob", `{"act":"click","selector":"td"}`},
		`reads "Delete 9?"`:         {`<button onclick="confirm('Delete %s?')">Go</button>`, "1", "9", `{"act":"click","text":"Go"},{"act":"dialog","accept":true}`},
	} {
		before := testbed.HTML(t, fmt.Sprintf(c.page, c.was))
		file, text := u.record(before, "["+c.steps+"]")
		if _, err := u.replay(before, file, underpaint.RunOptions{}); err != nil {
			t.Errorf("%s on its own page: %v", text, err)
		}
		_, err := u.replay(testbed.HTML(t, fmt.Sprintf(c.page, c.now)), file, underpaint.RunOptions{})
		if !strings.Contains(fmt.Sprint(err), want) || errors.Is(err, underpaint.ErrInput) {
			t.Errorf("want %s from %s: %v", want, text, err)
		}
		if u.Page().Dialog() != nil {
			testbed.Must(t, u.Page().Answer(t.Context(), false, ""))
		}
	}
}

func TestAHeldDragAPopUpAndAPaintingReplay(t *testing.T) {
	u := open(t)
	pad := testbed.HTML(t, `<canvas id=c width=300 height=150></canvas><script>ink = c.getContext("2d"); ink.lineWidth = 3; strokes = 0
		c.onpointerdown = (e) => { strokes++; ink.beginPath(); ink.moveTo(e.offsetX, e.offsetY) }
		c.onpointermove = (e) => { if (e.buttons) { ink.lineTo(e.offsetX, e.offsetY); ink.stroke() } }</script>`)
	page := testbed.HTML(t, `<p onpointerdown="log.push('down')" onpointerup="log.push('up')">Grip</p><a href="`+pad+`" target=_blank rel=opener>Sign</a>
		<script>log = []; onkeydown = (e) => log.push(e.key)</script>`)
	u.visit(page)
	file := filepath.Join(t.TempDir(), "steps.json")
	model := says(`act {"actions":[{"act":"drag","selector":"p","by":[20,0],"hold":true},{"act":"press","key":"r"},{"act":"release"},{"act":"click","text":"Sign"},{"act":"follow"}]}`,
		`paint {"text":"L","ref":"«canvas»"}`, done)
	_, err := u.run(model, underpaint.RunOptions{Save: file})
	testbed.Must(t, err)
	const state = "[opener.log, strokes > 0]"
	again := open(t)
	if _, err := again.Replay(t.Context(), file, underpaint.RunOptions{}); err != nil || again.eval(state) != "down,r,up,true" {
		t.Errorf("%v from %s", err, u.read(file))
	}
}

func TestAClickOnABarIsNotSavedAsOneOnItsLabel(t *testing.T) {
	u := open(t)
	page, file := testbed.Server(t).URL+"/agent/app.html?app=echarts-bar&seed=1", filepath.Join(t.TempDir(), "steps.json")
	u.visit(page)
	_, err := u.run(says(`click {"name":"East"}`, done), underpaint.RunOptions{Save: file})
	testbed.Must(t, err)
	u.visit(page)
	if _, err := u.Replay(t.Context(), file, underpaint.RunOptions{}); err != nil || u.eval("document.querySelector('[role=status]').textContent") != "Saved" {
		t.Errorf("%v from %s", err, u.read(file))
	}
}

func TestPasswordsBecomeInputs(t *testing.T) {
	u := open(t)
	page := testbed.HTML(t, `<label>User <input id=user></label><label>Pass word <input id=pass type=password></label><label>PIN <input id=pin type=password></label>`)
	u.visit(page)
	file := filepath.Join(t.TempDir(), "login.json")
	model := says(`act {"actions":[{"act":"fill","selector":"#user","text":"{user}"},{"act":"fill","selector":"#pass","text":"hunter\"2"},`+
		`{"act":"click","selector":"#pin"},{"act":"press","key":"7"},{"act":"press","key":"8"}]}`, `done {"answer":"in with hunter\"2"}`)
	printed := ""
	options := underpaint.RunOptions{Model: model, Save: file, Inputs: map[string]string{"user": "lovelace"}, OnStep: func(e underpaint.RunEvent) { printed += e.Step + e.Result }}
	_, err := u.Session.Run(t.Context(), `Log in as lovelace with hunter"2 and 78`, options)
	testbed.Must(t, err)
	text := strings.ReplaceAll(u.read(file), page, "")
	if regexp.MustCompile(`hunter|lovelace|78|"7"`).MatchString(text) || strings.Contains(printed, "hunter") || strings.Contains(told(model.prompts[2].Messages...), "lovelace") {
		t.Errorf("saved %s, printed %s", text, printed)
	}
	if _, err := u.replay(page, file, underpaint.RunOptions{}); !errors.Is(err, underpaint.ErrInput) || !strings.Contains(err.Error(), "UNDERPAINT_INPUT_PASS_WORD") {
		t.Errorf("with no inputs: %v", err)
	}
	result, err := u.replay(page, file, underpaint.RunOptions{Inputs: map[string]string{"user": "ada", "pass_word": "new", "pin": "12"}})
	if got := u.eval("[user.value, pass.value, pin.value]"); err != nil || got != "ada,new,12" || result.Answer != "" || result.RecordedAnswer != "in with {pass_word}" {
		t.Errorf("%s, %+v, %v from %s", got, result, err, text)
	}
}

func TestTheReleasedSampleReplays(t *testing.T) {
	u := open(t)
	_, err := u.replay(testbed.Server(t).URL+"/agent/changed.html", "../../../api/samples/recording-1.json", underpaint.RunOptions{Inputs: map[string]string{"name": "Ada"}})
	if err != nil || u.eval("inputs") != u.eval("wanted") {
		t.Errorf("%v: %s", err, u.eval("inputs"))
	}
}
