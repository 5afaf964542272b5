package observe

import (
	"slices"
	"sort"
)

const unmatched = -1

// matchKey is what two entries must share to be taken for one another.
type matchKey struct {
	key
	role, name string
}

// passes go from the surest match to the loosest. A control is only ever itself, but a
// text is known by its words too, since pages rebuild their text without changing it.
var passes = []func(*entry) (matchKey, bool){
	func(e *entry) (matchKey, bool) { return matchKey{key: e.key}, e.Ref != "" },
	func(e *entry) (matchKey, bool) { return matchKey{e.key, e.Role, e.Name}, e.Ref == "" },
	func(e *entry) (matchKey, bool) { return matchKey{key{e.frame, e.id, 0}, e.Role, e.Name}, e.Ref == "" },
	func(e *entry) (matchKey, bool) { return matchKey{key: e.key, role: e.Role}, e.Ref == "" },
	func(e *entry) (matchKey, bool) { return matchKey{key{frame: e.frame}, e.Role, e.Name}, e.Ref == "" },
}

// match returns, for each entry of after, its index in before or unmatched.
func match(before, after []*entry) []int {
	origins := slices.Repeat([]int{unmatched}, len(after))
	taken := make([]bool, len(before))
	for _, pass := range passes {
		waiting := map[matchKey][]int{}
		for i, e := range before {
			if like, applies := pass(e); applies && !taken[i] {
				waiting[like] = append(waiting[like], i)
			}
		}
		for i, e := range after {
			like, applies := pass(e)
			if queue := waiting[like]; applies && origins[i] == unmatched && len(queue) > 0 {
				origins[i], taken[queue[0]], waiting[like] = queue[0], true, queue[1:]
			}
		}
	}
	return origins
}

// moves marks the fewest matched entries whose moving explains the new order: those
// outside a longest increasing run of origins.
func moves(origins []int) []bool {
	var ends []int
	previous := make([]int, len(origins))
	moved := make([]bool, len(origins))
	for i, origin := range origins {
		if origin == unmatched {
			continue
		}
		length := sort.Search(len(ends), func(n int) bool { return origins[ends[n]] > origin })
		previous[i], moved[i] = unmatched, true
		if length > 0 {
			previous[i] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, i)
		}
		ends[length] = i
	}
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; i != unmatched; i = previous[i] {
			moved[i] = false
		}
	}
	return moved
}
