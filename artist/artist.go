// Package artist turns a picture, an SVG drawing or a text into a Plan: strokes of a round
// brush that a given paint box can make. It needs no browser.
//
// The same subject, options and seed give the same plan on any number of cores.
package artist

import (
	"context"
	"maps"
	"slices"
)

// A style fills a sheet with strokes, in painting order.
type style interface {
	draw(ctx context.Context, sheet *sheet) ([]Stroke, error)
}

var styles = map[string]style{
	"paint":    paintStyle{},
	"flow":     flowStyle{},
	"sketch":   sketchStyle{},
	"engrave":  engraveStyle{},
	"plot":     plotStyle{},
	"scribble": scribbleStyle{},
}

// Styles returns the names that Options.Style accepts.
func Styles() []string { return slices.Sorted(maps.Keys(styles)) }

// Compose plans a subject. The subject is fitted to the canvas and centred, and
// its transparent areas stay unpainted. A plan has fewer strokes than the budget,
// or none, when more would not improve it.
func Compose(ctx context.Context, subject *Subject, options Options) (*Plan, error) {
	sheet, err := newSheet(subject, options)
	if err != nil {
		return nil, err
	}
	strokes, err := styles[sheet.Style].draw(ctx, sheet)
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if sheet.hasOneFlatColor() {
		sheet.warn("one opaque colour gives the %s style no shades: sketch and engrave make them from lines", sheet.Style)
	}
	plan := sheet.plan(strokes)
	if len(plan.Strokes) == 0 && sheet.Start == nil {
		plan.Warnings = append(plan.Warnings, "the plan is empty: within this budget, no stroke of this paint box brings the canvas closer to the subject")
	}
	return plan, nil
}
