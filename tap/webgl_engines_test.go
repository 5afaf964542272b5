package tap

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestWebGLLabelsOfEachEngine(t *testing.T) {
	for _, engine := range []string{"phaser", "pixi", "three", "babylon", "playcanvas"} {
		t.Run(engine, func(t *testing.T) {
			tab := testbed.Open(t, "/labels/?engine="+engine, Scripts()...)
			testbed.Until(t, tab, "window.app")
			for seed := range 2 {
				var labels []struct {
					Text      string
					X, Y      float64
					IsCovered bool
				}
				testbed.Eval(t, tab, fmt.Sprintf("app.show(%d)", seed), &labels)
				canvas := Arrange(only(t, tab, Options{Settle: -1}))
				lines, shown := linesOf(canvas), 0
				for _, label := range labels {
					if label.IsCovered {
						continue
					}
					shown++
					if !slices.ContainsFunc(lines, func(line Line) bool {
						return line.Text == label.Text && math.Hypot(line.Box.Center().X-label.X, line.Box.Center().Y-label.Y) < 5
					}) {
						t.Errorf("seed %d: %q is not listed at %.0f,%.0f", seed, label.Text, label.X, label.Y)
					}
				}
				covers := slices.DeleteFunc(canvas.List.Shapes, func(s Shape) bool { return s.Fill == nil || s.Fill.Color.B < 2*s.Fill.Color.R || s.Fill.Color.R > 100 })
				if len(lines) != shown || len(covers) != len(labels)-shown || canvas.Unread != "" || t.Failed() {
					t.Fatalf("seed %d shows %d labels and %d covers, but the canvas reads:\n%s", seed, shown, len(labels)-shown, canvas.Describe(0))
				}
			}
		})
	}
}

// linesOf returns a canvas's lines and the cells of its tables.
func linesOf(canvas Canvas) []Line {
	lines := canvas.Lines
	for _, table := range canvas.Tables {
		lines = append(lines, slices.Concat(table.Rows...)...)
	}
	return slices.DeleteFunc(lines, func(line Line) bool { return line.Text == "" })
}

func TestWebGLTerminal(t *testing.T) {
	tab := testbed.Open(t, "/labels/?engine=xterm", Scripts()...)
	testbed.Until(t, tab, "window.app")
	testbed.Eval(t, tab, `app.run(({ write }) => write("build 4417 \x1b[31mFAILED\x1b[0m: all_ill.js, -1 | x\r\n$ make \x1b[7mtest\x1b[0m"))`, nil)
	lists := read(t, tab, Options{})
	at := slices.IndexFunc(lists, isWebGL)
	wantTexts(t, textsOf(linesOf(Arrange(lists[at]))), "build 4417 FAILED: all_ill.js, -1 | x", "$ make test")
	if lists[at].Unread != "" {
		t.Errorf("unread: %s", lists[at].Unread)
	}
}
