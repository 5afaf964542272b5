package picture

// The rock, from its sunlit faces to its deepest shade.
const (
	rockGlow   tint = 0xf29358
	rockLit    tint = 0xc4604f
	rockWarm   tint = 0x86405a
	rockShade  tint = 0x492c54
	rockDark   tint = 0x2a1f4d
	rockDarker tint = 0x171433
)

func (s scene) cliff() {
	s.outline(520, 284, 600, 268, 768, 262, 768, 512, 640, 512, 590, 478, 520, 462, 452, 446, 470, 408, 484, 396, 490, 350, 508, 330)
	s.shade(downwards(280, 490), rockShade, rockDark, rockDarker)

	s.polygon(rockLit, 520, 284, 556, 296, 544, 338, 524, 358, 518, 404, 494, 424, 486, 452, 452, 446, 470, 408, 484, 396, 490, 350, 508, 330)
	s.polygon(rockGlow, 520, 284, 534, 292, 522, 334, 502, 354, 496, 398, 478, 414, 462, 446, 452, 446, 470, 408, 484, 396, 490, 350, 508, 330)
	s.polygon(rockWarm, 556, 296, 578, 302, 566, 352, 546, 372, 540, 420, 516, 458, 486, 452, 494, 424, 518, 404, 524, 358, 544, 338)
	s.polygon(rockDark, 556, 300, 550, 344, 532, 364, 526, 410, 504, 436, 518, 404, 524, 358, 544, 338)
	s.polygon(rockWarm, 600, 308, 632, 312, 618, 358, 598, 384, 590, 436, 566, 468, 558, 444, 572, 418, 576, 372, 594, 348)
	s.polygon(rockLit, 600, 308, 612, 310, 604, 352, 585, 376, 580, 416, 572, 418, 576, 372, 594, 348)
	s.polygon(rockShade, 668, 318, 696, 320, 684, 376, 660, 408, 652, 464, 626, 492, 630, 440, 640, 396, 660, 366)
	s.polygon(rockWarm, 668, 318, 678, 319, 670, 368, 648, 398, 640, 396, 660, 366)
	s.polygon(rockShade, 736, 326, 756, 326, 746, 384, 722, 424, 712, 470, 708, 416, 728, 376)

	s.MoveTo(514, 288)
	s.QuadraticTo(540, 264, 610, 260)
	s.QuadraticTo(700, 246, 768, 252)
	for _, edge := range [][2]float64{{768, 332}, {730, 330}, {706, 318}, {672, 326}, {640, 310}, {604, 314}, {578, 300}, {552, 302}, {534, 290}} {
		s.LineTo(edge[0], edge[1])
	}
	s.shade(downwards(250, 330), tint(0x8f8a48), tint(0x41604f), tint(0x203f48))
	s.lens(tint(0xd0a850), 560, 278, 42, 5)
	s.lens(tint(0x8f8a48), 600, 294, 36, 3.5)
	s.lens(tint(0x203f48), 700, 284, 72, 7)
}

func (s scene) rocks() {
	for _, foam := range [][3]float64{{474, 451, 46}, {536, 468, 50}, {592, 492, 44}} {
		s.lens(tint(0x8f86c0), foam[0]-12, foam[1]+6, foam[2], 3)
		s.lens(tint(0xf3d3cc), foam[0], foam[1], foam[2]*0.8, 3.6)
	}
	s.rock(428, 424, 22, 34)
	s.rock(486, 494, 34, 30)
}

func (s scene) rock(x, waterline, halfWidth, height float64) {
	peak, top := x-halfWidth*0.15, waterline-height
	s.polygon(rockDark, x-halfWidth, waterline, peak, top, x+halfWidth*0.45, top+height*0.25, x+halfWidth, waterline)
	s.polygon(rockLit, x-halfWidth, waterline, x-halfWidth*0.65, top+height*0.35, peak, top, x-halfWidth*0.35, waterline)
	s.lens(tint(0xf3d3cc), x, waterline+1, halfWidth*1.5, 2.8)
}
