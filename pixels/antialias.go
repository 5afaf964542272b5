package pixels

import "image"

// smoothsEdge reports whether the pixel at (x, y) of img looks like anti-aliasing, by Vyšniauskas's
// intensity slope test: it lies between a darker and a brighter neighbour, has at most two neighbours
// as bright as itself, and one end of the slope is an area of flat colour in both pictures.
// The pixel may also change by no more than the slope spans, or a mark on a soft gradient would pass.
func smoothsEdge(img, other *image.NRGBA, x, y int) bool {
	var around neighbourhood
	around.read(img, x, y)
	var lumas [9]int
	centre := around[middle].luma()
	low, high := centre, centre
	for i, p := range &around {
		luma := p.luma()
		lumas[i], low, high = luma, min(low, luma), max(high, luma)
	}
	change := pixelAt(other, x, y).luma() - centre
	if max(change, -change) > high-low || low == centre || high == centre {
		return false
	}
	level, darkest, brightest := 0, 0, 0
	for i, luma := range &lumas {
		switch luma {
		case centre:
			level++
		case low:
			darkest = i
		case high:
			brightest = i
		}
	}
	flatInBoth := func(i int) bool {
		nx, ny := neighbour(img, x, y, i)
		return isFlat(img, nx, ny) && isFlat(other, nx, ny)
	}
	return level <= 3 && (flatInBoth(darkest) || flatInBoth(brightest)) // the centre counts itself
}

// isFlat reports whether at least three neighbours share the colour at (x, y).
func isFlat(img *image.NRGBA, x, y int) bool {
	var around neighbourhood
	around.read(img, x, y)
	same := 0
	for _, p := range &around {
		if p == around[middle] {
			same++
		}
	}
	return same > 3
}

// A neighbourhood is 3x3 pixels in reading order. Past the picture's edge, the edge repeats.
type neighbourhood [9]pixel

const middle = 4

func (n *neighbourhood) read(img *image.NRGBA, x, y int) {
	if x == 0 || y == 0 || x == img.Rect.Max.X-1 || y == img.Rect.Max.Y-1 {
		for i := range n {
			nx, ny := neighbour(img, x, y, i)
			n[i] = pixelAt(img, nx, ny)
		}
		return
	}
	for i := range 3 {
		three := img.Pix[(y-1+i)*img.Stride+4*(x-1):][:12]
		n[3*i], n[3*i+1], n[3*i+2] = pixelIn(three, 0), pixelIn(three, 1), pixelIn(three, 2)
	}
}

func neighbour(img *image.NRGBA, x, y, i int) (nx, ny int) {
	return min(max(x+i%3-1, 0), img.Rect.Max.X-1), min(max(y+i/3-1, 0), img.Rect.Max.Y-1)
}
