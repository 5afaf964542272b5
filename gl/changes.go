package gl

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// moveThreshold is how far, in pixels, the edges of an object's box may shift before it has moved.
const moveThreshold = 1

// identity names an object across looks.
type identity struct {
	ref string
	key key
}

// Changes describes only what appeared, went, moved or changed between two results of Read,
// within a budget of tokens unless that is 0. It returns "" when nothing did.
func Changes(before, after []Scene, tokens int) string {
	earlier := byView(before)
	var lines []string
	for i, name := range viewNames(after) {
		old, existed := earlier[name]
		delete(earlier, name)
		scene := after[i]
		changed := objectChanges(old.Objects, scene.Objects)
		changed = append(linkChanges(old.Links, scene.Links), changed...)
		if scene.Status != Ready {
			changed = nil
		}
		if len(changed) > 0 || !existed || old.Status != scene.Status || old.title() != scene.title() {
			lines = append(append(lines, scene.heading()), changed...)
		}
	}
	for i, name := range viewNames(before) {
		if _, gone := earlier[name]; gone {
			lines = append(lines, before[i].title()+" went\n")
		}
	}
	return within(lines, tokens)
}

// viewNames numbers the viewports of each canvas.
func viewNames(scenes []Scene) []string {
	names, counts := make([]string, len(scenes)), map[string]int{}
	for i, scene := range scenes {
		counts[scene.Ref]++
		names[i] = fmt.Sprint(scene.Ref, "/", counts[scene.Ref])
	}
	return names
}

func byView(scenes []Scene) map[string]Scene {
	views := map[string]Scene{}
	for i, name := range viewNames(scenes) {
		views[name] = scenes[i]
	}
	return views
}

// objectChanges lists what appeared and went, then what changed, and last what only moved,
// which is everything when the camera turns.
func objectChanges(before, after []Object) []string {
	earlier := pair(before, after)
	var appeared, went, changed, moved []string
	kept := map[*Object]bool{}
	for i := range after {
		now, old := &after[i], earlier[i]
		if old == nil {
			appeared = append(appeared, "+ "+now.line(now.Path))
			continue
		}
		kept[old] = true
		facts, motion := differences(old, now), movement(old, now)
		line := "~ " + word(now.Path) + " " + strings.Join(append(motion, facts...), ", ") + "\n"
		if len(facts) > 0 {
			changed = append(changed, line)
		} else if len(motion) > 0 {
			moved = append(moved, line)
		}
	}
	for i := range before {
		if !kept[&before[i]] {
			went = append(went, "- "+word(before[i].Path)+"\n")
		}
	}
	return slices.Concat(appeared, went, changed, moved)
}

// pair returns each later object's earlier self, or nil. An object that the app has built anew
// under the same path counts as the same one.
func pair(before, after []Object) []*Object {
	unpaired := make(map[identity]*Object, len(before))
	for i := range before {
		unpaired[before[i].identity()] = &before[i]
	}
	earlier := make([]*Object, len(after))
	for i := range after {
		earlier[i] = unpaired[after[i].identity()]
		delete(unpaired, after[i].identity())
	}
	byPath := make(map[string]*Object, len(unpaired))
	for _, o := range unpaired {
		byPath[o.Path] = o
	}
	for i := range after {
		if earlier[i] == nil {
			earlier[i] = byPath[after[i].Path]
		}
	}
	return earlier
}

// identity tells an object from the others of its scene. One that no engine has is known by its path.
func (o *Object) identity() identity {
	if o.key == (key{}) {
		return identity{ref: o.Path}
	}
	return identity{key: o.key}
}

func differences(old, now *Object) []string {
	var facts []string
	if old.Name != now.Name && old.Name != old.Text {
		facts = append(facts, "was "+word(old.Name))
	}
	if old.Text != now.Text {
		facts = append(facts, fmt.Sprintf("text %s, was %s", safetext.Quote(now.Text, longestName), safetext.Quote(old.Text, longestName)))
	}
	if old.Color != now.Color {
		facts = append(facts, strings.TrimSpace("now "+safetext.Line(now.description())+" "+now.Color))
	}
	if old.Visibility != now.Visibility {
		facts = append(facts, "now "+now.state())
	}
	return facts
}

// movement gives the new click point of an object that moved, or whose visible part did.
func movement(old, now *Object) []string {
	switch {
	case !now.Visibility.Clickable():
		return nil
	case old.Box != (page.Rect{}) && shift(old.Box, now.Box) > moveThreshold:
		return []string{"moved to " + now.point()}
	case old.Visibility != now.Visibility, now.Visibility == PartlyHidden && math.Hypot(old.X-now.X, old.Y-now.Y) > 2*moveThreshold:
		return []string{now.point()}
	}
	return nil
}

func shift(a, b page.Rect) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	return max(math.Abs(dx), math.Abs(dy), math.Abs(dx+b.Width-a.Width), math.Abs(dy+b.Height-a.Height))
}

// within joins as many lines as fit a budget of tokens, and counts the rest.
func within(lines []string, tokens int) string {
	if all := strings.Join(lines, ""); tokens <= 0 || safetext.Tokens(all) <= tokens {
		return all
	}
	rest := func(count int) string { return fmt.Sprintf("… %d more changes\n", count) }
	room, count := tokens*4-utf8.RuneCountInString(rest(len(lines))), 0
	for ; count < len(lines) && utf8.RuneCountInString(lines[count]) <= room; count++ {
		room -= utf8.RuneCountInString(lines[count])
	}
	return strings.Join(lines[:count], "") + rest(len(lines)-count)
}
