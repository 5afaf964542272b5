package toolbox

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// String says in a few lines what the description holds. Notes are not among them.
func (d Description) String() string {
	return strings.Join([]string{
		"surface: " + safetext.Cut(safetext.Line(d.Surface), 80),
		"pen:     " + d.Pen.describe("no button was found, so the tool that is chosen"),
		"colour:  " + d.Color.describe("swatches", "any, through"),
		"size:    " + d.Size.describe("sizes", d.Size.limits()),
		"undo:    " + d.Undo.describe("none was found"),
		"clear:   " + d.Clear.describe("none was found"),
	}, "\n")
}

func (c *Control) describe(absent string) string {
	switch {
	case c == nil:
		return absent
	case c.Label == "":
		return safetext.Cut(safetext.Line(c.Selector), 80)
	case c.Option != "":
		return fmt.Sprintf("%s in %s", safetext.Quote(c.Option, 40), safetext.Quote(c.Label, 40))
	}
	return safetext.Quote(c.Label, 40)
}

func (t *Tool) limits() string {
	if t == nil || t.Field == nil {
		return ""
	}
	if t.Field.Track != nil {
		return "by position on the slider"
	}
	return fmt.Sprintf("%g to %g, through", t.Field.Min, t.Field.Max)
}

func (t *Tool) describe(choices, field string) string {
	if t == nil {
		return "no control was found, so the one in use"
	}
	where := func(c Control) string {
		if c.Hidden {
			return " in the pop-over of " + t.Opener.describe("nothing")
		}
		return ""
	}
	var ways []string
	if t.Field != nil {
		ways = append(ways, field+" "+t.Field.describe("")+where(t.Field.Control))
	}
	if count := len(t.Choices); count > 0 {
		ways = append(ways, fmt.Sprintf("%d %s%s", count, choices, where(t.Choices[count-1].Control)))
	}
	return cmp.Or(strings.Join(ways, "; "), "none yet in the pop-over of "+t.Opener.describe("nothing"))
}
