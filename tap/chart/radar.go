package chart

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A web is the spokes of a radar chart, clockwise from the top.
type web struct {
	center xy
	radius float64
	angles []float64
	spokes []*mark
}

// readRadars reads closed lines with a corner on each spoke of a web.
func readRadars(s *scene) []candidate {
	var found []candidate
	for _, w := range s.findWebs() {
		if c, ok := s.fork().readRadar(w); ok {
			found = append(found, c)
		}
	}
	return found
}

// findWebs finds three or more straight lines of one length that leave one point at equal angles.
func (s *scene) findWebs() []web {
	lines := filter(s.free(rule, polyline), func(m *mark) bool {
		return m.path != nil && len(m.path.Segments) == 1 && m.path.Segments[0].Arc == nil && max(m.box.Width, m.box.Height) > 24
	})
	start := func(m *mark) [2]int { return [2]int{int(m.path.Start.X/2 + 0.25), int(m.path.Start.Y/2 + 0.25)} }
	inward := collect(lines, func(m *mark) *mark {
		return &mark{item: m.item, box: m.box, path: &display.Subpath{Start: m.path.Segments[0].To, Segments: []display.Segment{{To: m.path.Start}}}}
	})
	length := func(m *mark) float64 { return distance(m.path.Start, m.path.Segments[0].To) }
	var webs []web
	sets := slices.Concat(groupBy(lines, start), groupBy(inward, start), clusters(lines, length, 1.1))
	for _, spokes := range slices.Concat(sets, evenSpokes(sets)) {
		// Spokes may begin at a ring around the middle.
		w := web{center: xy{X: stat.Mean(collect(spokes, middleX), nil), Y: stat.Mean(collect(spokes, middleY), nil)}, spokes: spokes}
		if slices.ContainsFunc(webs, func(other web) bool { return distance(other.center, w.center) < 2 }) || !every(spokes, func(m *mark) bool {
			return near(distance(w.center, m.path.Segments[0].To)-distance(w.center, m.path.Start), length(m), 1.5)
		}) {
			continue
		}
		lengths := collect(spokes, func(m *mark) float64 { return distance(w.center, m.path.Segments[0].To) })
		w.radius, w.angles = lengths[0], collect(spokes, func(m *mark) float64 { return w.angleOf(m.path.Segments[0].To) })
		slices.Sort(w.angles)
		if len(spokes) >= 3 && spread(lengths) < 2 && every(steps(w.angles), func(step float64) bool { return near(step, turn/float64(len(spokes)), 0.03) }) {
			webs = append(webs, w)
		}
	}
	return webs
}

// evenSpokes returns each set of lines from one point without one of them, since an axis may be drawn over the spokes or between them.
func evenSpokes(sets [][]*mark) (fewer [][]*mark) {
	for _, set := range sets {
		if last := len(set) - 1; last >= 3 && distance(set[0].path.Start, set[last].path.Start) < 2 {
			fewer = append(fewer, set[1:], set[:last])
		}
	}
	return fewer
}

// angleOf is clockwise from the top, which itself is a little above zero.
func (w web) angleOf(p xy) float64 { return clockwise(bearing(w.center, p) + math.Pi/2 + 0.02) }

// spokeOf returns the index of the spoke that a point lies on, or -1.
func (w web) spokeOf(p xy) int {
	away, angle := distance(w.center, p), w.angleOf(p)
	return slices.IndexFunc(w.angles, func(own float64) bool { return math.Abs(math.Remainder(angle-own, turn))*away < 1.5 })
}

