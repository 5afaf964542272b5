package cells

import (
	"cmp"
	"image"
	"slices"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
)

const (
	// leastGain is the squared error that a cell has to lose to be worth filling.
	leastGain = 100
	// mostPoints keeps a stroke short enough to be judged and repeated cheaply.
	mostPoints = 8
	// mostCandidates bounds the colours, and the cells, from which a palette is chosen.
	mostCandidates = 400
	usualColors    = 32
)

// Plan returns the strokes that bring the cells of start nearest to those of target, within the options' colours and budgets.
// Both pictures have the grid's coordinates. Each colour is taken up once, and a stroke may cross cells that a later one fills.
func (g Grid) Plan(target, start *image.RGBA, options artist.Options) *artist.Plan {
	wanted, present := g.means(target), g.means(start)
	for i, wish := range wanted {
		// A cell that shows the chequers of transparency is filled, even if their mean would do.
		if g.uneven(start, i) && wish != options.Box.Background {
			present[i] = artist.Color{R: wish.R ^ 0x80, G: wish.G ^ 0x80, B: wish.B ^ 0x80}
		}
	}
	palette := choose(wanted, present, options.Box.Colors, cmp.Or(options.Box.PaletteSize, usualColors))
	plan := &artist.Plan{Width: options.Width, Height: options.Height, Style: "paint", Seed: options.Seed}
	budget := cmp.Or(options.Strokes, artist.DefaultStrokes)
	for count := len(palette); ; count = count * 7 / 8 {
		plan.Strokes = g.strokes(assign(wanted, present, palette[:count]))
		if count <= 2 || len(plan.Strokes) <= budget && (options.Time == 0 || plan.Duration(options.Cost) <= options.Time) {
			plan.Strokes = plan.Strokes[:min(len(plan.Strokes), budget)]
			return plan
		}
	}
}

// means returns the mean colour of each cell, row by row.
func (g Grid) means(picture *image.RGBA) []artist.Color {
	means := make([]artist.Color, g.Columns*g.Rows)
	for i := range means {
		box := g.inside(i)
		var red, green, blue int
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for x := box.Min.X; x < box.Max.X; x++ {
				c := probe.ColorAt(picture, image.Pt(x, y))
				red, green, blue = red+int(c.R), green+int(c.G), blue+int(c.B)
			}
		}
		count := max(box.Dx()*box.Dy(), 1)
		means[i] = artist.Color{R: uint8(red / count), G: uint8(green / count), B: uint8(blue / count)}
	}
	return means
}

// inside returns a cell without its rim, which may be a line of the grid.
func (g Grid) inside(cell int) image.Rectangle {
	return g.square(image.Pt(cell%g.Columns, cell/g.Columns)).Inset(1 + int(g.Cell/8))
}

func (g Grid) uneven(picture *image.RGBA, cell int) bool {
	box := g.inside(cell)
	for x := box.Min.X; x < box.Max.X; x++ {
		if picture.RGBAAt(x, box.Min.Y) != picture.RGBAAt(box.Min.X, box.Min.Y) {
			return true
		}
	}
	return false
}

func gap(a, b artist.Color) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red + green*green + blue*blue
}

// choose returns the colours that take most from the error, the best first. With none on offer, any wanted one may be had.
func choose(wanted, present, offered []artist.Color, count int) (palette []artist.Color) {
	var samples []artist.Color
	var errs []int
	for i := 0; i < len(wanted); i += len(wanted)/(4*mostCandidates) | 1 {
		samples, errs = append(samples, wanted[i]), append(errs, gap(wanted[i], present[i]))
	}
	if len(offered) == 0 {
		for i := 0; i < len(samples); i += len(samples)/mostCandidates + 1 {
			offered = append(offered, samples[i])
		}
	}
	for range count {
		best, top := artist.Color{}, 0
		for _, c := range offered {
			gain := 0
			for i, sample := range samples {
				gain += max(errs[i]-gap(sample, c)-leastGain, 0)
			}
			if gain > top {
				best, top = c, gain
			}
		}
		if top == 0 {
			break
		}
		for i, sample := range samples {
			errs[i] = min(errs[i], gap(sample, best))
		}
		palette = append(palette, best)
	}
	return palette
}

// coat is one colour and the cells that are to end in it.
type coat struct {
	color artist.Color
	cells []int
}

// assign gives each cell its best colour, unless it is as well off as it is. The largest coat comes first.
func assign(wanted, present, palette []artist.Color) []coat {
	coats := make([]coat, len(palette))
	for i, wish := range wanted {
		best, least := -1, gap(wish, present[i])-leastGain
		for k, c := range palette {
			if gap(wish, c) < least {
				best, least = k, gap(wish, c)
			}
		}
		if best >= 0 {
			coats[best] = coat{palette[best], append(coats[best].cells, i)}
		}
	}
	slices.SortStableFunc(coats, func(a, b coat) int { return len(b.cells) - len(a.cells) })
	return coats
}

// strokes goes through the cells of each coat along rows and columns, where no app can round a line another way.
func (g Grid) strokes(coats []coat) (strokes []artist.Stroke) {
	// rank is 0 for a cell that is to stay as it is.
	rank, done := make([]int, g.Columns*g.Rows), make([]bool, g.Columns*g.Rows)
	for i, c := range coats {
		for _, cell := range c.cells {
			rank[cell] = i + 1
		}
	}
	index := func(at image.Point) int { return at.Y*g.Columns + at.X }
	// reach returns the last cell of a coat that a straight line can fill from a cell, and how many it fills.
	reach := func(from, step image.Point, own int) (end image.Point, filled int) {
		for at := from.Add(step); at.In(image.Rect(0, 0, g.Columns, g.Rows)) && rank[index(at)] >= own; at = at.Add(step) {
			if rank[index(at)] == own && !done[index(at)] {
				end, filled = at, filled+1
			}
		}
		return end, filled
	}
	for i, c := range coats {
		for _, first := range c.cells {
			if done[first] {
				continue
			}
			at := image.Pt(first%g.Columns, first/g.Columns)
			stroke := artist.Stroke{Color: c.color, Width: g.Cell, Points: []artist.Point{g.centre(at)}}
			for done[first] = true; len(stroke.Points) < mostPoints; stroke.Points = append(stroke.Points, g.centre(at)) {
				way, goal, most := image.Point{}, at, 0
				for _, step := range []image.Point{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
					if end, filled := reach(at, step, i+1); filled > most {
						way, goal, most = step, end, filled
					}
				}
				if most == 0 {
					break
				}
				for at != goal {
					at = at.Add(way)
					done[index(at)] = done[index(at)] || rank[index(at)] == i+1
				}
			}
			strokes = append(strokes, stroke)
		}
	}
	return strokes
}

func (g Grid) centre(cell image.Point) artist.Point {
	return artist.Point{X: g.X + (float64(cell.X)+0.5)*g.Cell, Y: g.Y + (float64(cell.Y)+0.5)*g.Cell}
}
