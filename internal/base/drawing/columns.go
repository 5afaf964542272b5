package drawing

import (
	"slices"
	"unicode/utf8"
)

// deepestColumns bounds how often a page is split into columns within columns.
const deepestColumns = 3

// isProse reports whether a line is long enough to be running text.
func isProse(line Line) bool { return len(line.Words) >= 5 || utf8.RuneCountInString(line.Text) >= 30 }

func mostlyProse(lines []Line) bool {
	count := 0
	for _, line := range lines {
		if isProse(line) {
			count++
		}
	}
	return count >= 2 && 2*count > len(lines)
}

// regions splits lines into the parts that are read one after another, such as a
// heading, the left column of running text under it, and then the right column.
func regions(lines []Line, depth int) [][]Line {
	gutter, found := findGutter(lines)
	if !found || depth == deepestColumns {
		return [][]Line{lines}
	}
	var parts [][]Line
	var plain, left, right []Line
	endBand := func() {
		if mostlyProse(left) && mostlyProse(right) {
			parts = slices.Concat(parts, [][]Line{plain}, regions(left, depth+1), regions(right, depth+1))
			plain = nil
		} else {
			plain = slices.Concat(plain, left, right)
		}
		left, right = nil, nil
	}
	for _, row := range lineRows(lines) {
		if slices.ContainsFunc(row, func(l Line) bool { return l.Box.X < gutter && l.Box.Right() > gutter }) {
			endBand()
			plain = append(plain, row...)
			continue
		}
		for _, line := range row {
			if line.Box.X < gutter {
				left = append(left, line)
			} else {
				right = append(right, line)
			}
		}
	}
	endBand()
	return append(parts, plain)
}

// findGutter returns the x that has the most running text wholly on each side of it.
func findGutter(lines []Line) (x float64, found bool) {
	var starts, ends []float64
	for _, line := range lines {
		if isProse(line) {
			starts, ends = append(starts, line.Box.X-line.size/2), append(ends, line.Box.Right())
		}
	}
	slices.Sort(starts)
	slices.Sort(ends)
	best := 1
	for i, start := range starts {
		before, _ := slices.BinarySearch(ends, start)
		if score := min(before, len(starts)-i); score > best {
			x, best = start, score
		}
	}
	return x, best > 1
}
