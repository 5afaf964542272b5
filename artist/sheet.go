package artist

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/artist/internal/geom"
	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/internal/fault"
)

// sheet is one job for a style: a subject, and options with their defaults filled in.
type sheet struct {
	Options
	subject    *Subject
	window     geom.Rect // the part of the subject to use
	background Color
	unlimited  bool // the caller set no stroke budget
	warnings   []string
}

func newSheet(subject *Subject, options Options) (*sheet, error) {
	err := options.Validate()
	if err != nil {
		return nil, err
	}
	s := &sheet{Options: options, subject: subject, unlimited: options.Strokes == 0}
	if s.window, err = subject.window(options.Crop); err != nil {
		return nil, err
	}
	if s.Width, s.Height, err = subject.Size(options); err != nil {
		return nil, err
	}
	if subject.drawing != nil {
		s.Style, s.warnings = cmp.Or(s.Style, "plot"), slices.Clone(subject.drawing.Warnings)
	}
	s.Style = cmp.Or(s.Style, "paint")
	s.Cost, s.Box = s.Cost.orDefault(), s.Box.withDefaults()
	s.background = colorOf(over(s.Box.Background, Color{255, 255, 255}.rgb()))
	if s.unlimited {
		s.Strokes = DefaultStrokes
		if s.Time > 0 || s.Style == "plot" || s.Style == "scribble" && subject.drawing != nil {
			s.Strokes = MaxStrokes
		}
	}
	return s, nil
}

func (s *sheet) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

func (s *sheet) random() *rand.Rand { return rand.New(rand.NewPCG(s.Seed, 1)) }

// affordable returns how many strokes of so many points the budgets allow.
func (s *sheet) affordable(points float64) int {
	if s.Time == 0 {
		return s.Strokes
	}
	return int(min(float64(s.Strokes), math.Ceil(s.Time.Seconds()/(s.Cost.Stroke+points*s.Cost.Point))))
}

// plan wraps strokes, and holds them to the canvas and the budgets.
func (s *sheet) plan(strokes []Stroke) *Plan {
	plan := &Plan{
		Width: s.Width, Height: s.Height, Background: s.background, Opacity: s.Box.Opacity,
		Style: s.Style, Seed: s.Seed, Strokes: strokes, Warnings: s.warnings,
	}
	plan.tidy()
	plan = plan.Apply(Limit(s.Strokes))
	if s.Time > 0 {
		plan = plan.Apply(Within(s.Time, s.Cost))
	}
	return plan
}

// ground returns the canvas as it is before the first stroke.
func (s *sheet) ground(width, height int) *image.RGBA {
	ground := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(ground, ground.Rect, image.NewUniform(s.background), image.Point{}, draw.Src)
	if s.Start != nil && !s.Start.Bounds().Empty() {
		stretch(ground, ground.Rect, s.Start, s.Start.Bounds())
	}
	return ground
}

// study is the subject as a raster to work from, at the canvas's size or smaller.
type study struct {
	width, height int
	scale         float64       // its pixels per canvas pixel
	color         []palette.RGB // over the background
	start         []palette.RGB // nil on a plain background
	blank         []bool        // the transparent pixels
}

// study rasterises the subject on at most so many pixels.
func (s *sheet) study(pixels int) (*study, error) {
	const clearest = 8 // a lower alpha counts as transparent
	scale := min(1, math.Sqrt(float64(pixels)/float64(s.Width*s.Height)))
	st := &study{width: scaled(s.Width, scale), height: scaled(s.Height, scale), scale: scale}
	fitted, err := s.fitted(st.width, st.height)
	if err != nil {
		return nil, err
	}
	ground := s.ground(st.width, st.height).Pix
	st.color, st.blank = make([]palette.RGB, st.width*st.height), make([]bool, st.width*st.height)
	if s.Start != nil {
		st.start = make([]palette.RGB, len(st.color))
	}
	for i := range st.color {
		top, below := fitted.Pix[4*i:4*i+4], Color{ground[4*i], ground[4*i+1], ground[4*i+2]}.rgb()
		st.color[i] = Color{top[0], top[1], top[2]}.rgb()
		if st.blank[i] = top[3] < clearest; top[3] < 255 {
			// The start picture may be an earlier pass, so it must not show through the target.
			st.color[i] = st.color[i].Add(s.background.rgb().Mul(1 - float32(top[3])/255))
		}
		if st.start != nil {
			st.start[i] = below
		}
	}
	if !slices.Contains(st.blank, false) {
		return nil, fault.Input("the picture is fully transparent: there is nothing to draw")
	}
	return st, nil
}

// colors returns the box's colours, or a palette drawn from the study.
func (s *sheet) colors(st *study) []palette.RGB {
	var colors []palette.RGB
	for _, c := range s.Box.Colors {
		colors = append(colors, c.rgb())
	}
	if colors != nil {
		return colors
	}
	const sampleSize = 12_000
	random, visible := rand.New(rand.NewPCG(1, 1)), 0
	for i, c := range st.color {
		if st.blank[i] {
			continue
		}
		if visible++; visible <= sampleSize {
			colors = append(colors, c)
		} else if slot := random.IntN(visible); slot < sampleSize {
			colors[slot] = c
		}
	}
	return palette.Extract(colors, s.Box.PaletteSize)
}

// toCanvas converts a line from the study's pixels, in place.
func (st *study) toCanvas(line []Point) []Point {
	for i, p := range line {
		line[i] = p.Mul(1 / st.scale)
	}
	return line
}

// inside returns where points may lie on a canvas. It leaves out the very edge, where a pointer can miss.
func inside(width, height int) geom.Rect {
	size := Point{X: float64(width), Y: float64(height)}
	margin := Point{X: min(1, size.X/2), Y: min(1, size.Y/2)}
	return geom.Rect{Min: margin, Max: size.Sub(margin)}
}

// grid returns how many positions per pixel a painted stroke may take.
func (s *sheet) grid() float64 {
	if s.Box.WholePixels {
		return 1
	}
	return 4
}

// onGrid rounds a line to the grid, in place.
func (s *sheet) onGrid(line []Point) []Point {
	for i, p := range line {
		line[i] = geom.Snap(p, s.grid())
	}
	return line
}
