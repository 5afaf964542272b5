package pixels

import (
	"image"
	"math"

	"github.com/lucasb-eyer/go-colorful"
	"gonum.org/v1/gonum/floats"
)

// MaxPSNR is the PSNR of equal pictures. It stands in for infinity, which JSON cannot hold.
const MaxPSNR = 100

// PSNR returns the peak signal-to-noise ratio over red, green and blue, in decibels, up to MaxPSNR.
// The pictures must be of one size. Transparent pixels are laid on white.
func PSNR(a, b image.Image) (float64, error) {
	meanSquare, err := meanOver(a, b, func(p, q pixel) float64 {
		r1, g1, b1 := p.rgb()
		r2, g2, b2 := q.rgb()
		return float64((r1-r2)*(r1-r2)+(g1-g2)*(g1-g2)+(b1-b2)*(b1-b2)) / 3
	})
	if err != nil {
		return 0, err
	}
	return min(10*math.Log10(255*255/meanSquare), MaxPSNR), nil
}

// DeltaE returns the mean CIEDE2000 colour difference: 0 for equal pictures, 100 for black against white.
// The pictures must be of one size. Transparent pixels are laid on white.
func DeltaE(a, b image.Image) (float64, error) {
	colorOf := func(p pixel) colorful.Color {
		r, g, b := p.rgb()
		return colorful.Color{R: float64(r) / 255, G: float64(g) / 255, B: float64(b) / 255}
	}
	return meanOver(a, b, func(p, q pixel) float64 { return 100 * colorOf(p).DistanceCIEDE2000(colorOf(q)) })
}

// meanOver averages a distance that is 0 for equal pixels. The sum is the same on any number of cores.
func meanOver(a, b image.Image, distance func(p, q pixel) float64) (float64, error) {
	first, second, err := pair(a, b)
	if err != nil {
		return 0, err
	}
	size := first.Rect.Size()
	sums := make([]float64, size.Y)
	inBands(size, func(top, bottom int) {
		for y := top; y < bottom; y++ {
			rowA, rowB := row(first, y), row(second, y)
			for x := range size.X {
				if p, q := pixelIn(rowA, x), pixelIn(rowB, x); p != q {
					sums[y] += distance(p.over(white), q.over(white))
				}
			}
		}
	})
	return floats.Sum(sums) / float64(size.X*size.Y), nil
}
