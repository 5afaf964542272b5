package display

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func sample() []List {
	red := Color{255, 0, 0, 128}
	return []List{{
		Ref: "e1", Width: 300, Height: 150, PixelRatio: 2, Context: "2d",
		Texts: []Text{{Text: "Q3", Box: Box{1, 2, 3, 4}, Align: "left", Baseline: "top", Size: 12, Color: red}},
		Shapes: []Shape{{Order: 1, Fill: &Paint{Color: red, Stops: []Stop{{1, red}}}, Paths: []Subpath{{Segments: []Segment{
			{To: Point{1, 1}}, {Curve: &[2]Point{{1, 2}, {3, 4}}}, {Arc: &Arc{Radius: 2, Sweep: -1}},
		}}}}},
		Labels: []Label{{Text: "Sales", Swatch: &Swatch{Fill: red}}},
	}}
}

func TestListsSurviveJSON(t *testing.T) {
	stored, _ := json.Marshal(sample())
	var got []List
	if err := json.Unmarshal(stored, &got); err != nil || !reflect.DeepEqual(got, sample()) || got[0].Validate() != nil {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestWhatIsWrongIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		`{"width":-1}`:                                   "impossible size",
		`{"texts":[{"color":"red"}]}`:                    "not a colour",
		`{"shapes":[{"paths":[{"start":{"x":1e300}}]}]}`: "shape 1",
	} {
		var list List
		err := json.Unmarshal([]byte(content), &list)
		if err == nil {
			err = list.Validate()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}
