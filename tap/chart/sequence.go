package chart

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	monthNames   = strings.Fields("January February March April May June July August September October November December")
	weekdayNames = strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
	cycles       = [][]string{
		abbreviated(monthNames), monthNames, abbreviated(weekdayNames), weekdayNames,
		strings.Fields("Q1 Q2 Q3 Q4"), strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", ""),
	}
	countedPattern = regexp.MustCompile(`^(\D+)(\d{1,9})(\D*)$`)
)

func abbreviated(names []string) []string {
	return collect(names, func(name string) string { return name[:3] })
}

// continueSequence fills in the categories that an axis skips, if those that it shows count
// one step a slot: "Jan", "Mar", "May", or "Week 1", "Week 4". It reports whether they do.
func (d *domain) continueSequence(xs []xValue) bool {
	indices, _, even := lattice(d.slots)
	var shown []int
	for i, x := range xs {
		if x.value != nil {
			shown = append(shown, i)
		}
	}
	if !even || len(shown) < 2 || len(shown) < len(d.row)-1 {
		return false
	}
	first, _ := xs[shown[0]].value.(string)
	for _, after := range sequencesFrom(first) {
		at := func(i int) string { return after(indices[i] - indices[shown[0]]) }
		if slices.ContainsFunc(shown, func(i int) bool { return xs[i].value != at(i) }) {
			continue
		}
		for i := range xs {
			if xs[i].value == nil && at(i) != "" {
				xs[i] = xValue{value: at(i), inferred: true}
			}
		}
		return true
	}
	return false
}

// sequencesFrom returns the ways in which a label may go on, as functions of the number of steps.
func sequencesFrom(text string) []func(steps int) string {
	var sequences []func(int) string
	for _, cycle := range cycles {
		if start := slices.Index(cycle, text); start >= 0 {
			sequences = append(sequences, func(steps int) string { return cycle[((start+steps)%len(cycle)+len(cycle))%len(cycle)] })
		}
	}
	if _, date := parseDate(text, false); date {
		return sequences
	}
	if parts := countedPattern.FindStringSubmatch(text); parts != nil {
		start, _ := strconv.Atoi(parts[2])
		digits := len(parts[2]) * count(parts[2][0] == '0')
		sequences = append(sequences, func(steps int) string {
			if start+steps < 0 {
				return ""
			}
			return fmt.Sprintf("%s%0*d%s", parts[1], digits, start+steps, parts[3])
		})
	}
	return sequences
}
