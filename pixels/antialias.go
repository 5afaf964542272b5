package pixels

import "image"

// smoothsEdge reports whether the pixel at (x, y) of img looks like anti-aliasing, by Vyšniauskas's
// intensity slope test: it lies between a darker and a brighter neighbour, has at most two neighbours
// as bright as itself, and one end of the slope is an area of flat colour in both pictures.
func smoothsEdge(img, other *image.NRGBA, x, y int) bool {
	around := neighbourhood(img, x, y)
	centre := pixelAt(img, x, y).luma()
	low, high, level := centre, centre, 0
	var darkest, brightest image.Point
	for ny := around.Min.Y; ny < around.Max.Y; ny++ {
		for nx := around.Min.X; nx < around.Max.X; nx++ {
			switch luma := pixelAt(img, nx, ny).luma(); {
			case luma == centre:
				if level++; level > 3 { // the centre is among them
					return false
				}
			case luma < low:
				low, darkest = luma, image.Pt(nx, ny)
			case luma > high:
				high, brightest = luma, image.Pt(nx, ny)
			}
		}
	}
	if low == centre || high == centre {
		return false
	}
	return isFlat(img, darkest) && isFlat(other, darkest) || isFlat(img, brightest) && isFlat(other, brightest)
}

// isFlat reports whether at least three neighbours share the colour at p.
func isFlat(img *image.NRGBA, p image.Point) bool {
	around := neighbourhood(img, p.X, p.Y)
	centre, same := pixelAt(img, p.X, p.Y), 0
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			if pixelAt(img, x, y) == centre {
				same++
			}
		}
	}
	return same > 3
}

func neighbourhood(img *image.NRGBA, x, y int) image.Rectangle {
	return image.Rectangle{
		Min: image.Pt(max(x-1, 0), max(y-1, 0)),
		Max: image.Pt(min(x+2, img.Rect.Max.X), min(y+2, img.Rect.Max.Y)),
	}
}
