package underpaint_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
)

// Look at a page, canvas included, and click a text that is only pixels.
func Example() {
	ctx := context.Background()
	session, err := underpaint.Open(ctx, underpaint.Options{URL: "testdata/sales.html"})
	check(err)
	defer func() { check(session.Close()) }()

	_, err = session.Observe(ctx, underpaint.ObserveOptions{})
	check(err)
	outcome, err := session.Click(ctx, "Q3", underpaint.BatchOptions{})
	check(err)
	fmt.Println(outcome.Text)
	// Output:
	// 1 of 1 done
	// ~ text "You chose Q3" was "Choose a quarter"
}

func ExampleSession_Charts() {
	ctx := context.Background()
	session, err := underpaint.Open(ctx, underpaint.Options{URL: "testdata/sales.html"})
	check(err)
	defer func() { check(session.Close()) }()

	charts, err := session.Charts(ctx)
	check(err)
	for _, point := range charts[0].Series[0].Points {
		fmt.Printf("%s %.0f\n", point.X, *point.Y)
	}
	// Output:
	// Q1 12
	// Q2 27
	// Q3 19
}

func ExampleSession_Paint() {
	ctx := context.Background()
	session, err := underpaint.Open(ctx, underpaint.Options{URL: "testdata/pad.html"})
	check(err)
	defer func() { check(session.Close()) }()

	words, err := artist.Text("Hello")
	check(err)
	result, err := session.Paint(ctx, easel.Job{Subject: words})
	check(err)
	fmt.Println("painted:", result.Verified > 0, "failed:", result.Failed)
	// Output: painted: true failed: 0
}

// Paint with no app at hand, then underline the result and hear of the stroke as it is judged.
func ExampleSession_PaintOnBoard() {
	ctx := context.Background()
	session, err := underpaint.Open(ctx, underpaint.Options{})
	check(err)
	defer func() { check(session.Close()) }()

	words, err := artist.Text("Hello")
	check(err)
	result, err := session.PaintOnBoard(ctx, easel.Job{Subject: words, Planning: artist.Options{Width: 300, Height: 200}})
	check(err)
	fmt.Println(result.Picture.Bounds().Size(), "failed:", result.Failed)

	options := executor.Options{OnStep: func(index int, step executor.Step) { fmt.Println(index, step.Verdict) }}
	_, err = session.ActWith(ctx, options, executor.Action{Act: "stroke", Selector: "canvas", Path: []page.Point{{X: 20, Y: 190}, {X: 280, Y: 190}}})
	check(err)
	// Output:
	// (300,200) failed: 0
	// 0 verified
}

// Draw on a page that the program already drives with rod.
func ExampleFromRod() {
	ctx := context.Background()
	site := httptest.NewServer(http.FileServer(http.Dir("testdata")))
	defer site.Close()
	browser, quit := launchWithRod()
	defer quit()
	tab := browser.MustPage(site.URL + "/pad.html").MustWaitLoad()

	session, err := underpaint.FromRod(ctx, tab)
	check(err)
	report, err := session.Act(ctx, executor.Action{
		Act: "stroke", Selector: "canvas", Path: []page.Point{{X: 20, Y: 20}, {X: 120, Y: 90}, {X: 220, Y: 20}},
	})
	check(err)
	check(session.Close())

	fmt.Println(report.Steps[0].Verdict, tab.MustEval("() => JSON.stringify(strokes)"))
	// Output: verified [[[20,20],[120,90],[220,20]]]
}

// launchWithRod starts the installed browser. Without Bin, rod would download one.
func launchWithRod() (browser *rod.Browser, quit func()) {
	path, found := launcher.LookPath()
	if named := os.Getenv("UNDERPAINT_BROWSER"); named != "" {
		path = named
	} else if !found {
		log.Fatal("no browser is installed")
	}
	process := launcher.New().Bin(path).Leakless(false).NoSandbox(os.Geteuid() == 0).Logger(io.Discard).
		Set("disable-gpu").Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	browser = rod.New().ControlURL(process.MustLaunch()).NoDefaultDevice().MustConnect()
	return browser, func() {
		_ = browser.Close()
		process.Cleanup()
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
