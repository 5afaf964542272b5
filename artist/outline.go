package artist

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/artist/internal/vector"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// scenePlotter plots a drawing with its hidden lines removed.
type scenePlotter struct {
	*spec
	*vector.Scene
	inks []ink // of each figure
}

func (p *scenePlotter) chooseInks() {
	wishes := make([]palette.RGB, len(p.Figures))
	for i, figure := range p.Figures {
		if wishes[i] = over(figure.Color, p.background.rgb()); figure.Color.A < 255 {
			p.warn("SVG: opacity is drawn as a paler, solid colour")
		}
		if p.subject.text {
			wishes[i] = p.pen().rgb()
		}
	}
	colors := p.boxColors()
	if colors == nil {
		colors = palette.Extract(wishes, p.Box.PaletteSize)
	}
	known := map[color.NRGBA]ink{}
	for i, figure := range p.Figures {
		if _, ok := known[figure.Color]; !ok {
			known[figure.Color] = p.inkFor(wishes[i], colors)
		}
		p.inks = append(p.inks, known[figure.Color])
	}
}

func (p *scenePlotter) top(at Point) int { return p.Top(at, len(p.Figures)) }

func (p *scenePlotter) lines(ctx context.Context) ([]Stroke, error) {
	var strokes []Stroke
	for index, figure := range p.Figures {
		if figure.Fill != nil {
			strokes = append(strokes, p.edges(index)...)
		} else {
			strokes = append(strokes, p.centreLines(index)...)
		}
		if err := cmp.Or(ctx.Err(), p.Err()); err != nil {
			return nil, err
		}
		if len(strokes) > tooMany {
			return nil, vector.ErrTooIntricate
		}
	}
	return strokes, nil
}

// cut divides a line by a label, unless the scene has been asked too much.
func (p *scenePlotter) cut(line []Point, label func(at, heading Point) int) []geom.Piece {
	return geom.Divide(line, p.Window.Grow(0.01), lookStep, func(at, heading Point) int {
		if p.Err() != nil {
			return -1
		}
		return label(at, heading)
	})
}

// edges returns the visible boundary of a fill. Where a fill in the colour
// of the background cuts into another, the boundary takes the other's ink.
func (p *scenePlotter) edges(index int) (strokes []Stroke) {
	rings := slices.Clone(p.Figures[index].Fill.Rings)
	for _, region := range slices.Concat(p.Figures[index].Clips...) {
		rings = append(rings, region.Rings...)
	}
	for _, ring := range rings {
		for _, piece := range p.cut(ring, func(at, heading Point) int {
			aside := geom.Normal(heading).Mul(0.03)
			left, right := p.top(at.Add(aside)), p.top(at.Sub(aside))
			switch {
			case left == right || max(left, right) != index:
				return -1
			case p.inks[index].density == 0:
				return min(left, right)
			}
			return index
		}) {
			if ink := p.inks[piece.Label]; ink.density > 0 {
				strokes = append(strokes, Stroke{piece.Line, ink.color, p.Box.Widths[0]})
			}
		}
	}
	return strokes
}

func (p *scenePlotter) centreLines(index int) (strokes []Stroke) {
	figure, ink := p.Figures[index], p.inks[index]
	if ink.density == 0 {
		// Such a line shows only by covering ink, which takes the background's own colour.
		colors := p.boxColors()
		if ink.color = p.background; colors != nil {
			ink.color = colorOf(colors[palette.Nearest(colors, p.background.rgb())])
		}
		if ink.color.rgb().Gap(p.background.rgb()) >= faintest {
			p.warn("lines in the colour of the background are left out: the paint box lacks it")
			return nil
		}
	}
	width := p.Box.nearestWidth(figure.Width)
	if math.Abs(width-figure.Width) > max(1.5, figure.Width/4) && !p.subject.text {
		p.warn("SVG: a stroke-width that the paint box lacks is drawn with the nearest brush")
	}
	if figure.Angular && width > 4 {
		p.warn("SVG: stroke-linecap and stroke-linejoin are drawn round")
	}
	halved := false
	for _, line := range figure.Lines {
		for _, piece := range p.cut(line, func(at, heading Point) int {
			aside := geom.Normal(heading).Mul(max(0.45*min(width, figure.Width), 0.03))
			left, right := p.top(at.Add(aside)) > index, p.top(at.Sub(aside)) > index
			if left && right || !p.Unclipped(index, at) {
				return -1
			}
			halved = halved || left || right
			return index
		}) {
			strokes = append(strokes, Stroke{piece.Line, ink.color, width})
		}
	}
	if halved && width > 4 {
		p.warn("SVG: a stroke that a later fill partly covers is drawn at its full width")
	}
	return strokes
}

func (p *scenePlotter) hatch(ctx context.Context, spacing float64) ([]Stroke, error) {
	var strokes []Stroke
	for index, figure := range p.Figures {
		ink := p.inks[index]
		if figure.Fill == nil || ink.density == 0 {
			continue
		}
		figure.Fill.Bounds.Hatch(hatchDirection, spacing/ink.density, func(_ int, a, b Point) {
			if len(strokes) > tooMany {
				return
			}
			for _, piece := range p.cut([]Point{a, b}, func(at, _ Point) int {
				if !p.Fills(index, at) || p.top(at) != index {
					return -1
				}
				return index
			}) {
				if geom.Length(piece.Line) > p.Box.Widths[0]/2 { // the outline covers a shorter one
					strokes = append(strokes, Stroke{piece.Line, ink.color, p.Box.Widths[0]})
				}
			}
		})
		if err := cmp.Or(ctx.Err(), p.Err()); err != nil {
			return nil, err
		}
	}
	return strokes, nil
}
