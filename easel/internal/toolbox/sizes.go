package toolbox

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxSize is above any pen's usual width, and below that of a picture.
	maxSize = 150
	// openLimit stands in for the upper limit of a field that states none.
	openLimit = 64
)

var (
	pixelCount = regexp.MustCompile(`(?i)^\D{0,20}\d+(\.\d+)? ?(px|pt)\W*$`)
	bareNumber = regexp.MustCompile(`^\d+(\.\d+)?$`)
)

// findSizes returns the controls that set the pen's width. Given is the evidence of the opener that showed them.
func findSizes(seen []*candidate, given evidence) toolControls {
	if field := best(seen, func(s *candidate) int { return sizeFieldScore(s, seen, given) }); field != nil {
		return toolControls{field: field}
	}
	var found toolControls
	top := 0
	consider := func(sizes []pick, said evidence) {
		if score := len(sizes) + maxChoices*int(said); len(sizes) > 1 && score > top {
			found.choices, top = sizes, score
		}
	}
	could := func(s *candidate) bool { return s.safe() && sizeTopic.weigh(s) != against }
	for _, family := range families(seen, func(s *candidate) bool { return could(s) && !s.Opens }) {
		said := max(given, commonest(family, sizeTopic.weigh))
		consider(sizesOf(family, said), said)
	}
	for _, s := range seen {
		if s.Kind == "select" && could(s) {
			said := max(given, sizeTopic.weigh(s))
			consider(sizeOptions(s, said), said)
		}
	}
	slices.SortStableFunc(found.choices, func(a, b pick) int { return cmp.Compare(a.size, b.size) })
	found.choices = slices.CompactFunc(found.choices, func(a, b pick) bool { return a.size == b.size })
	return found
}

// sizeFieldScore prefers a field that is said to be the pen's, and then one to type in, which is the quickest to set.
func sizeFieldScore(s *candidate, seen []*candidate, given evidence) int {
	said := sizeTopic.weigh(s)
	typed := s.Kind == "number" || (s.Kind == "text" && bareNumber.MatchString(s.Value))
	if (!typed && s.Kind != "range") || !s.safe() || said == against || number(s.Value) > maxSize {
		return 0
	}
	if low, high, step := limitsOf(s); s.Kind == "range" && step > high-low {
		return 0 // It cannot move.
	}
	// A width with a height beside it is the picture's, and changing that may wipe it.
	if said != ofPen && slices.ContainsFunc(seen, func(other *candidate) bool {
		return other.Kind == s.Kind && other.own().any(heightWords) && !slices.Contains(s.own(), "size")
	}) {
		return 0
	}
	name := s.name()
	if !name.silent() && !name.any(sizeWords) && !name.only(inkWords, openingWords) {
		return 0 // It says that it is something else, whatever heading it stands under.
	}
	prompt := name
	if name.silent() && len(s.Captions) > 0 {
		prompt = split(s.Captions[0])
	}
	switch {
	case said > unsaid && typed:
		return 2*int(said) + 1
	case said > unsaid:
		return 2 * int(said)
	case given > unsaid, prompt.any(inkWords) && prompt.only(inkWords, openingWords), !typed && (pixelCount.MatchString(s.Text) || isLoneSlider(s, seen)):
		return 1
	}
	return 0
}

// isLoneSlider reports whether s is the only slider, stands among colours, and runs as widths do: from about 1, and set low.
func isLoneSlider(s *candidate, seen []*candidate) bool {
	low, high := number(s.Min), number(cmp.Or(s.Max, "100"))
	if low <= 0 || low > 5 || high < 8 || high > 2*maxSize || number(s.Value) > (low+high)/2 {
		return false
	}
	colors := findColors(seen, unsaid)
	return (colors.field != nil || colors.choices != nil) &&
		!slices.ContainsFunc(seen, func(other *candidate) bool { return other != s && other.Kind == "range" })
}

// limitsOf returns the sizes above 0 that a field takes.
func limitsOf(s *candidate) (low, high, step float64) {
	step, high = 1, openLimit
	if s.Kind == "range" {
		high = 100
	}
	if s.Step != "" {
		step = number(s.Step)
	}
	if stated, err := strconv.ParseFloat(s.Max, 64); err == nil && !math.IsInf(stated, 0) && stated > 0 {
		high = stated
	}
	if low = number(s.Min); low == 0 || strings.HasPrefix(s.Min, "-") {
		low = cmp.Or(step, 1)
	}
	return min(low, high), high, step
}

