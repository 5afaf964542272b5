package display

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// reach is how far from the origin a coordinate may lie.
const reach = 1e9

// Validate checks that every number is finite and within a billion pixels, and that no size is negative.
func (l *List) Validate() error {
	if !l.Box.valid() || !sizes(l.Width, l.Height, l.PixelRatio) {
		return errors.New("the canvas has an impossible size")
	}
	for i, text := range l.Texts {
		if slices.ContainsFunc(text.Words, func(word Word) bool { return !word.Box.valid() }) ||
			!text.Box.valid() || !text.Clip.valid() || !text.Anchor.valid() || !within(text.Rotation) || !sizes(text.Size, text.Advance) {
			return fmt.Errorf("text %d has impossible geometry", i+1)
		}
	}
	for i := range l.Shapes {
		if !l.Shapes[i].valid() {
			return fmt.Errorf("shape %d has impossible geometry", i+1)
		}
	}
	for i, image := range l.Images {
		if !image.Box.valid() || !sizes(image.Alpha) {
			return fmt.Errorf("image %d has impossible geometry", i+1)
		}
	}
	for i, label := range l.Labels {
		if !label.Box.valid() || !within(label.Rotation) || !sizes(label.Size) || (label.Swatch != nil && !label.Swatch.Box.valid()) {
			return fmt.Errorf("label %d has impossible geometry", i+1)
		}
	}
	return nil
}

func (s *Shape) valid() bool {
	for _, path := range s.Paths {
		if !path.Start.valid() {
			return false
		}
		for _, segment := range path.Segments {
			if !segment.valid() {
				return false
			}
		}
	}
	return s.Box.valid() && s.Clip.valid() && sizes(s.Width) && sizes(s.Dash...)
}

func (s Segment) valid() bool {
	if s.Curve != nil && (s.Arc != nil || !s.Curve[0].valid() || !s.Curve[1].valid()) {
		return false
	}
	if s.Arc != nil && (!s.Arc.Center.valid() || !sizes(s.Arc.Radius) || !within(s.Arc.Start, s.Arc.Sweep)) {
		return false
	}
	return s.To.valid()
}

func (b *Box) valid() bool {
	return b == nil || (within(b.X, b.Y) && sizes(b.Width/2, b.Height/2))
}

func (p Point) valid() bool { return within(p.X, p.Y) }

func within(numbers ...float64) bool {
	for _, n := range numbers {
		if math.IsNaN(n) || math.Abs(n) > reach {
			return false
		}
	}
	return true
}

func sizes(numbers ...float64) bool {
	for _, n := range numbers {
		if n < 0 {
			return false
		}
	}
	return within(numbers...)
}
