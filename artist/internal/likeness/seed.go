package likeness

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// layer is one pass through the colours with one brush.
type layer struct {
	brush       int
	from, until int     // the rounds in which it takes new strokes
	yield       float32 // the gain to expect of a stroke per unit of promise: thin ones grow over more dabs
}

// planLayers gives each brush a layer. The finest gets several, filled one after
// another, when there are too few brushes to go from coarse to fine or very many strokes.
func (s *search) planLayers() []layer {
	var layers []layer
	finest := len(s.Brushes) - 1
	for brush, width := range s.Brushes {
		repeats := 1
		if brush == finest {
			repeats = min(max(3-finest, 1+s.Strokes/12000), 4)
		}
		for i := range repeats {
			next := layer{brush: brush, until: len(s.shares), yield: float32(math.Pow(width, -1.5))}
			if i > 0 {
				next.from = 1 + i*5/repeats
				layers[len(layers)-1].until = next.from
			}
			layers = append(layers, next)
		}
	}
	return layers
}

func (s *search) isOpen(index int) bool {
	return s.round >= s.layers[index].from && s.round < min(s.layers[index].until, len(s.shares)-1)
}

// findSeeds returns the most promising dab of a layer's brush in each block of the picture.
// The stack has to be open just above that layer.
func (s *search) findSeeds(index int) []*mark {
	brush := s.Brushes[s.layers[index].brush]
	dab := max(int(math.Round(brush*0.8)), 1)
	if s.spacing > 5 {
		dab = max(dab, 2)
	}
	block := dab * max(int(math.Round(s.spacing*0.95/float64(dab))), 2)
	random := rand.New(rand.NewPCG(s.Seed, uint64(s.round<<8|index)))
	left, top := -random.IntN(block), -random.IntN(block)
	bands := make([][]*mark, (s.Height-top+block-1)/block)
	eachBand(len(bands), func(band int) {
		for x := left; x < s.Width; x += block {
			if seed := s.bestDab(x, top+band*block, block, dab, brush); seed != nil {
				seed.layer, seed.Brush = index, s.layers[index].brush
				seed.promise *= float32(min(brush*brush/float64(dab*dab), 1))
				bands[band] = append(bands[band], seed)
			}
		}
	})
	return slices.Concat(bands...)
}

func (s *search) bestDab(left, top, block, dab int, brush float64) *mark {
	var at geom.Point
	best, color := float32(leastGain/4), -1
	for y := top; y < top+block; y += dab {
		for x := left; x < left+block; x += dab {
			centre := s.Area.Clamp(geom.Point{X: float64(x) + float64(dab)/2, Y: float64(y) + float64(dab)/2})
			if gain, choice := s.dabGain(x, y, dab, best); gain > best && s.clearance(centre, brush) > -0.6 {
				best, color, at = gain, choice, centre
			}
		}
	}
	if color < 0 {
		return nil
	}
	return &mark{Stroke: Stroke{Points: []geom.Point{at}, Color: color}, promise: best}
}

// dabGain returns the error that the best colour would remove from a square, or 0 if it cannot beat bar.
func (s *search) dabGain(left, top, size int, bar float32) (gain float32, color int) {
	var pull palette.RGB
	var mass, base float32
	alpha := s.Opacity
	step := 1 + size/6
	for y := max(top, 0); y < min(top+size, s.Height); y += step {
		for x := max(left, 0); x < min(left+size, s.Width); x += step {
			c := &s.cells[y*s.Width+x]
			if c.weight < 0 {
				return 0, 0
			}
			need := c.want.Sub(c.have)
			rest := need.Add(c.have.Mul(alpha))
			pull = pull.Add(rest.Mul(c.weight))
			base += c.weight * (need.Dot(need) - rest.Dot(rest))
			mass += c.weight
		}
	}
	if mass == 0 {
		return 0, 0
	}
	area := float32(step * step)
	ceiling := base + pull.Dot(pull)/mass
	if ceiling*area <= bar {
		return 0, 0
	}
	ideal := pull.Mul(1 / (mass * alpha))
	color = palette.Nearest(s.Colors, ideal)
	return (ceiling - mass*alpha*alpha*s.Colors[color].Gap(ideal)) * area, color
}

// addSeeds adds the best of the seeds to the marks. Some chance in the choice keeps
// a seed that came to nothing from being taken in every round.
func (s *search) addSeeds(seeds []*mark, count int) {
	random := rand.New(rand.NewPCG(s.Seed, uint64(s.round)))
	for _, seed := range seeds {
		seed.gain = seed.promise * s.layers[seed.layer].yield * (0.6 + 0.8*random.Float32())
	}
	slices.SortFunc(seeds, func(a, b *mark) int { return cmp.Compare(b.gain, a.gain) })
	s.added = s.added[:0]
	taken := make([]int, len(s.layers))
	for i, seed := range seeds {
		// Every layer gets a few, so that its yield can recover.
		if i < count || taken[seed.layer] < 1+count/100 {
			taken[seed.layer]++
			s.added = append(s.added, seed)
		}
	}
	s.marks = append(s.marks, s.added...)
}

// learnYields shifts the next seeds towards the layers whose new strokes brought more than the rest.
// Wide strokes count for less, because reshaping their neighbours would have won much of their gain.
func (s *search) learnYields() {
	sums, counts := make([]float64, len(s.layers)), make([]float64, len(s.layers))
	total := 0.0
	for _, m := range s.added {
		merit := math.Sqrt(float64(max(m.gain, 0)) * math.Pow(s.Brushes[m.Brush], -1.2))
		sums[m.layer], counts[m.layer], total = sums[m.layer]+merit, counts[m.layer]+1, total+merit
	}
	for i := range s.layers {
		if mean := total / float64(len(s.added)); total > 0 {
			ratio := (sums[i] + 2*mean) / (counts[i] + 2) / mean
			s.layers[i].yield *= float32(min(max(ratio, 0.5), 2))
		}
	}
}
