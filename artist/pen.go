package artist

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/field"
	"github.com/underpaint/underpaint/artist/internal/trace"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// pen returns the colour that stands out most from the background.
func (s *spec) pen() Color {
	colors := s.Box.Colors
	if len(colors) == 0 {
		colors = []Color{{0x1c, 0x1a, 0x22}, {0xf4, 0xf1, 0xe8}}
	}
	contrast := func(c Color) float64 { return math.Abs(float64(c.rgb().Luma() - s.background.rgb().Luma())) }
	return slices.MaxFunc(colors, func(a, b Color) int { return cmp.Compare(contrast(a), contrast(b)) })
}

// penWork is a picture prepared for one pen. Its lengths are in the working image's pixels.
type penWork struct {
	*spec
	img   *workImage
	nib   float64
	unit  float64     // the size of the finest detail worth drawing
	shade field.Field // how much ink the picture wants, from 0 to 1
	sharp field.Field // the shade with more local contrast
	focus field.Field // where the eye goes
	room  field.Field // the distance to a transparent pixel
}

func newPenWork(s *spec) (*penWork, error) {
	img, err := s.rasterize(900_000)
	if err != nil {
		return nil, err
	}
	w := &penWork{spec: s, img: img, nib: s.Box.Widths[0] * img.scale, focus: img.saliency()}
	w.unit = max(0.7*img.unit(), 0.45*w.nib, 0.8)
	w.room = trace.Depth(img.width, img.height, func(i int) bool { return !img.blank[i] })
	w.shade = shadeOf(img, s.pen().rgb().Luma() < s.background.rgb().Luma())
	wide := w.shade.Blur(14 * w.unit)
	w.sharp = w.shade.Map(func(i int) float32 {
		return min(max(w.shade.Values[i]+0.7*(w.shade.Values[i]-wide.Values[i]), 0), 1)
	})
	return w, nil
}

// shadeOf stretches the picture's tones over the range from paper to ink.
func shadeOf(img *workImage, darkInk bool) field.Field {
	shade := img.luma()
	if darkInk {
		shade = shade.Map(func(i int) float32 { return 1 - shade.Values[i] })
	}
	visible := func(i int) bool { return !img.blank[i] }
	low, high := shade.Quantile(0.03, visible), shade.Quantile(0.99, visible)
	if high-low < 0.3 { // stretching a nearly flat picture would draw its noise
		low, high = 0, 1
	}
	return shade.Map(func(i int) float32 { return min(max((shade.Values[i]-low)/(high-low), 0), 1) })
}

// allows reports whether the pen may be at p.
func (w *penWork) allows(p Point) bool {
	return inside(w.img.width, w.img.height, 0).Contains(p) && float64(w.room.Values[w.room.Index(p)]) > w.nib/2+1.5
}

func (w *penWork) strokes(lines [][]Point) []Stroke {
	strokes, pen := make([]Stroke, len(lines)), w.pen()
	for i, line := range lines {
		strokes[i] = Stroke{w.img.toCanvas(geom.Simplify(line, 0.2*max(w.nib, 1.5))), pen, w.Box.Widths[0]}
	}
	return strokes
}

// contours returns at most count smooth lines, on the dark side of edges and down the middle of dark lines.
// A line has to be as long and strong as the bar demands; it is lower where the eye goes.
func (w *penWork) contours(count int, bar float64) [][]Point {
	const faint = 0.011
	ridges := w.ridges()
	type contour struct {
		line  []Point
		worth float64
	}
	var found []contour
	for _, line := range trace.Lines(w.img.width, w.img.height, func(i int) bool { return ridges.Values[i] > faint }) {
		for _, piece := range geom.Divide(geom.Smooth(line, int(16*w.unit*w.unit)), inside(w.img.width, w.img.height, 0), 1, w.labelAllowed) {
			worth := 0.0
			for _, p := range piece.Line {
				worth += (ridges.Sample(p) - faint/2) / w.unit * (0.4 + 3*w.focus.Sample(p))
			}
			if worth > bar {
				found = append(found, contour{piece.Line, worth})
			}
		}
	}
	var lines [][]Point
	for _, c := range best(found, count, func(i int) float64 { return found[i].worth }) {
		lines = append(lines, c.line)
	}
	return lines
}

func (w *penWork) labelAllowed(at, _ Point) int {
	if w.allows(at) {
		return 0
	}
	return -1
}

// ridges returns how much darker each pixel is than its surroundings, averaged along the grain so that lines join up.
func (w *penWork) ridges() field.Field {
	near, far := w.shade.Blur(1.1*w.unit), w.shade.Blur(2.2*w.unit)
	ridges := near.Map(func(i int) float32 { return near.Values[i] - far.Values[i] })
	grain := field.NewGrain(2.5*w.unit, w.shade)
	return ridges.Map(func(i int) float32 {
		if ridges.Values[i] <= 0 {
			return 0
		}
		p := ridges.Centre(i)
		step, sum := grain.Along(p, Point{}).Mul(1.5*w.unit), 3*float64(ridges.Values[i])
		for k, weight := range []float64{2, 1} {
			offset := step.Mul(float64(k + 1))
			sum += weight * (ridges.Sample(p.Add(offset)) + ridges.Sample(p.Sub(offset)))
		}
		return float32(sum / 9)
	})
}
