package pixels

import (
	"image"
	"math"

	"gonum.org/v1/gonum/floats"
)

// The constants of Wang, Bovik, Sheikh and Simoncelli's index.
const (
	ssimWindow = 11
	ssimSigma  = 1.5
	ssimC1     = (0.01 * 255) * (0.01 * 255)
	ssimC2     = (0.03 * 255) * (0.03 * 255)
)

// SSIM returns the mean structural similarity of brightness, in Gaussian windows of 11x11 pixels:
// 1 for equal pictures, about 0 for unrelated ones.
// The pictures must be of one size. Transparent pixels are laid on white.
func SSIM(a, b image.Image) (float64, error) {
	first, second, err := pair(a, b)
	if err != nil {
		return 0, err
	}
	size := first.Rect.Size()
	across, down := gaussian(min(ssimWindow, size.X)), gaussian(min(ssimWindow, size.Y))
	windows := image.Pt(size.X-len(across)+1, size.Y-len(down)+1)
	sums := make([]float64, windows.Y)
	inBands(windows, func(top, bottom int) {
		// Strips of columns keep the memory small however wide the picture is.
		const stripWidth = 512
		for left := 0; left < windows.X; left += stripWidth {
			strip := image.Rect(left, top, min(left+stripWidth, windows.X), bottom)
			addSimilarity(sums, first, second, strip, across, down)
		}
	})
	return floats.Sum(sums) / float64(windows.X*windows.Y), nil
}

// addSimilarity adds to the sum of each row the windows whose top left corner lies in strip.
func addSimilarity(sums []float64, a, b *image.NRGBA, strip image.Rectangle, across, down []float64) {
	width := strip.Dx()
	raw := make([]moments, width+len(across)-1)
	recent := make([]moments, len(down)*width) // a ring of rows, already blurred across
	for y := strip.Min.Y; y < strip.Max.Y+len(down)-1; y++ {
		for x := range raw {
			raw[x] = momentsOf(pixelAt(a, strip.Min.X+x, y), pixelAt(b, strip.Min.X+x, y))
		}
		blurred := recent[y%len(down)*width:][:width]
		clear(blurred)
		for i, weight := range across {
			accumulate(blurred, raw[i:], weight)
		}
		top := y - len(down) + 1
		if top < strip.Min.Y {
			continue
		}
		windows := raw[:width]
		clear(windows)
		for i, weight := range down {
			accumulate(windows, recent[(top+i)%len(down)*width:], weight)
		}
		for _, window := range windows {
			sums[top] += window.similarity()
		}
	}
}

// moments holds the weighted means of a, b, a² + b² and ab over a window.
type moments struct{ a, b, squares, product float64 }

func momentsOf(p, q pixel) moments {
	a, b := float64(p.luma())/1000, float64(q.luma())/1000
	return moments{a, b, a*a + b*b, a * b}
}

func accumulate(sums, terms []moments, weight float64) {
	for i, term := range terms[:len(sums)] {
		sum := &sums[i]
		sum.a += weight * term.a
		sum.b += weight * term.b
		sum.squares += weight * term.squares
		sum.product += weight * term.product
	}
}

func (m moments) similarity() float64 {
	meanSquares, meanProduct := m.a*m.a+m.b*m.b, m.a*m.b
	variances, covariance := m.squares-meanSquares, m.product-meanProduct
	return (2*meanProduct + ssimC1) * (2*covariance + ssimC2) / ((meanSquares + ssimC1) * (variances + ssimC2))
}

func gaussian(size int) []float64 {
	weights := make([]float64, size)
	for i := range weights {
		offset := float64(i) - float64(size-1)/2
		weights[i] = math.Exp(-offset * offset / (2 * ssimSigma * ssimSigma))
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}
