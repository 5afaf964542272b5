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

// A style makes the strokes for a spec, in painting order.
type style interface {
	draw(ctx context.Context, spec *spec) ([]Stroke, error)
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
	spec, err := newSpec(subject, options)
	if err != nil {
		return nil, err
	}
	strokes, err := styles[spec.Style].draw(ctx, spec)
	if err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if spec.hasOneFlatColor() {
		spec.warn("one opaque colour gives the %s style no shades: sketch and engrave make them from lines", spec.Style)
	}
	plan := spec.plan(strokes)
	if len(plan.Strokes) == 0 && spec.Start == nil {
		plan.Warnings = append(plan.Warnings, "the plan is empty: within this budget, no stroke of this paint box brings the canvas closer to the subject")
	}
	return plan, nil
}
