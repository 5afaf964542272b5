package pixels

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"
)

func TestKnownSimilarities(t *testing.T) {
	for _, c := range []struct {
		name    string
		measure func(a, b image.Image) (float64, error)
		a, b    color.NRGBA
		want    float64
	}{
		{"PSNR, equal", PSNR, grey(7), grey(7), MaxPSNR},
		{"PSNR, 10 levels", PSNR, grey(100), grey(110), 20 * math.Log10(25.5)},
		{"PSNR, transparent", PSNR, color.NRGBA{}, grey(255), MaxPSNR},
		{"SSIM, equal", SSIM, grey(7), grey(7), 1},
		{"SSIM, flat", SSIM, grey(100), grey(200), 0.8},
		{"ΔE, equal", DeltaE, grey(7), grey(7), 0},
		{"ΔE, black and white", DeltaE, grey(0), grey(255), 100},
		{"ΔE, red and blue", DeltaE, color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}, 52.88},
	} {
		for _, side := range []int{1, 4, 20} {
			if got, err := c.measure(filled(side, side, c.a), filled(side, side, c.b)); err != nil || !(math.Abs(got-c.want) < 0.01) {
				t.Errorf("%s, side %d: got %v, %v; want %v", c.name, side, got, err, c.want)
			}
		}
	}
}

func TestSSIMMatchesItsDefinition(t *testing.T) {
	const width, height = 530, 25 // more than one strip
	random := rand.New(rand.NewPCG(1, 1))
	a, b := image.NewGray(image.Rect(0, 0, width, height)), image.NewGray(image.Rect(0, 0, width, height))
	for i := range a.Pix {
		a.Pix[i] = uint8(random.IntN(128))
		b.Pix[i] = a.Pix[i] + uint8(random.IntN(1+i%width/5))
	}
	weights, want := gaussian(11), 0.0
	for corner := range (width - 10) * (height - 10) {
		mean := func(of func(p, q float64) float64) (sum float64) {
			for i := range 121 {
				at := (corner/(width-10)+i/11)*width + corner%(width-10) + i%11
				sum += weights[i/11] * weights[i%11] * of(float64(a.Pix[at]), float64(b.Pix[at]))
			}
			return sum
		}
		mp, mq := mean(func(p, _ float64) float64 { return p }), mean(func(_, q float64) float64 { return q })
		variances := mean(func(p, q float64) float64 { return (p-mp)*(p-mp) + (q-mq)*(q-mq) })
		covariance := mean(func(p, q float64) float64 { return (p - mp) * (q - mq) })
		want += (2*mp*mq + 6.5025) * (2*covariance + 58.5225) / (mp*mp + mq*mq + 6.5025) / (variances + 58.5225)
	}
	want /= (width - 10) * (height - 10)
	if got, err := SSIM(a, b); err != nil || math.Abs(got-want) > 1e-9 {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
