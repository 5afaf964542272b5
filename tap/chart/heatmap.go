package chart

import (
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// readHeatmaps reads grids of cells whose colour is their value, and grids of bubbles whose size is.
// Each row is a series, and each column an x.
func readHeatmaps(s *scene) []candidate {
	var found []candidate
	filled := filter(s.free(rect, rule), func(m *mark) bool { return m.style.fill.A > 0 && min(m.box.Width, m.box.Height) > 0.5 })
	// Cells with their values written on them pass for the backing of those texts.
	filled = append(filled, filter(s.marks, func(m *mark) bool { return m.backing && s.roles[m.id] == roleDecoration })...)
	for _, wide := range clusters(filled, width, 1.1) {
		for _, cells := range clusters(wide, height, 1.1) {
			if c, ok := s.readCells(cells, Heatmap); ok {
				found = append(found, c)
			}
		}
	}
	if len(s.sizeScales) > 0 {
		if c, ok := s.readCells(s.free(marker), Scatter); ok {
			// Where the rows are numbers on a scale, this is a scatter plot.
			c.discount = 0.1
			found = append(found, c)
		}
	}
	return found
}

// isGrid reports whether cells lie in rows and columns, one to a place. Tiles also have to be close together.
func isGrid(cells []*mark, rows, columns [][]*mark, tiles bool) bool {
	if len(rows) < 2 || len(columns) < 2 || 4*len(cells) < len(rows)*len(columns) || len(cells) <= max(len(rows), len(columns)) ||
		slices.ContainsFunc(rows, func(row []*mark) bool { return len(clusters(row, middleX, 0.6)) < len(row) }) {
		return false
	}
	pitchX := slices.Min(steps(collect(columns, func(column []*mark) float64 { return middleX(column[0]) })))
	pitchY := slices.Min(steps(collect(rows, func(row []*mark) float64 { return middleY(row[0]) })))
	return !tiles || (pitchX < 1.35*cells[0].box.Width+2 && pitchY < 1.35*cells[0].box.Height+2)
}

func (s *scene) readCells(cells []*mark, kind string) (candidate, bool) {
	if len(cells) < 4 || len(s.labels) < 4 {
		return candidate{}, false
	}
	rows, columns := clusters(cells, middleY, 1.1), clusters(cells, middleX, 1.1)
	if !isGrid(cells, rows, columns, kind == Heatmap) || (kind == Heatmap && len(groupBy(cells, markStyle)) < 3) {
		return candidate{}, false
	}
	s = s.fork()
	area := marksBox(cells)
	c := Chart{area: area}
	xs, described := s.edgeLabels(columns, middleX, area)
	turned := s.transposition()
	names, side := turned.edgeLabels(rows, middleY, swappedBox(area))
	if c.X, s.roles = described, turned.roles; described.Scale == None || side.Scale == None {
		return candidate{}, false
	}
	s.claim(roleData, cells...)
	values, printed := s.cellValues(cells, kind, &c)
	if values == nil {
		return candidate{chart: c, roles: s.roles, refusal: "a heat map whose colours have no scale" + notRead, discount: 0.1}, true
	}
	middles := collect(columns, func(column []*mark) float64 { return middleX(column[0]) })
	for i, row := range rows {
		sortBy(row, middleX)
		series := Series{Name: valueText(names[i].value), Color: hex(row[0].style.main()), Kind: kind}
		for _, m := range row {
			x, y := xs[nearest(middles, middleX(m))], values[m]
			series.Points = append(series.Points, Point{
				X: x.value, XTolerance: x.tolerance, Inferred: x.inferred, Y: &y.value, Tolerance: y.tolerance, Printed: printed[m],
				Color: hex(m.style.main()), Position: positionOf(m.box.Center()), box: m.box,
			})
			if x.value == nil || names[i].value == nil {
				c.flag(topicNames, "the axes do not label every row and column")
			}
		}
		c.Series = append(c.Series, series)
	}
	s.claim(roleGrid, filter(s.free(rule), func(m *mark) bool { return gap(m.box, area) < 30 })...)
	return candidate{chart: c, roles: s.roles, layout: layout{tiled: kind == Heatmap}}, true
}

// edgeLabels reads and claims the labels along the top or the bottom of a grid, and returns the x of each column.
func (s *scene) edgeLabels(columns [][]*mark, position func(*mark) float64, area box) ([]xValue, Axis) {
	r := &trace{kind: Bar, samples: collect(columns, func(column []*mark) sample { return sampleAt(xy{X: position(column[0])}, 0.5) })}
	pitch := median(steps(collect(r.samples, func(one sample) float64 { return one.slot })))
	inside := s.fork()
	inside.claimLabels(roleCaption, filter(s.labels, func(l *label) bool { return area.Contains(l.box.Center()) })...)
	row := inside.rowOf(area, 4, pitch)
	if len(row) < 2 || gapY(labelsBox(row), area) > 40+2*pitch {
		return nil, Axis{Scale: None}
	}
	var c Chart
	s.place([]*trace{r}, row, &c)
	s.claimLabels(roleTick, row...)
	c.X.Title = s.rowTitle(row, area)
	return collect(r.samples, func(one sample) xValue { return xValue{one.x, one.xTolerance, one.inferred} }), c.X
}

// cellValues returns the value of every cell: what is printed on it, or what a legend makes of its colour or its size.
func (s *scene) cellValues(cells []*mark, kind string, c *Chart) (values map[*mark]measurement, printed map[*mark]bool) {
	values, printed = map[*mark]measurement{}, map[*mark]bool{}
	if kind == Scatter {
		scale := s.sizeScaleNear(c.area)
		for _, m := range cells {
			values[m] = scale.read(m.box.Width)
		}
		c.Y = scale.axis
		s.claimLabels(roleName, scale.labels...)
		return values, printed
	}
	colors, scale := s.colorValues(collect(cells, func(m *mark) display.Color { return m.style.fill }), c.area)
	if c.Y.Scale = None; scale != nil {
		c.Y = scale.axis
		s.claim(roleName, scale.marks[0])
		for _, m := range cells {
			values[m] = colors[m.style.fill]
		}
	}
	figures := filter(s.freeLabels(), func(l *label) bool { return l.numeric && c.area.Contains(l.box.Center()) })
	numbers, _, ok := parseNumbers(collect(figures, labelText))
	for i, l := range figures[:len(figures)*count(ok)] {
		at := slices.IndexFunc(cells, func(m *mark) bool { return m.box.Contains(l.box.Center()) })
		if at < 0 {
			continue
		}
		// A value past an end of the scale has the colour of that end.
		m, n := cells[at], numbers[i]
		if scale != nil && !near(values[m].value, max(slices.Min(scale.values), min(slices.Max(scale.values), n.value)), 2*values[m].tolerance+n.grain) {
			c.flag(topicDrawing, "a number on a cell differs from its colour; the colour's value is given")
			continue
		}
		values[m], printed[m] = measurement{n.value, n.grain / 2}, true
		s.claimLabels(roleCaption, l)
	}
	if len(values) < len(cells) || (scale == nil && !colorsFollow(cells, values)) {
		return nil, nil
	}
	return values, printed
}

// colorsFollow reports whether cells with close values have close colours, which those of a striped table do not.
func colorsFollow(cells []*mark, values map[*mark]measurement) bool {
	cells = slices.Clone(cells)
	sortBy(cells, func(m *mark) float64 { return values[m].value })
	path, furthest := 0.0, 0.0
	for i := 1; i < len(cells); i++ {
		path, furthest = path+apart(cells[i-1].style.fill, cells[i].style.fill), max(furthest, apart(cells[0].style.fill, cells[i].style.fill))
	}
	return path < 3*furthest
}
