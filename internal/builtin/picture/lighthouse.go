package picture

import "github.com/fogleman/gg"

const (
	towerX             = 612
	towerTop, towerEnd = 116, 280
	lampY              = 90
)

func (s scene) beam() {
	const light tint = 0xffeeb0
	for _, spread := range []float64{46, 28} {
		s.outline(towerX, lampY-4, 190, lampY+22-spread, 190, lampY+22+spread, towerX, lampY+4)
		s.shade(gg.NewLinearGradient(towerX, 0, 190, 0), light.fade(0.66), light.fade(0.24), light.fade(0))
	}
	s.outline(towerX, lampY-4, Width, lampY-26, Width, lampY+10, towerX, lampY+4)
	s.shade(gg.NewLinearGradient(towerX, 0, Width+20, 0), light.fade(0.7), light.fade(0))
	s.glow(0xffd884, towerX, lampY, 58, 0.95)
}

// tower draws the striped shaft, each stripe in three tones from the sunlit side to the shaded one.
func (s scene) tower() {
	const stripes = 5
	tones := [2][3]tint{{0xfff7d6, 0xf3d3cc, 0xa98bb5}, {0xff6b4a, 0xd8343f, 0x86264f}}
	edges := [4]float64{-1, -0.4, 0.4, 1}
	// The stripes sag in the middle, which makes the shaft look round.
	at := func(stripe int, across float64) (x, y float64) {
		down := float64(stripe) / stripes
		return towerX + across*(18+13*down), towerTop + down*(towerEnd-towerTop) + 4*down*(1-across*across)
	}
	for stripe := stripes - 1; stripe >= 0; stripe-- {
		for face, tone := range tones[stripe%2] {
			s.MoveTo(at(stripe, edges[face]))
			s.LineTo(at(stripe, 1))
			for edge := 3; edge >= face; edge-- {
				x, y := at(stripe+1, edges[edge])
				s.LineTo(x, y+1)
			}
			s.fill(tone)
		}
	}
	for _, y := range []float64{127, 193} {
		s.DrawRoundedRectangle(towerX-5, y, 8, 15, 3.5)
	}
	s.DrawRoundedRectangle(towerX-8, 260, 13, 25, 5)
	s.fill(rockDark)
}

func (s scene) lantern() {
	s.DrawRectangle(towerX-15, lampY-14, 30, 32)
	s.fill(tint(0xffd884))
	s.DrawCircle(towerX, lampY, 11)
	s.fill(tint(0xfffdf0))
	for _, side := range []float64{-1, 1} {
		s.line(rockDark, 3, towerX+15*side, lampY-14, towerX+15*side, lampY+18)
	}
	s.polygon(rockDark, towerX-28, lampY+16, towerX+28, lampY+16, towerX+28, lampY+22, towerX+19, towerTop+3, towerX-19, towerTop+3, towerX-28, lampY+22)
	s.MoveTo(towerX-21, lampY-13)
	s.QuadraticTo(towerX, lampY-50, towerX+21, lampY-13)
	s.fill(tint(0xd8343f))
	s.line(rockDark, 3.5, towerX-20, lampY-13, towerX+20, lampY-13)
	s.line(rockDark, 3.5, towerX, lampY-32, towerX, lampY-41)
}

func (s scene) cottage() {
	s.polygon(tint(0xffe9c4), 654, 250, 672, 226, 690, 250, 690, 279, 654, 277)
	s.polygon(tint(0xa98bb5), 690, 250, 744, 250, 744, 275, 690, 279)
	s.polygon(rockDark, 712, 212, 722, 212, 722, 230, 712, 230)
	s.polygon(tint(0x86264f), 671, 224, 728, 225, 750, 253, 691, 254)
	s.line(tint(0xd8343f), 4.5, 651, 253, 671, 226)
	s.DrawRectangle(700, 259, 11, 11)
	s.DrawRectangle(723, 258, 11, 11)
	s.fill(tint(0xffd884))
	s.DrawRectangle(667, 251, 9, 13)
	s.fill(rockDark)
}
