package executor

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
)

func TestLittleOfAStrokeLiesUnderTheRestOfItsWave(t *testing.T) {
	lines := rapid.Custom(func(t *rapid.T) Action {
		at := func() page.Point {
			return page.Point{X: rapid.Float64Range(0, 200).Draw(t, "x"), Y: rapid.Float64Range(0, 200).Draw(t, "y")}
		}
		return Action{Path: []page.Point{at(), at()}, Width: rapid.Float64Range(2, 12).Draw(t, "width"), Color: rapid.SampledFrom([]string{"red", "blue"}).Draw(t, "color")}
	})
	rapid.Check(t, func(t *rapid.T) {
		strokes := rapid.SliceOfN(lines, 2, 20).Draw(t, "strokes")
		for _, group := range waves(strokes) {
			for _, i := range group {
				from, to, covered := strokes[i].Path[0], strokes[i].Path[1], map[float64]bool{}
				for share := 0.0025; share < 1; share += 0.005 {
					at := page.Point{X: from.X + share*(to.X-from.X), Y: from.Y + share*(to.Y-from.Y)}
					for _, j := range group {
						if j != i && geom.ToLine(at, strokes[j].Path) < strokes[j].Width/2 {
							if covered[share] = true; strokes[j].Color != strokes[i].Color {
								t.Fatalf("stroke %d crosses %d, of another colour", j, i)
							}
						}
					}
				}
				if len(covered) > 50 {
					t.Fatalf("%d of 200 points of stroke %d lie under others", len(covered), i)
				}
			}
		}
	})
}
