package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/page"
)

// arcs returns seeded, curved strokes of eight points, in one colour.
func arcs(count int) *artist.Plan {
	random := rand.New(rand.NewPCG(5, 8))
	plan := &artist.Plan{Width: 560, Height: 480, Background: artist.Color{R: 255, G: 255, B: 255}}
	for range count {
		at := artist.Point{X: 75 + 410*random.Float64(), Y: 75 + 330*random.Float64()}
		heading, bend := 2*math.Pi*random.Float64(), 0.3*random.Float64()-0.15
		stroke := artist.Stroke{Width: 3}
		for range 8 {
			stroke.Points = append(stroke.Points, at)
			at, heading = at.Add(artist.Point{X: 9 * math.Cos(heading), Y: 9 * math.Sin(heading)}), heading+bend
		}
		plan.Strokes = append(plan.Strokes, stroke)
	}
	return plan
}

// speed times a replayed plan, guarded and verified, against a Playwright loop that sends the same strokes.
func (b bench) speed(ctx context.Context) (failures error) {
	table := report.NewColumns(os.Stdout, "Eight-point strokes a second (target: 10 times the loop in bursts; 2 times and within 2 px on apps that throttle)",
		"App", "Pace", "Underpaint", "Mouse loop", "Ratio", "Bare pipeline", "Loop's ink from ours", "Its pointer from ours", "Target")
	for app := range strings.SplitSeq(*apps, ",") {
		if err := b.speedRow(ctx, table, app); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", app, err))
		}
	}
	return failures
}

func (b bench) speedRow(ctx context.Context, table *report.Table, app string) error {
	profile, facts, err := b.calibrate(ctx, app)
	if err != nil {
		return err
	}
	plan := arcs(*timed)
	r, err := b.paint(ctx, app, "speed", easel.Job{Plan: plan, Profile: profile})
	if err != nil {
		return err
	}
	paths := onSurface(plan, r.Region)
	theirs, err := b.loop(ctx, app, facts, paths)
	if err != nil {
		return err
	}
	rate, loopRate := float64(len(paths))/r.Seconds.Paint, float64(len(paths))/theirs.Seconds
	pace, bare, inkGap, pointerGap, met := "bursts", "", "", "", rate >= 10*loopRate
	if facts.Brush.Pace.Burst {
		seconds, err := b.bare(ctx, app, profile, facts, paths)
		if err != nil {
			return err
		}
		bare = fmt.Sprintf("%.0f", float64(len(paths))/seconds)
	} else {
		ink, pointer, err := b.apart(ctx, app, profile, facts)
		if err != nil {
			return err
		}
		pace, met = "throttles", rate >= 2*loopRate && ink <= 2
		inkGap, pointerGap = fmt.Sprintf("%.1f px", ink), fmt.Sprintf("%.1f px", pointer)
	}
	table.Row(app, pace, fmt.Sprintf("%.1f", rate), fmt.Sprintf("%.1f", loopRate), fmt.Sprintf("%.1fx", rate/loopRate), bare, inkGap, pointerGap, verdict(met))
	return nil
}

// onSurface returns the plan's paths where a replay puts them: in the middle of the region.
func onSurface(plan *artist.Plan, region page.Rect) (paths [][]page.Point) {
	left, top := region.X+float64((int(region.Width)-plan.Width)/2), region.Y+float64((int(region.Height)-plan.Height)/2)
	for _, stroke := range plan.Strokes {
		var path []page.Point
		for _, p := range stroke.Points {
			path = append(path, page.Point{X: left + p.X, Y: top + p.Y})
		}
		paths = append(paths, path)
	}
	return paths
}

// looped is what the mouse loop made of some strokes. Picture is a PNG of the surface.
type looped struct {
	Seconds float64
	Drawing []drawn
	Picture []byte
}

func (b bench) loop(ctx context.Context, app string, facts known, paths [][]page.Point) (answer looped, err error) {
	request := map[string]any{"url": b.url(app), "surface": facts.Tools.Surface, "paths": paths}
	if facts.Tools.Pen != nil {
		request["pen"] = facts.Tools.Pen.Selector
	}
	err = harness.Node(ctx, "apps/loop.mjs", request, &answer)
	return answer, err
}

// bare times the same strokes with no guard and no verdicts, and lets the browser merge their moves.
// Only the browser and the app's own handlers then set the pace, so nothing can be faster.
func (b bench) bare(ctx context.Context, app string, profile *easel.Profile, facts known, paths [][]page.Point) (float64, error) {
	if _, err := b.paint(ctx, app, "pen", easel.Job{Plan: arcs(1), Profile: profile}); err != nil {
		return 0, err
	}
	tab := b.Page()
	surface, err := tab.Find(ctx, "", facts.Tools.Surface)
	if err != nil {
		return 0, err
	}
	geometry, err := surface.Geometry(ctx)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	err = harness.Unguarded(ctx, b.Page(), geometry.ToViewport, paths, false)
	return time.Since(began).Seconds(), err
}
