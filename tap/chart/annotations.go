package chart

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// mostTexts is how many loose texts in a plot pass for annotations. More are data of a kind that is not read.
const mostTexts = 12

// annotate describes what is drawn on a plot and is not data.
func (p *panel) annotate(c *Chart, traces []*trace, d *domain, area box) {
	for _, m := range p.free(marker, polygon) {
		if max(m.box.Width, m.box.Height) <= 2*largestMarker && len(c.Annotations) < 40 && !m.foreign && isPin(m, traces) {
			p.addMarker(c, m)
		}
	}
	for _, m := range p.arrows {
		c.Annotations = append(c.Annotations, Annotation{Kind: "line", Text: p.takeText(m.box, 12), Color: hex(m.style.main()), Box: wholePixels(p.upright(m.box))})
	}
	for _, line := range p.references {
		p.addSpan(c, "line", line.mark, line.vertical, d)
	}
	for _, alike := range groupBy(p.free(rect), markStyle) {
		for _, m := range alike {
			tall, wide := m.box.Height > 0.95*p.core.Height, m.box.Width > 0.95*area.Width
			switch {
			case m.backing || m.style.fill.A == 0 || (!tall && !wide && (m.style.fill.A >= 128 || !holdsSamples(m.box, traces))):
			case (tall && wide) || (grey(m.style.fill) && (len(alike) > 2 || white(m.style.fill) || p.isStripe(m, wide))) || p.isTrack(m, traces):
				p.claim(roleDecoration, m)
			default:
				p.claim(roleAnnotation, m)
				p.addSpan(c, "band", m, !wide, d)
			}
		}
	}
	p.addTexts(c, traces, area)
}

func holdsSamples(around box, traces []*trace) bool {
	return slices.ContainsFunc(traces, func(r *trace) bool {
		return r.kind != Bar && countOf(r.samples, func(s sample) bool { return around.Contains(s.at) }) > 1
	})
}

// isStripe reports whether a band fills the space between two neighbouring ticks.
func (p *panel) isStripe(m *mark, wide bool) bool {
	return wide && slices.ContainsFunc(p.axes, func(a *axis) bool { return near(m.box.Height, a.step(), 1.5) })
}

// isTrack reports whether a rectangle is the groove that a bar runs in.
func (p *panel) isTrack(m *mark, traces []*trace) bool {
	return grey(m.style.fill) && slices.ContainsFunc(traces, func(r *trace) bool {
		return r.kind == Bar && slices.ContainsFunc(r.samples, func(s sample) bool { return near(s.box.Width, m.box.Width, 1.1) && near(s.box.X, m.box.X, 1.1) })
	})
}

// isPin reports whether a mark sits on a point of a series, or points at one.
func isPin(m *mark, traces []*trace) bool {
	return slices.ContainsFunc(traces, func(r *trace) bool {
		return slices.ContainsFunc(r.samples, func(s sample) bool { return near(s.at.X, middleX(m), 2) && gapY(m.box, dot(s.at).Union(s.box)) < 8 })
	})
}

func (p *panel) addMarker(c *Chart, m *mark) {
	p.claim(roleAnnotation, m)
	c.Annotations = append(c.Annotations, Annotation{Kind: "marker", Text: p.takeText(m.box, -1), Color: hex(m.style.main()), Box: wholePixels(p.upright(m.box))})
}

// dropTrends turns into annotations the straight lines that are drawn through a series of many points, and that no legend lists apart from it.
func (p *panel) dropTrends(traces []*trace, c *Chart) []*trace {
	return filter(traces, func(r *trace) bool {
		if r.kind != Line || len(r.samples) != 2 || r.symbol != 0 {
			return true
		}
		through := filter(traces, func(other *trace) bool {
			return len(other.samples) > 4 && (r.dashed() || r.unlike(other.style) < sameColor) && gap(other.extent(), r.extent()) == 0
		})
		if e := p.soleEntry(r.look); len(through) == 0 || (e != nil && every(through, func(other *trace) bool { return p.soleEntry(other.look) != e })) {
			return true
		}
		c.Annotations = append(c.Annotations, Annotation{Kind: "line", Color: hex(r.main()), Box: wholePixels(p.upright(r.extent()))})
		return false
	})
}

// dropRepeats leaves out what only draws a series again: a marker at each of its points, or a part of its line in a colour that no legend names.
func (p *panel) dropRepeats(traces []*trace) []*trace {
	return filter(traces, func(r *trace) bool {
		if len(r.samples) < 3 || len(traces) > mostSeries || (r.kind != Scatter && r.kind != Line) {
			return true
		}
		e := p.soleEntry(r.look)
		return !slices.ContainsFunc(traces, func(other *trace) bool {
			marks := r.kind == Scatter && other.kind != Scatter && len(r.samples) >= len(other.samples) && (r.unlike(other.style) < sameColor || (e != nil && e == p.soleEntry(other.look)))
			part := r.kind == Line && (other.kind == Line || other.kind == Area) && e == nil && len(r.samples) > 8 && len(r.samples) < len(other.samples)
			// A line that is all gaps leaves a speck under each of its markers.
			specks := r.kind == Scatter && other.kind == Scatter && r.stroke.A == 0 && r.fill == other.stroke && r.samples[0].box.Width < other.samples[0].box.Width
			return (marks || part || specks) && every(r.samples, func(s sample) bool { return other.hasPointAt(s.at) })
		})
	})
}

