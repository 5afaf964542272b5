package artist

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// tiling tells which tiles of a coarse grid a stroke can touch.
type tiling struct {
	size    float64
	count   int
	stencil *raster.Stencil
}

func newTiling(width, height int) tiling {
	size := max(2, math.Sqrt(float64(width*height))/200)
	columns, rows := int(float64(width)/size)+1, int(float64(height)/size)+1
	return tiling{size, columns * rows, raster.NewStencil(columns, rows)}
}

// under returns the tiles within margin pixels of a stroke. They are valid until the next call.
func (t tiling) under(stroke Stroke, margin float64) []raster.Spot {
	line := make([]Point, len(stroke.Points))
	for i, p := range stroke.Points {
		line[i] = p.Mul(1 / t.size)
	}
	// The stencil reaches half a tile past a brush, and a tile's corner is 0.71 from its centre.
	return t.stencil.Cut(line, max((stroke.Width+2*margin)/t.size+0.5, 1))
}

// eachTool calls visit with each run of strokes that share a colour and a width.
func eachTool(strokes []Stroke, visit func(run []Stroke)) {
	for len(strokes) > 0 {
		end := 1
		for end < len(strokes) && strokes[end].tool() == strokes[0].tool() {
			end++
		}
		visit(strokes[:end])
		strokes = strokes[end:]
	}
}

type tool struct {
	color Color
	width float64
}

func (s Stroke) tool() tool { return tool{s.Color, s.Width} }

// spread reorders each run of one tool, in place, into waves of strokes that do not
// touch, which the executor can verify together. Each wave snakes down the canvas.
func spread(strokes []Stroke, width, height int) {
	type placed struct {
		Stroke
		wave, band int
		along      float64
	}
	tiles := newTiling(width, height)
	waves := make([]uint64, tiles.count) // a bit for each wave that has used the tile
	eachTool(strokes, func(run []Stroke) {
		order := make([]placed, len(run))
		bandHeight := 2 * float64(height) / math.Sqrt(float64(len(run)))
		for i, stroke := range run {
			under, taken := tiles.under(stroke, 2), uint64(0)
			for _, tile := range under {
				taken |= waves[tile.Index]
			}
			middle := geom.Lerp(stroke.Points[0], stroke.Points[len(stroke.Points)-1], 0.5)
			band := int(middle.Y / bandHeight)
			order[i] = placed{stroke, bits.TrailingZeros64(^taken), band, middle.X * float64(1-band%2*2)}
			for _, tile := range under {
				waves[tile.Index] |= 1 << order[i].wave
			}
		}
		slices.SortStableFunc(order, func(a, b placed) int {
			return cmp.Or(a.wave-b.wave, a.band-b.band, cmp.Compare(a.along, b.along))
		})
		for i, next := range order {
			run[i] = next.Stroke
			for _, tile := range tiles.under(next.Stroke, 2) {
				waves[tile.Index] = 0
			}
		}
	})
}
