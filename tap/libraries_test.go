package tap

import (
	"math"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/internal/testbed"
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

func near(a, b Point) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 0.01 }
