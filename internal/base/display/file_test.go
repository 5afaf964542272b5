package display

import (
	"bytes"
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

func TestListsSurviveAFile(t *testing.T) {
	var stored bytes.Buffer
	if err := Write(&stored, sample()); err != nil {
		t.Fatal(err)
	}
	got, err := Read(&stored)
	if err != nil || !reflect.DeepEqual(got, sample()) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestReadNamesWhatIsWrong(t *testing.T) {
	for content, want := range map[string]string{
		``:                                     "not a display list",
		`{"version":2}`:                        "version 2",
		`{"version":1,"lists":[{"width":-1}]}`: "impossible size",
		`{"version":1,"lists":[{"texts":[{"color":"red"}]}]}`:                    "not a colour",
		`{"version":1,"lists":[{"shapes":[{"paths":[{"start":{"x":1e300}}]}]}]}`: "shape 1",
	} {
		if _, err := Read(strings.NewReader(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	var stored bytes.Buffer
	if err := Write(&stored, sample()); err != nil {
		f.Fatal(err)
	}
	f.Add(stored.Bytes())
	f.Fuzz(func(t *testing.T, content []byte) {
		lists, err := Read(bytes.NewReader(content))
		if err != nil {
			return
		}
		var again bytes.Buffer
		if err := Write(&again, lists); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(&again); err != nil {
			t.Fatalf("what was read cannot be read again: %v", err)
		}
	})
}
