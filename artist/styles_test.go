package artist

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/underpaint/underpaint/internal/base/geom"
)

var smallBox = Box{PaletteSize: 12, Widths: []float64{2, 4, 8, 16}}

func TestEveryPrefixIsAFairPicture(t *testing.T) {
	for style, least := range map[string]float64{"paint": 27, "flow": 20} {
		plan := compose(t, Picture(landscape()), Options{Style: style, Strokes: 300, Box: smallBox})
		before := 14.0
		for _, count := range []int{30, 75, 150, 300} {
			score := psnr(t, landscape(), plan.Apply(Limit(count)).Preview())
			if score < before-0.5 {
				t.Errorf("%s: %.1f dB at %d strokes, after %.1f", style, score, count, before)
			}
			before = score
		}
		if before < least || len(plan.Strokes) < 270 {
			t.Errorf("%s: %.1f dB with %d of 300 strokes", style, before, len(plan.Strokes))
		}
	}
}

func TestPaintTakesUpEachToolOncePerLayer(t *testing.T) {
	plan := compose(t, Picture(landscape()), Options{Strokes: 300, Box: smallBox})
	if colors, widths := plan.ToolChanges(); widths > 4 || colors > 5*12 {
		t.Errorf("%d colour and %d width changes", colors, widths)
	}
	used := map[Color]bool{}
	for _, stroke := range plan.Strokes {
		used[stroke.Color] = true
	}
	if len(used) > 12 {
		t.Errorf("%d colours from a palette of 12", len(used))
	}
}

func TestPaintPlansOnlyTheErrorThatRemains(t *testing.T) {
	start := landscape()
	hole := image.Rect(50, 10, 66, 26)
	stretch(start, hole, flat(16, 16, black), image.Rect(0, 0, 16, 16))
	plan := compose(t, Picture(landscape()), Options{Strokes: 200, Start: start, Box: smallBox})
	if score := psnr(t, landscape(), plan.PreviewOver(start)); score < 40 {
		t.Errorf("the repair reaches %.1f dB", score)
	}
	for _, stroke := range plan.Strokes {
		if distanceTo([]Stroke{stroke}, Point{X: 58, Y: 18}) > 24 {
			t.Fatalf("%v is far from the damage", stroke)
		}
	}
}

func TestPaintCoversACanvasThatIsLargeForItsBrushes(t *testing.T) {
	options := Options{Strokes: 150, Box: Box{Widths: []float64{0.25, 0.5, 1, 5}}}
	target, _ := Picture(landscape()).Target(options)
	if score := psnr(t, target, compose(t, Picture(landscape()), options).Preview()); score < 22 {
		t.Errorf("%.1f dB", score)
	}
}

func TestPaintFillsAPictureBetweenMargins(t *testing.T) {
	for strokes, least := range map[int]float64{8: 12, 150: 25} {
		options := Options{Strokes: strokes, Width: 170, Height: 90, Box: smallBox}
		target, _ := Picture(landscape()).Target(options)
		plan := compose(t, Picture(landscape()), options)
		if score := psnr(t, target, plan.Preview()); score < least || len(plan.Strokes) < strokes*9/10 {
			t.Errorf("%.1f dB with %d of %d strokes", score, len(plan.Strokes), strokes)
		}
	}
}

func TestPaintWorksWithATranslucentBrushOnWholePixels(t *testing.T) {
	box := smallBox
	box.Opacity, box.WholePixels = 0.4, true
	plan := compose(t, Picture(landscape()), Options{Strokes: 300, Box: box})
	if score := psnr(t, landscape(), plan.Preview()); score < 23 {
		t.Errorf("%.1f dB", score)
	}
	for _, stroke := range plan.Strokes {
		if p := stroke.end(); p != geom.Snap(p, 1) {
			t.Fatalf("%v is not a whole pixel", p)
		}
	}
}

