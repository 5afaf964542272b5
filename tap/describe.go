package tap

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	// longestLine is the most characters that are printed of one line or cell.
	longestLine = 200
	// mostListed is how many changed regions or images are named.
	mostListed = 6
	// widestRow is the width in characters at which a row of separate labels is broken.
	widestRow = 240
)

// Describe returns the canvas as compact text of at most the given number of tokens, or of any
// length when that is not positive. Boxes are the first thing to go, and then the last rows, which a note says.
// The first line is always whole. What the page wrote is always in double quotes.
func (c Canvas) Describe(tokens int) string {
	head := c.Summary()
	if full := strings.Join(append([]string{head}, c.rows(true)...), "\n"); tokens <= 0 || safetext.Tokens(full) <= tokens {
		return full
	}
	rows := c.rows(false)
	note := func(left int) string { return fmt.Sprintf("[cut: %d of %d rows left out]", left, len(rows)) }
	return strings.Join(append([]string{head}, safetext.Fit(rows, 4*tokens-len([]rune(head)), note)...), "\n")
}

// Summary returns one line: the canvas if it has a Ref, how much it holds, and whatever limits this reading of it.
func (c Canvas) Summary() string {
	notes := []string{c.contents()}
	if c.Partial {
		notes = append(notes, "partial: attached after drawing began, a reload completes it")
	}
	if c.Truncated {
		notes = append(notes, "truncated: more was drawn than is kept")
	}
	if c.Unsettled {
		notes = append(notes, "unsettled: still changing")
	}
	if c.Changes != nil {
		notes = append(notes, c.Changes.String())
	}
	if c.Ref == "" {
		return strings.Join(notes, "; ")
	}
	return fmt.Sprintf("canvas %s %.0fx%.0f: %s", c.Ref, c.Width, c.Height, strings.Join(notes, "; "))
}

// Rows returns what Describe prints under the summary when it has no budget.
func (c Canvas) Rows() []string { return c.rows(true) }

func (c Canvas) contents() string {
	if c.NoStream {
		kind := map[string]string{"webgl": "WebGL", "webgl2": "WebGL", "webgpu": "WebGPU"}[c.Context]
		return cmp.Or(kind, "pixels only") + ", no 2D command stream"
	}
	var counts []string
	for i, count := range []int{len(c.List.Texts), len(c.List.Shapes), len(c.List.Images)} {
		if count > 0 {
			counts = append(counts, countOf(count, []string{"text", "shape", "image"}[i]))
		}
	}
	return cmp.Or(strings.Join(counts, ", "), "blank")
}

// String lists the changed regions, or says why there is no comparison.
func (c *Changes) String() string {
	if c.Unknown != "" {
		return "changes unknown (" + c.Unknown + ")"
	}
	if len(c.Regions) == 0 {
		return "unchanged since the last look"
	}
	var places []string
	for _, region := range c.Regions[:min(len(c.Regions), mostListed)] {
		places = append(places, place(region))
	}
	if more := len(c.Regions) - len(places); more > 0 {
		places = append(places, fmt.Sprintf("and %d more", more))
	}
	return "changed since the last look " + strings.Join(places, " ")
}

// rows returns the lines, tables and named images, a row of the canvas to a string.
func (c Canvas) rows(boxes bool) []string {
	var rows []string
	done := 0
	for _, table := range c.Tables {
		rows = append(append(rows, lineTexts(c.Lines[done:table.after], boxes)...), table.texts()...)
		done = table.after
	}
	rows = append(rows, lineTexts(c.Lines[done:], boxes)...)
	listed := 0
	for _, image := range c.List.Images {
		if image.Name != "" && listed < mostListed {
			rows, listed = append(rows, "image "+safetext.Quote(image.Name, 60)+" "+place(image.Box)), listed+1
		}
	}
	return rows
}

func lineTexts(lines []Line, boxes bool) []string {
	var rows []string
	for i, line := range lines {
		text := safetext.Quote(line.Text, longestLine)
		if boxes {
			text += " " + place(line.Box)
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

func (t Table) texts() []string {
	rows := []string{fmt.Sprintf("table of %s, %s %s:", countOf(len(t.Rows), "row"), countOf(len(t.Rows[0]), "column"), place(t.Box))}
	for _, row := range t.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = safetext.Quote(cell.Text, longestLine)
		}
		rows = append(rows, " "+strings.Join(cells, "|"))
	}
	return rows
}

func place(box Box) string {
	whole := func(v float64) int { return int(math.Round(v)) }
	return fmt.Sprintf("@%d,%d %dx%d", whole(box.X), whole(box.Y), whole(box.Width), whole(box.Height))
}

func countOf(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
