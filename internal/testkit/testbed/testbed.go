// Package testbed gives tests a real browser and a loopback server, shared within their package.
//
//	func TestMain(m *testing.M) { testbed.Main(m) }
package testbed

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/page"
)

// LoopbackOnly is the browser flag that keeps a test off the network.
const LoopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"

// patience is generous, so that tests pass on a loaded machine.
const patience = 2 * time.Minute

var (
	mu     sync.Mutex
	shared *browser.Browser
	server *fixture.Server
)

// Main runs a package's tests, closes what they shared, and fails if a goroutine is left.
// Every browser that the tests launch, in any process, resolves loopback names only.
func Main(m *testing.M) {
	_ = os.Setenv(browser.FlagsVariable, LoopbackOnly)
	code := m.Run()
	if shared != nil {
		_ = shared.Close()
	}
	if server != nil {
		server.Close()
	}
	if err := goleak.Find(goleak.IgnoreAnyFunction("os/signal.loop")); err != nil && code == 0 {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

// NeedBrowser skips a test under -short. Tests that launch a browser of their own call it first.
func NeedBrowser(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
}

// Browser returns the shared browser. A missing browser fails the test; only -short skips it.
func Browser(t testing.TB) *browser.Browser {
	t.Helper()
	NeedBrowser(t)
	mu.Lock()
	defer mu.Unlock()
	if shared == nil {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		launched, err := browser.Launch(ctx, browser.Options{Flags: []string{LoopbackOnly}})
		Must(t, err)
		shared = launched
	}
	return shared
}

// Server returns the shared fixture server.
func Server(t testing.TB) *fixture.Server {
	t.Helper()
	mu.Lock()
	defer mu.Unlock()
	if server == nil {
		started, err := fixture.Serve()
		Must(t, err)
		server = started
	}
	return server
}

// HTML serves body as a document and returns its URL.
func HTML(t testing.TB, body string) string {
	t.Helper()
	return Server(t).URL + Server(t).Page(body)
}

// CrossHTML is HTML on another site.
func CrossHTML(t testing.TB, body string) string {
	t.Helper()
	return Server(t).CrossURL + Server(t).Page(body)
}

// Open opens a URL, or a path on the fixture server, in a new 1000x700 tab that closes with the test.
// An empty URL leaves the tab blank.
func Open(t testing.TB, url string, scripts ...page.Script) *page.Page {
	t.Helper()
	b := Browser(t)
	id, err := b.NewTab(t.Context(), true)
	Must(t, err)
	t.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		_ = b.CloseTab(ctx, id)
	})
	tab := attach(t, id, scripts)
	if url != "" && url[0] == '/' {
		url = Server(t).URL + url
	}
	if url != "" {
		Must(t, tab.Navigate(t.Context(), url))
	}
	return tab
}

// Reattach lets go of a tab and instruments it anew, as a late attach does.
func Reattach(t testing.TB, tab *page.Page, scripts ...page.Script) *page.Page {
	t.Helper()
	tab.Close()
	return attach(t, tab.ID(), scripts)
}

func attach(t testing.TB, id string, scripts []page.Script) *page.Page {
	t.Helper()
	tab, err := page.Open(t.Context(), Browser(t).Conn, id, page.Options{Scripts: scripts, Timeout: patience})
	Must(t, err)
	t.Cleanup(tab.Close)
	Must(t, tab.SetViewport(t.Context(), 1000, 700, 1))
	return tab
}

// Eval evaluates an expression as the top document's own scripts would, awaits it, and decodes it into out.
func Eval(t testing.TB, tab *page.Page, expression string, out any) {
	t.Helper()
	Must(t, fixture.Eval(t.Context(), tab, expression, out))
}

// Until waits until an expression is truthy in the top document.
func Until(t testing.TB, tab *page.Page, expression string) {
	t.Helper()
	quoted, _ := json.Marshal(expression)
	Eval(t, tab, fmt.Sprintf(`new Promise((resolve, reject) => {
		const end = Date.now() + %d;
		const poll = () => {
			try { if (%s) return resolve(); } catch {}
			Date.now() > end ? reject(new Error("never true: " + %s)) : setTimeout(poll, 10);
		};
		poll();
	})`, (patience/2).Milliseconds(), expression, quoted), nil)
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
