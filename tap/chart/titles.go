package chart

import (
	"math"
	"slices"
	"strings"
	"unicode"
)

// closest takes the free label with the least score. A label that does not qualify scores infinity.
func (s *scene) closest(score func(*label) float64) *label {
	var best *label
	least := math.Inf(1)
	for _, l := range s.labels {
		if !s.isFree(l.item) || l.background.A > 0 || !strings.ContainsFunc(l.text, unicode.IsLetter) && l.text != "%" || s.isInLegend(l) {
			continue
		}
		if own := score(l); own < least {
			best, least = l, own
		}
	}
	if best != nil {
		s.claimLabels(roleTitle, best)
	}
	return best
}

// isInLegend reports whether a label is the heading of a legend, or a live value beside one of its entries.
func (s *scene) isInLegend(l *label) bool {
	return slices.ContainsFunc(s.legends, func(e *entry) bool {
		own, other := s.upright(l.box), e.label.box.Union(e.box)
		beside := near(own.Center().Y, other.Center().Y, 2) && near(l.size, e.label.size, 0.5) && gapX(own, other) < 60
		over := near(own.X, other.X, 3) && own.Y < other.Y && gapY(own, other) < l.size && l.size <= 1.2*e.label.size
		return !l.rotated && (beside || over)
	})
}

// caption finds the title of a line of labels that runs down the scene: beside its middle
// and away from the plot, or just past one of its ends. rotated says how a title beside it is written.
func (s *scene) caption(line, plot box, size float64, rotated bool, of func(box) box) *label {
	line, plot = of(line), of(plot)
	outwards := math.Copysign(1, line.Center().X-plot.Center().X)
	return s.closest(func(l *label) float64 {
		b := of(l.box)
		centred := near(b.Center().Y, plot.Center().Y, max(plot.Height/6, 30)) || (l.rotated && gapY(b, plot) < 0)
		switch {
		case l.numeric, l.order < 0 && len(l.text) > 60:
		case centred && (l.rotated == rotated || gapX(b, line) < 30) && gapX(b, line) < 70 && (b.Center().X-line.Center().X)*outwards > -1 && gapX(b, plot) > -2:
			return max(gapX(b, line), 0)
		case !l.rotated && !l.bold && l.size <= 1.25*size && l.size > 0.8*size && gapX(b, line) < 12 && gapY(b, line.Union(plot)) < 28+40*float64(count(!rotated)) && gapY(b, line) > -2 && gapY(b, plot) > -2:
			if pastEnd := b.Y > plot.Y; pastEnd != rotated {
				return 100 + gapY(b, line)
			}
		}
		return math.Inf(1)
	})
}

func (s *scene) axisTitle(a *axis, plot box) *label {
	return s.caption(a.box, plot, a.labels[0].size, !s.transposed, func(b box) box { return b })
}

func (s *scene) rowTitle(row []*label, plot box) string {
	if len(row) == 0 {
		return ""
	}
	if l := s.caption(labelsBox(row), plot, row[0].size, s.transposed, swappedBox); l != nil {
		return l.text
	}
	return ""
}

// title finds the heading of a plot: the most prominent text above it, and the nearer of equals.
// A plot that is alone on its canvas may have a prominent heading in a corner of it.
func (s *scene) title(plot box, alone bool) string {
	l := s.closest(func(l *label) float64 {
		above, aside := plot.Y-l.box.Bottom(), gapX(l.box, plot)
		if alone && (l.bold || l.size >= 14) && gapX(l.box, s.frame) < 0 {
			aside = min(aside, 20)
		}
		if l.rotated || l.numeric || above < -l.size || above > 170 || aside > 60 || (l.order < 0 && s.frame.Y-l.box.Bottom() > 60) {
			return math.Inf(1)
		}
		inLine := func(other *label) bool {
			return other != l && other.size == l.size && near(other.box.Y, l.box.Y, 1) && gapX(other.box, l.box) < 2*l.size
		}
		if slices.ContainsFunc(s.labels, inLine) {
			return math.Inf(1)
		}
		// The canvas's own text comes before a heading of the page.
		return above/12 + max(aside, 0)/4 - min(l.size, 20) - 3*float64(count(l.bold)) + 8*float64(count(l.order < 0))
	})
	if l == nil {
		return ""
	}
	return l.text
}
