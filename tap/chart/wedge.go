package chart

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A wedge is a slice of a disc or of a ring.
type wedge struct {
	mark         *mark
	center       xy
	inner, outer float64
	// The wedge goes clockwise from start.
	start, sweep float64
	// layers are the other marks of the same slice, such as its outline.
	layers []*mark
}

// wedgeOf reads a mark as a wedge: a figure whose longest radius is that of an arc, or an arc in a thick stroke.
func wedgeOf(m *mark) (wedge, bool) {
	if m.path == nil || len(m.path.Segments) > 800 || m.form == rule {
		return wedge{}, false
	}
	var rim display.Arc
	from := m.path.Start
	for _, segment := range m.path.Segments {
		if arc, ok := arcOf(from, segment); ok && arc.Radius > rim.Radius+0.5 && arc.Radius < 4000 {
			rim = arc
		} else if ok && near(arc.Radius, rim.Radius, 0.5) && distance(arc.Center, rim.Center) < 1 {
			rim.Sweep += arc.Sweep
		}
		from = segment.To
	}
	if rim.Radius == 0 && m.form == polygon {
		rim = polygonRim(m.points)
	}
	if rim.Radius < 16 || math.Abs(rim.Sweep) > turn-1e-4 {
		return wedge{}, false
	}
	if m.form == polyline {
		w := wedge{mark: m, center: rim.Center, inner: rim.Radius - m.width/2, outer: rim.Radius + m.width/2, start: min(rim.Start, rim.Start+rim.Sweep), sweep: math.Abs(rim.Sweep)}
		return w, m.width >= 6 && len(m.path.Segments) == 1
	}
	if m.style.fill.A == 0 {
		return wedge{}, false
	}
	return wedgeAround(m, rim.Center, rim.Radius, rim.Start+rim.Sweep/2)
}

// polygonRim returns the widest arc that a polygon follows in equal steps, or none.
func polygonRim(points []xy) display.Arc {
	var rim display.Arc
	for start, end := 0, 1; end < len(points); start, end = end, end+1 {
		step := distance(points[start], points[end])
		for end+1 < len(points) && near(distance(points[end], points[end+1]), step, 0.01) {
			end++
		}
		if end-start < 5 {
			continue
		}
		arc, ok := arcThrough(points[start], points[(start+end)/2], points[end])
		if ok && arc.Radius > rim.Radius && arc.Radius < 4000 && near(distance(arc.Center, points[start+1]), arc.Radius, 0.1) {
			arc.Sweep = math.Remainder(bearing(arc.Center, points[start+1])-arc.Start, turn) * float64(end-start)
			rim = arc
		}
	}
	return rim
}

// wedgeAround measures the angles that a figure covers as seen from a centre, to either side of a middle angle.
func wedgeAround(m *mark, center xy, radius, middle float64) (wedge, bool) {
	w := wedge{mark: m, center: center, inner: radius, outer: radius}
	var angles []float64
	for _, p := range flatten(m.path) {
		w.inner = min(w.inner, distance(center, p))
		if distance(center, p) > radius+1 {
			return w, false
		}
		// Near the centre a small gap between slices is a large angle.
		if distance(center, p) > 0.7*radius {
			angles = append(angles, middle+math.Remainder(bearing(center, p)-middle, turn))
		}
	}
	if len(angles) < 2 {
		return w, false
	}
	w.start, w.sweep = slices.Min(angles), spread(angles)
	return w, w.inner < radius-3
}

func (w wedge) middle() float64 { return w.start + w.sweep/2 }

func (w wedge) covers(p xy) bool { return clockwise(bearing(w.center, p)-w.start) <= w.sweep }

// inside returns a point well inside the wedge.
func (w wedge) inside() xy {
	return display.Arc{Center: w.center, Radius: (max(w.inner, w.outer/4) + w.outer) / 2}.At(w.middle())
}

// ringsOf gathers wedges that lie around one centre at one radius, or that begin at one. A slice may be pulled out a little.
func ringsOf(wedges []wedge) [][]wedge {
	var rings [][]wedge
	for _, w := range wedges {
		at := slices.IndexFunc(rings, func(ring []wedge) bool {
			first := ring[0]
			return (distance(first.center, w.center) < 0.35*w.outer && near(first.outer, w.outer, 0.3*min(first.outer-first.inner, w.outer/2))) ||
				(distance(first.center, w.center) < 1 && near(first.inner, w.inner, 1) && !slices.ContainsFunc(ring, func(other wedge) bool { return other.covers(w.inside()) }))
		})
		if at < 0 {
			rings = append(rings, []wedge{w})
			continue
		}
		same := slices.IndexFunc(rings[at], func(other wedge) bool {
			return near(other.sweep, w.sweep, 0.01) && near(math.Remainder(other.start-w.start, turn), 0, min(0.01, w.sweep/2))
		})
		if same < 0 {
			rings[at] = append(rings[at], w)
		} else {
			rings[at][same].layers = append(rings[at][same].layers, w.mark)
		}
	}
	return rings
}

// sharesOf returns the percentage of each wedge of a ring, and its tolerance. The wedges are in
// clockwise order. Padding between them is shared out again; wedges that overlap are not a pie.
func sharesOf(ring []wedge) (shares []float64, tolerance float64, ok bool) {
	gaps := make([]float64, len(ring))
	total := 0.0
	for i, w := range ring {
		gaps[i] = clockwise(ring[(i+1)%len(ring)].start-w.start) - w.sweep
		total += w.sweep
	}
	slices.Sort(gaps)
	// The widest gap may be the open side of a half circle.
	open := gaps[len(gaps)-1] > 0.5
	gaps = gaps[:len(gaps)-count(open)]
	padding := median(gaps)
	total += padding * float64(len(ring))
	if gaps[0] < -0.06 || gaps[len(gaps)-1] > 0.5 || total < math.Pi*0.95 {
		return nil, 0, false
	}
	if !open {
		total = turn
	} else if eighths := (total - padding) / (turn / 8); !near(eighths, math.Round(eighths), 0.02+padding*2) && !near(total, turn*2/3, 0.02) {
		return nil, 0, false // Not a round part of a circle, so a slice is missing.
	}
	uncertainty := 0.25/ring[0].outer + spread(gaps) + math.Abs(padding)/2
	// Some libraries cut the padding out of each slice, and others share out only what it leaves.
	for _, w := range ring {
		uncertainty = max(uncertainty, 0.25/w.outer+spread(gaps)+math.Abs(w.sweep+padding-w.sweep*total/(total-padding*float64(len(ring)))))
	}
	return collect(ring, func(w wedge) float64 { return 100 * (w.sweep + padding) / total }), 100 * uncertainty / total, true
}
