package underpaint_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// oneSlotGrid answers as a Selenium Grid with one slot does, in front of a real browser. bench/grid runs a real one.
type oneSlotGrid struct {
	*httptest.Server
	created, ended       atomic.Int64
	withoutCDP, nodeLost atomic.Bool
}

func newGrid(t *testing.T) *oneSlotGrid {
	_, address := usersBrowser(t)
	response, err := http.Get("http://" + address + "/json/version")
	testbed.Must(t, err)
	var version struct{ WebSocketDebuggerURL string }
	testbed.Must(t, errors.Join(json.NewDecoder(response.Body).Decode(&version), response.Body.Close()))
	socket, err := url.Parse(version.WebSocketDebuggerURL)
	testbed.Must(t, err)

	g, slot, routes := &oneSlotGrid{}, make(chan struct{}, 1), http.NewServeMux()
	routes.HandleFunc("POST /wd/hub/session", func(w http.ResponseWriter, _ *http.Request) {
		slot <- struct{}{}
		capabilities := `"se:cdp": "ws://node.invalid:4444/session/s/se/cdp"`
		if g.created.Add(1); g.withoutCDP.Load() {
			capabilities = ""
		}
		fmt.Fprintf(w, `{"value": {"sessionId": "s", "capabilities": {%s}}}`, capabilities)
	})
	routes.Handle("GET /session/s/se/cdp", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.Out.URL, r.Out.Host = &url.URL{Scheme: "http", Host: address, Path: socket.Path}, address
	}})
	routes.HandleFunc("GET /wd/hub/session/s/timeouts", func(w http.ResponseWriter, _ *http.Request) {
		if g.nodeLost.Load() {
			http.Error(w, `{"value": {"error": "unknown error", "message": "ConnectException"}}`, http.StatusInternalServerError)
		}
	})
	routes.HandleFunc("DELETE /wd/hub/session/s", func(w http.ResponseWriter, _ *http.Request) {
		g.ended.Add(1)
		<-slot
		fmt.Fprint(w, `{"value": null}`)
	})
	g.Server = httptest.NewServer(routes)
	t.Cleanup(g.Close)
	return g
}

func TestGrid(t *testing.T) {
	grid := newGrid(t)
	options := underpaint.Options{Grid: grid.URL + "/wd/hub/"}
	visited := make([]int, 3)
	testbed.Must(t, underpaint.Each(t.Context(), []underpaint.Options{options}, slices.Repeat([]string{padPage(t, "")}, 3), 2, func(i int, session *underpaint.Session, err error) {
		if visited[i]++; err != nil {
			t.Error(err)
			return
		}
		pageSays(t, session, "innerWidth + c.width", 1280+800)
	}))
	if !slices.Equal(visited, []int{1, 1, 1}) {
		t.Errorf("the pages were visited %v times", visited)
	}

	session := openSession(t, options)
	grid.nodeLost.Store(true)
	<-session.Page().Conn().Done()
	testbed.Must(t, session.Close())

	options.URL = testbed.Server(t).URL + "/missing"
	_, err := underpaint.Open(t.Context(), options)
	wantError(t, err, underpaint.ErrInput, "404")
	grid.withoutCDP.Store(true)
	_, err = underpaint.Open(t.Context(), options)
	wantError(t, err, underpaint.ErrEnvironment, "no se:cdp address")
	if created, ended := grid.created.Load(), grid.ended.Load(); created != 5 || ended != created {
		t.Errorf("%d sessions were created, and %d ended", created, ended)
	}
	_, err = underpaint.Open(t.Context(), underpaint.Options{Grid: grid.URL + "/elsewhere"})
	wantError(t, err, underpaint.ErrEnvironment, "HTTP 404")
}
