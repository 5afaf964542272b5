package likeness

import (
	"context"
	"math/bits"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// wideBrush is the width from which a stroke is reshaped in only half of the rounds, as it has many pixels and gains little.
const wideBrush = 12

// sweepDown buries every mark, top first, and opens the stack just above the ground.
func (s *search) sweepDown(ctx context.Context) {
	s.sortMarks()
	s.reset()
	downward := slices.Concat(s.ground, s.marks)
	slices.Reverse(downward)
	s.visit(ctx, downward, s.extent, func(sh *shaper, m *mark, _ int) {
		if m.promise == 0 {
			if m.spots == nil {
				m.spots = slices.Clone(sh.stencil.Cut(m.Points, s.Brushes[m.Brush]))
			}
			s.bury(m, m.spots, s.Colors[m.Color])
		}
	})
	s.open()
	s.visit(ctx, s.ground, s.extent, s.pass)
}

// pass moves the cut up past a mark, and judges it on the way.
func (s *search) pass(_ *shaper, m *mark, _ int) {
	spots, color := m.spots, s.Colors[m.Color]
	s.lift(m, spots, color)
	s.judge(m, spots, color)
	s.paint(spots, color)
}

// sweepUp calls work for every mark from the bottom up, and finds seeds in each layer on leaving it.
func (s *search) sweepUp(ctx context.Context, bounds func(*mark) geom.Rect, work func(*shaper, *mark, int)) (seeds []*mark) {
	s.sweepDown(ctx)
	rest := s.marks
	for index := range s.layers {
		count := 0
		for count < len(rest) && rest[count].layer == index {
			count++
		}
		s.visit(ctx, rest[:count], bounds, work)
		rest = rest[count:]
		if s.isOpen(index) && ctx.Err() == nil {
			seeds = append(seeds, s.findSeeds(index)...)
		}
	}
	return seeds
}

// improve grows the seeds and reshapes the other marks, and returns the next seeds.
func (s *search) improve(ctx context.Context) []*mark {
	seeds := s.sweepUp(ctx, func(m *mark) geom.Rect { return s.room(m).Grow(s.Brushes[m.Brush]/2 + 2) }, s.rework)
	s.marks = slices.DeleteFunc(s.marks, func(m *mark) bool { return m.gain <= leastGain })
	return seeds
}

func (s *search) rework(sh *shaper, m *mark, index int) {
	sh.take(m, index)
	isNew := m.promise > 0
	if isNew {
		sh.grow()
		sh.reshape(0.7)
	} else {
		s.lift(m, m.spots, sh.color)
		s.judge(m, m.spots, sh.color)
		if sh.brush < wideBrush || sh.chance() < 0.5 {
			sh.revise()
		}
	}
	if isNew || !slices.Equal(sh.line, m.Points) {
		var after mark
		spots := sh.stencil.Cut(sh.line, sh.brush)
		s.judge(&after, spots, sh.color)
		// The shaper saw only a sample of a wide stroke's pixels, so it can be wrong.
		if isNew || after.gain-m.gain > s.pointCost*float32(len(sh.line)-len(m.Points)) {
			m.Points, m.spots = append(m.Points[:0], sh.line...), append(m.spots[:0], spots...)
			m.gain, m.mass, m.ideal = after.gain, after.mass, after.ideal
		}
	}
	m.promise = 0
	if m.gain > leastGain {
		s.paint(m.spots, sh.color)
	}
}

// take readies the shaper for a mark. Its random numbers depend on the mark's place alone.
func (sh *shaper) take(m *mark, index int) {
	s := sh.search
	sh.random.Seed(s.Seed, uint64(s.round<<8|m.layer)<<32|uint64(index))
	sh.color, sh.brush = s.Colors[m.Color], s.Brushes[m.Brush]
	sh.room, sh.segmentLength = s.room(m), s.segmentLength(sh.brush)
	sh.stride = min(1<<bits.Len(uint(sh.brush/6)), 8)
	if s.round == len(s.shares) {
		sh.stride = max(sh.stride/2, 1)
	}
	sh.line = append(sh.line[:0], m.Points...)
}

func (sh *shaper) revise() {
	if sh.search.round == len(sh.search.shares) {
		sh.reshape(0.4)
		return
	}
	sh.bend()
	sh.reshape(1)
	sh.lengthen()
}

// segmentLength returns the usual length of a new segment. Thin brushes go further on an empty canvas.
func (s *search) segmentLength(brush float64) float64 {
	return max(4.5+0.8*brush+0.3*min(s.spacing, 10*brush), s.leastSegment)
}

// room returns where a mark's points may go in this round.
func (s *search) room(m *mark) geom.Rect {
	margin := s.segmentLength(s.Brushes[m.Brush])
	if m.promise > 0 {
		margin *= 2.5
	}
	return geom.Bounds(m.Points).Grow(margin)
}

// extent returns a rectangle around all of a mark's pixels.
func (s *search) extent(m *mark) geom.Rect {
	return geom.Bounds(m.Points).Grow(s.Brushes[m.Brush]/2 + 2)
}
