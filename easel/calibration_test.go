package easel_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// measured is the brush of a profile's file.
type measured struct {
	Opacity, Lag, Slack       float64
	Filtered, Leashed, Swings bool
	WholePixels               bool `json:"whole_pixels"`
	Offset                    [2]float64
	Colors                    []struct{ Set, Ink string }
	Sizes                     []struct{ Set, Width float64 }
	Pace                      struct {
		Burst        bool
		Gap          float64 `json:"gap_ms"`
		PressAtOnce  bool    `json:"press_at_once"`
		ReleaseDraws bool    `json:"release_draws"`
	}
}

func near(got, want, slack float64) bool { return math.Abs(got-want) <= slack }

func TestCalibrationMeasuresEachQuirk(t *testing.T) {
	for quirks, holds := range map[string]func(measured) bool{
		"lag=0.8&scale=2": func(b measured) bool {
			return near(b.Lag, 0.8, 0.01) && b.Pace.Burst && near(b.Sizes[1].Width, 2*b.Sizes[1].Set, 0.5)
		},
		"slack=12&opacity=0.5": func(b measured) bool { return near(b.Slack, 12, 1) && near(b.Opacity, 0.5, 0.03) && b.Colors == nil },
		"throttle=12&whole": func(b measured) bool {
			return !b.Pace.Burst && b.Pace.PressAtOnce && !b.Pace.ReleaseDraws && b.WholePixels && b.Lag == 0 && b.Sizes == nil
		},
		"sampled&fan&release&without=color,size": func(b measured) bool { return !b.Pace.Burst && !b.Pace.PressAtOnce && b.Pace.ReleaseDraws },
		"leash=10":                               func(b measured) bool { return b.Leashed && near(b.Slack, 10, 1) && b.Lag == 0 },
		"swing=0.2&power=2&scale=0.06":           func(b measured) bool { return b.Swings && b.Opacity == 1 && len(b.Sizes) > 3 },
		"offset=5":                               func(b measured) bool { return b.Offset == [2]float64{5, 5} && b.Pace.Burst },
		"without=color,size": func(b measured) bool {
			return b.Colors[0].Ink == "#203040" && near(b.Sizes[0].Width, 3, 0.2) && b.Opacity == 1
		},
	} {
		t.Run(quirks, func(t *testing.T) {
			a := pad(t, quirks)
			profile, err := easel.Calibrate(t.Context(), a.tab, a.executor, easel.Job{})
			testbed.Must(t, err)
			data, err := profile.MarshalJSON()
			testbed.Must(t, err)
			var file struct{ Brush measured }
			testbed.Must(t, json.Unmarshal(data, &file))
			if !holds(file.Brush) || len(a.drawing()) != 0 {
				t.Fatalf("%d probes are left, and the profile is %s", len(a.drawing()), data)
			}
			var loaded easel.Profile
			testbed.Must(t, loaded.UnmarshalJSON(data))
			a.mustPaint(easel.Job{Plan: ticks(8), Profile: &loaded})
		})
	}
}

func TestAFilteredCanvasShowsThePlansColours(t *testing.T) {
	plan := ticks(9)
	plan.Background = artist.Color{}
	if result := pad(t, "filter=invert(1)").mustPaint(easel.Job{Plan: plan}); result.PSNR < 33 {
		t.Errorf("%s\n%s", result.Found, result)
	}
}

func TestAColourControlThatDoesNothingIsNamed(t *testing.T) {
	a := pad(t, "dead=color")
	_, err := a.paint(easel.Job{Plan: ticks(8)})
	wantError(t, err, "the colour control has no effect")
	if left := len(a.drawing()); left != 0 {
		t.Errorf("%d probes are left", left)
	}
}

func TestAPictureIsSketchedWhereTheColourControlDoesNothing(t *testing.T) {
	a := pad(t, "dead=color&without=size")
	result := a.mustPaint(easel.Job{Subject: sunset(), Planning: artist.Options{Strokes: 4}})
	if result.Style != "sketch" || len(a.drawing()) != result.Planned || !strings.Contains(strings.Join(result.Warnings, "\n"), "has no effect") {
		t.Errorf("%s in the style %s, with the warnings %q", result, result.Style, result.Warnings)
	}
}

func TestABrushThatThinsInLongStrokesIsRefitted(t *testing.T) {
	a := pad(t, "thin=0.6")
	var profile easel.Profile
	testbed.Must(t, profile.UnmarshalJSON([]byte(`{"version": 1, "brush": {"width_varies": true, "max_step": 2}, "tools": {"surface": "#pad",
		"color": {"field": {"selector": "#color"}}, "size": {"field": {"selector": "#size", "min": 1, "max": 20}}}}`)))
	job := easel.Job{Subject: sunset(), Profile: &profile, Planning: artist.Options{Strokes: 30, Box: artist.Box{PaletteSize: 3, Widths: []float64{9}}}}
	a.mustPaint(job)
	if strokes := a.drawing(); !near(strokes[0].Width, 0.6*9, 0.1) || !near(strokes[len(strokes)-1].Width, 9, 1) {
		t.Errorf("the first stroke is %g px wide and the last %g, want 5.4 and then 9", strokes[0].Width, strokes[len(strokes)-1].Width)
	}
}
