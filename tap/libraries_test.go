package tap

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestAChartIsReadAfterItsEntryAnimation(t *testing.T) {
	tab := testbed.Open(t, "/tap/points.html?points=40&animate", Scripts()...)
	list := only(t, tab, Options{Settle: patient})
	var want []Point
	testbed.Eval(t, tab, `chart.getDatasetMeta(0).data.map((point) => point.getProps(["x", "y"], true))`, &want)
	var got []Point
	for _, shape := range list.Shapes {
		if arc := shape.Paths[0].Segments[0].Arc; arc != nil && shape.Fill != nil && shape.Stroke != nil {
			got = append(got, arc.Center)
		}
	}
	if list.Unsettled || len(want) != 40 || !slices.EqualFunc(got, want, near) {
		t.Errorf("unsettled %v, got points %v, want %v", list.Unsettled, got, want)
	}
	if texts := shown(list); !slices.Contains(texts, "Signal") || !slices.Contains(texts, "Points") {
		t.Errorf("the legend or the title is missing from %q", texts)
	}
}

func TestLibrariesThatCacheAndRedrawInPart(t *testing.T) {
	tab := testbed.Open(t, "/tap/redraw.html", Scripts()...)
	testbed.Until(t, tab, "window.step")
	for range 3 {
		var want []string
		testbed.Eval(t, tab, "step()", &want)
		got := shown(read(t, tab, Options{Settle: patient})...)
		slices.Sort(got)
		slices.Sort(want)
		wantTexts(t, got, want...)
	}
}

func near(a, b Point) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 0.01 }

func TestGlideDataGridReadsAsATable(t *testing.T) {
	const rowHeight, rowsShown = 34, 10
	tab := testbed.Open(t, "", Scripts()...)
	for _, ratio := range []float64{1, 2} {
		testbed.Must(t, tab.SetViewport(t.Context(), 1000, 700, ratio))
		testbed.Must(t, tab.Navigate(t.Context(), testbed.Server(t).URL+"/tap/grid.html"))
		testbed.Until(t, tab, `window.shown?.height > 5`)
		// The grid copies what it can from its own canvas, and these steps cut through lines of text.
		for _, steps := range [][]int{{0}, {17, 50, 85, 3 * rowHeight}, {90, 52, rowHeight}, {500 * rowHeight}} {
			for _, top := range steps {
				testbed.Eval(t, tab, fmt.Sprintf(`document.querySelector(".dvn-scroller").scrollTop = %d`, top), nil)
				testbed.Until(t, tab, fmt.Sprintf(`shown.y === %d`, top/rowHeight))
				testbed.Must(t, tab.Frames()[0].NextFrames(t.Context(), 2))
			}
			var want [][]string
			testbed.Eval(t, tab, fmt.Sprintf(`[titles, ...Array.from({length: %d}, (_, row) => titles.map((_, column) => cell(column, shown.y + row)))]`, rowsShown), &want)
			canvas := Arrange(only(t, tab, Options{Settle: patient}))
			if got := onlyTable(t, canvas); !reflect.DeepEqual(got, want) || len(canvas.Lines) > 0 {
				t.Fatalf("ratio %v, after %v: got\n%s\nwant %q", ratio, steps, canvas.Describe(0), want)
			}
		}
	}
}
