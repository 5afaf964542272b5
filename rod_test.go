package underpaint_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/go-rod/rod"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

// zigzags returns strokes of eight points that do not touch each other.
func zigzags(count int) (actions []executor.Action, paths [][]page.Point) {
	for i := range count {
		var path []page.Point
		for corner := range 8 {
			path = append(path, page.Point{X: float64(6 + i%15*39 + corner*4), Y: float64(6 + i/15*19 + corner%2*10)})
		}
		actions, paths = append(actions, executor.Action{Act: "stroke", Selector: "canvas", Path: path}), append(paths, path)
	}
	return actions, paths
}

func rodPad(t testing.TB) (tab *rod.Page, address string) {
	testbed.NeedBrowser(t)
	site := httptest.NewServer(http.FileServer(http.Dir("testdata")))
	t.Cleanup(site.Close)
	browser, quit := launchWithRod()
	t.Cleanup(quit)
	return browser.MustPage(site.URL + "/pad.html").MustWaitLoad(), site.URL
}

func TestFromRodSendsWholeStrokesAndLeavesThePage(t *testing.T) {
	tab, site := rodPad(t)
	session, err := underpaint.FromRod(t.Context(), tab)
	testbed.Must(t, err)
	actions, paths := zigzags(300)
	report, err := session.Act(t.Context(), actions...)
	testbed.Must(t, err)
	var received [][]page.Point
	testbed.Must(t, json.Unmarshal([]byte(tab.MustEval("() => JSON.stringify(strokes)").Str()), &received))
	if report.Completed != len(actions) || !reflect.DeepEqual(received, paths) {
		t.Errorf("%d strokes held, and the app has %d, which start with %v", report.Completed, len(received), received[:min(2, len(received))])
	}

	tab.MustNavigate(site + "/sales.html").MustWaitLoad()
	seen, err := session.Observe(t.Context(), underpaint.ObserveOptions{})
	if err != nil || !strings.Contains(seen.Text, `"Q2" 27`) {
		t.Errorf("after rod's own navigation: %s, %v", seen.Text, err)
	}
	testbed.Must(t, session.Close())
	tab.Mouse.MustMoveTo(110, 200).MustClick("left")
	if text := tab.MustElement("p").MustText(); text != "You chose Q1" {
		t.Errorf("after Close, rod's click gave %q", text)
	}
}

// BenchmarkFromRod compares strokes through a caller's rod connection with those through our own.
func BenchmarkFromRod(b *testing.B) {
	tab, site := rodPad(b)
	borrowed, err := underpaint.FromRod(b.Context(), tab)
	testbed.Must(b, err)
	defer func() { testbed.Must(b, borrowed.Close()) }()
	own, err := underpaint.Open(b.Context(), underpaint.Options{})
	testbed.Must(b, err)
	defer func() { testbed.Must(b, own.Close()) }()
	actions, _ := zigzags(300)
	seconds := map[*underpaint.Session]float64{}
	for b.Loop() {
		for _, session := range []*underpaint.Session{borrowed, own} {
			testbed.Must(b, session.Navigate(b.Context(), site+"/pad.html"))
			report, err := session.Act(b.Context(), actions...)
			testbed.Must(b, err)
			seconds[session] += report.Seconds
		}
	}
	b.ReportMetric(float64(b.N*len(actions))/seconds[borrowed], "strokes/s")
	b.ReportMetric(seconds[own]/seconds[borrowed], "of-own-rate")
}
