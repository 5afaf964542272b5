// Package raster finds the pixels that a round brush covers, and by how much.
package raster

import (
	"math"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// Capsule is one segment of a round brush, clipped to a raster. Coverage falls
// from 1 to 0 over the pixel that straddles its outline.
type Capsule struct {
	// Top and Bottom are the first row and the row after the last.
	Top, Bottom int
	// DX and DY are the segment's direction.
	DX, DY float32

	x, y        float32 // the start, measured from the centre of pixel (0, 0)
	half, reach float32 // half the length; the distance at which coverage ends
	most        float32 // full coverage, which is below 1 for a brush thinner than a pixel
	core        float32 // the squared distance up to which coverage is full
	left, right float32
	slope, slab float32 // the centre line's run per row, and half a row's extent around it
}

// Set makes c the segment from a to b on a raster of the given size.
func (c *Capsule) Set(a, b geom.Point, brush float64, width, height int) {
	c.x, c.y = float32(a.X-0.5), float32(a.Y-0.5)
	dx, dy := float32(b.X-a.X), float32(b.Y-a.Y)
	length := float32(math.Sqrt(float64(dx*dx + dy*dy)))
	c.DX, c.DY, c.half = 1, 0, length/2
	if length > 0 {
		c.DX, c.DY = dx/length, dy/length
	}
	c.reach, c.most = float32(brush/2+0.5), 1
	if brush < 1 {
		c.reach, c.most = 1, float32(brush)
	}
	c.core = (c.reach - 1) * (c.reach - 1)
	top, bottom := ordered(c.y, c.y+dy)
	c.Top, c.Bottom = max(int(top-c.reach+1), 0), min(int(bottom+c.reach+1), height)
	left, right := ordered(c.x, c.x+dx)
	c.left, _ = ordered(float32(width), left-c.reach)
	_, c.left = ordered(-1, c.left)
	c.right, _ = ordered(float32(width-1), right+c.reach)
	c.slope, c.slab = 0, 1e9
	if steep := abs(c.DY); steep > 1e-3 {
		c.slope, c.slab = c.DX/c.DY, c.reach/steep
	}
}

// Span returns the columns of a row, from first to before end, outside which nothing is covered.
func (c *Capsule) Span(row int) (first, end int) {
	centre := c.x + (float32(row)-c.y)*c.slope
	left, right := centre-c.slab, centre+c.slab
	if left < c.left {
		left = c.left
	}
	if right > c.right {
		right = c.right
	}
	return int(left + 1), int(right + 1)
}

// Locate returns a pixel's offset from the segment's middle. One column to the
// right adds DX to along and DY to across.
func (c *Capsule) Locate(column, row int) (along, across float32) {
	x, y := float32(column)-c.x, float32(row)-c.y
	return x*c.DX + y*c.DY - c.half, x*c.DY - y*c.DX
}

// Coverage returns the covered share of the pixel at an offset; zero or less is none.
func (c *Capsule) Coverage(along, across float32) float32 {
	square := across * across
	if along*along > c.half*c.half {
		beyond := abs(along) - c.half
		square += beyond * beyond
	}
	if square <= c.core {
		return c.most
	}
	return (c.reach - float32(math.Sqrt(float64(square)))) * c.most
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// ordered avoids the built-in min and max, whose care for NaN is slow.
func ordered(a, b float32) (low, high float32) {
	if a < b {
		return a, b
	}
	return b, a
}
