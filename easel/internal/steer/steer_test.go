package steer

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/geom"
)

var room = geom.Rect{Max: geom.Point{X: 300, Y: 200}}

func lines(margin float64) *rapid.Generator[[]geom.Point] {
	return rapid.SliceOfN(rapid.Custom(func(t *rapid.T) geom.Point {
		return geom.Point{X: rapid.Float64Range(margin, 300-margin).Draw(t, "x"), Y: rapid.Float64Range(margin, 200-margin).Draw(t, "y")}
	}), 1, 8)
}

// stray returns how far the furthest point of one line is from another.
func stray(points, line []geom.Point) (furthest float64) {
	for _, p := range points {
		furthest = max(furthest, geom.ToLine(p, line))
	}
	return furthest
}

func TestThePointerStaysInTheRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := Pointer{Room: room, Sparing: rapid.Bool().Draw(t, "sparing"), Smoothing: Smoothing{
			Lag: rapid.SampledFrom([]float64{0, 0.4, MaxLag}).Draw(t, "lag"), Slack: rapid.SampledFrom([]float64{0, 30}).Draw(t, "slack"),
			MinStep: rapid.SampledFrom([]float64{0, 5.5}).Draw(t, "step"), RoundsCorners: rapid.Bool().Draw(t, "rounds"),
			Ending: rapid.SampledFrom([]Ending{Whole, Partial, Dropped}).Draw(t, "ending"),
		}}
		path := h.Path(lines(0).Draw(t, "line"))
		for _, p := range path {
			if len(path) < 2 || math.IsNaN(p.X+p.Y) || geom.Distance(p, h.Room.Clamp(p)) > 1e-6 {
				t.Fatalf("the path is %v", path)
			}
		}
	})
}

func TestLaggingInkLandsOnTheLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line, lag := lines(2).Draw(t, "line"), rapid.Float64Range(0.1, 0.9).Draw(t, "lag")
		path := Pointer{Room: room, Smoothing: Smoothing{Lag: lag, Ending: Partial}}.Path(line)
		ink := path[:1:1]
		for _, pointer := range path[1:] {
			ink = append(ink, pointer.Add(ink[len(ink)-1].Sub(pointer).Mul(lag)))
		}
		if worst := max(stray(ink, line), stray(line, ink)); worst > 1 {
			t.Fatalf("the ink strays by %.2f px", worst)
		}
	})
}

func TestAnAppThatDropsShortAndLastMovesDrawsTheLine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := lines(12).Draw(t, "line")
		path := Pointer{Room: room, Smoothing: Smoothing{MinStep: 5.5, Ending: Dropped}}.Path(line)
		taken := path[:1:1]
		for _, pointer := range path[1:] {
			if geom.Distance(pointer, taken[len(taken)-1]) > 5 {
				taken = append(taken, pointer)
			}
		}
		ink := taken[:max(len(taken)-1, 1)]
		if worst := max(stray(ink, line), stray(line, ink)); worst > 8.5 {
			t.Fatalf("the ink strays by %.2f px", worst)
		}
		if len(line) > 1 && geom.Distance(line[0], line[len(line)-1]) >= 5.5 && ink[len(ink)-1] != line[len(line)-1] {
			t.Fatalf("the ink ends at %v", ink[len(ink)-1])
		}
	})
}

func TestAPinnedCornerKeepsItsPinOnWholePixels(t *testing.T) {
	line := []geom.Point{{X: 20, Y: 20.5}, {X: 70, Y: 20.5}, {X: 80, Y: 56.5}}
	path := Pointer{Room: room, Smoothing: Smoothing{RoundsCorners: true, WholePixels: true}}.Path(line)
	if apart := geom.Distance(path[1], path[2]); apart < 1 || apart > 1.5 {
		t.Errorf("the path is %v", path)
	}
}

func TestSparingMovesCostLittleAccuracy(t *testing.T) {
	var arc []geom.Point
	for i := range 30 {
		arc = append(arc, geom.Point{X: 150 + 60*math.Cos(float64(i)/20), Y: 100 + 60*math.Sin(float64(i)/20)})
	}
	if path := (Pointer{Room: room, Sparing: true}).Path(arc); len(path) > 10 || stray(arc, path) > 1 {
		t.Errorf("%d moves stray by %.2f px", len(path), stray(arc, path))
	}
}
