package chart

import (
	"fmt"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/display"
)

func TestATracedOutlineIsALineOrLeavesItsChartIncomplete(t *testing.T) {
	place := box{Width: 400, Height: 300}
	axes := display.List{Ref: "e2", Context: "svg", Box: place, Width: 400, Height: 300}
	for i := range 3 {
		axes.Texts = append(axes.Texts, written(fmt.Sprint(10*i), xy{X: 20, Y: float64(250 - 100*i)}), written("ABC"[i:i+1], xy{X: float64(100 + 100*i), Y: 275}))
		axes.Shapes = append(axes.Shapes, rectangle(between(float64(80+100*i), float64(240-10*i), float64(120+100*i), 250)))
	}
	for _, c := range []struct {
		outline []xy
		series  int
		reason  string
	}{
		{[]xy{{X: 100, Y: 149}, {X: 200, Y: 49}, {X: 300, Y: 99}, {X: 300, Y: 101}, {X: 200, Y: 51}, {X: 100, Y: 151}}, 2, "traced from pixels"},
		{[]xy{{X: 100, Y: 149}, {X: 170, Y: 49}, {X: 300, Y: 99}, {X: 280, Y: 190}, {X: 200, Y: 130}}, 1, untraced},
	} {
		path := display.Subpath{Start: c.outline[0], Closed: true, Segments: collect(c.outline[1:], func(p xy) display.Segment { return display.Segment{To: p} })}
		red := &display.Paint{Color: display.Color{R: 255, A: 255}}
		traced := display.List{Ref: "e1", Context: "webgl", Box: place, Width: 400, Height: 300, Shapes: []display.Shape{{Box: bounds(c.outline), Fill: red, Paths: []display.Subpath{path}}}}
		r := ReadPage([]display.List{traced, axes})
		if len(r.Charts) != 1 || len(r.Charts[0].Series) != c.series || r.Charts[0].Complete || !strings.Contains(fmt.Sprint(r.Unread), c.reason) {
			t.Fatalf("%s: got %d charts and %v", c.reason, len(r.Charts), r.Unread)
		}
		if last := r.Charts[0].Series[c.series-1].Points[1]; c.series == 2 && !near(*last.Y, 20, last.Tolerance) {
			t.Errorf("the corner is at %g, want 20", *last.Y)
		}
	}
}
