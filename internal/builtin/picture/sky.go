package picture

import "math"

func (s scene) sky() {
	s.DrawRectangle(0, 0, Width, horizon)
	s.shade(downwards(0, horizon), tint(0x1f2560), tint(0x463380), tint(0x8f4489), tint(0xdc5f74), tint(0xf98f5a), tint(0xffbd62))
	s.glow(0xffb458, sunX, sunY, 250, 0.8)
	s.glow(0xffe9a0, sunX, sunY, 115, 1)
	s.DrawCircle(sunX, sunY, 40)
	s.fill(tint(0xfff7d6))
	for _, star := range [][3]float64{{48, 24, 2}, {176, 16, 1.6}, {338, 26, 2.2}, {520, 18, 1.6}, {690, 28, 2.2}, {738, 66, 1.6}} {
		s.DrawCircle(star[0], star[1], star[2])
		s.fill(tint(0xffe9c4))
	}
}

func (s scene) clouds() {
	s.cloud(120, 98, 170, 40, 0x3f2f78, 0xe8707c)
	s.cloud(420, 72, 120, 24, 0x39307a, 0xb4528a)
	s.cloud(720, 178, 130, 36, 0x773f86, 0xfb9a66)
	s.cloud(52, 186, 140, 26, 0x94457f, 0xffb062)
	s.cloud(440, 200, 105, 20, 0xbd5379, 0xffcb78)
	s.lens(tint(0xffc674), 226, 168, 74, 3.5)
	s.lens(tint(0xffdf94), 168, 228, 88, 4)
	s.lens(tint(0xf58a5c), 350, 250, 76, 4)
	s.lens(tint(0xf9a05c), 232, 272, 70, 3.5)
	s.lens(tint(0xffd384), 470, 236, 70, 3.5)
}

// cloud heaps puffs on a flat base, each lit from below by the low sun.
func (s scene) cloud(x, base, halfWidth, height float64, body, light tint) {
	type puff struct{ x, y, rx, ry float64 }
	var puffs []puff
	for along := -0.72; along < 0.75; along += 0.16 {
		rise := height * math.Pow(math.Cos(along*math.Pi/2), 1.6) * s.between(0.6, 1)
		puffs = append(puffs, puff{x + along*halfWidth, base - rise/2, halfWidth * s.between(0.16, 0.24), rise/2 + 1})
	}
	towardsSun := math.Copysign(6, sunX-x)
	s.lens(light, x+towardsSun, base+2, halfWidth*1.1, height/5)
	for _, p := range puffs {
		s.DrawEllipse(p.x+towardsSun, p.y+3, p.rx, p.ry)
	}
	s.fill(light)
	for _, p := range puffs {
		s.DrawEllipse(p.x, p.y, p.rx, p.ry)
	}
	s.shade(downwards(base-height, base+height/3), body, body, body.fade(0.45))
	s.lens(light, x+halfWidth*0.45, base+height/2.2, halfWidth*0.5, height/12+1)
}

func (s scene) hills() {
	s.outline(0, 246, 34, 236, 70, 250, 104, 244, 150, 268, 186, 276, 232, 296, 290, 303, 350, 300,
		396, 286, 432, 290, 480, 272, 560, 284, 560, horizon+1, 0, horizon+1)
	s.shade(downwards(236, horizon), tint(0xb65684), tint(0xe87f70))
	s.outline(0, 274, 40, 264, 76, 278, 112, 276, 160, 298, 226, horizon+1, 0, horizon+1)
	s.shade(downwards(264, horizon), tint(0x77407f), tint(0x9c4c82))
	s.polygon(tint(0x4c3373), 0, 290, 30, 292, 62, 302, 96, 304, 132, horizon+1, 0, horizon+1)
}

func (s scene) gulls() {
	for _, gull := range [][3]float64{{352, 168, 14}, {318, 190, 10}, {384, 148, 9}} {
		x, y, span := gull[0], gull[1], gull[2]
		s.MoveTo(x-span, y-span*0.25)
		s.QuadraticTo(x-span*0.4, y-span*0.7, x, y)
		s.QuadraticTo(x+span*0.4, y-span*0.85, x+span, y-span*0.5)
		s.SetColor(tint(0x2a1f4d))
		s.SetLineWidth(2.8)
		s.Stroke()
	}
}