// rankOf turns a name like "Extra bold" into its place among sizes, or 0.
func rankOf(name words) float64 {
	index := slices.IndexFunc(sizeRanks, func(l lexicon) bool { return name.any(l) })
	if len(name) > 1 && index >= 0 {
		// Among other words, a single letter is a shortcut key.
		long := slices.DeleteFunc(slices.Clone(name), func(word string) bool { return len(word) == 1 })
		index = slices.IndexFunc(sizeRanks, func(l lexicon) bool { return long.any(l) })
	}
	if index < 0 || !name.only(append([]lexicon{extraWords, stateWords, sizeWords, inkWords}, sizeRanks...)...) {
		return 0
	}
	rank := float64(index + 1)
	if name.any(extraWords) {
		rank += math.Copysign(1, rank-3)
	}
	return max(rank, 0.5)
}

// namedSize returns the size that a name gives, and whether the name alone shows it to be one.
func namedSize(name string) (size float64, evident bool) {
	w := split(name)
	if pixelCount.MatchString(name) || number(name) > 0 && w.only(sizeWords, inkWords) {
		// "Pen 2" is the second pen.
		return number(name), pixelCount.MatchString(name) || w.any(sizeWords)
	}
	return rankOf(w), len(name) > 2
}

// sizesOf returns the members of a family that are size buttons. It tries each way in which such buttons differ.
func sizesOf(family []*candidate, said evidence) []pick {
	shape := commonest(family, func(s *candidate) string { return s.Shape })
	plain := func(s *candidate) bool { return s.name().silent() && split(s.Text).silent() }
	ways := []func(*candidate) (size float64, evident bool){
		func(s *candidate) (float64, bool) {
			if s.name().silent() || rankOf(s.name()) > 0 || s.name().any(sizeWords, inkWords) {
				return s.StatedSize, s.own().any(sizeWords)
			}
			return 0, false
		},
		func(s *candidate) (float64, bool) { return namedSize(s.Name) },
		func(s *candidate) (float64, bool) {
			if plain(s) && (s.Shape == shape || s.Shape == "") && s.MarkSize > 0 {
				return math.Round(s.MarkSize*10) / 10, s.own().any(sizeWords)
			}
			return 0, false
		},
		func(s *candidate) (float64, bool) {
			if plain(s) && s.Shape == "" && s.Background != "" && s.MarkColor == "" {
				return math.Round(min(s.Box.Width, s.Box.Height)), s.own().any(sizeWords)
			}
			return 0, false
		},
		func(s *candidate) (float64, bool) {
			if code := s.own(); plain(s) && code.any(sizeWords, inkWords) {
				return rankOf(slices.DeleteFunc(code, func(word string) bool { return !(words{word}).any(sizeRanks...) })), true
			}
			return 0, false
		},
	}
	for index, way := range ways {
		var sizes []pick
		evident := true
		for _, s := range family {
			if size, sure := way(s); size > 0 && size <= maxSize {
				sizes, evident = append(sizes, pick{candidate: s, size: size}), evident && sure
			}
		}
		drawn := index == 2 || index == 3
		if drawn && said == unsaid && !evident {
			sizes = growingDots(sizes)
		}
		if allDiffer(sizes) && (evident || drawn || said > unsaid) {
			return sizes
		}
	}
	return nil
}

// growingDots returns the longest run of three or more dots of one colour that grow from each to the next.
func growingDots(dots []pick) []pick {
	var longest []pick
	start := 0
	for end := range dots {
		if end > 0 {
			a, b := dots[end-1], dots[end]
			if b.size <= a.size || (cmp.Or(a.MarkColor, a.Background) != cmp.Or(b.MarkColor, b.Background) && !a.chosen() && !b.chosen()) {
				start = end
			}
		}
		if run := dots[start : end+1]; len(run) >= 3 && len(run) > len(longest) {
			longest = run
		}
	}
	return longest
}

func allDiffer(sizes []pick) bool {
	distinct := map[float64]bool{}
	for _, p := range sizes {
		distinct[p.size] = true
	}
	return len(sizes) > 1 && len(distinct) == len(sizes)
}

func sizeOptions(s *candidate, said evidence) []pick {
	var sizes []pick
	numbered := !slices.ContainsFunc(s.Options, func(o option) bool { return !bareNumber.MatchString(o.Value) || number(o.Value) == 0 })
	for _, o := range s.Options {
		size, evident := namedSize(o.Name)
		if numbered && size > 0 && number(o.Name) == 0 {
			size = number(o.Value)
		}
		if size > 0 && size <= maxSize && (evident || said > unsaid) {
			sizes = append(sizes, pick{candidate: s, option: o.Value, size: size})
		}
	}
	return sizes
}
