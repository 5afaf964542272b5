package pixels

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/fogleman/gg"
	"github.com/lucasb-eyer/go-colorful"
	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/fault"
)

func filled(width, height int, c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, c)
	}
	return img
}

func grey(level uint8) color.NRGBA { return color.NRGBA{level, level, level, 255} }

func mustDiff(t rapid.TB, a, b image.Image, options Options) *Difference {
	t.Helper()
	d, err := Diff(a, b, options)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// floodRegions is the slow and obvious way to group points that are in reading order.
func floodRegions(points []image.Point, gap int) []Region {
	regions, taken := []Region{}, map[image.Point]bool{}
	for _, seed := range points {
		if taken[seed] {
			continue
		}
		taken[seed] = true
		members, box := []image.Point{seed}, image.Rectangle{}
		for i := 0; i < len(members); i++ {
			cell := image.Rectangle{members[i], members[i].Add(image.Pt(1, 1))}
			box = box.Union(cell)
			for _, p := range points {
				if p.In(cell.Inset(-gap-1)) && !taken[p] {
					taken[p], members = true, append(members, p)
				}
			}
		}
		regions = append(regions, Region{box.Min.X, box.Min.Y, box.Dx(), box.Dy(), len(members)})
	}
	return regions
}

func TestRegionsMatchAFloodFill(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		width, height := rapid.IntRange(1, 200).Draw(t, "width"), rapid.IntRange(1, 50).Draw(t, "height")
		a, b := filled(width, height, grey(255)), filled(width, height, grey(255))
		for range rapid.IntRange(0, 30).Draw(t, "dashes") {
			x, y := rapid.IntRange(0, width-1).Draw(t, "x"), rapid.IntRange(0, height-1).Draw(t, "y")
			for i := range rapid.SampledFrom([]int{1, 1, 1, 3, 130}).Draw(t, "length") {
				b.SetNRGBA(x+i, y, grey(254))
			}
		}
		gap := rapid.IntRange(1, 12).Draw(t, "gap")
		if rapid.Bool().Draw(t, "touching only") {
			gap = -1
		}
		d := mustDiff(t, a, b, Options{Gap: gap})
		var points []image.Point
		for i := range width * height {
			x, y := i%width, i/width
			if d.ChangedAt(x, y) != (b.NRGBAAt(x, y).R == 254) {
				t.Fatalf("wrong at %d,%d", x, y)
			} else if d.ChangedAt(x, y) {
				points = append(points, image.Pt(x, y))
			}
		}
		if want := floodRegions(points, max(gap, 0)); d.Changed != len(points) || !slices.Equal(d.Regions, want) {
			t.Fatalf("got %d in %v, want %d in %v", d.Changed, d.Regions, len(points), want)
		}
	})
}

func TestDiffOfSubImagesAcrossBands(t *testing.T) {
	a, b := Flatten(filled(900, 500, grey(9)), color.White), filled(910, 520, grey(9))
	for y := range 520 {
		b.SetNRGBA(17, y, grey(0))
	}
	d := mustDiff(t, a, b.SubImage(image.Rect(10, 20, 910, 520)), Options{Gap: math.MaxInt})
	if want := []Region{{7, 0, 1, 500, 500}}; !slices.Equal(d.Regions, want) {
		t.Errorf("got %v", d.Regions)
	}
}

func TestThresholdIsDeltaE(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.SliceOfN(rapid.Byte(), 6, 6).Draw(t, "channels")
		p, q := color.NRGBA{v[0], v[1], v[2], 255}, color.NRGBA{v[3], v[4], v[5], 255}
		first, _ := colorful.MakeColor(p)
		second, _ := colorful.MakeColor(q)
		distance := 100 * first.DistanceLab(second)
		changed := func(threshold float64) bool {
			return mustDiff(t, filled(1, 1, p), filled(1, 1, q), Options{Threshold: threshold}).Changed == 1
		}
		if changed(distance+0.1) || distance > 0.1 && !changed(distance-0.1) {
			t.Fatalf("the threshold does not cut at %v", distance)
		}
	})
}

func TestDiffOfTransparency(t *testing.T) {
	for _, threshold := range []float64{0, 5} {
		empty := filled(1, 1, color.NRGBA{})
		for c, want := range map[color.NRGBA]int{{R: 200}: 0, grey(255): 1, grey(0): 1} {
			if d := mustDiff(t, empty, filled(1, 1, c), Options{Threshold: threshold}); d.Changed != want {
				t.Errorf("%v at threshold %v: %d changed", c, threshold, d.Changed)
			}
		}
	}
}

func TestAntialiasingIsIgnoredAndRealChangesAreNot(t *testing.T) {
	disc := func(x float64) *gg.Context {
		c := gg.NewContextForImage(filled(100, 60, grey(255)))
		c.SetRGB(0, 0, 0)
		c.DrawCircle(x, 30, 20)
		c.Fill()
		return c
	}
	before, after := disc(30), disc(30.3)
	after.DrawRectangle(80, 10, 1, 30)
	after.Fill()
	plain := mustDiff(t, before.Image(), after.Image(), Options{})
	d := mustDiff(t, before.Image(), after.Image(), Options{IgnoreAntialiasing: true})
	if d.Changed+d.Antialiased != plain.Changed || d.Antialiased < 100 || d.Changed > 33 || !slices.Contains(d.Regions, Region{80, 10, 1, 30, 30}) {
		t.Errorf("of %d, ignored %d and kept %v", plain.Changed, d.Antialiased, d.Regions)
	}
	overlay := d.Overlay(after.Image())
	if line, frame, rest := overlay.RGBAAt(80, 20), overlay.RGBAAt(82, 20), overlay.RGBAAt(30, 30); line != (color.RGBA{255, 0, 0, 255}) ||
		frame.B <= frame.R || rest != (color.RGBA{192, 192, 192, 255}) {
		t.Errorf("the overlay has a line of %v, a frame of %v and a disc of %v", line, frame, rest)
	}
}

func TestDiffRefusesBadInput(t *testing.T) {
	img := filled(2, 2, grey(0))
	for name, c := range map[string]struct {
		other     image.Image
		threshold float64
	}{"size": {filled(2, 3, grey(0)), 0}, "nil": {nil, 0}, "empty": {&image.RGBA{}, 0}, "NaN": {img, math.NaN()}, "negative": {img, -1}} {
		if _, err := Diff(img, c.other, Options{Threshold: c.threshold}); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAMarkOnASoftGradientIsNotAntialiasing(t *testing.T) {
	before, after := filled(9, 9, grey(100)), filled(9, 9, grey(100))
	for i := range 81 {
		level := grey(uint8(100 + min(max(i%9-4, -1), 1)))
		before.SetNRGBA(i%9, i/9, level)
		after.SetNRGBA(i%9, i/9, level)
	}
	after.SetNRGBA(4, 4, grey(255))
	if d := mustDiff(t, before, after, Options{IgnoreAntialiasing: true}); d.Changed != 1 {
		t.Errorf("%d changed and %d ignored", d.Changed, d.Antialiased)
	}
}
