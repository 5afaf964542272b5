package lapse

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
)

func TestAFilmOpensOnThePicture(t *testing.T) {
	var film Film
	for _, shade := range []uint8{255, 200, 40, 30, 20, 10, 0} {
		picture := image.NewRGBA(image.Rect(0, 0, 16, 16))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{shade}), image.Point{}, draw.Src)
		film.Add(picture)
	}
	if shown := film.showing(); len(shown) != 6 || shown[0].Pix[0] != 0 || shown[1].Pix[0] != 40 {
		t.Errorf("%d frames start with the shades %d and %d", len(shown), shown[0].Pix[0], shown[1].Pix[0])
	}
}

func TestALongFilmIsThinnedAndKeepsItsEnds(t *testing.T) {
	var film Film
	picture := image.NewRGBA(image.Rect(5, 5, 1029, 21))
	for shade := range 256 {
		draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{uint8(shade)}), image.Point{}, draw.Src)
		film.Add(picture)
	}
	first, last := film.frames[0], film.frames[len(film.frames)-1]
	if len(film.frames) >= 2*Frames || first.Pix[0] != 0 || last.Pix[0] != 255 || last.Rect.Size() != image.Pt(512, 8) {
		t.Errorf("%d frames of %v go from %d to %d", len(film.frames), last.Rect, first.Pix[0], last.Pix[0])
	}
}
