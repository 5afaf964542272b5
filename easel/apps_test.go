package easel_test

import (
	"image"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/pixels"
)

func TestRealAppsArePaintedWithNoConfiguration(t *testing.T) {
	for _, name := range []string{"excalidraw", "fabric", "konva", "signature-pad", "atrament", "svg", "webgl"} {
		t.Run(name, func(t *testing.T) {
			a := open(t, "/apps/"+name+".html")
			options := artist.Options{Strokes: 24, Width: 160, Height: 120, Box: artist.Box{PaletteSize: 3}}
			result, err := a.paint(easel.Job{Subject: sunset(), Planning: options})
			testbed.Must(t, err)
			// On a busy machine an app that throttles loses the odd move, and the stroke is rightly called wrong.
			spoilt := map[string]int{"excalidraw": 2, "signature-pad": 2}[name]
			if result.Failed > spoilt || result.Verified+result.Redundant+result.Failed != result.Planned {
				t.Fatalf("%s\n%s\nfailures: %+v", result.Found, result, result.Failures)
			}
			if rounds := name == "excalidraw" || name == "fabric"; rounds != strings.Contains(result.Found, "rounds corners") {
				t.Errorf("its corners are mistaken: %s", result.Found)
			}
			if got, want := len(a.drawing()), result.Planned+result.Repainted+result.Probes; got != want {
				t.Errorf("the app has %d strokes, and the report %d", got, want)
			}
			target, _ := sunset().Target(options)
			corner := result.Picture.Rect.Max.Sub(target.Rect.Max).Div(2)
			blank, _ := pixels.PSNR(target, image.NewRGBA(target.Rect))
			if psnr, _ := pixels.PSNR(target, result.Picture.SubImage(target.Rect.Add(corner))); psnr < blank+6 {
				t.Errorf("the canvas has %.1f dB, and a blank one %.1f dB\n%s", psnr, blank, result.Found)
			}
		})
	}
}

func TestAReadOnlyExcalidrawIsRecognised(t *testing.T) {
	a := open(t, "/apps/excalidraw.html?view")
	_, err := a.paint(easel.Job{Subject: sunset()})
	wantError(t, err, "does not draw")
}

func TestBroadStrokesAtTheEdgeHoldInAScreenshot(t *testing.T) {
	// The one surface ends there, and the other goes on under a toolbar.
	for name, size := range map[string]image.Point{"webgl": {640, 560}, "svg": {1280, 728}} {
		t.Run(name, func(t *testing.T) {
			a := open(t, "/apps/"+name+".html")
			x, y := float64(size.X)/2, float64(size.Y)-1
			plan := &artist.Plan{Width: size.X, Height: size.Y, Strokes: []artist.Stroke{{Width: 34, Points: []artist.Point{{X: x - 60, Y: y}, {X: x + 60, Y: y}}}}}
			a.mustPaint(easel.Job{Plan: plan})
		})
	}
}
