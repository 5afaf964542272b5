package chart

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A dateLabel is as much of a date as one label says. A field that it leaves out is zero.
type dateLabel struct {
	year, month, day int
	// clock is the time of day, if timed.
	clock time.Duration
	timed bool
}

var (
	yearPattern    = regexp.MustCompile(`^(19|20)\d\d$`)
	clockPattern   = regexp.MustCompile(`(?:^|[\st,])(\d{1,2})(?::(\d\d)(?::(\d\d))?(?:\s?([ap])\.?m\.?)?|\s?([ap])\.?m\.?)(?:z|\b|$)`)
	numericPattern = regexp.MustCompile(`^(\d{1,4})[-/.年](\d{1,4})(?:[-/.月](\d{1,4}))?[.日月]?$`)
	countedInHan   = regexp.MustCompile(`^(\d{1,4})([年月日])$`)

	// monthStems are the beginnings of the months' names in the commonest languages that use the Latin or the Cyrillic alphabet.
	monthStems = [12][]string{
		{"jan", "januar", "january", "janv", "ene", "gen", "jän", "янв"}, {"feb", "februar", "february", "févr", "fév", "fev", "фев", "февр"},
		{"mar", "march", "mär", "märz", "mrz", "mars", "mrt", "мар", "март"}, {"apr", "april", "avr", "abr", "апр"}, {"may", "mai", "mag", "mei", "maj", "май"},
		{"jun", "june", "juni", "juin", "giu", "июн", "июнь"}, {"jul", "july", "juli", "juil", "lug", "июл", "июль"}, {"aug", "august", "août", "ago", "авг"},
		{"sep", "sept", "september", "set", "сен", "сент"}, {"oct", "october", "okt", "oktober", "ott", "out", "окт"}, {"nov", "november", "ноя", "нояб"},
		{"dec", "december", "dez", "dezember", "déc", "dic", "дек"},
	}
)

func monthOf(word string) int {
	return 1 + slices.IndexFunc(monthStems[:], func(stems []string) bool { return slices.Contains(stems, word) })
}

func isWeekday(word string) bool {
	return len(word) >= 3 && slices.ContainsFunc(weekdayNames, func(name string) bool { return strings.HasPrefix(strings.ToLower(name), word) })
}

// isDateWord reports whether the text after a number makes it part of a date.
func isDateWord(text string) bool {
	word := strings.ToLower(strings.Trim(text, ". "))
	return word != "" && (monthOf(word) > 0 || slices.Contains([]string{"am", "pm", "a.m", "p.m", "年", "月", "日"}, word))
}

// parseDate reads a label of a time axis: "2024-03-05", "Mar 5", "5 Mar '24", "3/5 2024", "Feb", "12", "3PM" or "14:30".
func parseDate(text string, dayFirst bool) (dateLabel, bool) {
	var s dateLabel
	if len(text) > 48 {
		return s, false
	}
	text = strings.ToLower(typography.Replace(text))
	if at := clockPattern.FindStringSubmatchIndex(text); at != nil {
		if !s.setClock(clockPattern.FindStringSubmatch(text)) {
			return s, false
		}
		text = text[:at[0]] + " " + text[at[1]:]
	}
	for _, word := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		if !s.addWord(word, dayFirst) {
			return s, false
		}
	}
	return s, s != dateLabel{} && s.month <= 12 && s.day <= 31 && (s.year == 0 || s.year >= 1000)
}

func (s *dateLabel) setClock(parts []string) bool {
	hour, minute, second := integer(parts[1]), integer(parts[2]), integer(parts[3])
	if half := parts[4] + parts[5]; half != "" {
		hour = hour%12 + 12*count(half == "p")
	}
	s.clock, s.timed = time.Duration(hour*3600+minute*60+second)*time.Second, true
	return hour <= 24 && minute < 60 && second < 60
}

func (s *dateLabel) addWord(word string, dayFirst bool) bool {
	if parts := numericPattern.FindStringSubmatch(word); parts != nil {
		return s.setNumeric(parts[1], parts[2], parts[3], dayFirst)
	}
	if parts := countedInHan.FindStringSubmatch(word); parts != nil {
		*map[string]*int{"年": &s.year, "月": &s.month, "日": &s.day}[parts[2]] = integer(parts[1])
		return true
	}
	if before, after, cut := strings.Cut(word, "-"); cut {
		return s.addWord(before, dayFirst) && s.addWord(after, dayFirst)
	}
	word = strings.TrimSuffix(word, ".")
	n := integer(strings.TrimRight(strings.TrimPrefix(word, "'"), "stndrh"))
	switch {
	case monthOf(word) > 0 && s.month == 0:
		s.month = monthOf(word)
	case yearPattern.MatchString(word) && s.year == 0:
		s.year = n
	case n > 0 && n < 100 && s.year == 0 && (word[0] == '\'' || (s.month > 0 && (s.day > 0 || n > 31))):
		s.year = fullYear(n)
	case n > 0 && s.day == 0:
		s.day = n
	default:
		return isWeekday(word)
	}
	return true
}

func (s *dateLabel) setNumeric(a, b, c string, dayFirst bool) bool {
	switch {
	case len(a) == 4:
		s.year, s.month, s.day = integer(a), integer(b), integer(c)
	case len(b) == 4:
		s.month, s.year = integer(a), integer(b)
	default:
		if s.month, s.day = integer(a), integer(b); dayFirst {
			s.month, s.day = s.day, s.month
		}
		if c != "" {
			s.year = fullYear(integer(c))
		}
		return s.month > 0 && s.day > 0
	}
	return s.month > 0
}

func fullYear(year int) int {
	switch {
	case year >= 100:
		return year
	case year >= 70:
		return 1900 + year
	}
	return 2000 + year
}

func integer(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// parseDates reads the labels of one axis. In "Jan 24", "Feb 24" the number that stays is the year.
func parseDates(texts []string, dayFirst bool) ([]dateLabel, bool) {
	dates := make([]dateLabel, len(texts))
	shortYears := len(texts) > 1
	for i, text := range texts {
		var ok bool
		if dates[i], ok = parseDate(text, dayFirst); !ok {
			return nil, false
		}
		s, before := dates[i], dates[max(i-1, 0)]
		shortYears = shortYears && s.year == 0 && !s.timed && s.month > 0 && s.day >= 10 && s.day-before.day == count(i > 0 && s.month <= before.month)
	}
	if shortYears && dates[0].month != dates[1].month {
		for i, s := range dates {
			dates[i] = dateLabel{year: fullYear(s.day), month: s.month}
		}
	}
	return dates, true
}

// needContext reports whether labels are dates of which some make sense only beside the others, as "2" does after "Feb".
func needContext(texts []string) bool {
	dates, ok := parseDates(texts, false)
	return ok && len(groupBy(dates, func(s dateLabel) [4]bool { return [4]bool{s.year > 0, s.month > 0, s.day > 0, s.timed} })) > 1
}
