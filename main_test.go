package underpaint_test

import (
	"flag"
	"testing"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestMain(m *testing.M) {
	// The examples need a browser, and cannot skip themselves.
	if flag.Parse(); testing.Short() {
		_ = flag.Set("test.skip", "^Example")
	}
	testbed.Main(m)
}

// padPage is the canvas that remote.Strokes draws on, followed by more of the page.
func padPage(t *testing.T, rest string) string {
	t.Helper()
	return testbed.HTML(t, `<script src="/executor/pad.js"></script><canvas id=c width=800 height=600></canvas><script>pad(c)</script>`+rest)
}

// usersBrowser starts a browser to attach to, and returns it with its address.
func usersBrowser(t *testing.T) (*browser.Browser, string) {
	t.Helper()
	testbed.NeedBrowser(t)
	b, address, err := remote.Listening(t.Context())
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, b.Close()) })
	return b, address
}

func openSession(t *testing.T, options underpaint.Options) *underpaint.Session {
	t.Helper()
	testbed.NeedBrowser(t)
	session, err := underpaint.Open(t.Context(), options)
	testbed.Must(t, err)
	t.Cleanup(func() { testbed.Must(t, session.Close()) })
	return session
}

func pageSays[T comparable](t *testing.T, session *underpaint.Session, expression string, want T) {
	t.Helper()
	var got T
	if testbed.Eval(t, session.Page(), expression, &got); got != want {
		t.Errorf("%s is %v, want %v", expression, got, want)
	}
}
