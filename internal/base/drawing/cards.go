package drawing

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/figure"
)

// arrange puts the texts in reading order, as lines and tables. A card's texts are read apart from the rest,
// and a checkbox takes its place in a table as a text does.
func (r *reader) arrange() (lines []Line, tables []Table) {
	var cards []*node
	for _, n := range r.nodes {
		if n.card = r.isCard(n); n.card {
			cards = append(cards, n)
		}
	}
	groups := map[*node][]Line{}
	add := func(line Line, n *node) {
		for n != nil && !n.card {
			n = n.parent
		}
		groups[n] = append(groups[n], line)
	}
	for _, line := range r.lines {
		if line.self = line; !line.shown {
			add(*line, line.holder)
		}
	}
	for _, n := range r.nodes {
		if (n.state == Checked || n.state == Unchecked) && !n.gone {
			add(Line{Box: n.box, Mark: n.state, size: n.box.Height, node: n}, n.parent)
		}
	}
	slices.SortStableFunc(cards, func(a, b *node) int { return readingOrder(a.box, b.box) })
	for _, card := range append([]*node{nil}, cards...) {
		// A table would take the place of the node that it is in, and of that node's links.
		isNode := card != nil && slices.ContainsFunc(r.near(card.box), func(n *node) bool { return n.linked && within(n, card) })
		own, ownTables := arrange(groups[card], func(t Table) bool {
			return isTable(t, card != nil && len(cards) > 1) && (!isNode || len(t.Rows) >= 6 && !card.linked)
		})
		for _, table := range ownTables {
			table.after = len(lines) + len(slices.DeleteFunc(slices.Clone(own[:table.after]), isMark))
			tables = append(tables, r.settle(table))
		}
		lines = append(lines, slices.DeleteFunc(own, isMark)...)
	}
	return lines, tables
}

func isMark(line Line) bool { return line.self == nil }

// isCard reports whether an area's texts stand on their own: it has several rows, and is not a column, a range
// or the body of a grid, whose rows run on beside it or whose headings stand above it.
func (r *reader) isCard(n *node) bool {
	if n.gone || len(n.lines) == 0 {
		return false
	}
	inside := slices.DeleteFunc(r.texts.Near(n.box), func(l *Line) bool { return !within(l.holder, n) })
	if !slices.ContainsFunc(inside, func(l *Line) bool { return math.Abs(l.Box.Y-inside[0].Box.Y) > l.size/2 }) {
		return false
	}
	// A text beside the area is of the same grid unless it is in a tall box that stands clear of it.
	joins := func(other *Line) bool {
		box := other.holder
		for box != nil && box.parent != n.parent {
			box = box.parent
		}
		if box == nil {
			return other.holder == n.parent
		}
		return box != n && (figure.Meets(figure.Grow(box.box, 2), n.box) || (box.box.Height < 3*other.size && !box.linked && !isSnug(box)))
	}
	continued := 0
	for _, line := range inside {
		row := Box{X: n.box.X - 20*line.size, Y: line.Box.Center().Y, Width: n.box.Width + 40*line.size}
		if slices.ContainsFunc(r.texts.Near(row), func(l *Line) bool { return math.Abs(l.Box.Center().Y-row.Y) < 2 && joins(l) }) {
			continued++
		}
	}
	size := inside[0].size
	above := slices.DeleteFunc(r.texts.Near(Box{X: n.box.X, Y: n.box.Y - 1.5*size, Width: n.box.Width, Height: size}), func(l *Line) bool { return !joins(l) })
	return 3*continued < 2*len(inside) && len(above) < 2
}

// within reports whether an object is another, or lies in it.
func within(n, outer *node) bool {
	for n != nil && n != outer {
		n = n.parent
	}
	return n != nil
}

// isTable tells a table from objects that stand in rows, whose texts are their names. In one card of several, it takes more.
func isTable(t Table, inCard bool) bool {
	plain := 0
	for _, cell := range slices.Concat(t.Rows...) {
		n := cell.holder
		if n != nil && n.wired && isSnug(n) {
			return false
		}
		names := cell.node != nil || (n != nil && len(n.lines) == 1 && !n.card && (n.linked || !isBoxy(n.kind) || n.box.Height > 3.5*cell.size))
		if cell.Text != "" && !names {
			plain++
		}
	}
	return plain >= len(t.Rows) && (!inCard || len(t.Rows[0]) >= 3 || len(t.Rows) >= 6)
}

