package cells

import (
	"image"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/artist"
)

var red = artist.Color{R: 200}

func blank() *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, 400, 300))
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	return canvas
}

func diamond(width float64) []artist.Stroke {
	return []artist.Stroke{{Color: red, Width: width, Points: []artist.Point{{X: 1, Y: 150}, {X: 200, Y: 1}, {X: 399, Y: 150}, {X: 200, Y: 299}, {X: 1, Y: 150}}}}
}

func TestAGridIsMeasuredFromItsStairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 6))
	for range 12 {
		want := Grid{X: 30 * random.Float64(), Y: 30 * random.Float64(), Cell: 5 + 25*random.Float64()}.Over(image.Rect(20, 10, 380, 290))
		after := blank()
		want.Draw(after, diamond(1))
		got, ok := Measure(blank(), after, red)
		if !ok || got.Columns != want.Columns || got.Rows != want.Rows || math.Hypot(got.X-want.X, got.Y-want.Y) > 1 || math.Abs(got.Cell-want.Cell) > 0.1 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestARoundBrushIsNoGrid(t *testing.T) {
	plan := artist.Plan{Width: 400, Height: 300, Strokes: diamond(16)}
	if got, ok := Measure(blank(), plan.PreviewOver(blank()), red); ok {
		t.Errorf("got %+v", got)
	}
}

func TestAPlanFillsEachCellWithItsColour(t *testing.T) {
	random, grid, target := rand.New(rand.NewPCG(2, 6)), Grid{X: 3, Y: 5, Cell: 12.5, Columns: 30, Rows: 20}, blank()
	colors := []artist.Color{red, {G: 120}, {B: 250}, {R: 255, G: 255, B: 255}}
	for i := range grid.Columns * grid.Rows {
		grid.Draw(target, []artist.Stroke{{Color: colors[random.IntN(4)], Points: []artist.Point{grid.centre(image.Pt(i%30, i/30))}}})
	}
	canvas, plan := blank(), grid.Plan(target, blank(), artist.Options{})
	if grid.Draw(canvas, plan.Strokes); !slices.Equal(canvas.Pix, target.Pix) || len(plan.Strokes) > 250 {
		t.Errorf("%d strokes do not give the picture", len(plan.Strokes))
	}
	if again := grid.Plan(target, canvas, artist.Options{}); len(again.Strokes) > 0 {
		t.Errorf("a finished picture gets %d more strokes", len(again.Strokes))
	}
	if few := grid.Plan(target, blank(), artist.Options{Strokes: 20}); len(few.Strokes) != 20 {
		t.Errorf("a budget of 20 gives %d strokes", len(few.Strokes))
	}
}
