package artist

import (
	"context"
	"errors"
	"image"
	"image/color"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
)

func eachStyle(t *testing.T, test func(t *testing.T, style string)) {
	for _, style := range Styles() {
		t.Run(style, func(t *testing.T) { test(t, style) })
	}
}

func TestStylesKeepToTheBoxAndTheBudget(t *testing.T) {
	box := Box{Colors: []Color{black, red, blue, {240, 210, 80}}, Widths: []float64{9, 2.5}}
	eachStyle(t, func(t *testing.T, style string) {
		plan := compose(t, Picture(landscape()), Options{Style: style, Strokes: 40, Box: box})
		if count := len(plan.Strokes); count < 10 || count > 40 {
			t.Errorf("%d strokes for a budget of 40", count)
		}
		for _, stroke := range plan.Strokes {
			if !slices.Contains(box.Colors, stroke.Color) || !slices.Contains(box.Widths, stroke.Width) {
				t.Fatalf("a stroke of %s at %g is not in the box", stroke.Color, stroke.Width)
			}
		}
	})
}

func TestStylesKeepToATimeBudget(t *testing.T) {
	cost := Cost{Stroke: 0.01, Point: 0.004, ColorChange: 0.08, WidthChange: 0.05}
	eachStyle(t, func(t *testing.T, style string) {
		plan := compose(t, Picture(landscape()), Options{Style: style, Time: 2 * time.Second, Cost: cost})
		if took := plan.Duration(cost); took > 2*time.Second || took < time.Second {
			t.Errorf("the plan takes %s of 2s", took)
		}
	})
}

func TestStraightStrokesHaveTwoPoints(t *testing.T) {
	plan := compose(t, Picture(landscape()), Options{Strokes: 60, Box: Box{Straight: true}})
	if len(plan.Strokes) < 40 || slices.ContainsFunc(plan.Strokes, func(s Stroke) bool { return len(s.Points) > 2 }) {
		t.Errorf("the strokes are %v", plan.Strokes)
	}
}

func TestTheSeedAloneDecidesThePlan(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	eachStyle(t, func(t *testing.T, style string) {
		on := func(cores int, seed uint64) []Stroke {
			runtime.GOMAXPROCS(cores)
			return compose(t, Picture(landscape()), Options{Style: style, Strokes: 120, Seed: seed, Box: Box{Widths: []float64{2, 6}}}).Strokes
		}
		one := on(1, 7)
		if !reflect.DeepEqual(one, on(5, 7)) {
			t.Error("five cores give another plan than one")
		}
		if same := reflect.DeepEqual(one, on(2, 8)); same != (style == "plot") {
			t.Errorf("another seed gives the same plan: %v", same)
		}
	})
}

func TestTransparentAreasStayUnpainted(t *testing.T) {
	ring := paintedBy(90, 90, func(x, y float64) color.Color {
		if radius := math.Hypot(x-45, y-45); radius > 14 && radius < 36 {
			return Color{uint8(x), 20, uint8(y)}
		}
		return color.Transparent
	})
	eachStyle(t, func(t *testing.T, style string) {
		preview := compose(t, Picture(ring), Options{Style: style, Strokes: 100, Width: 130, Height: 90}).Preview()
		slack := map[string]float64{"plot": 1.5, "scribble": 1}[style]
		for i := range 130 * 90 {
			radius := math.Hypot(float64(i%130)+0.5-65, float64(i/130)+0.5-45)
			if (radius <= 14-slack || radius >= 36+slack) && preview.Pix[4*i+1] != 255 {
				t.Fatalf("ink at %d,%d", i%130, i/130)
			}
		}
		if darkness(preview, image.Rect(35, 40, 45, 50)) < 0.2 {
			t.Error("the ring itself is not drawn")
		}
	})
}

func TestOddInputsGiveAPlan(t *testing.T) {
	cases := map[string]struct {
		picture image.Image
		options Options
	}{
		"one pixel":      {flat(1, 1, black), Options{}},
		"one pixel, big": {flat(1, 1, black), Options{Width: 40, Height: 30, Strokes: 50}},
		"flat":           {flat(40, 30, blue), Options{Strokes: 50}},
		"blank":          {flat(40, 30, white), Options{Strokes: 50}},
		"panorama":       {flat(3000, 4, blue), Options{Strokes: 50}},
		"one colour":     {landscape(), Options{Strokes: 20, Box: Box{Colors: []Color{blue}}}},
		"only white":     {landscape(), Options{Strokes: 20, Box: Box{Colors: []Color{white}}}},
		"one stroke":     {landscape(), Options{Strokes: 1}},
		"no time":        {landscape(), Options{Time: time.Nanosecond}},
		"huge brush":     {flat(20, 20, red), Options{Strokes: 20, Box: Box{Widths: []float64{MaxWidth}}}},
		"hairline":       {flat(20, 20, red), Options{Strokes: 20, Box: Box{Widths: []float64{minWidth}}}},
	}
	eachStyle(t, func(t *testing.T, style string) {
		for name, c := range cases {
			c.options.Style = style
			plan := compose(t, Picture(c.picture), c.options)
			if len(plan.Strokes) == 0 && len(plan.Warnings) == 0 {
				t.Errorf("%s: the plan is empty and does not say so", name)
			}
			if empty := len(plan.Strokes) == 0; name == "blank" && !empty || slices.Contains([]string{"one stroke", "flat", "one colour"}, name) && empty {
				t.Errorf("%s: %d strokes", name, len(plan.Strokes))
			}
		}
	})
}

func TestBadInputIsRefused(t *testing.T) {
	for want, options := range map[string]Options{
		"unknown style":       {Style: "cubist"},
		"-1 strokes":          {Strokes: -1},
		"negative":            {Time: -time.Second},
		"canvas of 10x0":      {Width: 10},
		"16000x16000":         {Width: 16000, Height: 16000},
		"width of NaN":        {Box: Box{Widths: []float64{math.NaN()}}},
		"opacity of 2":        {Box: Box{Opacity: 2}},
		"cost of NaN":         {Cost: Cost{Point: math.NaN()}},
		"hatch":               {Hatch: 0.01},
		"does not lie inside": {Crop: image.Rect(100, 0, 130, 10)},
		"fully transparent":   {},
	} {
		_, err := Compose(t.Context(), Picture(flat(120, 90, color.Transparent)), options)
		if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancellingStopsPlanning(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	eachStyle(t, func(t *testing.T, style string) {
		if _, err := Compose(ctx, Picture(landscape()), Options{Style: style}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestTheTargetIsCroppedFittedAndCentred(t *testing.T) {
	picture := landscape().SubImage(image.Rect(10, 10, 120, 90))
	target, err := Picture(picture).Target(Options{Crop: image.Rect(12, 20, 20, 28), Width: 48, Height: 16, Box: Box{Background: black}})
	if err != nil {
		t.Fatal(err)
	}
	for x, want := range map[int]Color{15: black, 16: red, 31: red, 32: black} {
		if got := colorOf(over(target.At(x, 8), black.rgb())); got != want {
			t.Errorf("column %d is %s, want %s", x, got, want)
		}
	}
}