// settle gives a table's cells their places and objects. The shapes behind its texts are scenery, and those in its empty cells are their content.
func (r *reader) settle(t Table) Table {
	t.measure()
	for y, row := range t.Rows {
		for x := range row {
			cell := &row[x]
			switch {
			case cell.self != nil:
				r.takeIntoTable(cell.self)
				cell.node = r.textNode(cell.self)
			case cell.Mark != "":
				cell.node.kind, cell.node.title = kindCheckbox, nil
			default:
				cell.Box = Box{X: t.columns[x].left, Y: t.rows[y].left, Width: t.columns[x].right - t.columns[x].left, Height: t.rows[y].right - t.rows[y].left}
				cell.node = r.cellContent(t, x, cell)
			}
			cell.node.quiet, cell.node.inTable = true, true
		}
	}
	for y, row := range t.Rows {
		for x, cell := range row {
			t.nameCell(x, y, cell.node)
		}
	}
	rows := figure.Grow(Box{Y: t.Box.Y, Width: r.canvas.Width, Height: t.Box.Height}, largestPort)
	for _, n := range r.nodes {
		ruled := n.body != nil && n.body.Open() && min(n.box.Width, n.box.Height) < 1
		backing := isBoxy(n.kind) && len(n.lines) == 0 && n.title == nil && n.box.Width > 2*largestPort && n.body.Solid()
		// A grid goes on to the canvas's edge with cells that hold nothing.
		filler := backing && figure.Meets(rows, n.box) && (n.box.X < 2 || n.box.Right() > r.canvas.Width-2)
		if filler || ((ruled || backing) && figure.Meets(figure.Grow(t.Box, largestPort), n.box)) {
			n.quiet = true
		}
	}
	return t
}

// takeIntoTable frees a line of any object that it labels or names.
func (r *reader) takeIntoTable(line *Line) {
	if n := line.node; n != nil && n.body != nil {
		n.title, line.node = nil, nil
	}
	if n := line.holder; n != nil {
		n.lines = slices.DeleteFunc(n.lines, func(l *Line) bool { return l == line })
		n.quiet = len(n.lines) == 0
	}
}

// cellContent returns the largest shape or image in a cell with no text, which it notes there, or else an object for the cell itself.
func (r *reader) cellContent(t Table, x int, cell *Line) *node {
	space := cell.Box
	if x > 0 {
		space = space.Union(Box{X: (t.columns[x-1].right + space.X) / 2, Y: space.Y})
	}
	if x+1 < len(t.columns) {
		space = space.Union(Box{X: t.columns[x+1].left, Y: space.Y})
	} else {
		space.Width += 4 * space.Height
	}
	var content *node
	for _, n := range r.near(space) {
		fits := space.Contains(n.box.Center()) && n.box.Height < 3*space.Height && n.box.Width < space.Width && n.box.Height >= 3
		backing := isBoxy(n.kind) && figure.Holds(n.box, cell.Box, 0) && n.box.Height > 1.5*space.Height
		if fits && !backing && !n.quiet && len(n.lines) == 0 && (content == nil || n.box.Area() > content.box.Area()) {
			content = n
		}
	}
	if content == nil {
		content = &node{box: cell.Box, kind: KindCell}
		r.nodes = append(r.nodes, content)
	} else {
		content.title, cell.Mark, cell.Box = nil, content.description(), content.box
		// What is drawn in it tells it from its neighbours, as the dot of a radio button does.
		for _, n := range r.near(content.box) {
			if n != content && !n.quiet && len(n.lines) == 0 && figure.Holds(content.box, n.box, 0) && !strings.Contains(cell.Mark, " with ") {
				cell.Mark, n.quiet = cell.Mark+" with "+n.description(), true
			}
		}
	}
	return content
}

// measure notes the stretch of x that each column takes, and of y each row.
func (t *Table) measure() {
	none := column{math.Inf(1), math.Inf(-1)}
	t.columns, t.rows = slices.Repeat([]column{none}, len(t.Rows[0])), slices.Repeat([]column{none}, len(t.Rows))
	for y, row := range t.Rows {
		for x, cell := range row {
			if box := cell.Box; cell.filled() {
				t.columns[x] = column{min(t.columns[x].left, box.X), max(t.columns[x].right, box.Right())}
				t.rows[y] = column{min(t.rows[y].left, box.Y), max(t.rows[y].right, box.Bottom())}
			}
		}
	}
}

// nameCell has a cell answer to "ROW/COLUMN", by the first text of its row and its column's heading. That is the name of one with no text.
func (t *Table) nameCell(x, y int, n *node) {
	first := slices.IndexFunc(t.Rows[y], func(l Line) bool { return l.Text != "" })
	column := t.Rows[0][x].Text
	if column == "" && n.kind == kindCheckbox {
		column = kindCheckbox
	}
	if first < 0 || first == x || column == "" || (y == 0 && n.kind != kindCheckbox) {
		return
	}
	name := t.Rows[y][first].Text + "/" + column
	if n.aliases = append(n.aliases, name); n.kind != KindText {
		n.name = name
	}
	// A row that starts with its number goes by its next text too.
	if _, err := strconv.Atoi(t.Rows[y][first].Text); err == nil && first+1 < x && t.Rows[y][first+1].Text != "" {
		n.aliases = append(n.aliases, t.Rows[y][first+1].Text+"/"+column)
	}
}
