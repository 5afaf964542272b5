package probe

import (
	"image"
	"math"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// CornerDepth is how far across its dash a corner reaches.
const CornerDepth = 36

// lean keeps the turn short of a right angle, from which on some apps stop rounding it.
const lean = 10

// Corner returns a line that runs beside a dash, and turns across it at its end.
func (d Dash) Corner() []geom.Point {
	ends, half := d.At(0, d.Length), d.Side().Mul(CornerDepth/2)
	return []geom.Point{ends[0].Sub(half), d.At(d.Length - lean)[0].Sub(half), ends[1].Add(half)}
}

// Bend measures the ink of a dash's corner, drawn with a brush of this width.
// Bulge is how far the ink leaves the line, and cut how far it stays from the corner.
func Bend(before, after *image.RGBA, dash Dash, width float64) (bulge, cut float64) {
	line, strongest := dash.Corner(), 0
	each := func(visit func(at geom.Point, change int)) {
		dash.around(before.Rect.Intersect(after.Rect), CornerDepth+width, func(at image.Point, _, _ float64) {
			visit(geom.Pt(at).Add(geom.Point{X: 0.5, Y: 0.5}), Apart(ColorAt(before, at), ColorAt(after, at)))
		})
	}
	each(func(_ geom.Point, change int) { strongest = max(strongest, change) })
	// outer is how far the ink gets along the line that halves the corner.
	outward, outer := geom.Unit(dash.Toward.Sub(geom.Unit(line[2].Sub(line[1])))), math.Inf(-1)
	each(func(at geom.Point, change int) {
		if change >= max(strongest/2, Noticeable) {
			bulge, outer = max(bulge, geom.ToLine(at, line)-width/2), max(outer, geom.Dot(at.Sub(line[1]), outward))
		}
	})
	return bulge, min(max(width/2-0.5-outer, 0), CornerDepth)
}