func TestFlowAndSketchFollowTheForm(t *testing.T) {
	centre := Point{X: 60, Y: 60}
	rings := paintedBy(120, 120, func(x, y float64) color.Color {
		return color.Gray{uint8(150 + 90*math.Sin(geom.Distance(Point{X: x, Y: y}, centre)/3))}
	})
	for _, style := range []string{"flow", "sketch"} {
		strokes := compose(t, Picture(rings), Options{Style: style, Strokes: 200, Box: Box{Widths: []float64{1.5, 4, 16}}}).Strokes
		var length, radial, count float64
		for _, stroke := range strokes {
			if stroke.Width < 16 {
				length, count = length+geom.Length(stroke.Points), count+1
				radial += math.Abs(geom.Distance(stroke.Points[0], centre) - geom.Distance(stroke.end(), centre))
			}
		}
		if radial > 0.25*length || length < 12*count {
			t.Errorf("%s: strokes are %.0f px long and stray %.0f px across the rings", style, length/count, radial/count)
		}
	}
}

func TestPenStylesCarryToneWithOnePen(t *testing.T) {
	ramp := paintedBy(250, 100, func(x, _ float64) color.Color { return color.Gray{uint8(255 - x)} })
	for _, style := range []string{"engrave", "sketch"} {
		for _, paper := range []Color{white, black} {
			plan := compose(t, Picture(ramp), Options{Style: style, Box: Box{Background: paper}})
			if colors, widths := plan.ToolChanges(); colors != 1 || widths != 1 {
				t.Errorf("%s: %d colours and %d widths", style, colors, widths)
			}
			preview, before := plan.Preview(), -1.0
			for left := 0; left < 250; left += 62 {
				tone := darkness(preview, image.Rect(left, 0, min(left+62, 248), 100))
				if left < 248 && tone < before+0.02 {
					t.Errorf("%s on %s: darkness %.2f follows %.2f", style, paper, tone, before)
				}
				before = tone
			}
		}
	}
}

func TestSketchStartsWithTheContour(t *testing.T) {
	centre := Point{X: 50, Y: 50}
	disc := paintedBy(100, 100, func(x, y float64) color.Color {
		if geom.Distance(Point{X: x, Y: y}, centre) < 30 {
			return color.Gray{90}
		}
		return white
	})
	first := compose(t, Picture(disc), Options{Style: "sketch"}).Strokes[0]
	for _, p := range first.Points {
		if radius := geom.Distance(p, centre); math.Abs(radius-30) > 3 {
			t.Fatalf("the first stroke passes at radius %.1f", radius)
		}
	}
	if length := geom.Length(first.Points); length < 160 {
		t.Errorf("the contour is only %.0f px long", length)
	}
}

func TestScribbleFramesBoil(t *testing.T) {
	frame := func(seed uint64) []Stroke {
		return compose(t, Picture(landscape()), Options{Style: "scribble", Strokes: 60, Seed: seed}).Strokes
	}
	first, second, farthest := frame(1), frame(2), 0.0
	for i, stroke := range first {
		farthest = max(farthest, distanceTo(second[i:i+1], stroke.end()))
	}
	if len(first) != len(second) || farthest < 0.3 || farthest > 3 {
		t.Errorf("%d and %d strokes, up to %.1f px apart", len(first), len(second), farthest)
	}
}

func TestPenStylesKeepDarksTooSmallForTheirHatching(t *testing.T) {
	pupil := Point{X: 100, Y: 80}
	face := paintedBy(200, 200, func(x, y float64) color.Color {
		switch {
		case y > 170:
			return black
		case geom.Distance(Point{X: x, Y: y}, pupil) < 4:
			return color.Gray{130}
		}
		return white
	})
	for _, style := range []string{"engrave", "sketch"} {
		preview := compose(t, Picture(face), Options{Style: style, Strokes: 300}).Preview()
		if inside, beside := darkness(preview, image.Rect(98, 78, 102, 82)), darkness(preview, image.Rect(108, 60, 140, 100)); inside < 0.55 || beside > 0.01 {
			t.Errorf("%s: darkness %.2f in the pupil and %.2f beside it", style, inside, beside)
		}
	}
}

func TestOneOpaqueColourGetsAdvice(t *testing.T) {
	for style, want := range map[string]int{"paint": 1, "flow": 1, "sketch": 0} {
		plan := compose(t, Picture(landscape()), Options{Style: style, Strokes: 20, Box: Box{Colors: []Color{black}}})
		if len(plan.Warnings) != want || len(plan.Strokes) == 0 {
			t.Errorf("%s: %d strokes, warnings %q", style, len(plan.Strokes), plan.Warnings)
		}
	}
}
