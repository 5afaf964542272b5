package artist

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/fault"
)

const samplePlan = `{"version":1,"width":20,"height":10,
"strokes":[{"color":"#f00","width":2,"points":[[1,2],[3.5,4]]}]}`

func fileOf(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPlansSurviveTheirFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := anyPlan(t)
		plan.Seed, plan.Style = rapid.Uint64().Draw(t, "seed"), rapid.StringMatching(`[a-z"<\\\n]*`).Draw(t, "style")
		if len(plan.Strokes) == 0 {
			plan.Strokes = nil
		}
		data, err := json.Marshal(plan)
		var back Plan
		if err := errors.Join(err, json.Unmarshal(data, &back)); err != nil || !reflect.DeepEqual(&back, plan) {
			t.Fatalf("got %+v, %v", back, err)
		}
	})
}

func TestPlansAreReadAsPeopleSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(samplePlan)
	for _, content := range []string{samplePlan, "\ufeff\r\n" + strings.ReplaceAll(samplePlan, "\n", "\r\n"), wide} {
		path := fileOf(t, content)
		plan, err := Load(path)
		if err != nil || !IsPlan(path) || !reflect.DeepEqual(plan.Strokes, []Stroke{line(Color{R: 255}, 1, 2, 3.5, 4)}) || plan.Background != white {
			t.Errorf("%q gives %+v, %v", content, plan, err)
		}
	}
}

func TestBadPlansNameTheFault(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"version":1`, `"version":2,"layers":{}`, "version 2 plan"},
		{`"version":1,`, ``, `no "version"`},
		{`"height":10`, `"height":0`, "20x0"},
		{`"strokes"`, `"stokes"`, "stokes"},
		{`#f00`, `#f0`, `stroke 1: "#f0" is not a colour`},
		{`"width":2,`, `"width":-2,`, "stroke 1: a brush width of -2"},
		{`[3.5,4]`, `[3.5,11]`, "3.5,11 is outside"},
		{`[3.5,4]`, `[3.5]`, "point 2 is not a pair"},
		{`[3.5,4]`, `[3.5,null]`, "point 2 is not a pair"},
		{`[3.5,4]`, `[NaN,4]`, ":2:55"},
		{`[1,2],[3.5,4]`, ``, "no points"},
	} {
		_, err := Load(fileOf(t, strings.Replace(samplePlan, c.old, c.new, 1)))
		if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestAnInvalidPlanDoesNotReplaceAFile(t *testing.T) {
	path := fileOf(t, samplePlan)
	err := planOf(line(red, math.NaN(), 1)).Save(path)
	if content, _ := os.ReadFile(path); err == nil || string(content) != samplePlan {
		t.Errorf("got %v, and the file holds %s", err, content)
	}
}

func TestAnExportedPlanReadsBackAsTheSamePicture(t *testing.T) {
	plan := planOf(line(red, 10, 10, 80, 30, 20, 90), line(blue, 50, 50), line(blue, 5, 60.25, 95, 40))
	subject, err := SVG(plan.SVG())
	if err != nil {
		t.Fatal(err)
	}
	target, _ := subject.Target(Options{Width: 100, Height: 100})
	if score := psnr(t, target, plan.Preview()); score < 60 {
		t.Errorf("%.1f dB", score)
	}
}

func FuzzPlanFile(f *testing.F) {
	f.Add([]byte(samplePlan))
	f.Fuzz(func(t *testing.T, data []byte) {
		if plan, err := decodePlan("plan", data); err == nil {
			saved, err := plan.MarshalJSON()
			if err != nil {
				t.Fatal(err)
			}
			again, err := decodePlan("saved", saved)
			if err != nil || !reflect.DeepEqual(again.Strokes, plan.Strokes) {
				t.Fatalf("%s reads back as %v, %v", saved, again, err)
			}
		} else if !errors.Is(err, fault.ErrInput) {
			t.Fatal(err)
		}
	})
}
