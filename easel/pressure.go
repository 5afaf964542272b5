package easel

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"
)

// pressureSample is how wide a pen's ink is at some pressure, as a share of its width at the firmest.
type pressureSample struct {
	Pressure float64 `json:"pressure"`
	Share    float64 `json:"share"`
}

// pressures are those that are tried, the firmest first. Apps take 0.5 for a mouse, and some take 1 for an error.
var pressures = []float64{0.95, 0.15, 0.45}

// measurePressure finds out whether a pen's pressure changes the width, where no size control gives every width.
func (c *calibration) measurePressure(ctx context.Context) error {
	const clearly = 0.7
	if c.pen.sizeRange != nil || c.pen.Grid != nil || c.hurried() {
		return nil
	}
	width := c.width
	var samples []pressureSample
	var firmest outcome
	for _, pressure := range pressures {
		t := c.typical()
		t.pace, t.pressure, c.width = paces[2], pressure, max(width, firmest.Width)
		out, err := c.try(ctx, t)
		if err != nil {
			return err
		}
		if samples == nil {
			firmest = out
		}
		if !out.inked || out.offCentre() || len(samples) == 1 && out.Width > clearly*firmest.Width {
			samples = nil
			break
		}
		samples = append(samples, pressureSample{pressure, min(scalar.Round(out.Width/firmest.Width, 2), 1)})
	}
	// The next probe has to keep clear of these, which on a pixel grid are far broader than was expected.
	if c.pen.Pressures, c.width = samples, max(width, firmest.Width); samples != nil {
		c.result.Found += "\nnote:    strokes are drawn with a pen, as its pressure changes the width; the app may switch to its pen mode"
	}
	return nil
}

// firmest returns the pressure at which sizes are measured, or 0 for a mouse.
func (b brush) firmest() float64 {
	if len(b.Pressures) == 0 {
		return 0
	}
	return b.Pressures[0].Pressure
}

// offered returns each size at each pressure, less those that another one nearly equals. The largest size goes first, to be changed least.
func (k *pen) offered() []widthSample {
	if len(k.Pressures) == 0 {
		return k.widths
	}
	var offered []widthSample
	for _, size := range slices.Backward(k.widths) {
		for _, sample := range k.Pressures {
			width := max(scalar.Round(size.Width*sample.Share, 1), 0.3)
			if !slices.ContainsFunc(offered, func(s widthSample) bool { return width > 0.8*s.Width && 0.8*width < s.Width }) {
				offered = append(offered, widthSample{Set: size.Set, Width: width, pressure: sample.Pressure})
			}
		}
	}
	return offered
}
