package page

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestProjectionFitsItsCornersAndInverts(t *testing.T) {
	near := func(a, b Point) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 1e-6 }
	rapid.Check(t, func(t *rapid.T) {
		corners := quad{0, 0, 400, 0, 400, 300, 0, 300}
		for i := range corners {
			corners[i] += rapid.Float64Range(-60, 60).Draw(t, "nudge")
		}
		width, height := rapid.Float64Range(1, 2000).Draw(t, "width"), rapid.Float64Range(1, 2000).Draw(t, "height")
		m, ok := corners.fit(width, height)
		for i, corner := range []Point{{0, 0}, {width, 0}, {width, height}, {0, height}} {
			if got := m.Apply(corner); !ok || !near(got, Point{corners[2*i], corners[2*i+1]}) {
				t.Fatalf("corner %d lands at %v", i, got)
			}
		}
		inside := Point{width * rapid.Float64Range(0, 1).Draw(t, "x"), height * rapid.Float64Range(0, 1).Draw(t, "y")}
		if back := m.Then(m.Inverse()).Apply(inside); !near(back, inside) {
			t.Fatalf("%v comes back as %v", inside, back)
		}
	})
}
