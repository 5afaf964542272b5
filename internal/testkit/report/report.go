// Package report prints the benchmarks' figures as Markdown tables.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// A Table prints each row as it is added, so that a long run shows its progress.
type Table struct{ w io.Writer }

// New starts a table of figures under a heading.
func New(w io.Writer, title string) *Table {
	return NewColumns(w, title, "Figure", "Measured", "Baseline", "Target", "Met")
}

// NewColumns starts a table with columns of its own, to be filled with Row.
func NewColumns(w io.Writer, title string, columns ...string) *Table {
	t := &Table{w: w}
	fmt.Fprintf(w, "\n### %s\n\n", title)
	t.Row(columns...)
	fmt.Fprintf(w, "|%s\n", strings.Repeat("---|", len(columns)))
	return t
}

// Check adds a figure that has a target.
func (t *Table) Check(figure, measured, baseline, target string, met bool) {
	verdict := "yes"
	if !met {
		verdict = "**no**"
	}
	t.Row(figure, measured, baseline, target, verdict)
}

// Info adds a figure that has no target.
func (t *Table) Info(figure, measured, baseline string) { t.Row(figure, measured, baseline, "", "") }

// Row adds a row of cells.
func (t *Table) Row(cells ...string) {
	line := "|"
	for _, cell := range cells {
		line += " " + strings.ReplaceAll(safetext.Line(cell), "|", `\|`) + " |"
	}
	fmt.Fprintln(t.w, line)
}

// A Number is a kind of sample. time.Duration is one.
type Number interface{ ~int | ~int64 | ~float64 }

// Median returns the middle of the samples, or 0 when there are none.
func Median[T Number](samples []T) T {
	if len(samples) == 0 {
		return 0
	}
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// Duration formats d in milliseconds or seconds.
func Duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.2f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

// Megabytes formats a number of bytes.
func Megabytes(bytes int64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }
