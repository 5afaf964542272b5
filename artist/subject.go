package artist

import (
	"cmp"
	"image"
	"math"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/artist/internal/font"
	"github.com/underpaint/underpaint/artist/internal/svg"
	"github.com/underpaint/underpaint/artist/internal/vector"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/pixels"
)

const (
	// defaultSide is the longest side of a canvas that the subject sizes.
	defaultSide = 800
	// maxText is the most characters in a text.
	maxText = 5000
)

// Subject is what a plan depicts. It can be planned any number of times.
type Subject struct {
	picture image.Image
	drawing *vector.Drawing
	text    bool
	// release1 reads the same source as the first release did. It is nil where that makes no difference.
	release1 *reading
}

// A reading stands behind a pointer, so that subjects stay comparable.
type reading struct{ read func() (*Subject, error) }

// Picture returns a raster picture as a subject.
func Picture(picture image.Image) *Subject { return &Subject{picture: picture} }

// SVG reads an SVG file's content as a subject. Its scripts are never run and its
// references never fetched. What cannot be drawn is named in the plan's warnings.
func SVG(data []byte) (*Subject, error) { return readSVG("the SVG", data) }

func readSVG(name string, data []byte) (*Subject, error) {
	if len(data) > svg.MaxBytes {
		return nil, fault.Input("%s is past the limit of %d MB", name, svg.MaxBytes>>20)
	}
	data, err := textfile.CleanXML(name, data)
	if err != nil {
		return nil, err
	}
	drawing, err := svg.Parse(data)
	if err != nil {
		return nil, fault.Input("cannot read %s: %w", name, err)
	}
	if len(drawing.Shapes) == 0 {
		return nil, fault.Input("%s", strings.Join(append([]string{name + " has no shape to draw"}, drawing.Warnings...), "; "))
	}
	return &Subject{drawing: drawing, release1: &reading{func() (*Subject, error) {
		drawing, err := svg.ParseAsRelease1(data)
		return &Subject{drawing: drawing}, err
	}}}, nil
}

// Text returns a text in a single-stroke hand as a subject. It has the Latin
// letters with their common accents; other characters get a box and a warning.
func Text(text string) (*Subject, error) {
	if count := utf8.RuneCountInString(text); count > maxText {
		return nil, fault.Input("a text of %d characters is past the limit of %d", count, maxText)
	}
	drawing := font.Set(text)
	if len(drawing.Shapes) == 0 {
		return nil, fault.Input("the text is empty: there is nothing to draw")
	}
	return &Subject{drawing: drawing, text: true, release1: &reading{func() (*Subject, error) {
		return &Subject{drawing: font.SetAsRelease1(text), text: true}, nil
	}}}, nil
}

// Open reads a picture or an SVG file, told apart by content.
func Open(path string) (*Subject, error) {
	if firstSymbol(path) != '<' {
		picture, err := pixels.Load(path)
		if err != nil {
			return nil, err
		}
		return &Subject{picture: picture, release1: &reading{func() (*Subject, error) {
			picture, err := pixels.LoadUnconverted(path)
			return Picture(picture), err
		}}}, nil
	}
	data, err := textfile.ReadFile(path, svg.MaxBytes)
	if err != nil {
		return nil, err
	}
	return readSVG(path, data)
}

// AsRelease1 returns the subject as the first release saw it: with no colour profile, fewer letters and simpler CSS.
//
// Deprecated: internal plumbing, by which that release's checkpoints are recognised.
func (s *Subject) AsRelease1() *Subject {
	if s != nil && s.release1 != nil {
		if earlier, err := s.release1.read(); err == nil {
			return earlier
		}
	}
	return s
}

// Style returns the style that Compose uses for the subject with these options.
func (s *Subject) Style(options Options) string {
	if s.drawing != nil {
		return cmp.Or(options.Style, "plot")
	}
	return cmp.Or(options.Style, "paint")
}

