package chart

import (
	"regexp"
	"slices"
)

var exponentPattern = regexp.MustCompile(`^[-+−]?\d{1,3}$`)

// joinExponents makes one label of a base and the small raised number that is written after it.
// Left apart, the exponents of a logarithmic axis would pass for the ticks of a linear one.
func (s *scene) joinExponents() {
	for i := 1; i < len(s.labels); i++ {
		base, raised := s.labels[i-1], s.labels[i]
		rise := base.box.Center().Y - raised.box.Center().Y
		if base.rotated || raised.size > 0.9*base.size || rise < 0.15*base.size || rise > base.size ||
			!near(raised.box.X, base.box.Right(), base.size/3) || !exponentPattern.MatchString(raised.text) {
			continue
		}
		base.text, s.labels = base.text+"^"+typography.Replace(raised.text), slices.Delete(s.labels, i, i+1)
		base.box.Width, base.numeric = raised.box.Right()-base.box.X, isNumber(base.text)
		base.tick.X, base.tail.X, base.centredX = base.box.Center().X, base.box.Center().X, false
	}
}
