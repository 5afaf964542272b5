package easel_test

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// app is a drawing page under test.
type app struct {
	t        *testing.T
	tab      *page.Page
	executor *executor.Executor
}

// drawn is a stroke of the app's own model.
type drawn struct {
	Points [][2]float64
	Color  string
	Width  float64
}

func open(t *testing.T, path string) *app {
	t.Helper()
	tab := testbed.Open(t, path, slices.Concat(executor.Scripts(), easel.Scripts())...)
	testbed.Until(t, tab, "window.ready")
	return &app{t, tab, executor.New(tab)}
}

// pad opens a canvas of 240x180 with the quirks of fixtures/easel/pad.js.
func pad(t *testing.T, quirks string) *app { return open(t, "/easel/pad.html?"+quirks) }

func (a *app) paint(job easel.Job) (*easel.Result, error) {
	return easel.Paint(a.t.Context(), a.tab, a.executor, job)
}

func (a *app) mustPaint(job easel.Job) *easel.Result {
	a.t.Helper()
	result, err := a.paint(job)
	testbed.Must(a.t, err)
	if result.Failed > 0 || result.Verified+result.Redundant != result.Planned {
		a.t.Fatalf("%s\n%s\nfailures: %+v", result.Found, result, result.Failures)
	}
	return result
}

func (a *app) run(script string) { testbed.Eval(a.t, a.tab, script, nil) }

func (a *app) count(expression string) (count int) {
	testbed.Eval(a.t, a.tab, expression, &count)
	return count
}

func (a *app) drawing() (strokes []drawn) {
	testbed.Eval(a.t, a.tab, "drawing()", &strokes)
	return strokes
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got the error %v, want one with %q", err, words)
	}
}

// padProfile spares a test the calibration of a pad with no quirks.
func padProfile(t *testing.T) *easel.Profile {
	t.Helper()
	var profile easel.Profile
	testbed.Must(t, profile.UnmarshalJSON([]byte(`{"version": 1, "brush": {}, "tools": {"surface": "#pad",
		"color": {"field": {"selector": "#color"}}, "size": {"field": {"selector": "#size", "min": 1, "max": 40}}}}`)))
	return &profile
}

// sunset is a picture of the pad's size with no white in it.
func sunset() *artist.Subject {
	picture := image.NewRGBA(image.Rect(0, 0, 240, 180))
	for y := range 180 {
		for x := range 240 {
			c := color.RGBA{uint8(60 + y), uint8(40 + y/2), uint8(160 - y/2), 255}
			if math.Hypot(float64(x-150), float64(y-80)) < 36 {
				c = color.RGBA{250, 200, 60, 255}
			}
			if y > 130+x/12 {
				c = color.RGBA{20, 50, 40, 255}
			}
			picture.SetRGBA(x, y, c)
		}
	}
	return artist.Picture(picture)
}

// ticks is a plan for the pad with up to 48 bent strokes that do not touch, in runs of eight with one tool.
func ticks(count int) *artist.Plan {
	colors := []artist.Color{{R: 200, G: 30, B: 40}, {R: 20, G: 90, B: 200}, {R: 17, G: 130, B: 61}}
	plan := &artist.Plan{Width: 240, Height: 180, Background: artist.Color{R: 255, G: 255, B: 255}}
	for i := range count {
		x, y := float64(14+i%8*27), float64(14+i/8*27)
		plan.Strokes = append(plan.Strokes, artist.Stroke{
			Points: []artist.Point{{X: x, Y: y + 6}, {X: x + 6, Y: y + 16}, {X: x + 17, Y: y}},
			Color:  colors[i/8%3], Width: 3 + 1.5*float64(i/16),
		})
	}
	return plan
}

// wantPlan fails unless the app's model holds each stroke of the plan once, exactly, and nothing else.
func (a *app) wantPlan(plan *artist.Plan) {
	a.t.Helper()
	strokes := a.drawing()
	if len(strokes) != len(plan.Strokes) {
		a.t.Fatalf("the app has %d strokes, want %d", len(strokes), len(plan.Strokes))
	}
	for i, want := range plan.Strokes {
		if !slices.ContainsFunc(strokes, func(got drawn) bool {
			return got.Color == want.Color.String() && got.Width == want.Width && slices.EqualFunc(got.Points, want.Points,
				func(p [2]float64, q artist.Point) bool { return math.Hypot(p[0]-q.X, p[1]-q.Y) < 0.05 })
		}) {
			a.t.Fatalf("stroke %d, %v, is not in the app", i, want)
		}
	}
}
