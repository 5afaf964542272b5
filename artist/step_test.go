package artist

import (
	"bytes"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/geom"
)

func line(c Color, coordinates ...float64) Stroke {
	stroke := Stroke{Color: c, Width: 2}
	for pair := range slices.Chunk(coordinates, 2) {
		stroke.Points = append(stroke.Points, Point{X: pair[0], Y: pair[1]})
	}
	return stroke
}

func planOf(strokes ...Stroke) *Plan {
	return &Plan{Width: 100, Height: 100, Background: white, Opacity: 1, Strokes: strokes}
}

func spreading(p *Plan) *Plan {
	p = p.with(slices.Clone(p.Strokes))
	spread(p.Strokes, p.Width, p.Height)
	return p
}

func TestStepsGiveValidPlansAndSpareTheirInput(t *testing.T) {
	steps := map[string]Step{
		"simplify": Simplify(1), "merge": Merge(3), "order": Order(), "limit": Limit(3),
		"within": Within(30*time.Millisecond, Cost{}), "wobble": Wobble(1, 4), "spread": spreading,
	}
	rapid.Check(t, func(t *rapid.T) {
		plan := anyPlan(t)
		before, _ := plan.MarshalJSON()
		for name, step := range steps {
			if err := step(plan).Validate(); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if after, _ := plan.MarshalJSON(); !bytes.Equal(before, after) {
				t.Fatalf("%s changed its input", name)
			}
		}
	})
}

func TestReorderingKeepsThePicture(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := anyPlan(t)
		want := plan.Preview().Pix
		for _, step := range []Step{Order(), spreading} {
			next := step(plan)
			for i, got := range next.Preview().Pix {
				if difference := int(got) - int(want[i]); difference*difference > 3*3 { // rounding
					t.Fatalf("pixel %d changes by %d", i/4, difference)
				}
			}
			if next.Points() != plan.Points() || runs(next) > runs(plan) {
				t.Fatalf("%d points and %d tools become %d and %d", plan.Points(), runs(plan), next.Points(), runs(next))
			}
		}
	})
}

func runs(p *Plan) (count int) {
	eachTool(p.Strokes, func([]Stroke) { count++ })
	return count
}

func TestOrderGroupsToolsAndShortensTravel(t *testing.T) {
	got := planOf(line(red, 90, 10, 60, 10), line(blue, 10, 50, 90, 50), line(red, 10, 10, 40, 10), line(red, 50, 40, 50, 60)).Apply(Order())
	want := planOf(line(red, 10, 10, 40, 10), line(red, 60, 10, 90, 10), line(blue, 90, 50, 10, 50), line(red, 50, 40, 50, 60))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got.Strokes)
	}
}

func TestSpreadKeepsTouchingStrokesApart(t *testing.T) {
	got := spreading(planOf(line(red, 10, 10, 30, 10), line(red, 20, 5, 20, 15), line(red, 10, 80, 30, 80), line(red, 20, 75, 20, 85))).Strokes
	if geom.Distance(got[0].end(), got[1].end()) < 50 || geom.Distance(got[2].end(), got[3].end()) < 50 {
		t.Errorf("got %v", got)
	}
}

func TestSimplifyAndWobbleStayNear(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan := anyPlan(t)
		for _, step := range []Step{Simplify(3), Wobble(3, 1.4)} {
			for i, stroke := range step(plan).Strokes {
				for _, p := range plan.Strokes[i].Points {
					if distance := distanceTo([]Stroke{stroke}, p); distance > 3 {
						t.Fatalf("%v is left %.2f px away", p, distance)
					}
				}
			}
		}
	})
	if got := planOf(line(red, 0, 0, 10, 0.2, 20, 0, 20, 9)).Apply(Simplify(0.5)).Points(); got != 3 {
		t.Errorf("%d points are left, want 3", got)
	}
}

func TestMergeJoinsOnlyWhatContinues(t *testing.T) {
	plan := planOf(line(red, 0, 0, 5, 5), line(red, 5, 5, 9, 0), line(blue, 9, 0, 9, 9), line(blue, 20, 9, 30, 9))
	if got := plan.Apply(Merge(0.1)).Strokes; len(got) != 3 || !reflect.DeepEqual(got[0], line(red, 0, 0, 5, 5, 9, 0)) {
		t.Errorf("got %v", got)
	}
	if plan.Opacity = 0.5; len(plan.Apply(Merge(0.1)).Strokes) != 4 {
		t.Error("translucent strokes were merged")
	}
}

func TestWithinCountsStrokesPointsAndChanges(t *testing.T) {
	plan := planOf(line(red, 0, 0, 5, 5), line(red, 1, 1), line(blue, 1, 1))
	cost := Cost{Stroke: 1, Point: 10, ColorChange: 100, WidthChange: 1000}
	for seconds, want := range map[int]int{1120: 0, 1121: 1, 1242: 2, 1243: 3} {
		if got := len(plan.Apply(Within(time.Duration(seconds)*time.Second, cost)).Strokes); got != want {
			t.Errorf("%d strokes fit %d s, want %d", got, seconds, want)
		}
	}
}

func TestWobbleCutsNoFinerThanTheLimitOnPointsAllows(t *testing.T) {
	zigzag := Stroke{Points: slices.Repeat([]Point{{X: 1, Y: 1}, {X: 4000, Y: 4000}}, 50), Width: 1}
	plan := &Plan{Width: 4096, Height: 4096, Strokes: slices.Repeat([]Stroke{zigzag}, 3000)}
	if points := len(geom.Subdivide(zigzag.Points, finestStep(plan))) * len(plan.Strokes); points > maxPoints || points < maxPoints/2 {
		t.Errorf("%d points", points)
	}
}
