package gl

import (
	"slices"

	"github.com/underpaint/underpaint/internal/base/drawing"
)

func (l Link) line() string {
	return drawing.Link{From: l.From, To: l.To, Directed: l.Directed, Label: l.Label, Unsure: l.Unsure}.String() + "\n"
}

// linksOf returns the links that have an end among some objects.
func linksOf(objects []Object, links []Link) []Link {
	paths := map[string]bool{}
	for i := 0; i < len(objects) && len(links) > 0; i++ {
		paths[objects[i].Path] = true
	}
	return slices.DeleteFunc(slices.Clone(links), func(l Link) bool { return !paths[l.From] && !paths[l.To] })
}

// linkCosts returns, by path, the length of the lines of each object's links.
func linkCosts(links []Link) map[string]int {
	costs := map[string]int{}
	for _, l := range links {
		costs[l.From], costs[l.To] = costs[l.From]+len(l.line()), costs[l.To]+len(l.line())
	}
	return costs
}

func linkChanges(before, after []Link) (lines []string) {
	for i, pair := range [][2][]Link{{after, before}, {before, after}} {
		known := map[Link]bool{}
		for _, l := range pair[1] {
			l.Unsure = false
			known[l] = true
		}
		for _, l := range pair[0] {
			if !known[Link{From: l.From, To: l.To, Directed: l.Directed, Label: l.Label}] {
				lines = append(lines, []string{"+ ", "- "}[i]+l.line())
			}
		}
	}
	return lines
}
