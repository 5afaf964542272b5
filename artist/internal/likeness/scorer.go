package likeness

import (
	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// forbiddenLoss is the loss for touching one forbidden pixel.
const forbiddenLoss = 1e9

// stagger shifts the sampled columns from row to row, so that no direction is favoured.
var stagger = [8]int{0, 5, 2, 7, 4, 1, 6, 3}

// scorer scores segments of one stroke without painting them.
type scorer struct {
	stack  *stack
	color  palette.RGB
	brush  float64
	stride int           // a power of two: one pixel in so many is sampled
	laid   []raster.Spot // the cover that each laid pixel had before
}

// score returns the error that a segment would remove, beyond what the laid segments do.
// With lay set, it joins them.
func (sc *scorer) score(a, b geom.Point, lay bool) float32 {
	var capsule raster.Capsule
	width, opacity := sc.stack.problem.Width, sc.stack.problem.Opacity
	capsule.Set(a, b, sc.brush, width, sc.stack.problem.Height)
	if sc.stack.room.Values != nil && sc.touchesForbidden(a, b, &capsule) {
		return -forbiddenLoss
	}
	cells, color, stride, pixelCost := sc.stack.cells, sc.color, sc.stride, sc.stack.pixelCost
	stepAlong, stepAcross := capsule.DX*float32(stride), capsule.DY*float32(stride)
	var gain float32
	for row := capsule.Top; row < capsule.Bottom; row++ {
		first, end := capsule.Span(row)
		first += (stagger[row&7] - first) & (stride - 1)
		along, across := capsule.Locate(first, row)
		for i, stop := row*width+first, row*width+end; i < stop; i += stride {
			alpha := capsule.Coverage(along, across) * opacity
			along, across = along+stepAlong, across+stepAcross
			c := &cells[i]
			if alpha <= c.cover {
				continue
			}
			change := color.Sub(c.have)
			gain += (alpha - c.cover) * (c.weight*(2*c.want.Sub(c.have).Dot(change)-(alpha+c.cover)*change.Dot(change)) - pixelCost)
			if lay {
				sc.laid = append(sc.laid, raster.Spot{Index: int32(i), Share: c.cover})
				c.cover = alpha
			}
		}
	}
	return gain * float32(stride)
}

// touchesForbidden reports whether a segment touches a forbidden pixel. It looks at the pixels only if one is near.
func (sc *scorer) touchesForbidden(a, b geom.Point, capsule *raster.Capsule) bool {
	heading := geom.Unit(b.Sub(a))
	for gone, length := 0.0, geom.Distance(a, b); gone <= length; {
		// Distances on the grid run up to a tenth over.
		free := 0.9*sc.stack.clearance(a.Add(heading.Mul(gone)), 1.12*sc.brush) - 1
		if free < 0.5 {
			return sc.touches(capsule)
		}
		gone += free
	}
	return false
}

func (sc *scorer) touches(capsule *raster.Capsule) bool {
	for row := capsule.Top; row < capsule.Bottom; row++ {
		room := sc.stack.room.Values[row*sc.stack.problem.Width:]
		for column, end := capsule.Span(row); column < end; column += max(int(room[column]), 1) {
			if room[column] == 0 && capsule.Coverage(capsule.Locate(column, row)) > 0 {
				return true
			}
		}
	}
	return false
}

// lay joins a polyline to the laid segments.
func (sc *scorer) lay(line []geom.Point) {
	for i := 1; i < len(line); i++ {
		sc.score(line[i-1], line[i], true)
	}
}

// rewind takes back all but the first count laid pixels.
func (sc *scorer) rewind(count int) {
	for i := len(sc.laid) - 1; i >= count; i-- {
		sc.stack.cells[sc.laid[i].Index].cover = sc.laid[i].Share
	}
	sc.laid = sc.laid[:count]
}

// around scores the one or two segments that meet at point k of a line.
func (sc *scorer) around(line []geom.Point, k int) float32 {
	switch {
	case len(line) == 1:
		return sc.score(line[0], line[0], false)
	case k == 0:
		return sc.score(line[0], line[1], false)
	case k == len(line)-1:
		return sc.score(line[k-1], line[k], false)
	}
	count := len(sc.laid)
	gain := sc.score(line[k-1], line[k], true) + sc.score(line[k], line[k+1], false)
	sc.rewind(count)
	return gain
}
