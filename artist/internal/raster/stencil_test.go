package raster

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/geom"
)

func TestCoverageFollowsTheDistanceToTheLine(t *testing.T) {
	const width, height = 30, 20
	stencil := NewStencil(width, height)
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) geom.Point {
			return geom.Point{X: float64(rapid.IntRange(-80, 200).Draw(t, "x")) / 4, Y: float64(rapid.IntRange(-80, 160).Draw(t, "y")) / 4}
		}), 1, 4).Draw(t, "line")
		brush := rapid.Float64Range(1, 25).Draw(t, "brush")
		var got [width * height]float64
		for _, spot := range stencil.Cut(line, brush) {
			got[spot.Index] += float64(spot.Share)
		}
		for i, share := range got {
			distance := geom.ToLine(geom.Point{X: float64(i%width) + 0.5, Y: float64(i/width) + 0.5}, line)
			if want := min(max(brush/2+0.5-distance, 0), 1); math.Abs(share-want) > 0.002 {
				t.Fatalf("pixel %d,%d is covered %.3f, want %.3f", i%width, i/width, share, want)
			}
		}
	})
}