func (s *scene) readRadar(w web) (candidate, bool) {
	area := grown(dot(w.center), w.radius, w.radius)
	c := Chart{area: area, X: Axis{Scale: Category}, Y: Axis{Scale: None}}
	s.claim(roleGrid, w.spokes...)
	s.claim(roleGrid, filter(s.free(), func(m *mark) bool {
		radial := m.path != nil && len(m.path.Segments) == 1 && distance(m.path.Start, w.center) < 2
		return grey(m.style.main()) && (radial || (m.form == rule && max(m.box.Width, m.box.Height) <= longestTick && gap(m.box, area) < longestTick))
	})...)
	traces := s.radarTraces(w, area)
	if len(traces) == 0 {
		return candidate{}, false
	}
	rings := s.radialAxis(w)
	if rings != nil {
		c.Y = rings.describe()
	} else {
		c.flag(topicAxis, "no axis to calibrate against: where y is unknown, only the position in pixels is given")
	}
	names := s.spokeNames(w)
	s.name(traces, area, &c)
	for _, r := range traces {
		series := Series{Name: r.name, Color: hex(r.main()), Kind: Radar}
		for _, one := range r.samples {
			point := Point{X: names[int(one.slot)], Position: positionOf(one.at), box: dot(one.at)}
			if rings != nil {
				value, tolerance := rounded(rings.measure(w.center.Y-distance(w.center, one.at), 0.5))
				point.Y, point.Tolerance = &value, tolerance
				s.printAtCorner(&one, &point, rings.decimals)
			}
			series.Points = append(series.Points, point)
		}
		c.Series = append(c.Series, series)
	}
	if rings == nil && slices.Contains(names, nil) {
		return candidate{}, false
	}
	return candidate{chart: c, roles: s.roles, layout: layout{round: true, ruled: rings != nil}}, true
}

// radarTraces claims the rings of a web, and returns the other figures that have their corners on its spokes.
func (s *scene) radarTraces(w web, area box) []*trace {
	var traces []*trace
	figures := filter(s.free(), func(m *mark) bool { return encloses(area, m.box, 8) })
	for _, m := range figures {
		corners := m.points
		if len(corners) > 1 && distance(corners[0], corners[len(corners)-1]) < 0.1 {
			corners = corners[1:]
		}
		radii := collect(corners, func(p xy) float64 { return distance(p, w.center) })
		switch {
		case (m.form == marker && m.symbol == circle && m.box.Width > 16 && distance(m.center, w.center) < 1.5) || (len(radii) > 1 && spread(radii) < 1.1 && grey(m.style.main())) ||
			(grey(m.style.main()) && m.style.stroke.A == 0 && len(corners) > len(w.angles) && len(clusters(radii, itself, 1.1)) == 2):
			s.claim(roleGrid, m)
		case len(corners) >= 2 && len(corners) <= len(w.angles) && slices.Max(radii) > 8 && max(m.box.Width, m.box.Height) > 14 && every(corners, func(p xy) bool { return w.spokeOf(p) >= 0 }):
			s.claim(roleData, m)
			traces = w.addFigure(traces, m, corners)
		}
	}
	markers := s.freeAmong(figures, marker, rect)
	for _, r := range traces {
		// A line with markers goes to the middle, unmarked, where it has no value.
		marked := func(one sample) bool {
			return slices.ContainsFunc(markers, func(m *mark) bool {
				return distance(one.at, m.box.Center()) < 1.5+m.uncertainty && m.style.unlike(r.style) < sameColor
			})
		}
		if slices.ContainsFunc(r.samples, marked) {
			r.samples = filter(r.samples, func(one sample) bool { return distance(one.at, w.center) > 0.5 || marked(one) })
		}
	}
	for _, m := range markers {
		if slices.ContainsFunc(traces, func(r *trace) bool {
			return slices.ContainsFunc(r.samples, func(one sample) bool { return distance(one.at, m.box.Center()) < 1.5+m.uncertainty })
		}) {
			s.claim(roleData, m)
		}
	}
	return traces
}

// addFigure adds a series, unless the figure is the fill or the outline of one that is there.
func (w web) addFigure(traces []*trace, m *mark, corners []xy) []*trace {
	r := &trace{kind: Radar, look: look{style: m.style}}
	for i, p := range corners {
		one := sampleAt(p, 0.5)
		// A corner in the very middle is on the spoke after that of the corner before it.
		if one.slot = float64(w.spokeOf(p)); distance(p, w.center) < 4 && i > 0 {
			one.slot = float64((int(r.samples[i-1].slot) + 1) % len(w.angles))
		}
		r.samples = append(r.samples, one)
	}
	r.sort()
	// A fill with a gap goes back through the middle.
	outer := func(r *trace) []sample {
		return filter(r.samples, func(one sample) bool { return distance(one.at, w.center) > 0.5 })
	}
	for _, other := range traces {
		if slices.EqualFunc(outer(other), outer(r), func(a, b sample) bool { return distance(a.at, b.at) < 0.1 }) && (other.stroke.A == 0 || m.style.stroke.A == 0) {
			if m.style.stroke.A > 0 {
				other.style, other.samples = style{fill: other.fill, stroke: m.style.stroke, dash: m.style.dash}, r.samples
			} else {
				other.fill = m.style.fill
			}
			return traces
		}
	}
	return append(traces, r)
}

