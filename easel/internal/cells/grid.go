// Package cells measures, plans for and simulates a pixel grid: an app whose ink fills whole squares.
package cells

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// Smallest is the side of the smallest cell. Finer ones are as good as a square brush.
const Smallest = 4

// Grid is the cells that take ink, in the surface's CSS pixels.
type Grid struct {
	// X and Y are the top left corner of the first cell, and Cell is the side of each.
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Cell    float64 `json:"cell"`
	Columns int     `json:"columns"`
	Rows    int     `json:"rows"`
}

// Validate says what to write in place of a field that is out of range.
func (g Grid) Validate() error {
	switch {
	case !(g.Cell >= 1 && g.Cell <= artist.MaxWidth):
		return fmt.Errorf("cell: %g is out of range: use 1 to %d", g.Cell, artist.MaxWidth)
	case min(g.Columns, g.Rows) < 1 || float64(max(g.Columns, g.Rows))*g.Cell > artist.MaxSide:
		return fmt.Errorf("columns and rows: use at least 1 of each, and at most %d pixels a side", artist.MaxSide)
	}
	return nil
}

// span returns the pixels of a block of cells.
func (g Grid) span(block image.Rectangle) image.Rectangle {
	edge := func(origin float64, index int) int { return int(math.Round(origin + float64(index)*g.Cell)) }
	return image.Rect(edge(g.X, block.Min.X), edge(g.Y, block.Min.Y), edge(g.X, block.Max.X), edge(g.Y, block.Max.Y))
}

func (g Grid) square(cell image.Point) image.Rectangle {
	return g.span(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
}

// Bounds returns the pixels of all cells.
func (g Grid) Bounds() image.Rectangle { return g.span(image.Rect(0, 0, g.Columns, g.Rows)) }

// Within returns the cells that lie whole in an area. It has none if there are none.
func (g Grid) Within(area image.Rectangle) Grid {
	const slack = 0.49
	along := func(origin float64, count, low, high int) (float64, int) {
		first := max(math.Ceil((float64(low)-slack-origin)/g.Cell), 0)
		end := min(math.Floor((float64(high)+slack-origin)/g.Cell), float64(count))
		return origin + first*g.Cell, max(int(end-first), 0)
	}
	g.X, g.Columns = along(g.X, g.Columns, area.Min.X, area.Max.X)
	g.Y, g.Rows = along(g.Y, g.Rows, area.Min.Y, area.Max.Y)
	return g
}

// From returns the grid with its coordinates counted from a corner.
func (g Grid) From(corner image.Point) Grid {
	g.X, g.Y = g.X-float64(corner.X), g.Y-float64(corner.Y)
	return g
}

// Over returns the grid continued over all of an area.
func (g Grid) Over(area image.Rectangle) Grid {
	g.X -= g.Cell * math.Ceil((g.X-float64(area.Min.X))/g.Cell)
	g.Y -= g.Cell * math.Ceil((g.Y-float64(area.Min.Y))/g.Cell)
	g.Columns, g.Rows = math.MaxInt32, math.MaxInt32
	return g.Within(area)
}

// Draw fills the cells that some strokes pass through.
func (g Grid) Draw(canvas *image.RGBA, strokes []artist.Stroke) {
	for _, stroke := range strokes {
		ink, last := image.NewUniform(stroke.Color), image.Pt(-1, -1)
		for _, at := range geom.Subdivide(stroke.Points, g.Cell/2) {
			cell := image.Pt(int(math.Floor((at.X-g.X)/g.Cell)), int(math.Floor((at.Y-g.Y)/g.Cell)))
			if cell != last && cell.In(image.Rect(0, 0, g.Columns, g.Rows)) {
				draw.Draw(canvas, g.square(cell), ink, image.Point{}, draw.Src)
			}
			last = cell
		}
	}
}

// Measure finds the grid in the ink of slanting lines, whose edges are stairs on one. It has the cells that the ink spans.
func Measure(before, after *image.RGBA, ink artist.Color) (Grid, bool) {
	const regular = 0.8
	inked := func(x, y int) bool {
		at := image.Pt(x, y)
		was, is := probe.ColorAt(before, at), probe.ColorAt(after, at)
		return at.In(after.Rect) && probe.Apart(was, is) >= probe.Noticeable && probe.Apart(is, ink) < probe.Apart(is, was)
	}
	across, down, box := edges{}, edges{}, image.Rectangle{}
	for y := after.Rect.Min.Y + 1; y < after.Rect.Max.Y; y++ {
		for x := after.Rect.Min.X + 1; x < after.Rect.Max.X; x++ {
			here := inked(x, y)
			if here {
				box = box.Union(image.Rect(x-1, y-1, x+1, y+1))
			}
			if here != inked(x-1, y) {
				across[x]++
			}
			if here != inked(x, y-1) {
				down[y]++
			}
		}
	}
	// Every fraction of the true side fits too, so the search goes down, and ends on the first peak.
	side, top, long := 0.0, regular, float64(max(box.Dx(), box.Dy()))
	for cell := float64(min(box.Dx(), box.Dy())) / 3; cell >= Smallest && cell > 0.8*side; cell -= cell * cell / (200 * long) {
		if fit := (cmplx.Abs(across.phase(cell)) + cmplx.Abs(down.phase(cell))) / 2; fit > top {
			side, top = cell, fit
		}
	}
	if side == 0 {
		return Grid{}, false
	}
	origin := func(e edges) float64 { return cmplx.Phase(e.phase(side)) / (2 * math.Pi) * side }
	g := Grid{X: origin(across), Y: origin(down), Cell: side}.Over(box.Inset(-int(side / 3)))
	g.X, g.Y, g.Cell = scalar.Round(g.X, 2), scalar.Round(g.Y, 2), scalar.Round(g.Cell, 3)
	return g, true
}

// edges counts, by place along one axis, the pixels at which ink starts or ends.
type edges map[int]float64

// phase returns the mean of the places as angles of a period. Its length is 1 if they are all a period apart.
func (e edges) phase(period float64) complex128 {
	sum, total := complex(0, 0), 0.0
	for at, count := range e {
		sum, total = sum+cmplx.Rect(count, 2*math.Pi*float64(at)/period), total+count
	}
	return sum / complex(max(total, 1), 0)
}
