package underpaint_test

import (
	"context"
	"errors"
	"image"
	"net/http"
	"os"
	"path/filepath"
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

func TestPointingInTheLiveViewSavesAProfile(t *testing.T) {
	// No word on this page says what its controls are, and two of its swatches are drawn on a canvas.
	session := openSession(t, underpaint.Options{Viewport: image.Pt(600, 400), URL: testbed.HTML(t, `<style>body>*{position:absolute;top:0;height:40px;width:40px;margin:0}</style>
		<b id=p style="left:0;background:#ccc" onclick="on = true"></b><canvas id=s width=200 height=40 style="left:50px;width:200px"></canvas>
		<input id=w type=range min=2 max=20 style="left:300px;width:100px"><canvas id=c width=300 height=200 style="left:0;top:50px;width:300px;height:200px"></canvas>
		<script>on = false; const inks = ["#cc0000", "#0000cc"], g = c.getContext("2d"), tray = s.getContext("2d");
		inks.forEach((ink, i) => { tray.fillStyle = ink; tray.fillRect(100 * i, 0, 100, 40) });
		s.onclick = (e) => g.strokeStyle = inks[e.offsetX / 100 | 0];
		c.onpointerdown = (e) => { g.lineWidth = w.value; g.lineCap = g.lineJoin = "round"; g.beginPath(); g.moveTo(e.offsetX, e.offsetY) };
		c.onpointermove = (e) => { if (on && e.buttons) g.lineTo(e.offsetX, e.offsetY), g.stroke() }</script>`)})
	path := filepath.Join(t.TempDir(), "app.json")
	view, err := session.Watch(underpaint.WatchOptions{Profile: path})
	testbed.Must(t, err)
	viewer := look(t, view.URL)
	viewer.clicks("summary", nil)
	var scale float64
	for _, step := range []struct {
		part, shows string
		x, y        float64
	}{{"surface", "#c", 99, 99}, {"pen", "#p", 20, 20}, {"color", "1 swatch", 90, 20}, {"size", "2 to 20", 350, 20}, {"color", "2 swatches", 200, 20}} {
		viewer.clicks("[data-part="+step.part+"]", nil)
		testbed.Eval(t, viewer.tab, `document.getElementById("screen").clientWidth / 600`, &scale)
		viewer.clicks("#screen", &page.Point{X: step.x * scale, Y: step.y * scale})
		viewer.sees("tools", step.shows)
	}
	viewer.clicks("#save", nil)
	viewer.sees("news", "saved")
	if path := os.Getenv("UNDERPAINT_VIEW_PICTURE"); path != "" {
		shot, err := viewer.tab.Screenshot(t.Context())
		testbed.Must(t, errors.Join(err, os.WriteFile(path, shot.PNG, 0o600)))
	}
	view.Close()
	pageSays(t, session, "on", false)

	profile, err := easel.LoadProfile(path)
	testbed.Must(t, err)
	blue := artist.Stroke{Points: []artist.Point{{X: 20, Y: 20}, {X: 80, Y: 20}}, Color: artist.Color{B: 0xcc}, Width: 6}
	result, err := session.Paint(t.Context(), easel.Job{Profile: profile, Plan: &artist.Plan{Width: 300, Height: 200, Strokes: []artist.Stroke{blue}}})
	if testbed.Must(t, err); result.Verified != 1 {
		t.Errorf("%s\n%s", result.Found, result)
	}
	pageSays(t, session, "g.getImageData(50, 20, 1, 1).data[2]", 0xcc)
}
