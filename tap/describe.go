package tap

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/internal/base/drawing"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// mostListed is how many changed regions are named.
const mostListed = 6

// Describe returns the canvas as compact text of at most the given number of tokens, or of any length when that is
// not positive. Objects that look alike are summed up first, then boxes go, and then the last rows, which a note says.
// The first line is always whole. What the page wrote is always in double quotes.
func (c Canvas) Describe(tokens int) string {
	head := c.Summary()
	var rows []string
	for _, detail := range drawing.Details {
		rows = c.drawing().Rows(detail)
		if whole := strings.Join(append([]string{head}, rows...), "\n"); tokens <= 0 || safetext.Tokens(whole) <= tokens {
			return whole
		}
	}
	note := func(left int) string { return fmt.Sprintf("[cut: %d of %d rows left out]", left, len(rows)) }
	return strings.Join(append([]string{head}, safetext.Fit(rows, 4*tokens-len([]rune(head)), note)...), "\n")
}

// Summary returns one line: the canvas if it has a Ref, how much it holds, and whatever limits this reading of it.
func (c Canvas) Summary() string {
	notes := []string{c.contents()}
	if c.Partial {
		notes = append(notes, "partial: attached after drawing began, act reload completes it")
	}
	if c.Truncated {
		notes = append(notes, "truncated: more was drawn than is kept")
	}
	if c.Unread != "" {
		notes = append(notes, "unread: "+safetext.Cut(safetext.Line(c.Unread), 200))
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

func (c Canvas) contents() string {
	if c.NoStream && (!isWebGL(c.List) || c.Partial) {
		kind := map[string]string{"webgl": "WebGL", "webgl2": "WebGL", "webgpu": "WebGPU"}[c.Context]
		return cmp.Or(kind, "pixels only") + ", no 2D command stream"
	}
	var counts []string
	for i, count := range []int{len(c.List.Texts), len(c.List.Shapes), len(c.List.Images)} {
		if count > 0 {
			counts = append(counts, safetext.Count(count, []string{"text", "shape", "image"}[i]))
		}
	}
	if len(counts) == 0 && isWebGL(c.List) {
		return "WebGL, no text read"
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
		places = append(places, drawing.Place(region))
	}
	if more := len(c.Regions) - len(places); more > 0 {
		places = append(places, fmt.Sprintf("and %d more", more))
	}
	return "changed since the last look " + strings.Join(places, " ")
}
