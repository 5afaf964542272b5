package chart

import (
	"regexp"
	"slices"
	"strings"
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

var decadePattern = regexp.MustCompile(`^\D*(10*(,000)*|0\.0*1)\D*$`)

// completeMantissas writes out the small digits between the decades of a logarithmic axis: the 2 after 100 is 200.
func (s *scene) completeMantissas() {
	decades := filter(s.labels, func(l *label) bool { return l.numeric && decadePattern.MatchString(l.text) })
	if len(decades) == 0 || len(decades) > mostTicks {
		return
	}
	// A digit is written out in the size of its decade, or else is left out.
	s.labels = filter(s.labels, func(l *label) bool {
		if len(l.text) != 1 || l.text < "2" || l.text > "9" {
			return true
		}
		peers := filter(decades, func(d *label) bool {
			return l.size < 0.85*d.size && l.size > 0.6*d.size && l.color == d.color && l.order >= 0 && max(l.order-d.order, d.order-l.order) < 10 &&
				(near(l.anchor.X, d.anchor.X, 0.5) || near(l.anchor.Y, d.anchor.Y, 4))
		})
		lower := filter(peers, func(d *label) bool { return d.anchor.Y > l.anchor.Y+4 || d.anchor.X < l.anchor.X-4 })
		if len(lower) > 0 {
			base := minBy(lower, func(d *label) float64 { return distance(d.anchor, l.anchor) })
			l.text, l.size = strings.Replace(base.text, "1", l.text, 1), base.size
		}
		return len(lower) > 0 || len(peers) == 0
	})
}
