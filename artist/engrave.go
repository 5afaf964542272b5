package artist

import (
	"context"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// engraveStyle carries the tone in thin cross-hatching, whose lines swell over the forms as on a banknote.
type engraveStyle struct{}

// hatchLayers are the families of lines, with the tones above which their even and odd lines are cut.
var hatchLayers = []struct {
	degrees float64
	from    [2]float64
}{
	{-22, [2]float64{0.11, 0.28}},
	{38, [2]float64{0.47, 0.6}},
	{-68, [2]float64{0.73, 0.83}},
	{82, [2]float64{0.91, 0.96}},
}

func (engraveStyle) draw(ctx context.Context, s *spec) ([]Stroke, error) {
	work, err := newPenWork(s)
	if err != nil {
		return nil, err
	}
	budget := s.affordable(5)
	contours := work.contours(budget/8, 0.9)
	reserve := budget / 10
	budget -= len(contours) + reserve
	cutter := hatcher{work, work.sharp.Blur(0.9 * work.unit), work.shade.Blur(9 * work.unit), work.random().Float64()}
	var lines [][]Point
	// Dropping the shortest cuts costs less than a wider pitch does, up to a point.
	for pitch, tries := max(2.7*work.nib, 2.5), 0; tries < 6 && ctx.Err() == nil; tries++ {
		wider := cutter.cut(pitch)
		if len(wider) == 0 {
			break
		}
		if lines = wider; 3*len(lines) <= 4*budget {
			break
		}
		pitch *= max(math.Pow(0.75*float64(len(lines))/float64(max(budget, 1)), 0.7), 1.05)
	}
	lines = best(lines, budget, func(i int) float64 {
		return geom.Length(lines[i]) * (0.3 + 2*work.focus.Sample(lines[i][0]))
	})
	accents := work.accents(slices.Concat(contours, lines), budget+reserve-len(lines))
	return work.strokes(slices.Concat(contours, lines, accents)), ctx.Err()
}

type hatcher struct {
	*penWork
	tone, relief field.Field
	phase        float64
}

// cut returns the lines of every layer at a pitch, lightest tones first.
func (b hatcher) cut(pitch float64) (lines [][]Point) {
	area, lift := inside(b.img.width, b.img.height, 0), 18*b.unit
	for _, layer := range hatchLayers {
		direction := geom.Polar(1, layer.degrees*math.Pi/180)
		area.Grow(lift+pitch).Hatch(direction, pitch, func(number int, from, to Point) {
			line := geom.Subdivide([]Point{from, to}, 3*b.unit)
			for i, p := range line {
				line[i] = p.Add(geom.Normal(direction).Mul(lift*(b.relief.Sample(p)-0.5) + b.phase*pitch))
			}
			// Neighbours start at slightly different tones, which feathers the edge of a layer.
			threshold := layer.from[number&1] + 0.025*float64(number&2-1)
			for _, piece := range geom.Divide(line, area, 1, func(at, _ Point) int {
				if b.tone.Sample(at) < threshold || !b.allows(at) {
					return -1
				}
				return 0
			}) {
				if geom.Length(piece.Line) > 1.2*b.nib {
					lines = append(lines, piece.Line)
				}
			}
		})
	}
	return lines
}
