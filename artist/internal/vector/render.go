package vector

import (
	"image"
	"image/color"

	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// samples lie on a rotated grid inside a pixel.
var samples = []geom.Point{{X: 0.375, Y: 0.125}, {X: 0.875, Y: 0.375}, {X: 0.625, Y: 0.875}, {X: 0.125, Y: 0.625}}

// Render paints the scene onto a raster that holds its window.
func (s *Scene) Render(onto *image.RGBA) error {
	stencil := raster.NewStencil(onto.Rect.Dx(), onto.Rect.Dy())
	for index, figure := range s.Figures {
		if figure.Fill != nil {
			s.renderFill(onto, index)
		} else {
			s.renderStroke(onto, index, stencil)
		}
	}
	return s.Err()
}

func (s *Scene) renderFill(onto *image.RGBA, index int) {
	figure := s.Figures[index]
	bounds := figure.Fill.Bounds
	for y := int(bounds.Min.Y); y <= min(int(bounds.Max.Y), onto.Rect.Dy()-1) && s.Err() == nil; y++ {
		for x := int(bounds.Min.X); x <= min(int(bounds.Max.X), onto.Rect.Dx()-1); x++ {
			var share float32
			for _, offset := range samples {
				if s.Fills(index, offset.Add(geom.Point{X: float64(x), Y: float64(y)})) {
					share += 1 / float32(len(samples))
				}
			}
			blend(onto.Pix[onto.PixOffset(x, y):], figure.Color, share)
		}
	}
}

func (s *Scene) renderStroke(onto *image.RGBA, index int, stencil *raster.Stencil) {
	figure, width := s.Figures[index], onto.Rect.Dx()
	brush := min(figure.Width, 1<<15)
	for _, line := range figure.Lines {
		for _, piece := range geom.Divide(line, s.Window.Grow(brush), 1e9, func(_, _ geom.Point) int { return 0 }) {
			if s.work += int64(len(piece.Line) * min(int(brush*brush), len(onto.Pix))); s.Err() != nil {
				return
			}
			for _, spot := range stencil.Cut(piece.Line, brush) {
				centre := geom.Point{X: float64(int(spot.Index)%width) + 0.5, Y: float64(int(spot.Index)/width) + 0.5}
				if s.Window.Contains(centre) && s.Unclipped(index, centre) {
					blend(onto.Pix[4*int(spot.Index):], figure.Color, spot.Share)
				}
			}
		}
	}
}

func blend(pixel []uint8, c color.NRGBA, share float32) {
	alpha := share * float32(c.A) / 255
	for i, value := range [...]uint8{c.R, c.G, c.B, 255} {
		pixel[i] = uint8(float32(pixel[i])*(1-alpha) + float32(value)*alpha + 0.5)
	}
}
