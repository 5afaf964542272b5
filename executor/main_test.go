package executor_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestMain(m *testing.M) { testbed.Main(m) }

const (
	padScript = `<script src="/executor/pad.js"></script>`
	padCanvas = padScript + `<canvas id=c width=400 height=300 style="display:block"></canvas>`
	padInk    = "#203080"
)

type bench struct {
	*testing.T
	tab    *page.Page
	driver *executor.Executor
}

func open(t *testing.T, html string) bench {
	t.Helper()
	return openURL(t, testbed.HTML(t, html))
}

func openURL(t *testing.T, url string) bench {
	t.Helper()
	tab := testbed.Open(t, url, executor.Scripts()...)
	driver := executor.New(tab)
	driver.AssumeInkLife(0) // only the tests of fading and late ink wait for it
	return bench{t, tab, driver}
}

func openPad(t *testing.T, options string) bench {
	t.Helper()
	return open(t, padCanvas+"<script>pad(c, {"+options+"})</script>")
}

func (b bench) try(actions ...executor.Action) (executor.Report, error) {
	return b.driver.Run(b.Context(), actions, executor.Options{})
}

func (b bench) must(actions ...executor.Action) executor.Report {
	b.Helper()
	report, err := b.try(actions...)
	if err != nil || report.Completed != len(actions) {
		b.Fatalf("completed %d of %d: %v", report.Completed, len(actions), err)
	}
	return report
}

// holds fails unless the expression is true in the page, and shows the other expression if it is not.
func (b bench) holds(expression, evidence string) {
	b.Helper()
	var failure string
	testbed.Eval(b, b.tab, "("+expression+`) ? "" : "it has " + JSON.stringify(`+evidence+")", &failure)
	if failure != "" {
		b.Errorf("not true in the page: %s; %.600s", expression, failure)
	}
}

// received checks that the page's strokes are the ones sent, point for point.
func (b bench) received(expression string, sent []executor.Action, within float64) {
	b.Helper()
	var strokes [][]page.Point
	testbed.Eval(b, b.tab, expression, &strokes)
	if len(strokes) != len(sent) {
		b.Fatalf("the page has %d strokes, want %d", len(strokes), len(sent))
	}
	for i, got := range strokes {
		want := sent[i].Path
		for j := range max(len(got), len(want)) {
			if len(got) != len(want) || math.Hypot(got[j].X-want[j].X, got[j].Y-want[j].Y) > within {
				b.Fatalf("stroke %d is %v, want %v", i, got, want)
			}
		}
	}
}

func stroke(coordinates ...float64) executor.Action {
	a := executor.Action{Act: "stroke", Selector: "canvas"}
	for i := 0; i < len(coordinates); i += 2 {
		a.Path = append(a.Path, page.Point{X: coordinates[i], Y: coordinates[i+1]})
	}
	return a
}

// zigzags returns eight-point strokes in the cells of a grid over a 400x300 surface, up to 42 before they repeat.
func zigzags(count int) []executor.Action {
	random := rand.New(rand.NewPCG(1, uint64(count)))
	strokes := make([]executor.Action, count)
	for i := range strokes {
		left, top := float64(8+i%6*65), float64(8+i/6%7*41)
		var coordinates []float64
		for j := range 8 {
			coordinates = append(coordinates, left+float64(j*7), top+float64(j%2*18+random.IntN(6)))
		}
		strokes[i] = stroke(coordinates...)
	}
	return strokes
}

func inked(strokes []executor.Action) []executor.Action {
	for i := range strokes {
		strokes[i].Color, strokes[i].Width = padInk, 4
	}
	return strokes
}
