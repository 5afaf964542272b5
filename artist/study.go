package artist

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/internal/base/fault"
)

// study is the subject as a raster to work from.
type study struct {
	width, height int
	scale         float64       // its pixels per canvas pixel
	color         []palette.RGB // over the background
	start         []palette.RGB // nil on a plain background
	blank         []bool        // the transparent pixels
}

// study rasterises the subject on at most so many pixels.
func (s *sheet) study(pixels int) (*study, error) {
	return s.studyAt(min(1, s.scaleFor(pixels)))
}

func (s *sheet) scaleFor(pixels int) float64 {
	return math.Sqrt(float64(pixels) / float64(s.Width*s.Height))
}

func (s *sheet) studyAt(scale float64) (*study, error) {
	const clearest = 8 // a lower alpha counts as transparent
	st := &study{width: scaled(s.Width, scale), height: scaled(s.Height, scale), scale: scale}
	fitted, err := s.fitted(st.width, st.height)
	if err != nil {
		return nil, err
	}
	ground := s.ground(st.width, st.height).Pix
	st.color, st.blank = make([]palette.RGB, st.width*st.height), make([]bool, st.width*st.height)
	if s.Start != nil {
		st.start = make([]palette.RGB, len(st.color))
	}
	for i := range st.color {
		top, below := fitted.Pix[4*i:4*i+4], Color{ground[4*i], ground[4*i+1], ground[4*i+2]}.rgb()
		st.color[i] = Color{top[0], top[1], top[2]}.rgb()
		if st.blank[i] = top[3] < clearest; top[3] < 255 {
			// The start picture may be an earlier pass, so it must not show through the target.
			st.color[i] = st.color[i].Add(s.background.rgb().Mul(1 - float32(top[3])/255))
		}
		if st.start != nil {
			st.start[i] = below
		}
	}
	if !slices.Contains(st.blank, false) {
		return nil, fault.Input("the picture is fully transparent: there is nothing to draw")
	}
	return st, nil
}

// boxColors returns nil if the colours are free.
func (s *sheet) boxColors() (colors []palette.RGB) {
	for _, c := range s.Box.Colors {
		colors = append(colors, c.rgb())
	}
	return colors
}

// colors returns the box's colours, or a palette drawn from the study.
func (s *sheet) colors(st *study) []palette.RGB {
	if colors := s.boxColors(); colors != nil {
		return colors
	}
	return palette.Extract(st.sample(), s.Box.PaletteSize)
}

// sample returns a fair selection of the visible pixels.
func (st *study) sample() (colors []palette.RGB) {
	const sampleSize = 12_000
	random, visible := rand.New(rand.NewPCG(1, 1)), 0
	for i, c := range st.color {
		if st.blank[i] {
			continue
		}
		if visible++; visible <= sampleSize {
			colors = append(colors, c)
		} else if slot := random.IntN(visible); slot < sampleSize {
			colors[slot] = c
		}
	}
	return colors
}

// toCanvas converts a line from the study's pixels, in place.
func (st *study) toCanvas(line []Point) []Point {
	for i, p := range line {
		line[i] = p.Mul(1 / st.scale)
	}
	return line
}
