package probe

import (
	"image"
	"image/draw"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/geom"
)

var white, navy = artist.Color{R: 255, G: 255, B: 255}, artist.Color{R: 20, G: 30, B: 110}

func canvas(width float64, line ...geom.Point) *image.RGBA {
	plan := artist.Plan{Width: 240, Height: 200, Background: white}
	if len(line) > 0 {
		plan.Strokes = []artist.Stroke{{Points: line[:2], Color: navy, Width: width}}
	}
	return plan.Preview()
}

func TestAMarkIsMeasuredAtAnyAngle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		angle, width := rapid.Float64Range(0, 2*math.Pi).Draw(t, "angle"), rapid.Float64Range(3, 24).Draw(t, "width")
		reach := rapid.Float64Range(30, 60).Draw(t, "reach")
		dash := Dash{geom.Point{X: 120, Y: 100.5}, geom.Point{X: math.Cos(angle), Y: math.Sin(angle)}, 60}
		mark, found := Measure(canvas(0), canvas(width, dash.At(0, reach)...), dash, 40)
		if !found || mark.Ink != navy || mark.Ground != white || math.Abs(mark.Width-width) > 0.2+0.04*width || math.Abs(mark.Reach()-reach) > 1.5 {
			t.Fatalf("got a width of %.2f and a reach of %.2f in %s", mark.Width, mark.Reach(), mark.Ink)
		}
	})
}

func TestInkElsewhereIsNoMark(t *testing.T) {
	dash := Dash{geom.Point{X: 20, Y: 20.5}, geom.Point{X: 1}, 60}
	if _, found := Measure(canvas(0), canvas(8, geom.Point{X: 20, Y: 150}, geom.Point{X: 80, Y: 150}), dash, 40); found {
		t.Error("a mark was found")
	}
}

func TestProbesGoUnderThePaintingAndClearOfEachOther(t *testing.T) {
	line := []geom.Point{{X: 20, Y: 20}, {X: 220, Y: 170}}
	ground := Ground{Blank: canvas(0), Goal: canvas(5, line...), Lines: [][]geom.Point{line}}
	first, _ := ground.Place(ground.Blank, 4)
	second, _ := ground.Place(canvas(4, first.At(0, first.Length)...), 4)
	if ground.Covered(first, 4) < 1 || ground.Covered(second, 4) < 1 || geom.Distance(first.From, second.From) < 40 {
		t.Errorf("got %+v and %+v", first, second)
	}
	tiny := image.NewRGBA(image.Rect(0, 0, 12, 12))
	if _, ok := (Ground{Blank: tiny}).Place(tiny, 4); ok {
		t.Error("a dash was placed on 12x12 pixels")
	}
}

func TestASquareBrushIsToldFromARoundOne(t *testing.T) {
	plan := &artist.Plan{Width: 120, Height: 60, Background: artist.Color{R: 255, G: 255, B: 255}}
	blank, dash := plan.Preview(), Dash{From: geom.Point{X: 30, Y: 30}, Toward: geom.Point{X: 1}, Length: 60}
	for width := 6; width <= 24; width += 2 {
		square := plan.Preview()
		draw.Draw(square, image.Rect(30, 30, 90, 30).Inset(-width/2), image.Black, image.Point{}, draw.Src)
		round := *plan
		round.Strokes = []artist.Stroke{{Points: dash.At(0, 60), Width: float64(width)}}
		for picture, want := range map[*image.RGBA]bool{square: true, round.Preview(): false} {
			if mark, _ := Measure(blank, picture, dash, 20); mark.Square != want {
				t.Errorf("at %d px, square is %v", width, mark.Square)
			}
		}
	}
}
