package underpaint_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestAttaching(t *testing.T) {
	users, address := usersBrowser(t)
	first := openSession(t, underpaint.Options{CDP: address, URL: padPage(t, "")})
	var looks string
	const appearance = "[innerWidth, innerHeight, navigator.userAgent].join()"
	testbed.Eval(t, first.Page(), appearance, &looks)

	t.Run("a second driver is told who holds the tab", func(t *testing.T) {
		_, err := underpaint.Open(t.Context(), underpaint.Options{CDP: address})
		if !errors.Is(err, underpaint.ErrEnvironment) || !strings.Contains(err.Error(), fmt.Sprint("pid ", os.Getpid())) {
			t.Errorf("got %v", err)
		}
		_, err = first.Act(t.Context(), remote.Strokes(1, 1)...)
		testbed.Must(t, err)
	})

	t.Run("the tab is left as it was found", func(t *testing.T) {
		testbed.Must(t, first.Close())
		again := openSession(t, underpaint.Options{CDP: address})
		pageSays(t, again, "strokes.length", 1)
		pageSays(t, again, appearance, looks)
	})

	t.Run("a holder whose link is cut does not block", func(t *testing.T) {
		link, err := remote.NewLink(address, 0)
		testbed.Must(t, err)
		openSession(t, underpaint.Options{CDP: link.Address})
		link.Cut()
		pageSays(t, openSession(t, underpaint.Options{CDP: address}), "strokes.length", 1)
	})

	t.Run("headers reach a grid, and secrets no message", func(t *testing.T) {
		forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(&url.URL{Scheme: "http", Host: address}) }}
		grid := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Authorization") != "Bearer hunter2" {
				http.Error(w, "no", http.StatusUnauthorized)
				return
			}
			forward.ServeHTTP(w, r)
		}))
		defer grid.Close()
		session := openSession(t, underpaint.Options{CDP: grid.URL, Header: http.Header{"Authorization": {"Bearer hunter2"}}})
		pageSays(t, session, "strokes.length", 1)
		testbed.Must(t, session.Close())
		for _, scheme := range []string{"http", "ws", "wss"} {
			secret := scheme + "://user:hunter3@" + grid.Listener.Addr().String() + "/hunter4?token=hunter5"
			_, err := underpaint.Open(t.Context(), underpaint.Options{CDP: secret, Header: http.Header{"Authorization": {"hunter6"}}})
			if !errors.Is(err, underpaint.ErrEnvironment) || strings.Contains(err.Error(), "hunter") {
				t.Errorf("%s: %v", scheme, err)
			}
		}
	})

	t.Run("one bad page or endpoint costs only itself", func(t *testing.T) {
		dead, err := remote.NewLink(address, 0)
		testbed.Must(t, err)
		dead.Cut()
		urls := []string{testbed.HTML(t, "<title>first</title>"), testbed.Server(t).URL + "/missing", testbed.HTML(t, "<title>last</title>")}
		var mu sync.Mutex
		got := make([]string, len(urls))
		testbed.Must(t, underpaint.Each(t.Context(), []underpaint.Options{{CDP: dead.Address}, {CDP: address}}, urls, 2, func(i int, s *underpaint.Session, err error) {
			var seen underpaint.Observation
			if err == nil {
				seen, err = s.Observe(t.Context(), underpaint.ObserveOptions{})
			}
			mu.Lock()
			defer mu.Unlock()
			got[i] = fmt.Sprintf("%s %v", seen.Title, err)
		}))
		if got[0] != "first <nil>" || !strings.Contains(got[1], "404") || got[2] != "last <nil>" {
			t.Errorf("got %q", got)
		}
		for open := 0; open != 1 && t.Context().Err() == nil; {
			tabs, err := users.Tabs(t.Context())
			testbed.Must(t, err)
			open = len(tabs)
		}
	})
}
