package chart

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// notRead follows the name of a kind of chart.
const notRead = " is not read"

// readRefused recognises kinds of chart that are not read, so that they are refused by name and no other reader takes their marks.
func readRefused(s *scene) []candidate {
	var found []candidate
	for _, kind := range []struct {
		name string
		find func(*scene) []box
	}{{"a gauge", findGauges}, {"a polar area or rose chart", findRoses}, {"a funnel", findFunnels}, {"a sunburst", findSunbursts}} {
		for _, area := range kind.find(s) {
			own := s.fork()
			own.claim(roleData, filter(s.free(), func(m *mark) bool { return encloses(area, m.box, 2) })...)
			found = append(found, candidate{chart: Chart{area: area}, roles: own.roles, refusal: kind.name + notRead, layout: layout{round: true}})
		}
	}
	return found
}

// findGauges finds arcs with numbers all around their centre, at one distance from it.
func findGauges(s *scene) []box {
	var dials []box
	numeric := filter(s.freeLabels(), func(l *label) bool { return l.numeric })
	for _, m := range s.free(polygon, polyline) {
		w, ok := wedgeOf(m)
		if !ok || w.sweep < math.Pi*0.9 || w.inner < w.outer/2 || len(numeric) < 4 || slices.ContainsFunc(dials, func(dial box) bool { return dial.Contains(w.center) }) {
			continue
		}
		radii := collect(numeric, func(l *label) float64 { return distance(l.box.Center(), w.center) })
		if radius, votes := commonest(radii, 0.15*w.outer); votes >= 4 && near(radius, w.outer, w.outer/2) {
			dials = append(dials, grown(dot(w.center), w.outer+8, w.outer+8))
		}
	}
	return dials
}

// findRoses finds wedges of one angle and of several radii around one centre.
func findRoses(s *scene) []box {
	var roses []box
	wedges := s.wedges()
	for _, petals := range groupBy(wedges, func(w wedge) [4]int {
		return [4]int{int(w.center.X/4 + 0.3), int(w.center.Y/4 + 0.3), int(w.sweep*20 + 0.3), int(w.inner/6 + 0.3)}
	}) {
		if radii := collect(petals, func(w wedge) float64 { return w.outer }); len(petals) >= 3 && len(clusters(radii, itself, 0.5)) > 2 {
			around := filter(wedges, func(w wedge) bool { return distance(w.center, petals[0].center) < 4 })
			outer := slices.Max(collect(around, func(w wedge) float64 { return w.outer }))
			roses = append(roses, grown(dot(petals[0].center), outer, outer))
		}
	}
	return roses
}

// findFunnels finds trapezoids that lie one on another, each as wide at its top as the one before is at its bottom.
func findFunnels(s *scene) []box {
	stages := filter(s.free(polygon), func(m *mark) bool {
		return !isCurved(m) && len(m.points) >= 3 && len(m.points) <= 5 && every(m.points, func(p xy) bool { return near(p.Y, m.box.Y, 0.1) || near(p.Y, m.box.Bottom(), 0.1) })
	})
	var funnels []box
	for _, alike := range clusters(stages, height, 1) {
		if around := marksBox(alike); len(alike) >= 3 && len(clusters(alike, middleY, 1)) >= 3 && around.Height < 1.3*float64(len(alike))*alike[0].box.Height && len(clusters(alike, width, 1)) >= 3 {
			funnels = append(funnels, around)
		}
	}
	return funnels
}

// findSunbursts finds rings of wedges around one centre, of which an outer one has gaps.
func findSunbursts(s *scene) []box {
	var found []box
	for _, wedges := range groupBy(s.wedges(), func(w wedge) [2]int { return [2]int{int(w.center.X/4 + 0.3), int(w.center.Y/4 + 0.3)} }) {
		rings := clusters(wedges, func(w wedge) float64 { return w.inner }, 2)
		sweeps := collect(rings, func(ring []wedge) float64 { return floats.Sum(collect(ring, func(w wedge) float64 { return w.sweep })) })
		if len(wedges) > 4 && len(rings[0]) > 1 && sweeps[0] > turn-0.1 && slices.Min(sweeps) < turn-0.5 {
			outer := slices.Max(collect(wedges, func(w wedge) float64 { return w.outer }))
			found = append(found, grown(dot(wedges[0].center), outer, outer))
		}
	}
	return found
}
