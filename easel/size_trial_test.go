package easel_test

import (
	"math"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/easel"
)

// namelessSlider replaces the pad's size field with a slider that moves only by its handle, and does not say what it sets.
const namelessSlider = `size.type = "hidden"; size.parentNode.replaceWith(size);
	tools.insertAdjacentHTML("beforeend", '<div class=draw-range style="position:relative;width:120px;height:6px;margin:6px">' +
		'<div id=grip style="position:absolute;left:24px;width:12px;height:12px;background:#333"></div></div>');
	grip.onpointerdown = (event) => grip.setPointerCapture(event.pointerId);
	grip.onpointermove = (event) => {
		const x = event.clientX - grip.parentNode.getBoundingClientRect().x;
		if (event.buttons) grip.style.left = x - 6 + "px", size.value = 2 + x / 4;
	}; 0`

func TestAStrokeDecidesWhatANamelessSliderSets(t *testing.T) {
	a, plan := pad(t, ""), ticks(1)
	a.run(namelessSlider)
	plan.Strokes[0].Width = 10
	a.mustPaint(easel.Job{Plan: plan})
	if width := a.drawing()[0].Width; math.Abs(width-10) > 0.5 {
		t.Errorf("the stroke is %g px wide, want 10", width)
	}

	a = pad(t, "dead=size")
	a.run(namelessSlider)
	result := a.mustPaint(easel.Job{Plan: plan})
	if left := a.count("grip.offsetLeft"); left != 24 || !strings.Contains(result.Found, "put back") {
		t.Errorf("the handle was at 24 and is at %d\n%s", left, result.Found)
	}
}
