package observe

import (
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

const (
	// mostRegions is how many changed regions are named before they are merged into one.
	mostRegions = 4
	// mostAsides is how many texts are listed beside a chart.
	mostAsides = 12
)

var markSeed = maphash.MakeSeed()

// drawing is the sight of a 2D canvas: its charts if it has any, and otherwise its text.
type drawing struct {
	canvas tap.Canvas
	charts []chart.Chart
	// lines is all of the description but the count of what was drawn, for comparing.
	lines []string
	// marks holds the box of each shape and image, by a hash of how it looks.
	marks map[uint64]tap.Box
}

func newDrawing(canvas tap.Canvas, charts []chart.Chart) *drawing {
	d := &drawing{canvas: canvas, charts: charts, marks: map[uint64]tap.Box{}}
	if d.lines = strings.Split(d.describe(0), "\n"); len(charts) == 0 {
		d.lines = d.lines[1:]
	}
	type look struct {
		box          tap.Box
		fill, stroke tap.Color
		width        float64
		parts        int
		name         string
	}
	for _, shape := range canvas.List.Shapes {
		mark := look{box: shape.Box, width: shape.Width, parts: len(shape.Paths)}
		if shape.Fill != nil {
			mark.fill = shape.Fill.Color
		}
		if shape.Stroke != nil {
			mark.stroke = shape.Stroke.Color
		}
		box := shape.Box
		d.marks[maphash.Comparable(markSeed, mark)] = tap.Box{X: box.X - shape.Width/2, Y: box.Y - shape.Width/2, Width: box.Width + shape.Width, Height: box.Height + shape.Width}
	}
	for _, image := range canvas.List.Images {
		d.marks[maphash.Comparable(markSeed, look{box: image.Box, name: image.Name})] = image.Box
	}
	return d
}

func (d *drawing) describe(tokens int) string {
	if tokens >= noLimit {
		tokens = 0
	}
	if len(d.charts) == 0 {
		// The canvas's own line has its ref and size.
		_, text, _ := strings.Cut(d.canvas.Describe(tokens), ": ")
		return text
	}
	parts := make([]string, len(d.charts))
	for i, c := range d.charts {
		share := tokens / len(d.charts)
		if tokens > 0 {
			share = max(share, 1)
		}
		parts[i] = strings.TrimPrefix(c.Describe(share), c.Ref+" ")
	}
	text := strings.Join(parts, "\n")
	return text + d.asides(text)
}

// asides lists the words on a canvas that its charts do not account for, such as a note or a tooltip.
func (d *drawing) asides(charts string) string {
	var known strings.Builder
	for _, c := range d.charts {
		known.WriteString(c.Describe(0))
	}
	said := charts + known.String()
	var asides []string
	for _, text := range d.canvas.List.Texts {
		quoted := safetext.Quote(text.Text, 60)
		if isProse(text.Text) && !strings.Contains(said, strings.Trim(quoted, `"…`)) && !slices.Contains(asides, quoted) {
			asides = append(asides, quoted)
		}
	}
	if len(asides) == 0 {
		return ""
	}
	return "\nalso " + strings.Join(asides[:min(len(asides), mostAsides)], " ") + more(len(asides)-mostAsides)
}

// isProse tells words from the numbers, units and month names of an axis.
func isProse(text string) bool {
	letters := 0
	for _, r := range text {
		if unicode.Is(unicode.Lo, r) {
			letters++
		}
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters > 3
}

func (d *drawing) since(earlier sight, tokens int) string {
	before, ok := earlier.(*drawing)
	if !ok {
		return d.describe(tokens)
	}
	lines := lineChanges(before.lines, d.lines)
	if len(lines) > 0 {
		text := strings.Join(lines, "\n")
		// A cut keeps more of the meaning when the sense that made the text makes it.
		if safetext.Tokens(text) > tokens || len(text) > len(strings.Join(d.lines, "\n")) {
			return d.describe(tokens)
		}
		return text
	}
	regions := d.redrawn(before)
	if len(regions) == 0 && d.canvas.Changes != nil {
		regions = d.canvas.Changes.Regions
	}
	if len(regions) == 0 {
		return ""
	}
	text := "changed"
	for _, box := range merged(regions) {
		text += fmt.Sprintf(" @%.0f,%.0f %.0fx%.0f", math.Floor(box.X), math.Floor(box.Y), math.Ceil(box.Width), math.Ceil(box.Height))
	}
	return text
}

// redrawn returns the boxes of the shapes and images that only one of two drawings has.
func (d *drawing) redrawn(before *drawing) []tap.Box {
	var boxes []tap.Box
	for _, pair := range [][2]*drawing{{d, before}, {before, d}} {
		for hash, box := range pair[0].marks {
			if _, shared := pair[1].marks[hash]; !shared {
				boxes = append(boxes, box.Intersect(tap.Box{Width: d.canvas.Width, Height: d.canvas.Height}))
			}
		}
	}
	return boxes
}

// merged joins the boxes that nearly touch, and all of them when that leaves too many.
func merged(boxes []tap.Box) []tap.Box {
	const gap, mostGroups = 8, 64
	near := func(a, b tap.Box) bool {
		return a.X <= b.Right()+gap && b.X <= a.Right()+gap && a.Y <= b.Bottom()+gap && b.Y <= a.Bottom()+gap
	}
	boxes = slices.SortedFunc(slices.Values(boxes), func(a, b tap.Box) int {
		return slices.Compare([]float64{a.Y, a.X, a.Height, a.Width}, []float64{b.Y, b.X, b.Height, b.Width})
	})
	var groups []tap.Box
	all := boxes[0]
	for _, box := range boxes {
		if all = all.Union(box); len(groups) > mostGroups {
			continue
		}
		for i := 0; i < len(groups); i++ {
			if near(groups[i], box) {
				box, groups, i = box.Union(groups[i]), slices.Delete(groups, i, i+1), -1
			}
		}
		groups = append(groups, box)
	}
	if len(groups) > mostRegions {
		return []tap.Box{all}
	}
	return groups
}

// lineChanges lists the lines that went and those that came. Lines that only changed places all count as new.
func lineChanges(before, after []string) []string {
	entries := func(lines []string) []*entry {
		list := make([]*entry, len(lines))
		for i, line := range lines {
			list[i] = &entry{Item: Item{Name: line}}
		}
		return list
	}
	origins := matchBy(passes[len(passes)-1:], entries(before), entries(after))
	var came []string
	stayed := make([]bool, len(before))
	for i, shifted := range moves(origins) {
		if origins[i] == unmatched || shifted {
			came = append(came, "+ "+strings.TrimSpace(after[i]))
		} else {
			stayed[origins[i]] = true
		}
	}
	var went []string
	for i, line := range before {
		if !stayed[i] {
			went = append(went, "- "+strings.TrimSpace(line))
		}
	}
	if len(went) > mostNamedRemovals || utf8.RuneCountInString(strings.Join(went, "")) > 2*briefLength {
		went = []string{fmt.Sprintf("- %d of the earlier lines", len(went))}
	}
	return append(went, came...)
}

// within joins as many lines as fit a budget, and marks the cut.
func within(lines []string, tokens int) string {
	for i, line := range lines {
		if tokens -= safetext.Tokens(line + "\n"); tokens < 0 {
			return strings.Join(append(lines[:i:i], fmt.Sprintf("[cut: %d more]", len(lines)-i)), "\n")
		}
	}
	return strings.Join(lines, "\n")
}
