package pixels

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// DefaultGap is the Gap of Options that leave it 0.
const DefaultGap = 8

// Options tune Diff. With the zero value, every change to a pixel that is not fully transparent counts.
type Options struct {
	// Threshold is the colour difference, as CIE76 ΔE, up to which a pixel counts as unchanged.
	// About 2.3 is just noticeable, and black against white is 100.
	Threshold float64
	// IgnoreAntialiasing leaves out pixels that only smooth an edge differently.
	IgnoreAntialiasing bool
	// Gap is how many unchanged pixels may lie between two changes of one region, across and down.
	// 0 means DefaultGap; a negative Gap joins only changes that touch.
	Gap int
}

// A Difference says where two pictures differ.
type Difference struct {
	// Changed counts the pixels that differ.
	Changed int `json:"changed"`
	// Antialiased counts the further pixels that IgnoreAntialiasing left out.
	Antialiased int `json:"antialiased"`
	// Regions holds every changed pixel once, in reading order of each region's first pixel.
	Regions []Region `json:"regions"`

	changed, antialiased mask
}

// Diff compares two pictures of one size. Coordinates count from their top left corners.
func Diff(a, b image.Image, options Options) (*Difference, error) {
	if options.Threshold < 0 || math.IsNaN(options.Threshold) || math.IsInf(options.Threshold, 0) {
		return nil, fault.Input("the threshold must be a finite number of 0 or more, not %v", options.Threshold)
	}
	first, second, err := pair(a, b)
	if err != nil {
		return nil, err
	}
	size := first.Rect.Size()
	d := &Difference{changed: newMask(size)}
	if options.IgnoreAntialiasing {
		d.antialiased = newMask(size)
	}
	c := comparison{first, second, options, sharedLab(), d}
	inBands(size, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			c.compareRow(y)
		}
	})
	gap := options.Gap
	if gap == 0 {
		gap = DefaultGap
	}
	d.Changed, d.Antialiased = d.changed.count(), d.antialiased.count()
	d.Regions = regionsOf(d.changed, min(max(gap, 0), max(size.X, size.Y)), d.Changed)
	return d, nil
}

// ChangedAt reports whether the pixel at (x, y) is one of those counted in Changed.
func (d *Difference) ChangedAt(x, y int) bool { return d.changed.has(x, y) }

// A comparison fills the masks of a Difference. Rows may be compared concurrently.
type comparison struct {
	a, b    *image.NRGBA
	options Options
	lab     *labTables
	result  *Difference
}

// compareRow skips an equal row or stretch whole, and judges only the rest.
func (c *comparison) compareRow(y int) {
	rowA, rowB := row(c.a, y), row(c.b, y)
	if bytes.Equal(rowA, rowB) {
		return
	}
	width := len(rowA) / 4
	for start := 0; start < width; start += stretch {
		if start+stretch <= width && equalStretch((*[4 * stretch]byte)(rowA[4*start:]), (*[4 * stretch]byte)(rowB[4*start:])) {
			continue
		}
		for x := start; x < min(start+stretch, width); x++ {
			if p, q := pixelIn(rowA, x), pixelIn(rowB, x); p != q {
				c.judge(x, y, p, q)
			}
		}
	}
}

// stretch is how many pixels are tested for equality at once.
const stretch = 8

func equalStretch(a, b *[4 * stretch]byte) bool {
	word := binary.LittleEndian
	return (word.Uint64(a[:])^word.Uint64(b[:]))|(word.Uint64(a[8:])^word.Uint64(b[8:]))|
		(word.Uint64(a[16:])^word.Uint64(b[16:]))|(word.Uint64(a[24:])^word.Uint64(b[24:])) == 0
}

func (c *comparison) judge(x, y int, p, q pixel) {
	switch {
	case !c.visible(p, q):
	case c.options.IgnoreAntialiasing && (smoothsEdge(c.a, c.b, x, y) || smoothsEdge(c.b, c.a, x, y)):
		c.result.antialiased.set(x, y)
	default:
		c.result.changed.set(x, y)
	}
}

// visible reports whether two unequal pixels differ by more than the threshold, on white or on black.
func (c *comparison) visible(p, q pixel) bool {
	if c.options.Threshold == 0 {
		return p.alpha() > 0 || q.alpha() > 0
	}
	limit := float32(c.options.Threshold * c.options.Threshold)
	if (p & q).alpha() == 255 {
		return c.lab.squaredDistance(p, q) > limit
	}
	return c.lab.squaredDistance(p.over(white), q.over(white)) > limit ||
		c.lab.squaredDistance(p.over(black), q.over(black)) > limit
}
