// Package stray finds the ink on a painting that none of its strokes accounts for.
package stray

import (
	"cmp"
	"image"
	"slices"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/internal/base/geom"
)

const (
	// distinct is how far a pixel has to be from every colour that could be there.
	distinct = 32
	// leastPixels is the smallest region that counts, and cell the side of the squares in which pixels are gathered.
	leastPixels, cell = 40, 8
	// tile is the side of the squares by which strokes are looked up.
	tile = 32
)

// Painting is what should be on a canvas. Its pictures have the same bounds.
type Painting struct {
	// Start is the canvas before the strokes, and Expected their simulation on it.
	Start, Expected *image.RGBA
	// Strokes have their points counted from Corner.
	Strokes []artist.Stroke
	Corner  image.Point
	// Leeway is how many pixels the app's ink may lie from the simulation's.
	Leeway float64
}

// reach allows for the corners of a square brush, and for one that swells.
func (p Painting) reach(stroke artist.Stroke) float64 { return 0.75*stroke.Width + p.Leeway }

// Find returns the regions of stray ink in a picture of the canvas, largest first.
//
// A pixel is accounted for by any stroke that passes near it, not only by the last: an app's brush is
// never quite the simulation's, and where it is thinner the paint below shows.
func (p Painting) Find(seen *image.RGBA) []image.Rectangle {
	tiles := p.tiles()
	cells := map[image.Point]*region{}
	for y := seen.Rect.Min.Y; y < seen.Rect.Max.Y; y++ {
		for x := seen.Rect.Min.X; x < seen.Rect.Max.X; x++ {
			at := image.Pt(x, y)
			if p.accounted(at, probe.ColorAt(seen, at), tiles) {
				continue
			}
			key := at.Div(cell)
			cells[key] = cmp.Or(cells[key], &region{})
			cells[key].add(region{1, image.Rect(x, y, x+1, y+1)})
		}
	}
	return gather(cells)
}

// tiles lists the strokes that may reach each tile, the last first.
func (p Painting) tiles() map[image.Point][]int {
	tiles := map[image.Point][]int{}
	for index, stroke := range slices.Backward(p.Strokes) {
		box := geom.Bounds(stroke.Points).Grow(p.reach(stroke) + 1)
		low, high := image.Pt(int(box.Min.X), int(box.Min.Y)).Add(p.Corner).Div(tile), image.Pt(int(box.Max.X), int(box.Max.Y)).Add(p.Corner).Div(tile)
		for y := low.Y; y <= high.Y; y++ {
			for x := low.X; x <= high.X; x++ {
				tiles[image.Pt(x, y)] = append(tiles[image.Pt(x, y)], index)
			}
		}
	}
	return tiles
}

func (p Painting) accounted(at image.Point, is artist.Color, tiles map[image.Point][]int) bool {
	expected, start := probe.ColorAt(p.Expected, at), probe.ColorAt(p.Start, at)
	if probe.Apart(is, expected) <= distinct || between(is, expected, start) {
		return true
	}
	centre := geom.Point{X: float64(at.X-p.Corner.X) + 0.5, Y: float64(at.Y-p.Corner.Y) + 0.5}
	return slices.ContainsFunc(tiles[at.Div(tile)], func(index int) bool {
		stroke := p.Strokes[index]
		return (between(is, expected, stroke.Color) || between(is, start, stroke.Color)) && geom.ToLine(centre, stroke.Points) <= p.reach(stroke)
	})
}

// between reports whether a colour is a blend of two others, as the pixels at an edge are.
func between(c, from, to artist.Color) bool {
	return probe.Apart(c, probe.Mix(from, to, min(max(probe.Share(c, from, to), 0), 1))) <= distinct
}

type region struct {
	pixels int
	box    image.Rectangle
}

func (r *region) add(other region) { r.pixels, r.box = r.pixels+other.pixels, r.box.Union(other.box) }

// gather joins the cells that touch. One with a few pixels is the noise of an edge.
func gather(cells map[image.Point]*region) (boxes []image.Rectangle) {
	const fewPixels = 4
	var found []region
	for first := range cells {
		var whole region
		for queue := []image.Point{first}; len(queue) > 0; queue = queue[1:] {
			part := cells[queue[0]]
			if delete(cells, queue[0]); part == nil || part.pixels < fewPixels {
				continue
			}
			whole.add(*part)
			for i := range 9 {
				queue = append(queue, queue[0].Add(image.Pt(i%3-1, i/3-1)))
			}
		}
		if whole.pixels >= leastPixels {
			found = append(found, whole)
		}
	}
	slices.SortFunc(found, func(a, b region) int {
		return cmp.Or(b.pixels-a.pixels, a.box.Min.Y-b.box.Min.Y, a.box.Min.X-b.box.Min.X)
	})
	for _, r := range found {
		boxes = append(boxes, r.box)
	}
	return boxes
}
