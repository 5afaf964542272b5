package probe

import (
	"image"
	"math"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// Ground is a canvas on which to place probes. Its pictures have the same bounds.
type Ground struct {
	// Blank is the canvas before any probe.
	Blank *image.RGBA
	// Goal is how the painting will look, or nil if there is to be none.
	Goal *image.RGBA
	// Lines are the painting's strokes, where it is a drawing that leaves most of the canvas bare.
	Lines [][]geom.Point
}

const (
	// usualLength suits a measure of lag, and is as long as a middling stroke.
	usualLength = 60
	// shortest is the least length that tells the smoothing of apps apart.
	shortest = 20
	// paintedOver is the least difference between the goal and the blank canvas that a painting will attend to.
	paintedOver = 24
)

// Place returns the best dash for a brush of about this width on the canvas as it is now: on plain
// ground, clear of earlier probes, and under the painting. It returns false if the canvas is too small.
func (g Ground) Place(now *image.RGBA, width float64) (Dash, bool) {
	best, lowest := Dash{}, math.Inf(1)
	middle := geom.Pt(now.Rect.Min.Add(now.Rect.Max)).Mul(0.5)
	for _, dash := range append(g.alongLines(width), grid(now.Rect, width)...) {
		cost := geom.Distance(dash.From, middle)/float64(20*(now.Rect.Dx()+now.Rect.Dy())) + 0.1*(1-dash.Toward.X)/2 + 0.2*(1-dash.Length/usualLength)
		if cost < lowest {
			cost += 1 - g.covered(dash, width, 3)
		}
		if cost < lowest {
			cost += 20 * roughness(now, dash, width/2+5)
		}
		// A broad probe that is still there is plain too, and hides one of its own colour.
		if at := pixel(dash.From); Apart(ColorAt(now, at), ColorAt(g.Blank, at)) >= Noticeable {
			cost += 2
		}
		if cost < lowest {
			best, lowest = dash, cost
		}
	}
	return best, best.Length > 0
}

// grid returns level dashes all over an area. They lie between two rows of pixels, where an app that drops fractions shows it.
func grid(area image.Rectangle, width float64) []Dash {
	margin := min(int(width/2)+12, area.Dy()/2-1, area.Dx()/4)
	length := min(usualLength, area.Dx()-2*margin)
	if length < shortest || margin < 2 {
		return nil
	}
	var dashes []Dash
	for y := area.Min.Y + margin; y < area.Max.Y-margin; y += max(4, area.Dy()/48) {
		for x := area.Min.X + margin; x+length <= area.Max.X-margin; x += max(8, area.Dx()/24) {
			dashes = append(dashes, Dash{geom.Point{X: float64(x), Y: float64(y) + 0.5}, geom.Point{X: 1}, float64(length)})
		}
	}
	return dashes
}

// alongLines returns the straight stretches of the painting's own lines.
func (g Ground) alongLines(width float64) []Dash {
	const most, leastLength = 600, 40
	inner := g.Blank.Rect.Inset(int(width/2) + 4)
	var dashes []Dash
	for _, line := range g.Lines {
		for i := 1; i < len(line) && len(dashes) < most; i++ {
			span := line[i].Sub(line[i-1])
			for from := 0.0; from+leastLength <= geom.Norm(span); from += usualLength + 16 {
				dash := Dash{line[i-1].Add(geom.Unit(span).Mul(from)), geom.Unit(span), min(usualLength, geom.Norm(span)-from)}
				if ends := dash.At(0, dash.Length); pixel(ends[0]).In(inner) && pixel(ends[1]).In(inner) {
					dashes = append(dashes, dash)
				}
			}
		}
	}
	return dashes
}

func pixel(p geom.Point) image.Point { return image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y))) }

// lattice visits points spread over a dash that is widened by margin, step apart along it.
func (d Dash) lattice(bounds image.Rectangle, margin, ends, step float64, visit func(at image.Point)) {
	rows := math.Ceil(margin / step)
	for row := -rows; row <= rows; row++ {
		side := d.Side().Mul(margin * row / max(rows, 1))
		for along := -ends; along <= d.Length+ends; along += step {
			if at := pixel(d.From.Add(side).Add(d.Toward.Mul(along))); at.In(bounds) {
				visit(at)
			}
		}
	}
}

// Covered returns the share of a probe of this width that the painting will go over.
func (g Ground) Covered(dash Dash, width float64) float64 { return g.covered(dash, width, 1) }

func (g Ground) covered(dash Dash, width, step float64) float64 {
	if g.Goal == nil {
		return 0
	}
	all, over := 0, 0
	margin := max(width/2-0.75, 0)
	dash.lattice(g.Goal.Rect, margin, margin/2, step, func(at image.Point) {
		if all++; Apart(ColorAt(g.Goal, at), ColorAt(g.Blank, at)) >= paintedOver {
			over++
		}
	})
	return float64(over) / float64(max(all, 1))
}

// roughness returns the share of the ground within margin of a dash that is unlike its start.
func roughness(picture *image.RGBA, dash Dash, margin float64) float64 {
	all, unlike, first := 0, 0, ColorAt(picture, pixel(dash.From))
	dash.lattice(picture.Rect, margin, margin, 2, func(at image.Point) {
		if all++; Apart(ColorAt(picture, at), first) >= Noticeable {
			unlike++
		}
	})
	return float64(unlike) / float64(max(all, 1))
}

// Plain reports whether the blank canvas had one colour under a probe of this width.
func (g Ground) Plain(dash Dash, width float64) bool { return roughness(g.Blank, dash, width/2+3) == 0 }

// Under returns the usual colour of a picture along a dash.
func Under(picture *image.RGBA, dash Dash) artist.Color {
	colors := []artist.Color{ColorAt(picture, pixel(dash.From))}
	dash.lattice(picture.Rect, 0, 0, 1, func(at image.Point) { colors = append(colors, ColorAt(picture, at)) })
	return median(colors)
}
