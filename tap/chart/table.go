package chart

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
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
		for _, note := range c.Notes {
			fmt.Fprintln(&text, "note:", note)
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

// WriteCSV writes one row for each point, under a header. Text that a
// spreadsheet would run as a formula gets an apostrophe before it.
func WriteCSV(w io.Writer, charts []Chart) error {
	rows := [][]string{strings.Fields("chart series x y tolerance open high low other_y pixel_x pixel_y")}
	for i, c := range charts {
		for _, s := range c.Series {
			name := s.Name
			if name == "" {
				name = s.Color
			}
			for _, p := range s.Points {
				rows = append(rows, append([]string{strconv.Itoa(i + 1), cell(name)}, p.cells()...))
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (p *Point) cells() []string {
	optional := func(value *float64) string {
		if value == nil {
			return ""
		}
		return decimal(*value)
	}
	var x, tolerance string
	switch value := p.X.(type) {
	case float64:
		x = decimal(value)
	case string:
		x = cell(value)
	}
	if p.Y != nil {
		tolerance = decimal(p.Tolerance)
	}
	return []string{x, optional(p.Y), tolerance, optional(p.Open), optional(p.High), optional(p.Low), optional(p.OtherY), decimal(p.Position[0]), decimal(p.Position[1])}
}

func cell(text string) string {
	text = safetext.Line(text)
	if strings.IndexAny(text, "=+-@＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
