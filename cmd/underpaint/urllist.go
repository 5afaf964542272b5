package main

import (
	"encoding/csv"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var (
	urlHeading = regexp.MustCompile(`(?i)^((\w+[ _-])?(urls?|links?|address|href|uri)|pages?|(web)?site)$`)
	urlLike    = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]*://|www\.|localhost\b|[\w.-]+:\d+(/|$)|[\w-]+(\.[\w-]+)*\.[a-z]{2,}/)|\.html?$`)
	// remark matches a cell that is not the rest of an address with a comma in it.
	remark = regexp.MustCompile(`^[\pL-]+$|^\d{4}-\d\d-\d\d$|^\w+://`)
)

// parseURLList reads one URL a line, or the URL column of a table as a spreadsheet saves it.
// Doubtful says that a line was taken whole, though it might be several columns.
func parseURLList(name, text string) (urls []string, doubtful bool) {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return strings.HasPrefix(strings.TrimSpace(line), "#")
	})
	isSheet := strings.EqualFold(filepath.Ext(name), ".csv")
	text = strings.Join(lines, "\n")
	for _, delimiter := range delimitersOf(text) {
		rows, column, headed := findURLColumn(splitRows(text, delimiter))
		split := slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return len(row) < 2 || strings.HasPrefix(row[0], "data:") })
		if len(split) == 0 && !headed {
			continue
		}
		even := len(split) == len(rows)
		tabbed := delimiter == '\t' && !headed && (even || urlLike.MatchString(split[0][0]))
		if headed || tabbed || even && (column > 0 || isSheet) || column == 0 && !slices.ContainsFunc(split, mayBeOneURL) {
			for _, row := range rows {
				if column < len(row) && row[column] != "" && !urlHeading.MatchString(row[column]) {
					urls = append(urls, row[column])
				}
			}
			return urls, false
		}
		doubtful = doubtful || even
	}
	for _, line := range lines {
		line = strings.TrimSpace(strings.Trim(strings.TrimSpace(line), ",;"))
		if len(line) >= 2 && line[0] == '"' && line[len(line)-1] == '"' {
			line = strings.TrimSpace(strings.ReplaceAll(line[1:len(line)-1], `""`, `"`))
		}
		if urlHeading.MatchString(line) && !slices.ContainsFunc(urls, urlLike.MatchString) {
			urls = nil
		} else if line != "" {
			urls = append(urls, line)
		}
	}
	return urls, doubtful
}

// delimitersOf returns the delimiters to try: the one under which a column is headed as URLs, or else all.
func delimitersOf(text string) string {
	const all = "\t;,"
	for _, delimiter := range all {
		if _, _, headed := findURLColumn(splitRows(text, delimiter)); headed {
			return string(delimiter)
		}
	}
	return all
}

// mayBeOneURL reports whether a row's first two cells could be one address with a comma or a semicolon in it.
func mayBeOneURL(row []string) bool {
	if row[1] == "" || strings.Contains(row[1], " ") && urlLike.MatchString(row[0]) {
		return false
	}
	return strings.ContainsAny(row[0], "?#") || !remark.MatchString(row[1])
}

// splitRows returns the rows that are not empty, with their cells trimmed.
func splitRows(text string, delimiter rune) [][]string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = delimiter, -1, true, delimiter != '\t'
	rows, _ := reader.ReadAll() // with these settings every text is a table
	return slices.DeleteFunc(rows, func(row []string) bool {
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		return strings.Join(row, "") == ""
	})
}

// findURLColumn returns the rows under any title and headings, and their column of URLs:
// the one that is headed so, or else the first that holds one.
func findURLColumn(rows [][]string) (body [][]string, column int, headed bool) {
	first := slices.IndexFunc(rows, func(row []string) bool { return slices.ContainsFunc(row, urlLike.MatchString) })
	above := rows
	if first >= 0 {
		above, column = rows[:first], slices.IndexFunc(rows[first], urlLike.MatchString)
	}
	for i, row := range above {
		for at, cell := range row {
			if len(row) > 1 && urlHeading.MatchString(cell) && (first < 0 || at < len(rows[first]) && urlLike.MatchString(rows[first][at])) {
				return rows[i+1:], at, true
			}
		}
	}
	if first > 0 && len(rows[first-1]) > 1 && len(rows[first-1]) == len(rows[first]) {
		return rows[first:], column, true
	}
	return rows, column, false
}
