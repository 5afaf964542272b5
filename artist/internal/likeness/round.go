package likeness

import (
	"context"
	"math/bits"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// sweepDown buries every mark, top first, and opens the stack just above the ground.
func (s *search) sweepDown(ctx context.Context) {
	s.sortMarks()
	s.reset()
	downward := slices.Concat(s.ground, s.marks)
	slices.Reverse(downward)
	s.visit(ctx, downward, s.extent, func(sh *shaper, m *mark, _ int) {
		if m.promise == 0 {
			s.bury(m, sh.stencil.Cut(m.Points, s.Brushes[m.Brush]), s.Colors[m.Color])
		}
	})
	s.open()
	s.visit(ctx, s.ground, s.extent, s.pass)
}

// pass moves the cut up past a mark, and judges it on the way.
func (s *search) pass(sh *shaper, m *mark, _ int) {
	spots, color := sh.stencil.Cut(m.Points, s.Brushes[m.Brush]), s.Colors[m.Color]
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
	before := mark{gain: leastGain}
	if m.promise > 0 {
		sh.grow()
		sh.reshape(0.8)
	} else {
		spots := sh.stencil.Cut(m.Points, sh.brush)
		s.lift(m, spots, sh.color)
		s.judge(&before, spots, sh.color)
		sh.revise()
	}
	spots := sh.stencil.Cut(sh.line, sh.brush)
	s.judge(m, spots, sh.color)
	// The shaper saw only a sample of a wide stroke's pixels, so it can be wrong.
	if m.gain-before.gain > s.pointCost*float32(len(sh.line)-len(m.Points)) || m.promise > 0 {
		m.Points = append(m.Points[:0], sh.line...)
	} else {
		spots = sh.stencil.Cut(m.Points, sh.brush)
		m.gain, m.mass, m.ideal = before.gain, before.mass, before.ideal
	}
	m.promise = 0
	if m.gain > leastGain {
		s.paint(spots, sh.color)
	}
}

// take readies the shaper for a mark. Its random numbers depend on the mark's place alone.
func (sh *shaper) take(m *mark, index int) {
	s := sh.search
	sh.random.Seed(s.Seed, uint64(s.round<<8|m.layer)<<32|uint64(index))
	sh.color, sh.brush = s.Colors[m.Color], s.Brushes[m.Brush]
	sh.room, sh.segmentLength = s.room(m), s.segmentLength(sh.brush)
	sh.stride = min(1<<bits.Len(uint(sh.brush/7)), 8)
	if s.round == len(s.shares) {
		sh.stride = max(sh.stride/2, 1)
	}
	sh.line = append(sh.line[:0], m.Points...)
}

func (sh *shaper) revise() {
	if sh.search.round == len(sh.search.shares) {
		sh.reshape(0.5)
		return
	}
	sh.bend()
	sh.reshape(1)
	sh.extend()
	slices.Reverse(sh.line)
}

// segmentLength returns the usual length of a new segment. Thin brushes go further on an empty canvas.
func (s *search) segmentLength(brush float64) float64 {
	return max(2+0.9*brush+0.35*min(s.spacing, 10*brush), s.leastSegment)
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
