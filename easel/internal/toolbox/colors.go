package toolbox

import (
	"math"
	"slices"
	"strings"
)

// The limits of what passes for a swatch.
const (
	maxSwatchSide = 120
	// minUnnamedSwatches is how many coloured boxes make a palette when no word says that they are one.
	// Three may be a window's buttons or a status light, unless one of them is black.
	minUnnamedSwatches = 4
)

// findColors returns the controls that set the pen's colour. Given is the evidence of the opener that showed them.
func findColors(seen []*candidate, given evidence) toolControls {
	found := toolControls{field: best(seen, func(s *candidate) int { return colorFieldScore(s, given) })}
	top := 0
	consider := func(swatches []pick, said evidence) {
		if score := len(swatches) + maxChoices*int(said/ofPen); len(swatches) > 1 && score > top {
			found.choices, top = swatches, score
		}
	}
	var rows [][]pick
	for _, family := range families(seen, couldBeSwatch) {
		said := commonest(family, colorTopic.weigh)
		rows = append(rows, swatchesOf(family, max(said, given)))
		consider(rows[len(rows)-1], said)
	}
	found.choices = withOtherRows(found.choices, rows)
	for _, s := range seen {
		if said := colorTopic.weigh(s); s.Kind == "select" && s.safe() && max(said, given) > unsaid && said != against {
			consider(colorOptions(s), said)
		}
	}
	return found
}

// withOtherRows adds the rows that continue a palette: like swatches right above or below it, of which the same is said.
func withOtherRows(palette []pick, rows [][]pick) []pick {
	for grown := len(palette) > 0; grown; {
		grown = false
		for _, row := range rows {
			if len(row) == 0 || !slices.ContainsFunc(palette, func(p pick) bool {
				a, b := p.Box, row[0].Box
				return math.Abs(a.Width-b.Width) <= 2 && math.Abs(a.X-b.X) < a.Width/2 && math.Abs(a.Y-b.Y) < 1.75*a.Height &&
					colorTopic.weigh(p.candidate) == colorTopic.weigh(row[0].candidate)
			}) {
				continue
			}
			for _, swatch := range row {
				if len(palette) < maxChoices && !slices.ContainsFunc(palette, func(p pick) bool { return p.color == swatch.color }) {
					palette, grown = append(slices.Clip(palette), swatch), true
				}
			}
		}
	}
	return palette
}

// colorFieldScore prefers a field that is said to be the pen's, and then a hex field, which is the quickest to set.
func colorFieldScore(s *candidate, given evidence) int {
	said := colorTopic.weigh(s)
	if !s.safe() || said == against || s.Suggests {
		return 0
	}
	hex := s.heldColor() != ""
	switch {
	case s.Kind == "color":
		return 1 + 2*int(said/ofPen)
	case s.Kind != "text":
		return 0
	case hex && strings.HasPrefix(s.Value, "#") && (len(s.Value) >= 7 || max(said, given) > unsaid),
		hex && len(s.Value) == 6 && max(said, given) > unsaid,
		s.Value == "" && s.own().any(colorWords) && (slices.Contains(s.own(), "hex") || strings.Contains(s.Name, "#")):
		return 2 + 2*int(said/ofPen)
	}
	return 0
}

// heldColor returns the colour in a field as #rrggbb, or "". Some fields add the digits of full opacity.
func (s *candidate) heldColor() string {
	if len(s.Value) == len("#rrggbbaa") {
		return normalColor(strings.TrimSuffix(strings.ToLower(s.Value), "ff"))
	}
	return normalColor(s.Value)
}

func couldBeSwatch(s *candidate) bool {
	small := s.Box.Width <= maxSwatchSide && s.Box.Height <= maxSwatchSide
	// A chip that shows the current colour often stands in the same row.
	if own := s.own(); own.any(showingWords) || (slices.Contains(own, "current") && s.Chosen == nil && !strings.Contains(strings.ToLower(s.Name), "(current")) {
		return false
	}
	if s.StatedColor == "" && s.name().any(wellWords) {
		return false
	}
	return s.safe() && !s.Opens && (small || s.StatedColor != "") && colorTopic.weigh(s) != against && !s.own().any(dropping)
}

// swatchesOf returns the members of a family that are swatches, each colour once.
func swatchesOf(family []*candidate, said evidence) []pick {
	colorOf := colorSource(family)
	family = slices.DeleteFunc(slices.Clone(family), func(s *candidate) bool { return colorOf(s) == "" })
	wordless := slices.DeleteFunc(slices.Clone(family), func(s *candidate) bool { return !split(s.Text).silent() })
	shape := commonest(wordless, func(s *candidate) string { return s.Shape })
	width := commonest(wordless, func(s *candidate) float64 { return math.Round(s.Box.Width) })
	var swatches []pick
	stated, black := 0, false
	for _, s := range family {
		alike := (s.Shape == shape || s.chosen()) && math.Abs(s.Box.Width-width) <= 0.35*width && slices.Contains(wordless, s)
		color := colorOf(s)
		if (s.StatedColor == "" && (!alike || !namedAsSwatch(s, said))) || slices.ContainsFunc(swatches, func(p pick) bool { return p.color == color }) {
			continue
		}
		if s.StatedColor != "" {
			stated++
		}
		black = black || isDark(color)
		swatches = append(swatches, pick{candidate: s, color: color})
	}
	enough := len(swatches) >= minUnnamedSwatches || (len(swatches) == minUnnamedSwatches-1 && black)
	// Any row of buttons has two colours, when one of them is lit.
	blank := len(swatches) == len(family) && !slices.ContainsFunc(family, func(s *candidate) bool {
		return s.Text != "" || s.Shape != "" || (s.MarkColor != "" && s.MarkColor != colorOf(s))
	})
	if !enough && stated < len(swatches) && (said == unsaid || !blank) {
		return nil
	}
	return swatches[:min(len(swatches), maxChoices)]
}

// namedAsSwatch reports whether a swatch could have the control's name.
// One like "Midnight" passes only in a row that is said to hold colours.
func namedAsSwatch(s *candidate, said evidence) bool {
	name := s.name()
	if head, rest, cut := strings.Cut(s.Name, "("); cut && split(rest).only(stateWords) {
		name = split(head)
	}
	if name.any(openingWords, toolWords) {
		return false
	}
	return name.silent() || name.any(colorWords) || (said > unsaid && penRank(name) == 0)
}

// colorSource decides where a family shows its colours: in whichever place they differ most.
func colorSource(family []*candidate) func(*candidate) string {
	var source func(*candidate) string
	top := -1
	for _, of := range []func(*candidate) string{
		func(s *candidate) string { return s.Background },
		func(s *candidate) string { return s.MarkColor },
		func(s *candidate) string { return s.StatedColor },
	} {
		// Words on a coloured ground are an ordinary button, unless they name a colour.
		distinct := map[string]bool{}
		for _, s := range family {
			if of(s) != "" && (s.StatedColor != "" || split(s.Text).silent() && s.name().silent() || s.own().any(colorWords) || s.Shape == "" && s.Text == "") {
				distinct[of(s)] = true
			}
		}
		if len(distinct) > top {
			source, top = of, len(distinct)
		}
	}
	return source
}

func isDark(color string) bool { return color[1] < '4' && color[3] < '4' && color[5] < '4' }

func colorOptions(s *candidate) []pick {
	var swatches []pick
	for _, o := range s.Options {
		if o.Color != "" {
			swatches = append(swatches, pick{candidate: s, option: o.Value, color: o.Color})
		}
	}
	return swatches
}
