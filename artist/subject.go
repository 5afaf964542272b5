package artist

import (
	"image"
	"math"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/internal/fault"
)

// defaultSide is the longest side of a canvas that the subject sizes.
const defaultSide = 800

// Subject is what a plan depicts. It can be planned any number of times.
type Subject struct {
	picture image.Image
}

// Picture returns a raster picture as a subject.
func Picture(picture image.Image) *Subject { return &Subject{picture: picture} }

// Size returns the canvas for the options: the size that they set, or else that of
// the cropped subject, reduced to 800 pixels on its long side.
func (s *Subject) Size(options Options) (width, height int, err error) {
	crop, err := s.crop(options.Crop)
	if err != nil || options.Width != 0 || options.Height != 0 {
		return options.Width, options.Height, err
	}
	scale := min(1, defaultSide/float64(max(crop.Dx(), crop.Dy())))
	return scaled(crop.Dx(), scale), scaled(crop.Dy(), scale), nil
}

// Target returns what a plan with these options aims at: the subject, cropped,
// fitted and centred, over the background.
func (s *Subject) Target(options Options) (*image.RGBA, error) {
	sheet, err := newSheet(s, options)
	if err != nil {
		return nil, err
	}
	sheet.Start = nil
	target := sheet.ground(sheet.Width, sheet.Height)
	draw.Draw(target, target.Rect, sheet.fitted(sheet.Width, sheet.Height), image.Point{}, draw.Over)
	return target, nil
}

func (s *Subject) crop(wish image.Rectangle) (image.Rectangle, error) {
	whole := image.Rectangle{Max: s.picture.Bounds().Size()}
	switch {
	case whole.Empty():
		return whole, fault.Input("the picture has no pixels")
	case wish.Empty():
		return whole, nil
	case !wish.In(whole):
		return whole, fault.Input("the crop of %dx%d at %d,%d does not lie inside the picture, which is %dx%d",
			wish.Dx(), wish.Dy(), wish.Min.X, wish.Min.Y, whole.Dx(), whole.Dy())
	}
	return wish, nil
}

// fitted returns the cropped subject in the middle of a transparent raster.
func (s *sheet) fitted(width, height int) *image.RGBA {
	fitted := image.NewRGBA(image.Rect(0, 0, width, height))
	scale := min(float64(width)/float64(s.Crop.Dx()), float64(height)/float64(s.Crop.Dy()))
	size := image.Pt(scaled(s.Crop.Dx(), scale), scaled(s.Crop.Dy(), scale))
	place := image.Rectangle{Max: size}.Add(fitted.Rect.Max.Sub(size).Div(2))
	stretch(fitted, place, s.subject.picture, s.Crop.Add(s.subject.picture.Bounds().Min))
	return fitted
}

// stretch draws a part of a picture over a part of a raster, resampled only if their sizes differ.
func stretch(onto *image.RGBA, place image.Rectangle, picture image.Image, part image.Rectangle) {
	if place.Size() == part.Size() {
		draw.Draw(onto, place, picture, part.Min, draw.Over)
		return
	}
	draw.CatmullRom.Scale(onto, place, picture, part, draw.Over, nil)
}

func scaled(length int, scale float64) int { return max(int(math.Round(float64(length)*scale)), 1) }
