package chart_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

func TestMain(m *testing.M) { testbed.Main(m) }

func lists(t *testing.T, tab *page.Page) []tap.List {
	t.Helper()
	read, err := tap.NewReader(tab).Read(t.Context(), tap.Options{Labels: true, Settle: 20 * time.Second})
	testbed.Must(t, err)
	return read
}

// A workbench is a page with the helpers of fixtures/charts/workbench.js. It opens only if something has to be drawn.
type workbench struct {
	recordings *recordings
	tab        func() *page.Page
}

func openWorkbench(t *testing.T) workbench {
	t.Helper()
	return workbench{openRecordings(t), sync.OnceValue(func() *page.Page {
		tab := testbed.Open(t, testbed.HTML(t, `<body style="font-family:sans-serif">`), tap.Scripts()...)
		testbed.Eval(t, tab, `import("/charts/workbench.bundle.js")`, nil)
		return tab
	})}
}

// run empties the page and runs a script. What that returns is the truth.
func (w workbench) run(t *testing.T, script string) recording {
	t.Helper()
	testbed.NeedBrowser(t)
	var drawn recording
	testbed.Eval(t, w.tab(), `(async () => { document.body.replaceChildren(); const truth = await (async () => { `+script+` })();
		await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))); return truth ?? 0 })()`, &drawn.Truth)
	drawn.Lists = lists(t, w.tab())
	return drawn
}

// recorded is run, from the recordings.
func (w workbench) recorded(t *testing.T, script string) recording {
	t.Helper()
	return w.recordings.get(t, script, func() recording { return w.run(t, script) })
}

// draw returns the charts that a script draws.
func (w workbench) draw(t *testing.T, script string) []chart.Chart {
	t.Helper()
	return chart.Read(w.recorded(t, script).Lists)
}

// A scenario is a drawing with the series that it holds, over all its charts. Each is written
// "kind|name|x x x|y y y". An underscore stands for a space, and ? for what is unknown.
type scenario struct {
	name, script string
	want         []string
}

func runScenarios(t *testing.T, scenarios []scenario) {
	t.Helper()
	w := openWorkbench(t)
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) { expect(t, w.draw(t, s.script), s.want...) })
	}
}

func expect(t *testing.T, charts []chart.Chart, want ...string) {
	t.Helper()
	var series []chart.Series
	var described []string
	for _, c := range charts {
		series, described = append(series, c.Series...), append(described, c.Describe(200))
	}
	problem := fmt.Sprintf("%d series", len(series))
	if len(series) == len(want) {
		problem = ""
		for i := 0; i < len(want) && problem == ""; i++ {
			problem = mismatch(series[i], strings.Split(want[i], "|"))
		}
	}
	if problem != "" {
		t.Errorf("%s; want %q, got\n%s", problem, want, strings.Join(described, "\n"))
	}
}

func mismatch(got chart.Series, want []string) string {
	xs, ys := strings.Fields(want[2]), strings.Fields(want[3])
	if got.Kind != want[0] || got.Name != want[1] || len(got.Points) != len(ys) {
		return fmt.Sprintf("%s %q with %d points", got.Kind, got.Name, len(got.Points))
	}
	for i, p := range got.Points {
		if len(xs) > 0 && !matches(p.X, p.XTolerance, xs[i]) {
			return fmt.Sprintf("x %d is %v", i, p.X)
		}
		var y any
		if p.Y != nil {
			y = *p.Y
		}
		if !matches(y, p.Tolerance, ys[i]) {
			return fmt.Sprintf("y %d is %v ±%g", i, y, p.Tolerance)
		}
	}
	return ""
}

func matches(got any, tolerance float64, want string) bool {
	if number, ok := got.(float64); ok {
		wanted, err := strconv.ParseFloat(want, 64)
		return err == nil && math.Abs(number-wanted) <= tolerance
	}
	return (got == nil && want == "?") || got == strings.ReplaceAll(want, "_", " ")
}
