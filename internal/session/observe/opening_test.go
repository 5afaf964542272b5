package observe

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/underpaint/underpaint/tap"
)

func TestAFirstLookEndsEarlyOnlyWhereThingsJustMoveAbout(t *testing.T) {
	ball := func(frame int) tap.Box { return tap.Box{X: float64(5 * frame), Width: 9, Height: 9} }
	// A reading is taken every 120 ms.
	timed := func(format string, first, rate float64, others ...string) func(int) tap.Canvas {
		return func(f int) tap.Canvas {
			return canvasWith(append([]string{fmt.Sprintf(format, first+rate*0.12*float64(f))}, others...), ball(f))
		}
	}
	for name, c := range map[string]struct {
		draw func(frame int) tap.Canvas
		// ends is the reading that ends the wait, or 0 for none.
		ends int
	}{
		"a ball under a title":        {func(f int) tap.Canvas { return canvasWith([]string{"Play"}, ball(f)) }, 4},
		"words that come late":        {func(f int) tap.Canvas { return canvasWith([]string{"One", "Two"}[:min(f/2+1, 2)], ball(f)) }, 5},
		"a number that counts":        {func(f int) tap.Canvas { return canvasWith([]string{strconv.Itoa(f)}, ball(f)) }, 0},
		"a stopwatch":                 {timed("Time %.2f s", 7, 1, "Score 0"), 4},
		"a clock with minutes":        {timed("1:%04.1f", 20, 1), 4},
		"a slow count":                {timed("%.2f%%", 0, 0.5), 0},
		"a fast count":                {timed("%.2f%%", 0, 1.5), 0},
		"a countdown":                 {timed("Starts in %.2f", 9, -1), 0},
		"a clock among other numbers": {timed("%.2f", 0, 1, "5"), 0},
		"nothing moves":               {func(int) tap.Canvas { return canvasWith(nil, ball(0)) }, 0},
		"a bar that grows":            {func(f int) tap.Canvas { return canvasWith(nil, tap.Box{Width: 9, Height: float64(f)}) }, 0},
	} {
		o, last, ends := opening{canvasReader: &canvasReader{}}, facts{}, 0
		for frame := 1; frame < 40 && ends == 0; frame++ {
			list := c.draw(frame).List
			list.Width, list.Height, list.Unsettled = 400, 400, true
			o.lists = []tap.List{list}
			now := drawingFacts(o.lists)
			if o.keepsMoving(last.differences(now), time.UnixMilli(int64(120*frame))) {
				ends = frame
			}
			last = now
		}
		if ends != c.ends {
			t.Errorf("%s: the wait ended at reading %d, want %d", name, ends, c.ends)
		}
	}
}
