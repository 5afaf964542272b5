package artist

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/internal/base/fault"
)

// workImage is the subject as a raster to work from.
type workImage struct {
	width, height int
	scale         float64       // its pixels per canvas pixel
	color         []palette.RGB // over the background
	start         []palette.RGB // nil on a plain background
	blank         []bool        // the transparent pixels
}

// rasterize renders the subject on at most so many pixels.
func (s *spec) rasterize(pixels int) (*workImage, error) {
	return s.rasterizeAt(min(1, s.scaleFor(pixels)))
}

func (s *spec) scaleFor(pixels int) float64 {
	return math.Sqrt(float64(pixels) / float64(s.Width*s.Height))
}

func (s *spec) rasterizeAt(scale float64) (*workImage, error) {
	const clearest = 8 // a lower alpha counts as transparent
	img := &workImage{width: scaled(s.Width, scale), height: scaled(s.Height, scale), scale: scale}
	fitted, err := s.fitted(img.width, img.height)
	if err != nil {
		return nil, err
	}
	ground := s.ground(img.width, img.height).Pix
	img.color, img.blank = make([]palette.RGB, img.width*img.height), make([]bool, img.width*img.height)
	if s.Start != nil {
		img.start = make([]palette.RGB, len(img.color))
	}
	for i := range img.color {
		top, below := fitted.Pix[4*i:4*i+4], Color{ground[4*i], ground[4*i+1], ground[4*i+2]}.rgb()
		img.color[i] = Color{top[0], top[1], top[2]}.rgb()
		if img.blank[i] = top[3] < clearest; top[3] < 255 {
			// The start picture may be an earlier pass, so it must not show through the target.
			img.color[i] = img.color[i].Add(s.background.rgb().Mul(1 - float32(top[3])/255))
		}
		if img.start != nil {
			img.start[i] = below
		}
	}
	if !slices.Contains(img.blank, false) {
		return nil, fault.Input("the picture is fully transparent: there is nothing to draw")
	}
	return img, nil
}

// boxColors returns nil if the colours are free.
func (s *spec) boxColors() (colors []palette.RGB) {
	for _, c := range s.Box.Colors {
		colors = append(colors, c.rgb())
	}
	return colors
}

// colors returns the box's colours, or a palette drawn from the working image.
func (s *spec) colors(img *workImage) []palette.RGB {
	if colors := s.boxColors(); colors != nil {
		return colors
	}
	return palette.Extract(img.sample(), s.Box.PaletteSize)
}

// sample returns a fair selection of the visible pixels.
func (img *workImage) sample() (colors []palette.RGB) {
	const sampleSize = 12_000
	random, visible := rand.New(rand.NewPCG(1, 1)), 0
	for i, c := range img.color {
		if img.blank[i] {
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

// toCanvas converts a line from the working image's pixels, in place.
func (img *workImage) toCanvas(line []Point) []Point {
	for i, p := range line {
		line[i] = p.Mul(1 / img.scale)
	}
	return line
}
