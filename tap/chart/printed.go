package chart

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

// A printedValue is a number that is printed at a point.
type printedValue struct {
	label *label
	number
	// agrees means that the number matches the measurement.
	agrees bool
}

// applyPrinted replaces measured values with those printed at their marks. Numbers near marks
// can be totals or another quantity, so a series takes them only if they match its geometry.
func (s *scene) applyPrinted(c *Chart, traces []*trace, figures []*label) {
	labels := append(filter(s.freeLabels(), func(l *label) bool { return l.numeric }), figures...)
	if len(labels) == 0 {
		return
	}
	sortBy(labels, func(l *label) float64 { return l.box.Center().X })
	_, decimals, _ := parseNumbers(collect(labels, labelText))
	owned := agreeingLabels(c, traces, labels, decimals)
	for i, r := range traces {
		points := c.Series[i].Points
		s.printLast(r, &points[len(points)-1], labels)
		if r.kind == Candlestick || r.kind == BoxPlot || len(r.samples) > mostLabels {
			continue
		}
		readings := make([]*printedValue, len(points))
		for j := range points {
			// Where labels crowd, the nearest may be that of another point.
			if found := readingAt(&r.samples[j], points[j], labels, decimals); found != nil && (found.agrees || !owned[found.label]) {
				readings[j] = found
			}
		}
		if r.axis == nil {
			agreeWithLengths(r, readings)
		}
		taken := s.accept(c, points, readings)
		labels = slices.DeleteFunc(labels, func(l *label) bool { return taken[l] })
	}
}

// agreeingLabels returns the numbers that match the measurement of a point at them.
func agreeingLabels(c *Chart, traces []*trace, labels []*label, decimals notation) map[*label]bool {
	agreeing := map[*label]bool{}
	for i, r := range traces {
		for j := range len(r.samples) * count(len(r.samples) <= mostLabels) {
			if found := readingAt(&r.samples[j], c.Series[i].Points[j], labels, decimals); found != nil && found.agrees {
				agreeing[found.label] = true
			}
		}
	}
	return agreeing
}

// printLast applies the latest value of a series, where that is shown on its axis on a backing of its colour.
func (s *scene) printLast(r *trace, last *Point, labels []*label) {
	for _, l := range labels {
		if r.axis == nil || !s.isFree(l.item) || gapX(l.box, r.axis.box) >= 0 || apart(l.background, r.lastColor()) >= sameColor {
			continue
		}
		if n, ok := parseNumber(l.text, r.axis.decimals); ok && near(n.value, *last.Y, last.Tolerance+n.grain/2) {
			last.print(n, true)
			s.claimLabels(roleCaption, l)
			return
		}
	}
}

// accept applies the readings of one series, and returns their labels.
func (s *scene) accept(c *Chart, points []Point, readings []*printedValue) map[*label]bool {
	taken := map[*label]bool{}
	found := filter(readings, func(r *printedValue) bool { return r != nil })
	agreeing := len(filter(found, func(r *printedValue) bool { return r.agrees }))
	labelled := len(found) == len(points) && 2*agreeing > len(found)
	for j, r := range readings {
		if r == nil || taken[r.label] || (!r.agrees && !labelled) {
			continue
		}
		if !r.agrees {
			c.flag(topicDrawing, "a printed value differs from the size of its mark; the printed one is given")
		}
		taken[r.label] = true
		s.claimLabels(roleCaption, r.label)
		if points[j].print(r.number, r.agrees); c.Y.Scale == None {
			c.Y.Unit = r.unit
		}
	}
	return taken
}

// print sets a printed value. It may have been rounded, but by no more than an agreeing measurement allows.
func (p *Point) print(n number, agrees bool) {
	tolerance := n.grain / 2
	if p.Y != nil && agrees {
		_, measured := rounded(0, math.Abs(n.value-*p.Y)+p.Tolerance)
		tolerance = min(tolerance, measured)
	}
	if p.Low != nil || p.ErrorLow != nil {
		tolerance = p.Tolerance // It covers the other ends.
	}
	p.Y, p.Tolerance, p.Printed, p.OtherY = &n.value, tidy(tolerance), true, nil
}

