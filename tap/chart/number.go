package chart

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A number is a label read as a quantity.
type number struct {
	value float64
	// grain is the worth of the last digit shown: 100 for "1.2k".
	grain float64
	unit  string
}

// A notation is the character that marks decimals.
type notation byte

const (
	decimalPoint notation = '.'
	decimalComma notation = ','
)

const longestNumber = 40

var (
	typography = strings.NewReplacer("\u2212", "-", "\u2013", "-", "\u2012", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ",
		"\u2019", "'", "\u200e", "", "\u200f", "", "\u061c", "")
	superscripts = strings.NewReplacer("⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9", "⁻", "-")

	// The groups are sign, currency, sign, digits, exponent and suffix.
	numberPattern = regexp.MustCompile(`^([-+]?) ?([A-Z]{0,2}\p{Sc}|[A-Z]{3} |kr\.? ?|Rp ?|#)? ?([-+]?)(\d(?:[\d.,' ]*\d)?|[.,]\d+)([eE][-+]?\d{1,3})? ?([^\d]{0,12})$`)
	powerPattern  = regexp.MustCompile(`^(?:([\d.]+) ?[×x·] ?)?10(?:\^([-+]?\d{1,3})|(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3}))$`)
	groupPattern  = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:_\d{3})+|(?:_\d{2})+_\d{3})$`)
	suffixPattern = regexp.MustCompile(`^[\p{L}\p{Sc}%‰°/²³. ]*$`)

	multipliers = map[string]float64{
		"k": 1e3, "K": 1e3, "Tsd": 1e3, "thousand": 1e3, "千": 1e3, "万": 1e4, "萬": 1e4,
		"M": 1e6, "MM": 1e6, "mn": 1e6, "Mio": 1e6, "mln": 1e6, "million": 1e6, "亿": 1e8, "億": 1e8,
		"B": 1e9, "G": 1e9, "bn": 1e9, "Bn": 1e9, "Mrd": 1e9, "Md": 1e9, "billion": 1e9, "T": 1e12, "tn": 1e12,
	}
)

// parseNumber reads a label such as "-$1,234.5", "12k", "(3.5)", "40 %" or "10³".
func parseNumber(text string, decimals notation) (number, bool) {
	if len(text) > longestNumber || !strings.ContainsAny(text, "0123456789") {
		return number{}, false
	}
	if n, ok := parsePlain(text, decimals); ok {
		return n, true
	}
	text = strings.TrimSpace(typography.Replace(text))
	sign := 1.0
	if strings.HasPrefix(text, "(") && strings.HasSuffix(text, ")") {
		text, sign = text[1:len(text)-1], -1
	}
	if n, ok := parsePower(text); ok {
		n.value *= sign
		return n, true
	}
	parts := numberPattern.FindStringSubmatch(text)
	if parts == nil || !suffixPattern.MatchString(parts[6]) || (parts[1] != "" && parts[3] != "") {
		return number{}, false
	}
	if parts[1] == "-" || parts[3] == "-" {
		sign = -sign
	}
	digits, places, ok := plainDigits(parts[4], decimals)
	currency := strings.TrimSpace(parts[2])
	factor, unit := splitSuffix(parts[6], currency != "")
	value, err := strconv.ParseFloat(digits+parts[5], 64)
	grain, _ := strconv.ParseFloat("1"+parts[5], 64)
	if !ok || err != nil || math.Abs(value) > 1e100 || isDateWord(unit) {
		return number{}, false
	}
	return number{tidy(sign * value * factor), grain * factor / math.Pow10(places), currency + unit}, true
}

// parsePlain reads the commonest labels, such as "-12.5", without the cost of a pattern.
func parsePlain(text string, decimals notation) (number, bool) {
	_, fraction, pointed := strings.Cut(text, ".")
	if strings.Trim(text, "-.0123456789") != "" || (pointed && (decimals != decimalPoint || fraction == "")) {
		return number{}, false
	}
	value, err := strconv.ParseFloat(text, 64)
	return number{value: value + 0, grain: 1 / math.Pow10(len(fraction))}, err == nil
}

func parsePower(text string) (number, bool) {
	parts := powerPattern.FindStringSubmatch(text)
	if parts == nil {
		return number{}, false
	}
	if parts[1] == "" {
		parts[1] = "1"
	}
	value, err := strconv.ParseFloat(parts[1]+"e"+parts[2]+superscripts.Replace(parts[3]), 64)
	return number{value: value}, err == nil && value < 1e100
}

// plainDigits removes the grouping from digits, and counts the decimals.
func plainDigits(digits string, decimals notation) (plain string, places int, ok bool) {
	whole, fraction, _ := strings.Cut(digits, string(decimals))
	if strings.ContainsAny(fraction, ".,' ") {
		return "", 0, false
	}
	if at := strings.IndexAny(whole, ".,' "); at >= 0 {
		separator := whole[at : at+1]
		if !groupPattern.MatchString(strings.ReplaceAll(whole, separator, "_")) {
			return "", 0, false
		}
		whole = strings.ReplaceAll(whole, separator, "")
	}
	return whole + "." + fraction + "0", len(fraction), true
}

// splitSuffix separates a multiplier from a unit. A small m is a million only of money: otherwise it may be metres.
func splitSuffix(suffix string, money bool) (factor float64, unit string) {
	suffix = strings.TrimSpace(suffix)
	word := suffix
	if end := strings.IndexAny(suffix, " .$€£¥%/"); end >= 0 {
		word = suffix[:end]
	}
	rest := strings.TrimLeft(suffix[len(word):], ". ")
	if factor, ok := multipliers[word]; ok {
		return factor, rest
	}
	if money || strings.ContainsAny(rest, "$€£¥") {
		if factor, ok := map[string]float64{"m": 1e6, "b": 1e9}[word]; ok {
			return factor, rest
		}
	}
	return 1, suffix
}

func isNumber(text string) bool {
	_, point := parseNumber(text, decimalPoint)
	if point {
		return true
	}
	_, comma := parseNumber(text, decimalComma)
	return comma
}

// parseNumbers reads the labels of one axis in one notation. Where both notations read them
// all, as with "1.000" and "2.000", it takes the one in which the labels waste no digits.
func parseNumbers(texts []string) ([]number, notation, bool) {
	points, pointOK := parseAll(texts, decimalPoint)
	commas, commaOK := parseAll(texts, decimalComma)
	if commaOK && (!pointOK || pointsGroupThousands(texts)) {
		return commas, decimalComma, true
	}
	return points, decimalPoint, pointOK
}

func parseAll(texts []string, decimals notation) ([]number, bool) {
	numbers := make([]number, len(texts))
	for i, text := range texts {
		var ok bool
		if numbers[i], ok = parseNumber(text, decimals); !ok {
			return nil, false
		}
	}
	return numbers, reconcileUnits(numbers)
}

var dottedPattern = regexp.MustCompile(`\.(\d{3})`)

// pointsGroupThousands decides about labels in which every point has three digits after it.
// Decimals would be shown on every label or without trailing zeros, and seldom end in zero throughout.
func pointsGroupThousands(texts []string) bool {
	dotted, padded := 0, 0
	for _, text := range texts {
		if digits := dottedPattern.FindStringSubmatch(text); digits != nil {
			dotted++
			padded += count(strings.HasSuffix(digits[1], "0"))
		}
	}
	return dotted > 0 && (padded == dotted || (dotted < len(texts) && padded > 0))
}

// isAmbiguous reports whether every label is like "1.250", which no other label explains.
func isAmbiguous(texts []string) bool {
	if slices.ContainsFunc(texts, func(text string) bool { return !dottedPattern.MatchString(text) }) {
		return false
	}
	_, points := parseAll(texts, decimalPoint)
	_, commas := parseAll(texts, decimalComma)
	return points && commas
}

// unitSteps gives the worth of units that change along an axis, as in "500 ms", "1 s".
var unitSteps = []map[string]float64{
	{"µs": 1e-6, "ms": 1e-3, "s": 1, "min": 60, "h": 3600},
	{"m": 1e-3, "µ": 1e-6, "": 1},
	{"kB": 1e3, "KB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12},
	{"KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30, "TiB": 1 << 40},
	{"W": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9},
	{"Hz": 1, "kHz": 1e3, "MHz": 1e6, "GHz": 1e9},
	{"mm": 1e-3, "cm": 1e-2, "m": 1, "km": 1e3},
}

// reconcileUnits converts numbers to one unit, and reports whether it could. A unit may be on only some labels.
func reconcileUnits(numbers []number) bool {
	units, last := map[string]bool{}, ""
	for _, n := range numbers {
		if n.value != 0 {
			units[n.unit] = true
			if last == "" {
				last = n.unit
			}
		}
	}
	for _, steps := range unitSteps {
		known := 0
		for unit := range units {
			known += count(steps[unit] != 0)
		}
		if known < 2 || known < len(units) {
			continue
		}
		if units[""] {
			last = ""
		}
		for i, n := range numbers {
			factor := steps[n.unit] / steps[last]
			numbers[i] = number{tidy(n.value * factor), n.grain * factor, last}
		}
		return true
	}
	for i := range numbers {
		numbers[i].unit = last
	}
	return len(units)-count(units[""]) <= 1
}
