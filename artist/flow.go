package artist

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/artist/internal/trace"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// flowStyle lays long curved strokes along the picture's own structure, over a primed ground.
type flowStyle struct{}

// flowCoats are the passes, each with its share of the strokes and its brush
// as a multiple of the mean distance between strokes.
var flowCoats = []struct{ share, brush float64 }{{0.07, 1.5}, {0.15, 0.9}, {0.22, 0.6}, {0.28, 0.4}, {0.28, 0.25}}

func (flowStyle) draw(ctx context.Context, s *spec) ([]Stroke, error) {
	budget := s.affordable(9)
	primer := *s
	primer.Strokes, primer.Time = min(max(budget/30, min(budget, 12)), 150), time.Duration(0.1*float64(s.Time))
	primer.Box.Widths = s.Box.Widths[len(s.Box.Widths)-1:]
	img, err := s.rasterize(650_000)
	if err != nil {
		return nil, err
	}
	painter := newFlowPainter(s, img)
	primer.Box.Colors = nil
	for _, c := range painter.colors {
		primer.Box.Colors = append(primer.Box.Colors, colorOf(c))
	}
	strokes, err := paintStyle{}.draw(ctx, &primer)
	if err != nil {
		return nil, err
	}
	painter.prime(s.draft(strokes))
	spacing, left := math.Sqrt(float64(s.Width*s.Height)/float64(budget)), 1.0
	for _, coat := range flowCoats {
		count := int(math.Round(float64(budget-len(strokes)) * coat.share / left))
		strokes = append(strokes, painter.coat(ctx, s.Box.nearestWidth(coat.brush*spacing), count)...)
		left -= coat.share
	}
	spread(strokes, s.Width, s.Height)
	return strokes, ctx.Err()
}

type flowPainter struct {
	*spec
	img     *workImage
	colors  []palette.RGB
	planes  [3]field.Field
	grain   field.Grain
	focus   field.Field
	room    field.Field // the distance to a transparent pixel
	canvas  []palette.RGB
	stencil *raster.Stencil
	chance  *rand.Rand
}

func newFlowPainter(s *spec, img *workImage) *flowPainter {
	p := &flowPainter{spec: s, img: img, focus: img.saliency(), stencil: raster.NewStencil(img.width, img.height), chance: s.random()}
	_, p.colors = s.tools(img)
	p.planes = [3]field.Field{
		img.channel(func(i int) float32 { return img.color[i].R / 255 }),
		img.channel(func(i int) float32 { return img.color[i].G / 255 }),
		img.channel(func(i int) float32 { return img.color[i].B / 255 }),
	}
	p.grain = field.NewGrain(4*img.unit(), p.planes[:]...).Lean(-0.5, 1e-5)
	p.room = trace.Depth(img.width, img.height, func(i int) bool { return !img.blank[i] })
	return p
}

// prime puts the ground on the simulated canvas.
func (p *flowPainter) prime(ground *Plan) {
	start := *p.spec
	start.Start = ground.PreviewOver(p.Start)
	pixels := start.ground(p.img.width, p.img.height).Pix
	p.canvas = make([]palette.RGB, len(p.img.color))
	for i := range p.canvas {
		p.canvas[i] = Color{pixels[4*i], pixels[4*i+1], pixels[4*i+2]}.rgb()
	}
}

type flowSeed struct {
	at, color int
	need      float32
}

// coat returns at most count strokes of one brush, colour by colour, where the canvas is most wrong.
func (p *flowPainter) coat(ctx context.Context, width float64, count int) (strokes []Stroke) {
	brush := width * p.img.scale
	red, green, blue := p.planes[0].Blur(brush/3), p.planes[1].Blur(brush/3), p.planes[2].Blur(brush/3)
	wanted := func(i int) palette.RGB {
		return palette.RGB{R: red.Values[i], G: green.Values[i], B: blue.Values[i]}.Mul(255)
	}
	for tries := 0; tries < 2 && len(strokes) < count*9/10; tries++ {
		for _, seed := range p.seeds(wanted, brush, count-len(strokes)) {
			if ctx.Err() != nil {
				return nil
			}
			if line := p.stroke(seed, wanted, brush); line != nil {
				strokes = append(strokes, Stroke{p.onGrid(p.img.toCanvas(line)), colorOf(p.colors[seed.color]), width})
			}
		}
	}
	return strokes
}

// seeds returns the neediest pixel of each of the neediest blocks, dark colours first.
func (p *flowPainter) seeds(wanted func(int) palette.RGB, brush float64, count int) []flowSeed {
	need := p.img.channel(func(i int) float32 { return p.canvas[i].Gap(wanted(i)) * (0.4 + 2*p.focus.Values[i]) }).Blur(brush / 3)
	block := int(max(math.Sqrt(float64(len(p.canvas))/float64(3*count)), 1))
	columns := p.img.width/block + 1
	seeds := make([]flowSeed, columns*(p.img.height/block+1))
	for i, value := range need.Values {
		if seed := &seeds[i/p.img.width/block*columns+i%p.img.width/block]; value > seed.need && p.allows(need.Centre(i), brush) {
			*seed = flowSeed{at: i, need: value}
		}
	}
	seeds = slices.DeleteFunc(seeds, func(seed flowSeed) bool {
		c := wanted(seed.at)
		return seed.need < 1 || p.colors[palette.Nearest(p.colors, c)].Gap(c) >= p.canvas[seed.at].Gap(c)
	})
	// Chance spreads the strokes, so that calm areas get brushwork too.
	seeds = best(seeds, count, func(i int) float64 { return math.Sqrt(float64(seeds[i].need)) * (0.15 + p.chance.Float64()) })
	for i := range seeds {
		seeds[i].color = palette.Nearest(p.colors, wanted(seeds[i].at))
	}
	slices.SortStableFunc(seeds, func(a, b flowSeed) int {
		return cmp.Or(cmp.Compare(p.colors[a.color].Luma(), p.colors[b.color].Luma()), a.color-b.color)
	})
	return seeds
}

func (p *flowPainter) allows(at Point, brush float64) bool {
	return inside(p.img.width, p.img.height, 0).Contains(at) && float64(p.room.Values[p.room.Index(at)]) > brush/2+2
}

// stroke follows the grain from a seed while its colour suits the picture, and paints the result.
func (p *flowPainter) stroke(seed flowSeed, wanted func(int) palette.RGB, brush float64) []Point {
	color := p.colors[seed.color]
	if color.Gap(wanted(seed.at)) >= p.canvas[seed.at].Gap(wanted(seed.at)) {
		return nil // a neighbour has been here
	}
	boldness := 2000 + 0.9*p.canvas[seed.at].Gap(color)
	step := max(brush/2, 2*p.img.unit(), 1)
	line := p.grain.Follow(p.focus.Centre(seed.at), 0, step, 9+p.chance.IntN(10), func(at Point) bool {
		i := p.focus.Index(at)
		// The licence lets a stroke run on through near colours, except where the eye goes.
		licence := boldness * (1 - p.focus.Values[i]) * (1 - p.focus.Values[i])
		return p.allows(at, brush) && color.Gap(wanted(i)) < p.canvas[i].Gap(wanted(i))+licence+60
	})
	line = geom.Simplify(line, 0.2+brush/25)
	for _, spot := range p.stencil.Cut(line, brush) {
		c := &p.canvas[spot.Index]
		*c = c.Add(color.Sub(*c).Mul(spot.Share * float32(p.Box.Opacity)))
	}
	return line
}
