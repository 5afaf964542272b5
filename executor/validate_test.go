package executor

import (
	"errors"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/page"
)

func TestBadActionsNameTheirFault(t *testing.T) {
	for text, want := range map[string]string{
		`null`:                                                             "array of actions",
		`[{}]`:                                                             `"act" is missing`,
		`[{"act":"stroke","selector":"a"}]`:                                `"path"`,
		`[{"act":"stroke","path":[[1,2]]}]`:                                "needs a target",
		`[{"act":"hover","at":[1,null]}]`:                                  "two finite numbers",
		`[{"act":"hover","at":[1e9,1]}]`:                                   "out of bounds",
		`[{"act":"hover","at":[1,1],"key":"a"}]`:                           `"key" does not apply`,
		`[{"act":"click","ref":"e1","selector":"a"}]`:                      "not both",
		`[{"act":"click","ref":"e1","at":[1,1]}]`:                          "not both",
		`[{"act":"click","ref":"e1","button":"fourth"}]`:                   "unknown button",
		`[{"act":"press","key":"Hyper+a"}]`:                                "not a modifier",
		`[{"act":"click","at":[1,1],"pointer":"pen","pressure":1.5}]`:      `"pressure" is above 0`,
		`[{"act":"click","at":[1,1],"pointer":"mouse","pressure":1}]`:      "a mouse has no",
		`[{"act":"click","at":[1,1],"pointer":"nose"}]`:                    "unknown pointer",
		`[{"act":"hover","at":[1,1],"pointer":"touch"}]`:                   "a finger cannot hover",
		`[{"act":"press","key":"a","seconds":-1}]`:                         `"seconds" is from 0`,
		`[{"act":"pinch","scale":0}]`:                                      `"scale" from 0.1 to 10`,
		`[{"act":"upload","ref":"e1"}]`:                                    `needs "files"`,
		`[{"act":"release","ref":"e1"}]`:                                   "takes no fields",
		`[{"act":"drag","ref":"e1"}]`:                                      `one of "path"`,
		`[{"act":"stroke","ref":"e1","path":[[1,2]],"color":"#12"}]`:       "unknown colour",
		`[{"act":"press","key":"a"},{"act":"fill","selector":"input"}]`:    "action 2 (fill)",
		`[{"act":"stroke","selector":"a","path":[[1,2]],"colour":"#123"}]`: "colour",
	} {
		if _, err := ReadActions("-", strings.NewReader(text)); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}

func FuzzReadActions(f *testing.F) {
	f.Add(`[{"act":"stroke","selector":"canvas","path":[[10,10],[40,25]],"color":"red"},{"act":"press","key":"Control++"}]`)
	f.Add(`[{"act":"drag","ref":"e1","to":[1,2],"modifiers":["Alt"]},{"act":"fill","ref":"e2","text":""},{"act":"press","key":"++"}]`)
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := ReadActions("-", strings.NewReader(text)); err != nil && !errors.Is(err, fault.ErrInput) {
			t.Errorf("%v is not marked as bad input", err)
		}
	})
}

func TestEveryKeyOfAChordComesUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		held := rapid.SliceOfDistinct(rapid.SampledFrom([]string{"Alt", "ctrl", "Meta", "SHIFT"}), rapid.ID).Draw(t, "held")
		last := rapid.SampledFrom([]string{"a", "Z", "7", "+", "/", " ", "é", "enter", "F12", "ArrowLeft"}).Draw(t, "key")
		events, err := chord(strings.Join(append(held, last), "+"))
		if err != nil || len(events) != 2*len(held)+2 || events[len(events)-1].Modifiers != 0 {
			t.Fatalf("%+v, %v", events, err)
		}
		for i, down := range events[:len(events)/2] {
			if up := events[len(events)-1-i]; up.Type != "keyUp" || up.Key != down.Key {
				t.Fatalf("%+v is answered by %+v", down, up)
			}
		}
	})
}

func TestSegmentGapIsTheLeastDistance(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) page.Point {
		return page.Point{X: float64(rapid.IntRange(0, 50).Draw(t, "x")), Y: float64(rapid.IntRange(0, 50).Draw(t, "y"))}
	})
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SliceOfN(point, 4, 4).Draw(t, "ends")
		sampled := math.Inf(1)
		for i := range 101 * 101 {
			s, u := float64(i%101)/100, float64(i/101)/100
			sampled = min(sampled, math.Hypot(p[0].X+s*(p[1].X-p[0].X)-p[2].X-u*(p[3].X-p[2].X), p[0].Y+s*(p[1].Y-p[0].Y)-p[2].Y-u*(p[3].Y-p[2].Y)))
		}
		if gap := segmentGap(p[0], p[1], p[2], p[3]); gap > sampled+1e-9 || gap < sampled-0.75 {
			t.Fatalf("the gap is %v; by sampling %v", gap, sampled)
		}
	})
}
