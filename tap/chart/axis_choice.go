package chart

import (
	"math"
	"slices"
	"strings"
)

// assignAxes decides which axis measures each trace. With several axes the drawing may not say.
// Then the likeliest is taken, and the trace keeps the other one too.
func (p *panel) assignAxes(traces []*trace, c *Chart) {
	axes := p.axes
	defer func() {
		for _, a := range axes {
			if !slices.ContainsFunc(traces, func(r *trace) bool { return r.axis != nil && (r.axis == a || r.other == a || mirror(r.axis, a)) }) {
				c.report(issue{topicAxis, "an axis is not used by any series", p.upright(a.box)})
			}
		}
	}()
	markOverlays(traces, axes)
	traces = filter(traces, func(r *trace) bool { return !r.overlay })
	if len(axes) == 1 {
		for _, r := range traces {
			r.axis = axes[0]
		}
		return
	}
	var open []*trace
	for _, r := range traces {
		if r.axis = p.axisShownFor(r, axes); r.axis == nil {
			open = append(open, r)
		}
	}
	idle := filter(axes, func(a *axis) bool { return !slices.ContainsFunc(traces, func(r *trace) bool { return r.axis == a }) })
	switch {
	case len(open) == 0:
	case len(open) == 1 && len(idle) == 1:
		open[0].axis = idle[0]
	case len(axes) > 2:
		c.flag(topicAxis, "nothing shows which of several value axes each series uses")
	default:
		guessAxes(traces, open, axes)
		if !mirror(axes[0], axes[1]) {
			for _, r := range open {
				r.other = axes[count(r.axis == axes[0])]
			}
			c.flag(topicAxis, "nothing shows which value axis each series uses: y is on the likelier one, other_y on the other")
		}
	}
}

func mirror(a, b *axis) bool {
	return near(b.position(a.value(a.first)), a.first, 1.5) && near(b.position(a.value(a.last)), a.last, 1.5)
}

// markOverlays finds low bars under a price line, which rise from no zero of any axis.
func markOverlays(traces []*trace, axes []*axis) {
	others := filter(traces, func(r *trace) bool { return r.kind != Bar })
	if len(others) == 0 {
		return
	}
	priced := slices.ContainsFunc(others, func(r *trace) bool { return r.kind == Candlestick })
	for _, r := range traces {
		zeroed := slices.ContainsFunc(axes, func(a *axis) bool { return !a.log && near(a.position(0), r.baseline, 3) })
		low := r.extent().Height < 0.4*(axes[0].last-axes[0].first)
		r.overlay = r.kind == Bar && !zeroed && len(axes) == 1 && (priced || low)
	}
}

// axisShownFor returns the axis that the drawing ties to a trace: by colour, by name, or by the baseline of its bars.
func (s *scene) axisShownFor(r *trace, axes []*axis) *axis {
	color, name := r.lastColor(), strings.ToLower(r.name)
	vertical := filter(s.marks, func(m *mark) bool {
		return m.form == rule && m.box.Height > 40 && apart(m.style.main(), color) < sameColor
	})
	ties := []func(*axis) bool{
		func(a *axis) bool {
			badged := slices.ContainsFunc(s.labels, func(l *label) bool {
				return l.numeric && gapX(l.box, a.box) < 0 && apart(l.background, color) < sameColor
			})
			lined := slices.ContainsFunc(vertical, func(m *mark) bool { return gap(m.box, a.box) < 16 })
			return !grey(color) && (badged || lined || apart(a.labels[0].color, color) < sameColor || (a.title != nil && apart(a.title.color, color) < sameColor))
		},
		func(a *axis) bool { return a.title != nil && sharesWord(name, strings.ToLower(a.title.text)) },
		func(a *axis) bool {
			return a.unit != "" && (strings.Contains(name, "("+strings.ToLower(a.unit)) || strings.HasSuffix(name, " "+strings.ToLower(a.unit)))
		},
		func(a *axis) bool {
			return r.kind == Bar && !a.log && near(a.position(0), r.baseline, 2) && r.baseline < a.last-3
		},
	}
	for _, tied := range ties {
		if matches := filter(axes, tied); len(matches) == 1 {
			return matches[0]
		}
	}
	return nil
}

func sharesWord(a, b string) bool {
	words := func(text string) []string {
		return filter(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ()[],:/", r) }), func(word string) bool { return len(word) > 2 })
	}
	return slices.ContainsFunc(words(a), func(word string) bool { return slices.Contains(words(b), word) })
}

// guessAxes tries each way to share traces between two axes. An axis is usually just long
// enough for its series, and by custom the first series and the bars use the first axis.
func guessAxes(traces, open []*trace, axes []*axis) {
	extents := map[*trace]box{}
	for _, r := range traces {
		extents[r] = r.extent()
	}
	apply := func(choice int) {
		for i, r := range open {
			r.axis = axes[choice>>min(i, 9)&1]
		}
	}
	best, least := 0, math.Inf(1)
	for choice := range 1 << min(len(open), 10) {
		apply(choice)
		cost := 0.0
		for _, a := range axes {
			cost += a.emptyTicks(filter(traces, func(r *trace) bool { return r.axis == a }), extents, len(traces) > 1)
		}
		for i, r := range traces {
			usual := i == len(traces)-1 && i > 0
			if traces[0].kind != traces[len(traces)-1].kind {
				usual = r.kind != Bar && (r.kind != traces[0].kind || traces[len(traces)-1].kind == Bar)
			}
			cost += 0.3 * float64(count(usual != (r.axis == axes[1])))
		}
		if cost < least {
			best, least = choice, cost
		}
	}
	apply(best)
}

// emptyTicks says how badly traces fit an axis, in ticks that they leave empty.
func (a *axis) emptyTicks(traces []*trace, extents map[*trace]box, needed bool) float64 {
	if len(traces) == 0 {
		return 3 * float64(count(needed))
	}
	filled := extents[traces[0]]
	for _, r := range traces {
		filled = filled.Union(extents[r])
	}
	emptyTicks := min(max((filled.Y-a.first)/a.step()-1.05, 0)*2, 1)
	if a.log || !near(a.position(0), a.last, 2) {
		emptyTicks += min(max((a.last-filled.Bottom())/a.step()-1.05, 0)*2, 1)
	}
	return emptyTicks
}
