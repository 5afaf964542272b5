package underpaint_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestAPageBehavesAsWithNoDriver(t *testing.T) {
	testbed.NeedBrowser(t)
	reports := make(chan map[string]json.RawMessage, 1)
	route := testbed.Server(t).Page("") + "/report"
	testbed.Server(t).Handle(route, func(_ http.ResponseWriter, r *http.Request) {
		var found map[string]json.RawMessage
		_ = json.NewDecoder(r.Body).Decode(&found)
		reports <- found
	})
	url := testbed.Server(t).URL + "/browser/features.html?report=" + route

	path, err := browser.Find("")
	testbed.Must(t, err)
	undriven := exec.Command(path, "--headless", "--no-sandbox", "--disable-gpu", "--enable-unsafe-swiftshader", "--disable-background-networking",
		"--disable-component-update", "--no-first-run", testbed.LoopbackOnly, "--user-data-dir="+t.TempDir(), url)
	undriven.Stderr = io.Discard // so that Wait also waits for the helpers, which write to the profile
	testbed.Must(t, undriven.Start())
	want := <-reports
	_ = errors.Join(undriven.Process.Signal(os.Interrupt), undriven.Wait())

	session := openSession(t, underpaint.Options{URL: url})
	for name, got := range <-reports {
		if string(got) != string(want[name]) || strings.Contains(string(got), "never") {
			t.Errorf("%s: %s, but with no driver %s", name, got, want[name])
		}
	}
	pageSays(t, session, `matchMedia("(hover: hover) and (any-hover: hover) and (pointer: fine) and (any-pointer: fine)").matches`, true)
}

func TestLookingSparesAPageWithWebAssembly(t *testing.T) {
	users, address := usersBrowser(t)
	const table = `<script>table = new WebAssembly.Table({initial: 1, element: "anyfunc"})</script>`
	for engine, body := range map[string]string{
		"unknown": `<canvas id=c></canvas><script>const gl = c.getContext("webgl"); drawn = true</script>`,
		"babylon": `<script type=module>import "/gl/babylon.bundle.js"; await app.run((kit) => kit.clutter(0)); window.drawn = true</script>`,
	} {
		url := testbed.HTML(t, table+"<body>"+body)
		for _, late := range []bool{false, true} {
			options := underpaint.Options{CDP: address, URL: url}
			if late {
				id, err := users.NewTab(t.Context(), false)
				testbed.Must(t, err)
				bare, err := page.Open(t.Context(), users.Conn, id, page.Options{})
				testbed.Must(t, err)
				testbed.Must(t, bare.Navigate(t.Context(), url))
				testbed.Until(t, bare, "window.drawn")
				bare.Close()
				options.URL = ""
			}
			session := openSession(t, options)
			testbed.Until(t, session.Page(), "window.drawn")
			scenes, err := session.Scenes(t.Context())
			if err != nil || len(scenes) != 1 || (engine == "babylon") != (scenes[0].Engine == "babylon" && len(scenes[0].Objects) > 3) {
				t.Errorf("%s, late: %v: %s, %v", engine, late, gl.Text(scenes, 0), err)
			}
			pageSays(t, session, "table.length", 1)
			testbed.Must(t, errors.Join(users.CloseTab(t.Context(), session.Page().ID()), session.Close()))
		}
	}
}

