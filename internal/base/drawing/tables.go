package drawing

import (
	"math"
	"slices"
)

// widestRowGap is the most room between two rows of a table, in font sizes.
const widestRowGap = 5

// A Table is text laid out as a grid. Every row has a cell for each column, and an empty cell has no Text.
type Table struct {
	Box  Box      `json:"box"`
	Rows [][]Line `json:"rows"`

	// after counts the canvas's lines that come before the table.
	after int
	// columns and rows are the stretches of x and of y that the cells take up.
	columns, rows []column
}

// A column is the stretch of x that its cells take up.
type column struct{ left, right float64 }

func (c column) meets(box Box) bool { return box.X < c.right && box.Right() > c.left }

// arrange puts lines in reading order, and makes a table of each grid of them that passes a test.
func arrange(all []Line, isTable func(Table) bool) (lines []Line, tables []Table) {
	var level, turned []Line
	for _, line := range all {
		if math.Abs(line.rotation) < 0.02 {
			level = append(level, line)
		} else {
			turned = append(turned, line)
		}
	}
	for _, region := range regions(level, 0) {
		for rows := lineRows(region); len(rows) > 0; {
			table, found := leadingTable(rows)
			if found && !isTable(table) {
				lines, rows = append(lines, slices.Concat(rows[:len(table.Rows)]...)...), rows[len(table.Rows):]
				continue
			}
			if !found {
				lines, rows = append(lines, rows[0]...), rows[1:]
				continue
			}
			table.after = len(lines)
			tables, rows = append(tables, table), rows[len(table.Rows):]
		}
	}
	// Turned labels, as along an axis, follow in the order in which they were set.
	slices.SortStableFunc(turned, func(a, b Line) int {
		return int(math.Round(a.rotation*10) - math.Round(b.rotation*10))
	})
	return append(lines, turned...), tables
}

// leadingTable returns the table that begins with the first row, if one does.
func leadingTable(rows [][]Line) (Table, bool) {
	if len(rows[0]) < 2 {
		return Table{}, false
	}
	var columns []column
	count, lone := 0, 0
	for i, row := range rows {
		if i > 0 && row[0].Box.Y-rows[i-1][0].Box.Bottom() > widestRowGap*row[0].size {
			break
		}
		wider, fits := fit(columns, row)
		if lone++; !fits || lone > 8 {
			break
		}
		if columns = wider; len(row) > 1 {
			count, lone = i+1, 0
		}
	}
	if count < 2 {
		return Table{}, false
	}
	table := tabulate(rows[:count])
	return table, table.plausible()
}

// fit widens columns to take a row. It fails when a cell spans two columns, or two cells fall in one.
func fit(columns []column, row []Line) ([]column, bool) {
	wider := slices.Clone(columns)
	next := 0
	for _, cell := range row {
		for next < len(wider) && wider[next].right <= cell.Box.X {
			next++
		}
		if next > 0 && wider[next-1].meets(cell.Box) {
			return nil, false
		}
		if next < len(wider) && wider[next].meets(cell.Box) {
			wider[next] = column{min(wider[next].left, cell.Box.X), max(wider[next].right, cell.Box.Right())}
		} else {
			wider = slices.Insert(wider, next, column{cell.Box.X, cell.Box.Right()})
		}
		if next++; next < len(wider) && wider[next].meets(cell.Box) {
			return nil, false
		}
	}
	return wider, true
}

// tabulate lays out rows that are known to fit one set of columns.
func tabulate(rows [][]Line) Table {
	var columns []column
	for _, row := range rows {
		columns, _ = fit(columns, row)
	}
	table := Table{Box: rows[0][0].Box}
	for _, row := range rows {
		cells, at := make([]Line, len(columns)), 0
		for _, cell := range row {
			for at < len(columns)-1 && columns[at].right < cell.Box.Right() {
				at++
			}
			cells[at], table.Box = cell, table.Box.Union(cell.Box)
		}
		table.Rows = append(table.Rows, cells)
	}
	table.alignHeadings()
	return table
}

// alignHeadings joins a heading that has no cells under it to the cells beside it that have no
// heading, as when headings are set flush left and numbers flush right.
func (t *Table) alignHeadings() {
	for i := 0; i+1 < len(t.Rows[0]); i++ {
		bare := !slices.ContainsFunc(t.Rows[1:], func(row []Line) bool { return row[i].filled() })
		if !bare || t.Rows[0][i+1].filled() {
			continue
		}
		t.Rows[0][i+1] = t.Rows[0][i]
		for r := range t.Rows {
			t.Rows[r] = slices.Delete(t.Rows[r], i, i+1)
		}
	}
}

// plausible tells a grid from labels that happen not to collide: most of its cells are filled.
func (t *Table) plausible() bool {
	filled, width := 0, len(t.Rows[0])
	for _, row := range t.Rows {
		for _, cell := range row {
			if cell.filled() {
				filled++
			}
		}
	}
	if cells := width * len(t.Rows); len(t.Rows) > 2 {
		return width >= 2 && 2*filled > cells
	}
	return width >= 3 && filled >= 2*width-1
}
