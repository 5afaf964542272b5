package gl

import (
	"strconv"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
)

// hex writes 0xRRGGBB as "#rrggbb", and a negative colour as "".
func hex(color int) string {
	if color < 0 {
		return ""
	}
	return "#" + strconv.FormatInt(int64(color|1<<24), 16)[1:]
}

// describe names a thing by its colour and type, as "red box".
func describe(color int, kind string) string {
	if color < 0 {
		return kind
	}
	return colorName(color) + " " + kind
}

var hues = []struct {
	below float64
	name  string
}{{15, "red"}, {42, "orange"}, {70, "yellow"}, {165, "green"}, {195, "cyan"}, {255, "blue"}, {305, "purple"}, {345, "pink"}}

// colorName returns one of a dozen everyday words for 0xRRGGBB.
func colorName(color int) string {
	channel := func(shift int) float64 { return float64(color>>shift&255) / 255 }
	hue, saturation, value := colorful.Color{R: channel(16), G: channel(8), B: channel(0)}.Hsv()
	switch {
	case value < 0.16:
		return "black"
	case saturation < 0.14 && value > 0.88:
		return "white"
	case saturation < 0.14:
		return "grey"
	case hue >= 10 && hue < 45 && value < 0.65:
		return "brown"
	case (hue >= 345 || hue < 10) && saturation < 0.45 && value > 0.8:
		return "pink"
	}
	for _, band := range hues {
		if hue < band.below {
			return band.name
		}
	}
	return "red"
}

// assignPaths gives each object a path that no other has. Siblings that share a name are
// numbered from 1, and an object that several viewports show has the same path in each.
func assignPaths(objects []Object, linked []links) {
	type family struct {
		parent key
		name   string
	}
	firstRow := make(map[key]int, len(objects))
	sizes := make(map[family]int, len(objects))
	families, ordinals := make([]family, len(objects)), make([]int, len(objects))
	for i := range objects {
		if first, repeated := firstRow[objects[i].key]; repeated {
			families[i], ordinals[i] = families[first], ordinals[first]
			continue
		}
		firstRow[objects[i].key] = i
		families[i].name = objects[i].Name
		if parent := linked[i].parent; parent > 0 {
			families[i].parent = objects[parent-1].key
		}
		sizes[families[i]]++
		ordinals[i] = sizes[families[i]]
	}
	for i := range objects {
		o := &objects[i]
		o.segment = escape(o.Name)
		if ordinals[i] > 1 || sizes[families[i]] > 1 {
			o.segment += "#" + strconv.Itoa(ordinals[i])
		}
		o.Path = o.segment
		if parent := linked[i].parent; parent > 0 {
			o.Path, o.depth = objects[parent-1].Path+"/"+o.segment, objects[parent-1].depth+1
		}
	}
}

var escaper = strings.NewReplacer("%", "%25", "/", "%2F", "#", "%23")

// escape keeps a name's own slashes and hashes from being read as part of a path.
func escape(name string) string {
	if !strings.ContainsAny(name, "%/#") {
		return name
	}
	return escaper.Replace(name)
}
