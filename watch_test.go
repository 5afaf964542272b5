package underpaint_test

import (
	"context"
	"errors"
	"image"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

// person looks at a live view in a browser of their own.
type person struct {
	*testing.T
	tab *page.Page
}

func look(t *testing.T, url string) person {
	t.Helper()
	p := person{t, testbed.Open(t, url, executor.Scripts()...)}
	p.sees("view", "live")
	return p
}

func (p person) sees(id, text string) {
	p.Helper()
	testbed.Until(p, p.tab, `document.getElementById("`+id+`").textContent.includes("`+text+`")`)
}

func (p person) clicks(selector string, at *page.Point) {
	p.Helper()
	testbed.Until(p, p.tab, `!document.querySelector("`+selector+`").disabled`)
	_, err := executor.New(p.tab).Run(p.Context(), []executor.Action{{Act: "click", Selector: selector, At: at}}, executor.Options{})
	testbed.Must(p, err)
}

func TestLiveView(t *testing.T) {
	session := openSession(t, underpaint.Options{Viewport: image.Pt(600, 400), URL: testbed.HTML(t, `<script src="/executor/pad.js"></script>
		<body style="margin:0"><div style="height:60px" onclick="touched++"></div><canvas id=c width=480 height=320></canvas>
		<script>touched = 0; pad(c, {width: 2, fault: (i) => ({shift: [0, i === 30 ? 15 : 0]})})</script>`)})
	view, err := session.Watch(underpaint.WatchOptions{Paused: true})
	testbed.Must(t, err)
	painted := make(chan error, 1)
	go func() {
		_, err := session.Paint(t.Context(), easel.Job{Subject: artist.Picture(picture.Lighthouse()), Planning: artist.Options{Style: "engrave", Strokes: 20_000}})
		painted <- err
	}()

	first := look(t, view.URL)
	first.sees("why", "paused")
	first.clicks("#screen", &page.Point{X: 20, Y: 20})
	testbed.Until(t, session.Page(), "touched === 1")
	pageSays(t, session, "strokes.length", 0)

	first.clicks("#resume", nil)
	testbed.Until(t, first.tab, `failed.getAttribute("d").length > 0 && target.naturalWidth > 0 && bar.value > 30`)
	first.clicks("#pause", nil)
	first.sees("why", "paused")
	if path := os.Getenv("UNDERPAINT_VIEW_PICTURE"); path != "" {
		shot, err := first.tab.Screenshot(t.Context())
		testbed.Must(t, errors.Join(err, os.WriteFile(path, shot.PNG, 0o600)))
	}

	// A viewer that never reads takes the view, and is itself replaced. Neither its input nor its leaving counts then.
	stalled, _, err := websocket.Dial(t.Context(), view.URL+"socket", nil) //nolint:bodyclose // Dial closes it.
	testbed.Must(t, err)
	first.sees("view", "replaced")
	second := look(t, view.URL)
	for _, kind := range []string{"down", "up", "stop"} {
		_ = wsjson.Write(t.Context(), stalled, map[string]any{"type": kind, "x": 20, "y": 20})
	}
	_ = stalled.CloseNow()
	second.clicks("#screen", &page.Point{X: 20, Y: 20})
	testbed.Until(t, session.Page(), "touched >= 2")
	pageSays(t, session, "touched", 2)

	second.clicks("#stop", nil)
	wantError(t, <-painted, nil, "stopped from the live view")
	pageSays(t, session, "down", false)
	testbed.Must(t, session.Close())
	second.sees("view", "ended")
	second.sees("why", "stopped from the live view; the browser was closed")
	if _, err := session.Watch(underpaint.WatchOptions{}); err == nil {
		t.Error("a closed session can be watched")
	}
}

func TestLiveViewAdmitsOnlyItsOwnAddress(t *testing.T) {
	view, err := openSession(t, underpaint.Options{}).Watch(underpaint.WatchOptions{})
	testbed.Must(t, err)
	site := view.URL[:strings.LastIndex(strings.TrimSuffix(view.URL, "/"), "/")]
	for _, c := range []struct {
		url, host, origin string
		want              int
	}{
		{view.URL, "", "", http.StatusOK},
		{site + "/", "", "", http.StatusForbidden},
		{site + "/wrong/socket", "", "", http.StatusForbidden},
		{view.URL, "rebound.example:80", "", http.StatusForbidden},
		{view.URL + "socket", "", "http://other.example", http.StatusForbidden},
	} {
		request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, c.url, nil)
		testbed.Must(t, err)
		request.Host, request.Close = c.host, true
		request.Header.Set("Origin", c.origin)
		response, err := http.DefaultClient.Do(request)
		testbed.Must(t, err)
		if _ = response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%+v: HTTP %d", c, response.StatusCode)
		}
	}
}
