package likeness

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/internal/base/geom"
)

const (
	// leastGain is the squared error below which a stroke is not worth sending.
	leastGain = 4
	// extrasWeight is how much the prices of points and tool changes count when only strokes are limited.
	extrasWeight = 0.1
	// freeArea is the fewest covered pixels that weigh as much as one more stroke.
	freeArea = 3000
)

// prune keeps the marks that earn most for their price, within a count and a budget,
// and sets the cost of a point from the worth of the last one kept.
func (s *search) prune(quota int, budget float64) {
	base, weight, tries := s.Prices.Stroke, 1.0, 3
	if math.IsInf(budget, 1) {
		base, weight, tries = s.typicalPrice(), extrasWeight, 1
	}
	// A tool's price is shared by the marks that are kept, which is known only after a try.
	kept := len(s.marks)
	for range tries {
		sharers := map[int]float64{}
		for _, m := range s.marks[:kept] {
			sharers[s.tool(m)]++
		}
		for _, m := range s.marks {
			extras := float64(len(m.Points))*s.Prices.Point + s.Prices.Color/max(sharers[s.tool(m)], 1)
			m.worth = float64(m.gain) / (base + weight*extras)
		}
		slices.SortStableFunc(s.marks, func(a, b *mark) int { return cmp.Compare(b.worth, a.worth) })
		kept = s.affordable(quota, budget)
	}
	s.marks = s.marks[:kept]
	if len(s.marks) > 0 {
		last := s.marks[len(s.marks)-1]
		brush := s.Brushes[last.Brush]
		area := float32(brush * (brush + geom.Length(last.Points)))
		s.leastKept = last.gain
		s.pointCost = max(float32(last.worth*weight*s.Prices.Point), leastGain)
		s.pixelCost = max(last.gain/max(freeArea, 10*area, float32(4*s.spacing*s.spacing)), s.leastPixelCost)
	}
}

// affordable returns how many marks, from the first, fit a count and a budget.
func (s *search) affordable(quota int, budget float64) int {
	tools, layers := map[int]bool{}, map[int]bool{}
	s.spent = 0
	for i, m := range s.marks {
		price := s.Prices.Stroke + float64(len(m.Points))*s.Prices.Point
		if !tools[s.tool(m)] {
			tools[s.tool(m)], price = true, price+s.Prices.Color
		}
		if !layers[m.layer] {
			layers[m.layer], price = true, price+s.Prices.Width
		}
		if i == quota || s.spent+price > budget {
			return i
		}
		s.spent += price
	}
	return len(s.marks)
}

// recolor gives each mark the colour that suits it best, and then, if the
// palette is free, moves each colour to what suits its marks.
func (s *search) recolor() {
	sums, masses := make([]palette.RGB, len(s.Colors)), make([]float32, len(s.Colors))
	inUse := map[int]bool{}
	for _, m := range s.marks {
		inUse[s.tool(m)] = true
	}
	for _, m := range s.marks {
		best := palette.Nearest(s.Colors, m.ideal)
		if !math.IsInf(s.Budget, 1) && s.Prices.Color > s.typicalPrice() {
			best = s.nearestInUse(m, inUse)
		}
		// A new colour is also a new depth, which the gain has to make up for.
		if saved := m.mass * (s.Colors[m.Color].Gap(m.ideal) - s.Colors[best].Gap(m.ideal)); saved > m.gain/50 {
			m.Color = best
		}
	}
	for _, m := range slices.Concat(s.ground, s.marks) {
		sums[m.Color] = sums[m.Color].Add(m.ideal.Mul(m.mass))
		masses[m.Color] += m.mass
	}
	for i, mass := range masses {
		if s.FreeColors && mass > 0 {
			// All colours move at once, and translucent ones share their pixels, so a full step would overshoot.
			step := sums[i].Mul(1 / mass).Sub(s.Colors[i]).Mul(s.Opacity * s.Opacity)
			s.Colors[i] = s.Colors[i].Add(step).Round()
		}
	}
}

// nearestInUse returns the colour that suits a mark best, of those that its layer takes up anyway.
func (s *search) nearestInUse(m *mark, inUse map[int]bool) int {
	best := m.Color
	for i, color := range s.Colors {
		if inUse[s.tool(&mark{Stroke: Stroke{Color: i}, layer: m.layer})] && color.Gap(m.ideal) < s.Colors[best].Gap(m.ideal) {
			best = i
		}
	}
	return best
}
