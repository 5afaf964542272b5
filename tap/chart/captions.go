package chart

import (
	"math"
	"slices"
)

// applyCaptions reads the words at bars and markers. They name the category where the axis does not, and otherwise
// label the point. It returns the figures that such captions end in, as in "East $410k", as labels of their own.
func (p *panel) applyCaptions(traces []*trace, c *Chart) (figures []*label) {
	var samples []*sample
	unnamed := 0
	for _, r := range traces {
		for i := range r.samples {
			if s := &r.samples[i]; s.box.Width > 0 {
				unnamed += count(s.x == nil)
			}
		}
	}
	labels := filter(p.labels, func(l *label) bool {
		return !l.numeric && !l.rotated && l.order >= 0 && (p.isFree(l.item) || (unnamed > 0 && slices.Contains(p.row, l))) && gap(l.box, p.box) < 3*l.size
	})
	if len(labels) == 0 {
		return nil
	}
	for _, r := range traces {
		if r.kind == Bar || r.kind == Scatter {
			samples = append(samples, pointersTo(r.samples)...)
		}
	}
	captions := captionsOf(samples, labels)
	columns := clusters(samples, func(s *sample) float64 { return s.slot }, 1)
	if unnamed > 0 && len(captions) > 0 && every(columns, func(column []*sample) bool {
		return countOf(column, func(s *sample) bool { return captions[s] != nil }) == 1
	}) {
		c.X.Scale, p.row = Category, nil
		for _, column := range columns {
			l := captions[column[slices.IndexFunc(column, func(s *sample) bool { return captions[s] != nil })]]
			name, figure := l.split(len(columns) > 1 && differInWords(captions))
			for _, s := range column {
				s.x = name
			}
			figures = append(figures, figure...)
			p.claimLabels(roleCaption, l)
		}
		return figures
	}
	for _, s := range samples {
		if l := captions[s]; l != nil && p.isFree(l.item) && len(captions) > 1 {
			s.label = l.text
			_, figure := l.split(true)
			figures = append(figures, figure...)
			p.claimLabels(roleCaption, l)
		}
	}
	return figures
}

// captionsOf pairs each label with the mark that it stands on or beside.
func captionsOf(samples []*sample, labels []*label) map[*sample]*label {
	x := func(s *sample) float64 { return s.at.X }
	sortBy(samples, x)
	away := func(s *sample, l *label) float64 {
		middle := l.box.Center()
		aside := math.Abs(middle.X - s.at.X)
		if s.mark != nil {
			aside = min(aside, math.Abs(middle.Y-s.at.Y))
		}
		if aside > max(s.box.Width/2, l.size/2) || gap(l.box, s.box) > 1.6*l.size {
			return math.Inf(1)
		}
		return gap(l.box, s.box) + aside
	}
	captions := map[*sample]*label{}
	for _, l := range labels {
		around := window(samples, x, l.box.X-60, l.box.Right()+60)
		if len(around) == 0 {
			continue
		}
		s := minBy(around, func(s *sample) float64 { return away(s, l) })
		if other := captions[s]; !math.IsInf(away(s, l), 1) && (other == nil || away(s, l) < away(s, other)) {
			captions[s] = l
		}
	}
	return captions
}

// differInWords reports whether captions still differ without their figures, as "Week 1" and "Week 2" do not.
func differInWords(captions map[*sample]*label) bool {
	names := map[string]bool{}
	for _, l := range captions {
		name, _ := splitCaption(l.text)
		names[name] = true
	}
	return len(names) == len(captions)
}

// split returns the name in a caption and, if wanted, its figure as a label in the same place.
func (l *label) split(wanted bool) (name string, figure []*label) {
	name, figures := splitCaption(l.text)
	if !wanted || name == "" || len(figures) == 0 {
		return l.text, nil
	}
	copied := *l
	copied.text, copied.numeric = figures[len(figures)-1], true
	return name, []*label{&copied}
}

// countCaptions returns the number of bars past the first, if each has a text on or beside it.
func (p *panel) countCaptions(traces []*trace) int {
	if len(traces) != 1 || traces[0].kind != Bar || len(captionsOf(pointersTo(traces[0].samples), p.freeLabels())) < len(traces[0].samples) {
		return 0
	}
	return len(traces[0].samples) - 1
}
