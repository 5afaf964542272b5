package vector

import (
	"github.com/underpaint/underpaint/internal/base/geom"
)

// Region is a filled outline on the canvas.
type Region struct {
	// Rings are closed polylines.
	Rings [][]geom.Point
	// Bounds holds the part of the region that is on the canvas.
	Bounds geom.Rect

	evenOdd    bool
	bands      [][]edge // the edges that reach into each horizontal band of the bounds
	bandHeight float64
}

type edge struct{ from, to geom.Point }

// newRegion closes the lines. It returns nil if they enclose nothing of the canvas.
func newRegion(lines [][]geom.Point, evenOdd bool, canvas geom.Rect) *Region {
	r := &Region{evenOdd: evenOdd}
	var corners []geom.Point
	edges := 0
	for _, line := range lines {
		if len(line) >= 3 {
			r.Rings = append(r.Rings, append(line[:len(line):len(line)], line[0]))
			bounds := geom.Bounds(line)
			corners, edges = append(corners, bounds.Min, bounds.Max), edges+len(line)
		}
	}
	if edges == 0 {
		return nil
	}
	var meets bool
	if r.Bounds, meets = geom.Bounds(corners).Meet(canvas); !meets || r.Bounds.Min.Y == r.Bounds.Max.Y {
		return nil
	}
	r.bands = make([][]edge, min(1+edges/4, 64))
	r.bandHeight = (r.Bounds.Max.Y - r.Bounds.Min.Y) / float64(len(r.bands))
	for _, ring := range r.Rings {
		for i := 1; i < len(ring); i++ {
			from, to := ring[i-1], ring[i]
			for band := r.band(min(from.Y, to.Y)); band <= r.band(max(from.Y, to.Y)) && from.Y != to.Y; band++ {
				r.bands[band] = append(r.bands[band], edge{from, to})
			}
		}
	}
	return r
}

func (r *Region) band(y float64) int {
	return int(min(max((y-r.Bounds.Min.Y)/r.bandHeight, 0), float64(len(r.bands)-1)))
}

// contains applies the fill rule at p, and adds the edges that it looked at to work.
func (r *Region) contains(p geom.Point, work *int64) bool {
	if *work++; !r.Bounds.Contains(p) {
		return false
	}
	winding, edges := 0, r.bands[r.band(p.Y)]
	*work += int64(len(edges))
	for _, e := range edges {
		if down := e.from.Y <= p.Y; down != (e.to.Y <= p.Y) && down == (geom.Cross(e.to.Sub(e.from), p.Sub(e.from)) > 0) {
			if down {
				winding++
			} else {
				winding--
			}
		}
	}
	return winding%2 != 0 || winding != 0 && !r.evenOdd
}