// hasPointAt reports whether a place is a point of a series, or the end of one of its bars, be that of no length.
func (r *trace) hasPointAt(at xy) bool {
	reach := r.samples[0].box.Width + 2
	return (r.kind == Bar && near(at.Y, r.baseline, 2)) || slices.ContainsFunc(window(r.samples, func(s sample) float64 { return s.slot }, at.X-3*reach, at.X+3*reach), func(s sample) bool {
		return gapX(s.box, dot(at)) < 2 && near(s.at.Y, at.Y, 2)
	})
}

// isCallout reports whether a trace is one marker in a colour of its own, with words at it.
func (p *panel) isCallout(r *trace, all []*trace) bool {
	return len(r.samples) == 1 && every(all, func(other *trace) bool {
		return other == r || (other.kind != BoxPlot && r.unlike(other.style) >= sameColor)
	}) &&
		slices.ContainsFunc(p.freeLabels(), func(l *label) bool { return !l.numeric && gap(l.box, r.samples[0].box) < l.size })
}

// dropHighlights turns the markers that only sit on the points of other series or point something out, and that no legend names, into annotations.
func (p *panel) dropHighlights(traces []*trace, c *Chart) []*trace {
	others := filter(traces, func(r *trace) bool { return r.kind != Scatter })
	return filter(traces, func(r *trace) bool {
		if e := p.soleEntry(r.look); r.kind != Scatter || len(others) == 0 || len(r.samples) > 200 ||
			(e != nil && every(others, func(other *trace) bool { return p.soleEntry(other.look) != e })) {
			return true
		}
		if !p.isCallout(r, traces) && !every(r.samples, func(s sample) bool {
			return slices.ContainsFunc(others, func(other *trace) bool {
				return slices.ContainsFunc(other.samples, func(under sample) bool { return near(under.at.X, s.at.X, 1.5) && gapY(s.box, dot(under.at)) < 1.5 })
			})
		}) {
			if len(r.samples) < 3 && grey(r.main()) && every(others, func(other *trace) bool { return other.kind != BoxPlot && !grey(other.main()) }) {
				c.report(issue{reason: "a grey marker or two may be handles and not data", box: p.upright(r.extent())})
			}
			return true
		}
		for _, s := range r.samples {
			p.addMarker(c, s.mark)
		}
		return false
	})
}

// addSpan describes a reference line or a band by where it lies on an axis.
func (p *panel) addSpan(c *Chart, kind string, m *mark, vertical bool, d *domain) {
	a := Annotation{Kind: kind, Axis: "y", Color: hex(m.style.main()), Box: wholePixels(p.upright(m.box))}
	ends := []xy{{X: m.box.X, Y: m.box.Bottom()}, {X: m.box.Right(), Y: m.box.Y}}
	if kind == "line" {
		ends = []xy{m.box.Center()}
	}
	values := make([]any, 2)
	for i, end := range ends {
		if vertical {
			x := d.at(end.X)
			a.Axis, values[i], a.Tolerance = "x", x.value, max(a.Tolerance, x.tolerance)
		} else if len(p.axes) == 1 {
			value, tolerance := rounded(p.axes[0].measure(end.Y, 1))
			values[i], a.Tolerance = value, max(a.Tolerance, tolerance)
		}
	}
	a.From, a.To = values[0], values[1]
	if e := p.soleEntry(markLook(m)); e != nil && !p.isNamed(e) || e != nil && slices.ContainsFunc(c.Annotations, func(other Annotation) bool { return other.Text == e.label.text }) {
		a.Text = e.label.text
		p.claimLabels(roleName, e.label)
	} else {
		a.Text = p.takeText(m.box, 12)
	}
	c.Annotations = append(c.Annotations, a)
}

// takeText claims the free label that is nearest to a box, if it is within reach. A negative reach asks for one inside.
func (p *panel) takeText(around box, reach float64) string {
	labels := filter(p.freeLabels(), func(l *label) bool { return around.Contains(l.box.Center()) || gap(l.box, around) <= reach })
	if len(labels) == 0 {
		return ""
	}
	l := minBy(labels, func(l *label) float64 { return gap(l.box, around) })
	p.claimLabels(roleAnnotation, l)
	return l.text
}

// addTexts lists the words that are written in a plot. Figures at its marks, such as totals, are left alone.
func (p *panel) addTexts(c *Chart, traces []*trace, area box) {
	texts := filter(p.freeLabels(), func(l *label) bool {
		return encloses(area, l.box, 0) && !p.isInLegend(l) && !slices.ContainsFunc(traces, func(r *trace) bool {
			return strings.ContainsAny(l.text, "0123456789") && slices.ContainsFunc(r.samples, func(s sample) bool { return math.Abs(s.at.X-l.tick.X) < 80 && gap(s.box, l.box) < 1.6*l.size })
		})
	})
	if len(texts) > mostTexts {
		c.report(issue{reason: fmt.Sprintf("%d texts in the plot are not explained", len(texts)), box: p.upright(labelsBox(texts))})
		return
	}
	// What is prominent at the top may be the title, and the document's own text may be a tooltip.
	for _, l := range texts {
		if l.order >= 0 && ((l.size < 14 && !l.bold) || gapY(l.box, dot(xy{Y: area.Y})) > 2*l.size) {
			c.Annotations = append(c.Annotations, Annotation{Kind: "text", Text: l.text, Box: wholePixels(p.upright(l.box))})
		}
	}
}
