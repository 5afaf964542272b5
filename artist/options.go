package artist

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Limits on options and on plan files.
const (
	MaxStrokes = 200_000
	MaxSide    = 16_384 // of the canvas, in pixels
	MaxColors  = 1024
	MaxWidth   = 1024 // of a brush, in pixels

	maxPoints = 4_000_000 // in a whole plan
	maxPixels = 4096 * 4096
	minWidth  = 0.1
)

// DefaultStrokes is the budget for a picture when the options set none.
const DefaultStrokes = 3000

// Options say how to plan. The zero value is usable.
type Options struct {
	// Style is one of Styles. The default is "paint" for a picture, and "plot" for an SVG or a text.
	Style string
	// Strokes is the most strokes to use. Zero means DefaultStrokes, except that
	// a plot, or a plan with a Time, takes as many as it needs.
	Strokes int
	// Time, if not zero, is the most that painting may take at the prices in Cost.
	Time time.Duration
	// Cost is what painting costs on the app. The zero value stands for a fast canvas.
	Cost Cost
	// Seed picks one of the plans that the style could make.
	Seed uint64
	// Width and Height are the canvas's size. If both are zero, Subject.Size decides.
	Width, Height int
	// Crop is the part of the subject to use, in its own pixels from its top left. Empty means all.
	Crop image.Rectangle
	// Hatch is the distance in pixels between the lines with which a plot fills a solid area.
	// Zero means 1.6 pen widths; a little under one pen width leaves no gaps.
	Hatch float64
	// Box is what there is to paint with.
	Box Box
	// Start is what the canvas shows already; nil means the plain background. It is stretched
	// to the canvas's size. The paint style plans only the error that remains.
	Start image.Image
}

// Box is a paint box: the colours and brushes that an app offers.
type Box struct {
	// Colors are the only colours to use. If there are none, they are drawn from the subject.
	Colors []Color
	// PaletteSize is how many colours to draw from the subject. The default is 32.
	PaletteSize int
	// Widths are the brush diameters in pixels. The default is nine from 2 to 32,
	// and also 1.5 for drawing a picture with a pen.
	Widths []float64
	// Background is the colour of the empty canvas. The default is white.
	Background color.Color
	// Opacity is that of one stroke, up to 1. Zero means opaque.
	Opacity float64
	// WholePixels keeps the paint and flow styles on whole coordinates, for apps that drop fractions.
	WholePixels bool
	// Straight keeps the paint style to straight strokes, for apps that bend any others.
	Straight bool
}

// Cost is the seconds that each part of painting takes.
type Cost struct {
	Stroke, Point, ColorChange, WidthChange float64
}

var fastCanvas = Cost{Stroke: 0.0004, Point: 0.00015, ColorChange: 0.008, WidthChange: 0.008}

func (c Cost) orDefault() Cost { return cmp.Or(c, fastCanvas) }

// Validate reports the first option that is out of range, so that work can be refused before it starts.
func (o Options) Validate() error {
	_, known := styles[o.Style]
	switch {
	case o.Style != "" && !known:
		return fault.Input("unknown style %s: choose from %s", safetext.Quote(o.Style, 40), strings.Join(Styles(), ", "))
	case o.Strokes < 0 || o.Strokes > MaxStrokes:
		return fault.Input("a budget of %d strokes is out of range: use 1 to %d", o.Strokes, MaxStrokes)
	case o.Hatch != 0 && !(o.Hatch >= 0.25 && o.Hatch <= MaxSide):
		return fault.Input("a hatch spacing of %g is out of range: use 0.25 to %d", o.Hatch, MaxSide)
	case o.Time < 0:
		return fault.Input("a time budget of %s is negative", o.Time)
	}
	for _, price := range []float64{o.Cost.Stroke, o.Cost.Point, o.Cost.ColorChange, o.Cost.WidthChange} {
		if !(price >= 0) || math.IsInf(price, 0) {
			return fault.Input("a cost of %g seconds is out of range", price)
		}
	}
	if o.Width != 0 || o.Height != 0 {
		if err := checkSize(o.Width, o.Height); err != nil {
			return err
		}
	}
	return o.Box.validate()
}

func checkSize(width, height int) error {
	if width < 1 || height < 1 || width > MaxSide || height > MaxSide || width*height > maxPixels {
		return fault.Input("a canvas of %dx%d is out of range: use 1 to %d pixels a side and at most %d in all", width, height, MaxSide, maxPixels)
	}
	return nil
}

func checkWidth(width float64) error {
	if !(width >= minWidth && width <= MaxWidth) {
		return fault.Input("a brush width of %g is out of range: use %g to %d", width, minWidth, MaxWidth)
	}
	return nil
}

func checkOpacity(opacity float64) error {
	if !(opacity >= 0 && opacity <= 1) {
		return fault.Input("an opacity of %g is out of range: use 0 to 1", opacity)
	}
	return nil
}

func (b Box) validate() error {
	for _, count := range []int{b.PaletteSize, len(b.Colors)} {
		if count < 0 || count > MaxColors {
			return fault.Input("a palette of %d colours is out of range: use 1 to %d", count, MaxColors)
		}
	}
	for _, width := range b.Widths {
		if err := checkWidth(width); err != nil {
			return err
		}
	}
	return checkOpacity(b.Opacity)
}

// penWidths are the default widths. Brushwork and drawings do without the first.
var penWidths = []float64{1.5, 2, 3, 4, 6, 8, 12, 16, 24, 32}

// withDefaults also puts the widths in rising order.
func (b Box) withDefaults() Box {
	b.PaletteSize, b.Opacity = cmp.Or(b.PaletteSize, 32), cmp.Or(b.Opacity, 1)
	if b.Background == nil {
		b.Background = color.White
	}
	if len(b.Widths) == 0 {
		b.Widths = penWidths[1:]
	}
	b.Widths = slices.Compact(slices.Sorted(slices.Values(b.Widths)))
	return b
}

// ladder returns widths from the widest to the finest, in steps of at least a ratio where the box allows.
func (b Box) ladder(ratio float64) []float64 {
	ladder, widest := []float64{b.Widths[0]}, b.Widths[len(b.Widths)-1]
	for _, width := range b.Widths {
		if width >= ratio*ladder[len(ladder)-1] && width*math.Sqrt(ratio) <= widest {
			ladder = append(ladder, width)
		}
	}
	if widest > ladder[0] {
		ladder = append(ladder, widest)
	}
	slices.Reverse(ladder)
	return ladder
}

// nearestWidth returns the brush that is closest to a wish.
func (b Box) nearestWidth(wish float64) float64 {
	return slices.MinFunc(b.Widths, func(x, y float64) int { return cmp.Compare(math.Abs(x-wish), math.Abs(y-wish)) })
}