// readingAt returns the number at a sample: one that agrees with it, or else the nearest.
func readingAt(s *sample, point Point, labels []*label, decimals notation) *printedValue {
	var best *printedValue
	least := math.Inf(1)
	reach := max(s.box.Width/2, 24)
	around := window(labels, func(l *label) float64 { return l.box.Center().X }, s.at.X-reach, s.at.X+reach)
	for _, l := range around {
		n, ok := parseNumber(l.text, decimals)
		if !ok || gap(l.box, s.box) > 1.6*l.size {
			continue
		}
		// A bare zero among fractions is as exact as they are.
		for _, other := range around[:len(around)*count(n.value == 0)] {
			if own, ok := parseNumber(other.text, decimals); ok {
				n.grain = min(n.grain, own.grain)
			}
		}
		// A floating bar is measured by its length, and its label says whether that is a rise or a fall.
		shown := n.value
		if s.floating {
			shown = math.Abs(shown)
		}
		r := &printedValue{label: l, number: n, agrees: point.Y != nil && near(shown, *point.Y, point.Tolerance+n.grain/2)}
		aside := math.Abs(l.box.Center().X - s.at.X)
		if !r.agrees && aside > max(s.box.Width/2, l.box.Width/2+2) {
			continue
		}
		if score := 3*aside + gap(l.box, s.box) + 1000*float64(count(!r.agrees)); score < least {
			best, least = r, score
		}
	}
	return best
}

// agreeWithLengths checks printed values where there is no axis: they have to lie on one scale with their marks.
func agreeWithLengths(r *trace, readings []*printedValue) {
	var positions, values []float64
	grain := 0.0
	for j, found := range readings {
		if found == nil {
			continue
		}
		position := r.samples[j].at.Y
		if r.samples[j].stacked {
			position += r.baseline - r.samples[j].from
		}
		positions, values, grain = append(positions, position), append(values, found.value), max(grain, found.grain)
	}
	if len(values) < 3-count(r.kind == Bar) || spread(values) == 0 || spread(positions) < 1 {
		return
	}
	fitted := regress(positions, values)
	for _, found := range readings {
		if found != nil {
			found.agrees = fitted.misfit <= 2+grain/math.Abs(fitted.slope)
		}
	}
}

var figurePattern = regexp.MustCompile(`(?:^|[\s:(,·|–—-]+)(\p{Sc}?\d(?:[\d.,]*\d)?\s?(?:%|[kKMB]\b|\p{Sc})?)\)?$`)

// spanPattern matches the end of a name such as "20-29".
var spanPattern = regexp.MustCompile(`\d[–-]\d+$`)

// splitCaption takes up to two numbers off the end of a caption such as "Rent: 1,200 (35%)".
func splitCaption(text string) (name string, figures []string) {
	listed := false
	for range 2 {
		at := figurePattern.FindStringSubmatchIndex(text)
		// The second number may also follow a mere space, if a bar or a dot sets the last one apart.
		if at == nil || spanPattern.MatchString(text) || (len(figures) > 0 && at[0] > 0 && !listed && !strings.ContainsAny(text[at[0]:at[2]], ":(,–—-")) {
			break
		}
		listed = strings.ContainsAny(text[at[0]:at[2]], "·|")
		text, figures = text[:at[0]], append(figures, text[at[2]:at[3]])
	}
	return strings.TrimSpace(text), figures
}

// printedShares applies percentages that match their slices, and reports whether any did.
func printedShares(points []Point, figures [][]string) (found bool) {
	for i := range points {
		for _, figure := range figures[i] {
			numbers, _, ok := parseNumbers([]string{figure})
			if ok && numbers[0].unit == "%" && !points[i].Printed && near(numbers[0].value, *points[i].Y, points[i].Tolerance+numbers[0].grain) {
				off := math.Abs(numbers[0].value - *points[i].Y)
				points[i].print(numbers[0], true)
				if off > points[i].Tolerance+numbers[0].grain/10 {
					points[i].Tolerance = numbers[0].grain
				}
				points[i].Share, found = points[i].Y, true
			}
		}
	}
	return found
}

// printedValues applies amounts that are in proportion to their slices, if every slice has one.
func printedValues(points []Point, figures [][]string) bool {
	var texts []string
	for _, own := range figures {
		amounts := filter(own, func(figure string) bool { return !strings.Contains(figure, "%") })
		if len(amounts) == 0 {
			return false
		}
		texts = append(texts, amounts[len(amounts)-1])
	}
	numbers, _, ok := parseNumbers(texts)
	total := 0.0
	for _, n := range numbers {
		total += n.value
	}
	years := !slices.ContainsFunc(texts, func(text string) bool { return !yearPattern.MatchString(text) })
	if !ok || total <= 0 || years {
		return false
	}
	for i, n := range numbers {
		if !near(100*n.value/total, *points[i].Share, points[i].Tolerance+min(100*n.grain/total, 1)) {
			return false
		}
	}
	for i, n := range numbers {
		points[i].print(n, false)
		points[i].Share = new(roundTo(100*n.value/total, -2))
	}
	return true
}
