package observe

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/underpaint/underpaint/gl"
	"github.com/underpaint/underpaint/internal/base/drawing"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

// mostOtherTexts is how many texts are listed beside a chart.
const mostOtherTexts = 12

// content is what one canvas showed at one look: its scenes, and its charts or else its text.
// The canvas's own line has its ref, so the parts have theirs taken off, and describe themselves without it.
type content struct {
	canvas tap.Canvas
	charts []chart.Chart
	scenes []gl.Scene
	// lines are the rows of the charts or of the text, for comparing.
	lines []string
	marks marks
	// moving is set if it was read in motion.
	moving bool
}

func newContent(canvas tap.Canvas, charts []chart.Chart, scenes []gl.Scene) *content {
	if len(scenes) > 0 {
		canvas = withoutObjectTexts(canvas, scenes)
	}
	c := &content{canvas: canvas, charts: charts, scenes: scenes, marks: marksOf(canvas.List)}
	c.canvas.Ref = ""
	for i := range charts {
		charts[i].Ref = ""
	}
	for i := range scenes {
		if scenes[i].Ref == canvas.Ref {
			scenes[i].Ref = ""
		}
	}
	if c.lines = c.drawing().TextRows(true); len(charts) > 0 {
		c.lines = strings.Split(c.describeDrawing(noLimit), "\n")
	}
	return c
}

// withoutObjectTexts leaves out the texts that an engine's objects show already.
func withoutObjectTexts(canvas tap.Canvas, scenes []gl.Scene) tap.Canvas {
	listed := map[string]bool{}
	for _, scene := range scenes {
		for _, object := range scene.Objects {
			for line := range strings.Lines(object.Text) {
				listed[strings.TrimSpace(line)] = true
			}
		}
	}
	list := canvas.List
	if list.Texts = slices.DeleteFunc(slices.Clone(list.Texts), func(t tap.Text) bool { return listed[strings.TrimSpace(t.Text)] }); len(list.Texts) == len(canvas.List.Texts) {
		return canvas
	}
	rest := tap.Arrange(list)
	rest.Changes = canvas.Changes
	return rest
}

func (c *content) drawing() drawing.Drawing {
	return drawing.Drawing{Lines: c.canvas.Lines, Tables: c.canvas.Tables, Objects: c.canvas.Objects, Links: c.canvas.Links}
}

// describe says all of it, within a budget in tokens.
func (c *content) describe(tokens int) string {
	switch {
	case len(c.scenes) == 0:
		return c.describeDrawing(tokens)
	case len(c.canvas.List.Texts) == 0:
		return c.marked(gl.Text(c.scenes, tokens))
	}
	return c.marked(gl.Text(c.scenes, max(tokens*2/3, 1)) + c.describeDrawing(max(tokens/3, 1)))
}

// marked says of a description that the canvas was read in motion, unless it does so itself.
func (c *content) marked(text string) string {
	if !c.moving || text == "" || strings.Contains(text, "unsettled: ") {
		return text
	}
	return strings.TrimRight(text, "\n") + "\nunsettled: still changing"
}

func (c *content) describeDrawing(tokens int) string {
	if len(c.charts) == 0 {
		return c.canvas.Describe(tokens)
	}
	var parts []string
	for i := range c.charts {
		parts = append(parts, c.charts[i].Describe(max(tokens/len(c.charts), 1)))
	}
	if others := c.otherTexts(); len(others) > 0 {
		parts = append(parts, "also "+strings.Join(others[:min(len(others), mostOtherTexts)], " ")+more(len(others)-mostOtherTexts))
	}
	return strings.Join(parts, "\n")
}

// otherTexts quotes the words on a canvas that its charts do not account for, such as a note or a tooltip.
func (c *content) otherTexts() (others []string) {
	var names []string
	for _, found := range c.charts {
		names = append(names, found.Title, found.X.Title, found.Y.Title)
		if found.Y2 != nil {
			names = append(names, found.Y2.Title)
		}
		for _, series := range found.Series {
			names = append(names, series.Name)
			for _, point := range series.Points {
				if category, ok := point.X.(string); ok {
					names = append(names, category)
				}
			}
		}
	}
	for _, text := range c.canvas.List.Texts {
		// A name that wraps is drawn as several texts.
		named := func(name string) bool { return strings.Contains(name, strings.TrimRight(text.Text, "… ")) }
		if quoted := safetext.Quote(text.Text, 60); isProse(text.Text) && !slices.ContainsFunc(names, named) && !slices.Contains(others, quoted) {
			others = append(others, quoted)
		}
	}
	return others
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

// since says what differs from an earlier content, which may be nil, or returns "".
func (c *content) since(before *content, tokens int) string {
	return c.marked(c.changes(before, tokens))
}

func (c *content) changes(before *content, tokens int) string {
	if before == nil || (len(before.scenes) == 0) != (len(c.scenes) == 0) {
		return c.describe(tokens)
	}
	lines := lineChanges(before.lines, c.lines)
	if len(c.charts)+len(before.charts) == 0 {
		lines = append(drawing.Changes(before.drawing(), c.drawing()), lines...)
	}
	if objects := gl.Changes(before.scenes, c.scenes, tokens); objects != "" {
		mark := func(left int) string { return fmt.Sprintf("[cut: %d more]", left) }
		return objects + strings.Join(safetext.Fit(lines, tokens/3*charactersPerToken, mark), "\n")
	}
	if text := strings.Join(lines, "\n"); text != "" {
		// A description that cuts itself keeps more of the meaning than a cut list of changes.
		whole := c.describeDrawing(tokens)
		if safetext.Tokens(text) > tokens || len(text) > len(whole) {
			return whole
		}
		return text
	}
	regions := append(c.marks.without(before.marks), before.marks.without(c.marks)...)
	if len(regions) == 0 && c.canvas.Changes != nil {
		regions = c.canvas.Changes.Regions
	}
	if len(regions) == 0 {
		return ""
	}
	text := "changed"
	for _, box := range merged(regions) {
		text += fmt.Sprintf(" @%.0f,%.0f %.0fx%.0f", box.X, box.Y, box.Width, box.Height)
	}
	return text
}

// lineChanges lists the lines that went and those that came. Lines that only changed places all count as new.
func lineChanges(before, after []string) []string {
	entries := func(lines []string) (list []*entry) {
		for _, line := range lines {
			list = append(list, &entry{Item: Item{Role: line}})
		}
		return list
	}
	origins := match(entries(before), entries(after))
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
