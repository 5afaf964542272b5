// Package toolbox finds the drawing surface and the tools of an app that it has never seen, and works them.
//
// Scripts in the page only report facts: words, colours, boxes. The judging is done here, and a control
// is pressed only on evidence that it is the pen, a colour or a size, or because the caller asks for it.
package toolbox

import (
	"embed"
	"errors"
	"slices"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
)

// ErrNoControl means that the page has no control for what was asked.
var ErrNoControl = errors.New("no control was found")

//go:embed js/*.js
var files embed.FS

// Scripts returns what a page needs injected for this package.
func Scripts() []page.Script {
	var scripts []page.Script
	for _, name := range []string{"selectors", "wording", "looks", "handles", "survey", "watch", "surfaces"} {
		source, err := files.ReadFile("js/" + name + ".js")
		if err != nil {
			panic(err)
		}
		scripts = append(scripts, page.Script{Source: string(source), World: page.Isolated})
	}
	return scripts
}

// Options overrides what would be discovered.
type Options struct {
	// Canvas names the surface by a CSS selector, Ref by a ref.
	Canvas, Ref string
	// Region is the part of the surface to paint on.
	Region *page.Rect
	// LookOnly sends no input, so tools that show only after a press stay unknown.
	LookOnly bool
	// Pen is the name of the pen to take, from OtherPens.
	Pen string
	// Clear says that the canvas is to be cleared, which allows a look into the app's menu for a way to.
	Clear bool
}

// Box is a surface with its tools. It is not safe for concurrent use.
type Box struct {
	// Surface is the element that takes the strokes.
	Surface *page.Element
	// Region is the part of it that is free to paint on, in whole pixels of its content box.
	Region page.Rect
	// Zoom is how many pixels of the screen one of the surface's covers, if a transform shrinks it much, and otherwise 1.
	Zoom float64
	// Clipped says that the surface goes on beyond what shows of it.
	Clipped bool
	// Description is what was found, in the form that Load takes.
	Description Description
	// OtherPens names the other buttons that may be a pen, the likeliest first.
	OtherPens []string
	// Unopened says that a press, which LookOnly forbids, might have shown more tools.
	Unopened bool

	page     *page.Page
	executor *executor.Executor
	lookOnly bool
	// frames holds the surface and then each iframe element around it. Tools are sought in their documents.
	frames []*page.Element
	// bound holds the element that each selector last matched.
	bound map[string]*page.Element

	color, size setting
	// penMarked says that the control of the pen has been seen to show that it is chosen.
	penMarked bool
	// timesPresses says that the swatches listen for presses, and so may time a double click themselves.
	timesPresses bool
	// rebuilds says that the app replaces its controls when one is used, so refs to them do not last.
	rebuilds bool
	// edited says that someone had typed in the page before we came, which the keys for undo might take back.
	edited bool
	// open is a control in the pop-over that was opened last, until that is closed.
	open *part
	// pressed holds when each swatch that times its presses was last pressed. It is zero for a press that is still in a run.
	pressed map[string]time.Time
	// guessed is where the handle of the size slider was found, while no word and no test stroke has shown it to be one.
	guessed *float64
	// closers holds, by opener, which of the ways of closing a pop-over works.
	closers map[string]int
}

// setting is what is known of a tool's state.
type setting struct {
	// value is what the tool was last set to, or "" when that is not known.
	value string
	// fieldValue is what its field was last given, which a swatch may have overruled since.
	fieldValue string
	// proven holds the ways of setting it that have been seen to work.
	provenField, provenChoice bool
}

// AnyColor reports whether the app takes any colour, and not only its swatches.
func (b *Box) AnyColor() bool { return b.Description.Color != nil && b.Description.Color.Field != nil }

// Colors returns the swatches as #rrggbb, as they look.
func (b *Box) Colors() []string {
	var colors []string
	for _, choice := range b.Description.Color.choices() {
		colors = append(colors, normalColor(choice.Color))
	}
	return colors
}

// Sizes returns the sizes on offer, ascending. They are the app's own numbers, or mere ranks.
func (b *Box) Sizes() []float64 {
	var sizes []float64
	for _, choice := range b.Description.Size.choices() {
		sizes = append(sizes, choice.Size)
	}
	slices.Sort(sizes)
	return sizes
}

// SizeRange returns the limits of a size slider or field. A step of 0 allows any value.
func (b *Box) SizeRange() (low, high, step float64, ok bool) {
	if b.Description.Size == nil || b.Description.Size.Field == nil {
		return 0, 0, 0, false
	}
	field := b.Description.Size.Field
	return field.Min, field.Max, field.Step, true
}

// CanUndo reports whether the app has an undo button.
func (b *Box) CanUndo() bool { return b.Description.Undo != nil }

// CanClear reports whether the app has a button that clears the surface.
func (b *Box) CanClear() bool { return b.Description.Clear != nil }

// Forget drops what is known of the current colour and size, so that the next change is sent in full.
func (b *Box) Forget() { b.color, b.size = setting{}, setting{} }
