package artist

import (
	"context"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/artist/internal/trace"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// lineArt plots a raster: its lines along their centres, and areas too wide for that as hatching.
type lineArt struct {
	*spec
	img   *workImage
	paper palette.RGB
	depth field.Field // into the ink
	solid field.Field // into the wide areas
	inks  []ink
	tones []palette.RGB // what each ink stands for

	mostlyLines bool
}

func newLineArt(s *spec) (*lineArt, error) {
	img, err := s.rasterizeAt(min(2, s.scaleFor(1_500_000)))
	if err != nil {
		return nil, err
	}
	art := &lineArt{spec: s, img: img, paper: paperOf(s, img)}
	contrast := img.channel(func(i int) float32 { return float32(math.Sqrt(float64(img.color[i].Gap(art.paper)))) })
	marked := func(i int) bool { return !img.blank[i] && contrast.Values[i] > 40 }
	threshold := max(40, 0.45*contrast.Quantile(0.9, marked))
	inked := func(i int) bool { return !img.blank[i] && contrast.Values[i] > threshold }
	art.depth = trace.Depth(img.width, img.height, inked)
	art.findAreas()
	art.chooseInks()
	return art, nil
}

// findAreas tells areas from lines. In a shape that is mostly area, such as
// a silhouette, a narrow limb is area too.
func (a *lineArt) findAreas() {
	widths, scale := a.Box.Widths, a.img.scale
	thin := max(2*widths[0], 5) * scale
	wide, limbs := a.widerThan(max(min(widths[len(widths)-1]*scale, 14*a.img.unit()), thin)), a.widerThan(thin)
	inked, inAreas := 0, 0
	trace.Islands(a.img.width, a.img.height, func(i int) bool { return a.depth.Values[i] > 0 }, func(island []int) {
		count := 0
		for _, i := range island {
			if wide[i] {
				count++
			}
		}
		if inked, inAreas = inked+len(island), inAreas+count; 3*count > 2*len(island) {
			for _, i := range island {
				wide[i] = wide[i] || limbs[i]
			}
		}
	})
	a.solid, a.mostlyLines = trace.Depth(a.img.width, a.img.height, func(i int) bool { return wide[i] }), 4*inAreas < inked
}

// widerThan marks what a disc of a diameter can reach inside the ink, and the corners beside that.
func (a *lineArt) widerThan(diameter float64) []bool {
	radius := float32(diameter/2 + 1)
	fromCore := trace.Depth(a.img.width, a.img.height, func(i int) bool { return a.depth.Values[i] <= radius })
	wide := make([]bool, len(fromCore.Values))
	for i, distance := range fromCore.Values {
		wide[i] = a.depth.Values[i] > 0 && distance <= 1.5*radius
	}
	return wide
}

// paperOf returns the colour that the art was drawn on: the background, unless the art's own is like it or lighter than its ink.
func paperOf(s *spec, img *workImage) palette.RGB {
	luma := img.luma()
	visible := func(i int) bool { return !img.blank[i] }
	share := 0.9
	if s.background.rgb().Luma() < 128 {
		share = 0.1
	}
	level := luma.Quantile(share, visible)
	if math.Abs(float64(255*level-s.background.rgb().Luma())) > 90 {
		return s.background.rgb()
	}
	return img.color[max(slices.Index(luma.Values, level), 0)]
}

// tone returns the colour meant at a pixel. A thin line is paler than its ink, so it is taken at full strength.
func (a *lineArt) tone(i int) palette.RGB {
	c := a.img.color[i]
	if a.depth.Values[i] > 3 {
		return c
	}
	for range 12 {
		deeper := a.paper.Add(c.Sub(a.paper).Mul(1.1))
		if min(deeper.R, deeper.G, deeper.B) < 0 || max(deeper.R, deeper.G, deeper.B) > 256 {
			break
		}
		c = deeper
	}
	return c
}

func (a *lineArt) chooseInks() {
	const most, apart = 8, 3 * 45 * 45
	var samples []palette.RGB
	for i := 0; i < len(a.depth.Values); i += 1 + len(a.depth.Values)/50_021 {
		if depth := a.depth.Values[i]; depth > 3 || depth > 0 && a.solid.Values[i] == 0 {
			samples = append(samples, a.tone(i))
		}
	}
	for count := min(most, a.Box.PaletteSize); count > 0; count-- {
		a.tones = palette.Extract(samples, count)
		if !slices.ContainsFunc(a.tones, func(c palette.RGB) bool {
			return slices.ContainsFunc(a.tones, func(d palette.RGB) bool { return c != d && c.Gap(d) < apart })
		}) {
			break
		}
	}
	if a.tones == nil {
		a.tones = []palette.RGB{a.pen().rgb()}
	}
	colors := a.boxColors()
	if colors == nil {
		colors = a.tones
	}
	for _, tone := range a.tones {
		a.inks = append(a.inks, a.inkFor(tone, colors))
	}
}

func (a *lineArt) inkAt(p Point) int { return palette.Nearest(a.tones, a.tone(a.depth.Index(p))) }

func (a *lineArt) lines(ctx context.Context) ([]Stroke, error) {
	var strokes []Stroke
	for _, line := range trace.Lines(a.img.width, a.img.height, func(i int) bool { return a.depth.Values[i] > 0 && a.solid.Values[i] == 0 }) {
		thickness := 0.0
		for _, p := range line {
			thickness += (2*float64(a.depth.Values[a.depth.Index(p)]) - 1) / float64(len(line))
		}
		strokes = a.addLine(strokes, line, a.Box.nearestWidth(thickness/a.img.scale))
	}
	// The outline runs half a pen inside the area, so that its ink ends where the area does.
	inset := float32(a.Box.Widths[0] * a.img.scale / 2)
	for _, line := range trace.Lines(a.img.width, a.img.height, func(i int) bool { return a.solid.Values[i] > inset && a.solid.Values[i] <= inset+1.5 }) {
		strokes = a.addLine(strokes, line, a.Box.Widths[0])
	}
	return strokes, ctx.Err()
}

// addLine splits a traced line only where its ink changes for long, because edges have mixed colours.
func (a *lineArt) addLine(strokes []Stroke, line []Point, width float64) []Stroke {
	const stretch = 24
	line = geom.Smooth(line, 6)
	add := func(part []Point, choice int) {
		if ink := a.inks[choice]; ink.density > 0 {
			strokes = append(strokes, Stroke{a.img.toCanvas(geom.Simplify(part, 0.3*a.img.scale)), ink.color, width})
		}
	}
	start, current := 0, -1
	for first := 0; first < len(line); first += stretch {
		votes := make([]int, len(a.inks))
		for _, p := range line[first:min(first+stretch, len(line))] {
			votes[a.inkAt(p)]++
		}
		choice := slices.Index(votes, slices.Max(votes))
		if current >= 0 && choice != current {
			add(line[start:first+1], current)
			start = first
		}
		current = choice
	}
	add(line[start:], current)
	return strokes
}

func (a *lineArt) hatch(ctx context.Context, spacing float64) (strokes []Stroke, err error) {
	area, pen := inside(a.img.width, a.img.height, 0), a.Box.Widths[0]*a.img.scale
	if a.mostlyLines && a.Hatch == 0 {
		spacing *= 0.55 // open hatching would be paler than the crowded lines around it
	}
	for index, ink := range a.inks {
		if ink.density == 0 || ctx.Err() != nil {
			continue
		}
		area.Hatch(hatchDirection, spacing*a.img.scale/ink.density, func(_ int, from, to Point) {
			for _, piece := range geom.Divide([]Point{from, to}, area, 1, func(at, _ Point) int {
				if float64(a.solid.Values[a.solid.Index(at)]) <= pen/2 || a.inkAt(at) != index {
					return -1
				}
				return index
			}) {
				if geom.Length(piece.Line) > pen {
					strokes = append(strokes, Stroke{a.img.toCanvas(piece.Line), ink.color, a.Box.Widths[0]})
				}
			}
		})
	}
	return strokes, ctx.Err()
}
