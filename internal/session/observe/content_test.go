package observe

import (
	"testing"

	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// canvasWith has the lines one under another, and a black rectangle for each box.
func canvasWith(lines []string, boxes ...tap.Box) tap.Canvas {
	list := tap.List{Ref: "e1", Width: 300, Height: 200}
	for i, line := range lines {
		list.Texts = append(list.Texts, tap.Text{Text: line, Box: tap.Box{Y: 20 * float64(i), Width: 50, Height: 10}, Advance: 50, Size: 10})
	}
	for _, box := range boxes {
		list.Shapes = append(list.Shapes, tap.Shape{Box: box, Fill: &tap.Paint{Color: tap.Color{A: 255}}})
	}
	return tap.Arrange(list)
}

func TestWhatChangedOnACanvas(t *testing.T) {
	lines := []string{"Level: one", "Lives: three", "Time left: plenty", "Score 1"}
	before := newContent(canvasWith(lines), nil, nil)
	for name, c := range map[string]struct {
		now  tap.Canvas
		want string
	}{
		"nothing":     {canvasWith(lines), ""},
		"a line":      {canvasWith(append(lines[:3:3], "Score 2")), "- \"Score 1\" @0,60 50x10\n+ \"Score 2\" @0,60 50x10"},
		"every line":  {canvasWith([]string{"Over: 1"}), "1 text\n\"Over: 1\" @0,0 50x10"},
		"two regions": {canvasWith(lines, tap.Box{X: 100, Width: 9, Height: 9}, tap.Box{X: 110, Width: 9, Height: 9}, tap.Box{X: 290, Y: 90, Width: 50, Height: 9}), "changed @100,0 19x9 @290,90 10x9"},
	} {
		if got := newContent(c.now, nil, nil).since(before, noLimit); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestWordsBesideAChartAreListed(t *testing.T) {
	sales := chart.Chart{Ref: "e1", Title: "Sales by region", Series: []chart.Series{{Name: "Units", Points: []chart.Point{{X: "North"}}}}}
	c := newContent(canvasWith([]string{"Sales by", "region", "Units", "North", "1,000", "chart", "Draft figures"}), []chart.Chart{sales}, nil)
	if got := c.otherTexts(); len(got) != 2 || got[0] != `"chart"` || got[1] != `"Draft figures"` {
		t.Errorf("got %v", got)
	}
}

func TestWhatChangedAmongControls(t *testing.T) {
	control := func(id int, name string, states ...string) *entry {
		return &entry{Item: Item{Ref: "e" + string(rune('0'+id)), Role: "button", Name: name, States: states}, key: key{id: id}}
	}
	text := func(words string) *entry { return &entry{Item: Item{Role: "text", Name: words}, key: key{id: 9}} }
	for want, after := range map[string][]*entry{
		`- e2 button "Undo"`:                   {control(1, "Save", "disabled"), text("Count: 3")},
		`+ e3 button "Redo"`:                   {control(1, "Save", "disabled"), control(2, "Undo"), control(3, "Redo"), text("Count: 3")},
		`~ e1 button "Save" enabled`:           {control(1, "Save"), control(2, "Undo"), text("Count: 3")},
		`~ text "Count: 4" was "Count: 3"`:     {control(1, "Save", "disabled"), control(2, "Undo"), text("Count: 4")},
		`~ text "Count: 3" moved to the start`: {text("Count: 3"), control(1, "Save", "disabled"), control(2, "Undo")},
	} {
		o := New(nil)
		o.report(&snapshot{entries: []*entry{control(1, "Save", "disabled"), control(2, "Undo"), text("Count: 3")}}, false, noLimit)
		if got := o.report(&snapshot{entries: after}, false, noLimit).Text; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
