package chart

import (
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
)

// A look is what a legend shows of a series.
type look struct {
	style
	symbol symbol
}

func markLook(m *mark) look { return look{m.style, m.symbol} }

func (e *entry) unlike(other look) float64 {
	return slices.Min(collect(e.styles, other.unlike)) + 3*float64(count(e.symbol != 0 && other.symbol != 0 && e.symbol != other.symbol))
}

// entriesFor returns the legend entry of each look, or nil. Where several match, the one nearest to area wins.
func (s *scene) entriesFor(looks []look, area box) []*entry {
	type pair struct {
		look  int
		entry *entry
		score float64
	}
	var pairs []pair
	for i, one := range looks[:min(len(looks), 400)] {
		for _, e := range s.legends {
			if unlike := e.unlike(one); unlike < sameColor {
				pairs = append(pairs, pair{i, e, unlike + gap(e.box, s.upright(area))/120})
			}
		}
	}
	sortBy(pairs, func(p pair) float64 { return p.score })
	entries := make([]*entry, len(looks))
	for _, p := range pairs {
		if entries[p.look] == nil && !slices.Contains(entries, p.entry) {
			entries[p.look] = p.entry
		}
	}
	assigned := slices.Clone(entries)
	// An entry is no name for a look if one that is left over would do as well.
	for i, e := range assigned {
		if e != nil && slices.ContainsFunc(s.legends, func(other *entry) bool {
			return other.unlike(looks[i]) == e.unlike(looks[i]) && other.label.text != e.label.text && e.linesUpWith(other) && !slices.Contains(assigned, other)
		}) {
			entries[i] = nil
		}
	}
	// Where a palette repeats, equal looks take their entries in the order of the legend.
	for _, alike := range groupBy(filter(indicesOf(looks), func(i int) bool { return entries[i] != nil }), func(i int) look { return looks[i] }) {
		own := collect(alike, func(i int) *entry { return entries[i] })
		sortBy(own, func(e *entry) float64 { return float64(slices.Index(s.legends, e)) })
		for j, i := range alike {
			entries[i] = own[j]
		}
	}
	return entries
}

// soleEntry returns the entry in the very colour of a look, if no other is as like it.
func (s *scene) soleEntry(of look) *entry {
	entries := filter(s.legends, func(e *entry) bool { return e.unlike(of) < 8 })
	sortBy(entries, func(e *entry) float64 { return e.unlike(of) })
	if len(entries) == 0 || slices.ContainsFunc(entries, func(e *entry) bool {
		return e.unlike(of) == entries[0].unlike(of) && e.label.text != entries[0].label.text
	}) {
		return nil
	}
	return entries[0]
}

// entryByHue returns the one entry of which a colour is a lighter or a darker shade.
func (s *scene) entryByHue(color display.Color) *entry {
	entries := filter(s.legends, func(e *entry) bool { return sameHue(e.styles[0].main(), color) })
	if len(entries) != 1 {
		return nil
	}
	return entries[0]
}

// name gives each trace its name, and puts the traces in the order of the legend.
func (s *scene) name(traces []*trace, area box, c *Chart) {
	entries := s.entriesFor(collect(traces, func(r *trace) look { return r.look }), area)
	for i, r := range traces {
		// Lines of one look cannot be told apart; bars can, by their place in the group.
		twinned := r.kind != Bar && slices.ContainsFunc(traces, func(other *trace) bool { return other != r && other.look == r.look && other.kind == r.kind })
		switch {
		case r.entry != nil:
			entries[i] = r.entry
		case twinned || (entries[i] == nil && !r.varied()):
			entries[i] = s.soleEntry(r.look)
		}
	}
	s.pairRemaining(traces, entries)
	rank := map[*trace]float64{}
	for i, r := range traces {
		rank[r] = float64(len(s.legends))
		if e := entries[i]; e != nil {
			r.name, rank[r] = e.label.text, float64(slices.Index(s.legends, e))
			s.claimLabels(roleName, e.label)
		} else if l := s.directLabel(r, traces, area); l != nil {
			r.name = strings.TrimLeft(l.text, sampleGlyphs+" ")
			s.claimLabels(roleCaption, l)
		}
	}
	for _, r := range filter(traces, func(r *trace) bool { return r.name == "" }) {
		switch {
		case countOf(s.legends, func(e *entry) bool { return e.unlike(r.look) < 8 }) > 1:
			c.flag(topicNames, "a series looks like several entries of the legend")
		case slices.ContainsFunc(entries, func(e *entry) bool { return e != nil }):
			c.flag(topicNames, "a series is not in the legend")
		case slices.ContainsFunc(traces, func(other *trace) bool { return other.name != "" && other.kind == r.kind }):
			c.flag(topicNames, "only some series have a name written at them")
		}
	}
	sortBy(traces, func(r *trace) float64 { return rank[r] })
}

// pairRemaining gives the only entry left to the only trace left, if that is the only trace of all or has no one colour.
func (s *scene) pairRemaining(traces []*trace, entries []*entry) {
	open := filter(indicesOf(traces), func(i int) bool { return entries[i] == nil })
	left := filter(s.legends, func(e *entry) bool { return !slices.Contains(entries, e) })
	if len(open) == 1 && len(left) == 1 && (len(traces) == 1 || traces[open[0]].varied()) {
		entries[open[0]] = left[0]
	}
}

// directLabel finds a name that is written in the colour of its series or on that colour, or at the end of one of several lines.
func (s *scene) directLabel(r *trace, all []*trace, area box) *label {
	color := r.lastColor()
	matches := filter(s.labels, func(l *label) bool {
		return (s.isFree(l.item) || s.roles[l.id] == roleTitle) && !l.numeric && gap(l.box, area) < 120 && !grey(color) && min(apart(l.color, color), apart(l.background, color)) < sameColor
	})
	if len(matches) == 1 && !slices.ContainsFunc(all, func(other *trace) bool { return other != r && other.look == r.look }) {
		return matches[0]
	}
	if (r.kind != Line && r.kind != Area) || len(all) < 2 {
		return nil
	}
	away := func(r *trace, l *label) float64 {
		end := r.samples[len(r.samples)-1].at
		return max(gapX(l.box, dot(end)), 0)/2 + math.Abs(l.tick.Y-end.Y) + 100*float64(count(l.box.X < end.X-1 || apart(l.color, r.lastColor()) >= sameColor && !grey(l.color)))
	}
	matches = filter(s.freeLabels(), func(l *label) bool {
		return !l.numeric && away(r, l) < l.size && !slices.ContainsFunc(all, func(other *trace) bool { return away(other, l) < away(r, l) })
	})
	if len(matches) != 1 {
		return nil
	}
	return matches[0]
}
