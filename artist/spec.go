package artist

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// spec is one job for a style: a subject, and options with their defaults filled in.
type spec struct {
	Options
	subject    *Subject
	window     geom.Rect // the part of the subject to use
	background Color
	unlimited  bool // the caller set no stroke budget
	warnings   []string
}

func newSpec(subject *Subject, options Options) (*spec, error) {
	err := options.Validate()
	if err != nil {
		return nil, err
	}
	s := &spec{Options: options, subject: subject, unlimited: options.Strokes == 0}
	if s.window, err = subject.window(options.Crop); err != nil {
		return nil, err
	}
	if s.Width, s.Height, err = subject.Size(options); err != nil {
		return nil, err
	}
	if subject.drawing != nil {
		s.warnings = slices.Clone(subject.drawing.Warnings)
	}
	s.Style = subject.Style(options)
	if len(s.Box.Widths) == 0 && subject.drawing == nil && s.Style != "paint" && s.Style != "flow" {
		s.Box.Widths = penWidths
	}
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

func (s *spec) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(s.warnings, warning) {
		s.warnings = append(s.warnings, warning)
	}
}

// hasOneFlatColor reports whether a picture is to be brushed on an empty canvas with nothing to mix.
func (s *spec) hasOneFlatColor() bool {
	brushed := s.Style == "paint" || s.Style == "flow"
	return brushed && s.subject.picture != nil && s.Start == nil && len(s.Box.Colors) == 1 && s.Box.Opacity == 1
}

func (s *spec) random() *rand.Rand { return rand.New(rand.NewPCG(s.Seed, 1)) }

// affordable returns how many strokes of so many points the budgets allow.
func (s *spec) affordable(points float64) int {
	if s.Time == 0 {
		return s.Strokes
	}
	return int(min(float64(s.Strokes), math.Ceil(s.Time.Seconds()/(s.Cost.Stroke+points*s.Cost.Point))))
}

// draft wraps strokes as they are, so that steps can be applied to them.
func (s *spec) draft(strokes []Stroke) *Plan {
	return &Plan{
		Width: s.Width, Height: s.Height, Background: s.background, Opacity: s.Box.Opacity,
		Style: s.Style, Seed: s.Seed, Strokes: strokes, Warnings: s.warnings,
	}
}

// load returns the share of the tighter budget that strokes take.
func (s *spec) load(strokes []Stroke) float64 {
	load := float64(len(strokes)) / float64(s.Strokes)
	if s.Time > 0 {
		load = max(load, s.draft(strokes).Duration(s.Cost).Seconds()/s.Time.Seconds())
	}
	return load
}

// ordered returns strokes in an order with little travel that gives the same picture.
func (s *spec) ordered(strokes []Stroke) []Stroke { return s.draft(strokes).Apply(Order()).Strokes }

// plan wraps strokes, and holds them to the canvas and the budgets.
func (s *spec) plan(strokes []Stroke) *Plan {
	plan := s.draft(strokes)
	plan.tidy()
	plan = plan.Apply(Limit(s.Strokes))
	if s.Time > 0 {
		plan = plan.Apply(Within(s.Time, s.Cost))
	}
	return plan
}

// ground returns the canvas as it is before the first stroke.
func (s *spec) ground(width, height int) *image.RGBA {
	ground := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(ground, ground.Rect, image.NewUniform(s.background), image.Point{}, draw.Src)
	if s.Start != nil && !s.Start.Bounds().Empty() {
		stretch(ground, ground.Rect, s.Start, s.Start.Bounds())
	}
	return ground
}

// inside returns where points may lie on a canvas. It leaves out the very edge, where a pointer can miss.
func inside(width, height int, edge float64) geom.Rect {
	size := Point{X: float64(width), Y: float64(height)}
	margin := Point{X: min(edge, size.X/2), Y: min(edge, size.Y/2)}
	return geom.Rect{Min: margin, Max: size.Sub(margin)}
}

// grid returns how many positions per pixel a painted stroke may take.
func (s *spec) grid() float64 {
	if s.Box.WholePixels {
		return 1
	}
	return 4
}

// onGrid rounds a line to the grid, in place.
func (s *spec) onGrid(line []Point) []Point {
	for i, p := range line {
		line[i] = inside(s.Width, s.Height, 1).Clamp(geom.Snap(p, s.grid()))
	}
	return line
}
