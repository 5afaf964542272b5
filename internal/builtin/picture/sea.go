package picture

import "math"

func (s scene) sea() {
	s.DrawRectangle(0, horizon, Width, Height-horizon)
	s.shade(downwards(horizon, Height), tint(0xc9647c), tint(0x6f4688), tint(0x37407f), tint(0x1f3268), tint(0x15234f))
	for width := 170.0; width > 30; width -= 14 {
		s.MoveTo(sunX-width, horizon)
		s.CubicTo(sunX-width, Height+60, sunX+width, Height+60, sunX+width, horizon)
		s.shade(downwards(horizon, Height), tint(0xffa45c).fade(0.15), tint(0xe8607a).fade(0.07), tint(0xe8607a).fade(0.02))
	}
	crests := []tint{0xf08c70, 0xb35c88, 0x6b559a, 0x3f5799, 0x2f4c8c}
	troughs := []tint{0x8a4a86, 0x503d80, 0x28336f, 0x182656, 0x101b42}
	for i := range 130 {
		depth := math.Pow(s.between(0.08, 1), 1.3)
		palette := crests
		if i%2 == 0 {
			palette = troughs
		}
		y := horizon + depth*(Height-horizon)
		s.lens(palette[int(depth*4.99)], s.between(0, 640), y, s.between(20, 44)*(1+depth), 1.3+3*depth)
	}
}

// glitter lays the path of the sun on the water, wider and more broken towards the viewer.
func (s scene) glitter() {
	for y := horizon + 3.0; y < Height; y += 5.5 + (y-horizon)*0.045 {
		depth := (y - horizon) / (Height - horizon)
		spread, thickness := 46+62*depth, 1.7+2.2*depth
		edge, middle, core := tint(0xffab5e), tint(0xffd884), tint(0xfff7d6)
		if depth > 0.5 {
			edge, middle, core = 0xdc6874, 0xf98f5a, 0xffd884
		}
		for _, side := range []float64{-1, 1} {
			s.lens(edge, sunX+side*spread*s.between(0.5, 1.15), y+s.between(-2, 2), s.between(12, 30), thickness*0.8)
		}
		x := sunX + s.between(-1, 1)*(5+30*depth)
		s.lens(middle, x, y, s.between(44, 62)*(1-0.35*depth), thickness)
		s.lens(core, x+s.between(-8, 8), y, s.between(26, 40)*(1-0.6*depth), thickness*0.85)
	}
}

// boat draws a sloop with the middle of its waterline at (x, y).
func (s scene) boat(x, y, scale float64) {
	s.Push()
	defer s.Pop()
	s.Translate(x, y)
	s.Scale(scale, scale)
	s.lens(tint(0x161a45), 0, 4, 62, 6)
	for i, halfWidth := range []float64{38, 30, 22, 13} {
		s.lens(tint(0xd98a86), float64(i%2*10-6), 18+float64(i)*11, halfWidth, 2.4)
	}
	s.Rotate(0.05)

	s.MoveTo(-1, -132)
	s.QuadraticTo(-38, -84, -50, -22)
	s.LineTo(-1, -20)
	s.fill(tint(0xffe9c4))
	s.MoveTo(-1, -132)
	s.QuadraticTo(-18, -74, -15, -20)
	s.LineTo(-1, -20)
	s.fill(tint(0xf7bf9a))
	s.MoveTo(5, -116)
	s.QuadraticTo(46, -74, 54, -21)
	s.QuadraticTo(30, -28, 7, -20)
	s.QuadraticTo(17, -66, 5, -116)
	s.fill(tint(0xfff7d6))
	s.line(tint(0x2a1f4d), 3.2*scale, 1, -142, 1, -10)
	s.polygon(tint(0xd8343f), 0, -143, -22, -137, 0, -132)

	s.MoveTo(-52, -13)
	s.QuadraticTo(8, -9, 62, -17)
	s.QuadraticTo(52, 2, 36, 4)
	s.LineTo(-42, 5)
	s.fill(tint(0x1d1738))
	s.line(tint(0xe8544a), 4*scale, -50, -12, 0, -11, 30, -12.5, 59, -16)
}
