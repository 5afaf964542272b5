package pixels

import (
	"encoding/binary"
	"image"
	"sync"

	"github.com/lucasb-eyer/go-colorful"
)

// A pixel is red, green, blue and straight alpha, from the low byte up.
type pixel uint32

const (
	black pixel = 0xff000000
	white pixel = 0xffffffff
)

func pixelIn(row []uint8, x int) pixel { return pixel(binary.LittleEndian.Uint32(row[4*x:])) }

func pixelAt(img *image.NRGBA, x, y int) pixel { return pixelIn(img.Pix[y*img.Stride:], x) }

func (p pixel) rgb() (r, g, b int) { return int(uint8(p)), int(uint8(p >> 8)), int(uint8(p >> 16)) }

func (p pixel) alpha() int { return int(p >> 24) }

// over lays p on a grey background.
func (p pixel) over(background pixel) pixel {
	if p.alpha() == 255 {
		return p
	}
	r, g, b := p.rgb()
	behind := int(uint8(background))*(255-p.alpha()) + 127
	mix := func(channel int) pixel { return pixel((channel*p.alpha() + behind) / 255) }
	return black | mix(r) | mix(g)<<8 | mix(b)<<16
}

// luma is the BT.601 brightness of p on white, from 0 to 255,000.
func (p pixel) luma() int {
	luma := 299*int(uint8(p)) + 587*int(uint8(p>>8)) + 114*int(uint8(p>>16))
	if p >= black { // opaque
		return luma
	}
	return 255_000 - (255_000-luma)*int(p>>24)/255
}

const curveSteps = 4096

// labTables converts sRGB to CIELAB (D65) without a power or a cube root for each pixel.
type labTables struct {
	linear [256]float32
	curve  [curveSteps + 2]float32
}

var sharedLab = sync.OnceValue(func() *labTables {
	tables := new(labTables)
	for i := range tables.linear {
		linear, _, _ := colorful.Color{R: float64(i) / 255}.LinearRgb()
		tables.linear[i] = float32(linear)
	}
	for i := range tables.curve {
		lightness, _, _ := colorful.XyzToLab(0, float64(i)/curveSteps, 0)
		tables.curve[i] = float32((lightness + 0.16) / 1.16)
	}
	return tables
})

func (t *labTables) compress(v float32) float32 {
	v *= curveSteps
	i := int(v)
	return t.curve[i] + (t.curve[i+1]-t.curve[i])*(v-float32(i))
}

func (t *labTables) lab(p pixel) (l, a, b float32) {
	red, green, blue := t.linear[uint8(p)], t.linear[uint8(p>>8)], t.linear[uint8(p>>16)]
	x := t.compress(0.433950*red + 0.376210*green + 0.189840*blue)
	y := t.compress(0.212673*red + 0.715152*green + 0.072175*blue)
	z := t.compress(0.017757*red + 0.109468*green + 0.872775*blue)
	return 116*y - 16, 500 * (x - y), 200 * (y - z)
}

// squaredDistance is the square of CIE76 ΔE between two opaque pixels.
func (t *labTables) squaredDistance(p, q pixel) float32 {
	l1, a1, b1 := t.lab(p)
	l2, a2, b2 := t.lab(q)
	return (l1-l2)*(l1-l2) + (a1-a2)*(a1-a2) + (b1-b2)*(b1-b2)
}
