package drawing

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// mostAlike is how many changes of one sort get a row each.
const mostAlike = 8

// Changes lists what became of the objects and links between two tracked drawings: links first, then what
// came, went and changed, and last what only moved. Free texts and tables are left to a comparison of TextRows.
func Changes(before, after Drawing) []string {
	earlier := map[int]Object{}
	for _, o := range before.Objects {
		earlier[o.id] = o
	}
	var came, went, changed tally
	var moved []string
	shifts, steps := map[geom.Point]int{}, map[*node]geom.Point{}
	for _, o := range after.Objects {
		old, existed := earlier[o.id]
		delete(earlier, o.id)
		switch {
		case o.quiet:
		case !existed || old.quiet:
			came.add(o.Name, "+ "+o.row(o.Path, true))
		default:
			step := geom.Snap(middle(o.Box).Sub(middle(old.Box)), 1)
			steps[o.node] = step
			facts := differences(old, o)
			// What lies in an object goes with it.
			carried := o.parent != nil && geom.Distance(steps[o.parent], step) <= 1
			if geom.Norm(step) > 1 && !carried && !o.Hidden {
				if len(facts) == 0 {
					moved, shifts[step] = append(moved, "~ "+quote(o.Path)+" moved to "+o.at()), shifts[step]+1
					continue
				}
				facts = append([]string{"moved to " + o.at()}, facts...)
			}
			if len(facts) > 0 {
				changed.add(o.Name, "~ "+quote(o.Path)+" "+strings.Join(facts, ", "))
			}
		}
	}
	for _, o := range before.Objects {
		_, gone := earlier[o.id]
		if o.parent != nil {
			_, withParent := earlier[o.parent.id]
			gone = gone && !withParent
		}
		if gone && !o.quiet {
			went.add(o.Name, "- "+quote(o.Path))
		}
	}
	return slices.Concat(linkChanges(before, after), came.rows("+"), went.rows("-"), changed.rows("~"), sumUpMoves(moved, shifts))
}

func differences(old, now Object) (facts []string) {
	switch {
	case old.Name != now.Name || (old.Path != now.Path && now.parent != nil && old.parent != nil && old.parent.id != now.parent.id):
		facts = append(facts, "was "+quote(old.Path))
	case now.body != nil && old.body != nil && old.Color != now.Color:
		facts = append(facts, "now "+quote(now.description())+" "+now.Color.String())
	}
	if old.State != now.State {
		facts = append(facts, "now "+cmp.Or(now.State, "not "+old.State))
	}
	if now.Kind != KindText && max(math.Abs(old.Box.Width-now.Box.Width), math.Abs(old.Box.Height-now.Box.Height)) > 3 {
		facts = append(facts, fmt.Sprintf("now %.0fx%.0f", now.Box.Width, now.Box.Height))
	}
	switch {
	case now.Hidden && !old.Hidden:
		facts = append(facts, "now hidden by "+quote(now.CoveredBy))
	case old.Hidden && !now.Hidden:
		facts = append(facts, "now shows "+now.at())
	}
	if now.parent != nil && (old.parent == nil || old.parent.id != now.parent.id) {
		facts = append(facts, "now in "+quote(now.parent.path))
	}
	return facts
}

// linkChanges lists the links that came and those that went.
func linkChanges(before, after Drawing) []string {
	var changes tally
	for i, pair := range [][2]Drawing{{after, before}, {before, after}} {
		known := map[[2]int]bool{}
		for _, link := range pair[1].Links {
			known[[2]int{link.from.id, link.to.id}] = true
		}
		for _, link := range pair[0].Links {
			if sign := "+-"[i : i+1]; !known[[2]int{link.from.id, link.to.id}] {
				changes.add(sign+" link", sign+" "+link.String())
			}
		}
	}
	var rows []string
	for _, name := range changes.names {
		all := changes.byName[name]
		if rows = append(rows, all[:min(len(all), 4*mostAlike)]...); len(all) > 4*mostAlike {
			rows = append(rows, fmt.Sprintf("%s: %d more", name, len(all)-4*mostAlike))
		}
	}
	// A link that has gone may only have become hard to follow.
	if note := after.LinkNote(); note != "" && (len(rows) > 0 || before.LinkNote() == "") {
		rows = append(rows, note)
	}
	return rows
}

func sumUpMoves(moved []string, shifts map[geom.Point]int) []string {
	if len(moved) <= mostAlike {
		return moved
	}
	for step := range shifts {
		if len(shifts) == 1 {
			return []string{fmt.Sprintf("~ %d objects moved by %.0f,%.0f", len(moved), step.X, step.Y)}
		}
	}
	return append(moved[:mostAlike], fmt.Sprintf("~ %d more moved", len(moved)-mostAlike))
}

// A tally collects rows by the name of their objects.
type tally struct {
	names  []string
	byName map[string][]string
}

func (t *tally) add(name, row string) {
	if t.byName == nil {
		t.byName = map[string][]string{}
	}
	if t.byName[name] == nil {
		t.names = append(t.names, name)
	}
	t.byName[name] = append(t.byName[name], row)
}

// rows returns the rows, with one for each name that has too many.
func (t *tally) rows(sign string) (rows []string) {
	for _, name := range t.names {
		if own := t.byName[name]; len(own) <= mostAlike {
			rows = append(rows, own...)
		} else {
			rows = append(rows, fmt.Sprintf("%s %d of %s", sign, len(own), quote(name)))
		}
	}
	return rows
}
