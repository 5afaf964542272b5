package chart

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// WriteTable writes charts for people: a heading and aligned columns for each.
func WriteTable(w io.Writer, charts []Chart) error {
	var text bytes.Buffer
	for i := range charts {
		c := &charts[i]
		if i > 0 {
			text.WriteString("\n")
		}
		fmt.Fprintln(&text, c.heading())
		if c.aligned() {
			c.writeColumns(&text, c.Series)
		} else {
			for j := range c.Series {
				c.writeColumns(&text, c.Series[j:j+1])
			}
		}
		for _, remark := range c.remarks() {
			fmt.Fprintln(&text, remark)
		}
	}
	_, err := text.WriteTo(w)
	return err
}

func (c *Chart) writeColumns(text *bytes.Buffer, series []Series) {
	if len(series) == 0 {
		return
	}
	// Writes to a buffer cannot fail.
	columns := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(columns, "x\t"+strings.Join(collect(series, func(s Series) string { return s.caption(len(c.Series) == 1) }), "\t"))
	for i, p := range series[0].Points {
		_, _ = fmt.Fprintln(columns, c.place(p, false)+"\t"+strings.Join(collect(series, func(s Series) string { return s.Points[i].amount() }), "\t"))
	}
	_ = columns.Flush()
}

const csvColumns = `chart series x y tolerance open high low other_y pixel_x pixel_y
	title panel unit x_tolerance x_guessed complete x_low x_high q1 q3 error_low error_high size color_value label`

// WriteCSV writes one row for each point, under a header. Text that a
// spreadsheet would run as a formula gets an apostrophe before it.
func WriteCSV(w io.Writer, charts []Chart) error {
	rows := [][]string{strings.Fields(csvColumns)}
	for i := range charts {
		for _, s := range charts[i].Series {
			for _, p := range s.Points {
				rows = append(rows, charts[i].row(i+1, &s, &p))
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (c *Chart) row(number int, s *Series, p *Point) []string {
	optional := func(values ...*float64) []string {
		return collect(values, func(value *float64) string {
			if value == nil {
				return ""
			}
			return decimal(*value)
		})
	}
	x, unit := p.xText(), c.Y.Unit
	if _, text := p.X.(string); text {
		x = cell(x)
	}
	if s.Axis == "y2" && c.Y2 != nil {
		unit = c.Y2.Unit
	}
	var tolerance, xTolerance *float64
	if p.Y != nil {
		tolerance = &p.Tolerance
	}
	if p.X != nil {
		xTolerance = &p.XTolerance
	}
	return slices.Concat([]string{strconv.Itoa(number), cell(cmp.Or(s.Name, s.Color)), x},
		optional(p.Y, tolerance, p.Open, p.High, p.Low, p.OtherY, &p.Position[0], &p.Position[1]),
		[]string{cell(c.Title), cell(c.Panel), cell(unit)}, optional(xTolerance),
		[]string{strconv.FormatBool(p.guessed()), strconv.FormatBool(c.Complete)},
		optional(p.XLow, p.XHigh, p.Q1, p.Q3, p.ErrorLow, p.ErrorHigh, p.Size, p.ColorValue), []string{cell(p.Label)})
}

func cell(text string) string {
	text = safetext.Line(text)
	if strings.IndexAny(text, "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