// radialAxis returns the scale of the numbers along one ray, unless other spokes have scales of their own.
func (s *scene) radialAxis(w web) *axis {
	inside := filter(s.freeLabels(), func(l *label) bool {
		return l.numeric && l.background.A == 0 && min(distance(l.box.Center(), w.center), distance(l.anchor, w.center)) < w.radius+l.size
	})
	labels := filter(inside, func(l *label) bool { return gapX(l.box, dot(w.center)) < 12 && l.tick.Y < w.center.Y+3 })
	if len(labels) < 3 && len(inside) >= 3 {
		labels = w.turnedUp(inside)
	}
	sortBy(labels, tickY)
	if len(labels) < 2 || len(inside) > 2*len(labels) {
		return nil
	}
	a := newAxis(labels)
	if a != nil {
		a.uncertainty += a.misfit + 1 + labels[0].size/2*float64(count(!labels[0].centredY))
		if off := w.center.Y - a.position(0); !a.log && math.Abs(off) < labels[0].size {
			a.shift(off)
		}
		s.claimLabels(roleTick, labels...)
		s.claim(roleDecoration, filter(s.free(rect), func(m *mark) bool { return encloses(grown(a.box, 6, 6), m.box, 0) })...)
	}
	return a
}

// turnedUp returns labels that stand along any one ray as if that led up from the centre.
func (w web) turnedUp(labels []*label) []*label {
	sortBy(labels, func(l *label) float64 { return distance(l.anchor, w.center) })
	first := labels[0].anchor
	sin, cos := math.Sincos(bearing(first, labels[len(labels)-1].anchor))
	if !every(labels, func(l *label) bool { return near((l.anchor.X-first.X)*sin, (l.anchor.Y-first.Y)*cos, 2) }) {
		return nil
	}
	return pointersTo(collect(labels, func(l *label) label {
		turned := *l
		turned.tick = xy{X: w.center.X, Y: w.center.Y - (l.anchor.X-w.center.X)*cos - (l.anchor.Y-w.center.Y)*sin}
		turned.anchor, turned.centredY = turned.tick, true
		return turned
	}))
}

func (s *scene) spokeNames(w web) []any {
	names := make([]any, len(w.angles))
	for i, angle := range w.angles {
		sin, cos := math.Sincos(angle - 0.02)
		end := dot(xy{X: w.center.X + (w.radius+8)*sin, Y: w.center.Y - (w.radius+8)*cos})
		if labels := filter(s.freeLabels(), func(l *label) bool { return gap(l.box, end) < 2*l.size }); len(labels) > 0 {
			l := minBy(labels, func(l *label) float64 { return gap(l.box, end) })
			lines := filter(s.freeLabels(), func(other *label) bool {
				return other.size == l.size && near(other.anchor.X, l.anchor.X, 1) && gapY(other.box, l.box) < l.size/2
			})
			sortBy(lines, tickY)
			names[i] = strings.Join(collect(lines, labelText), " ")
			s.claimLabels(roleTick, lines...)
		}
	}
	return names
}

// printAtCorner applies the number that is written at a corner of a radar, if it agrees with the corner's place.
func (s *scene) printAtCorner(corner *sample, point *Point, decimals notation) {
	labels := filter(s.freeLabels(), func(l *label) bool { return l.numeric && gap(l.box, corner.box) < 2*l.size })
	sortBy(labels, func(l *label) float64 { return l.box.Center().X })
	if found := readingAt(corner, *point, labels, decimals); found != nil && found.agrees {
		point.print(found.number, true)
		s.claimLabels(roleCaption, found.label)
	}
}
