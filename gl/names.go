package gl

import (
	"slices"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
)

// description is the object's colour and type in words, as "red box".
func (o *Object) description() string {
	var color display.Color
	if color.UnmarshalText([]byte(o.Color)) != nil {
		return o.Type
	}
	return display.ColorName(color) + " " + o.Type
}

// assignPaths gives each object a path that no other has. Siblings that share a name are
// numbered from 1, and an object that several viewports show has the same path in each.
func assignPaths(objects []Object, linked []links) {
	number(objects, linked)
	for i := range objects {
		o := &objects[i]
		o.segment = escape(o.Name)
		if o.ordinal > 0 {
			o.segment += "#" + strconv.Itoa(o.ordinal)
		}
		o.Path = o.segment
		if parent := linked[i].parent; parent > 0 {
			o.Path, o.depth = objects[parent-1].Path+"/"+o.segment, objects[parent-1].depth+1
		}
	}
}

// number numbers the siblings that share a name. One that has a number keeps it, and the others follow the highest.
func number(objects []Object, linked []links) {
	type siblings struct {
		parent int
		name   string
	}
	type numbered struct {
		siblings
		ordinal int
	}
	type tally struct{ count, highest int }
	originals := firstRows(objects, linked)
	groupOf := func(i int) siblings {
		if parent := linked[i].parent; parent > 0 {
			return siblings{originals[parent-1] + 1, objects[i].Name}
		}
		return siblings{name: objects[i].Name}
	}
	tallies, taken := make(map[siblings]tally, len(objects)), map[numbered]bool{}
	for i := range objects {
		if originals[i] != i {
			continue
		}
		o, t := &objects[i], tallies[groupOf(i)]
		// An object that has moved to another parent may find its number in use.
		if place := (numbered{groupOf(i), o.ordinal}); taken[place] {
			o.ordinal = 0
		} else if o.ordinal > 0 {
			taken[place] = true
		}
		tallies[groupOf(i)] = tally{t.count + 1, max(t.highest, o.ordinal)}
	}
	for i, original := range originals {
		if t := tallies[groupOf(i)]; original != i {
			objects[i].ordinal = objects[original].ordinal
		} else if objects[i].ordinal == 0 && t.count > 1 {
			objects[i].ordinal = t.highest + 1
			tallies[groupOf(i)] = tally{t.count, t.highest + 1}
		}
	}
}

// firstRows returns, for each row, the first that is about the same object.
func firstRows(objects []Object, linked []links) []int {
	rows, seen := make([]int, len(objects)), map[key]int{}
	repeats := slices.ContainsFunc(linked, func(link links) bool { return link.view > 0 })
	for i := range objects {
		rows[i] = i
		if first, repeated := seen[objects[i].key]; repeated {
			rows[i] = first
		} else if repeats {
			seen[objects[i].key] = i
		}
	}
	return rows
}

var escaper = strings.NewReplacer("%", "%25", "/", "%2F", "#", "%23")

// escape keeps a name's own slashes and hashes from being read as part of a path.
func escape(name string) string {
	if !strings.ContainsAny(name, "%/#") {
		return name
	}
	return escaper.Replace(name)
}
