package underpaint_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

// struck opens a pad that runs script in the middle of its tenth stroke, and draws on it. The script
// may call strike(), which has the test do the harm while the page waits.
func struck(t *testing.T, options underpaint.Options, script string, harm func(*underpaint.Session)) (*underpaint.Session, error) {
	t.Helper()
	sessions := make(chan *underpaint.Session, 1)
	route := "/strike/" + strings.ReplaceAll(t.Name(), " ", "_")
	testbed.Server(t).Handle(route, func(http.ResponseWriter, *http.Request) { harm(<-sessions) })
	options.URL = padPage(t, fmt.Sprintf(`<script>function strike() { const r = new XMLHttpRequest(); r.open("GET", %q, false); r.send() }
		onstroke = (i, moves) => { if (i === 9 && moves === 3) { %s } }</script>`, route, script))
	session := openSession(t, options)
	sessions <- session

	report, err := session.Act(t.Context(), remote.Strokes(400, 1)...)
	// Nothing is lost: what was verified stays so, and nothing that the page may have seen is called unsent.
	if cut := report.Steps[9]; report.Completed < 1 || report.Completed > 9 || cut.Dispatch == executor.NotSent || cut.Error == "" {
		t.Errorf("completed %d, and the stroke that was struck is %+v", report.Completed, cut)
	}
	return session, err
}

func wantError(t *testing.T, err, class error, says string) {
	t.Helper()
	if err == nil || (class != nil && !errors.Is(err, class)) || !strings.Contains(err.Error(), says) {
		t.Errorf("got %v, want an error that says %q", err, says)
	}
}

func TestFaultsInMidStroke(t *testing.T) {
	users, address := usersBrowser(t)
	attached := underpaint.Options{CDP: address}

	t.Run("tab closed", func(t *testing.T) {
		_, err := struck(t, attached, "strike()", func(s *underpaint.Session) {
			_ = users.CloseTab(t.Context(), s.Page().ID())
			for s.Page().Err() == nil && t.Context().Err() == nil {
				time.Sleep(10 * time.Millisecond)
			}
		})
		wantError(t, err, underpaint.ErrEnvironment, "closed")
	})

	t.Run("tab crashed", func(t *testing.T) {
		_, err := struck(t, attached, "strike(); for (;;);", func(s *underpaint.Session) { s.Page().Send("Page.crash", nil) })
		wantError(t, err, underpaint.ErrEnvironment, "crashed")
	})

	t.Run("dialog", func(t *testing.T) {
		session, err := struck(t, attached, "alert('Still there?')", nil)
		wantError(t, err, nil, "Still there?")
		testbed.Must(t, session.Page().Answer(t.Context(), true, ""))
	})

	t.Run("socket cut", func(t *testing.T) {
		link, err := remote.NewLink(address, 0)
		testbed.Must(t, err)
		session, err := struck(t, underpaint.Options{CDP: link.Address}, "strike()", func(*underpaint.Session) { link.Cut() })
		wantError(t, err, underpaint.ErrEnvironment, "connection to the browser ended")

		// The guard was never told to stand down, yet the tab comes to hear its user's mouse again.
		user, err := page.Open(t.Context(), users.Conn, session.Page().ID(), page.Options{})
		testbed.Must(t, err)
		defer user.Close()
		testbed.Eval(t, user, "onpointerdown = (e) => window.heard ||= e.clientX === 3", nil)
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		defer cancel()
		for heard := false; !heard; testbed.Eval(t, user, "new Promise(requestAnimationFrame).then(() => !!window.heard)", &heard) {
			for _, kind := range []string{"mousePressed", "mouseReleased"} {
				testbed.Must(t, user.Command(ctx, "Input.dispatchMouseEvent", map[string]any{"type": kind, "x": 3, "y": 3, "button": "left"}, nil))
			}
			testbed.Must(t, ctx.Err())
		}
	})

	t.Run("endless loop", func(t *testing.T) {
		session, err := struck(t, underpaint.Options{CDP: address, Timeout: 8 * time.Second}, "for (;;);", nil)
		wantError(t, err, underpaint.ErrEnvironment, "stuck in a loop")
		session.Page().Send("Page.crash", nil)
	})

	t.Run("browser killed", func(t *testing.T) {
		_, err := struck(t, attached, "strike()", func(*underpaint.Session) {
			if process, err := os.FindProcess(users.PID()); err == nil {
				_ = process.Kill()
				<-users.Done()
			}
		})
		wantError(t, err, underpaint.ErrEnvironment, "connection to the browser ended")
	})
}

func TestHostilePages(t *testing.T) {
	users, address := usersBrowser(t)
	const label = `<script>c.getContext("2d").fillText("Sign here", 600, 20)</script><button>Send</button>`
	testbed.Server(t).Handle("/strict", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; script-src 'nonce-n'; require-trusted-types-for 'script'; trusted-types 'none'")
		_, _ = io.WriteString(w, strings.ReplaceAll(`<!doctype html><script src="/executor/pad.js"></script>
			<canvas id=c width=800 height=600></canvas><script>pad(c); reports = 0; addEventListener("securitypolicyviolation", () => reports++)</script>`+label, "<script", "<script nonce=n"))
	})
	pages := map[string]string{
		"strict CSP with Trusted Types": testbed.Server(t).URL + "/strict",
		"in a background tab":           padPage(t, label),
		"built-ins overwritten": padPage(t, label+`<script>const broken = () => { throw new Error("no") };
			JSON.parse = JSON.stringify = Array.prototype.map = Array.prototype.filter = Array.prototype.toJSON = Object.keys = Map = WeakMap = Promise = broken;
			Element.prototype.getBoundingClientRect = document.elementFromPoint = EventTarget.prototype.addEventListener = requestAnimationFrame = setTimeout = broken</script>`),
		"rubbish sent to our bindings": padPage(t, label+`<script>onstroke = () => {
			for (const name of Object.getOwnPropertyNames(window)) if (/underpaint/i.test(name)) try { window[name]('{"topic":"guard"') } catch {}
			for (const detail of [null, 7, {method: "guard.disarm"}, {method: "nodes.node", args: "x"}, {value: []}])
				performance.dispatchEvent(new CustomEvent("underpaint-isolated", {detail})) }</script>`),
	}
	for name, url := range pages {
		t.Run(name, func(t *testing.T) {
			session := openSession(t, underpaint.Options{CDP: address, URL: url, Viewport: image.Pt(1000, 700)})
			if name == "in a background tab" {
				_, err := users.NewTab(t.Context(), false)
				testbed.Must(t, err)
			}
			seen, err := session.Observe(t.Context(), underpaint.ObserveOptions{})
			if err != nil || !strings.Contains(seen.Text, `"Send"`) || (!strings.Contains(seen.Text, "Sign here") && !strings.Contains(seen.Text, "unreadable")) {
				t.Errorf("observed %s: %v", seen.Text, err)
			}
			_, err = session.Act(t.Context(), remote.Strokes(12, 1)...)
			testbed.Must(t, err)
			pageSays(t, session, "strokes.flat().length + (window.reports ?? 0)", 12*8)
		})
	}
}