// Size returns the canvas for the options: the size that they set, or else that of the cropped
// subject. A picture is reduced to 800 pixels on its long side; a drawing or text is scaled to that.
func (s *Subject) Size(options Options) (width, height int, err error) {
	window, err := s.window(options.Crop)
	if err != nil || options.Width != 0 || options.Height != 0 {
		return options.Width, options.Height, err
	}
	size := window.Max.Sub(window.Min)
	scale := defaultSide / max(size.X, size.Y)
	if s.drawing == nil {
		scale = min(scale, 1)
	}
	return scaled(size.X, scale), scaled(size.Y, scale), nil
}

// Target returns what a plan with these options aims at: the subject, cropped,
// fitted and centred, over the background.
func (s *Subject) Target(options Options) (*image.RGBA, error) {
	spec, err := newSpec(s, options)
	if err != nil {
		return nil, err
	}
	fitted, err := spec.fitted(spec.Width, spec.Height)
	if err != nil {
		return nil, err
	}
	return pixels.Flatten(fitted, spec.background), nil
}

// window returns the part of the subject that a crop leaves.
func (s *Subject) window(crop image.Rectangle) (geom.Rect, error) {
	var whole geom.Rect
	switch {
	case s.drawing != nil:
		whole.Max = Point{X: s.drawing.Width, Y: s.drawing.Height}
	case s.picture == nil || s.picture.Bounds().Empty():
		return whole, fault.Input("the picture has no pixels")
	default:
		whole.Max = geom.Pt(s.picture.Bounds().Size())
	}
	if crop.Empty() {
		return whole, nil
	}
	window := geom.Rect{Min: geom.Pt(crop.Min), Max: geom.Pt(crop.Max)}
	if !whole.Contains(window.Min) || !whole.Contains(window.Max) {
		return whole, fault.Input("the crop of %dx%d at %d,%d does not lie inside the picture, which is %gx%g",
			crop.Dx(), crop.Dy(), crop.Min.X, crop.Min.Y, whole.Max.X, whole.Max.Y)
	}
	return window, nil
}

// fit returns the scale at which the window fills a canvas, and its place there.
func (s *spec) fit(width, height int) (scale float64, place geom.Rect) {
	canvas, size := geom.Pt(image.Pt(width, height)), s.window.Max.Sub(s.window.Min)
	scale = min(canvas.X/size.X, canvas.Y/size.Y)
	corner := canvas.Sub(size.Mul(scale)).Mul(0.5)
	return scale, geom.Rect{Min: corner, Max: corner.Add(size.Mul(scale))}
}

// scene places a drawing in the middle of a canvas.
func (s *spec) scene(width, height int) (*vector.Scene, error) {
	scale, place := s.fit(width, height)
	shift := place.Min.Sub(s.window.Min.Mul(scale))
	return s.subject.drawing.Place(vector.Matrix{scale, 0, 0, scale, shift.X, shift.Y}, place)
}

// fitted returns the cropped subject in the middle of a transparent raster.
func (s *spec) fitted(width, height int) (*image.RGBA, error) {
	fitted := image.NewRGBA(image.Rect(0, 0, width, height))
	if s.subject.drawing != nil {
		scene, err := s.scene(width, height)
		if err != nil {
			return nil, err
		}
		return fitted, scene.Render(fitted)
	}
	part := s.subject.picture.Bounds()
	if !s.Crop.Empty() {
		part = s.Crop.Add(part.Min)
	}
	scale, _ := s.fit(width, height)
	size := image.Pt(scaled(part.Dx(), scale), scaled(part.Dy(), scale))
	stretch(fitted, image.Rectangle{Max: size}.Add(fitted.Rect.Max.Sub(size).Div(2)), s.subject.picture, part)
	return fitted, nil
}

// stretch draws a part of a picture over a part of a raster, resampled only if their sizes differ.
func stretch(onto *image.RGBA, place image.Rectangle, picture image.Image, part image.Rectangle) {
	if place.Size() == part.Size() {
		draw.Draw(onto, place, picture, part.Min, draw.Over)
		return
	}
	draw.CatmullRom.Scale(onto, place, picture, part, draw.Over, nil)
}

func scaled[T int | float64](length T, scale float64) int {
	return max(int(math.Round(float64(length)*scale)), 1)
}
