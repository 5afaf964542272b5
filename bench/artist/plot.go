package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

//go:embed curves.js
var curvesScript string

func measurePlots(ctx context.Context, session *underpaint.Session) error {
	root, err := fixture.Root()
	if err != nil {
		return err
	}
	folder, _ := fixture.Data("svg")
	paths, _ := filepath.Glob(filepath.Join(folder, "*.svg"))
	table := report.New(os.Stdout, "Farthest that a plotted line, or an end of hatching, lies from Chromium's own curve (512 px)")
	for _, path := range append(paths, filepath.Join(root, "demos", "logo", "logo.svg")) {
		worst, err := plotError(ctx, session, path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		table.Check(filepath.Base(path), fmt.Sprintf("%.2f px", worst), "", "at most 0.5 px", worst <= 0.5)
	}
	return nil
}

func plotError(ctx context.Context, session *underpaint.Session, path string) (worst float64, err error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	subject, err := artist.SVG(source)
	if err != nil {
		return 0, err
	}
	options := sized(subject, 512)
	plan, err := artist.Compose(ctx, subject, options)
	if err != nil {
		return 0, err
	}
	arguments, _ := json.Marshal([]any{string(source), options.Width, options.Height}) // plain values
	var runs [][][2]float64
	if err := fixture.Eval(ctx, session.Page(), fmt.Sprintf("(%s)(...%s)", strings.TrimRight(curvesScript, ";\n"), arguments), &runs); err != nil {
		return 0, err
	}
	truth := indexCurves(runs)
	for _, stroke := range plan.Strokes {
		for _, p := range checkpoints(stroke.Points) {
			worst = max(worst, truth.distance(p))
		}
	}
	return worst, nil
}

// checkpoints returns points a pixel apart along a line. A straight line at 45° is hatching, of which only the ends lie on a curve.
func checkpoints(line []artist.Point) []artist.Point {
	if run := line[len(line)-1].Sub(line[0]); len(line) == 2 && math.Abs(run.X+run.Y) < 0.35 {
		return line
	}
	return geom.Subdivide(line, 1)
}

// curves holds short segments by the square of 4 pixels in which they start.
type curves map[image.Point][][2]artist.Point

func squareOf(p artist.Point) image.Point { return image.Pt(int(p.X/4), int(p.Y/4)) }

func indexCurves(runs [][][2]float64) curves {
	index := curves{}
	for _, run := range runs {
		for i, to := range run {
			from := artist.Point{X: run[max(i-1, 0)][0], Y: run[max(i-1, 0)][1]}
			index[squareOf(from)] = append(index[squareOf(from)], [2]artist.Point{from, {X: to[0], Y: to[1]}})
		}
	}
	return index
}

// distance is infinite if no curve is within a few pixels.
func (c curves) distance(p artist.Point) float64 {
	least := math.Inf(1)
	for i := range 9 {
		for _, segment := range c[squareOf(p).Add(image.Pt(i%3-1, i/3-1))] {
			least = min(least, geom.ToSegment(p, segment[0], segment[1]))
		}
	}
	return least
}
