package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	// longestLine is the most characters that are printed of one line, cell or name.
	longestLine = 200
	// widestRow is the width in characters at which a row of separate labels is broken.
	widestRow = 240
)

// Detail says how much a description tells.
type Detail struct {
	// Boxes adds the box of each text and object, and the places of a table's cells.
	Boxes bool
	// Crowd is the most objects of one description that get a row each. More are summed up in one row, and so are their links.
	Crowd int
}

// Details are the levels to try within a budget, from the fullest.
var Details = []Detail{{true, 40}, {true, 8}, {false, 40}, {false, 8}, {false, 2}}

// Rows describes the drawing: its free text and its tables, then its objects, and last its links.
func (d Drawing) Rows(detail Detail) []string {
	// Objects that have been through JSON have lost what a row is made from.
	d.Objects = slices.DeleteFunc(slices.Clone(d.Objects), func(o Object) bool { return o.node == nil })
	objects, summed := d.objectRows(detail)
	rows, left := append(d.TextRows(detail.Boxes), objects...), 0
	for _, link := range d.Links {
		if summed[link.from] || summed[link.to] {
			left++
		} else {
			rows = append(rows, link.String())
		}
	}
	if left > 0 {
		rows = append(rows, "and "+safetext.Count(left, "link")+" of those summed up")
	}
	if note := d.LinkNote(); note != "" {
		// A cut takes the last rows.
		rows = append([]string{note}, rows...)
	}
	return rows
}

// LinkNote says that links may be missing, and for which lines, or returns "".
func (d Drawing) LinkNote() string {
	var first string
	count := 0
	for _, o := range d.Objects {
		if o.Dangling {
			first, count = cmp.Or(first, o.Path), count+1
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("links may be missing: %s could not be followed, from %s", safetext.Count(count, "line"), quote(first))
}

// TextRows returns the tables and the lines that belong to no object, a row of the canvas to a string.
func (d Drawing) TextRows(boxes bool) []string {
	var rows []string
	done := 0
	for _, table := range d.Tables {
		rows = append(append(rows, lineTexts(d.Lines[done:table.after], boxes)...), table.texts(boxes)...)
		done = table.after
	}
	return append(rows, lineTexts(d.Lines[done:], boxes)...)
}

func lineTexts(lines []Line, boxes bool) []string {
	var rows []string
	lines = slices.DeleteFunc(slices.Clone(lines), func(l Line) bool { return l.shown })
	for i, line := range lines {
		text := quote(line.Text)
		if boxes {
			text += " " + Place(line.Box)
		}
		last := len(rows) - 1
		if i > 0 && math.Abs(line.Box.Center().Y-lines[i-1].Box.Center().Y) < line.size/2 && len(rows[last])+len(text) < widestRow {
			rows[last] += " " + text
		} else {
			rows = append(rows, text)
		}
	}
	return rows
}

func (t Table) texts(places bool) []string {
	rows := []string{fmt.Sprintf("table of %s, %s %s:", safetext.Count(len(t.Rows), "row"), safetext.Count(len(t.Rows[0]), "column"), Place(t.Box))}
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			switch cells[i] = quote(cell.Text); {
			case cell.Mark != "" && cell.node != nil && cell.node.body.Image != nil && cell.node.body.Image.Name != "":
				cells[i] = "[image " + quote(cell.Mark) + "]"
			case cell.Mark != "":
				cells[i] = "[" + cell.Mark + "]"
			}
		}
		rows = append(rows, " "+strings.Join(cells, "|"))
	}
	if places && t.columns != nil {
		rows = append(rows, " cells at x "+middles(t.columns)+" and y "+middles(t.rows))
	}
	return rows
}

// middles lists the middle of each stretch. A long even run is given by its first, second and last.
func middles(stretches []column) string {
	at := func(i int) float64 { return (stretches[i].left + stretches[i].right) / 2 }
	var list []string
	for i := range stretches {
		even := i >= 2 && i+1 < len(stretches) && len(stretches) > 6 && math.Abs(at(i+1)+at(i-1)-2*at(i)) < 1 && math.Abs(at(i)+at(i-2)-2*at(i-1)) < 1
		if !even {
			list = append(list, fmt.Sprintf("%.0f", at(i)))
		} else if list[len(list)-1] != "…" {
			list = append(list, "…")
		}
	}
	return strings.Join(list, ",")
}

// objectRows gives each object a row, indented under the one that it lies in. Crowds come first, the largest at the top.
func (d Drawing) objectRows(detail Detail) (rows []string, summed map[*node]bool) {
	crowds, summed := map[string][]Object{}, map[*node]bool{}
	for _, o := range d.Objects {
		if !o.quiet && o.title == nil {
			crowds[o.Name] = append(crowds[o.Name], o)
		}
	}
	var names []string
	for _, o := range d.Objects {
		switch crowd := crowds[o.Name]; {
		case o.quiet:
		case o.title == nil && len(crowd) > detail.Crowd:
			if summed[o.node] = true; crowd[0].node == o.node {
				names = append(names, o.Name)
			}
		default:
			indent, name := "", o.Path
			for n := o.parent; n != nil; n = n.parent {
				indent += " "
			}
			if o.parent != nil {
				name = strings.TrimPrefix(name, o.parent.path+"/")
			}
			rows = append(rows, indent+o.row(name, detail.Boxes))
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(len(crowds[b]), len(crowds[a])) })
	var sums []string
	for _, name := range names {
		crowd, box := crowds[name], crowds[name][0].Box
		for _, o := range crowd {
			box = box.Union(o.Box)
		}
		sums = append(sums, fmt.Sprintf("%d of %s, from %s, within %s", len(crowd), quote(name), quote(crowd[0].Path), Place(box)))
	}
	// What stands for many tells more than one object does, so a cut takes it last.
	return append(sums, rows...), summed
}

func (o Object) row(name string, boxes bool) string {
	words := []string{quote(name)}
	switch {
	case o.Kind == KindText && boxes:
		return words[0] + " " + Place(o.Box)
	case o.Kind == KindText:
		return words[0]
	case o.body.Image != nil && o.body.Image.Name != "":
		words = append(words, o.Kind)
	case o.title != nil:
		words = append(words, o.description())
	}
	if o.State != "" {
		words = append(words, o.State)
	}
	if !o.Hidden {
		words = append(words, o.at())
	}
	if boxes {
		words = append(words, "in "+Place(o.Box)[1:])
	}
	if o.Hidden {
		words = append(words, "hidden by "+quote(o.CoveredBy))
	}
	return strings.Join(words, " ")
}

func (o Object) at() string { return fmt.Sprintf("@%.0f,%.0f", o.Point.X, o.Point.Y) }

// String describes the link in one line, as `link "A" -> "B"`, or with `--` if it has no direction.
func (l Link) String() string {
	text := "link " + quote(l.From) + map[bool]string{true: " -> ", false: " -- "}[l.Directed] + quote(l.To)
	if l.Label != "" {
		text += " " + quote(l.Label)
	}
	if l.Unsure {
		text += " unsure"
	}
	return text
}

func quote(text string) string { return safetext.Quote(text, longestLine) }

// Place writes a box as "@x,y WxH".
func Place(box Box) string {
	whole := func(v float64) int { return int(math.Round(v)) }
	return fmt.Sprintf("@%d,%d %dx%d", whole(box.X), whole(box.Y), whole(box.Width), whole(box.Height))
}
