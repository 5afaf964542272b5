package act_test

import (
	"bytes"
	"fmt"
	"image/jpeg"
	"math"
	"testing"

	"github.com/underpaint/underpaint/internal/session/act"
	"github.com/underpaint/underpaint/internal/session/screenshot"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const dotPage = `<body style="margin:0"><div id=box style="margin:50px 70px;border:5px solid;width:400px;height:200px;position:relative">
	<div id=dot onclick="hits++" style="position:absolute;left:300px;top:120px;width:12px;height:12px;background:red"></div></div>
	<script>hits = 0</script>`

func (a agent) shoot(options screenshot.Options) screenshot.Picture {
	a.Helper()
	picture, err := a.Screenshot(a.Context(), options)
	testbed.Must(a, err)
	return picture
}

// redSpot returns the middle of a picture's red pixels, mapped to action coordinates.
func (a agent) redSpot(picture screenshot.Picture) (x, y float64) {
	a.Helper()
	decoded, err := jpeg.Decode(bytes.NewReader(picture.JPEG))
	testbed.Must(a, err)
	if size := decoded.Bounds().Size(); size.X != picture.Width || size.Y != picture.Height {
		a.Errorf("the JPEG is %v, not %dx%d", size, picture.Width, picture.Height)
	}
	count := 0.0
	for row := range picture.Height {
		for column := range picture.Width {
			if r, g, _, _ := decoded.At(column, row).RGBA(); r > g+0x6000 {
				x, y, count = x+float64(column)+0.5, y+float64(row)+0.5, count+1
			}
		}
	}
	return picture.X + x/count*picture.Scale, picture.Y + y/count*picture.Scale
}

func TestScreenshotMapsBackToActions(t *testing.T) {
	a := show(t, dotPage)
	for i, view := range []struct {
		width, height int
		ratio         float64
		pixels        int
	}{{1900, 500, 1, 800}, {500, 300, 1, 500}, {600, 300, 2, 800}} {
		testbed.Must(t, a.tab.SetViewport(t.Context(), view.width, view.height, view.ratio))
		picture := a.shoot(screenshot.Options{MaxWidth: 800})
		x, y := a.redSpot(picture)
		if picture.Width != view.pixels || !(math.Hypot(x-381, y-181) <= 2) {
			t.Errorf("%+v: %d wide, with the dot at %.1f,%.1f", view, picture.Width, x, y)
		}
		a.do(fmt.Sprintf(`{"act":"click","at":[%f,%f]}`, x, y))
		a.holds("hits", i+1)
	}
	picture := a.shoot(screenshot.Options{Selector: "#box", MaxWidth: 200})
	if x, y := a.redSpot(picture); !(math.Hypot(x-306, y-126) <= 2) {
		t.Errorf("in its box, the dot is at %.1f,%.1f", x, y)
	}
	a.has(picture.Text, "200x100", "[x*2, y*2] in "+picture.Ref, "[75+x*2, 55+y*2] in the viewport")
}

func TestScreenshotOfWhatChanged(t *testing.T) {
	a := show(t, dotPage)
	a.eval(`dot.hidden = true`)
	a.has(a.shoot(screenshot.Options{Changed: true, MaxWidth: 300}).Text, "no earlier picture")
	if sharper := a.shoot(screenshot.Options{}); sharper.Width != 1000 {
		t.Errorf("a larger picture of the same frame came as %q", sharper.Text)
	}
	if same := a.shoot(screenshot.Options{}); same.JPEG != nil {
		t.Error("an identical frame came as a picture")
	}
	a.eval(`dot.hidden = false`)
	picture := a.shoot(screenshot.Options{Changed: true})
	if x, y := a.redSpot(picture); picture.Width > 60 || !(math.Hypot(x-381, y-181) <= 1) {
		t.Errorf("%s has the dot at %.1f,%.1f", picture.Text, x, y)
	}
}

func TestImageBudget(t *testing.T) {
	a := show(t, `<button onclick="textContent += '!'">More</button>`)
	const shot, click = `{"act":"screenshot","max_width":400}`, `{"act":"click","selector":"button"}`
	outcome, err := a.try(act.Options{Images: 2}, shot+","+shot+","+click+","+shot+","+click+","+shot)
	testbed.Must(t, err)
	if len(outcome.Images) != 2 {
		t.Errorf("%d pictures for a budget of 2", len(outcome.Images))
	}
	a.has(outcome.Text, "step 2 (screenshot): the viewport is identical", "step 6 (screenshot): no picture")
}
