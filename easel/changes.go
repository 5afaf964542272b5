package easel

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/underpaint/underpaint/easel/internal/toolbox"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

//go:embed js/holdings.js
var holdingsScript string

// holdings is what can be told of any app's state.
type holdings struct {
	// Layers holds the length of each element that may be the list of layers.
	Layers  map[int]int
	Storage int
	size    image.Point
}

// layersSince returns the earlier and the present length of the list that has grown most.
func (h *holdings) layersSince(earlier *holdings) (was, now int) {
	for list, length := range h.Layers {
		if before := earlier.Layers[list]; before > 0 && length-before > now-was {
			was, now = before, length
		}
	}
	return was, now
}

// readHoldings returns nil for a page that cannot be read.
func (e *easel) readHoldings(ctx context.Context) *holdings {
	var now holdings
	geometry, err := e.tools.Surface.Geometry(ctx)
	if err != nil || e.tools.Surface.Frame.Call(ctx, page.Isolated, "holdings.read", &now) != nil {
		return nil
	}
	now.size = image.Pt(int(math.Round(geometry.Width)), int(math.Round(geometry.Height)))
	return &now
}

// usage is what a job has done to the app beside painting.
type usage struct {
	before *holdings
	// tool holds the colour and the size that were set last.
	tool tool
	// undone counts the probes that were taken back.
	undone int
	// stylus is set once a probe has been drawn with a pen in place of the mouse.
	stylus bool
}

func (u *usage) noteTool(t tool) {
	if t.color.Set != nil {
		u.tool.color = t.color
	}
	if t.size.Set != 0 {
		u.tool.size = t.size
	}
}

// describeChanges says how the app has been changed, beside the strokes of the picture. A stop may have come amid a change of tool.
func (e *easel) describeChanges(ctx context.Context, stopped bool) (changes []string) {
	add := func(applies bool, format string, args ...any) {
		if applies {
			changes = append(changes, fmt.Sprintf(format, args...))
		}
	}
	r, used, tools := &e.result, e.usage, e.tools.Description
	add(e.job.Clear, "the canvas was cleared")
	if pen := tools.Pen; pen != nil {
		add(true, "the tool is now %s", safetext.Quote(cmp.Or(pen.Option, pen.Label, pen.Selector), 40))
	}
	if stopped {
		add(tools.Color != nil || tools.Size != nil, "the colour and the size are those of about the last stroke")
	} else {
		add(used.tool.color.Set != nil && tools.Color != nil, "the colour is now %s", used.tool.color.setting())
		if size := used.tool.size.Set; size != 0 && tools.Size != nil {
			changes = append(changes, e.describeSize(size))
		}
	}
	add(used.stylus || len(e.pen.Pressures) > 0, "a stylus was used, so the app may be in its pen mode")
	add(used.undone > 0, "%s drawn and undone", strokesWere(used.undone, "test stroke"))
	add(r.Probes > 0, "%s left in the document", strokesWere(r.Probes, "test stroke"))
	add(r.Repainted > 0, "%s sent again, and may be in the document twice", strokesWere(r.Repainted, "stroke"))
	if was, now := used.before, e.readHoldings(ctx); was != nil && now != nil {
		had, has := now.layersSince(was)
		add(has > had, "the app lists %d layers, where it had %d", has, had)
		add(now.size != was.size, "the surface is %dx%d, where it was %dx%d", now.size.X, now.size.Y, was.size.X, was.size.Y)
		add(now.Storage != was.Storage, "the app has written to its cookies or local storage")
	}
	return changes
}

// describeSize gives the number in a size's field, or the name of its button. A nameless one may set more than the size.
func (e *easel) describeSize(size float64) string {
	if field := e.tools.Description.Size.Field; field != nil && field.Track != nil {
		return fmt.Sprintf("the size slider is now set for a width of %.3g px", interpolate(e.pen.widths, size, settingToWidth))
	}
	choices := e.tools.Description.Size.Choices
	index := slices.IndexFunc(choices, func(choice toolbox.Choice) bool { return choice.Size == size })
	if index < 0 {
		return fmt.Sprintf("the size is now %g", size)
	}
	if choice := choices[index]; choice.At == nil && cmp.Or(choice.Option, choice.Label) != "" {
		return "the size is now " + safetext.Quote(cmp.Or(choice.Option, choice.Label), 40)
	}
	return fmt.Sprintf("the brush is now option %d of %d", index+1, len(choices))
}

func strokesWere(count int, noun string) string {
	if count == 1 {
		return safetext.Count(count, noun) + " was"
	}
	return safetext.Count(count, noun) + " were"
}
