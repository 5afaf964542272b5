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
	ordinals := ordinals(objects, linked)
	for i := range objects {
		o := &objects[i]
		o.segment = escape(o.Name)
		if ordinals[i] > 0 {
			o.segment += "#" + strconv.Itoa(ordinals[i])
		}
		o.Path = o.segment
		if parent := linked[i].parent; parent > 0 {
			o.Path, o.depth = objects[parent-1].Path+"/"+o.segment, objects[parent-1].depth+1
		}
	}
}

// ordinals returns each object's number among the siblings that share its name, or 0 if none does.
func ordinals(objects []Object, linked []links) []int {
	type siblings struct {
		parent int
		name   string
	}
	originals := firstRows(objects, linked)
	latest, numbers := make(map[siblings]int, len(objects)), make([]int, len(objects))
	for i := range objects {
		if originals[i] != i {
			continue
		}
		group := siblings{name: objects[i].Name}
		if parent := linked[i].parent; parent > 0 {
			group.parent = originals[parent-1] + 1
		}
		if previous, shared := latest[group]; shared {
			numbers[previous] = max(numbers[previous], 1)
			numbers[i] = numbers[previous] + 1
		}
		latest[group] = i
	}
	for i, original := range originals {
		numbers[i] = numbers[original]
	}
	return numbers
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
