package chart

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

var (
	quantityPattern = regexp.MustCompile(`(?:^|[^\pL\d])([-−]?\p{Sc}?[-−]?\d+(?:[.,'\x{a0}\x{202f}]\d+)*(?:[eE][-+]?\d+)?)( ?(?:[%‰°\p{Sc}]|\pL{1,8}\b))?`)
	// datedPattern tells a date from a number that parseDate would also take, such as 3.5.
	datedPattern = regexp.MustCompile(`\d{4}[-/年]\d|\d[/.]\d\d?[/.]\d\d|\d:\d\d|\d ?\pL{3}|\pL{3}\.? \d`)
)

// A tooltip is what showed while the pointer was on one point.
type tooltip struct {
	point int
	// sharp means that no other point of the series is near enough to have been meant.
	sharp   bool
	figures []figure
	// headings are the lines that are neither a value nor a series' name.
	headings []string
	date     *dateLabel
	// elsewhere means that it names another of the chart's categories, and not this point's.
	elsewhere bool
}

// A figure is a number in a tooltip, with the words that go with it. A number that reads in two notations is two figures.
type figure struct {
	number
	label string
	// second marks the reading with a decimal comma, where there is one with a point.
	second bool
}

// cutWord removes the first place at which a text stands by itself in a line.
func cutWord(line, word string) (string, bool) {
	for from := 0; word != ""; {
		at := strings.Index(line[from:], word)
		if at < 0 {
			break
		}
		before, after := line[:from+at], line[from+at+len(word):]
		joins := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '.' }
		inNumber := len(after) > 1 && after[0] == ',' && unicode.IsDigit(rune(after[1])) || strings.HasSuffix(before, ",") && unicode.IsDigit(rune(word[0]))
		if strings.TrimRightFunc(before, joins) == before && strings.TrimLeftFunc(after, joins) == after && !inNumber {
			return before + " " + after, true
		}
		from += at + 1
	}
	return line, false
}

// cutDate removes the longest run of words that is a date whose day and month cannot be mistaken for each other.
func cutDate(line string) (string, *dateLabel) {
	words := strings.Fields(strings.NewReplacer("(", " ", ")", " ", ": ", " ").Replace(line))
	for length := min(len(words), 6); length > 0; length-- {
		for at := 0; at+length <= len(words); at++ {
			text := strings.Join(words[at:at+length], " ")
			date, ok := parseDate(text, false)
			swapped, either := parseDate(text, true)
			if !ok {
				date = swapped
			}
			if (ok || either) && (date.month > 0 || date.timed) && datedPattern.MatchString(text) {
				rest := strings.Join(slices.Delete(words, at, at+length), " ")
				if ok && either && date != swapped {
					return rest, nil
				}
				return rest, &date
			}
		}
	}
	return line, nil
}

// readTooltip finds in a tooltip's lines the names of the chart's series, the point's own category, a date and figures.
func (c *Chart) readTooltip(lines []string, point *Point, categories []string) tooltip {
	names := collect(c.Series, func(s Series) string { return s.Name })
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) })
	category, _ := point.X.(string)
	var t tooltip
	var alone []string
	placed := false
	for _, line := range lines {
		line, label := typography.Replace(line), ""
		var cut bool
		for _, name := range names {
			if line, cut = cutWord(line, name); cut {
				label = name
				break
			}
		}
		// A category that is a number is cut only once, since the value may equal it.
		if (!placed || !isNumber(category)) && !point.Inferred && c.X.Scale != Time {
			line, cut = cutWord(line, category)
			placed = placed || cut
		}
		whole := strings.TrimSpace(line)
		t.elsewhere = t.elsewhere || slices.Contains(categories, whole)
		if t.date == nil && !placed {
			line, t.date = cutDate(line)
		}
		figures, words := figuresIn(line)
		switch {
		case len(figures) == 0 && label != "":
			alone = append(alone, label)
		case len(figures) == 0 && whole != "":
			t.headings = append(t.headings, whole)
		case label == "":
			label = words
		}
		if len(figures) == 1 && whole == strings.TrimSpace(lines[0]) && len(lines) > 1 && label == words && !strings.Contains(whole, ":") {
			t.headings = append(t.headings, whole) // as "Week 3" is
		}
		for _, f := range figures {
			f.label = label
			t.figures = append(t.figures, f)
		}
	}
	t.elsewhere = t.elsewhere && !placed && category != "" && !point.Inferred && c.X.Scale != Time
	// A name on a line of its own goes with the values that have no other, as does a lone heading beside a known category.
	if len(alone) == 0 && placed && len(t.headings) == 1 {
		alone = t.headings
	}
	for i := range t.figures {
		if f := &t.figures[i]; len(alone) == 1 && !slices.Contains(names, f.label) || f.label == "" && len(alone) == 1 {
			f.label = alone[0]
		}
	}
	return t
}

// figuresIn returns the numbers of a line, and the words before the first of them.
func figuresIn(line string) (figures []figure, words string) {
	matches := quantityPattern.FindAllStringSubmatchIndex(line, 12)
	if len(matches) == 0 {
		return nil, ""
	}
	words = line[:matches[0][2]]
	if name, _, found := strings.Cut(line, ": "); found {
		words = name
	}
	for _, at := range matches {
		if at[2] < len(words) {
			continue
		}
		start := len(figures)
		for _, decimals := range []notation{decimalPoint, decimalComma} {
			n, ok := parseNumber(line[at[2]:at[1]], decimals)
			if !ok {
				n, ok = parseNumber(line[at[2]:at[3]], decimals)
			}
			if ok && (len(figures) == start || figures[start].value != n.value) {
				figures = append(figures, figure{number: n, second: len(figures) > start})
			}
		}
	}
	return figures, strings.TrimFunc(words, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(":,=(•●■", r) })
}

// iso writes a date as a point's X, and reports whether it says enough to be one.
func (d dateLabel) iso() (string, bool) {
	unit := day
	switch {
	case d.timed && d.clock%time.Minute != 0:
		unit = time.Second
	case d.timed && (d.clock != 0 || d.day == 0):
		unit = time.Minute
	case d.day == 0:
		unit = 31 * day
	}
	const leapYear = 2000
	at := time.Date(max(d.year, leapYear*count(d.year == 0)), time.Month(max(d.month, 1)), max(d.day, 1), 0, 0, 0, 0, time.UTC).Add(d.clock)
	return known{d.year > 0, d.month > 0, d.day > 0, d.timed}.iso(at, unit), d.month > 0
}
