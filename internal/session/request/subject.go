package request

import (
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/fault"
)

// Subject reads a file to paint: a picture or an SVG as a subject, or else a saved plan.
// Of the options, the budgets and the style scribble are applied to a plan, and those for planning are refused.
func Subject(path string, options artist.Options) (*artist.Subject, *artist.Plan, error) {
	if !artist.IsPlan(path) {
		subject, err := artist.Open(path)
		return subject, nil, err
	}
	var option fault.Option
	switch box := options.Box; {
	case box.PaletteSize != 0:
		option = "colors"
	case box.Colors != nil:
		option = "palette"
	case box.Widths != nil:
		option = "widths"
	case box.Opacity != 0:
		option = "opacity"
	case options.Hatch != 0:
		option = "hatch"
	case !options.Crop.Empty():
		option = "crop"
	}
	if option != "" {
		return nil, nil, fault.Input("%s does not apply to %s, which is a plan already", option, path)
	}
	plan, err := artist.Load(path)
	switch {
	case err != nil:
		return nil, nil, err
	case options.Style == "scribble":
		plan = plan.Apply(artist.Wobble(options.Seed, 0))
		plan.Style, plan.Seed = options.Style, options.Seed
	case options.Style != "" && options.Style != plan.Style:
		return nil, nil, fault.Input("%s is a plan already: the only style that applies to it is scribble", path)
	}
	if options.Strokes > 0 {
		plan = plan.Apply(artist.Limit(options.Strokes))
	}
	if options.Time > 0 {
		plan = plan.Apply(artist.Within(options.Time, artist.Cost{}))
	}
	return nil, plan, nil
}