func TestDownloads(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	attachment := testbed.Server(t).Page("") + "/file"
	testbed.Server(t).Handle(attachment, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="../table.csv"`)
		_, _ = io.WriteString(w, "a,b")
	})
	url := testbed.HTML(t, `<a download=report.txt href="data:text/plain,hello">Export</a> <a target=_blank href="`+attachment+`">Table</a>`)
	download := func(session *underpaint.Session, link, state string) underpaint.Download {
		t.Helper()
		outcome, err := session.Click(t.Context(), link, underpaint.BatchOptions{})
		// On a slow machine a download begins after the page has settled, and the next reply has it.
		for err == nil && (len(outcome.Downloads) == 0 || outcome.Downloads[0].State == "downloading") {
			outcome, err = session.Batch(t.Context(), []executor.Action{{Act: "wait", Seconds: 0.1}}, underpaint.BatchOptions{})
		}
		testbed.Must(t, err)
		file := outcome.Downloads[0]
		if file.State != state || !strings.Contains(outcome.Text, fmt.Sprintf("download: %q was %s", file.Name, state)) {
			t.Errorf("%s: %+v in\n%s", link, file, outcome.Text)
		}
		return file
	}

	t.Run("are refused", func(t *testing.T) {
		session := openSession(t, underpaint.Options{URL: url})
		download(session, "Export", "refused")
		download(session, "Table", "refused")
		wantError(t, session.Navigate(t.Context(), testbed.Server(t).URL+attachment), underpaint.ErrInput, "it is a download")
		if left, _ := os.ReadDir(filepath.Join(home, "Downloads")); len(left) > 0 {
			t.Errorf("the user's folder has %v", left)
		}
	})
	t.Run("are saved, and replace nothing", func(t *testing.T) {
		folder := filepath.Join(t.TempDir(), "new")
		session := openSession(t, underpaint.Options{URL: url, Downloads: folder})
		for _, c := range [][3]string{{"Export", "report.txt", "hello"}, {"Export", "report (1).txt", "hello"}, {"Table", "_table.csv", "a,b"}} {
			file := download(session, c[0], "saved")
			if content, err := os.ReadFile(file.Path); string(content) != c[2] || file.Path != filepath.Join(folder, c[1]) {
				t.Errorf("%+v holds %q, %v", file, content, err)
			}
		}
	})
	t.Run("follow an attached browser's setting", func(t *testing.T) {
		users, address := usersBrowser(t)
		folder := t.TempDir()
		testbed.Must(t, users.Call(t.Context(), "", "Browser.setDownloadBehavior", map[string]string{"behavior": "allow", "downloadPath": folder}, nil))
		file := download(openSession(t, underpaint.Options{URL: url, CDP: address}), "Export", "saved")
		if _, err := os.Stat(filepath.Join(folder, file.Name)); err != nil {
			t.Error(err)
		}
	})
}

func TestDialogs(t *testing.T) {
	yes, text := true, "Go"
	accept := executor.Action{Act: "dialog", Accept: &yes}
	url := testbed.HTML(t, `<script>alert("Welcome"); answer = prompt("Name", "Untitled")</script><script src="/executor/pad.js"></script><button onclick="went = true">Go</button>`)
	session := openSession(t, underpaint.Options{URL: url})
	for _, first := range [][]executor.Action{nil, {{Act: "goto", URL: url + "?again"}}} {
		outcome, err := session.Batch(t.Context(), append(first, accept, accept, executor.Action{Act: "click", Text: &text}), underpaint.BatchOptions{})
		if err != nil {
			t.Fatalf("%v:\n%s", err, outcome.Text)
		}
		pageSays(t, session, "went && answer", "Untitled")
	}
}

func TestNames(t *testing.T) {
	session := openSession(t, underpaint.Options{URL: testbed.HTML(t, `<style>.tool { width: 24px; height: 24px }</style>
		<body onclick="pressed = event.target.closest('[id]').id"><canvas id=board width=200 height=80></canvas>
		<button id=save><span aria-hidden=true>download</span> Save</button>
		<div id=pencil class=tool title=Pencil></div><div id=eraser class=tool data-tooltip=Eraser></div><button id=close title=Close>×</button>
		<abbr title="Not a tool">HTML</abbr>
		<script>const g = board.getContext("2d"); g.font = "20px serif"; g.fillText("e2", 20, 40); g.fillText("e88", 120, 40)</script>`)})
	seen, err := session.Observe(t.Context(), underpaint.ObserveOptions{})
	testbed.Must(t, err)
	for _, line := range []string{`button "Save"`, `clickable "Pencil"`, `clickable "Eraser"`, `hint="Close"`, `text "HTML"`} {
		if !strings.Contains(seen.Text, line) {
			t.Errorf("no %s in\n%s", line, seen.Text)
		}
	}
	for name, id := range map[string]string{"Save": "save", "Pencil": "pencil", "Close": "close", "e88": "board", "e4": "eraser"} {
		_, err := session.Click(t.Context(), name, underpaint.BatchOptions{})
		testbed.Must(t, err)
		pageSays(t, session, "pressed", id)
	}
	testbed.Eval(t, session.Page(), `pressed = ""`, nil)
	_, err = session.Click(t.Context(), "e2", underpaint.BatchOptions{})
	wantError(t, err, underpaint.ErrInput, "ambiguous")
	pageSays(t, session, "pressed", "")
}
