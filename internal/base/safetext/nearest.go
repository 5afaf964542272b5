package safetext

import (
	"cmp"
	"slices"
	"strings"
)

// longestName is how many characters of a name are compared.
const longestName = 120

// Nearest returns the indices of the names that are most like a wanted one, the likest first.
func Nearest(names []string, wanted string, most int) []int {
	letters := []rune(strings.ToLower(Cut(wanted, longestName)))
	order, distances := make([]int, len(names)), make([]int, len(names))
	for i, name := range names {
		order[i], distances[i] = i, nameDistance(letters, strings.ToLower(Cut(name, longestName)))
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
	return order[:min(len(order), most)]
}

// nameDistance is the edit distance between two names, except that one holding the other comes first.
func nameDistance(wanted []rune, name string) int {
	if strings.Contains(name, string(wanted)) {
		return len(name) - 4*longestName
	}
	row := make([]int, len(wanted)+1)
	for i := range row {
		row[i] = i
	}
	for _, letter := range name {
		diagonal := row[0]
		row[0]++
		for i, other := range wanted {
			if other != letter {
				diagonal++
			}
			diagonal, row[i+1] = row[i+1], min(diagonal, row[i]+1, row[i+1]+1)
		}
	}
	return row[len(wanted)]
}
