package observe

import (
	"context"
	"strconv"
	"testing"
	"time"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

// readings plays a drawing frame by frame, and returns how many frames a wait for rest took.
func readings(t *testing.T, m *motion, frame *int, deadline time.Time, draw func(frame int) facts) int {
	t.Helper()
	first := *frame
	_, err := m.awaitRest(t.Context(), func(context.Context, time.Duration) ([]fact, error) {
		*frame++
		before := m.last
		m.last = draw(*frame)
		return before.differences(m.last), nil
	}, nil, 0, deadline)
	if err != nil {
		t.Fatal(err)
	}
	return *frame - first
}

func TestOnlyWhatIsNotEndlessIsWaitedFor(t *testing.T) {
	drawing := func(ball, score int) facts {
		lines := []string{"Time " + strconv.Itoa(ball), "Score " + strconv.Itoa(score)}
		return drawingFacts([]tap.List{canvasWith(lines, tap.Box{X: float64(5 * ball), Width: 9, Height: 9}).List})
	}
	scene := func(ball, door int) facts {
		return sceneFacts([]gl.Scene{{Ref: "e1", Objects: []gl.Object{
			{Path: "shot#" + strconv.Itoa(ball), Box: page.Rect{X: float64(5 * ball)}}, {Path: "door", Box: page.Rect{X: float64(5 * door)}},
		}}})
	}
	for name, show := range map[string]func(int, int) facts{"drawing": drawing, "scene": scene} {
		m, frame, never := &motion{last: show(0, 0)}, 0, time.Now().Add(time.Hour)
		check := func(what string, want int, deadline time.Time, draw func(int) facts) {
			if got := readings(t, m, &frame, deadline, draw); got != want {
				t.Errorf("%s, %s: %d readings, want %d", name, what, got, want)
			}
		}
		check("at first", 3, time.Time{}, func(f int) facts { return show(f, 0) })
		check("moving as before", 1, never, func(f int) facts { return show(f, 0) })
		check("something else changes until frame 10", 7, never, func(f int) facts { return show(f, min(f, 10)) })
		for range 4 {
			check("at rest", 1, never, func(int) facts { return show(11, 10) })
		}
		check("moving anew until frame 20", 6, never, func(f int) facts { return show(min(f, 20), 10) })
	}
}
